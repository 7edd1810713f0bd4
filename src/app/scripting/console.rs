//! The Console panel, and what the top bar says of scripts that fail.

use egui::{CursorIcon, ScrollArea, Ui};

use crate::{
    app::{Cx, icons, widgets},
    diagnose::findings::Severity,
    view::{
        findings::{Prose, SyntaxNotice},
        line_name,
        scripting::{ConsoleDetails, ConsoleKey, ConsoleLog, ConsoleOptions, ConsoleRow},
    },
    workspace::{self, Panel, Request, scripting::Command},
};

const TEXT_SIZE: f32 = 12.5;
/// The opacity of what is said after the playhead.
const STILL_TO_COME: f32 = 0.55;

#[derive(Default)]
pub struct ConsolePanel {
    options: ConsoleOptions,
    log: ConsoleLog,
    /// With the generation of the run that it is a row of.
    opened: Option<(u64, ConsoleKey)>,
    rows: widgets::OpeningList,
}

impl ConsolePanel {
    /// A script that has thrown has left work undone, which the user must know even with the
    /// console hidden. A syntax error comes first, as the likely cause of the rest.
    pub fn failures_badge(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if let Some(notice) = SyntaxNotice::all(cx.workspace).first() {
            syntax_badge(ui, notice, cx);
            return;
        }
        self.log.catch_up(&cx.workspace.run, &self.options);
        let count = self.log.failures();
        if count == 0 {
            return;
        }
        let text = format!("{} {}", icons::BUG, tr!("console-badge", count = count));
        let pill = widgets::pill(ui, text, cx.palette.error)
            .on_hover_text(tr!("console-failures", count = count))
            .on_hover_cursor(CursorIcon::PointingHand);
        if pill.clicked() {
            self.options = ConsoleOptions::default();
            cx.send(workspace::Command::Show(Panel::Console));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let run = &cx.workspace.run;
        self.log.catch_up(run, &self.options);
        if self.log.is_empty() {
            widgets::empty_state(ui, icons::TERMINAL, tr!("console-empty"));
            return;
        }
        ui.horizontal(|ui| self.tool_bar(ui));
        if self.log.row_count() == 0 {
            widgets::nothing_matches(ui, &mut self.options.filter);
            return;
        }

        let opened = match self.opened {
            Some((generation, key)) if generation == run.generation => self.log.find(key),
            _ => None,
        };
        let mut clicked = None;
        // What is being read must not scroll away.
        let follows_end = self.log.follows_its_end();
        // Each of the two has a scroll position of its own, so the first error takes it to the top.
        let area = ScrollArea::vertical()
            .id_salt(follows_end)
            .stick_to_bottom(follows_end && opened.is_none());
        self.rows
            .show(ui, area, self.log.row_count(), opened, |ui, index| {
                let row = self.log.row(index, run);
                let is_opened = opened == Some(index);
                if show_row(ui, &row, is_opened, cx) {
                    clicked = Some(index);
                }
                if is_opened {
                    let details = self.log.details(index, run);
                    widgets::opened_part(ui, |ui| show_details(ui, &row, details, cx));
                }
            });
        match clicked {
            Some(_) if clicked == opened => self.opened = None,
            Some(index) => self.open(index, cx),
            None => {}
        }
    }

    fn tool_bar(&mut self, ui: &mut Ui) {
        let mut folds = !self.options.keeps_order;
        ui.checkbox(&mut folds, tr!("console-fold"))
            .on_hover_text(tr!("console-fold-tip"));
        self.options.keeps_order = !folds;
        let filter = &mut self.options.filter;
        widgets::filter_bar(
            ui,
            filter,
            self.log.counts,
            tr!("console-logs"),
            tr!("console-search"),
        );
    }

    /// Also goes to its frame and its line.
    fn open(&mut self, index: usize, cx: &mut Cx) {
        let run = &cx.workspace.run;
        let row = self.log.row(index, run);
        self.opened = Some((run.generation, row.key));
        self.rows.reveal_opened();
        cx.send(workspace::Command::Seek(row.frame));
        if let Some(place) = row.place {
            cx.send(Command::Show(place.file.to_string(), place.line));
        }
    }
}

fn syntax_badge(ui: &mut Ui, notice: &SyntaxNotice, cx: &mut Cx) {
    /// In characters, since the bar has little room.
    const MOST_AT_AN_END: usize = 10;
    let place = &notice.place;
    let name = Prose::plain(&line_name(&place.file, place.line))
        .without_middle(MOST_AT_AN_END, MOST_AT_AN_END);
    let text = format!(
        "{} {}",
        icons::BUG,
        tr!("syntax-badge", place = name.to_string())
    );
    let pill = widgets::pill(ui, text, cx.palette.error)
        .on_hover_cursor(CursorIcon::PointingHand)
        .on_hover_ui(|ui| {
            widgets::prose(ui, &notice.fault, TEXT_SIZE, cx.palette.text);
            widgets::hint(ui, &notice.consequence);
        });
    if pill.clicked() {
        cx.send(workspace::Command::Show(Panel::Findings));
        cx.send(Command::Show(place.file.clone(), place.line));
    }
}

/// Returns whether it was clicked.
fn show_row(ui: &mut Ui, row: &ConsoleRow, is_opened: bool, cx: &Cx) -> bool {
    let palette = cx.palette;
    let opacity = if row.is_still_to_come {
        STILL_TO_COME
    } else {
        1.0
    };
    let words_color = match row.severity {
        Severity::Note => palette.text,
        severity => palette.severity(severity),
    };
    let frame = tr!("bar-frame", frame = row.frame);
    let place = if row.place.is_some() {
        format!("{} · {frame}", row.place_name)
    } else {
        frame
    };
    let line = widgets::ListRow {
        icon: widgets::severity_icon(row.severity),
        color: palette.severity(row.severity).faded(opacity),
        title: None,
        words: &row.words,
        words_color: words_color.faded(opacity),
        keeps_end: true,
        repeats: row.repeats,
        place: &place,
        place_color: palette.weak,
        is_lit: is_opened || row.is_at_playhead,
    };
    line.show(ui).clicked()
}

fn show_details(ui: &mut Ui, row: &ConsoleRow, details: ConsoleDetails, cx: &mut Cx) {
    widgets::prose(ui, &details.whole_text, TEXT_SIZE, cx.palette.text);
    ui.horizontal_wrapped(|ui| {
        ui.weak(details.when);
        let steps = [
            (
                icons::CARET_LEFT,
                tr!("console-previous"),
                details.previous_frame,
            ),
            (icons::CARET_RIGHT, tr!("console-next"), details.next_frame),
        ];
        for (icon, label, frame) in steps {
            let button =
                ui.add_enabled_ui(frame.is_some(), |ui| widgets::icon_button(ui, icon, label));
            if button.inner.clicked()
                && let Some(frame) = frame
            {
                cx.send(workspace::Command::Seek(frame));
            }
        }
        if let Some(place) = row.place {
            widgets::source_link(ui, &place.file, place.line, cx);
            widgets::editor_button(ui, &place.file, place.line, cx);
        }
        if widgets::icon_button(ui, icons::COPY, tr!("findings-copy")).clicked() {
            cx.send(Request::Copy(details.text_to_copy));
            cx.send(workspace::Command::Toast(msg!("findings-copied")));
        }
    });
}
