//! What the window says and shows of a game that runs in the real engine.

mod answers;
mod caveats;
mod picture;
mod sign;
#[cfg(all(test, feature = "attach"))]
mod tests;

pub use answers::EngineAnswer;
pub use caveats::caveats;
pub use picture::Backdrop;
pub use sign::{GameSign, Health, WaitingCard, engine_name};
