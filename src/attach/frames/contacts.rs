//! A contact's numbers, as both its own row and a callback's have them.

use crate::{
    attach::{report::Fault, rows::Values},
    capture::world_records::{ContactRecord, ManifoldPointRecord, ManifoldRecord},
    frame::ContactMaterial,
    geometry::{ManifoldKind, Rotation, Transform, WorldManifold},
    physics::Impulses,
    rules::PIXELS_PER_METRE,
};

/// In the order of Box2D's numbers for them.
const MANIFOLD_KINDS: [ManifoldKind; 3] = [
    ManifoldKind::Centers,
    ManifoldKind::FaceOfA,
    ManifoldKind::FaceOfB,
];
const POINT_COUNTS: [usize; 3] = [0, 1, 2];

/// What a callback's row says of its contact. The builtin back end's say nothing.
#[derive(Default)]
pub struct ContactAtCallback {
    pub sensor: bool,
    pub material: ContactMaterial,
    pub manifold: WorldManifold,
    pub impulses: Impulses,
}

/// With whether either side is a sensor.
pub fn read_contact(
    row: &mut Values<'_>,
    fixtures: [u32; 2],
) -> Result<(ContactRecord, bool), Fault> {
    let [sensor, enabled, disabled, disabled_once, touching, reports] = row.flags()?;
    let record = ContactRecord {
        fixtures,
        touching,
        friction: row.real()?,
        restitution: row.real()?,
        tangent_speed: row.real()?,
        manifold: read_manifold(row)?,
        enabled,
        solid: true,
        pushes: [true; 2],
        reports,
        disabled,
        disabled_once,
        ignored: false,
    };
    Ok((record, sensor))
}

fn read_manifold(row: &mut Values<'_>) -> Result<Option<ManifoldRecord>, Fault> {
    let count = row.one_of(&POINT_COUNTS)?;
    if count == 0 {
        return Ok(None);
    }
    let mut manifold = ManifoldRecord {
        kind: row.one_of(&MANIFOLD_KINDS)?,
        point: row.point()?,
        normal: row.point()?,
        points: Vec::with_capacity(count),
    };
    for _ in 0..count {
        manifold.points.push(ManifoldPointRecord {
            point: row.point()?,
            normal_impulse: row.real()?,
            tangent_impulse: row.real()?,
        });
    }
    Ok(Some(manifold))
}

/// Where a fixture's body is, and the fixture's radius.
fn read_side(row: &mut Values<'_>) -> Result<(Transform, f64), Fault> {
    let transform = Transform {
        position: row.point()?,
        rotation: Rotation {
            sin: row.real()?,
            cos: row.real()?,
        },
    };
    Ok((transform, row.real()?))
}

impl ContactAtCallback {
    pub fn read(row: &mut Values<'_>) -> Result<Self, Fault> {
        if row.is_empty() {
            return Ok(Self::default());
        }
        let (at_a, radius_a) = read_side(row)?;
        let (at_b, radius_b) = read_side(row)?;
        let (contact, sensor) = read_contact(row, [0; 2])?;
        let local = contact
            .to_manifold()
            .ok_or_else(|| Fault::malformed("callbacks"))?;

        let mut impulses = Impulses::default();
        while !row.is_empty() && impulses.count < impulses.normal.len() {
            impulses.normal[impulses.count] = row.real()?;
            impulses.tangent[impulses.count] = row.real()?;
            impulses.count += 1;
        }
        let manifold = local.in_world(&at_a, radius_a, &at_b, radius_b);
        Ok(Self {
            sensor,
            material: ContactMaterial {
                friction: contact.friction,
                restitution: contact.restitution,
                tangent_speed: contact.tangent_speed,
                enabled: contact.enabled,
                disabled: contact.disabled,
                disabled_once: contact.disabled_once,
            },
            manifold: manifold.scaled(PIXELS_PER_METRE),
            impulses,
        })
    }
}
