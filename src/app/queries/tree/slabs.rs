//! A ray's slab test of one box, as bars over the ray's length.

use egui::{Align2, FontId, Rect, Sense, Ui, vec2};

use crate::view::{Palette, queries::SlabBar};

const FONT: FontId = FontId::proportional(11.0);
const ROW_HEIGHT: f32 = 13.0;
const ROW_GAP: f32 = 1.0;
const SPACE_BELOW: f32 = 3.0;
/// The columns to the left and the right of the track.
const NAME_WIDTH: f32 = 52.0;
const NUMBERS_WIDTH: f32 = 84.0;
const TRACK_HEIGHT: f32 = 7.0;
const TRACK_ROUNDING: f32 = 2.0;

pub fn show(ui: &mut Ui, bars: &[SlabBar], palette: &Palette) {
    if bars.is_empty() {
        return;
    }
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    for bar in bars {
        let size = vec2(ui.available_width(), ROW_HEIGHT);
        let (row, response) = ui.allocate_exact_size(size, Sense::hover());
        paint_words(ui, row, bar, palette);
        paint_track(ui, row, bar, palette);
        response.on_hover_text(tr!("tree-slab-tip"));
    }
    ui.add_space(SPACE_BELOW);
}

fn paint_words(ui: &Ui, row: Rect, bar: &SlabBar, palette: &Palette) {
    let painter = ui.painter();
    let color = palette.text.into();
    let numbers = bar.numbers();
    painter.text(
        row.left_center(),
        Align2::LEFT_CENTER,
        &bar.name,
        FONT,
        color,
    );
    painter.text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        numbers,
        FONT,
        color,
    );
}

/// The track is the whole ray, from fraction 0 to 1.
fn paint_track(ui: &Ui, row: Rect, bar: &SlabBar, palette: &Palette) {
    let painter = ui.painter();
    let track = row
        .with_min_x(row.left() + NAME_WIDTH)
        .with_max_x(row.right() - NUMBERS_WIDTH)
        .shrink2(vec2(0.0, (ROW_HEIGHT - TRACK_HEIGHT) / 2.0));
    painter.rect_filled(track, TRACK_ROUNDING, palette.raised);

    if let Some(interval) = bar.interval {
        let x_of = |fraction: f64| track.left() + track.width() * fraction.clamp(0.0, 1.0) as f32;
        let filled = track
            .with_min_x(x_of(interval.enter))
            .with_max_x(x_of(interval.exit));
        painter.rect_filled(filled, TRACK_ROUNDING, bar.color);
    }
}
