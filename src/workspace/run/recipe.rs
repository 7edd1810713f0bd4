//! All that decides a run, and how much of another run it shares.

use std::{slice, sync::Arc};

use crate::{
    message::Message,
    scene::{Node, Scene, merge::ThreeWay},
    script::running::{Options, Scripts},
    timeline::{Game, History, Plan, Session},
    workspace::Version,
};

/// All but the document that decides a run.
#[derive(Clone)]
pub struct Setup {
    /// None if no scripts are to run.
    pub scripts: Option<Options>,
    pub memory_cap: usize,
}

#[derive(Clone)]
pub(super) struct Recipe {
    /// With the matrix that the run begins with.
    pub version: Version,
    pub setup: Setup,
    pub plan: Plan,
}

impl Recipe {
    /// Runs frame 0. Also gives why the scripts do not run, if they should.
    pub fn start(&self) -> (Session, Option<Message>) {
        let mut game = Game::None;
        let mut failure = None;
        if let Some(project) = &self.version.project
            && let Some(options) = &self.setup.scripts
        {
            match Scripts::new(project.clone(), options) {
                Ok(scripts) => game = Game::Scripts(Box::new(scripts)),
                Err(why) => failure = Some(why),
            }
        }
        let scene = self.version.scene.clone();
        let session = Session::new(scene, game, self.plan.clone(), self.setup.memory_cap);
        (session, failure)
    }

    /// Whether its run would have all the frames of this session, which has no scripts.
    pub fn begins_with(&self, session: &Session) -> bool {
        let old = session.scene();
        let new = &self.version.scene;
        let loads_alike = self.setup.scripts.is_none()
            && self.setup.memory_cap == session.memory_cap()
            && run_alike(old, new)
            && old.matrix == new.matrix
            && old.name == new.name
            && old.file() == new.file();
        // All else comes into a run by an action: a prefab, for one, by being spawned.
        loads_alike && self.plan.acts_alike_until(session.plan(), session.end())
    }
}

/// Whether nodes and components get the same ids in both.
pub(super) fn have_same_ids(old: &[Node], new: &[Node]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| {
            old.components.len() == new.components.len()
                && have_same_ids(&old.children, &new.children)
        })
}

/// The matrix is left out: it can be changed in the middle of a run.
pub(super) fn run_alike(old: &Scene, new: &Scene) -> bool {
    old.rules == new.rules
        && old.settings == new.settings
        && old.nodes == new.nodes
        && old.handlers == new.handlers
}

/// What the user did in one run, made fit for a run of another version.
pub(super) struct AdaptedPlan {
    pub plan: Plan,
    /// Something that they spawned has taken on a change to its prefab.
    pub has_other_spawns: bool,
}

impl AdaptedPlan {
    pub fn of(plan: &Plan, old: &Version, new: &Version) -> Self {
        let mut plan = plan.clone().without_matrix_changes();
        if !have_same_ids(&old.scene.nodes, &new.scene.nodes) {
            return Self {
                plan: plan.only_input(),
                has_other_spawns: false,
            };
        }
        let mut has_other_spawns = false;
        for node in plan.spawns_mut() {
            if let Some(name) = &node.prefab
                && let Ok(old_prefab) = old.spawnable(name)
                && let Ok(new_prefab) = new.spawnable(name)
                && old_prefab != new_prefab
                && have_same_ids(slice::from_ref(&old_prefab), slice::from_ref(&new_prefab))
            {
                *node = Arc::new(ThreeWay::default().node(&old_prefab, node, &new_prefab));
                has_other_spawns = true;
            }
        }
        Self {
            plan,
            has_other_spawns,
        }
    }
}
