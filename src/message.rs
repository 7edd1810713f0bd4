//! Something to say to the user, as data. `text` puts it into the user's language.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A Fluent message id with its arguments. Make one with `msg!`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub id: Cow<'static, str>,
    pub arguments: Vec<(Cow<'static, str>, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    /// Shown as it is in every language, such as a node's name.
    Text(String),
    /// Shown with at most three decimals, and able to choose a plural form.
    Number(f64),
    Message(Message),
}

/// `msg!("group-unknown", name = "PLAYER", line = 3)`. The id is a literal so that a test can find
/// it.
macro_rules! msg {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::message::Message {
            id: $id.into(),
            arguments: vec![$((stringify!($name).into(), $crate::message::Argument::from($value))),*],
        }
    };
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

macro_rules! text_arguments {
    ($($source:ty),*) => {$(
        impl From<$source> for Argument {
            fn from(text: $source) -> Self {
                Self::Text(text.into())
            }
        }
    )*};
}
text_arguments!(&str, String, &String, Cow<'_, str>);

macro_rules! number_arguments {
    ($($source:ty),*) => {$(
        impl From<$source> for Argument {
            fn from(number: $source) -> Self {
                Self::Number(number as f64)
            }
        }
    )*};
}
number_arguments!(f64, f32, i32, i64, u8, u32, u64, usize);
