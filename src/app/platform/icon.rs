//! The window's icon, from assets/icon.png.

use image::imageops::{self, FilterType};
use macroquad::miniquad::conf::Icon;

pub fn icon() -> Icon {
    let source = image::load_from_memory(include_bytes!("../../../assets/icon.png"))
        .unwrap_or_default()
        .into_rgba8();
    let mut icon = Icon {
        small: [0; 16 * 16 * 4],
        medium: [0; 32 * 32 * 4],
        big: [0; 64 * 64 * 4],
    };
    let resized = |side| imageops::resize(&source, side, side, FilterType::Triangle);
    icon.small.copy_from_slice(&resized(16));
    icon.medium.copy_from_slice(&resized(32));
    icon.big.copy_from_slice(&resized(64));
    icon
}
