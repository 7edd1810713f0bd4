//! All that the `cc` module can ask of us. `assets/cc/src/native.ts` describes each function.

mod assets;
mod classes;
mod fields;
mod methods;
mod nodes;
mod physics;

use std::rc::Rc;

pub use classes::class_of;
use rquickjs::{Ctx, Function, Object, Persistent, Result};

use super::{
    bridge::{Bridge, Shared},
    modules::resolve,
    sandbox::Site,
};
use crate::frame::{ComponentId, NodeId};

/// Scripts can pass anything, so a number that is missing reads as one that is not finite, and is
/// refused later.
struct Numbers(Vec<f64>);

impl Numbers {
    fn at(&self, index: usize) -> f64 {
        self.0.get(index).copied().unwrap_or(f64::NAN)
    }

    fn flag(&self, index: usize) -> bool {
        self.at(index) != 0.0
    }

    fn point(&self, index: usize) -> glam::DVec2 {
        glam::DVec2::new(self.at(index), self.at(index + 1))
    }
}

impl Bridge<'_, '_> {
    fn node(&self, id: u32) -> Result<NodeId> {
        if id < self.simulation().frame().next_node().0 {
            Ok(NodeId(id))
        } else {
            self.refuse("there is no such node")
        }
    }

    fn component(&self, id: u32) -> Result<ComponentId> {
        let exists = id < self.simulation().frame().next_component().0;
        if exists {
            Ok(ComponentId(id))
        } else {
            self.refuse("there is no such component")
        }
    }
}

pub fn install<'js>(ctx: &Ctx<'js>, shared: &Rc<Shared>) -> Result<()> {
    let native = Object::new(ctx.clone())?;
    macro_rules! offer {
        ($it:ident; $($name:literal($($argument:ident: $type:ty),*) => $body:expr;)*) => {$(
            let own = shared.clone();
            let function = move |ctx: Ctx<'js> $(, $argument: $type)*| {
                let $it = Bridge { ctx, shared: &own };
                $body
            };
            native.set($name, Function::new(ctx.clone(), function)?)?;
        )*};
    }
    offer! { it;
        "resolve"(importer: String, specifier: String) => resolve(&it.shared.project, &importer, &specifier);
        "compile"(name: String) => it.compile(name);
        "scripts"() => it.scripts();
        "load"(file: String, body: Function<'js>) => {
            let site = Site::new(it.shared.modules.borrow_mut().number(&file), 1);
            it.metered(site, || body.call(()))
        };
        "connect"(engine: Object<'js>) => drop(it.shared.engine.replace(Some(Persistent::save(&it.ctx, engine))));
        "guard"(site: u64, work: Function<'js>) => it.guard(Site(site), &work);
        "handle"(site: u64, name: String, work: Function<'js>) => it.handle(Site(site), &name, &work);
        "isStopped"(site: u64) => it.is_stopped(Site(site));
        "siteAt"(file: String, line: u32, column: u32) =>
            it.shared.modules.borrow().site_at(&file, line, column).map_or(0, |site| site.0);
        "callerSite"() => it.caller_site().0;
        "log"(level: String, text: String) => it.log(level, text);
        "observe"(rule: String, subject: String, site: u64) => it.observe(rule, subject, Site(site));

        "assetFile"(uuid: String) => it.shared.project.asset(&uuid).map(|asset| asset.file);
        "uuidOf"(file: String) => it.shared.project.uuid_of(&file).map(str::to_owned);
        "filesUnder"(start: String) => it.shared.project.files_starting(&start).map(str::to_owned).collect::<Vec<_>>();
        "readText"(file: String) => it.read_text(&file);
        "spriteFrames"(file: String) => it.sprite_frames(&file);
        "settings"() => it.settings();
        "instantiate"(file: String) => it.instantiate(file);
        "hasScene"(name: String) => it.shared.project.scene_file(&name).is_some();
        "loadScene"(name: String, kept: Vec<u32>) => it.load_scene(&name, kept);

        "createNode"(name: String) => it.create_node(name);
        "rename"(node: u32, name: String) => it.rename(node, name);
        "setParent"(node: u32, parent: Option<u32>) => it.set_parent(node, parent);
        "setSiblingIndex"(node: u32, index: usize) => it.set_sibling_index(node, index);
        "isActive"(node: u32, in_hierarchy: bool) => it.is_active(node, in_hierarchy);
        "setActive"(node: u32, active: bool) => it.set_active(node, active);
        "destroyNode"(node: u32) => it.destroy_node(node);
        "transform"(node: u32, part: String) => it.transform(node, &part);
        "setTransform"(node: u32, part: String, values: Vec<f64>) => it.set_transform(node, &part, &Numbers(values));
        "addComponent"(node: u32, class: String, file: Option<String>) => it.add_component(node, class, file);
        "isEnabled"(id: u32) => it.is_enabled(id);
        "setEnabled"(id: u32, enabled: bool) => it.set_enabled(id, enabled);
        "destroyComponent"(id: u32) => it.destroy_component(id);
        "show"(id: u32, is_text: bool, content: String, rectangle: Vec<f64>) =>
            it.show(id, is_text, content, &rectangle);
        "field"(id: u32, name: String) => it.field(id, &name);
        "setField"(id: u32, name: String, values: Vec<f64>) => it.set_field(id, &name, &Numbers(values));
        "call"(id: u32, name: String, values: Vec<f64>) => it.call_method(id, &name, &Numbers(values));

        "world"(name: String) => it.world(&name);
        "setWorld"(name: String, values: Vec<f64>) => it.set_world(&name, &Numbers(values));
        "raycast"(from: Vec<f64>, to: Vec<f64>, mode: f64, mask: f64) =>
            it.raycast(Numbers(from).point(0), Numbers(to).point(0), mode as usize, mask as u32);
        "testPoint"(x: f64, y: f64) => it.test_point((x, y).into());
        "testAABB"(x: f64, y: f64, width: f64, height: f64) => it.test_box((x, y).into(), (width, height).into());
        "contact"(serial: u64, name: String) => it.contact(serial, &name);
        "setContact"(serial: u64, name: String, value: f64) => it.set_contact(serial, &name, value);
    }
    ctx.globals().set("native", native)
}
