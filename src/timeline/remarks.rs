//! What scripts have printed and thrown, over a whole run.

use crate::frame::{Actor, Frame, LogEntry, Remark};

#[derive(Clone, Debug, PartialEq)]
pub struct DatedRemark {
    pub frame: u32,
    pub actor: Actor,
    pub remark: Remark,
}

/// In the order in which they were made.
#[derive(Clone, Debug, Default)]
pub struct Remarks(Vec<DatedRemark>);

impl Remarks {
    pub fn all(&self) -> &[DatedRemark] {
        &self.0
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Takes in the frame's log from this entry on.
    pub(super) fn note(&mut self, frame: &Frame, first_entry: usize) {
        for entry in &frame.log()[first_entry..] {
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
            self.0.push(DatedRemark {
                frame: frame.number(),
                actor: entry.actor.clone(),
                remark: entry.remark.clone(),
            });
        }
    }

    pub(super) fn forget_after(&mut self, frame: u32) {
        self.0.retain(|remark| remark.frame <= frame);
    }

    pub(super) fn forget_until(&mut self, frame: u32) {
        self.0.retain(|remark| remark.frame > frame);
    }
}
