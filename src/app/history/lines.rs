//! One row of a log, in the Callbacks and What if panels.

use egui::{
    Align2, FontId, Rect, Response, Sense, TextFormat, Ui, WidgetInfo, WidgetType,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    app::{Cx, icons, widgets},
    frame::{Actor, Frame},
    timeline::LoggedCallback,
    view::{
        Color, as_picked,
        history::{self, DeedLine, LogRow, Naming, Phrase, Sentence},
    },
    workspace::{Command, Item, Panel, scripting},
};

pub const ROW_HEIGHT: f32 = 15.0;
const FONT: FontId = FontId::proportional(12.0);
const SMALL_FONT: FontId = FontId::proportional(11.0);
const ROUNDING: f32 = 3.0;
const PLAYHEAD_TINT: f32 = 0.1;
const FUTURE_OPACITY: f32 = 0.5;

/// The widths of the columns: the frame, the callback's number in it, and its name.
const FRAME_WIDTH: f32 = 36.0;
const NUMBER_WIDTH: f32 = 30.0;
const NAME_WIDTH: f32 = 40.0;
const LONG_NAME_WIDTH: f32 = 58.0;
const GAP: f32 = 5.0;
/// What a handler did is set in under its name.
const INDENT: f32 = 12.0;

#[derive(Clone, Copy, Default)]
pub struct RowState {
    pub is_marked: bool,
    pub is_at_playhead: bool,
    pub is_future: bool,
    pub has_frame_column: bool,
}

/// `frame` is the one that a deed's row points into.
pub fn show(
    ui: &mut Ui,
    naming: &Naming,
    frame: &Frame,
    row: &LogRow,
    state: RowState,
    cx: &mut Cx,
) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let palette = cx.palette;
    let is_lit = matches!(row, LogRow::Callback(logged)
        if logged.colliders.iter().any(|&id| cx.workspace.is_hovered(&Item::Collider(id))));
    if state.is_marked {
        ui.painter()
            .rect_filled(rect, ROUNDING, ui.visuals().selection.bg_fill);
    } else if is_lit || response.hovered() {
        ui.painter().rect_filled(rect, ROUNDING, palette.raised);
    } else if state.is_at_playhead {
        ui.painter()
            .rect_filled(rect, 0.0, palette.accent.faded(PLAYHEAD_TINT));
    }

    let frame_width = if state.has_frame_column {
        FRAME_WIDTH
    } else {
        0.0
    };
    let words = rect
        .with_min_x(rect.left() + frame_width + NUMBER_WIDTH + GAP)
        .with_max_x(rect.right() - GAP);
    match row {
        LogRow::Callback(logged) => callback_row(ui, response, words, naming, logged, state, cx),
        LogRow::Deed(index) => match DeedLine::of(cx.workspace, frame, *index, palette) {
            Some(line) => deed_row(ui, response, words, &line, cx),
            None => response,
        },
        LogRow::Change(text) => {
            write(ui, words, &[Phrase::new(text, palette.accent)], 0.0, 1.0);
            named(response, text).on_hover_text(text)
        }
        LogRow::Fact(text) | LogRow::Playhead(text) => {
            write(ui, words, &[Phrase::new(text, palette.weak)], 0.0, 1.0);
            named(response, text).on_hover_text(text)
        }
        LogRow::Fold(text) => {
            let phrase = Phrase::new(format!("{} {text}", icons::CARET_UP_DOWN), palette.weak);
            write(ui, words, &[phrase], 0.0, 1.0);
            named(response, text)
        }
    }
}

/// For screen readers.
fn named(response: Response, label: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::SelectableLabel, true, label));
    response
}

/// One line, cut short if it doesn't fit. Gives the room that is left.
fn write(ui: &Ui, rect: Rect, phrases: &[Phrase], gap: f32, opacity: f32) -> f32 {
    let mut job = LayoutJob {
        wrap: TextWrapping::truncate_at_width(rect.width().max(0.0)),
        ..LayoutJob::default()
    };
    for (place, phrase) in phrases.iter().enumerate() {
        let format = TextFormat::simple(FONT, phrase.color.faded(opacity).into());
        job.append(&phrase.text, if place == 0 { 0.0 } else { gap }, format);
    }
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let size = galley.size();
    let corner = rect.left_center() - vec2(0.0, size.y / 2.0);
    ui.painter_at(rect.expand2(vec2(0.0, GAP)))
        .galley(corner, galley, ui.visuals().text_color());
    rect.width() - size.x
}

/// `words` is the part of the row after its numbers.
fn callback_row(
    ui: &Ui,
    response: Response,
    words: Rect,
    naming: &Naming,
    logged: &LoggedCallback,
    state: RowState,
    cx: &mut Cx,
) -> Response {
    let palette = cx.palette;
    let opacity = if state.is_future { FUTURE_OPACITY } else { 1.0 };
    let small = |at, anchor, text: String, color: Color| {
        ui.painter()
            .text(at, anchor, text, SMALL_FONT, color.faded(opacity).into())
    };
    let numbers_end = words.left_center() - vec2(GAP, 0.0);
    small(
        numbers_end,
        Align2::RIGHT_CENTER,
        format!("#{}", logged.number),
        palette.weak,
    );
    if state.has_frame_column {
        let frame_end = numbers_end - vec2(NUMBER_WIDTH, 0.0);
        small(
            frame_end,
            Align2::RIGHT_CENTER,
            logged.frame.to_string(),
            palette.text,
        );
    }
    let rules = naming.frame.rules();
    let callback = logged.story.callback;
    let name = history::short_name(callback, rules).to_owned();
    small(
        words.left_center(),
        Align2::LEFT_CENTER,
        name,
        history::callback_color(callback, palette),
    );

    let sentence = Sentence::of(naming, logged, palette);
    let name_width = if rules.listeners_answer() {
        LONG_NAME_WIDTH
    } else {
        NAME_WIDTH
    };
    let mut room = words.with_min_x(words.left() + name_width);
    // The sentence may be cut before its verdict, so a bad one also stands at the end of the row.
    if let Some(alarm) = &sentence.alarm {
        let text = alarm.text.clone();
        room.max.x =
            small(room.right_center(), Align2::RIGHT_CENTER, text, alarm.color).left() - GAP;
    }
    let room_left = write(ui, room, &sentence.phrases, 0.0, opacity);
    let phase = history::phase_title(logged.story.phase).to_string();
    if room_left > widgets::widest(ui, [&*phase], SMALL_FONT.size) + 2.0 * GAP {
        small(
            room.right_center(),
            Align2::RIGHT_CENTER,
            phase,
            palette.weak.faded(FUTURE_OPACITY),
        );
    }

    if response.hovered() {
        // What is made only later can't be lit in this frame.
        let made_so_far = cx.workspace.frame().next_component();
        for collider in logged.colliders.into_iter().filter(|&id| id < made_so_far) {
            cx.hover(Item::Collider(collider));
        }
    }
    named(response, &sentence.in_full()).on_hover_ui(|ui| {
        ui.label(sentence.text());
        if state.has_frame_column {
            widgets::hint(
                ui,
                tr!("log-row-tip", frame = logged.frame, number = logged.number),
            );
        }
    })
}

fn deed_row(ui: &Ui, response: Response, words: Rect, line: &DeedLine, cx: &mut Cx) -> Response {
    let indent = if line.is_handler { 0.0 } else { INDENT };
    write(
        ui,
        words.with_min_x(words.left() + indent),
        &line.phrases,
        GAP,
        1.0,
    );
    if response.clicked() {
        go_to(line.actor, cx);
    }
    named(response, &line.text()).on_hover_text(line.text())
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
