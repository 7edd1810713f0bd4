//! The leaves that were taken out of the tree in this frame, and put back with a new fat box.
//!
//! A frame doesn't say which they were. They are found by comparing it with the frame before, which
//! any history can give, so this works the same after a rewind and on a recording.

use std::{collections::BTreeMap, time::Instant};

use super::{BoxLook, TreeFocus, contents::leaf_name, fixtures_under};
use crate::{
    frame::{ComponentId, Frame},
    geometry::Aabb,
    physics::FixtureId,
    timeline::Cursor,
    view::{Drawing, world::in_pixels},
    workspace::{Stamp, Workspace},
};

/// More would hide the scene.
const MOST_DRAWN: usize = 24;
const MOST_NAMED: usize = 3;

/// Boxes are in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct LeafMove {
    pub fixture: FixtureId,
    pub old: Aabb,
    pub new: Aabb,
    /// The shape is no longer all inside the old box. Creator puts a moving leaf back even if it
    /// is.
    pub has_left: bool,
}

/// Reads the history up to the frame before the one on show, a little at a time.
#[derive(Default)]
pub struct LeafWatcher {
    /// What it is working on, with the run's generation.
    subject: Option<(Stamp, u64)>,
    cursor: Option<Cursor>,
    moves: Vec<LeafMove>,
}

impl LeafWatcher {
    /// Those that have left their box come first. Empty until the work is done.
    pub fn moves(&self) -> &[LeafMove] {
        &self.moves
    }

    pub fn is_busy(&self) -> bool {
        self.cursor.is_some()
    }

    /// Call it before each look at [`Self::moves`]. It stops at the deadline, and goes on next
    /// time.
    pub fn work(&mut self, workspace: &Workspace, deadline: Instant) {
        let run = &workspace.run;
        let history = run.history();
        let number = run.whole_frame().number();
        let subject = Some((workspace.stamp(), run.generation));
        // At full speed a frame is gone before anyone has seen it.
        let is_rushing = run.is_catching_up() || (run.is_playing() && run.speed() >= 1.0);
        if is_rushing || number <= history.start() {
            *self = Self::default();
            return;
        }
        if self.subject != subject {
            self.subject = subject;
            self.moves.clear();
            self.cursor = Some(history.cursor(number));
        }
        let Some(cursor) = &mut self.cursor else {
            return;
        };
        while cursor.number() + 1 < number {
            history.advance(cursor);
            if Instant::now() > deadline {
                return;
            }
        }
        self.moves = moves_between(cursor.frame(), workspace.frame());
        self.cursor = None;
    }
}

fn moves_between(before: &Frame, now: &Frame) -> Vec<LeafMove> {
    let old_leaves = leaves_of(before);
    let mut moves = Vec::new();
    for (piece, (fixture, new)) in leaves_of(now) {
        if let Some(&(_, old)) = old_leaves.get(&piece)
            && old != new
        {
            let shape = now.world().tight_box(fixture);
            moves.push(LeafMove {
                fixture,
                old: in_pixels(old),
                new: in_pixels(new),
                has_left: !old.contains_point(shape.min) || !old.contains_point(shape.max),
            });
        }
    }
    moves.sort_by_key(|moved| !moved.has_left);
    moves
}

/// By collider and piece, since a fixture's id may go to another from one frame to the next.
fn leaves_of(frame: &Frame) -> BTreeMap<(ComponentId, u32), (FixtureId, Aabb)> {
    let mut leaves = BTreeMap::new();
    let Some(root) = frame.world().tree().root() else {
        return leaves;
    };
    for fixture in fixtures_under(frame, root) {
        if let Some(fat_box) = frame.world().fat_box(fixture) {
            let marks = frame.marks(fixture);
            leaves.insert((marks.collider, marks.piece), (fixture, fat_box));
        }
    }
    leaves
}

impl TreeFocus {
    /// A chain is about one leaf, so it shows only that one's move.
    pub fn draw_moves(&self, drawing: &mut Drawing, workspace: &Workspace, moves: &[LeafMove]) {
        let mut shown: Vec<&LeafMove> = moves.iter().collect();
        shown.retain(|moved| drawing.shows(&moved.new));
        if let Self::Chain(chain) = self {
            shown.retain(|moved| moved.fixture == chain.fixture);
        } else if shown.len() > MOST_NAMED {
            // Creator puts back every leaf that moves, so among many only these are news.
            shown.retain(|moved| moved.has_left);
        }
        for (index, moved) in shown.into_iter().take(MOST_DRAWN).enumerate() {
            BoxLook::OldLeaf.draw(drawing, moved.old);
            BoxLook::Leaf.draw(drawing, moved.new);
            if moved.has_left && index < MOST_NAMED {
                let name = leaf_name(workspace, moved.fixture);
                let note = tr!("tree-left-box", name = name);
                drawing.note(moved.new.max, note, drawing.palette.text);
            }
        }
    }
}
