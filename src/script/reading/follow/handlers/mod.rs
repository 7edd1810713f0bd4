//! What can only be said of a contact handler as a whole.
//!
//! `a.tag === 1` is no mistake by itself. It is one if the handler never asks the same of `b`. So
//! while a handler is followed, the `note_…` methods only gather [`HandlerNotes`], and
//! [`Interpreter::conclude_handler`] turns them into facts when its run ends.
//!
//! - [`sides`]: does it treat both colliders alike?
//! - [`normals`]: does it count on which way the normal points?
//! - [`identities`]: what has it found out of a collider, in each branch?
//! - [`impacts`]: does it take a velocity for the strength of an impact?
//! - [`discards`]: does it start by dropping some groups?
//! - [`signatures`]: in which order does it expect its arguments?
//! - [`idle`]: is it subscribed at all?

mod discards;
mod identities;
mod idle;
mod impacts;
mod normals;
mod sides;
mod signatures;

use std::mem;

use identities::IdentityNotes;
pub use idle::MemberUses;
use normals::NormalTest;
use sides::SideNotes;

use super::{Interpreter, Value};
use crate::{
    rules::Callback,
    script::reading::{
        Act, Assumption, ContactSide, Emitter, EntryPoint, NodeRef, SharedKind, Site, Subscription,
        syntax::{Expr, ExprKind},
    },
};

#[derive(Default)]
pub struct HandlerNotes {
    /// It has tested that there is a contact.
    pub checked_for_contact: bool,
    /// See [`crate::script::reading::ScriptRun::checks_manifold`].
    pub checks_manifold: bool,
    /// It reads `colliderA` or `colliderB`.
    pub read_contact_sides: bool,
    /// It steers a body, which is another reason to look at a speed.
    pub sets_velocity: bool,
    sides: SideNotes,
    identities: IdentityNotes,
    /// Those whose outcome would change if the normal were flipped.
    normal_tests: Vec<NormalTest>,
    /// Where it read the first speed that it tests.
    tested_speed_read_at: Option<Site>,
}

impl Interpreter<'_> {
    /// The subscription whose handler is being followed, if one is.
    fn current_subscription(&self) -> Option<&Subscription> {
        let EntryPoint::Callback(subscribing_fact) = self.run.entry_point? else {
            return None;
        };
        self.pass.facts[subscribing_fact].subscription()
    }

    fn is_in_system_handler(&self) -> bool {
        self.current_subscription()
            .is_some_and(|subscription| subscription.emitter == Emitter::System)
    }

    fn is_in_begin_handler(&self) -> bool {
        self.current_subscription()
            .is_some_and(|subscription| subscription.callback == Callback::Begin)
    }

    /// A value is tested for being there, as by `if (x)`, `x != null` or `x?.y`.
    pub fn note_null_check(&mut self, value: &Value, site: Site) {
        match value {
            Value::Shared(SharedKind::Contact) => self.run.handler.checked_for_contact = true,
            Value::Shared(SharedKind::Manifold) => self.run.handler.checks_manifold = true,
            _ => self.note_hits_tested(value, site),
        }
    }

    /// The run's own function returns this.
    pub fn note_answer(&mut self, result: &Expr, value: &Value) {
        let is_test = match &result.kind {
            ExprKind::Binary(operator, _) => operator.is_compare() || operator.is_equality(),
            ExprKind::Unary(operator, _) => operator.is_not(),
            _ => false,
        };
        if (is_test || *value == Value::Bool(false)) && self.current_subscription().is_some() {
            self.record(result.site, Act::ReturnFalse);
        }
    }

    /// The side of the contact that a value is. In a collider's handler, that collider is one.
    pub fn side_of(&self, value: &Value) -> Option<ContactSide> {
        if let Value::Collider(node, pick) = value
            && let Some(subscription) = self.current_subscription()
            && let Emitter::Collider(own_node, own_pick) = &subscription.emitter
            && (node, pick) == (own_node, own_pick)
            && *node != NodeRef::UNKNOWN
        {
            return Some(ContactSide::Own);
        }
        value.side()
    }

    /// A value is held against a threshold.
    pub fn note_threshold_test(&mut self, value: &Value) {
        if let Value::Velocity {
            read_at,
            is_speed: true,
        } = *value
        {
            self.run.handler.tested_speed_read_at.get_or_insert(read_at);
        }
    }

    /// Ends a run. If it was a handler's, records what the notes add up to.
    pub fn conclude_handler(&mut self) {
        let notes = mem::take(&mut self.run.handler);
        // Each conclusion rests on something that the handler lacks, and a partial run may have
        // that in a call that wasn't followed.
        if self.current_subscription().is_none() || self.run.is_partial {
            return;
        }
        let is_system_handler = self.is_in_system_handler();

        if let Some(site) = notes.tested_speed_read_at
            && self.is_in_begin_handler()
            && !notes.sets_velocity
        {
            self.record(site, Act::ImpactFromVelocity);
        }

        if let Some(site) = notes.sides.first_one_sided_use() {
            let assumption = if is_system_handler {
                Assumption::ArgumentOrder
            } else {
                Assumption::ContactSide
            };
            self.record(site, Act::Assumes(assumption));
        }

        // The normal points from A to B, so a collider's handler must find out which it is.
        if let Some(test) = notes.normal_tests.first()
            && !is_system_handler
            && !notes.read_contact_sides
        {
            self.record(test.site, Act::Assumes(Assumption::NormalDirection));
        }
    }
}
