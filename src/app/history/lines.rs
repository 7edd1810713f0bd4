//! One row of a frame's log.

use egui::{Align2, FontId, Rect, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    frame::{Action, ActionEntry, Actor, CallbackEntry, Frame, LogEntry, Remark, RemarkEntry},
    rules::Verdict,
    view::{
        self, Color,
        history::{self, Row},
    },
    workspace::{self, Item, Panel, history::Command, scripting},
};

const INDENT: f32 = 30.0;

pub fn show(ui: &mut Ui, frame: &Frame, row: Row, is_current: bool, cx: &mut Cx) {
    let quiet = |ui: &mut Ui, indent: f32, text: String| {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), widgets::ROW_HEIGHT));
        write(
            ui,
            rect.with_min_x(rect.left() + indent),
            text,
            cx.palette.weak,
        );
    };
    match row {
        Row::Phase(phase, step) if frame.sub_steps() > 1 && step > 0 => quiet(
            ui,
            2.0,
            tr!(
                "callback-sub-step",
                phase = history::phase_title(phase),
                step = step
            ),
        ),
        Row::Phase(phase, _) => quiet(ui, 2.0, history::phase_title(phase).to_string()),
        Row::Callback(index) | Row::Deed(index) | Row::Fact(index, _) => {
            match (&frame.log()[index], row) {
                (LogEntry::Callback(entry), Row::Fact(_, line)) => {
                    quiet(ui, INDENT, history::facts(entry).swap_remove(line))
                }
                (LogEntry::Callback(entry), _) => callback(ui, frame, entry, is_current, cx),
                (LogEntry::Action(entry), _) => action(ui, frame, entry, cx),
                (LogEntry::Remark(entry), _) => remark(ui, entry, cx),
                (LogEntry::Query(_), _) => {}
            }
        }
    }
}

/// Gives what is left of the line.
fn write(ui: &Ui, line: Rect, text: String, color: Color) -> Rect {
    let mut job =
        egui::text::LayoutJob::simple_singleline(text, FontId::proportional(12.0), color.into());
    job.wrap = egui::text::TextWrapping::truncate_at_width(line.width().max(0.0));
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let rest = line.with_min_x(line.left() + galley.size().x + 7.0);
    ui.painter().galley(
        line.left_center() - vec2(0.0, galley.size().y / 2.0),
        galley,
        color.into(),
    );
    rest
}

fn callback(ui: &mut Ui, frame: &Frame, entry: &CallbackEntry, is_current: bool, cx: &mut Cx) {
    let (palette, rules) = (cx.palette, frame.rules());
    let [a, b] = entry.colliders.map(|id| frame.name_of(id));
    let (kind, items) = (
        history::short_name(entry.callback, rules),
        entry.colliders.map(Item::Collider),
    );
    let response = widgets::row(
        ui,
        &format!("{} {kind} {a} {b}", entry.number),
        is_current,
        items.iter().any(|it| cx.workspace.is_hovered(it)),
    );
    let (rect, fade) = (
        response.rect,
        if entry.audience.is_ok() { 1.0 } else { 0.6 },
    );
    ui.painter().text(
        rect.left_center() + vec2(INDENT - 6.0, 0.0),
        Align2::RIGHT_CENTER,
        entry.number,
        FontId::monospace(11.0),
        palette.weak.into(),
    );
    write(
        ui,
        rect.with_min_x(rect.left() + INDENT),
        kind.to_owned(),
        history::callback_color(entry.callback, palette).faded(fade),
    );
    let mut line =
        rect.with_min_x(rect.left() + INDENT + if rules.filters_by_masks() { 60.0 } else { 42.0 });
    for (side, name, id) in [("A", a, entry.colliders[0]), ("B", b, entry.colliders[1])] {
        line = write(ui, line, side.to_owned(), palette.weak);
        line = write(
            ui,
            line.with_min_x(line.left() - 4.0),
            name.to_owned(),
            view::world::collider_color(frame, id, palette).faded(fade),
        );
    }
    line = history::gist(entry).map_or(line, |gist| {
        write(ui, line, gist.to_string(), palette.text.faded(fade))
    });
    let icon = if entry.audience.is_ok() {
        icons::BELL
    } else {
        icons::BELL_SLASH
    };
    write(
        ui,
        line,
        format!("{icon} {}", history::audience(entry, rules)),
        palette.weak,
    );
    items
        .into_iter()
        .filter(|_| response.hovered())
        .for_each(|item| cx.hover(item));
    if response.clicked() && std::ptr::eq(frame, cx.workspace.run.whole_frame()) {
        cx.send(Command::StopAt((!is_current).then_some(entry.number)));
    }
    response.on_hover_ui(|ui| {
        let [a, b] = [0, 1].map(|side| {
            format!(
                "{} ({})",
                frame.collider_name(entry.colliders[side]),
                entry.pieces[side]
            )
        });
        ui.label(widgets::strong(format!(
            "{}\nA: {a}\nB: {b}",
            entry.callback.name_under(rules)
        )));
        ui.label(history::audience(entry, rules));
        history::facts(entry)
            .into_iter()
            .for_each(|fact| _ = ui.label(fact));
    });
}

/// The verdict under the tutorial's rules, or the engine's, where it is another.
fn second_opinion(frame: &Frame, entry: &ActionEntry) -> Option<String> {
    let (Action::Contact(_, call), LogEntry::Callback(callback)) =
        (&entry.action, &frame.log()[entry.occasion.callback?.0])
    else {
        return None;
    };
    let (other, is_solved) = (
        frame.rules().counterpart()?,
        entry.verdict != Verdict::NeverSolved && !callback.sensor,
    );
    let [ours, theirs] = [frame.rules(), other]
        .map(|rules| call.verdict(rules, callback.callback, is_solved).outcome());
    (ours != theirs).then(|| {
        if other.is_tutorial {
            tr!("verdict-in-tutorial", outcome = theirs.title())
        } else {
            tr!("verdict-in-engine", outcome = theirs.title())
        }
    })
}

fn action(ui: &mut Ui, frame: &Frame, entry: &ActionEntry, cx: &mut Cx) {
    let (code, outcome, palette) = (
        entry.action.describe(frame),
        entry.verdict.outcome(),
        cx.palette,
    );
    let response = widgets::row(ui, &format!("{code} {}", outcome.title()), false, false);
    let mut line = write(
        ui,
        response
            .rect
            .with_min_x(response.rect.left() + INDENT + 12.0),
        code,
        palette.text,
    );
    line = write(
        ui,
        line,
        outcome.title().to_string(),
        history::outcome_color(outcome, palette),
    );
    let (used, other) = (
        entry.used.map(|used| tr!("verdict-used", used = used)),
        second_opinion(frame, entry),
    );
    for (text, color) in [
        (used, palette.text),
        (other.clone(), palette.note),
        (place(&entry.actor), palette.accent),
    ] {
        line = text.map_or(line, |text| write(ui, line, text, color));
    }
    write(ui, line, entry.verdict.reason().to_string(), palette.weak);
    if response
        .on_hover_text(format!(
            "{} {}",
            entry.verdict.reason(),
            other.unwrap_or_default()
        ))
        .clicked()
    {
        go_to(&entry.actor, cx);
    }
}

fn place(actor: &Actor) -> Option<String> {
    if let Actor::Script(Some(place)) = actor {
        Some(view::line_name(&place.file, place.line))
    } else {
        None
    }
}

fn go_to(actor: &Actor, cx: &mut Cx) {
    match actor {
        Actor::Script(Some(place)) => {
            cx.send(scripting::Command::Show(place.file.to_string(), place.line))
        }
        Actor::Handler { collider, .. } => {
            cx.send(workspace::Command::Select(
                collider
                    .map(|id| view::as_picked(cx.workspace, Item::Collider(id)))
                    .into_iter()
                    .collect(),
            ));
            cx.send(workspace::Command::Show(Panel::Inspector));
        }
        _ => {}
    }
}

fn remark(ui: &mut Ui, entry: &RemarkEntry, cx: &mut Cx) {
    let (text, color) = view::scripting::remark_words(&entry.remark, cx.palette);
    let response = widgets::row(ui, &text, false, false);
    let indent = INDENT
        + if matches!(entry.remark, Remark::Handler { .. }) {
            0.0
        } else {
            12.0
        };
    let line = write(
        ui,
        response.rect.with_min_x(response.rect.left() + indent),
        text,
        color,
    );
    place(&entry.actor)
        .into_iter()
        .for_each(|place| _ = write(ui, line, place, cx.palette.accent));
    if response.clicked() {
        go_to(&entry.actor, cx);
    }
}
