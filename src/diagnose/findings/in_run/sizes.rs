//! Nodes that scripts resize, and whose box keeps another size.

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule, in_scene::matches_size, lead::Lead},
    frame::{Action, ActionEntry, Actor},
    scene::Component,
};

impl FrameCheck<'_> {
    pub(super) fn resized_node(&self, entry: &ActionEntry) -> Option<Finding> {
        let frame = self.frame;
        let (Action::Replace(id, data), Actor::Script(Some(_))) = (&entry.action, &entry.actor)
        else {
            return None;
        };
        let Component::UiTransform(_) = **data else {
            return None;
        };
        let node = frame.find_component(*id)?.node;
        // Its width and height may be set one after the other.
        let (_, transform) = frame.ui_transform(node)?;
        let first = frame.colliders_of(node).next()?;
        let mut colliders = frame.colliders_of(node).filter_map(|id| frame.collider(id));
        if colliders.any(|collider| matches_size(collider, transform.size)) {
            return None;
        }
        let size = transform.size.round();
        let message = msg!(
            "finding-resized-to",
            name = self.name(first),
            width = size.x,
            height = size.y
        );
        let finding = Finding::new(
            Rule::ColliderIgnoresContentSize,
            message,
            msg!("advice-resize-collider"),
        );
        Some(self.name_nodes(&[first], finding.with_lead(Lead::Resized)))
    }
}
