//! The timeline's lanes: which pairs get one, and the bars in each.

use std::ops::Range;

use crate::{
    frame::{ComponentId, Frame, NodeId},
    timeline::{Lane, Span},
    view::history::Naming,
    workspace::{Stamp, Workspace},
};

/// Lanes are listed for whole blocks of so many frames, so that a window that scrolls doesn't
/// list them again in every frame.
const BLOCK_FRAMES: u32 = 30;
/// A run with fewer lanes than this lists a new one at once. A crowded run's list is brought up
/// to date only a few times a second.
const CROWDED_LANES: usize = 500;
/// In one lane. More could not be told apart.
const MOST_TOUCHES: usize = 400;

/// While this stays the same, the list of lanes need not be worked out again.
#[derive(PartialEq)]
pub struct LaneListKey {
    stamp: Stamp,
    frames: Range<u32>,
    lane_count: usize,
}

impl LaneListKey {
    pub fn of(workspace: &Workspace, frames: &Range<u32>) -> Self {
        let lane_count = workspace.run.history().lanes().all.len();
        Self {
            stamp: workspace.slow_stamp(),
            frames: in_whole_blocks(frames),
            lane_count: lane_count.min(CROWDED_LANES),
        }
    }
}

fn in_whole_blocks(frames: &Range<u32>) -> Range<u32> {
    let start = frames.start - frames.start % BLOCK_FRAMES;
    start..frames.end.next_multiple_of(BLOCK_FRAMES)
}

/// The indices of the lanes whose pair touches in or near these frames. With a selection, only its
/// pairs are listed. Those that someone hears come first, and of those the newest.
pub fn listed_lanes(workspace: &Workspace, frames: &Range<u32>) -> Vec<usize> {
    let history = workspace.run.history();
    let frames = in_whole_blocks(frames);
    let selected = workspace.selected_nodes();
    let mut heard = Vec::new();
    let mut unheard = Vec::new();
    for (index, lane) in history.lanes().all.iter().enumerate().rev() {
        if spans_in(&lane.spans, &frames).is_empty() {
            continue;
        }
        if !selected.is_empty() && !involves_any(history.newest(), lane, &selected) {
            continue;
        }
        if lane.is_heard {
            heard.push(index);
        } else {
            unheard.push(index);
        }
    }
    heard.extend(unheard);
    heard
}

/// Whether either collider is on one of these nodes, or below one.
fn involves_any(frame: &Frame, lane: &Lane, nodes: &[NodeId]) -> bool {
    lane.colliders.iter().any(|&collider| {
        let mut ancestry = frame.ancestry(frame.component(collider).node);
        ancestry.any(|node| nodes.contains(&node))
    })
}

/// Those that reach into these frames. Spans are in order and never overlap, so they are bisected.
fn spans_in<'a>(spans: &'a [Span], frames: &Range<u32>) -> &'a [Span] {
    let is_over_before = |span: &Span| span.end().is_some_and(|end| end < frames.start);
    let rest = &spans[spans.partition_point(is_over_before)..];
    &rest[..rest.partition_point(|span| span.begin < frames.end)]
}

/// Empty if they share no frame.
fn overlap(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// What one lane shows of a range of frames.
pub struct LaneView {
    pub colliders: [ComponentId; 2],
    pub names: [String; 2],
    pub tooltip: String,
    pub is_heard: bool,
    pub is_sensor: bool,
    pub touches: Vec<TouchBar>,
    /// When either body slept while they touched.
    pub sleeps: Vec<Range<u32>>,
}

pub struct TouchBar {
    /// A touch that has not ended reaches to the newest frame.
    pub frames: Range<u32>,
    /// The frame of its BEGIN, if that is in view.
    pub begin: Option<u32>,
    /// The frame of its END, if it has one and that is in view.
    pub end: Option<u32>,
}

impl LaneView {
    pub fn of(workspace: &Workspace, lane: &Lane, frames: &Range<u32>) -> Self {
        let history = workspace.run.history();
        let newest = history.newest();
        let extent = |span: &Span| span.begin..span.end().unwrap_or(history.end());

        let mut touches = Vec::new();
        for span in spans_in(&lane.spans, frames).iter().take(MOST_TOUCHES) {
            touches.push(TouchBar {
                frames: extent(span),
                begin: Some(span.begin).filter(|begin| frames.contains(begin)),
                end: span.end().filter(|end| frames.contains(end)),
            });
        }

        let mut sleeps = Vec::new();
        for collider in lane.colliders {
            if let Some(body) = newest.body_of_collider(collider) {
                let all_sleeps = history.lanes().sleeps_of(body);
                for touch in &touches {
                    let within = overlap(&touch.frames, frames);
                    for span in spans_in(all_sleeps, &within) {
                        let sleep = overlap(&extent(span), &touch.frames);
                        if !sleep.is_empty() {
                            sleeps.push(sleep);
                        }
                    }
                }
            }
        }

        let naming = Naming::of(workspace);
        let [a, b] = lane.colliders.map(|collider| naming.name(collider));
        Self {
            colliders: lane.colliders,
            tooltip: tr!("timeline-lane-tip", a = &a, b = &b),
            names: [a, b],
            is_heard: lane.is_heard,
            is_sensor: lane.is_sensor,
            touches,
            sleeps,
        }
    }
}
