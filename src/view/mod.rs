//! What to draw, as plain shapes and rows. It needs no window.

mod camera;
pub mod collisions;
mod drawing;
pub mod editing;
pub mod findings;
pub mod history;
mod items;
mod palette;
pub mod queries;
pub mod scripting;
pub mod world;

pub use camera::Camera;
pub use drawing::{Drawing, Figure, Label, LabelStyle, Marker, Pen, Picture, Writing, corners};
pub use items::{item_color, item_name, short_name};
pub use palette::{Color, Palette};
