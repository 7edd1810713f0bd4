//! Why two things do or don't push and notify, what would change that, and masks that do what is
//! wished.
//!
//! A [`Sandbox`] holds the two sides of a question in a copy of the frame. Taking their colliders
//! through the engine's [`Gate`]s gives a [`Trial`], with its [`Explanation`]. From there a search
//! finds each [`Fix`] that grants a [`Wish`].
//!
//! The engine's rules are not decided here. `rules`, `physics` and `frame` are asked, and their
//! answers are put into words.

mod census;
mod explanation;
mod fix;
mod gates;
mod handlers;
mod mask_edits;
mod masks;
mod meeting;
mod pair;
mod rehearsal;
mod remedies;
#[cfg(test)]
pub mod samples;
mod sandbox;
mod sides;
mod steps;
#[cfg(test)]
mod tests;
mod wish;
mod wishes;

pub use census::Census;
pub use explanation::{Check, Explanation, Gate, Reception, Stops};
pub use fix::Fix;
pub use handlers::{Author, ContactHandler, ScriptLine, Subscribers};
pub use mask_edits::masks_for_pair;
pub use masks::mask_reasons;
pub use meeting::{Meeting, Outlook};
pub use pair::outlook;
pub use sandbox::{Sandbox, Trial};
pub use sides::{PairSide, Tweak};
pub use steps::FixStep;
pub use wish::Wish;
pub use wishes::Wishes;
