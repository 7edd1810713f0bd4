//! A frame's world as tables of records, and the records that turn one such into the next.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{
    records::Record,
    world_records::{
        BodyOwner, BodyRecord, ContactRecord, FixtureRecord, JointRecord, ManifoldPointRecord,
        ManifoldRecord, OutlineRecord, OverlapRecord, OverlapShapeRecord, ShapeRecord, TreeRecord,
    },
};
use crate::{
    frame::{BodyLink, ComponentId, Frame, note},
    geometry::{Manifold, Rotation},
    physics::{Body, BodyId, Contact, FixtureId, TreeContent},
    scene::BodyType,
};

#[derive(Clone, Debug, Default)]
pub struct WorldTables {
    pub bodies: BTreeMap<u32, BodyRecord>,
    pub fixtures: BTreeMap<u32, FixtureRecord>,
    pub tree: BTreeMap<u32, TreeRecord>,
    pub tree_root: Option<u32>,
    pub contacts: BTreeMap<u64, ContactRecord>,
    pub joints: BTreeMap<u32, JointRecord>,
    pub overlap_shapes: BTreeMap<u32, OverlapShapeRecord>,
    pub overlaps: BTreeMap<u64, OverlapRecord>,
}

/// Gives each body a key when it is first seen. The world's own ids won't do: they are reused, so
/// they don't tell the order of creation.
#[derive(Default)]
pub(super) struct BodyKeys(FxHashMap<ComponentId, u32>);

impl BodyKeys {
    fn key_of(&mut self, body: ComponentId) -> u32 {
        let next = WorldTables::GROUND + 1 + self.0.len() as u32;
        *self.0.entry(body).or_insert(next)
    }
}

impl WorldTables {
    /// The key of the hidden ground body, which is made before any other.
    pub const GROUND: u32 = 0;

    pub(super) fn of(frame: &Frame, keys: &mut BodyKeys) -> Self {
        let mut tables = Self::default();
        let mut keys_by_id = FxHashMap::default();
        let capped: BTreeSet<BodyId> = frame.world().capped_bodies().iter().copied().collect();

        let ground = frame.ground().map(|id| (Self::GROUND, id, None));
        let others = frame.bodies.iter().map(|link| {
            (
                keys.key_of(link.component),
                link.id,
                Some(owner_record(link)),
            )
        });
        for (key, id, owner) in ground.into_iter().chain(others) {
            let body = frame.world().body(id);
            keys_by_id.insert(id, key);
            tables
                .bodies
                .insert(key, body_record(body, owner, capped.contains(&id)));
            for &fixture in body.fixtures() {
                tables
                    .fixtures
                    .insert(fixture_key(fixture), fixture_record(frame, fixture));
            }
        }
        for id in frame.world().contacts() {
            let contact = frame.world().contact(id);
            tables
                .contacts
                .insert(contact.serial(), contact_record(contact));
        }
        tables.add_tree(frame);
        tables.add_joints(frame, &keys_by_id);
        tables.add_overlaps(frame);
        tables
    }

    fn add_tree(&mut self, frame: &Frame) {
        let tree = frame.world().tree();
        self.tree_root = tree.root().map(|root| root.index() as u32);
        let mut waiting = Vec::from_iter(tree.root());
        let mut records = Vec::new();
        while let Some(id) = waiting.pop() {
            let node = tree.node(id);
            let record = match node.content {
                TreeContent::Fixture(fixture) => TreeRecord::Leaf {
                    fixture: fixture_key(fixture),
                    min: node.aabb.min,
                    max: node.aabb.max,
                },
                TreeContent::Children(children) => {
                    waiting.extend(children);
                    TreeRecord::Branch(children.map(|child| child.index() as u32))
                }
            };
            records.push((id.index() as u32, record));
        }
        self.tree = records.into_iter().collect();
    }

    fn add_joints(&mut self, frame: &Frame, body_keys: &FxHashMap<BodyId, u32>) {
        let of_components = frame
            .joints()
            .map(|(component, id, _)| (Some(component), id));
        let of_hand = frame.hand.map(|id| (None, id));
        for (place, (component, id)) in of_components.chain(of_hand).enumerate() {
            let def = frame.world().joint_def(id);
            let record = JointRecord {
                component,
                bodies: [body_keys[&def.body_a], body_keys[&def.body_b]],
                anchors: [def.anchor_a, def.anchor_b],
                collide_connected: def.collide_connected,
                kind: def.kind,
            };
            self.joints.insert(place as u32, record);
        }
    }

    fn add_overlaps(&mut self, frame: &Frame) {
        for (place, member) in frame.overlaps.members().iter().enumerate() {
            let record = OverlapShapeRecord {
                collider: member.collider,
                rank: member.rank,
                category: member.filter.category,
                mask: member.filter.mask,
                outline: member.outline.clone().map(OutlineRecord),
            };
            self.overlap_shapes.insert(place as u32, record);
        }
        for touch in frame.overlaps.touches() {
            self.overlaps.insert(
                touch.serial,
                OverlapRecord {
                    colliders: touch.colliders,
                },
            );
        }
    }

    /// The records that turn `old` into these tables.
    pub(super) fn changes_since(&self, old: &Self) -> Vec<Record> {
        let mut records = Vec::new();
        add_changes(&old.bodies, &self.bodies, Record::Body, &mut records);
        add_changes(&old.fixtures, &self.fixtures, Record::Fixture, &mut records);
        add_changes(&old.tree, &self.tree, Record::Tree, &mut records);
        if old.tree_root != self.tree_root {
            records.push(Record::TreeRoot(self.tree_root));
        }
        add_changes(&old.contacts, &self.contacts, Record::Contact, &mut records);
        add_changes(&old.joints, &self.joints, Record::Joint, &mut records);
        add_changes(
            &old.overlap_shapes,
            &self.overlap_shapes,
            Record::OverlapShape,
            &mut records,
        );
        add_changes(&old.overlaps, &self.overlaps, Record::Overlap, &mut records);
        records
    }
}

/// Both tables are sorted, so one pass over the two finds every difference.
fn add_changes<K: Ord + Copy, V: PartialEq + Clone>(
    old: &BTreeMap<K, V>,
    new: &BTreeMap<K, V>,
    record: fn(K, Option<V>) -> Record,
    records: &mut Vec<Record>,
) {
    let mut old_rows = old.iter().peekable();
    for (key, row) in new {
        while let Some((gone, _)) = old_rows.next_if(|(old_key, _)| *old_key < key) {
            records.push(record(*gone, None));
        }
        let old_row = old_rows.next_if(|(old_key, _)| *old_key == key);
        if old_row != Some((key, row)) {
            records.push(record(*key, Some(row.clone())));
        }
    }
    for (gone, _) in old_rows {
        records.push(record(*gone, None));
    }
}

fn fixture_key(fixture: FixtureId) -> u32 {
    fixture.index() as u32
}

fn owner_record(link: &BodyLink) -> BodyOwner {
    let has_target = link.is_steered || link.kind == BodyType::Animated;
    BodyOwner {
        component: link.component,
        kind: link.kind,
        steered: link.is_steered,
        target: has_target.then_some(link.pose),
    }
}

fn body_record(body: &Body, owner: Option<BodyOwner>, capped: bool) -> BodyRecord {
    let state = body.state();
    let def = state.def;
    let rotation = state.transform.rotation;
    // What follows from the other fields is left out, since it would take as much room again.
    let has_own_rotation = rotation != Rotation::from_angle(def.angle);
    let has_own_center = state.center != state.transform.apply(state.local_center);
    BodyRecord {
        owner,
        kind: def.kind,
        fixtures: body.fixtures().iter().copied().map(fixture_key).collect(),
        position: def.position,
        angle: def.angle,
        rotation: has_own_rotation.then_some([rotation.sin, rotation.cos]),
        local_center: state.local_center,
        center: has_own_center.then_some(state.center),
        velocity: def.linear_velocity,
        angular_velocity: def.angular_velocity,
        mass: state.mass,
        inverse_inertia: state.inverse_inertia,
        linear_damping: def.linear_damping,
        angular_damping: def.angular_damping,
        gravity_scale: def.gravity_scale,
        fixed_rotation: def.fixed_rotation,
        bullet: def.bullet,
        allow_sleep: def.allow_sleep,
        awake: def.awake,
        enabled: def.enabled,
        capped,
    }
}

fn fixture_record(frame: &Frame, id: FixtureId) -> FixtureRecord {
    let fixture = frame.world().fixture(id);
    let marks = frame.marks(id);
    FixtureRecord {
        collider: marks.collider,
        piece: marks.piece,
        shape: ShapeRecord::of(&fixture.shape),
        sensor: fixture.sensor,
        density: fixture.density,
        friction: fixture.friction,
        restitution: fixture.restitution,
        category: marks.filter.category,
        mask: marks.filter.mask,
        marked: marks.hearing.marked,
        listening: marks.hearing.listening,
        masks: marks.masks,
        shunned_group: marks.shunned_group,
    }
}

fn contact_record(contact: &Contact) -> ContactRecord {
    ContactRecord {
        fixtures: contact.fixtures().map(fixture_key),
        touching: contact.is_touching(),
        manifold: manifold_record(contact.manifold()),
        friction: contact.friction,
        restitution: contact.restitution,
        tangent_speed: contact.tangent_speed,
        enabled: contact.enabled,
        solid: contact.solid,
        pushes: contact.pushes,
        reports: contact.notes & note::REPORTS != 0,
        disabled: contact.notes & note::DISABLED != 0,
        disabled_once: contact.notes & note::DISABLED_ONCE != 0,
        ignored: contact.notes & note::IGNORED != 0,
    }
}

fn manifold_record(manifold: &Manifold) -> Option<ManifoldRecord> {
    if manifold.count() == 0 {
        return None;
    }
    let mut points = Vec::new();
    for point in &manifold.points[..manifold.count()] {
        points.push(ManifoldPointRecord {
            point: point.local_point,
            normal_impulse: point.normal_impulse,
            tangent_impulse: point.tangent_impulse,
        });
    }
    Some(ManifoldRecord {
        kind: manifold.kind,
        point: manifold.local_point,
        normal: manifold.local_normal,
        points,
    })
}
