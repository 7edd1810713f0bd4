//! What a change to a node, body, collider or joint does at each point of a frame.
//!
//! The simulation acts on these verdicts, and the check of scripts asks for the same ones without
//! running anything.

use super::{Locking, RuleSet, Verdict};

/// How far the frame's physics has got when game code asks for a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Physics has read the nodes for this frame, and won't look at them again.
    pub nodes_are_read: bool,
    /// The frame's steps have begun, and bodies have yet to move their nodes.
    pub awaits_write_back: bool,
    /// The world is inside a step. A step that a script takes by hand sets only this.
    pub is_locked: bool,
}

impl Timing {
    /// In `update`, a timer, or anywhere else before the frame's physics.
    pub const IN_UPDATE: Self = Self {
        nodes_are_read: false,
        awaits_write_back: false,
        is_locked: false,
    };

    /// In a contact callback of one of the frame's own steps.
    pub const IN_CALLBACK: Self = Self {
        nodes_are_read: true,
        awaits_write_back: true,
        is_locked: true,
    };

    /// The engine's own code holds work back for longer than the world is locked.
    pub fn must_wait(self) -> bool {
        self.is_locked || self.awaits_write_back
    }
}

/// A change, with the facts about its target on which the verdict depends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldChange {
    /// A body is switched on or off.
    SwitchBody {
        /// False for one that was spawned during the step, and is not in the world yet.
        is_created: bool,
    },
    /// A body is created, or a collider or a joint is put into the world or taken out.
    AddOrRemove,
    /// A node that has a body, a collider or a joint becomes inactive.
    Deactivate,
    SetBodyType,
    /// A collider's `apply()`, or anything else that builds fixtures again at once.
    RebuildFixtures,
    /// Stepping by hand, loading a scene, or taking hold of a body.
    DriveWorld,
    /// A node that has a body, or has one below it, is moved or turned.
    MoveBody {
        /// Its own body puts it in place after each step, as all but an Animated one do.
        follows_body: bool,
    },
    /// Such a node is scaled.
    ScaleBody,
    /// A collider whose own node has no body is moved, turned or scaled.
    MoveBodilessCollider,
    /// A setting is changed that is read only when a fixture or a joint is built.
    ChangeSetting {
        /// Something was built with the old value, and is not about to be built again.
        is_stale: bool,
    },
    /// A body's `enabledContactListener` is turned on.
    StartListening {
        /// A fixture was built while it was off, and is not about to be built again.
        is_stale: bool,
    },
}

impl WorldChange {
    pub fn verdict(self, rules: RuleSet, timing: Timing) -> Verdict {
        if !rules.has_solver() {
            return self.verdict_without_solver(timing);
        }
        let refuses_switches = rules.locking == Locking::RefusesBodyChanges;
        match self {
            Self::SwitchBody { is_created: false } if refuses_switches => Verdict::SpawnInCallback,
            Self::SwitchBody { .. } if rules.release.locked_body_switch_throws => {
                applied_unless(timing.is_locked, Verdict::WorldLocked)
            }
            Self::SwitchBody { .. } if refuses_switches => {
                applied_unless(timing.is_locked, Verdict::BodyLocked)
            }
            // A deactivated node's body may refuse to go off, but its colliders do leave.
            Self::SwitchBody { .. } | Self::AddOrRemove | Self::Deactivate => {
                applied_unless(timing.must_wait(), Verdict::AfterStep)
            }
            Self::SetBodyType | Self::RebuildFixtures => {
                applied_unless(timing.is_locked, Verdict::WorldLocked)
            }
            Self::DriveWorld => applied_unless(timing.must_wait(), Verdict::WorldLocked),
            Self::MoveBody { follows_body: true }
                if timing.nodes_are_read && timing.awaits_write_back =>
            {
                Verdict::PositionOverwritten
            }
            Self::MoveBody { .. } | Self::ScaleBody => {
                applied_unless(timing.nodes_are_read, Verdict::ChangeMissed)
            }
            Self::MoveBodilessCollider => Verdict::ColliderStaysBehind,
            Self::ChangeSetting { is_stale } => applied_unless(is_stale, Verdict::NeedsApply),
            Self::StartListening { is_stale } => applied_unless(is_stale, Verdict::ListenerLate),
        }
    }

    /// There are no bodies and no fixtures, and colliders follow their nodes at every step.
    fn verdict_without_solver(self, timing: Timing) -> Verdict {
        match self {
            Self::SetBodyType => Verdict::NoDynamics,
            Self::DriveWorld => applied_unless(timing.must_wait(), Verdict::WorldLocked),
            _ => Verdict::Applied,
        }
    }
}

fn applied_unless(is_hindered: bool, hindrance: Verdict) -> Verdict {
    if is_hindered {
        hindrance
    } else {
        Verdict::Applied
    }
}
