//! The project's files, prefabs and scenes, as scripts ask for them.

use std::sync::Arc;

use rquickjs::{Result, Value};
use serde_json::json;

use crate::{
    creator::SpriteFrame,
    frame::{Action, NodeId},
    message::Message,
    rules::Group,
    scene::{Node, walk},
    script::running::bridge::Bridge,
};

/// What a new node counts for in a script's budget, in the interpreter's steps.
const STEPS_A_NODE: u64 = 300;

impl<'js> Bridge<'_, 'js> {
    fn or_throw<T>(&self, outcome: std::result::Result<T, Message>) -> Result<T> {
        outcome.or_else(|why| self.refuse(&why.to_string()))
    }

    pub(super) fn scripts(&self) -> Vec<String> {
        self.shared
            .project
            .scripts()
            .iter()
            .filter(|file| !file.ends_with(".d.ts"))
            .cloned()
            .collect()
    }

    /// Only what is listed under `assets` can be read.
    fn listed<'f>(&self, file: &'f str) -> Result<&'f str> {
        let is_listed = self.shared.project.files_starting(file).next() == Some(file);
        if is_listed {
            Ok(file)
        } else {
            self.refuse("the project has no such file")
        }
    }

    pub(super) fn read_text(&self, file: &str) -> Result<String> {
        self.or_throw(self.shared.project.read_text(self.listed(file)?))
    }

    pub(super) fn sprite_frames(&self, file: &str) -> Result<Value<'js>> {
        let record = |frame: SpriteFrame| {
            let rect = [frame.corner.x, frame.corner.y, frame.size.x, frame.size.y];
            json!({
                "uuid": frame.uuid, "name": frame.name, "rect": rect,
                "originalSize": frame.original_size, "offset": frame.offset,
            })
        };
        self.value_of(
            &self
                .shared
                .project
                .sprite_frames(file)
                .into_iter()
                .map(record)
                .collect(),
        )
    }

    pub(super) fn settings(&self) -> Result<Value<'js>> {
        let simulation = self.simulation();
        let groups = simulation
            .frame()
            .matrix()
            .named()
            .map(|(row, name)| (name.to_owned(), json!(Group::of_row(row))));
        self.value_of(&json!({
            "scene": simulation.frame().find_node(NodeId::ROOT).map(|root| &root.name),
            "screen": simulation.frame().system().screen,
            "builtin": !simulation.frame().rules().has_solver(),
            "groups": groups.collect::<serde_json::Map<_, _>>(),
        }))
    }

    pub(super) fn instantiate(&self, file: String) -> Result<u32> {
        let known = self.shared.prefabs.borrow().get(&file).cloned();
        let node = match known {
            Some(node) => node,
            None => Arc::new(
                self.or_throw(self.shared.project.prefab(self.listed(&file)?))?
                    .root,
            ),
        };
        self.shared.prefabs.borrow_mut().insert(file, node.clone());
        self.create(node)
    }

    pub(super) fn create_node(&self, name: String) -> Result<u32> {
        self.create(Arc::new(Node {
            name,
            ..Node::default()
        }))
    }

    fn create(&self, node: Arc<Node>) -> Result<u32> {
        self.charge(STEPS_A_NODE * walk(std::slice::from_ref(&*node)).len() as u64)?;
        let id = self.simulation().frame().next_node();
        self.act(Action::Create { node, parent: None })
            .map(|_| id.0)
    }

    pub(super) fn load_scene(&self, name: &str, kept: Vec<u32>) -> Result<()> {
        let scene = Arc::new(self.or_throw(self.shared.project.scene_named(name))?.scene);
        self.act(Action::LoadScene {
            scene,
            keep: kept.into_iter().map(NodeId).collect(),
        })
        .map(drop)
    }
}
