//! Words with bits of code in them.

use egui::{Align, FontId, Label, Response, TextFormat, Ui, text::LayoutJob};

use crate::{
    app::theme,
    view::{Color, findings::Prose},
};

/// Letters of a fixed width look larger than others of the same size.
const CODE_SCALE: f32 = 0.92;

/// A label that wraps.
pub fn prose(ui: &mut Ui, words: &Prose, size: f32, color: Color) -> Response {
    let job = prose_job(ui, words, size, color);
    ui.add(Label::new(job).wrap().sense(egui::Sense::click()))
}

pub(super) fn prose_job(ui: &Ui, words: &Prose, size: f32, color: Color) -> LayoutJob {
    let mut job = LayoutJob::default();
    for piece in &words.pieces {
        let mut format = TextFormat::simple(FontId::proportional(size), color.into());
        if piece.is_code {
            format.font_id = FontId::monospace(size * CODE_SCALE);
            format.background = theme::palette(ui).text.faded(0.14).into();
            format.valign = Align::Center;
        }
        job.append(&piece.text, 0.0, format);
    }
    job
}
