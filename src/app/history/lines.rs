//! One row of a frame's log, in the Callbacks and What if panels.

use egui::{
    Align2, FontId, Rect, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    app::{Cx, icons, widgets},
    frame::{Actor, Frame},
    view::{
        Color, as_picked,
        history::{ActionLine, CallbackLine, LogLine, LogRow, Phrase, RemarkLine},
    },
    workspace::{Command, Item, Panel, history, scripting},
};

const FONT: FontId = FontId::proportional(12.0);
const NUMBER_FONT: FontId = FontId::monospace(11.0);

/// Columns, from the row's left edge. A callback's number ends before its name begins, and what
/// was done in the callback is indented under that.
const HEADING_COLUMN: f32 = 2.0;
const NUMBER_END: f32 = 24.0;
const CALLBACK_COLUMN: f32 = 30.0;
const DEED_COLUMN: f32 = 42.0;
/// Where the pair begins: after room for `BEGIN`, or for `postSolve`.
const PAIR_COLUMN: f32 = 72.0;
const PAIR_COLUMN_AFTER_LONG_NAMES: f32 = 90.0;

const PHRASE_GAP: f32 = 7.0;
/// Between `A` or `B` and the name that it stands for.
const LETTER_GAP: f32 = 3.0;

pub fn show(ui: &mut Ui, frame: &Frame, row: LogRow, is_marked: bool, cx: &mut Cx) {
    match LogLine::of(frame, row, cx.palette) {
        Some(LogLine::Heading(text)) => quiet_row(ui, HEADING_COLUMN, &text, cx),
        Some(LogLine::Fact(text)) => quiet_row(ui, CALLBACK_COLUMN, &text, cx),
        Some(LogLine::Callback(line)) => callback_row(ui, frame, &line, is_marked, cx),
        Some(LogLine::Action(line)) => action_row(ui, &line, cx),
        Some(LogLine::Remark(line)) => remark_row(ui, &line, cx),
        None => {}
    }
}

/// Writes phrases one after another along a row. What doesn't fit is cut short.
struct RowWriter<'a> {
    ui: &'a Ui,
    /// The part of the row that is still free.
    rest: Rect,
}

impl<'a> RowWriter<'a> {
    fn at_column(ui: &'a Ui, row: Rect, column: f32) -> Self {
        let rest = row.with_min_x(row.left() + column);
        Self { ui, rest }
    }

    fn write(&mut self, phrase: &Phrase) {
        self.write_text(&phrase.text, phrase.color, PHRASE_GAP);
    }

    fn write_text(&mut self, text: &str, color: Color, gap_after: f32) {
        let mut job = LayoutJob::simple_singleline(text.to_owned(), FONT, color.into());
        job.wrap = TextWrapping::truncate_at_width(self.rest.width().max(0.0));
        let galley = self.ui.fonts(|fonts| fonts.layout_job(job));
        let size = galley.size();
        let corner = self.rest.left_center() - vec2(0.0, size.y / 2.0);
        self.ui.painter().galley(corner, galley, color.into());
        self.rest.min.x += size.x + gap_after;
    }
}

/// A row that can't be clicked.
fn quiet_row(ui: &mut Ui, column: f32, text: &str, cx: &Cx) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), widgets::ROW_HEIGHT));
    RowWriter::at_column(ui, row, column).write(&Phrase::new(text, cx.palette.weak));
}

fn callback_row(ui: &mut Ui, frame: &Frame, line: &CallbackLine, is_marked: bool, cx: &mut Cx) {
    let pair = line.entry.colliders.map(Item::Collider);
    let is_lit = pair.iter().any(|item| cx.workspace.is_hovered(item));
    let response = widgets::row(ui, &line.label(), is_marked, is_lit);
    paint_callback(ui, response.rect, frame, line, cx);
    if response.hovered() {
        for item in pair {
            cx.hover(item);
        }
    }

    // A click stops the frame at this callback, and another shows it whole again. The old run,
    // whose rows are in the What if panel, can't be stopped. Where no frame can, the command
    // is refused with a toast that says why.
    let is_of_this_run = std::ptr::eq(frame, cx.workspace.run.whole_frame());
    if response.clicked() && is_of_this_run {
        let stop = if is_marked {
            None
        } else {
            Some(line.entry.number)
        };
        cx.send(history::Command::StopAt(stop));
    }

    response.on_hover_ui(|ui| {
        let tooltip = line.tooltip(frame);
        ui.label(widgets::strong(tooltip.title));
        for text in tooltip.lines {
            ui.label(text);
        }
    });
}

fn paint_callback(ui: &Ui, row: Rect, frame: &Frame, line: &CallbackLine, cx: &Cx) {
    let weak = cx.palette.weak;
    ui.painter().text(
        row.left_center() + vec2(NUMBER_END, 0.0),
        Align2::RIGHT_CENTER,
        line.entry.number,
        NUMBER_FONT,
        weak.into(),
    );
    RowWriter::at_column(ui, row, CALLBACK_COLUMN).write(&line.name);

    let pair_column = if frame.rules().listeners_answer() {
        PAIR_COLUMN_AFTER_LONG_NAMES
    } else {
        PAIR_COLUMN
    };
    let mut writer = RowWriter::at_column(ui, row, pair_column);
    for (letter, side) in ["A", "B"].into_iter().zip(&line.sides) {
        writer.write_text(letter, weak, LETTER_GAP);
        writer.write(side);
    }
    if let Some(gist) = &line.gist {
        writer.write(gist);
    }
    let bell = if line.is_heard {
        icons::BELL
    } else {
        icons::BELL_SLASH
    };
    writer.write(&Phrase::new(format!("{bell} {}", line.audience), weak));
}

fn action_row(ui: &mut Ui, line: &ActionLine, cx: &mut Cx) {
    let response = widgets::row(ui, &line.label, false, false);
    let mut writer = RowWriter::at_column(ui, response.rect, DEED_COLUMN);
    for phrase in &line.phrases {
        writer.write(phrase);
    }
    if response.on_hover_text(&line.tooltip).clicked() {
        go_to(line.actor, cx);
    }
}

fn remark_row(ui: &mut Ui, line: &RemarkLine, cx: &mut Cx) {
    let response = widgets::row(ui, &line.words.text, false, false);
    let column = if line.is_handler {
        CALLBACK_COLUMN
    } else {
        DEED_COLUMN
    };
    let mut writer = RowWriter::at_column(ui, response.rect, column);
    writer.write(&line.words);
    if let Some(source_line) = &line.source_line {
        writer.write(source_line);
    }
    if response.clicked() {
        go_to(line.actor, cx);
    }
}

/// Shows a script's line, or a handler without code in the Inspector.
fn go_to(actor: &Actor, cx: &mut Cx) {
    match actor {
        Actor::Script(Some(place)) => {
            cx.send(scripting::Command::Show(place.file.to_string(), place.line));
        }
        Actor::Handler { collider, .. } => {
            // The system's handlers are in the Inspector while nothing is selected.
            let selection = match collider {
                Some(collider) => vec![as_picked(cx.workspace, Item::Collider(*collider))],
                None => Vec::new(),
            };
            cx.send(Command::Select(selection));
            cx.send(Command::Show(Panel::Inspector));
        }
        Actor::Script(None) | Actor::User => {}
    }
}
