//! Single lines of text, for widgets that paint themselves.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Ui,
    epaint::TextShape,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::view::Color;

pub const TEXT_SIZE: f32 = 13.0;

/// Cut short with an ellipsis if it is longer than `room`.
pub(super) fn truncated_line(
    ui: &Ui,
    text: String,
    size: f32,
    room: f32,
    color: Color,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text, FontId::proportional(size), color.into());
    job.wrap = TextWrapping::truncate_at_width(room);
    ui.fonts(|fonts| fonts.layout_job(job))
}

/// Paints a whole line, so that its `anchor` is `at` a point.
pub fn write(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color) {
    painter.text(at, anchor, text, FontId::proportional(size), color.into());
}

/// Paints one line at the left of a rectangle, cut short if it is too long. Gives its right end.
pub fn clipped_text(ui: &Ui, rect: Rect, text: impl Into<String>, color: Color) -> f32 {
    let galley = truncated_line(ui, text.into(), TEXT_SIZE, rect.width(), color);
    let size = galley.size();
    let corner = rect.left_center() - vec2(0.0, size.y / 2.0);
    ui.painter().galley(corner, galley, color.into());
    rect.left() + size.x
}

/// Paints a name at the left of a rectangle. One that is too long loses its middle, since twins
/// differ at the end.
pub fn text_keeping_end(ui: &Ui, rect: Rect, text: &str, size: f32, color: Color) {
    /// No column is wide enough for more.
    const MOST_LETTERS: usize = 80;
    let letters: Vec<char> = text.chars().collect();
    let mut shown = text.to_owned();
    let mut kept = letters.len().min(MOST_LETTERS);
    while kept > 1 && widest(ui, [&*shown], size) > rect.width() {
        kept -= 1;
        let start = &letters[..kept / 3];
        let end = &letters[letters.len() - (kept - start.len())..];
        shown = start.iter().chain(&['…']).chain(end).collect();
    }
    write(
        ui.painter(),
        rect.left_center(),
        Align2::LEFT_CENTER,
        &shown,
        size,
        color,
    );
}

/// Paints one line that reads upwards from a point, cut short if it is longer than `room`.
pub fn upright_text(ui: &Ui, foot: Pos2, text: &str, size: f32, room: f32, color: Color) {
    let galley = truncated_line(ui, text.into(), size, room, color);
    let corner = foot - vec2(galley.size().y / 2.0, 0.0);
    let shape = TextShape::new(corner, galley, color.into());
    ui.painter().add(shape.with_angle(-FRAC_PI_2));
}

/// The width of the widest of some texts, with a point to spare.
pub fn widest<'a>(ui: &Ui, texts: impl IntoIterator<Item = &'a str>, size: f32) -> f32 {
    let mut widest: f32 = 0.0;
    for text in texts {
        let font = FontId::proportional(size);
        let galley = ui
            .painter()
            .layout_no_wrap(text.to_owned(), font, Color32::WHITE);
        widest = widest.max(galley.size().x);
    }
    widest.ceil() + 1.0
}
