//! What to draw, as plain shapes and rows. It needs no window.

pub mod attach;
mod camera;
#[cfg(test)]
mod capture_tests;
pub mod code;
pub mod collisions;
pub mod conflicts;
pub mod contacts;
mod drawing;
mod figures;
pub mod findings;
pub mod groups;
pub mod handles;
pub mod history;
pub mod inspector;
mod items;
mod nodes;
mod palette;
pub mod panels;
pub mod queries;
pub mod recording;
pub mod scripting;
mod sprites;
#[cfg(test)]
mod test_scenes;
mod thumbnail;
pub mod world;

pub use camera::Camera;
pub use drawing::{Drawing, corners};
pub use figures::{Figure, Label, LabelStyle, Marker, Pen, Picture, Writing};
pub use items::{as_picked, item_color, item_name, line_name, short_name};
pub use nodes::{NodeFilter, NodeRow, NodeSymbol, NodeTooltip, node_rows};
pub use palette::{Color, Palette};
pub use sprites::Sprites;
pub use thumbnail::Thumbnail;
