//! Dynamic bodies that code puts in place in every frame, against gravity or into a wall.
//!
//! Moving one by its node is common, and does no harm as long as physics has nothing else in mind
//! for it.

use std::{collections::BTreeMap, mem};

use super::{FrameCheck, other_than};
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{Action, ActionEntry, Actor, ComponentId, PoseChange},
    geometry::Vec2,
    message::Message,
    physics::{Body, BodyKind},
    rules::{PIXELS_PER_METRE, Verdict},
    scene,
};

const LEAST_FRAMES: u32 = 10;
/// In pixels a step. Less speed than this is not seen.
const LEAST_GAIN: f64 = 1.0;
/// In pixels.
const LEAST_DEPTH: f64 = 6.0;

/// By each body's component.
pub type HeldBodies = BTreeMap<ComponentId, Streak>;

/// The frames in a row in which a body's node was moved. Lengths are in pixels.
#[derive(Clone)]
pub struct Streak {
    frames: u32,
    centre: Vec2,
    first_step: Option<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    /// How far the body went from one frame to the next.
    travel: Vec2,
    /// How far its velocity would have taken it.
    due: Vec2,
}

impl<'a> FrameCheck<'a> {
    pub(super) fn bodies_moved_by_node(&mut self, held: &mut HeldBodies) {
        if self.frame.sub_steps() == 0 {
            return;
        }
        let mut earlier = mem::take(held);
        for entry in self.actions() {
            let Some((id, body)) = self
                .dynamic_body_moved_by(entry)
                .filter(|(id, _)| !held.contains_key(id))
            else {
                continue;
            };
            let centre = body.center() * PIXELS_PER_METRE;
            let Some(mut streak) = earlier.remove(&id) else {
                held.insert(
                    id,
                    Streak {
                        frames: 1,
                        centre,
                        first_step: None,
                    },
                );
                continue;
            };
            let step = Step {
                travel: centre - streak.centre,
                due: body.linear_velocity() * PIXELS_PER_METRE * self.step_seconds(),
            };
            let first_step = *streak.first_step.get_or_insert(step);
            streak.frames += 1;
            streak.centre = centre;
            if streak.frames >= LEAST_FRAMES
                && let Some(message) = self
                    .held_up(entry, id, [first_step, step])
                    .or_else(|| self.pushed_in(entry, id))
            {
                let finding = Finding::new(Rule::MovedByNode, message, msg!("advice-use-velocity"))
                    .with_edit(self.body_edit(id, scene::Body::let_code_move));
                self.report(
                    entry.occasion,
                    &entry.actor,
                    self.name_nodes(&[id], finding),
                );
            }
            held.insert(id, streak);
        }
    }

    fn dynamic_body_moved_by(&self, entry: &ActionEntry) -> Option<(ComponentId, &'a Body)> {
        let Action::Move(node, PoseChange::Position(_) | PoseChange::WorldPosition(_)) =
            entry.action
        else {
            return None;
        };
        if !matches!(entry.actor, Actor::Script(_)) || entry.verdict != Verdict::Applied {
            return None;
        }
        self.frame.find_node(node)?;
        let id = self.frame.body_of(node)?;
        let body = self.frame.motion(id)?;
        (body.is_enabled() && body.kind() == BodyKind::Dynamic).then_some((id, body))
    }

    /// Its velocity has grown, and its way has not. Code that only adds to where the body is keeps
    /// its fall.
    fn held_up(
        &self,
        entry: &ActionEntry,
        id: ComponentId,
        [first, last]: [Step; 2],
    ) -> Option<Message> {
        let gravity = self.frame.world().gravity * self.frame.body(id)?.gravity_scale;
        let down = gravity.try_normalize()?;
        let gain = (last.due - first.due).dot(down);
        if gain < LEAST_GAIN || (last.travel - first.travel).dot(down) > gain / 2.0 {
            return None;
        }
        Some(msg!(
            "finding-held-up",
            name = self.name(id),
            code = entry.action.describe(self.frame)
        ))
    }

    fn pushed_in(&self, entry: &ActionEntry, id: ComponentId) -> Option<Message> {
        let frame = self.frame;
        for own in frame.colliders_of(frame.component(id).node) {
            for touch in frame.touches_of(own) {
                let wall = other_than(own, touch.colliders);
                let manifold = frame.manifold(touch.contact?);
                let is_deep = manifold.separations[..manifold.count]
                    .iter()
                    .any(|&gap| gap < -LEAST_DEPTH);
                if is_deep && self.is_scenery(wall) && frame.material(touch.contact?).enabled {
                    let code = entry.action.describe(frame);
                    return Some(msg!(
                        "finding-pushed-in",
                        name = self.name(id),
                        wall = self.name(wall),
                        code = code
                    ));
                }
            }
        }
        None
    }
}
