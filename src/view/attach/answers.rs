//! The real engine's answer to a probe, held against ours.

use std::collections::BTreeSet;

use crate::{
    frame::{Answer, Hit},
    rules::Query,
    workspace::Workspace,
};

/// In pixels. The engine keeps its vectors in 32-bit floats.
const SAME_POINT: f64 = 0.05;

/// Whose answer is on show, for a frame that was seen in the real engine.
#[derive(Clone, Debug, PartialEq)]
pub enum EngineAnswer {
    /// It was not asked this in that frame, so the answer is our prediction.
    NotAsked,
    Same,
    /// With the answer that we would have given.
    Differs(Answer),
}

impl EngineAnswer {
    /// Puts the engine's answer, if there is one, in the place of `ours`. None for a frame of our own
    /// making.
    pub fn replacing(ours: &mut Answer, workspace: &Workspace, query: &Query) -> Option<Self> {
        let frame = workspace.frame();
        frame.real_engine()?;
        let Some(attached) = workspace.run.attached() else {
            return Some(Self::NotAsked);
        };
        let status = attached.attachment.status();
        let Some(engines) = status.answer_at(frame.number(), query) else {
            return Some(Self::NotAsked);
        };
        if agree(query, ours, engines) {
            // Ours knows why a point is another collider's, and which piece a box met.
            if matches!(query, Query::Ray { .. }) {
                ours.hits.clone_from(&engines.hits);
            }
            return Some(Self::Same);
        }
        Some(Self::Differs(std::mem::replace(ours, engines.clone())))
    }
}

/// The order counts only for a ray, where code takes the first.
fn agree(query: &Query, ours: &Answer, engines: &Answer) -> bool {
    if ours.throws != engines.throws {
        return false;
    }
    if let Query::Ray { .. } = query {
        let is_same = |(a, b): (&Hit, &Hit)| {
            a.collider == b.collider && a.point.distance(b.point) <= SAME_POINT
        };
        return ours.hits.len() == engines.hits.len()
            && ours.hits.iter().zip(&engines.hits).all(is_same);
    }
    let colliders = |answer: &Answer| {
        let ids = answer.hits.iter().map(|hit| hit.collider);
        ids.collect::<BTreeSet<_>>()
    };
    colliders(ours) == colliders(engines)
}
