//! What comes of a call that game code makes, and why.

use serde::{Deserialize, Serialize};

use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Applied,
    TooLate,
    Deferred,
    Refused,
    /// Taking the call out would leave the motion as it is.
    NoEffect,
}

impl Outcome {
    /// As JSON output spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Applied => "applied",
            Self::TooLate => "too-late",
            Self::Deferred => "deferred",
            Self::Refused => "refused",
            Self::NoEffect => "no-effect",
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::Applied => msg!("outcome-applied"),
            Self::TooLate => msg!("outcome-too-late"),
            Self::Deferred => msg!("outcome-deferred"),
            Self::Refused => msg!("outcome-refused"),
            Self::NoEffect => msg!("outcome-no-effect"),
        }
    }
}

/// Declares each verdict beside its outcome and its reason in words.
macro_rules! verdicts {
    ($($name:ident: $outcome:ident, $reason:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Verdict {
            $($name,)*
        }

        impl Verdict {
            pub fn outcome(self) -> Outcome {
                match self {
                    $(Self::$name => Outcome::$outcome,)*
                }
            }

            pub fn reason(self) -> Message {
                match self {
                    $(Self::$name => $reason,)*
                }
            }
        }
    };
}

verdicts! {
    Applied: Applied, msg!("verdict-applied");
    LastsUntilEnd: Applied, msg!("verdict-lasts-until-end");
    OneSolveOnly: Applied, msg!("verdict-one-solve-only");
    AfterSolve: TooLate, msg!("verdict-after-solve");
    ChangeMissed: TooLate, msg!("verdict-change-missed");
    AfterStep: Deferred, msg!("verdict-after-step");
    NeedsApply: Deferred, msg!("verdict-needs-apply");
    ListenerLate: Deferred, msg!("verdict-listener-late");
    ColliderStaysBehind: Deferred, msg!("verdict-collider-stays-behind");
    NextOverlap: Deferred, msg!("verdict-next-overlap");
    WorldLocked: Refused, msg!("verdict-world-locked");
    SpawnInCallback: Refused, msg!("verdict-spawn-in-callback");
    BodyLocked: Refused, msg!("verdict-body-locked");
    NoContactObject: Refused, msg!("verdict-no-contact-object");
    GroupSticks: Refused, msg!("verdict-group-sticks");
    OutOfRange: Refused, msg!("verdict-out-of-range");
    OverLimit: Refused, msg!("verdict-over-limit");
    WouldContainItself: Refused, msg!("verdict-would-contain-itself");
    ContactOver: NoEffect, msg!("verdict-contact-over");
    NeverSolved: NoEffect, msg!("verdict-never-solved");
    OnlyInPreSolve: NoEffect, msg!("verdict-only-in-pre-solve");
    NoImpulse: NoEffect, msg!("verdict-no-impulse");
    Overwritten: NoEffect, msg!("verdict-overwritten");
    PositionOverwritten: NoEffect, msg!("verdict-position-overwritten");
    OtherEngine: NoEffect, msg!("verdict-other-engine");
    AnswerUnused: NoEffect, msg!("verdict-answer-unused");
    LaterListenerWins: NoEffect, msg!("verdict-later-listener-wins");
    IgnoreNeedsFalse: NoEffect, msg!("verdict-ignore-needs-false");
    NotDynamic: NoEffect, msg!("verdict-not-dynamic");
    NoDynamics: NoEffect, msg!("verdict-no-dynamics");
    Gone: NoEffect, msg!("verdict-gone");
}

impl Verdict {
    /// Whether the engine raises an exception in the caller.
    pub fn throws(self) -> bool {
        matches!(
            self,
            Self::WorldLocked | Self::SpawnInCallback | Self::NoContactObject
        )
    }

    /// Whether the call changes anything, in time or not.
    pub fn takes_hold(self) -> bool {
        !matches!(self.outcome(), Outcome::Refused | Outcome::NoEffect)
    }
}
