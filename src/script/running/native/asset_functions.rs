//! What the `cc` module asks about the project's modules and assets.

use std::rc::Rc;

use rquickjs::{Ctx, Function, Object, Result};

use crate::script::running::bridge::{Bridge, Shared};

pub fn define(native: &Object<'_>, shared: &Rc<Shared>) -> Result<()> {
    define_module_functions(native, shared)?;
    define_asset_functions(native, shared)
}

fn define_module_functions<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "resolve"(importer: String, specifier: String) =>
            bridge.shared.modules.borrow().resolve(&importer, &specifier);
        "compile"(name: String) => bridge.compile(name);
        "resolveRequired"(importer: String, specifier: String) =>
            bridge.shared.modules.borrow().resolve_required(&importer, &specifier);
        "whyAbsent"(specifier: String) => bridge.shared.modules.borrow().why_absent(&specifier);
        "scripts"() => bridge.shared.modules.borrow().scripts();
        "plugins"() => bridge.shared.modules.borrow().plugins();
        "runPlugin"(file: String) => bridge.run_plugin(file);
        "load"(file: String, body: Function<'js>) => bridge.run_top_level(&file, &body);
        "markObjects"(marks: Object<'js>) => bridge.learn_object_marks(&marks);
        "connect"(engine: Object<'js>) => bridge.connect(&engine);
    }
    Ok(())
}

fn define_asset_functions<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "assetFile"(uuid: String) => bridge.shared.project.asset(&uuid).map(|asset| asset.file);
        "uuidOf"(file: String) => bridge.shared.project.uuid_of(&file).map(str::to_owned);
        "filesUnder"(start: String) => bridge.files_starting(&start);
        "readText"(file: String) => bridge.read_text(&file);
        "readBytes"(file: String) => bridge.read_bytes(&file);
        "readMeta"(file: String) => bridge.read_meta(&file);
        "imageSize"(file: String) => bridge.image_size(&file);
        "soundDuration"(file: String) => bridge.sound_duration(&file);
        "spriteFrames"(file: String) => bridge.sprite_frames(&file);
        "hasOwnPage"() => bridge.has_own_page();
        "settings"() => bridge.settings();
        "instantiate"(file: String) => bridge.instantiate(file);
        "sceneFile"(name: String) => bridge.shared.project.scene_file(&name).cloned();
        "loadScene"(name: String, kept: Vec<u32>) => bridge.load_scene(&name, kept);
    }
    Ok(())
}
