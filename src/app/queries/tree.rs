//! The AABB tree as a list, and a query's walk of it step by step.

use egui::{Align2, FontId, Rect, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    frame::{ShapeTest, TreeVisit},
    geometry::{Aabb, Interval, Ray, slab_test},
    physics::{TreeContent, TreeNodeId},
    rules::Query,
    view::{
        self, Drawing, Pen,
        queries::{Report, TreeRow, tree_rows},
        world,
    },
    workspace::{Command, Item},
};

const SECONDS_A_STEP: f64 = 0.6;

#[derive(Default)]
pub struct TreePanel {
    /// The visit that the walk is stopped at.
    step: Option<usize>,
    /// While it plays: when it took its last step.
    stepped_at: Option<f64>,
    /// These two last from the panel's drawing to the viewport's.
    is_shown: bool,
    hovered: Option<Aabb>,
}

impl TreePanel {
    /// Gives the step to draw the walk at, for as long as the panel is in sight.
    pub fn draw(&mut self, drawing: &mut Drawing) -> Option<usize> {
        self.hovered
            .take()
            .into_iter()
            .for_each(|bounds| drawing.rect(bounds, Pen::new(drawing.palette.selection, 2.0)));
        self.step.filter(|_| std::mem::take(&mut self.is_shown))
    }

    pub fn show(&mut self, ui: &mut Ui, report: Option<&Report>, cx: &mut Cx) {
        let rows = tree_rows(cx.workspace.frame());
        if rows.is_empty() {
            return widgets::empty_state(ui, icons::TREE_STRUCTURE, tr!("tree-empty"));
        }
        self.is_shown = true;
        let (walk, before) = (
            report.map_or(&[][..], |report| &report.inquiry.walk),
            self.step,
        );
        self.step = self
            .step
            .filter(|_| !cx.workspace.run.is_playing())
            .and_then(|step| Some(step.min(walk.len().checked_sub(1)?)));
        match report.filter(|_| !walk.is_empty()) {
            Some(report) => {
                self.controls(ui, walk.len(), cx);
                self.step
                    .into_iter()
                    .for_each(|step| working(ui, report, &walk[step], cx));
            }
            None => _ = widgets::hint(ui, tr!("tree-no-probe")),
        }
        let current = self
            .step
            .filter(|_| self.step != before)
            .and_then(|step| rows.iter().position(|row| row.id == walk[step].node));
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if let Some(place) = current {
            list = list.vertical_scroll_offset((place as f32 - 1.0).max(0.0) * widgets::ROW_HEIGHT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            rows[visible]
                .iter()
                .for_each(|row| self.row(ui, row, walk, cx))
        });
    }

    fn controls(&mut self, ui: &mut Ui, steps: usize, cx: &mut Cx) {
        let (now, before) = (ui.input(|input| input.time), self.step);
        ui.horizontal(|ui| {
            let is_playing = self.stepped_at.is_some();
            if widgets::icon_toggle(
                ui,
                if is_playing {
                    icons::PAUSE
                } else {
                    icons::PLAY
                },
                tr!("tree-play"),
                is_playing,
            )
            .clicked()
            {
                self.stepped_at = (!is_playing).then_some(now);
                self.step = self.step.filter(|step| step + 1 < steps).or(Some(0));
            }
            if widgets::icon_button(ui, icons::SKIP_FORWARD, tr!("tree-next")).clicked() {
                self.step = Some(self.step.map_or(0, |step| (step + 1).min(steps - 1)));
            }
            let mut place = self.step.map_or(0, |step| step + 1);
            ui.spacing_mut().slider_width = (ui.available_width() - 90.0).max(40.0);
            if ui
                .add(egui::Slider::new(&mut place, 0..=steps).suffix(format!(" / {steps}")))
                .on_hover_text(tr!("tree-slider-tip"))
                .changed()
            {
                (self.step, self.stepped_at) = (place.checked_sub(1), None);
            }
        });
        match (self.stepped_at, self.step.filter(|step| step + 1 < steps)) {
            (Some(then), Some(step)) if now - then > SECONDS_A_STEP => {
                (self.step, self.stepped_at) = (Some(step + 1), Some(now))
            }
            (Some(_), Some(_)) => ui.ctx().request_repaint(),
            _ => self.stepped_at = None,
        }
        if self.step.is_some() && self.step != before {
            cx.send(Command::Play(false));
        }
    }

    fn row(&mut self, ui: &mut Ui, row: &TreeRow, walk: &[TreeVisit], cx: &mut Cx) {
        let frame = cx.workspace.frame();
        let (node, visited) = (
            frame.world().tree().node(row.id),
            walk.iter().position(|visit| visit.node == row.id),
        );
        let (name, item) = name_of(row.id, cx);
        let is_lit = item
            .as_ref()
            .is_some_and(|item| cx.workspace.is_hovered(item));
        let response = widgets::row(ui, &name, visited.is_some() && visited == self.step, is_lit);
        let line = response
            .rect
            .with_min_x(response.rect.left() + 3.0 + (9.0 * row.depth as f32).min(140.0));
        let (icon, color) =
            match visited.filter(|&visited| self.step.is_none_or(|step| visited <= step)) {
                Some(visited) if walk[visited].entered => (icons::CHECK, cx.palette.good),
                Some(_) => (icons::SCISSORS, cx.palette.error),
                None => (icons::DOT_OUTLINE, cx.palette.weak),
            };
        widgets::clipped_text(ui, line, icon, color);
        let end = widgets::clipped_text(
            ui,
            line.with_min_x(line.left() + 17.0),
            name,
            cx.palette.text,
        );
        if node.height > 0 {
            widgets::clipped_text(
                ui,
                line.with_min_x(end + 8.0),
                tr!("tree-shape", height = node.height, balance = row.balance),
                cx.palette.weak,
            );
        }
        if response.hovered() {
            self.hovered = Some(world::in_pixels(node.aabb));
            item.into_iter().for_each(|item| cx.hover(item));
        }
        if response.clicked() && visited.is_some() {
            self.step = visited;
            cx.send(Command::Play(false));
        }
    }
}

fn name_of(id: TreeNodeId, cx: &Cx) -> (String, Option<Item>) {
    match cx.workspace.frame().world().tree().node(id).content {
        TreeContent::Children(_) => (tr!("tree-branch", number = id.index()), None),
        TreeContent::Fixture(fixture) => {
            let item = Item::Collider(cx.workspace.frame().marks(fixture).collider);
            (view::item_name(cx.workspace, &item), Some(item))
        }
    }
}

fn working(ui: &mut Ui, report: &Report, visit: &TreeVisit, cx: &Cx) {
    let (name, _) = name_of(visit.node, cx);
    ui.label(match (visit.entered, visit.test.map(|(_, test)| test)) {
        (false, _) => tr!("tree-pruned", name = name),
        (true, None) => tr!("tree-entered", name = name),
        (_, Some(ShapeTest::Hit(fraction))) if matches!(report.query, Query::Ray { .. }) => {
            tr!("tree-hit-at", name = name, fraction = fraction)
        }
        (_, Some(ShapeTest::Hit(_) | ShapeTest::Repeat)) => tr!("tree-hit", name = name),
        (_, Some(ShapeTest::Missed)) => tr!("tree-missed", name = name),
        (_, Some(ShapeTest::MaskedOut)) => tr!("tree-masked", name = name),
    });
    let Query::Ray { from, to, .. } = report.query else {
        return;
    };
    let slabs = slab_test(
        &Ray {
            start: from,
            end: to,
        },
        &world::in_pixels(cx.workspace.frame().world().tree().node(visit.node).aabb),
    );
    let left = slabs
        .overlap
        .filter(|it| it.enter <= visit.reach)
        .map(|it| Interval {
            exit: it.exit.min(visit.reach),
            ..it
        });
    let rows = [
        ("x".to_owned(), slabs.x),
        ("y".to_owned(), slabs.y),
        (
            tr!("tree-ray"),
            Some(Interval {
                enter: 0.0,
                exit: visit.reach,
            }),
        ),
        (tr!("tree-overlap"), left),
    ];
    ui.spacing_mut().item_spacing.y = 1.0;
    for ((name, interval), color) in rows.into_iter().zip([
        cx.palette.note,
        cx.palette.note,
        cx.palette.probe,
        cx.palette.good,
    ]) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 13.0), Sense::hover());
        let write = |at, align, text: String| {
            ui.painter().text(
                at,
                align,
                text,
                FontId::proportional(11.0),
                cx.palette.text.into(),
            )
        };
        write(rect.left_center(), Align2::LEFT_CENTER, name);
        let numbers = interval.map_or_else(
            || tr!("tree-none"),
            |it| format!("{:.2} … {:.2}", it.enter, it.exit).replace("inf", "∞"),
        );
        write(rect.right_center(), Align2::RIGHT_CENTER, numbers);
        let track = rect
            .with_min_x(rect.left() + 52.0)
            .with_max_x(rect.right() - 84.0)
            .shrink2(vec2(0.0, 3.0));
        ui.painter().rect_filled(track, 2.0, cx.palette.raised);
        let x = |fraction: f64| track.left() + track.width() * fraction.clamp(0.0, 1.0) as f32;
        interval.into_iter().for_each(|it| {
            _ = ui.painter().rect_filled(
                Rect::from_x_y_ranges(x(it.enter)..=x(it.exit), track.y_range()),
                2.0,
                color,
            )
        });
        response.on_hover_text(tr!("tree-slab-tip"));
    }
    ui.add_space(3.0);
}
