//! The two shapes of a contact, and how deep they are in each other, in world pixels.

use super::{ComponentId, ContactKind, ContactReading, Frame, Outline, Standing};
use crate::{
    geometry::{
        Convex, ManifoldKind, Vec2, WorldManifold, convex_pieces, penetration, separation_along,
    },
    rules::PIXELS_PER_METRE,
};

/// In pixels. A shape that has moved less than this is still where a logged manifold had it.
const SAME_PLACE: f64 = 0.02;

/// Arrays have A's entry, then B's.
#[derive(Clone, Debug, PartialEq)]
pub struct ContactShapes {
    /// The two pieces that touch, without their skins.
    pub shapes: [Convex; 2],
    pub skins: [f64; 2],
    /// The engine's, which counts the skins. Where the engine makes none it is our own measure,
    /// between the outlines.
    pub manifold: WorldManifold,
    /// The ends of the face that gives the engine its normal. A circle or a corner has none.
    pub reference_face: Option<[Vec2; 2]>,
}

impl Frame {
    /// None if the contact has ended, and its shapes are no longer where its manifold had them.
    pub fn contact_shapes(&self, reading: &ContactReading) -> Option<ContactShapes> {
        let [parts_of_a, parts_of_b] =
            [0, 1].map(|side| self.convex_parts(reading.colliders[side], reading.pieces[side]));
        if reading.manifold.count == 0 {
            return deepest_overlap(&parts_of_a, &parts_of_b);
        }
        let shapes = [parts_of_a.first()?.clone(), parts_of_b.first()?.clone()];
        let mut contact = ContactShapes {
            shapes,
            skins: self.contact_skins(reading),
            manifold: reading.manifold,
            reference_face: None,
        };
        match reading.standing {
            Standing::Touching(id) => {
                let kind = self.world.contact(id?).manifold().kind;
                contact.reference_face = contact.face_of(kind);
            }
            Standing::Ended { .. } if contact.fits_its_manifold() => {
                // The log does not say whose face it was. Where both have one, they are parallel.
                let face_of_a = contact.face_of(ManifoldKind::FaceOfA);
                contact.reference_face = face_of_a.or(contact.face_of(ManifoldKind::FaceOfB));
            }
            Standing::Ended { .. } => return None,
        }
        Some(contact)
    }

    /// How much of a manifold's depth each side's skin gives. Only polygons have one.
    pub fn contact_skins(&self, reading: &ContactReading) -> [f64; 2] {
        [0, 1].map(|side| {
            let parts = self.convex_parts(reading.colliders[side], reading.pieces[side]);
            if reading.kind != ContactKind::Builtin && parts.iter().any(Convex::is_polygon) {
                self.world.profile().skin() * PIXELS_PER_METRE
            } else {
                0.0
            }
        })
    }

    /// Of one piece. Only the builtin back end has pieces that are concave, and so of several parts.
    fn convex_parts(&self, collider: ComponentId, piece: u32) -> Vec<Convex> {
        let piece = piece as usize;
        let outline = match self.fixtures_of(collider).get(piece) {
            Some(&fixture) => Some(self.fixture_outline(fixture)),
            None => self.pieces(collider).into_iter().nth(piece),
        };
        match outline {
            Some(Outline::Circle { center, radius }) => {
                Vec::from_iter(Convex::new(vec![center], radius))
            }
            Some(Outline::Capsule { ends, radius }) => {
                Vec::from_iter(Convex::new(ends.into(), radius))
            }
            Some(Outline::Polygon(points)) if self.rules.has_solver() => {
                Vec::from_iter(Convex::new(points, 0.0))
            }
            Some(Outline::Polygon(points)) => convex_pieces(&points)
                .into_iter()
                .filter_map(|corners| Convex::new(corners, 0.0))
                .collect(),
            None => Vec::new(),
        }
    }
}

/// Our own measure, of the two parts that are deepest in each other.
fn deepest_overlap(parts_of_a: &[Convex], parts_of_b: &[Convex]) -> Option<ContactShapes> {
    let mut deepest: Option<ContactShapes> = None;
    for a in parts_of_a {
        for b in parts_of_b {
            let manifold = penetration(a, b);
            let is_deeper =
                |known: &ContactShapes| manifold.separations[0] < known.manifold.separations[0];
            if deepest.as_ref().is_none_or(is_deeper) {
                deepest = Some(ContactShapes {
                    shapes: [a.clone(), b.clone()],
                    skins: [0.0; 2],
                    manifold,
                    reference_face: None,
                });
            }
        }
    }
    deepest
}

impl ContactShapes {
    fn face_of(&self, kind: ManifoldKind) -> Option<[Vec2; 2]> {
        let [a, b] = &self.shapes;
        match kind {
            ManifoldKind::Centers => None,
            ManifoldKind::FaceOfA => a.face_towards(self.manifold.normal),
            ManifoldKind::FaceOfB => b.face_towards(-self.manifold.normal),
        }
    }

    /// Whether the shapes are as deep in each other as the manifold says, and at its place.
    fn fits_its_manifold(&self) -> bool {
        let [a, b] = &self.shapes;
        let skin: f64 = self.skins.iter().sum();
        let normal = self.manifold.normal;
        let (point, logged) = self.manifold.deepest();
        let separation = separation_along(a, b, normal) - skin;
        let height = a.reach(normal) + self.skins[0] + separation / 2.0;
        let is_near = |shape: &Convex| {
            let margin = 2.0 * skin + logged.abs() + SAME_PLACE;
            shape.aabb().grown(margin).contains_point(point)
        };
        (separation - logged).abs() < SAME_PLACE
            && (height - point.dot(normal)).abs() < SAME_PLACE
            && self.shapes.iter().all(is_near)
    }

    /// Where to mark an overlap that we measured: on the outline of the smaller shape, where that
    /// is deepest in the other. The middle of the overlap may be far from it.
    pub fn mark_on_smaller(&self) -> Vec2 {
        let [a, b] = self.shapes.each_ref().map(|shape| shape.aabb().size());
        let (point, separation) = self.manifold.deepest();
        let towards_outline_of_b = self.manifold.normal * separation / 2.0;
        if b.element_product() <= a.element_product() {
            point + towards_outline_of_b
        } else {
            point - towards_outline_of_b
        }
    }
}
