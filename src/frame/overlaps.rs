//! Creator's builtin back end, which finds overlaps and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::{ComponentId, EndReason, Frame, NodeId, Outline, Touch};
use crate::{
    geometry::Aabb,
    rules::{GroupFilter, GroupVerdict, reports_overlap},
};

/// The engine lists every pair that could meet. Beyond this many colliders we stop following that
/// list, and pairs report in the order in which they were formed, as if none had ever been taken
/// out.
const MOST_LISTED: usize = 700;

/// The later collider, then the earlier, by the ranks that they got as they were added.
type Pair = [u64; 2];

#[derive(Clone, Debug)]
struct Member {
    collider: ComponentId,
    node: NodeId,
    rank: u64,
    filter: GroupFilter,
    /// As of the last step. Until its first, a collider is nowhere.
    outline: Option<Outline>,
}

impl Member {
    fn may_meet(&self, other: &Self) -> bool {
        let groups = GroupVerdict::of(self.filter, other.filter);
        reports_overlap(self.node == other.node, groups)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Overlaps {
    members: Vec<Member>,
    listed: Vec<Pair>,
    is_list_dropped: bool,
    touching: BTreeMap<Pair, Touch>,
    ranks_given: u64,
    serials_given: u64,
}

impl Overlaps {
    pub fn touches(&self) -> impl Iterator<Item = Touch> + '_ {
        self.touching.values().copied()
    }

    pub fn bytes(&self) -> usize {
        let corners = self.members.len() * 4 * size_of::<crate::geometry::Vec2>();
        size_of_val(&self.members[..])
            + corners
            + size_of_val(&self.listed[..])
            + self.touching.len() * 2 * size_of::<Touch>()
    }

    pub fn add(&mut self, collider: ComponentId, node: NodeId, filter: GroupFilter) {
        self.ranks_given += 1;
        let new = Member {
            collider,
            node,
            rank: self.ranks_given,
            filter,
            outline: None,
        };
        self.is_list_dropped |= self.members.len() >= MOST_LISTED;
        if self.is_list_dropped {
            self.listed = Vec::new();
        } else {
            self.listed.extend(
                self.members
                    .iter()
                    .filter(|old| new.may_meet(old))
                    .map(|old| [new.rank, old.rank]),
            );
        }
        self.members.push(new);
    }

    /// Returns the touches that end, in order. The engine fills each gap in its lists with their
    /// last item.
    pub fn remove(&mut self, collider: ComponentId) -> Vec<Touch> {
        let Some(index) = self
            .members
            .iter()
            .position(|member| member.collider == collider)
        else {
            return Vec::new();
        };
        let rank = self.members.swap_remove(index).rank;
        let ending = self.in_order(
            self.touching
                .keys()
                .copied()
                .filter(|pair| pair.contains(&rank))
                .collect(),
        );
        for index in (0..self.listed.len()).rev() {
            if self.listed[index].contains(&rank) {
                self.listed.swap_remove(index);
            }
        }
        ending
            .iter()
            .rev()
            .filter_map(|pair| self.touching.remove(pair))
            .collect()
    }

    fn in_order(&self, mut pairs: BTreeSet<Pair>) -> Vec<Pair> {
        let listed = if pairs.is_empty() {
            &[][..]
        } else {
            &self.listed
        };
        let mut ordered: Vec<_> = listed
            .iter()
            .copied()
            .filter(|pair| pairs.remove(pair))
            .collect();
        ordered.extend(pairs);
        ordered
    }

    /// The pairs that overlap now, each with its A and B, by a sweep along x.
    fn overlapping(&self) -> BTreeMap<Pair, [ComponentId; 2]> {
        let mut placed: Vec<(Aabb, &Outline, &Member)> = self
            .members
            .iter()
            .filter_map(|it| {
                it.outline
                    .as_ref()
                    .map(|outline| (outline.aabb(), outline, it))
            })
            .collect();
        placed.sort_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
        let mut found = BTreeMap::new();
        for (index, first) in placed.iter().enumerate() {
            for second in placed[index + 1..]
                .iter()
                .take_while(|second| second.0.min.x <= first.0.max.x)
            {
                if first.0.overlaps(&second.0)
                    && first.2.may_meet(second.2)
                    && first.1.overlaps(second.1)
                {
                    let (later, earlier) = if first.2.rank > second.2.rank {
                        (first, second)
                    } else {
                        (second, first)
                    };
                    let is_round = |outline: &Outline| matches!(outline, Outline::Circle { .. });
                    let (a, b) = if is_round(later.1) && !is_round(earlier.1) {
                        (earlier, later)
                    } else {
                        (later, earlier)
                    };
                    found.insert([later.2.rank, earlier.2.rank], [a.2.collider, b.2.collider]);
                }
            }
        }
        found
    }

    /// Returns the touches that begin or end, in order, with why those that end do.
    pub fn update(&mut self) -> Vec<(Touch, Option<EndReason>)> {
        let now = self.overlapping();
        let ended = self.touching.keys().filter(|pair| !now.contains_key(*pair));
        let changed = now
            .keys()
            .filter(|pair| !self.touching.contains_key(*pair))
            .chain(ended)
            .copied()
            .collect();
        let mut changes = Vec::new();
        for pair in self.in_order(changed) {
            if let Some(touch) = self.touching.remove(&pair) {
                let mut sides = self
                    .members
                    .iter()
                    .filter(|member| pair.contains(&member.rank));
                let may_meet = sides
                    .next()
                    .zip(sides.next())
                    .is_some_and(|(a, b)| a.may_meet(b));
                changes.push((
                    touch,
                    Some(if may_meet {
                        EndReason::Parted
                    } else {
                        EndReason::Filtered
                    }),
                ));
            } else {
                self.serials_given += 1;
                let touch = Touch {
                    serial: self.serials_given,
                    colliders: now[&pair],
                    contact: None,
                };
                self.touching.insert(pair, touch);
                changes.push((touch, None));
            }
        }
        changes
    }
}

impl Frame {
    /// The builtin back end's colliders in its own order, each where it was at the last step.
    pub fn builtin_outlines(&self) -> impl Iterator<Item = (ComponentId, &Outline)> {
        self.overlaps
            .members
            .iter()
            .filter_map(|member| Some((member.collider, member.outline.as_ref()?)))
    }

    pub fn refilter_overlaps(&mut self) {
        for index in 0..self.overlaps.members.len() {
            self.overlaps.members[index].filter =
                self.fresh_filter(self.overlaps.members[index].collider);
        }
    }

    /// Moves each of the builtin back end's colliders to where its node is.
    pub fn place_overlaps(&mut self) {
        for index in 0..self.overlaps.members.len() {
            let Member { collider, node, .. } = self.overlaps.members[index];
            let matrix = self.world_matrix(node);
            let outline = self
                .collider(collider)
                .map(|collider| Outline::following(collider, &matrix));
            self.overlaps.members[index].outline = outline;
        }
    }
}
