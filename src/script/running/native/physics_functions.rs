//! What the `cc` module asks of the physics system and its contacts.

use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};

use super::Numbers;
use crate::{
    geometry::{Vec2, convex_pieces},
    scene::limits,
    script::running::bridge::{Bridge, Shared},
};

pub fn define<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "world"(name: String) => Numbers(bridge.world_setting(&name));
        "setWorld"(name: String, values: Numbers) => bridge.change_world(&name, &values);
        "raycast"(from: Numbers, to: Numbers, mode: f64, mask: f64) =>
            bridge.raycast(from.point(0), to.point(0), mode as usize, mask as u32);
        "testPoint"(x: f64, y: f64) => bridge.test_point(Vec2::new(x, y));
        "testAABB"(x: f64, y: f64, width: f64, height: f64) =>
            bridge.test_box(Vec2::new(x, y), Vec2::new(width, height));
        "convexPieces"(outline: Numbers) => bridge.convex_pieces(outline.all());
        "contact"(serial: u64, name: String) => bridge.contact_field(serial, &name);
        "setContact"(serial: u64, name: String, value: f64) =>
            bridge.change_contact(serial, &name, value);
    }
    Ok(())
}

impl Bridge<'_, '_> {
    /// Points come and go as lists of x and y.
    fn convex_pieces(&self, numbers: &[f64]) -> Result<Vec<Vec<f64>>> {
        let (pairs, _) = numbers.as_chunks::<2>();
        let points: Vec<_> = pairs.iter().copied().map(Vec2::from).collect();
        if points.len() > limits::VERTICES || !points.iter().all(|point| point.is_finite()) {
            return self.throw("the polygon has too many points, or one that is not a number");
        }
        // Looking for ears compares each point with every other.
        self.charge(points.len().pow(2) as u64)?;
        let numbers_of = |piece: Vec<Vec2>| piece.iter().flat_map(Vec2::to_array).collect();
        Ok(convex_pieces(&points).into_iter().map(numbers_of).collect())
    }
}
