//! Copies of a run from just before the frames that a change can first touch, so that a re-run
//! need not begin at frame 0.
//!
//! Those frames are the user's first spawns of each prefab. Anything else that can be edited is in
//! frame 0 already. Scripts can't be copied at all, so a run that has them leaves no checkpoints.
//!
//! Only re-runs leave them. They are whole copies, with nothing taken back, so going on from one is
//! exactly what running from frame 0 would do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{observers::Observers, recipe::Recipe};
use crate::timeline::{History, Session};

/// Together they take no more memory than one run may.
const MOST_CHECKPOINTS: usize = 4;

struct Checkpoint {
    session: Session,
    seen: Observers,
}

/// Clones share them, so even a re-run that is cancelled helps the next. Only threads that make
/// runs may use them, since copying takes a while.
#[derive(Clone, Default)]
pub(super) struct Checkpoints(Arc<Mutex<Vec<Checkpoint>>>);

impl Checkpoints {
    /// The run of this recipe at the latest checkpoint that it has, up to `goal`. The checkpoints
    /// of other runs are forgotten.
    pub fn latest_of(&self, recipe: &Recipe, goal: u32) -> Option<(Session, Observers)> {
        let mut kept = self.lock();
        kept.retain(|checkpoint| recipe.begins_with(&checkpoint.session));
        let latest = kept
            .iter()
            .filter(|checkpoint| checkpoint.session.end() <= goal)
            .max_by_key(|checkpoint| checkpoint.session.end())?;
        let mut session = latest.session.fork()?;
        session.go_on_as(recipe.version.scene.clone(), recipe.plan.clone());
        Some((session, latest.seen.clone()))
    }

    /// Takes a copy if the session's next frame has the first spawn of a prefab.
    pub fn keep_if_due(&self, session: &Session, seen: &Observers) {
        let is_due = session.plan().has_first_spawn_at(session.end() + 1);
        if !is_due || session.memory_used() > session.memory_cap() / MOST_CHECKPOINTS {
            return;
        }
        let mut kept = self.lock();
        if kept.len() < MOST_CHECKPOINTS
            && let Some(session) = session.fork()
        {
            let seen = seen.clone();
            kept.push(Checkpoint { session, seen });
        }
    }

    /// No panic can leave a checkpoint half made.
    fn lock(&self) -> MutexGuard<'_, Vec<Checkpoint>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
