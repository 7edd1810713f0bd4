//! The `.ron` scene file. See docs/scenes.md.
//!
//! The scene's types derive plain serde. What makes the file pleasant (names for groups and bits,
//! defaults left out) is added here, around them, so that recordings can keep the same types in a
//! compact form.

mod dialect;
mod form;
mod names;
mod reading;
mod syntax;
#[cfg(test)]
mod tests;
mod writing;

pub use reading::read;
pub use writing::{save, write};

const VERSION: u32 = 1;
