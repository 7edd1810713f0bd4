//! The overlays that show the running world.

mod backdrop;

pub use backdrop::{grid, screen};
