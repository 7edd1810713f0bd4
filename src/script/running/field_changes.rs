//! What is seen of scripts' own fields, such as `isGrounded` or `hp`, as they change.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::frame::ComponentId;

/// Recordings hold it, so it is a saved format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FieldValue {
    Flag(bool),
    Number(f64),
    /// Anything else, as it is shown: a string in quotes, `null`, or the name of a node or a class.
    Words(Arc<str>),
}

impl fmt::Display for FieldValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Below this, three decimals would make a value that isn't zero look as if it were.
        const TINY: f64 = 0.001;
        const HUGE: f64 = 1e15;
        match *self {
            Self::Flag(flag) => write!(out, "{flag}"),
            Self::Number(number) if number.is_infinite() => {
                write!(out, "{}Infinity", if number < 0.0 { "-" } else { "" })
            }
            Self::Number(number) if number != 0.0 && !(TINY..HUGE).contains(&number.abs()) => {
                write!(out, "{number:.2e}")
            }
            // Adding zero turns -0 into 0.
            Self::Number(number) => write!(out, "{}", (number * 1000.0).round() / 1000.0 + 0.0),
            Self::Words(ref words) => out.write_str(words),
        }
    }
}

/// When in its frame a change was seen. Callbacks go by their numbers. It is a saved format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeenAt {
    /// Other code made it, before this callback's handlers ran.
    Before(u32),
    /// A handler of this callback made it.
    In(u32),
    End,
}

impl SeenAt {
    /// The callback that made the change, if one did.
    pub fn cause(self) -> Option<u32> {
        match self {
            Self::In(callback) => Some(callback),
            Self::Before(_) | Self::End => None,
        }
    }

    /// Whether it had been seen when this callback was over.
    pub fn is_by(self, callback: u32) -> bool {
        match self {
            Self::Before(number) | Self::In(number) => number <= callback,
            Self::End => false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct ChangedField {
    pub script: ComponentId,
    /// `hp`, or a part of a field, as in `velocity.x` or `targets.length`.
    pub name: Arc<str>,
    pub value: FieldValue,
    pub seen: SeenAt,
}
