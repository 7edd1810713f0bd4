//! The window's icon, from assets/icon.png.

use image::imageops::FilterType;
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
    for (side, pixels) in [
        (16, &mut icon.small[..]),
        (32, &mut icon.medium[..]),
        (64, &mut icon.big[..]),
    ] {
        pixels.copy_from_slice(&image::imageops::resize(
            &source,
            side,
            side,
            FilterType::Triangle,
        ));
    }
    icon
}
