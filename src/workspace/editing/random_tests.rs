//! Edits, changes on disk, reloads, crashes and recovery in any order. No edit may vanish unannounced.
//!
//! Every value that is given is new, so a value shows whose it is and where it has ended up.

use fastrand::Rng;

use super::{
    Choice, Command as Editing, reload,
    sample_level::{Brick, Level, brick, bricks_in, changing_collider, conflicts, moving},
};
use crate::{
    scene::{Edit, samples},
    workspace::{Command, Workspace},
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    X(f64),
    Friction(f64),
    Deleted,
}

struct Story {
    level: Level,
    random: Rng,
    on_disk: Vec<Brick>,
    /// Earlier states of the file, which a checkout brings back.
    branches: Vec<Vec<Brick>>,
    /// The user's edits that they have not given up, each with the id of its brick.
    wishes: Vec<(i32, Wish)>,
    /// Every value that the user has given, with the id of the brick that it was for.
    given: Vec<(i32, f64)>,
    last_value: f64,
    log: Vec<String>,
}

/// Two that nobody touches, so that each brick has a namesake. Our own format has no ids, and there the
/// only node of a name is rightly taken for the same node, however much it has changed.
fn with_bystanders(bricks: &[Brick]) -> Vec<Brick> {
    [bricks, &[brick(-1, "Brick"), brick(-2, "Door")]].concat()
}

impl Story {
    fn new_value(&mut self) -> f64 {
        self.last_value += 1.0;
        self.last_value
    }

    fn edit(&mut self, workspace: &mut Workspace) {
        let mut bricks = bricks_in(workspace);
        bricks.retain(|(_, brick)| brick.id > 0);
        let Some((path, brick)) = self.random.choice(bricks) else {
            return;
        };
        let value = self.new_value();
        let (wish, edit) = match self.random.u8(..5) {
            0 => (Wish::Deleted, Edit::Remove { nodes: vec![path] }),
            1 | 2 => (Wish::X(value), moving(&path, value)),
            _ => {
                let edit =
                    changing_collider(workspace, &path, |collider| collider.friction = Some(value));
                (Wish::Friction(value), edit)
            }
        };
        self.wishes.retain(|(id, earlier)| {
            let is_same_value = std::mem::discriminant(earlier) == std::mem::discriminant(&wish);
            *id != brick.id || !(is_same_value || wish == Wish::Deleted)
        });
        self.wishes.push((brick.id, wish));
        self.given.push((brick.id, value));
        self.log.push(format!("user: {} {wish:?}", brick.id));
        workspace.apply(edit.into());
        workspace.apply(Command::EndGesture);
    }

    fn change_file(&mut self) {
        self.branches.push(self.on_disk.clone());
        let value = self.new_value();
        let place = self.random.usize(..self.on_disk.len());
        match self.random.u8(..8) {
            0 => self.on_disk[place].x = value,
            1 => self.on_disk[place].friction = value,
            2 => self.on_disk[place].name = ["Brick", "Door"][self.random.usize(..2)].into(),
            3 if self.on_disk.len() > 1 => drop(self.on_disk.remove(place)),
            4 => self.on_disk.insert(place, brick(value as i32, "Brick")),
            5 => self.random.shuffle(&mut self.on_disk),
            _ => self.on_disk = self.random.choice(&self.branches).unwrap().clone(),
        }
        self.log.push(format!("file: {:?}", self.on_disk));
        self.level.write(&with_bystanders(&self.on_disk));
    }

    /// A deletion that the file has made too is done, and the user is told so.
    fn after_reading(&mut self, workspace: &Workspace) {
        let is_told = workspace
            .toasts
            .iter()
            .any(|toast| toast.message.id == "conflict-taken-over");
        self.wishes.retain(|&(id, wish)| {
            let is_in_file = self.on_disk.iter().any(|brick| brick.id == id);
            wish != Wish::Deleted || is_in_file || !is_told
        });
    }

    /// The wishes that the scene on show does not meet.
    fn unmet(&self, workspace: &Workspace) -> Vec<(i32, Wish)> {
        let bricks = bricks_in(workspace);
        let mut unmet = self.wishes.clone();
        unmet.retain(|&(id, wish)| {
            let brick = bricks.iter().find(|(_, brick)| brick.id == id);
            match (wish, brick) {
                (Wish::Deleted, brick) => brick.is_some(),
                (Wish::X(x), Some((_, brick))) => brick.x != x,
                (Wish::Friction(friction), Some((_, brick))) => brick.friction != friction,
                (_, None) => true,
            }
        });
        unmet
    }

    fn check(&self, workspace: &Workspace) {
        let listed = conflicts(workspace);
        let story = format!(
            "{}\n{listed:#?}\n{:?}",
            self.log.join("\n"),
            bricks_in(workspace)
        );
        for (id, wish) in self.unmet(workspace) {
            let words = match wish {
                Wish::X(x) => format!("to ({x}, 0, 0)"),
                Wish::Friction(friction) => format!("to {friction}"),
                Wish::Deleted => "You deleted".to_owned(),
            };
            let is_listed = listed.iter().any(|line| line.contains(&words));
            assert!(is_listed, "{wish:?} of {id} is lost after\n{story}");
            assert!(workspace.has_unsaved_work(), "{story}");
        }
        for (_, brick) in bricks_in(workspace) {
            for &(id, value) in &self.given {
                let has_it = brick.x == value || brick.friction == value;
                assert!(
                    !has_it || brick.id == id,
                    "{value} is on the wrong brick after\n{story}"
                );
            }
        }
    }
}

#[test]
fn no_edit_vanishes_unannounced() {
    for seed in 0..samples::fuzz_seeds(40) {
        let on_disk = vec![
            brick(1, "Brick"),
            brick(2, "Brick"),
            brick(3, "Brick"),
            brick(4, "Door"),
        ];
        let is_creators = seed % 2 == 0;
        let mut story = Story {
            level: Level::new(is_creators, &with_bystanders(&on_disk)),
            random: Rng::with_seed(seed),
            on_disk,
            branches: Vec::new(),
            wishes: Vec::new(),
            given: Vec::new(),
            last_value: 1000.0,
            log: vec![format!("seed {seed}")],
        };
        let mut workspace = story.level.open();
        for _ in 0..25 {
            workspace.toasts.clear();
            match story.random.u8(..14) {
                0..4 => story.edit(&mut workspace),
                4..8 => story.change_file(),
                8..11 => {
                    story.log.push("reload".into());
                    reload::read_now(&mut workspace, false);
                    story.after_reading(&workspace);
                }
                11 | 12 => {
                    story.log.push("crash".into());
                    workspace = story.level.crash_and_recover(workspace, || {});
                    story.after_reading(&workspace);
                }
                _ => {
                    story.log.push("the file's".into());
                    let given_up = story.unmet(&workspace);
                    story.wishes.retain(|wish| !given_up.contains(wish));
                    workspace.apply(Editing::Choose(Choice::Files(None)).into());
                }
            }
            story.check(&workspace);
        }
    }
}
