//! The speed of one node and the impulses on it, frame by frame. They are read from the
//! history, a little in each frame of the window.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use crate::{
    frame::{Frame, NodeId},
    rules::PIXELS_PER_METRE,
    timeline::Cursor,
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
    cursor: Option<Cursor>,
}

fn sample(frame: &Frame, node: NodeId) -> Sample {
    let mut sample = Sample {
        speed: 0.0,
        impulse: 0.0,
    };
    if frame.find_node(node).is_none() {
        return sample;
    }
    if let Some(body) = frame.body_of(node).and_then(|body| frame.motion(body)) {
        sample.speed = body.linear_velocity().length() * PIXELS_PER_METRE;
    }
    for entry in frame.callbacks() {
        if entry
            .colliders
            .iter()
            .any(|&id| frame.component(id).node == node)
        {
            sample.impulse += entry.normal_impulse().unwrap_or(0.0);
        }
    }
    sample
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
        let subject = match node {
            Some(node) if self.is_on => Some((node, run.generation)),
            _ => None,
        };
        if subject != self.subject {
            self.forget();
            self.subject = subject;
        }
        let Some((node, _)) = subject else { return };
        self.samples
            .insert(run.whole_frame().number(), sample(run.whole_frame(), node));
        match self.first_missing_frame(run) {
            Some(wanted) => self.fill_from(wanted, run, node),
            None => self.cursor = None,
        }
    }

    fn first_missing_frame(&self, run: &Run) -> Option<u32> {
        // The oldest frame may lack its log.
        let first = run
            .playhead()
            .saturating_sub(REACH)
            .max(run.history().start() + 1);
        let last = (run.playhead() + REACH).min(run.history().end());
        (first..=last).find(|number| !self.samples.contains_key(number))
    }

    /// Goes on until time is up, or it comes to frames that it has already.
    fn fill_from(&mut self, wanted: u32, run: &Run, node: NodeId) {
        let deadline = Instant::now() + BUDGET;
        let history = run.history();
        let mut cursor = match self.cursor.take() {
            Some(cursor) if cursor.number() < wanted && wanted < cursor.number() + REACH => cursor,
            _ => history.cursor(wanted),
        };
        while cursor.number() < history.end() && Instant::now() < deadline {
            history.advance(&mut cursor);
            let earlier = self
                .samples
                .insert(cursor.number(), sample(cursor.frame(), node));
            if earlier.is_some() && cursor.number() > wanted {
                break;
            }
        }
        self.cursor = Some(cursor);
    }
}
