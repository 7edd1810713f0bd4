//! What happened in a frame, in order.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::{Action, Actor, Answer, ComponentId, Remark};
use crate::{
    geometry::WorldManifold,
    physics::Impulses,
    rules::{Callback, ContactCall, Listener, Query, RuleSet, Silence, Verdict},
};

#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    Callback(CallbackEntry),
    Action(ActionEntry),
    Query(QueryEntry),
    Remark(RemarkEntry),
}

/// The part of the frame in which something happens.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Phase {
    #[default]
    Loading,
    Update,
    NodesToBodies,
    Collide,
    Solve,
    TimeOfImpact,
    Queued,
    AfterPhysics,
    BetweenFrames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EndReason {
    Parted,
    Filtered,
    /// `apply()`, a change of scale or of body type. A new BEGIN may follow.
    Rebuilt,
    /// Disabled or deactivated.
    SwitchedOff,
    Destroyed,
}

/// A callback, as it was before any game code ran in it. Arrays have A's entry, then B's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallbackEntry {
    /// Its place among all the frame's callbacks, heard or not, from 1.
    pub number: u32,
    pub callback: Callback,
    pub phase: Phase,
    /// From 1, or 0 before the frame's first step.
    pub sub_step: u32,
    /// Names the contact, for as long as the two fat boxes overlap.
    pub serial: u64,
    pub colliders: [ComponentId; 2],
    /// Each fixture's index in its collider.
    pub pieces: [u32; 2],
    /// Which colliders are told. The system is told whenever one is.
    pub audience: Result<[bool; 2], Silence>,
    pub sensor: bool,
    /// In pixels. It has no points for a sensor, or on the builtin back end.
    pub manifold: WorldManifold,
    pub material: ContactMaterial,
    /// In POST_SOLVE, as `getImpulse()` gives them: normal times 32, tangent unscaled.
    pub impulses: Option<Impulses>,
    pub end: Option<EndReason>,
}

impl CallbackEntry {
    /// Those told, in order.
    pub fn told(&self, rules: RuleSet) -> impl Iterator<Item = Listener> + use<> {
        self.audience
            .into_iter()
            .flat_map(move |sides| Listener::told(rules, sides))
    }

    /// In POST_SOLVE, the sum over the contact's points.
    pub fn normal_impulse(&self) -> Option<f64> {
        let impulses = self.impulses?;
        Some(impulses.normal[..impulses.count].iter().sum())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContactMaterial {
    pub friction: f64,
    pub restitution: f64,
    /// In the unit of the rule set's own setter.
    pub tangent_speed: f64,
    /// Whether the solver will take the contact.
    pub enabled: bool,
    /// Creator's two flags on the contact.
    pub disabled: bool,
    pub disabled_once: bool,
}

impl ContactMaterial {
    /// None unless the call sets one of its numbers.
    pub fn value_set_by(self, call: ContactCall) -> Option<f64> {
        match call {
            ContactCall::SetFriction(_) => Some(self.friction),
            ContactCall::SetRestitution(_) => Some(self.restitution),
            ContactCall::SetTangentSpeed(_) => Some(self.tangent_speed),
            _ => None,
        }
    }
}

/// Where in the frame game code ran.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    pub phase: Phase,
    /// The innermost callback under way: its index in the log, and who was being told.
    pub callback: Option<(usize, Listener)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ActionEntry {
    pub occasion: Occasion,
    pub actor: Actor,
    pub action: Action,
    /// Final once the frame is over.
    pub verdict: Verdict,
    /// For a contact's setter: the value in the solve that it was meant for, if there was one.
    pub used: Option<f64>,
}

impl ActionEntry {
    /// A call on a contact is overwritten by a later one of the same setter with another value.
    pub fn note_if_overwritten(&mut self, later: ContactCall) {
        if let Action::Contact(_, earlier) = self.action
            && discriminant(&earlier) == discriminant(&later)
            && earlier != later
            && self.verdict.takes_hold()
        {
            self.verdict = Verdict::Overwritten;
        }
    }

    /// A script's new text, picture or size for a label or a sprite, which says nothing of physics.
    pub fn is_cosmetic(&self) -> bool {
        matches!(
            (&self.action, &self.actor),
            (Action::Replace(..), Actor::Script(_))
        ) && self.verdict == Verdict::Applied
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct QueryEntry {
    pub occasion: Occasion,
    pub actor: Actor,
    pub query: Query,
    pub answer: Answer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RemarkEntry {
    pub occasion: Occasion,
    pub actor: Actor,
    pub remark: Remark,
}
