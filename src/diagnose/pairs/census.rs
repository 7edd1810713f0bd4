//! For each pair of groups, what goes on between them in this frame.

use std::collections::BTreeSet;

use super::pair::Pair;
use crate::{
    frame::{ComponentId, Frame, Outline},
    geometry::{Aabb, Vec2},
    physics::BodyKind,
    rules::{GroupFilter, PIXELS_PER_METRE},
};

/// The search for filtered pairs gives up after so many boxes, so that a heap can't hold the window
/// up.
const MOST_BOX_TESTS: usize = 200_000;
const MOST_FILTERED: usize = 1_000;
/// Of the collision matrix.
const ROWS: usize = 32;

/// What goes on between two groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellCounts {
    pub touching: u32,
    pub filtered: u32,
    /// Those that reached someone.
    pub callbacks: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// By the lower row, then the higher.
    cells: [[CellCounts; ROWS]; ROWS],
    /// Pairs that overlap, but that groups or masks keep apart, each with the middle of the
    /// overlap.
    pub filtered: Vec<([ComponentId; 2], Vec2)>,
    /// There may be more filtered pairs.
    pub is_partial: bool,
}

/// A collider and its box, in pixels.
#[derive(Clone, Copy)]
struct Placed {
    bounds: Aabb,
    collider: ComponentId,
}

impl Census {
    pub fn of(frame: &Frame) -> Self {
        let mut census = Self::default();
        census.find_filtered(frame);

        // A collider is in many touches and callbacks, so its row is looked up only once.
        let rows: Vec<usize> = (0..frame.next_component().0)
            .map(|id| row_of(frame, ComponentId(id)))
            .collect();
        let cell_of = |pair: [ComponentId; 2]| {
            let [a, b] = pair.map(|id| rows[usize::from(id)]);
            [a.min(b), a.max(b)]
        };
        for touch in frame.touches() {
            let [low, high] = cell_of(touch.colliders);
            census.cells[low][high].touching += 1;
        }
        for callback in frame.callbacks() {
            if callback.audience.is_ok() {
                let [low, high] = cell_of(callback.colliders);
                census.cells[low][high].callbacks += 1;
            }
        }
        for &(pair, _) in &census.filtered {
            let [low, high] = cell_of(pair);
            census.cells[low][high].filtered += 1;
        }
        census
    }

    pub fn cell(&self, first: usize, second: usize) -> CellCounts {
        self.cells[first.min(second)][first.max(second)]
    }

    /// The world has no contact for a filtered pair, so they are found by a sweep along x.
    fn find_filtered(&mut self, frame: &Frame) {
        let colliders: Vec<_> = frame
            .colliders()
            .filter(|&id| frame.is_in_world(id))
            .collect();
        if !could_any_be_filtered(frame, &colliders) {
            return;
        }
        let mut placed: Vec<_> = colliders
            .into_iter()
            .map(|collider| Placed {
                bounds: bounds(frame, collider),
                collider,
            })
            .collect();
        placed.sort_unstable_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));

        let mut box_tests = 0;
        for (index, first) in placed.iter().enumerate() {
            let within_reach = placed[index + 1..]
                .iter()
                .take_while(|second| second.bounds.min.x <= first.bounds.max.x);
            for second in within_reach {
                box_tests += 1;
                let pair = [first.collider, second.collider];
                if first.bounds.overlaps(&second.bounds) && is_filtered(frame, pair) {
                    let middle = middle_of_overlap(first.bounds, second.bounds);
                    self.filtered.push((pair, middle));
                }
            }
            if box_tests > MOST_BOX_TESTS || self.filtered.len() > MOST_FILTERED {
                self.is_partial = true;
                return;
            }
        }
    }
}

/// The row of the category's lowest bit. With no bit at all it is row 0.
fn row_of(frame: &Frame, id: ComponentId) -> usize {
    frame.filter_of(id).category.trailing_zeros() as usize % ROWS
}

/// A quick test, which spares the sweep in a scene where everything accepts everything.
fn could_any_be_filtered(frame: &Frame, colliders: &[ComponentId]) -> bool {
    let categories: BTreeSet<u32> = colliders
        .iter()
        .map(|&id| collision_bits(frame, id).category)
        .collect();
    colliders.iter().any(|&id| {
        let has_negative_group = frame
            .collider(id)
            .is_some_and(|collider| collider.masks.group < 0);
        let mask = collision_bits(frame, id).mask;
        has_negative_group || categories.iter().any(|category| mask & category == 0)
    })
}

/// Its category, and the mask that decides what it meets, under either kind of filtering.
fn collision_bits(frame: &Frame, id: ComponentId) -> GroupFilter {
    match frame.collider(id) {
        Some(collider) if frame.rules().filters_by_masks() => GroupFilter {
            category: collider.masks.category,
            mask: collider.masks.collision,
        },
        _ => frame.filter_of(id),
    }
}

/// In pixels.
fn bounds(frame: &Frame, id: ComponentId) -> Aabb {
    let fixtures = frame.fixtures_of(id).iter();
    let boxes = fixtures.map(|&fixture| frame.world().tight_box(fixture));
    match boxes.reduce(|all, one| all.union(&one)) {
        Some(in_metres) => Aabb {
            min: in_metres.min * PIXELS_PER_METRE,
            max: in_metres.max * PIXELS_PER_METRE,
        },
        // The builtin back end has no fixtures, and one piece for each collider.
        None => frame.pieces(id).first().map_or(Aabb::EMPTY, Outline::aabb),
    }
}

fn middle_of_overlap(a: Aabb, b: Aabb) -> Vec2 {
    (a.min.max(b.min) + a.max.min(b.max)) / 2.0
}

fn is_filtered(frame: &Frame, colliders: [ComponentId; 2]) -> bool {
    let pair = Pair::before_touching(frame, colliders);
    is_parted_by_filter(pair) && pair.outlines_overlap()
}

/// Their groups or masks keep them from colliding, and their bodies would not.
fn is_parted_by_filter(pair: Pair) -> bool {
    let frame = pair.frame;
    let (Some(fixtures), Some([a, b])) = (pair.fixtures, pair.bodies()) else {
        return !pair.group_verdict().meets();
    };
    // Masks can pair two shapes for their callbacks, and yet let them pass through each other.
    let is_refused = !frame.filter_accepts(fixtures)
        || (frame.rules().filters_by_masks() && !frame.mask_verdict(fixtures).solid);
    let can_move = |body| frame.world().body(body).kind() != BodyKind::Static;
    is_refused && frame.world().bodies_may_meet(a, b).is_ok() && (can_move(a) || can_move(b))
}
