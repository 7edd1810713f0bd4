//! The run over time: a playhead, a lane for each touching pair, and the selection's speed and
//! impulses.

use std::ops::Range;

use egui::{Align2, FontId, Rect, Response, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use super::clock;
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    frame::NodeId,
    rules::Callback,
    timeline::{Lane, Span},
    view::{self, history::callback_color},
    workspace::{self, Item, Stamp, Workspace, history::Command},
};

const LANE_HEIGHT: f32 = 16.0;
const NAME_WIDTH: f32 = 128.0;

pub struct TimelinePanel {
    /// The frames in sight.
    first: f32,
    span: f32,
    /// The places of the lanes in sight.
    lanes: Memo<(Stamp, Range<u32>, usize), Vec<usize>>,
}

impl Default for TimelinePanel {
    fn default() -> Self {
        Self {
            first: 0.0,
            span: 300.0,
            lanes: Memo::default(),
        }
    }
}

/// From frames to places across the panel.
#[derive(Clone, Copy)]
struct Axis {
    left: f32,
    width: f32,
    first: f32,
    span: f32,
}

impl Axis {
    fn x(self, frame: u32) -> f32 {
        self.left + ((frame as f32 - self.first) / self.span).clamp(0.0, 1.0) * self.width
    }

    fn frames(self) -> Range<u32> {
        self.first as u32..(self.first + self.span) as u32 + 1
    }

    fn scrub(self, response: &Response, cx: &mut Cx) {
        let frame = |x: f32| {
            (self.first + (x - self.left) / self.width * self.span)
                .round()
                .max(0.0) as u32
        };
        let wanted = response
            .interact_pointer_pos()
            .map(|at| frame(at.x).min(cx.workspace.run.history().end()));
        if let Some(frame) =
            wanted.filter(|&it| it != cx.workspace.run.playhead() || cx.workspace.run.is_playing())
        {
            cx.send(workspace::Command::Seek(frame));
        }
    }
}

fn in_sight<'a>(spans: &'a [Span], frames: &Range<u32>) -> &'a [Span] {
    let rest =
        &spans[spans.partition_point(|span| span.end().is_some_and(|end| end < frames.start))..];
    &rest[..rest.partition_point(|span| span.begin < frames.end)]
}

/// Those of the selection, if there is one. Those that someone hears come first.
fn lanes_in_sight(workspace: &Workspace, frames: &Range<u32>) -> Vec<usize> {
    let (frame, lanes) = (
        workspace.run.history().newest(),
        &workspace.run.history().lanes().all,
    );
    let selected: Vec<NodeId> = workspace.selected_nodes();
    let is_selected = |&id: &_| {
        frame
            .ancestry(frame.component(id).node)
            .any(|node| selected.contains(&node))
    };
    let is_shown = |lane: &Lane| {
        !in_sight(&lane.spans, frames).is_empty()
            && (selected.is_empty() || lane.colliders.iter().any(is_selected))
    };
    let (heard, silent): (Vec<_>, Vec<_>) = (0..lanes.len())
        .filter(|&place| is_shown(&lanes[place]))
        .partition(|&place| lanes[place].is_heard);
    [heard, silent].concat()
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (workspace, run) = (cx.workspace, &cx.workspace.run);
        ui.horizontal(|ui| self.toolbar(ui, cx));
        let (area, frame) = (ui.available_rect_before_wrap(), run.playhead() as f32);
        if frame < self.first || frame > self.first + self.span {
            self.first = (frame - self.span * if run.is_playing() { 1.0 } else { 0.5 }).max(0.0);
        }
        let axis = Axis {
            left: area.left() + NAME_WIDTH,
            width: (area.width() - NAME_WIDTH - 6.0).max(1.0),
            first: self.first,
            span: self.span,
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        ruler(ui, axis, cx);
        if workspace.history.plot.is_on {
            plot(ui, axis, cx);
        }
        let all = &run.history().lanes().all;
        // A crowded run's list is brought up to date only a few times a second.
        let coarse = axis.frames().start / 30 * 30..axis.frames().end.next_multiple_of(30);
        let key = (
            workspace.slow_stamp(),
            coarse.clone(),
            if all.len() < 500 { all.len() } else { 0 },
        );
        let places = self.lanes.get(key, || lanes_in_sight(workspace, &coarse));
        if places.is_empty() {
            ui.allocate_ui(vec2(NAME_WIDTH - 8.0, 0.0), |ui| {
                widgets::hint(ui, tr!("timeline-empty"))
            });
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .drag_to_scroll(false)
            .show_rows(ui, LANE_HEIGHT, places.len(), |ui, visible| {
                places[visible]
                    .iter()
                    .filter_map(|&place| all.get(place))
                    .for_each(|it| lane(ui, axis, it, cx));
            });
        ui.painter().vline(
            axis.x(run.playhead()),
            area.y_range(),
            Stroke::new(1.5, cx.palette.accent),
        );
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let is_plotted = cx.workspace.history.plot.is_on;
        ui.spacing_mut().item_spacing.x = 2.0;
        clock::menu(ui, cx);
        if widgets::icon_toggle(ui, icons::CHART_LINE, tr!("timeline-plot"), is_plotted).clicked() {
            cx.send(Command::Plot(!is_plotted));
        }
        for (icon, label, factor) in [
            (icons::MAGNIFYING_GLASS_MINUS, tr!("timeline-wider"), 2.0),
            (icons::MAGNIFYING_GLASS_PLUS, tr!("timeline-closer"), 0.5),
        ] {
            if widgets::icon_button(ui, icon, label).clicked() {
                self.span = (self.span * factor).clamp(18.75, 76_800.0);
                self.first = (cx.workspace.run.playhead() as f32 - self.span / 2.0).max(0.0);
            }
        }
        resume_button(ui, cx);
        ui.add_space(NAME_WIDTH - 125.0);
        whole_run(ui, self.first as u32..(self.first + self.span) as u32, cx);
    }
}

/// A thin strip under the panels, for the workspaces that have no timeline.
pub fn scrubber(ctx: &egui::Context, cx: &mut Cx) {
    let frame = egui::Frame::new()
        .fill(cx.palette.panel.into())
        .inner_margin(egui::Margin::symmetric(8, 0));
    egui::TopBottomPanel::bottom("scrubber")
        .frame(frame)
        .exact_height(25.0)
        .show(ctx, |ui| {
            ui.horizontal_centered(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                clock::menu(ui, cx);
                resume_button(ui, cx);
                whole_run(ui, 0..cx.workspace.run.playhead(), cx);
            });
        });
}

fn resume_button(ui: &mut Ui, cx: &mut Cx) {
    let is_in_past = !cx.workspace.run.is_at_end();
    if ui
        .add_enabled_ui(is_in_past, |ui| {
            widgets::icon_button(ui, icons::GIT_BRANCH, tr!("timeline-resume"))
        })
        .inner
        .clicked()
    {
        cx.send(Command::ResumeHere);
    }
}

/// A slider over all the frames, with some of them lit.
fn whole_run(ui: &mut Ui, lit: Range<u32>, cx: &mut Cx) {
    let history = cx.workspace.run.history();
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width() - 6.0, 21.0),
        Sense::click_and_drag(),
    );
    widgets::name(&response, &tr!("timeline-whole"));
    let start = history.start();
    let whole = Axis {
        left: rect.left(),
        width: rect.width(),
        first: start as f32,
        span: (history.end() - start).max(1) as f32,
    };
    ui.painter()
        .rect_filled(rect.shrink2(vec2(0.0, 7.0)), 3.0, cx.palette.raised);
    let lit = Rect::from_x_y_ranges(whole.x(lit.start)..=whole.x(lit.end), rect.y_range());
    ui.painter().rect_filled(
        lit.shrink2(vec2(0.0, 7.0)),
        3.0,
        cx.palette.accent.faded(0.3),
    );
    ui.painter().circle_filled(
        pos2(whole.x(cx.workspace.run.playhead()), rect.center().y),
        5.0,
        cx.palette.accent,
    );
    whole.scrub(&response.on_hover_text(tr!("timeline-whole")), cx);
}

fn ruler(ui: &mut Ui, axis: Axis, cx: &mut Cx) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::click_and_drag());
    let least = axis.span / axis.width * 46.0;
    let step = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600]
        .into_iter()
        .find(|&step| step as f32 >= least)
        .unwrap_or(18_000);
    for frame in
        (axis.frames().start.next_multiple_of(step)..axis.frames().end).step_by(step as usize)
    {
        ui.painter().vline(
            axis.x(frame),
            rect.bottom() - 4.0..=rect.bottom(),
            Stroke::new(1.0, cx.palette.weak),
        );
        ui.painter().text(
            pos2(axis.x(frame), rect.top()),
            Align2::CENTER_TOP,
            frame,
            FontId::proportional(10.0),
            cx.palette.weak.into(),
        );
    }
    for finding in &cx.workspace.findings.all {
        let Some(frame) = finding.frame.filter(|frame| axis.frames().contains(frame)) else {
            continue;
        };
        let mark = Rect::from_center_size(pos2(axis.x(frame), rect.bottom() - 4.0), vec2(8.0, 8.0));
        ui.painter()
            .circle_filled(mark.center(), 3.5, cx.palette.severity(finding.severity));
        if ui.rect_contains_pointer(mark) {
            response.show_tooltip_text(finding.message.to_string());
        }
    }
    axis.scrub(&response, cx);
}

fn lane(ui: &mut Ui, axis: Axis, lane: &Lane, cx: &mut Cx) {
    let (history, palette) = (cx.workspace.run.history(), cx.palette);
    let (frame, (_, rect)) = (
        history.newest(),
        ui.allocate_space(vec2(ui.available_width(), LANE_HEIGHT)),
    );
    let (names, track) = rect.split_left_right_at_x(axis.left);
    let [a, b] = lane.colliders.map(|id| frame.name_of(id));
    let label = ui
        .interact(names, ui.id().with(lane.colliders), Sense::click())
        .on_hover_text(tr!("timeline-lane-tip", a = a, b = b));
    let items = lane.colliders.map(Item::Collider);
    if items.iter().any(|item| cx.workspace.is_hovered(item)) {
        ui.painter().rect_filled(rect, 2.0, palette.raised);
    }
    let ink = if lane.is_heard {
        palette.text
    } else {
        palette.weak
    };
    ui.painter_at(names.shrink2(vec2(2.0, 0.0))).text(
        names.left_center() + vec2(2.0, 0.0),
        Align2::LEFT_CENTER,
        format!("{a} · {b}"),
        FontId::proportional(11.0),
        ink.into(),
    );
    let bar = |span: &Span, thickness: f32| {
        Rect::from_x_y_ranges(
            axis.x(span.begin)..=axis.x(span.end().unwrap_or(history.end())),
            track
                .shrink2(vec2(0.0, (LANE_HEIGHT - thickness) / 2.0))
                .y_range(),
        )
    };
    for span in in_sight(&lane.spans, &axis.frames()).iter().take(400) {
        ui.painter().rect_filled(
            bar(span, 8.0),
            0.0,
            if lane.is_sensor {
                palette.note
            } else {
                palette.weak
            }
            .faded(0.45),
        );
        for (frame, callback) in [
            (Some(span.begin), Callback::Begin),
            (span.end(), Callback::End),
        ] {
            let x = frame
                .filter(|frame| axis.frames().contains(frame))
                .map(|frame| axis.x(frame));
            x.into_iter().for_each(|x| {
                _ = ui.painter().vline(
                    x,
                    track.shrink(2.0).y_range(),
                    Stroke::new(1.5, callback_color(callback, palette)),
                )
            });
        }
    }
    for body in lane
        .colliders
        .into_iter()
        .filter_map(|id| frame.body_of_collider(id))
    {
        for sleep in in_sight(history.lanes().sleeps_of(body), &axis.frames()) {
            ui.painter()
                .rect_filled(bar(sleep, 5.0), 0.0, palette.panel);
            ui.painter().text(
                bar(sleep, 5.0).left_center(),
                Align2::LEFT_CENTER,
                "z",
                FontId::proportional(10.0),
                palette.text.into(),
            );
        }
    }
    items
        .iter()
        .filter(|_| label.hovered())
        .for_each(|item| cx.hover(item.clone()));
    if label.clicked() {
        cx.send(workspace::Command::Select(
            items.map(|item| view::as_picked(cx.workspace, item)).into(),
        ));
    }
    axis.scrub(
        &ui.interact(track, label.id.with("track"), Sense::click_and_drag()),
        cx,
    );
}

/// Speed is a line and impulse is bars, each scaled to its own greatest.
fn plot(ui: &mut Ui, axis: Axis, cx: &mut Cx) {
    let (samples, palette) = (&cx.workspace.history.plot.samples, cx.palette);
    let Some(now) = samples.get(&cx.workspace.run.whole_frame().number()) else {
        return drop(widgets::hint(ui, tr!("timeline-plot-empty")));
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 46.0), Sense::click_and_drag());
    let seen = samples.range(axis.frames());
    let most = seen.clone().fold([1e-9, 1e-9], |most: [f64; 2], (_, it)| {
        [most[0].max(it.speed), most[1].max(it.impulse)]
    });
    let y =
        |value: f64, most: f64| rect.bottom() - 2.0 - (value / most) as f32 * (rect.height() - 6.0);
    for (&frame, sample) in seen.clone().filter(|(_, sample)| sample.impulse > 0.0) {
        ui.painter().vline(
            axis.x(frame),
            y(sample.impulse, most[1])..=y(0.0, 1.0),
            Stroke::new(1.5, palette.warning),
        );
    }
    ui.painter().line(
        seen.map(|(&frame, it)| pos2(axis.x(frame), y(it.speed, most[0])))
            .collect(),
        Stroke::new(1.3, palette.good),
    );
    let words = [
        tr!("timeline-speed", speed = now.speed.round()),
        tr!("callback-impulse", impulse = now.impulse.round()),
    ];
    for ((text, color), down) in words
        .into_iter()
        .zip([palette.good, palette.warning])
        .zip([0.3, 0.7])
    {
        ui.painter().text(
            rect.lerp_inside(vec2(0.0, down)) + vec2(2.0, 0.0),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(11.0),
            color.into(),
        );
    }
    axis.scrub(
        &response.on_hover_text(tr!(
            "timeline-plot-tip",
            speed = most[0].round(),
            impulse = most[1].round()
        )),
        cx,
    );
}
