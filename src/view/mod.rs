//! What to draw, as plain shapes and rows. It needs no window.

mod camera;
pub mod collisions;
mod drawing;
pub mod groups;
pub mod handles;
pub mod history;
mod items;
mod nodes;
mod palette;
pub mod queries;
pub mod scripting;
mod sprites;
mod thumbnail;
pub mod world;

pub use camera::Camera;
pub use drawing::{Drawing, Figure, Label, LabelStyle, Marker, Pen, Picture, Writing, corners};
pub use items::{as_picked, item_color, item_name, line_name, short_name};
pub use nodes::{NodeFilter, NodeRow, node_rows};
pub use palette::{Color, Palette};
pub use sprites::Sprites;
pub use thumbnail::Thumbnail;
