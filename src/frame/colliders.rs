//! Collider components: their fixtures, and what those filter by.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{ComponentId, Frame, Presence, Subscription};
use crate::{
    physics::FixtureId,
    rules::{Group, GroupFilter, Hearing, Masks},
};

#[derive(Clone, Debug, Default)]
pub struct ColliderState {
    /// The body that its node had when it loaded. Its group and its listener flag are the ones
    /// that count.
    pub body: Option<ComponentId>,
    pub is_built: bool,
    pub fixtures: SmallVec<[FixtureId; 2]>,
    /// cocos2d-x: the last negative group that it was given, which Chipmunk keeps.
    pub shunned_group: i32,
    /// In a running game: the handlers that the engine holds for it.
    pub subscriptions: Option<Arc<[Subscription]>>,
}

/// What a fixture filters and reports by.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixtureMarks {
    pub collider: ComponentId,
    /// Its index in its collider.
    pub piece: u32,
    /// Creator: as it was when the fixture was built or regrouped.
    pub filter: GroupFilter,
    pub hearing: Hearing,
    pub masks: Masks,
    /// cocos2d-x: two fixtures that have the same negative number here never pair, whatever their
    /// groups are now.
    pub shunned_group: i32,
    pub has_handlers: bool,
}

impl Frame {
    /// By piece. None while the collider is off, and on the builtin back end.
    pub fn fixtures_of(&self, collider: ComponentId) -> &[FixtureId] {
        self.collider_state(collider)
            .map_or(&[], |state| &state.fixtures)
    }

    #[inline]
    pub fn marks(&self, fixture: FixtureId) -> &FixtureMarks {
        &self.marks[fixture.index()]
    }

    /// The collider's `body` in scripts: the one that its node had when it loaded, or has now if it
    /// has not loaded.
    pub fn body_of_collider(&self, collider: ComponentId) -> Option<ComponentId> {
        match self.collider_state(collider) {
            Some(state) => state.body,
            None => self.body_of(self.components[collider].node),
        }
    }

    /// Creator: the group that the collider would be built with now.
    pub fn group_of(&self, collider: ComponentId) -> Group {
        let own = self
            .collider(collider)
            .map_or(Group::DEFAULT, |collider| collider.group);
        if !self.rules.colliders_inherit_group {
            return own;
        }
        let body = self.body_of_collider(collider).and_then(|id| self.body(id));
        own.or_body(body.map(|body| body.group))
    }

    /// Creator: what the collider filters by, or would if it were switched on.
    pub fn filter_of(&self, collider: ComponentId) -> GroupFilter {
        match self.fixtures_of(collider).first() {
            Some(&fixture) => self.marks(fixture).filter,
            None => self.fresh_filter(collider),
        }
    }

    /// Creator: the group that the collider filters by now, which a change to its body's has not
    /// reached.
    pub fn filtering_group(&self, collider: ComponentId) -> Group {
        let group = self.group_of(collider);
        let category = self.filter_of(collider).category;
        if group.bits() == category {
            group
        } else {
            Group::of_bits(category)
        }
    }

    /// Creator: what the collider would filter by if it were built now.
    pub fn fresh_filter(&self, collider: ComponentId) -> GroupFilter {
        let group = self.group_of(collider);
        GroupFilter {
            category: group.bits(),
            mask: self.matrix.mask(group),
        }
    }

    /// None until the collider has loaded.
    pub fn collider_state(&self, id: ComponentId) -> Option<&ColliderState> {
        match &self.components.get(id)?.state {
            Presence::Collider(state) => Some(state),
            _ => None,
        }
    }

    /// Whether there is a body, with `enabledContactListener` on.
    pub fn is_listening(&self, body: Option<ComponentId>) -> bool {
        body.and_then(|body| self.body(body))
            .is_some_and(|body| body.listens)
    }
}
