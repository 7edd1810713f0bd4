//! Giving a frame the world that tables of records describe, with every key checked.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    Damage, Part,
    world_records::{BodyOwner, BodyRecord, ContactRecord, FixtureRecord, TreeRecord},
    world_tables::WorldTables,
};
use crate::{
    frame::{
        BodyLink, FixtureMarks, Frame, JointLink, OverlapMember, Overlaps, Presence, SharedVec,
        note,
    },
    geometry::{Aabb, Rotation, Transform},
    physics::{
        BodyDef, BodyId, BodyState, FixtureDef, FixtureId, JointDef, Mirror, MirroredTreeNode,
        Profile,
    },
    rules::{GroupFilter, Hearing, PIXELS_PER_METRE, Solver},
};

/// A world in the making, and the ids that the capture's keys have been given in it.
struct Mirroring<'a> {
    tables: &'a WorldTables,
    frame: &'a mut Frame,
    mirror: Mirror,
    bodies: FxHashMap<u32, BodyId>,
    fixtures: FxHashMap<u32, FixtureId>,
}

/// Replaces the frame's world. Its nodes and components must have been checked.
pub(super) fn mirror_world(tables: &WorldTables, frame: &mut Frame) -> Result<(), Damage> {
    forget_world(frame);
    let profile = match frame.rules.solver {
        Solver::Chipmunk => Profile::CHIPMUNK,
        Solver::Box2d | Solver::None => Profile::BOX2D,
    };
    let mirror = Mirror::new(profile, frame.system.gravity / PIXELS_PER_METRE);
    let mut mirroring = Mirroring {
        tables,
        frame,
        mirror,
        bodies: FxHashMap::default(),
        fixtures: FxHashMap::default(),
    };

    let damaged = Damage::Inconsistent;
    mirroring.add_bodies().ok_or(damaged(Part::Bodies))?;
    mirroring.add_tree().ok_or(damaged(Part::Tree))?;
    mirroring.add_joints().ok_or(damaged(Part::Bodies))?;
    mirroring.add_contacts().ok_or(damaged(Part::Contacts))?;
    mirroring.add_overlaps().ok_or(damaged(Part::Contacts))?;
    mirroring.frame.world = mirroring.mirror.finish();
    Ok(())
}

/// Ids are given out afresh for each frame, so no component may keep one from the frame before.
fn forget_world(frame: &mut Frame) {
    for index in 0..frame.marks.len() {
        if let Presence::Collider(state) = &mut frame.components[frame.marks[index].collider].state
        {
            state.fixtures.clear();
        }
    }
    for link in frame.bodies.drain(..) {
        frame.components[link.component].state = Presence::Nothing;
    }
    for link in frame.joints.drain(..) {
        frame.components[link.component].state = Presence::Nothing;
    }
    frame.marks = SharedVec::default();
    frame.ground = None;
    frame.hand = None;
}

// Each of these gives None if the records don't fit together.
impl Mirroring<'_> {
    fn add_bodies(&mut self) -> Option<()> {
        for (&key, record) in &self.tables.bodies {
            let id = self.mirror.add_body(&body_state(record), record.capped);
            self.bodies.insert(key, id);
            match record.owner {
                Some(owner) => self.link_body(owner, id, record)?,
                None if self.frame.ground.is_none() => self.frame.ground = Some(id),
                None => return None,
            }
            for &fixture in &record.fixtures {
                self.add_fixture(fixture, id)?;
            }
        }
        if self.frame.ground.is_some() != self.frame.rules.has_solver() {
            return None;
        }
        self.sort_pieces();
        Some(())
    }

    fn link_body(&mut self, owner: BodyOwner, id: BodyId, record: &BodyRecord) -> Option<()> {
        self.frame.body(owner.component)?;
        let component = &mut self.frame.components[owner.component];
        if !matches!(component.state, Presence::Nothing) {
            return None;
        }
        component.state = Presence::Body(id);
        self.frame.bodies.push(BodyLink {
            component: owner.component,
            node: component.node,
            id,
            kind: owner.kind,
            is_steered: owner.steered,
            pose: owner.target.unwrap_or((record.position, record.angle)),
        });
        Some(())
    }

    fn add_fixture(&mut self, key: u32, body: BodyId) -> Option<()> {
        let record = self.tables.fixtures.get(&key)?;
        let has_handlers = !self.frame.collider(record.collider)?.handlers.is_empty();
        let id = self.mirror.add_fixture(body, fixture_def(record)?);
        if self.fixtures.insert(key, id).is_some() {
            return None;
        }
        let Presence::Collider(state) = &mut self.frame.components[record.collider].state else {
            return None;
        };
        state.fixtures.push(id);
        // A new world gives out its ids in order, so this lands at the fixture's own index.
        self.frame.marks.push(FixtureMarks {
            collider: record.collider,
            piece: record.piece,
            filter: GroupFilter {
                category: record.category,
                mask: record.mask,
            },
            hearing: Hearing {
                marked: record.marked,
                listening: record.listening,
            },
            masks: record.masks,
            shunned_group: record.shunned_group,
            has_handlers,
        });
        Some(())
    }

    /// A body lists its fixtures newest first, but a collider lists them by piece.
    fn sort_pieces(&mut self) {
        let Frame {
            marks, components, ..
        } = &mut *self.frame;
        for index in 0..marks.len() {
            if marks[index].piece == 1
                && let Presence::Collider(state) = &mut components[marks[index].collider].state
            {
                state
                    .fixtures
                    .sort_by_key(|fixture| marks[fixture.index()].piece);
            }
        }
    }

    fn add_tree(&mut self) -> Option<()> {
        let mut nodes = Vec::with_capacity(self.tables.tree.len());
        for (&number, record) in &self.tables.tree {
            let node = match *record {
                TreeRecord::Leaf { fixture, min, max } => MirroredTreeNode::Leaf {
                    fixture: *self.fixtures.get(&fixture)?,
                    aabb: Aabb { min, max },
                },
                TreeRecord::Branch(children) => MirroredTreeNode::Branch { children },
            };
            nodes.push((number, node));
        }
        self.mirror
            .set_tree(self.tables.tree_root, &BTreeMap::from_iter(nodes))
    }

    fn add_joints(&mut self) -> Option<()> {
        for record in self.tables.joints.values() {
            let def = JointDef {
                body_a: *self.bodies.get(&record.bodies[0])?,
                body_b: *self.bodies.get(&record.bodies[1])?,
                anchor_a: record.anchors[0],
                anchor_b: record.anchors[1],
                collide_connected: record.collide_connected,
                kind: record.kind,
            };
            let id = self.mirror.add_joint(&def);
            let Some(component) = record.component else {
                self.frame.hand = Some(id);
                continue;
            };
            self.frame.joint(component)?;
            self.frame.components[component].state = Presence::Joint(id);
            self.frame.joints.push(JointLink { component, id, def });
        }
        Some(())
    }

    fn add_contacts(&mut self) -> Option<()> {
        for (&serial, record) in &self.tables.contacts {
            // The world counts on from the newest serial number.
            serial.checked_add(u64::from(u32::MAX))?;
            let pair = [
                *self.fixtures.get(&record.fixtures[0])?,
                *self.fixtures.get(&record.fixtures[1])?,
            ];
            let contact =
                self.mirror
                    .add_contact(serial, pair, record.to_manifold()?, record.touching)?;
            contact.friction = record.friction;
            contact.restitution = record.restitution;
            contact.tangent_speed = record.tangent_speed;
            contact.enabled = record.enabled;
            contact.solid = record.solid;
            contact.pushes = record.pushes;
            contact.notes = notes(record);
        }
        Some(())
    }

    fn add_overlaps(&mut self) -> Option<()> {
        let mut members = Vec::new();
        for record in self.tables.overlap_shapes.values() {
            self.frame.collider(record.collider)?;
            members.push(OverlapMember {
                collider: record.collider,
                node: self.frame.component(record.collider).node,
                rank: record.rank,
                filter: GroupFilter {
                    category: record.category,
                    mask: record.mask,
                },
                outline: record.outline.clone().map(|outline| outline.0),
            });
        }
        let touches = self
            .tables
            .overlaps
            .iter()
            .map(|(&serial, record)| (serial, record.colliders));
        self.frame.overlaps = Overlaps::mirrored(members, touches)?;
        Some(())
    }
}

fn body_state(record: &BodyRecord) -> BodyState {
    let rotation = match record.rotation {
        Some([sin, cos]) => Rotation { sin, cos },
        None => Rotation::from_angle(record.angle),
    };
    let transform = Transform {
        position: record.position,
        rotation,
    };
    let def = BodyDef {
        kind: record.kind,
        position: record.position,
        angle: record.angle,
        linear_velocity: record.velocity,
        angular_velocity: record.angular_velocity,
        linear_damping: record.linear_damping,
        angular_damping: record.angular_damping,
        gravity_scale: record.gravity_scale,
        fixed_rotation: record.fixed_rotation,
        bullet: record.bullet,
        allow_sleep: record.allow_sleep,
        awake: record.awake,
        enabled: record.enabled,
    };
    BodyState {
        def,
        transform,
        center: record
            .center
            .unwrap_or(transform.apply(record.local_center)),
        local_center: record.local_center,
        mass: record.mass,
        inverse_inertia: record.inverse_inertia,
    }
}

fn fixture_def(record: &FixtureRecord) -> Option<FixtureDef> {
    Some(FixtureDef {
        shape: record.shape.to_shape()?,
        density: record.density,
        friction: record.friction,
        restitution: record.restitution,
        sensor: record.sensor,
    })
}

fn notes(record: &ContactRecord) -> u16 {
    let flags = [
        (note::REPORTS, record.reports),
        (note::DISABLED, record.disabled),
        (note::DISABLED_ONCE, record.disabled_once),
        (note::IGNORED, record.ignored),
    ];
    let mut notes = 0;
    for (bit, is_set) in flags {
        if is_set {
            notes |= bit;
        }
    }
    notes
}
