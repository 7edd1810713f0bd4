//! Long lists that are searched and filtered, and in which one row at a time is opened.

use egui::{Frame, Margin, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::{ROW_HEIGHT, name, search_field, severity_icon};
use crate::{
    app::{icons, theme},
    diagnose::findings::Severity,
    view::findings::{ListFilter, SeverityCounts},
};

/// Only the rows in sight are laid out.
#[derive(Default)]
pub struct OpeningList {
    /// The row that is open, and how much taller that made it when it was last laid out.
    opened: Option<usize>,
    extra_height: f32,
    wants_opened_in_sight: bool,
}

impl OpeningList {
    /// Call when the user opens a row.
    pub fn reveal_opened(&mut self) {
        self.wants_opened_in_sight = true;
    }

    /// `add_row` adds one row of [`ROW_HEIGHT`], and below the opened one whatever it likes.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        area: ScrollArea,
        row_count: usize,
        opened: Option<usize>,
        mut add_row: impl FnMut(&mut Ui, usize),
    ) {
        self.opened = opened;
        area.auto_shrink(false).show_viewport(ui, |ui, in_sight| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let whole = ui.max_rect();
            ui.set_height(self.top_of(row_count));
            let first = self.row_at(in_sight.top());
            let end = row_count.min(self.row_at(in_sight.bottom()) + 1);
            for index in first..end {
                let corner = whole.min + vec2(0.0, self.top_of(index));
                let room = Rect::from_min_size(corner, vec2(whole.width(), ROW_HEIGHT));
                let mut row_ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(room));
                add_row(&mut row_ui, index);
                if opened == Some(index) {
                    self.measure_opened(ui, row_ui.min_rect(), in_sight.height());
                }
            }
        });
    }

    fn measure_opened(&mut self, ui: &Ui, opened: Rect, height_in_sight: f32) {
        let extra_height = (opened.height() - ROW_HEIGHT).round();
        if extra_height != self.extra_height {
            self.extra_height = extra_height;
            ui.ctx().request_repaint();
        } else if self.wants_opened_in_sight {
            // By now the list has the height that it takes to scroll there.
            self.wants_opened_in_sight = false;
            let bottom = opened.bottom().min(opened.top() + height_in_sight);
            ui.scroll_to_rect(opened.with_max_y(bottom), None);
        }
    }

    fn top_of(&self, index: usize) -> f32 {
        let top = index as f32 * ROW_HEIGHT;
        match self.opened {
            Some(opened) if index > opened => top + self.extra_height,
            _ => top,
        }
    }

    fn row_at(&self, y: f32) -> usize {
        let row_without_extra = |y: f32| (y / ROW_HEIGHT) as usize;
        match self.opened {
            Some(opened) if y > self.top_of(opened) => {
                row_without_extra(y - self.extra_height).max(opened)
            }
            _ => row_without_extra(y),
        }
    }
}

/// What an opened row shows under its line.
pub fn opened_part(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let plate = Frame::new()
        .fill(theme::palette(ui).raised.faded(0.45).into())
        .corner_radius(4)
        .inner_margin(Margin::symmetric(8, 5));
    plate.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        content(ui);
    });
}

/// A switch with a count for each severity, and then the search. It goes in a horizontal layout.
pub fn filter_bar(
    ui: &mut Ui,
    filter: &mut ListFilter,
    counts: SeverityCounts,
    name_of_notes: String,
    search_hint: String,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let switches = [
        (Severity::Error, tr!("findings-errors")),
        (Severity::Warning, tr!("findings-warnings")),
        (Severity::Note, name_of_notes),
    ];
    for (severity, title) in switches {
        let palette = theme::palette(ui);
        let count = counts.of(severity);
        let is_shown = !filter.hidden.contains(&severity);
        let mut text = RichText::new(format!("{} {count}", severity_icon(severity)));
        text = match (is_shown, count) {
            (false, _) => text.color(palette.weak).strikethrough(),
            (true, 0) => text.color(palette.weak),
            (true, _) => text.color(palette.severity(severity)),
        };
        let mut button = egui::Button::new(text);
        if !is_shown {
            button = button.fill(egui::Color32::TRANSPARENT);
        }
        let switch = ui.add(button);
        name(&switch, &title);
        let tip = tr!("findings-switch-tip", what = title, count = count);
        if switch.on_hover_text(tip).clicked() {
            if is_shown {
                filter.hidden.insert(severity);
            } else {
                filter.hidden.remove(&severity);
            }
        }
    }
    search_field(ui, &mut filter.search, search_hint);
}

/// In the place of a list whose every row is filtered out.
pub fn nothing_matches(ui: &mut Ui, filter: &mut ListFilter) {
    super::empty_state(ui, icons::FUNNEL, tr!("findings-no-match"));
    if super::centered_button(ui, tr!("findings-show-all")).clicked() {
        *filter = ListFilter::default();
    }
}
