//! The Console panel, and the count of scripts' failures in the top bar.

use egui::{Align2, CursorIcon, FontId, ScrollArea, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    view::scripting::{ConsoleLog, ConsoleRow},
    workspace::{self, Panel, scripting::Command},
};

/// A row is its frame's number, its text, and at the far right its place in the code. These two are
/// from the row's left edge.
const NUMBER_END: f32 = 36.0;
const TEXT_START: f32 = 44.0;
const GAP_BEFORE_PLACE: f32 = 6.0;
const GAP_AFTER_PLACE: f32 = 10.0;

#[derive(Default)]
pub struct ConsolePanel {
    log: ConsoleLog,
}

impl ConsolePanel {
    /// A script that has thrown has left work undone, which the user must know even with the
    /// console hidden.
    pub fn failures_badge(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.log.catch_up(&cx.workspace.run);
        let count = self.log.failures();
        if count == 0 {
            return;
        }
        let pill = widgets::pill(ui, format!("{} {count}", icons::BUG), cx.palette.error)
            .on_hover_text(tr!("console-failures", count = count))
            .on_hover_cursor(CursorIcon::PointingHand);
        if pill.clicked() {
            cx.send(workspace::Command::Show(Panel::Console));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let run = &cx.workspace.run;
        self.log.catch_up(run);
        if self.log.row_count() == 0 {
            widgets::empty_state(ui, icons::TERMINAL, tr!("console-empty"));
            return;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        list.show_rows(
            ui,
            widgets::ROW_HEIGHT,
            self.log.row_count(),
            |ui, visible| {
                for index in visible {
                    let row = self.log.row(index, run, cx.palette);
                    show_row(ui, row, cx);
                }
            },
        );
    }
}

fn show_row(ui: &mut Ui, row: ConsoleRow, cx: &mut Cx) {
    let response = widgets::row(ui, &row.words, false, row.is_at_playhead);
    let rect = response.rect;
    ui.painter().text(
        rect.left_center() + vec2(NUMBER_END, 0.0),
        Align2::RIGHT_CENTER,
        row.frame,
        FontId::monospace(11.0),
        cx.palette.weak.into(),
    );
    let place_rect = ui.painter().text(
        rect.right_center() - vec2(GAP_AFTER_PLACE, 0.0),
        Align2::RIGHT_CENTER,
        row.place_name,
        FontId::proportional(11.5),
        cx.palette.accent.into(),
    );
    let text_rect = rect
        .with_min_x(rect.left() + TEXT_START)
        .with_max_x(place_rect.left() - GAP_BEFORE_PLACE);
    widgets::clipped_text(ui, text_rect, row.text, row.color);

    if response.on_hover_text(row.words).clicked() {
        cx.send(workspace::Command::Seek(row.frame));
        if let Some(place) = row.place {
            cx.send(Command::Show(place.file.to_string(), place.line));
        }
    }
}
