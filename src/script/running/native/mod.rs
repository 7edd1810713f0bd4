//! All that the `cc` module can ask of us. `assets/cc/src/native.ts` describes each function.

/// Adds functions to the object `native`. Each is written `"name"(argument: Type, …) => body;`, and
/// its body sees a [`Bridge`] under the name that comes third.
macro_rules! define {
    (
        $native:ident, $shared:ident, $bridge:ident:
        $($name:literal($($argument:ident: $type:ty),*) => $body:expr;)*
    ) => {$(
        let shared = $shared.clone();
        let function = move |ctx: Ctx<'js> $(, $argument: $type)*| {
            let $bridge = Bridge::new(ctx, &shared);
            $body
        };
        $native.set($name, Function::new($native.ctx().clone(), function)?)?;
    )*};
}

mod asset_functions;
mod assets;
mod classes;
mod components;
mod contacts;
mod fields;
mod maps;
mod methods;
mod nodes;
mod numbers;
mod physics_functions;
mod queries;
mod readout;
mod world;

use std::{collections::BTreeMap, rc::Rc};

pub use classes::class_of;
use glam::DVec4;
use numbers::Numbers;
pub use readout::Readout;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::{
    bridge::{Bridge, Shared},
    site::ScriptSite,
};
use crate::frame::{Action, ComponentId, NodeId};

/// Makes the global `native`, which our own modules take and then hide from the game.
pub fn install(ctx: &Ctx<'_>, shared: &Rc<Shared>) -> Result<()> {
    let native = Object::new(ctx.clone())?;
    define_sandbox_functions(&native, shared)?;
    asset_functions::define(&native, shared)?;
    define_node_functions(&native, shared)?;
    define_component_functions(&native, shared)?;
    maps::define(&native, shared)?;
    physics_functions::define(&native, shared)?;
    // SAFETY: the functions above keep `shared` in its place until the runtime is freed.
    native.set("readout", unsafe { shared.readout.as_typed_array(ctx) }?)?;
    ctx.globals().set("native", native)
}

fn define_sandbox_functions<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "guard"(site: u64, work: Function<'js>) =>
            bridge.run_guarded(ScriptSite::from_bits(site), &work);
        "guardMethod"(site: u64, method: Function<'js>, object: Value<'js>, dt: f64) =>
            bridge.run_method(ScriptSite::from_bits(site), &method, object, dt);
        "handle"(site: u64, name: String, work: Function<'js>) =>
            bridge.run_handler(ScriptSite::from_bits(site), &name, &work);
        "isStopped"(site: u64) => bridge.is_stopped(ScriptSite::from_bits(site));
        "siteAt"(file: String, line: u32, column: u32) => {
            let site = bridge.shared.modules.borrow().site_at(&file, line, column);
            site.unwrap_or(ScriptSite::NOWHERE).to_bits()
        };
        "callerSite"() => bridge.caller_site().to_bits();
        "log"(level: String, text: String) => bridge.log(&level, text);
        "observe"(rule: String, subject: String, site: u64) =>
            bridge.observe(rule, subject, ScriptSite::from_bits(site));
    }
    Ok(())
}

/// An action checks its own ids, so they are passed on as they come.
fn define_node_functions<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "createNode"(name: String) => bridge.create_empty_node(name);
        "rename"(node: u32, name: String) => bridge.act(Action::Rename(NodeId(node), name));
        "setParent"(node: u32, parent: Option<u32>) => bridge.set_parent(node, parent);
        "setSiblingIndex"(node: u32, index: usize) =>
            bridge.act(Action::SetSiblingIndex(NodeId(node), index));
        "isActive"(node: u32, in_hierarchy: bool) => bridge.is_active(node, in_hierarchy);
        "setActive"(node: u32, active: bool) => bridge.act(Action::SetActive(NodeId(node), active));
        "destroyNode"(node: u32) => bridge.act(Action::Destroy(NodeId(node)));
        "readTransform"(node: u32, part: usize) => bridge.read_transform(node, part);
        "setTransform"(node: u32, part: usize, x: f64, y: f64, z: f64, w: f64) =>
            bridge.set_transform(node, part, DVec4::new(x, y, z, w));
    }
    Ok(())
}

fn define_component_functions<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "addComponent"(node: u32, class: String, file: Option<String>) =>
            bridge.add_component(node, class, file);
        "adopted"(id: u32, object: Value<'js>) =>
            bridge.watch_fields_of(ComponentId(id), object);
        "isEnabled"(id: u32) => bridge.is_enabled(id);
        "setEnabled"(id: u32, enabled: bool) =>
            bridge.act(Action::SetEnabled(ComponentId(id), enabled));
        "destroyComponent"(id: u32) => bridge.act(Action::DestroyComponent(ComponentId(id)));
        "show"(id: u32, is_text: bool, content: String, rectangle: Vec<f64>) =>
            bridge.show(ComponentId(id), is_text, content, &rectangle);
        "showNumbers"(id: u32, numbers: BTreeMap<String, f64>) =>
            bridge.show_numbers(ComponentId(id), numbers);
        "setOrthoHeight"(id: u32, height: f64) => bridge.set_ortho_height(ComponentId(id), height);
        "field"(id: u32, name: String) => bridge.field(id, &name).map(Numbers);
        "setField"(id: u32, name: String, values: Numbers) => bridge.set_field(id, &name, &values);
        "call"(id: u32, name: String, values: Numbers) =>
            bridge.call_method(id, &name, &values).map(Numbers);
    }
    Ok(())
}
