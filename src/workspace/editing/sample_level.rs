//! A level on disk for tests, with ways to edit it, change its file and crash its window.

use std::{fs, path::PathBuf, time::Duration};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::Command as Editing;
use crate::{
    geometry::Vec2,
    scene::{self, Component, Edit, Node, Placement, write_atomically},
    workspace::{
        Source, Workspace,
        samples::{opened, wait},
    },
};

/// A node of the level, with a collider. Its id is its mark, which no edit changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Brick {
    pub id: i32,
    pub name: String,
    pub x: f64,
    pub friction: f64,
}

pub fn brick(id: i32, name: &str) -> Brick {
    Brick {
        id,
        name: name.to_owned(),
        x: f64::from(id) * 100.0,
        friction: 0.25,
    }
}

/// One scene on disk, in Creator's format or in ours, with a data folder beside it.
pub struct Level {
    folder: TempDir,
    is_creators: bool,
}

impl Level {
    pub fn new(is_creators: bool, bricks: &[Brick]) -> Self {
        let level = Self {
            folder: TempDir::new().unwrap(),
            is_creators,
        };
        fs::create_dir_all(level.folder.path().join("game/assets")).unwrap();
        fs::write(level.folder.path().join("game/package.json"), "{}").unwrap();
        level.write(bricks);
        level
    }

    pub fn file(&self) -> PathBuf {
        let name = if self.is_creators {
            "game/assets/Level.scene"
        } else {
            "level.ron"
        };
        self.folder.path().join(name)
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    pub fn open(&self) -> Workspace {
        opened(&self.home(), Source::File(self.file()))
    }

    pub fn write(&self, bricks: &[Brick]) {
        let text = if self.is_creators {
            creator_scene(bricks)
        } else {
            our_scene(bricks)
        };
        write_atomically(&self.file(), text).unwrap();
    }

    /// Returns once the window has reloaded it.
    pub fn change(&self, workspace: &mut Workspace, bricks: &[Brick]) {
        self.write(bricks);
        let places = |nodes: &[Node]| {
            Vec::from_iter(
                nodes
                    .iter()
                    .map(|node| (node.name.clone(), node.position.x)),
            )
        };
        let wanted = Vec::from_iter(bricks.iter().map(|brick| (brick.name.clone(), brick.x)));
        wait(workspace, |workspace| {
            places(&workspace.document.saved().nodes) == wanted
        });
    }

    /// Ends a window as a crash would, and takes up its work in the next. `meanwhile` comes between.
    pub fn crash_and_recover(&self, workspace: Workspace, meanwhile: impl FnOnce()) -> Workspace {
        drop(workspace);
        meanwhile();
        let mut next = opened(&self.home(), Source::Untitled);
        next.tick(Duration::ZERO);
        if next.editing.abandoned().is_none() {
            return self.open();
        }
        next.apply(Editing::Recover.into());
        next
    }
}

fn our_scene(bricks: &[Brick]) -> String {
    let mut nodes = String::new();
    for Brick {
        id,
        name,
        x,
        friction,
    } in bricks
    {
        nodes += &format!(
            "(name: {name:?}, position: ({x}, 0), components: [Collider(tag: {id}, friction: {friction})]),"
        );
    }
    format!("(version: 1, nodes: [{nodes}])")
}

pub fn creator_scene(bricks: &[Brick]) -> String {
    let link = |place: usize| json!({ "__id__": place });
    let children = Vec::from_iter((0..bricks.len()).map(|index| link(2 + 2 * index)));
    let mut objects = vec![
        json!({ "__type__": "cc.SceneAsset", "scene": link(1) }),
        json!({ "__type__": "cc.Scene", "_children": children }),
    ];
    for brick in bricks {
        let place = objects.len();
        objects.push(json!({
            "__type__": "cc.Node",
            "_name": brick.name,
            "_id": format!("node-{}", brick.id),
            "_lpos": { "__type__": "cc.Vec3", "x": brick.x, "y": 0, "z": 0 },
            "_components": [link(place + 1)],
        }));
        objects.push(json!({
            "__type__": "cc.BoxCollider2D",
            "node": link(place),
            "tag": brick.id,
            "_friction": brick.friction,
        }));
    }
    format!("{:#}", Value::Array(objects))
}

/// The open scene's, each with its path.
pub fn bricks_in(workspace: &Workspace) -> Vec<(String, Brick)> {
    let mut bricks = Vec::new();
    for (path, node) in scene::walk(&workspace.scene().nodes) {
        let collider = node.colliders().next().unwrap();
        let brick = Brick {
            id: collider.tag as i32,
            name: node.name.clone(),
            x: node.position.x,
            friction: collider.friction.unwrap(),
        };
        bricks.push((path, brick));
    }
    bricks
}

pub fn moving(node: &str, x: f64) -> Edit {
    Edit::Place {
        node: node.to_owned(),
        placement: Placement {
            position: Vec2::new(x, 0.0),
            ..Node::default().placement()
        },
    }
}

pub fn changing_collider(
    workspace: &Workspace,
    node: &str,
    change: impl FnOnce(&mut scene::Collider),
) -> Edit {
    let found = scene::find(&workspace.scene().nodes, node).unwrap();
    let mut collider = found.colliders().next().unwrap().clone();
    change(&mut collider);
    Edit::ReplaceComponent {
        node: node.to_owned(),
        index: 0,
        component: Component::Collider(collider),
    }
}

/// All that the list of conflicts says.
pub fn conflicts(workspace: &Workspace) -> Vec<String> {
    let set_aside = &workspace.document.present().set_aside;
    let mut lines = Vec::new();
    for (words, _) in set_aside.words(&workspace.scene().matrix) {
        let parts = [vec![words.headline], words.ours, words.theirs].concat();
        lines.push(Vec::from_iter(parts.iter().map(ToString::to_string)).join(" | "));
    }
    lines
}
