//! One line of the findings or of the console.

use std::sync::Arc;

use egui::{Align2, CursorIcon, FontId, Galley, Rect, Response, Ui, pos2, text::TextWrapping};

use super::{
    painted_text::{truncated_line, write},
    prose::prose_job,
};
use crate::{
    app::theme,
    view::{Color, findings::Prose},
};

const WORDS_SIZE: f32 = 12.5;
const SMALL_SIZE: f32 = 11.5;
const ICON_ROOM: f32 = 20.0;
const GAP: f32 = 6.0;
/// The most of the row that its place may take.
const PLACE_SHARE: f32 = 0.35;

/// From left to right.
pub struct ListRow<'a> {
    pub icon: &'a str,
    /// Of the icon and the count.
    pub color: Color,
    pub title: Option<&'a str>,
    pub words: &'a Prose,
    pub words_color: Color,
    /// Words that don't fit lose their middle, and not their end.
    pub keeps_end: bool,
    /// It is shown if it is more than one.
    pub repeats: usize,
    pub place: &'a str,
    pub place_color: Color,
    pub is_lit: bool,
}

impl ListRow<'_> {
    pub fn show(&self, ui: &mut Ui) -> Response {
        let label = format!(
            "{} {} {}",
            self.title.unwrap_or_default(),
            self.words,
            self.place
        );
        let response = super::row(ui, label.trim(), false, self.is_lit);
        let rect = response.rect;
        let icon_center = pos2(rect.left() + ICON_ROOM / 2.0, rect.center().y);
        write(
            ui.painter(),
            icon_center,
            Align2::CENTER_CENTER,
            self.icon,
            13.0,
            self.color,
        );

        // Each part takes its room from one end of what is left.
        let mut room = rect
            .with_min_x(rect.left() + ICON_ROOM)
            .with_max_x(rect.right() - GAP);
        if !self.place.is_empty() {
            let most = rect.width() * PLACE_SHARE;
            let place = truncated_line(ui, self.place.into(), SMALL_SIZE, most, self.place_color);
            paint_at_right(ui, &mut room, place);
        }
        if self.repeats > 1 {
            let count = format!("×{}", self.repeats);
            paint_at_right(
                ui,
                &mut room,
                truncated_line(ui, count, SMALL_SIZE, f32::INFINITY, self.color),
            );
        }
        if let Some(title) = self.title {
            let font = FontId::new(WORDS_SIZE, theme::heavy());
            let title =
                ui.painter()
                    .layout_no_wrap(title.to_owned(), font, theme::palette(ui).text.into());
            paint_at_left(ui, &mut room, title);
        }
        let words = self.fitted_words(ui, room.width());
        paint_at_left(ui, &mut room, words);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    fn fitted_words(&self, ui: &Ui, width: f32) -> Arc<Galley> {
        /// More characters than the widest row has room for at either end.
        const MOST_AT_AN_END: usize = 200;
        const SHARE_OF_START: f32 = 0.55;
        const ELLIPSIS_WIDTH: f32 = 16.0;
        let lay_out = |words: &Prose, width: f32| {
            let mut job = prose_job(ui, words, WORDS_SIZE, self.words_color);
            job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
            job.break_on_newline = false;
            ui.fonts(|fonts| fonts.layout_job(job))
        };
        let words = self.words.without_middle(MOST_AT_AN_END, MOST_AT_AN_END);
        if !self.keeps_end {
            return lay_out(&words, width);
        }
        let whole = lay_out(&words, f32::INFINITY);
        if whole.size().x <= width {
            return whole;
        }
        let start_until = (width - ELLIPSIS_WIDTH) * SHARE_OF_START;
        let end_from = whole.size().x - (width - ELLIPSIS_WIDTH - start_until);
        let glyphs = || whole.rows.iter().flat_map(|row| &row.glyphs);
        let start = glyphs()
            .filter(|glyph| glyph.max_x() <= start_until)
            .count();
        let end = glyphs().filter(|glyph| glyph.pos.x >= end_from).count();
        lay_out(&words.without_middle(start, end), width)
    }
}

fn paint_at_left(ui: &Ui, room: &mut Rect, galley: Arc<Galley>) {
    let width = galley.size().x;
    paint(ui, *room, room.left(), galley);
    room.min.x += width + GAP;
}

fn paint_at_right(ui: &Ui, room: &mut Rect, galley: Arc<Galley>) {
    let left = room.right() - galley.size().x;
    paint(ui, *room, left, galley);
    room.max.x = left - GAP;
}

/// In a very narrow panel the parts are cut, and never overlap.
fn paint(ui: &Ui, room: Rect, left: f32, galley: Arc<Galley>) {
    let corner = pos2(left, room.center().y - galley.size().y / 2.0);
    ui.painter_at(room)
        .galley(corner, galley, ui.visuals().text_color());
}
