//! What scripts have printed and thrown, and which scenes they have loaded, over a whole run.

use std::sync::Arc;

use crate::{
    frame::{Action, Actor, Frame, LogEntry, Remark},
    scene::Scene,
};

#[derive(Clone, Debug, PartialEq)]
pub struct DatedRemark {
    pub frame: u32,
    pub actor: Actor,
    pub remark: Remark,
}

/// In the order in which they were made.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    said: Vec<DatedRemark>,
    scene_loads: Vec<(u32, Arc<Scene>)>,
}

impl Remarks {
    pub fn all(&self) -> &[DatedRemark] {
        &self.said
    }

    /// Each `loadScene`, after the number of its frame.
    pub fn scene_loads(&self) -> &[(u32, Arc<Scene>)] {
        &self.scene_loads
    }

    /// The last of those up to and including a frame. None while the first scene still runs.
    pub fn scene_load_at(&self, frame: u32) -> Option<&(u32, Arc<Scene>)> {
        self.scene_loads[..self.loads_until(frame)].last()
    }

    fn loads_until(&self, frame: u32) -> usize {
        self.scene_loads
            .partition_point(|(loaded_in, _)| *loaded_in <= frame)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.said[..])
    }

    /// Takes in the frame's log from this entry on.
    pub(super) fn note(&mut self, frame: &Frame, first_entry: usize) {
        for entry in &frame.log()[first_entry..] {
            if let LogEntry::Action(entry) = entry
                && let Action::LoadScene { scene, .. } = &entry.action
                && entry.verdict.takes_hold()
            {
                self.scene_loads.push((frame.number(), scene.clone()));
            }
            let LogEntry::Remark(entry) = entry else {
                continue;
            };
            // These two are evidence for other panels. The script did not say them.
            if matches!(
                entry.remark,
                Remark::Handler { .. } | Remark::Finding { .. }
            ) {
                continue;
            }
            self.said.push(DatedRemark {
                frame: frame.number(),
                actor: entry.actor.clone(),
                remark: entry.remark.clone(),
            });
        }
    }

    pub(super) fn forget_after(&mut self, frame: u32) {
        self.said.retain(|remark| remark.frame <= frame);
        self.scene_loads.truncate(self.loads_until(frame));
    }

    /// The loads are kept, since they tell which scene the later frames and findings are of.
    pub(super) fn forget_until(&mut self, frame: u32) {
        self.said.retain(|remark| remark.frame > frame);
    }
}
