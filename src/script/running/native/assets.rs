//! The project's files, prefabs and scenes, as scripts ask for them.

use std::{io::Cursor, sync::Arc};

use lofty::{config::ParseOptions, file::AudioFile, probe::Probe};
use rquickjs::{Result, TypedArray, Value};
use serde_json::{Map, Value as Json, json};

use crate::{
    creator::{SpriteFrame, Warning, maps},
    frame::{Action, NodeId},
    message::Message,
    rules::Group,
    scene::Node,
    script::running::{bridge::Bridge, site::ScriptSite},
};

impl<'js> Bridge<'_, 'js> {
    pub(super) fn files_starting(&self, start: &str) -> Vec<String> {
        let files = self.shared.project.files_starting(start);
        files.map(str::to_owned).collect()
    }

    pub(super) fn read_text(&self, file: &str) -> Result<String> {
        self.check_listed(file)?;
        self.or_throw(self.shared.project.read_text(file))
    }

    pub(super) fn read_bytes(&self, file: &str) -> Result<TypedArray<'js, u8>> {
        self.check_listed(file)?;
        let bytes = self.or_throw(self.shared.project.read_bytes(file))?;
        // A copy is made by QuickJS, and so counts towards the limit on memory.
        TypedArray::new_copy(self.ctx.clone(), bytes)
    }

    pub(super) fn read_meta(&self, file: &str) -> Result<Value<'js>> {
        self.js_value(&self.shared.project.meta(file).unwrap_or_default())
    }

    pub(super) fn image_size(&self, file: &str) -> Option<Vec<f64>> {
        let size = maps::image_size(&*self.shared.project, file)?;
        Some(vec![size.x, size.y])
    }

    /// Whether the project has a template for the web page around the game.
    pub(super) fn has_own_page(&self) -> bool {
        let root = self.shared.project.root();
        root.join("preview-template").is_dir() || root.join("build-templates").is_dir()
    }

    /// In seconds. None unless the file is a sound.
    pub(super) fn sound_duration(&self, file: &str) -> Option<f64> {
        let bytes = Cursor::new(self.shared.project.read_bytes(file).ok()?);
        let probe = Probe::new(bytes).options(ParseOptions::new().read_tags(false));
        let sound = probe.guess_file_type().ok()?.read().ok()?;
        Some(sound.properties().duration().as_secs_f64())
    }

    pub(super) fn sprite_frames(&self, file: &str) -> Result<Value<'js>> {
        let frames = self.shared.project.sprite_frames(file);
        let records: Json = frames.iter().map(sprite_frame_record).collect();
        self.js_value(&records)
    }

    /// `Settings` in `assets/cc/src/native.ts`.
    pub(super) fn settings(&self) -> Result<Value<'js>> {
        let frame = self.frame();
        let mut groups = Map::new();
        for (row, name) in frame.matrix().named() {
            groups.insert(name.to_owned(), json!(Group::of_row(row)));
        }
        self.js_value(&json!({
            "scene": frame.find_node(NodeId::ROOT).map(|root| &root.name),
            "version": self.shared.project.version(),
            "screen": frame.system().screen,
            "builtin": !frame.rules().has_solver(),
            "groups": groups,
            "layers": self.shared.project.script_settings().layers,
        }))
    }

    /// Gives the id of the new root.
    pub(super) fn instantiate(&self, file: String) -> Result<u32> {
        let root = self.prefab_root(file)?;
        self.create_nodes(root)
    }

    /// Each prefab is read once.
    fn prefab_root(&self, file: String) -> Result<Arc<Node>> {
        if let Some(root) = self.shared.prefabs.borrow().get(&file) {
            return Ok(root.clone());
        }
        self.check_listed(&file)?;
        let prefab = self.or_throw(self.shared.project.prefab(&file))?;
        self.report_left_out(&self.or_throw(self.shared.project.load(&file))?.warnings);
        let root = Arc::new(prefab.root);
        self.shared.prefabs.borrow_mut().insert(file, root.clone());
        Ok(root)
    }

    pub(super) fn load_scene(&self, name: &str, kept: Vec<u32>) -> Result<()> {
        let opened = self.or_throw(self.shared.project.scene_named(name))?;
        self.report_left_out(&opened.warnings);
        self.act(Action::LoadScene {
            scene: Arc::new(opened.scene),
            keep: kept.into_iter().map(NodeId).collect(),
        })
    }

    fn report_left_out(&self, warnings: &[Warning]) {
        for warning in warnings {
            let detail = warning.with_file().to_string();
            self.observe("left-out".into(), detail, ScriptSite::NOWHERE);
        }
    }

    /// Only what is listed among the assets can be read.
    fn check_listed(&self, file: &str) -> Result<()> {
        // The list is sorted, so a file is the first of those that start with its name.
        if self.shared.project.files_starting(file).next() != Some(file) {
            return self.throw("the project has no such file");
        }
        Ok(())
    }

    fn or_throw<T>(&self, outcome: std::result::Result<T, Message>) -> Result<T> {
        outcome.or_else(|why| self.throw(&why.to_string()))
    }
}

/// `FrameRecord` in `assets/cc/src/native.ts`.
fn sprite_frame_record(frame: &SpriteFrame) -> Json {
    json!({
        "uuid": frame.uuid,
        "name": frame.name,
        "rect": [frame.corner.x, frame.corner.y, frame.size.x, frame.size.y],
        "originalSize": frame.original_size,
        "offset": frame.offset,
        "rotated": frame.rotated,
        "borders": frame.borders,
        "image": frame.image,
    })
}
