//! The four contact callbacks, and who is told of them.

use serde::{Deserialize, Serialize};

use super::RuleSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Callback {
    Begin,
    PreSolve,
    PostSolve,
    End,
}

impl Callback {
    pub const ALL: [Self; 4] = [Self::Begin, Self::PreSolve, Self::PostSolve, Self::End];

    /// The one that a name such as `onEndContact` or `onTriggerEnter` is meant for.
    pub fn suggested_by(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace(['-', '_'], "");
        let words = [
            ("presolve", Self::PreSolve),
            ("postsolve", Self::PostSolve),
            ("begin", Self::Begin),
            ("enter", Self::Begin),
            ("endcontact", Self::End),
            ("contactend", Self::End),
            ("exit", Self::End),
        ];
        let (_, callback) = words.into_iter().find(|(word, _)| name.contains(word))?;
        Some(callback)
    }

    /// The value of Creator's constant, which scripts subscribe with.
    pub fn event(self) -> &'static str {
        match self {
            Self::Begin => "begin-contact",
            Self::PreSolve => "pre-solve",
            Self::PostSolve => "post-solve",
            Self::End => "end-contact",
        }
    }

    /// As Creator, and the trace, spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Begin => "BEGIN_CONTACT",
            Self::PreSolve => "PRE_SOLVE",
            Self::PostSolve => "POST_SOLVE",
            Self::End => "END_CONTACT",
        }
    }

    /// As code for these rules spells it.
    pub fn name_under(self, rules: RuleSet) -> &'static str {
        if !rules.listeners_answer() {
            return self.name();
        }
        match self {
            Self::Begin => "onContactBegin",
            Self::PreSolve => "onContactPreSolve",
            Self::PostSolve => "onContactPostSolve",
            Self::End if rules.misspells_separate => "onContactSeperate",
            Self::End => "onContactSeparate",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Listener {
    A,
    B,
    System,
}

impl Listener {
    /// Those who are told of a callback that is heard, in order. `sides` says whether A is, and B.
    pub fn told(rules: RuleSet, [a_is_told, b_is_told]: [bool; 2]) -> impl Iterator<Item = Self> {
        Self::order(rules)
            .into_iter()
            .filter(move |listener| match listener {
                Self::A => a_is_told,
                Self::B => b_is_told,
                Self::System => !rules.release.has_no_system_listeners,
            })
    }

    /// The order in which they are told.
    pub fn order(rules: RuleSet) -> [Self; 3] {
        if rules.tells_system_first {
            [Self::System, Self::A, Self::B]
        } else {
            [Self::A, Self::B, Self::System]
        }
    }
}

/// Why a callback reached nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Silence {
    /// Neither body has `enabledContactListener` on.
    ListenersOff,
    /// A flag is on now, but was off when the fixtures were built or the touch began.
    ListenerLate,
    /// cocos2d-x: the contactTest masks did not agree when the overlap began.
    NoContactTest,
    /// Seen only in a running game, whose engine may tell nobody once one of the two is off.
    SwitchedOff,
}

/// One side of a Creator contact, as far as telling goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hearing {
    /// The body's `enabledContactListener` when the fixture was built.
    pub marked: bool,
    /// The flag now.
    pub listening: bool,
}

/// Whether a Creator contact that begins now will report at all. This holds until it ends.
pub fn reports(sides: [Hearing; 2]) -> bool {
    sides.iter().any(|side| side.marked)
}

/// Which of A and B are told of a Creator callback. The system is told whenever either is.
#[inline]
pub fn audience(reports: bool, sides: [Hearing; 2]) -> Result<[bool; 2], Silence> {
    let told = sides.map(|side| side.listening);
    if told == [false, false] {
        Err(Silence::ListenersOff)
    } else if !reports {
        Err(Silence::ListenerLate)
    } else {
        Ok(told)
    }
}
