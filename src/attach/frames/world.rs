//! A page's physics world, kept as the same tables that a capture has.

use std::collections::BTreeMap;

use super::{FrameMaker, contacts::read_contact, made_up_tree};
use crate::{
    attach::{
        limits,
        report::{Fault, ShapeReport},
        rows::{Row, Tag, Values},
    },
    capture::{
        WorldTables,
        world_records::{
            BodyOwner, BodyRecord, FixtureRecord, JointRecord, OutlineRecord, OverlapRecord,
            OverlapShapeRecord, ShapeRecord, TreeRecord,
        },
    },
    frame::{ComponentId, Outline, RealBackEnd},
    geometry::{Shape, Vec2},
    physics::{BodyKind, JointKind, Profile},
    rules::Masks,
    scene::{self, BodyType},
    simulation::joint_kind_of,
};

/// In the order of Box2D's numbers for them.
const BODY_KINDS: [BodyKind; 3] = [BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic];

/// In metres. The engine keeps velocities in 32-bit floats.
const SAME_TRAVEL: f64 = 1e-5;

#[derive(Default)]
pub struct PageWorld {
    pub tables: WorldTables,
    /// By fixture: the key of its body.
    body_of_fixture: BTreeMap<u32, u32>,
    /// By the page's id for the component: its two bodies' keys, and its anchors in the world.
    joint_ends: BTreeMap<u32, ([u32; 2], [Vec2; 2])>,
}

impl FrameMaker {
    pub(super) fn update_world(
        &mut self,
        shapes: Vec<(u32, ShapeReport)>,
        rows: &[Row<'_>],
        tree_root: Option<u32>,
    ) -> Result<(), Fault> {
        let mut new_shapes = BTreeMap::new();
        for (key, report) in shapes {
            new_shapes.insert(key, shape_record(report)?);
        }
        for row in rows {
            match row.values {
                Some(values) => self.put_row(row.tag, row.key, values, &mut new_shapes)?,
                None => self.remove_row(row.tag, row.key),
            }
        }
        self.check_table_sizes()?;
        self.page.world.tables.tree_root = tree_root;
        self.finish_bodies()?;
        self.finish_joints()?;
        if self.back_end() == RealBackEnd::Wasm {
            made_up_tree::plant(&mut self.page.world.tables);
        }
        Ok(())
    }

    fn put_row(
        &mut self,
        tag: Tag,
        key: u32,
        mut row: Values<'_>,
        new_shapes: &mut BTreeMap<u32, ShapeRecord>,
    ) -> Result<(), Fault> {
        match tag {
            Tag::Pose => self.set_pose(key, row)?,
            Tag::Body => self.put_body(key, row)?,
            Tag::Fixture => self.put_fixture(key, row, new_shapes.remove(&key))?,
            Tag::Tree => {
                self.page.world.tables.tree.insert(key, tree_record(row)?);
            }
            Tag::Contact => {
                let fixtures = [row.whole()?, row.whole()?];
                let (record, _) = read_contact(&mut row, fixtures)?;
                let serial = self.serial(key);
                self.page.world.tables.contacts.insert(serial, record);
            }
            Tag::Joint => {
                let ends = ([row.whole()?, row.whole()?], [row.point()?, row.point()?]);
                self.page.world.joint_ends.insert(key, ends);
            }
            Tag::Outline => self.put_outline(key, row)?,
            Tag::Overlap => {
                let colliders = [row.whole()?, row.whole()?].map(|id| self.component_id(id));
                let serial = self.serial(key);
                let overlaps = &mut self.page.world.tables.overlaps;
                overlaps.insert(serial, OverlapRecord { colliders });
            }
            Tag::Callback | Tag::Handler | Tag::Note => {}
        }
        Ok(())
    }

    fn remove_row(&mut self, tag: Tag, key: u32) {
        let serial = self.page.serials_before + u64::from(key);
        let world = &mut self.page.world;
        match tag {
            Tag::Body => drop(world.tables.bodies.remove(&key)),
            Tag::Fixture => {
                world.tables.fixtures.remove(&key);
                world.body_of_fixture.remove(&key);
            }
            Tag::Tree => _ = world.tables.tree.remove(&key),
            Tag::Contact => drop(world.tables.contacts.remove(&serial)),
            Tag::Joint => _ = world.joint_ends.remove(&key),
            Tag::Outline => drop(world.tables.overlap_shapes.remove(&key)),
            Tag::Overlap => _ = world.tables.overlaps.remove(&serial),
            // A node that is gone keeps its last pose.
            Tag::Pose | Tag::Callback | Tag::Handler | Tag::Note => {}
        }
    }

    fn check_table_sizes(&self) -> Result<(), Fault> {
        let PageWorld {
            tables, joint_ends, ..
        } = &self.page.world;
        let sizes = [
            tables.bodies.len(),
            tables.fixtures.len(),
            tables.tree.len(),
            tables.contacts.len(),
            joint_ends.len(),
            tables.overlap_shapes.len(),
            tables.overlaps.len(),
        ];
        if sizes.iter().any(|&size| size > limits::TABLE_ROWS) {
            return Err(Fault::TooMuch("rows"));
        }
        Ok(())
    }

    fn put_body(&mut self, key: u32, mut row: Values<'_>) -> Result<(), Fault> {
        if key == WorldTables::GROUND {
            return Err(Fault::malformed("bodies"));
        }
        let owner = BodyOwner {
            component: self.component_id(row.whole()?),
            kind: BodyType::Static,
            steered: false,
            target: None,
        };
        let kind = row.one_of(&BODY_KINDS)?;
        let [fixed_rotation, bullet, allow_sleep, awake, enabled] = row.flags()?;
        let mut record = BodyRecord {
            owner: Some(owner),
            kind,
            position: row.point()?,
            angle: row.real()?,
            local_center: row.point()?,
            velocity: row.point()?,
            angular_velocity: row.real()?,
            mass: row.real()?,
            fixed_rotation,
            bullet,
            allow_sleep,
            awake,
            enabled,
            ..ground_record()
        };
        // Box2D gives the inertia about the body's origin.
        let inertia = row.real()? - record.mass * record.local_center.length_squared();
        if inertia > 0.0 && !fixed_rotation {
            record.inverse_inertia = 1.0 / inertia;
        }
        // Box2D does not say that it has cut a speed, but leaves it at just the limit.
        let travel = record.velocity.length() * self.frame.system.fixed_time_step;
        record.capped = (travel - Profile::BOX2D.max_translation).abs() < SAME_TRAVEL;
        record.linear_damping = row.real()?;
        record.angular_damping = row.real()?;
        record.gravity_scale = row.real()?;
        self.page.world.tables.bodies.insert(key, record);
        Ok(())
    }

    /// A fixture's shape comes only with its first row.
    fn put_fixture(
        &mut self,
        key: u32,
        mut row: Values<'_>,
        shape: Option<ShapeRecord>,
    ) -> Result<(), Fault> {
        let known = self.page.world.tables.fixtures.get(&key);
        let shape = shape.or(known.map(|known| known.shape.clone()));
        let body = row.whole()?;
        let collider = self.component_id(row.whole()?);
        let piece = row.whole()?;
        let [sensor, marked, listening] = row.flags()?;
        let record = FixtureRecord {
            collider,
            piece,
            shape: shape.ok_or_else(|| Fault::malformed("shapes"))?,
            sensor,
            marked,
            listening,
            category: row.whole()?,
            mask: row.whole()?,
            density: row.real()?,
            friction: row.real()?,
            restitution: row.real()?,
            masks: Masks::default(),
            shunned_group: 0,
        };
        self.page.world.tables.fixtures.insert(key, record);
        self.page.world.body_of_fixture.insert(key, body);
        Ok(())
    }

    /// A circle is three numbers, a polygon two for each corner, and one that is nowhere yet none.
    fn put_outline(&mut self, key: u32, mut row: Values<'_>) -> Result<(), Fault> {
        let category = row.whole()?;
        let mask = row.whole()?;
        let outline = match row.len() {
            0 => None,
            3 => Some(Outline::Circle {
                center: row.point()?,
                radius: row.real()?,
            }),
            numbers => {
                let mut corners = Vec::new();
                for _ in 0..(numbers / 2).min(scene::limits::VERTICES) {
                    corners.push(row.point()?);
                }
                Some(Outline::Polygon(corners))
            }
        };
        let record = OverlapShapeRecord {
            collider: self.component_id(key),
            rank: u64::from(key) + 1,
            category,
            mask,
            outline: outline.map(OutlineRecord),
        };
        self.page.world.tables.overlap_shapes.insert(key, record);
        Ok(())
    }

    /// Gives each body its fixtures, and what only its component knows.
    fn finish_bodies(&mut self) -> Result<(), Fault> {
        let PageWorld {
            tables,
            body_of_fixture,
            ..
        } = &mut self.page.world;
        // 2.4 has no ground, but every world of ours does.
        if self.frame.rules.has_solver() {
            tables
                .bodies
                .entry(WorldTables::GROUND)
                .or_insert_with(ground_record);
        }
        for body in tables.bodies.values_mut() {
            body.fixtures.clear();
            if let Some(owner) = &mut body.owner
                && let Some(settings) = self.frame.body(owner.component)
            {
                owner.kind = settings.kind;
            }
        }
        for (&fixture, body) in body_of_fixture.iter().rev() {
            let body = tables.bodies.get_mut(body);
            body.ok_or_else(|| Fault::malformed("fixtures"))?
                .fixtures
                .push(fixture);
        }
        Ok(())
    }

    fn finish_joints(&mut self) -> Result<(), Fault> {
        let mut joints = BTreeMap::new();
        for (&key, &(bodies, anchors)) in &self.page.world.joint_ends {
            // The game may have tied it to a body that is not shown, which stands as the ground.
            if bodies[0] != bodies[1] {
                let record = self.joint_record(self.component_id(key), bodies, anchors);
                joints.insert(key, record.ok_or_else(|| Fault::malformed("joints"))?);
            }
        }
        self.page.world.tables.joints = joints;
        Ok(())
    }

    fn joint_record(
        &self,
        id: ComponentId,
        bodies: [u32; 2],
        anchors: [Vec2; 2],
    ) -> Option<JointRecord> {
        let settings = self.frame.joint(id)?;
        let mut kind = joint_kind_of(settings.kind, Vec2::ZERO);
        if let JointKind::Mouse { target, .. } = &mut kind {
            *target = anchors[0];
        }
        let in_body = |side: usize| {
            let body = self.page.world.tables.bodies.get(&bodies[side])?;
            let from_origin = anchors[side] - body.position;
            Some(Vec2::from_angle(-body.angle).rotate(from_origin))
        };
        Some(JointRecord {
            component: Some(id),
            bodies,
            anchors: [in_body(0)?, in_body(1)?],
            collide_connected: settings.collide_connected,
            kind,
        })
    }
}

fn ground_record() -> BodyRecord {
    BodyRecord {
        owner: None,
        kind: BodyKind::Static,
        fixtures: Vec::new(),
        position: Vec2::ZERO,
        angle: 0.0,
        rotation: None,
        local_center: Vec2::ZERO,
        center: None,
        velocity: Vec2::ZERO,
        angular_velocity: 0.0,
        mass: 0.0,
        inverse_inertia: 0.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        gravity_scale: 1.0,
        fixed_rotation: false,
        bullet: false,
        allow_sleep: true,
        awake: false,
        enabled: true,
        capped: false,
    }
}

/// A branch is two numbers, and a leaf five.
fn tree_record(mut row: Values<'_>) -> Result<TreeRecord, Fault> {
    if row.len() == 2 {
        return Ok(TreeRecord::Branch([row.whole()?, row.whole()?]));
    }
    Ok(TreeRecord::Leaf {
        fixture: row.whole()?,
        min: row.point()?,
        max: row.point()?,
    })
}

fn shape_record(report: ShapeReport) -> Result<ShapeRecord, Fault> {
    /// Box2D allows eight, and a game that changes that takes a few more.
    const MOST_CORNERS: usize = 64;
    let skin = Profile::BOX2D.skin();
    let is_in_range = |points: &[Vec2]| {
        let is_near = |point: &Vec2| point.abs().max_element() <= scene::limits::MAGNITUDE;
        points.len() <= MOST_CORNERS && points.iter().all(is_near)
    };
    Ok(match report {
        ShapeReport::Circle { center, radius } => ShapeRecord::Circle { center, radius },
        ShapeReport::Segment { ends, radius } => ShapeRecord::Segment { ends, radius },
        ShapeReport::Polygon {
            vertices,
            normals,
            skin,
            centroid,
        } if is_in_range(&vertices) => ShapeRecord::Polygon {
            vertices,
            normals,
            skin,
            centroid,
        },
        ShapeReport::Box { half_size, center } if is_in_range(&[half_size, center]) => {
            ShapeRecord::of(&Shape::rectangle(half_size, center, skin))
        }
        ShapeReport::Hull(points) if is_in_range(&points) => {
            ShapeRecord::of(&Shape::hull(&points, skin))
        }
        _ => return Err(Fault::malformed("shapes")),
    })
}
