//! The colliders that files hold, and which of them can meet.

use super::{IndexedNodeId, NodeIndex};
use crate::{
    diagnose::findings::traits::Traits,
    rules::Group,
    scene::{Body, BodyType, Collider},
    script::reading::Identities,
};

#[derive(Clone, Copy)]
pub struct SavedCollider<'a> {
    pub node: IndexedNodeId,
    pub collider: &'a Collider,
    pub body: Option<&'a Body>,
    /// The one that it filters by.
    pub group: Group,
}

impl SavedCollider<'_> {
    /// One with no body is too.
    pub fn is_static(self) -> bool {
        self.body.is_none_or(|body| body.kind == BodyType::Static)
    }
}

impl<'a> NodeIndex<'a> {
    pub fn colliders_of(
        &self,
        id: IndexedNodeId,
    ) -> impl Iterator<Item = SavedCollider<'a>> + use<'a> {
        let body = self.node(id).body();
        let inherits_group = self.rules.colliders_inherit_group;
        let body_group = body.filter(|_| inherits_group).map(|body| body.group);
        self.node(id)
            .colliders()
            .map(move |collider| SavedCollider {
                node: id,
                collider,
                body,
                group: collider.group.or_body(body_group),
            })
    }

    pub fn colliders_in_scope(&self) -> impl Iterator<Item = SavedCollider<'a>> {
        self.in_scope().flat_map(|(id, _)| self.colliders_of(id))
    }

    /// Whether the two can be in one world on two nodes. A prefab can be anywhere, and many times.
    pub fn can_be_together(&self, one: IndexedNodeId, other: IndexedNodeId) -> bool {
        let is_in_one_scene = one != other && self.nodes[one].asset == self.nodes[other].asset;
        is_in_one_scene || self.is_in_prefab(one) || self.is_in_prefab(other)
    }

    /// As they are saved.
    pub fn can_meet(&self, one: SavedCollider<'_>, other: SavedCollider<'_>) -> bool {
        let accepts = |own: Group, other: Group| self.matrix.mask(own) & other.bits() != 0;
        accepts(one.group, other.group)
            && accepts(other.group, one.group)
            && self.can_be_together(one.node, other.node)
    }

    /// Whether a handler that makes these tests of a collider would let this one through.
    pub fn passes(&self, saved: SavedCollider<'_>, tests: &Identities) -> bool {
        if tests.is_empty() {
            return true;
        }
        let traits = Traits::new(
            &self.node(saved.node).name,
            saved.collider,
            saved.body,
            &self.matrix,
        );
        traits.pass(tests, |class| self.has_script(saved.node, class))
    }
}
