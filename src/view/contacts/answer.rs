//! How deep a contact is, and which way it pushes.

use super::words::{self, Heading, two_decimals};
use crate::{
    frame::{ContactKind, ContactReading, ContactShapes, EndReason, Frame, Standing},
    geometry::WorldManifold,
    message::Message,
    physics::BodyKind,
    rules::Callback,
    scene::BodyType,
    view::item_name,
    workspace::{Item, Workspace},
};

pub struct ContactAnswer {
    pub reading: ContactReading,
    /// Of A and B.
    pub names: [String; 2],
    pub sensors: [bool; 2],
    pub shapes: Option<ContactShapes>,
    pub depth: Message,
    pub push: Message,
    /// Whether A and B are really pushed.
    pub pushed: [bool; 2],
    /// The first direction that `push` names.
    pub heading: Option<Heading>,
    /// What the depth is measured between, and whether the contact is over.
    pub notes: Vec<Message>,
}

impl ContactAnswer {
    pub fn of(workspace: &Workspace, reading: ContactReading) -> Self {
        let frame = workspace.frame();
        let name = |collider| item_name(workspace, &Item::Collider(collider));
        let is_sensor = |collider| {
            reading.kind == ContactKind::Sensor
                && frame.collider(collider).is_some_and(|own| own.sensor)
        };
        let mut answer = Self {
            reading,
            names: reading.colliders.map(name),
            sensors: reading.colliders.map(is_sensor),
            shapes: frame.contact_shapes(&reading),
            depth: msg!("contact-no-depth"),
            push: msg!("contact-no-direction"),
            pushed: [false; 2],
            heading: None,
            notes: Vec::new(),
        };
        if let Some(manifold) = answer.manifold() {
            let (_, separation) = manifold.deepest();
            answer.depth = words::depth(separation);
            answer.notes.push(depth_note(frame, &reading, separation));
        }
        answer.work_out_push(frame);
        if let Standing::Ended { reason, .. } = reading.standing {
            answer.notes.push(ending_note(reason));
        }
        answer
    }

    /// The engine's, or else our own measure. None if neither is to be had.
    pub fn manifold(&self) -> Option<WorldManifold> {
        if self.reading.manifold.count > 0 {
            return Some(self.reading.manifold);
        }
        Some(self.shapes.as_ref()?.manifold)
    }

    fn work_out_push(&mut self, frame: &Frame) {
        let reading = self.reading;
        let movable = movable_sides(frame, &reading);
        let idleness = why_idle(frame, &reading, movable);
        let Some(manifold) = self.manifold() else {
            self.push = idleness.unwrap_or(msg!("contact-no-direction"));
            return;
        };
        // The normal runs from A to B, so B is pushed along it and A against it.
        let headings = [-manifold.normal, manifold.normal].map(Heading::of);
        let moves = [0, 1].map(|side| {
            msg!(
                "contact-move",
                name = &self.names[side],
                way = headings[side].words()
            )
        });
        let [move_of_a, move_of_b] = moves;
        let (moves, heading) = match movable {
            [true, true] => (
                msg!("contact-two-moves", first = move_of_b, second = move_of_a),
                headings[1],
            ),
            [true, false] => (move_of_a, headings[0]),
            [false, _] => (move_of_b, headings[1]),
        };
        self.heading = Some(heading);
        self.push = match idleness {
            Some(why) if movable == [false; 2] => msg!("contact-way-out", why = why, moves = moves),
            Some(why) => msg!("contact-would-push", why = why, moves = moves),
            None => {
                self.pushed = movable;
                let push = match reading.standing {
                    Standing::Touching(_) => msg!("contact-pushes", moves = moves),
                    Standing::Ended { .. } => msg!("contact-pushed", moves = moves),
                };
                if movable == [true, false] {
                    msg!("contact-against-arrow", push = push)
                } else {
                    push
                }
            }
        };
    }
}

/// The sides that the solver could move.
fn movable_sides(frame: &Frame, reading: &ContactReading) -> [bool; 2] {
    let Some(id) = reading.contact() else {
        return reading.colliders.map(|collider| {
            let body = frame
                .body_of_collider(collider)
                .and_then(|id| frame.body(id));
            frame.rules().has_solver() && body.is_some_and(|body| body.kind == BodyType::Dynamic)
        });
    };
    let world = frame.world();
    let contact = world.contact(id);
    [0, 1].map(|side| {
        let body = world.body(world.fixture(contact.fixtures()[side]).body);
        // cocos2d-x's masks can have a solid contact push only one side.
        let is_spared = contact.solid && !contact.pushes[side];
        body.kind() == BodyKind::Dynamic && !is_spared
    })
}

/// Why the contact pushes nothing. None if it does push.
fn why_idle(frame: &Frame, reading: &ContactReading, movable: [bool; 2]) -> Option<Message> {
    match reading.kind {
        ContactKind::Sensor => return Some(msg!("contact-idle-sensor")),
        ContactKind::Builtin => return Some(msg!("contact-idle-builtin")),
        ContactKind::Solid => {}
    }
    if movable == [false; 2] {
        return Some(msg!("contact-idle-not-dynamic"));
    }
    if reading.contact().is_none() {
        let mut callbacks = frame.callbacks();
        let was_solved = callbacks
            .any(|entry| entry.serial == reading.serial && entry.callback == Callback::PostSolve);
        return (!was_solved).then_some(msg!("contact-idle-unsolved"));
    }
    if is_let_through_by_masks(frame, reading) {
        return Some(msg!("contact-idle-masks"));
    }
    (!reading.material.enabled).then_some(msg!("contact-idle-disabled"))
}

/// Such a contact is not solved either, and that is not the doing of any code.
pub(super) fn is_let_through_by_masks(frame: &Frame, reading: &ContactReading) -> bool {
    let Some(id) = reading.contact() else {
        return false;
    };
    let contact = frame.world().contact(id);
    frame.rules().filters_by_masks()
        && !contact.solid
        && !frame.mask_verdict(contact.fixtures()).collides()
}

fn depth_note(frame: &Frame, reading: &ContactReading, separation: f64) -> Message {
    let skin: f64 = frame.contact_skins(reading).iter().sum();
    if reading.manifold.count == 0 {
        return if reading.kind == ContactKind::Builtin {
            msg!("contact-measured-builtin")
        } else if separation > skin {
            msg!("contact-measured-left")
        } else if separation > 0.0 {
            msg!("contact-measured-skin", skin = two_decimals(skin))
        } else {
            msg!("contact-measured-sensor")
        };
    }
    let between_outlines = separation + skin;
    if separation > 0.0 {
        msg!("contact-moved-apart")
    } else if skin == 0.0 {
        msg!("contact-no-skin")
    } else if between_outlines > 0.0 {
        let gap = two_decimals(between_outlines);
        msg!("contact-only-skin", skin = two_decimals(skin), gap = gap)
    } else {
        let depth = two_decimals(-between_outlines);
        msg!(
            "contact-past-skin",
            skin = two_decimals(skin),
            depth = depth
        )
    }
}

fn ending_note(reason: EndReason) -> Message {
    match reason {
        EndReason::Parted => msg!("contact-ended-parted"),
        EndReason::Filtered => msg!("contact-ended-filtered"),
        EndReason::Rebuilt => msg!("contact-ended-rebuilt"),
        EndReason::SwitchedOff => msg!("contact-ended-switched-off"),
        EndReason::Destroyed => msg!("contact-ended-destroyed"),
    }
}
