//! The speed of one node and the impulses on it, frame by frame. They are not recorded: replay
//! gives them again.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use crate::{
    frame::{Frame, NodeId},
    rules::PIXELS_PER_METRE,
    workspace::Run,
};

const BUDGET: Duration = Duration::from_millis(4);
/// Frames on either side of the playhead.
const REACH: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Pixels a second.
    pub speed: f64,
    /// The normal impulses of the frame's POST_SOLVEs, summed.
    pub impulse: f64,
}

#[derive(Default)]
pub struct Plot {
    pub is_on: bool,
    pub samples: BTreeMap<u32, Sample>,
    /// The node, and the run's generation.
    subject: Option<(NodeId, u64)>,
    cursor: Option<crate::timeline::Cursor>,
}

fn sample(frame: &Frame, node: NodeId) -> Sample {
    let body = frame
        .find_node(node)
        .and_then(|_| frame.motion(frame.body_of(node)?));
    let own = frame.callbacks().filter(|it| {
        it.colliders
            .iter()
            .any(|&id| frame.component(id).node == node)
    });
    let speed = body.map_or(0.0, |body| {
        body.linear_velocity().length() * PIXELS_PER_METRE
    });
    Sample {
        speed,
        impulse: own.filter_map(|entry| entry.normal_impulse()).sum(),
    }
}

impl Plot {
    pub fn is_busy(&self) -> bool {
        self.cursor.is_some()
    }

    pub(super) fn forget(&mut self) {
        *self = Self {
            is_on: self.is_on,
            ..Self::default()
        };
    }

    pub(super) fn work(&mut self, run: &Run, node: Option<NodeId>) {
        let subject = node
            .filter(|_| self.is_on)
            .map(|node| (node, run.generation));
        if subject != self.subject {
            self.forget();
            self.subject = subject;
        }
        let (Some((node, _)), history, deadline) =
            (subject, run.history(), Instant::now() + BUDGET)
        else {
            return;
        };
        self.samples
            .insert(run.whole_frame().number(), sample(run.whole_frame(), node));
        let first = run
            .playhead()
            .saturating_sub(REACH)
            .max(history.start() + 1);
        let mut missing = (first..=history.end().min(run.playhead() + REACH))
            .filter(|frame| !self.samples.contains_key(frame));
        let Some(wanted) = missing.next() else {
            return self.cursor = None;
        };
        let is_near = |cursor: &crate::timeline::Cursor| {
            (cursor.number() + 1..cursor.number() + REACH).contains(&wanted)
        };
        let mut cursor = self
            .cursor
            .take()
            .filter(is_near)
            .unwrap_or_else(|| history.cursor(wanted));
        while cursor.number() < history.end() && Instant::now() < deadline {
            history.advance(&mut cursor);
            if self
                .samples
                .insert(cursor.number(), sample(cursor.frame(), node))
                .is_some()
                && cursor.number() > wanted
            {
                break;
            }
        }
        self.cursor = Some(cursor);
    }
}
