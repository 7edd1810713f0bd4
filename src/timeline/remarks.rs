//! What scripts have printed and thrown, and which scenes they have loaded, over a whole run.

use std::{mem, sync::Arc};

use crate::{
    frame::{Action, Actor, Frame, Interruption, LogEntry, Remark},
    scene::Scene,
};

/// The `cc` module's words for what it lacks, where that may change how the game plays.
const GAP_RULES: [&str; 4] = [
    "not-simulated",
    "left-out",
    "input-missed",
    "bone-not-moved",
];
const MOST_GAPS: usize = 200;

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
    gaps: Vec<DatedRemark>,
    scene_loads: Vec<(u32, Arc<Scene>)>,
    interruptions: Vec<(u32, Interruption)>,
}

impl Remarks {
    pub fn all(&self) -> &[DatedRemark] {
        &self.said
    }

    /// The first time of each remark that leaves the game incomplete: an exception, a script that
    /// was stopped, or something that is not simulated and may matter.
    pub fn gaps(&self) -> &[DatedRemark] {
        &self.gaps
    }

    /// Of a running game's frames, each after the number of its frame.
    pub fn interruptions(&self) -> &[(u32, Interruption)] {
        &self.interruptions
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
            let dated = || DatedRemark {
                frame: frame.number(),
                actor: entry.actor.clone(),
                remark: entry.remark.clone(),
            };
            if let Remark::Interrupted(interruption) = entry.remark {
                self.interruptions.push((frame.number(), interruption));
            }
            if self.is_new_gap(&entry.actor, &entry.remark) {
                self.gaps.push(dated());
            }
            // These two are evidence for other panels. The script did not say them.
            if !matches!(
                entry.remark,
                Remark::Handler { .. } | Remark::Finding { .. }
            ) {
                self.said.push(dated());
            }
        }
    }

    fn is_new_gap(&self, actor: &Actor, remark: &Remark) -> bool {
        let is_known = match remark {
            Remark::Exception(_) | Remark::Stopped(_) => self.gaps.iter().any(|gap| {
                gap.actor == *actor && mem::discriminant(&gap.remark) == mem::discriminant(remark)
            }),
            Remark::Finding { rule, .. } if GAP_RULES.contains(&&**rule) => {
                self.gaps.iter().any(|gap| gap.remark == *remark)
            }
            _ => return false,
        };
        !is_known && self.gaps.len() < MOST_GAPS
    }

    pub(super) fn forget_after(&mut self, frame: u32) {
        self.said.retain(|remark| remark.frame <= frame);
        self.gaps.retain(|gap| gap.frame <= frame);
        self.scene_loads.truncate(self.loads_until(frame));
    }

    /// The gaps are kept, and so are the loads, since they tell which scene the later frames and findings are of.
    pub(super) fn forget_until(&mut self, frame: u32) {
        self.said.retain(|remark| remark.frame > frame);
        self.interruptions.retain(|(number, _)| *number > frame);
    }
}
