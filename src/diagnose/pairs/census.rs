//! For each pair of groups, what goes on between them in this frame.

use std::collections::BTreeSet;

use crate::{
    frame::{ComponentId, Frame, Outline},
    geometry::{Aabb, Vec2},
    physics::BodyKind,
    rules::GroupVerdict,
};

/// The search for filtered pairs gives up after so many boxes, so that a heap can't hold the window
/// up.
const MOST_BOX_TESTS: usize = 200_000;
const MOST_FILTERED: usize = 1_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub touching: u32,
    pub filtered: u32,
    /// Those that reached someone.
    pub callbacks: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// By the lower row, then the higher.
    cells: [[Tally; 32]; 32],
    /// Pairs that overlap, but that groups or masks keep apart, each with the middle of the
    /// overlap.
    pub filtered: Vec<([ComponentId; 2], Vec2)>,
    /// There may be more filtered pairs.
    pub is_partial: bool,
}

impl Census {
    pub fn of(frame: &Frame) -> Self {
        let mut census = Self::default();
        census.find_filtered(frame);
        let row = |id| frame.filter_of(id).category.trailing_zeros() as u8 % 32;
        let rows: Vec<_> = (0..frame.next_component().0)
            .map(ComponentId)
            .map(row)
            .collect();
        let mut count = |pair: [ComponentId; 2], field: fn(&mut Tally) -> &mut u32| {
            let [a, b] = pair.map(|id| usize::from(rows[usize::from(id)]));
            *field(&mut census.cells[a.min(b)][a.max(b)]) += 1;
        };
        frame
            .touches()
            .for_each(|touch| count(touch.colliders, |it| &mut it.touching));
        frame
            .callbacks()
            .filter(|it| it.audience.is_ok())
            .for_each(|it| count(it.colliders, |it| &mut it.callbacks));
        census
            .filtered
            .iter()
            .for_each(|(pair, _)| count(*pair, |it| &mut it.filtered));
        census
    }

    pub fn cell(&self, first: usize, second: usize) -> Tally {
        self.cells[first.min(second)][first.max(second)]
    }

    /// By a sweep along x over the colliders that shun anything in the scene.
    fn find_filtered(&mut self, frame: &Frame) {
        let present = || frame.colliders().filter(|&id| frame.is_in_world(id));
        let categories: BTreeSet<_> = present().map(|id| bits(frame, id).0).collect();
        let shuns = |&id: &ComponentId| {
            let has_group = frame.collider(id).is_some_and(|it| it.masks.group < 0);
            has_group
                || categories
                    .iter()
                    .any(|category| bits(frame, id).1 & category == 0)
        };
        if !present().any(|id| shuns(&id)) {
            return;
        }
        let mut placed: Vec<_> = present().map(|id| (bounds(frame, id), id)).collect();
        placed.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        let mut tests = 0;
        for (index, &(first_box, first)) in placed.iter().enumerate() {
            for &(second_box, second) in placed[index + 1..]
                .iter()
                .take_while(|(it, _)| it.min.x <= first_box.max.x)
            {
                tests += 1;
                if first_box.overlaps(&second_box) && is_filtered(frame, [first, second]) {
                    let middle = (first_box.min.max(second_box.min)
                        + first_box.max.min(second_box.max))
                        / 2.0;
                    self.filtered.push(([first, second], middle));
                }
            }
            if tests > MOST_BOX_TESTS || self.filtered.len() > MOST_FILTERED {
                return self.is_partial = true;
            }
        }
    }
}

/// Its category, and the mask that decides what it meets.
fn bits(frame: &Frame, id: ComponentId) -> (u32, u32) {
    match frame.collider(id) {
        Some(collider) if frame.rules().filters_by_masks() => {
            (collider.masks.category, collider.masks.collision)
        }
        _ => (frame.filter_of(id).category, frame.filter_of(id).mask),
    }
}

fn bounds(frame: &Frame, id: ComponentId) -> Aabb {
    let (world, fixtures) = (frame.world(), frame.fixtures_of(id));
    let in_metres = fixtures
        .iter()
        .map(|&it| world.tight_box(it))
        .reduce(|all, one| all.union(&one));
    let scaled = |it: Aabb| Aabb {
        min: it.min * crate::rules::PIXELS_PER_METRE,
        max: it.max * crate::rules::PIXELS_PER_METRE,
    };
    in_metres.map_or_else(
        || frame.pieces(id).first().map_or(Aabb::EMPTY, Outline::aabb),
        scaled,
    )
}

fn is_filtered(frame: &Frame, pair: [ComponentId; 2]) -> bool {
    let world = frame.world();
    let is_refused = match pair.map(|id| frame.fixtures_of(id).first().copied()) {
        [Some(a), Some(b)] => {
            let is_shunned =
                || frame.rules().filters_by_masks() && !frame.mask_verdict([a, b]).solid;
            let bodies = [a, b].map(|id| world.fixture(id).body);
            (!frame.filter_accepts([a, b]) || is_shunned())
                && world.bodies_may_meet(bodies[0], bodies[1]).is_ok()
                && bodies
                    .iter()
                    .any(|&id| world.body(id).kind() != BodyKind::Static)
        }
        _ => !GroupVerdict::of(frame.filter_of(pair[0]), frame.filter_of(pair[1])).meets(),
    };
    is_refused && {
        let [a, b] = pair.map(|id| frame.pieces(id));
        a.iter().any(|a| b.iter().any(|b| a.overlaps(b)))
    }
}
