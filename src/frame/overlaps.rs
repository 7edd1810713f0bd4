//! Creator's builtin back end, which finds overlaps and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::{ComponentId, EndReason, Frame, NodeId, Outline, Touch};
use crate::{
    geometry::{Aabb, Vec2},
    physics::{MOST_CONTACTS, MOST_NEAR_PAIRS, Overcrowding},
    rules::{GroupFilter, GroupVerdict, reports_overlap},
};

/// The engine lists every pair that could meet. Beyond this many colliders we stop following that
/// list, and pairs report in the order in which they were formed, as if none had ever been taken
/// out.
const MOST_LISTED: usize = 700;

/// The later collider, then the earlier, by the ranks that they got as they were added.
type Pair = [u64; 2];
/// A limit that was passed, and a collider at the place.
type Crowd = (Overcrowding, ComponentId);

/// A collider that is switched on.
#[derive(Clone, Debug)]
pub struct OverlapMember {
    pub collider: ComponentId,
    pub node: NodeId,
    pub rank: u64,
    pub filter: GroupFilter,
    /// As of the last step. Until its first, a collider is nowhere.
    pub outline: Option<Outline>,
}

impl OverlapMember {
    fn may_meet(&self, other: &Self) -> bool {
        let groups = GroupVerdict::of(self.filter, other.filter);
        reports_overlap(self.node == other.node, groups)
    }
}

/// A member that is somewhere.
struct Placed<'a> {
    member: &'a OverlapMember,
    outline: &'a Outline,
    aabb: Aabb,
}

impl Placed<'_> {
    fn meets(&self, other: &Self) -> bool {
        self.aabb.overlaps(&other.aabb)
            && self.member.may_meet(other.member)
            && self.outline.overlaps(other.outline)
    }

    fn is_round(&self) -> bool {
        matches!(self.outline, Outline::Circle { .. })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Overlaps {
    members: Vec<OverlapMember>,
    /// The engine's list of the pairs that could meet. Its order is the order of callbacks.
    listed: Vec<Pair>,
    is_list_dropped: bool,
    touching: BTreeMap<Pair, Touch>,
    ranks_given: u64,
    serials_given: u64,
}

impl Overlaps {
    /// As another run had them, with each touch's serial number and colliders. None if a touch is
    /// of a collider that is no member.
    pub fn mirrored(
        members: Vec<OverlapMember>,
        touches: impl Iterator<Item = (u64, [ComponentId; 2])>,
    ) -> Option<Self> {
        let ranks: BTreeMap<ComponentId, u64> = members
            .iter()
            .map(|member| (member.collider, member.rank))
            .collect();
        let mut overlaps = Self {
            members,
            is_list_dropped: true,
            ranks_given: ranks.values().copied().max().unwrap_or(0),
            ..Self::default()
        };
        for (serial, colliders) in touches {
            let rank_a = *ranks.get(&colliders[0])?;
            let rank_b = *ranks.get(&colliders[1])?;
            let pair = [rank_a.max(rank_b), rank_a.min(rank_b)];
            overlaps.touching.insert(
                pair,
                Touch {
                    serial,
                    colliders,
                    contact: None,
                },
            );
            overlaps.serials_given = overlaps.serials_given.max(serial);
        }
        // A prediction counts on from both.
        overlaps
            .ranks_given
            .max(overlaps.serials_given)
            .checked_add(u64::from(u32::MAX))?;
        Some(overlaps)
    }

    /// In the engine's own order.
    pub fn members(&self) -> &[OverlapMember] {
        &self.members
    }

    pub fn touches(&self) -> impl Iterator<Item = Touch> + '_ {
        self.touching.values().copied()
    }

    /// Roughly: most outlines have four corners, and a map takes about twice what it holds.
    pub fn bytes(&self) -> usize {
        let corners = self.members.len() * 4 * size_of::<Vec2>();
        let touches = self.touching.len() * 2 * size_of::<Touch>();
        size_of_val(&self.members[..]) + corners + size_of_val(&self.listed[..]) + touches
    }

    pub fn add(&mut self, collider: ComponentId, node: NodeId, filter: GroupFilter) {
        self.ranks_given += 1;
        let new = OverlapMember {
            collider,
            node,
            rank: self.ranks_given,
            filter,
            outline: None,
        };
        if self.members.len() >= MOST_LISTED {
            self.is_list_dropped = true;
            self.listed = Vec::new();
        }
        if !self.is_list_dropped {
            for old in &self.members {
                if new.may_meet(old) {
                    self.listed.push([new.rank, old.rank]);
                }
            }
        }
        self.members.push(new);
    }

    /// Returns the touches that end, in order.
    pub fn remove(&mut self, collider: ComponentId) -> Vec<Touch> {
        let Some(index) = self
            .members
            .iter()
            .position(|member| member.collider == collider)
        else {
            return Vec::new();
        };
        // The engine goes through its lists backwards, and fills each gap with the last item.
        let rank = self.members.swap_remove(index).rank;
        let own_pairs = self
            .touching
            .keys()
            .copied()
            .filter(|pair| pair.contains(&rank));
        let ending = self.in_order(own_pairs.collect());
        for index in (0..self.listed.len()).rev() {
            if self.listed[index].contains(&rank) {
                self.listed.swap_remove(index);
            }
        }
        let mut ended = Vec::new();
        for pair in ending.iter().rev() {
            ended.extend(self.touching.remove(pair));
        }
        ended
    }

    /// As the engine's list has them. Those that it lacks come last.
    fn in_order(&self, mut pairs: BTreeSet<Pair>) -> Vec<Pair> {
        let mut ordered = Vec::new();
        for pair in &self.listed {
            if pairs.is_empty() {
                break;
            }
            ordered.extend(pairs.take(pair));
        }
        ordered.extend(pairs);
        ordered
    }

    /// The pairs that overlap now, each with its A and B, by a sweep along x.
    fn overlapping(&self) -> Result<BTreeMap<Pair, [ComponentId; 2]>, Crowd> {
        let mut placed = Vec::new();
        for member in &self.members {
            if let Some(outline) = &member.outline {
                placed.push(Placed {
                    member,
                    outline,
                    aabb: outline.aabb(),
                });
            }
        }
        placed.sort_by(|a, b| a.aabb.min.x.total_cmp(&b.aabb.min.x));

        let mut found = BTreeMap::new();
        let mut near_pairs = 0;
        for (index, first) in placed.iter().enumerate() {
            let within_reach = placed[index + 1..]
                .iter()
                .take_while(|second| second.aabb.min.x <= first.aabb.max.x);
            for second in within_reach {
                near_pairs += usize::from(first.aabb.overlaps(&second.aabb));
                if near_pairs > MOST_NEAR_PAIRS {
                    return Err((Overcrowding::NearPairs, first.member.collider));
                }
                if found.len() > MOST_CONTACTS {
                    return Err((Overcrowding::Contacts, first.member.collider));
                }
                if !first.meets(second) {
                    continue;
                }
                let mut sides = [first, second];
                if first.member.rank <= second.member.rank {
                    sides.reverse();
                }
                let pair = sides.map(|side| side.member.rank);
                // The later collider is A, except that a circle is always B to a polygon.
                if sides[0].is_round() && !sides[1].is_round() {
                    sides.reverse();
                }
                found.insert(pair, sides.map(|side| side.member.collider));
            }
        }
        Ok(found)
    }

    /// Returns the touches that begin or end, in order, with why those that end do.
    pub fn update(&mut self) -> Result<Vec<(Touch, Option<EndReason>)>, Crowd> {
        let now = self.overlapping()?;
        let begun = now.keys().filter(|pair| !self.touching.contains_key(*pair));
        let ended = self.touching.keys().filter(|pair| !now.contains_key(*pair));
        let changed = begun.chain(ended).copied().collect();

        let mut changes = Vec::new();
        for pair in self.in_order(changed) {
            if let Some(touch) = self.touching.remove(&pair) {
                changes.push((touch, Some(self.reason_for_ending(pair))));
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
        Ok(changes)
    }

    fn reason_for_ending(&self, pair: Pair) -> EndReason {
        let sides: Vec<_> = self
            .members
            .iter()
            .filter(|member| pair.contains(&member.rank))
            .collect();
        match sides[..] {
            [a, b] if a.may_meet(b) => EndReason::Parted,
            _ => EndReason::Filtered,
        }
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
            let filter = self.fresh_filter(self.overlaps.members[index].collider);
            self.overlaps.members[index].filter = filter;
        }
    }

    /// Moves each of the builtin back end's colliders to where its node is.
    pub fn place_overlaps(&mut self) {
        for index in 0..self.overlaps.members.len() {
            let OverlapMember { collider, node, .. } = self.overlaps.members[index];
            let matrix = self.world_matrix(node);
            let outline = self
                .collider(collider)
                .map(|collider| Outline::following(collider, &matrix));
            self.overlaps.members[index].outline = outline;
        }
    }
}
