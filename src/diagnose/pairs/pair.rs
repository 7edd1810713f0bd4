//! Two colliders of a frame, and what the frame says that they do when they overlap.

use super::{Meeting, Outlook};
use crate::{
    frame::{ComponentId, Frame, Touch},
    physics::{BodyId, ContactId, FixtureId},
    rules::{GroupVerdict, Silence, reports_overlap},
    timeline::names_of_pair,
};

/// What the two would do if they began to overlap now.
pub fn outlook(frame: &Frame, colliders: [ComponentId; 2]) -> Outlook {
    Pair::before_touching(frame, colliders).outlook()
}

/// Every array that a pair holds or returns is in the order of its `colliders`.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub frame: &'a Frame,
    pub colliders: [ComponentId; 2],
    /// The first fixture of each. It stands for the rest, which differ from it only in shape.
    /// None if either collider is not built, and always on the builtin back end.
    pub fixtures: Option<[FixtureId; 2]>,
    /// Their touch, if one is under way.
    touch: Option<Touch>,
}

impl<'a> Pair<'a> {
    /// The two as they are, touching or not.
    pub fn of(frame: &'a Frame, colliders: [ComponentId; 2]) -> Self {
        let [a, b] = colliders;
        let mut pair = Self::before_touching(frame, colliders);
        // A collider is in all of its own touches, but none is with itself.
        if a != b {
            pair.touch = frame
                .touches_of(a)
                .find(|touch| touch.colliders.contains(&b));
        }
        pair
    }

    /// The two as if they had no touch under way.
    pub fn before_touching(frame: &'a Frame, colliders: [ComponentId; 2]) -> Self {
        let fixtures = match colliders.map(|id| frame.fixtures_of(id).first()) {
            [Some(&a), Some(&b)] => Some([a, b]),
            _ => None,
        };
        Self {
            frame,
            colliders,
            fixtures,
            touch: None,
        }
    }

    pub fn names(self) -> [String; 2] {
        names_of_pair(self.frame, self.colliders)
    }

    /// The bodies that their fixtures are on.
    pub fn bodies(self) -> Option<[BodyId; 2]> {
        let world = self.frame.world();
        Some(self.fixtures?.map(|id| world.fixture(id).body))
    }

    pub fn is_touching(self) -> bool {
        self.touch.is_some()
    }

    /// The contact by which they touch. The builtin back end has touches, but no contacts.
    pub fn contact(self) -> Option<ContactId> {
        self.touch?.contact
    }

    pub fn shares_node(self) -> bool {
        let [a, b] = self.colliders.map(|id| self.frame.component(id).node);
        a == b
    }

    pub fn group_verdict(self) -> GroupVerdict {
        let [a, b] = self.colliders.map(|id| self.frame.filter_of(id));
        GroupVerdict::of(a, b)
    }

    /// Whether any piece of one overlaps a piece of the other, whether or not they are built.
    pub fn outlines_overlap(self) -> bool {
        let [firsts, seconds] = self.colliders.map(|id| self.frame.pieces(id));
        firsts
            .iter()
            .any(|first| seconds.iter().any(|second| first.overlaps(second)))
    }

    /// Whether each is told of their callbacks, or why nobody is. None without fixtures.
    pub fn audience(self) -> Option<Result<[bool; 2], Silence>> {
        let Some(contact) = self.contact() else {
            return Some(self.frame.new_contact_audience(self.fixtures?));
        };
        let audience = self.frame.audience(contact);
        Some(audience.map(|told| self.in_own_order(told)))
    }

    /// What they do while they overlap and at least one is awake.
    pub fn meeting(self) -> Meeting {
        let frame = self.frame;
        if !self.colliders.iter().all(|&id| frame.is_in_world(id)) {
            return Meeting::NOTHING;
        }
        // Only on the builtin back end is a collider in the world without fixtures.
        let Some(fixtures) = self.fixtures else {
            return Meeting {
                pushed: [false; 2],
                notifies: reports_overlap(self.shares_node(), self.group_verdict()),
            };
        };
        if !frame.may_pair(fixtures) {
            return Meeting::NOTHING;
        }
        // A contact under way keeps what was decided when it began, and code may have disabled it.
        let pushed = match self.contact() {
            Some(contact) => self.in_own_order(frame.world().pushed_by_contact(contact)),
            None => frame.new_contact_pushes(fixtures),
        };
        Meeting {
            pushed,
            notifies: matches!(self.audience(), Some(Ok(_))),
        }
    }

    pub fn outlook(self) -> Outlook {
        let meeting = self.meeting();
        let told = match self.audience() {
            Some(Ok(told)) if meeting.notifies => told,
            Some(_) => [false; 2],
            // The builtin back end has no listener flags, so both sides are told or neither is.
            None => [meeting.notifies; 2],
        };
        let is_solved = self
            .fixtures
            .is_some_and(|fixtures| self.frame.new_contact_is_solved(fixtures));
        Outlook {
            meeting,
            told,
            is_solved,
        }
    }

    /// A contact has its own idea of which collider is A, and it may be our second.
    fn in_own_order(self, [of_a, of_b]: [bool; 2]) -> [bool; 2] {
        let is_swapped = self
            .touch
            .is_some_and(|touch| touch.colliders[0] != self.colliders[0]);
        if is_swapped {
            [of_b, of_a]
        } else {
            [of_a, of_b]
        }
    }
}
