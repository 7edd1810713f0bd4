//! What the `cc` module asks of the physics system and its contacts.

use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};

use super::Numbers;
use crate::{
    geometry::Vec2,
    script::running::bridge::{Bridge, Shared},
};

pub fn define<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "world"(name: String) => bridge.world_setting(&name);
        "setWorld"(name: String, values: Numbers) => bridge.change_world(&name, &values);
        "raycast"(from: Numbers, to: Numbers, mode: f64, mask: f64) =>
            bridge.raycast(from.point(0), to.point(0), mode as usize, mask as u32);
        "testPoint"(x: f64, y: f64) => bridge.test_point(Vec2::new(x, y));
        "testAABB"(x: f64, y: f64, width: f64, height: f64) =>
            bridge.test_box(Vec2::new(x, y), Vec2::new(width, height));
        "contact"(serial: u64, name: String) => bridge.contact_field(serial, &name);
        "setContact"(serial: u64, name: String, value: f64) =>
            bridge.change_contact(serial, &name, value);
    }
    Ok(())
}
