//! What frames the scene: a lesson, the grid's numbers, handlers' tallies, and advice on an empty
//! scene.

use egui::{Align, Align2, FontId, Frame, Label, Layout, Margin, Pos2, RichText, Ui, pos2, vec2};

use super::Viewport;
use crate::{
    app::{Cx, icons, widgets},
    geometry::Vec2,
    view::world,
    workspace::{
        Command, Dialog, Request, Source, Tool, Workspace,
        gallery::{self, Exhibit, Section},
    },
};

/// How far the lesson's background is from the canvas's colour to the accent's.
const LESSON_TINT: f32 = 0.13;
const LESSON_MARGIN: Margin = Margin::symmetric(10, 6);
const LESSON_TEXT_SIZE: f32 = 12.5;

const COORDINATE_FONT: FontId = FontId::proportional(10.0);
const COORDINATE_OPACITY: f32 = 0.75;
/// From the foot of an upright line, and from the left end of a level one.
const X_NUMBER_OFFSET: egui::Vec2 = vec2(3.0, -2.0);
const Y_NUMBER_OFFSET: egui::Vec2 = vec2(3.0, -1.0);
/// The numbers up the left edge keep out of the strip that those along the bottom take.
const X_NUMBERS_HEIGHT: f32 = 16.0;

const MOST_TALLIES: usize = 8;
const TALLY_FONT: FontId = FontId::monospace(12.0);
const TALLY_OFFSET: egui::Vec2 = vec2(-10.0, 8.0);

const ADVICE_FONT: FontId = FontId::proportional(13.0);
const ADVICE_WIDTH: f32 = 300.0;
const ADVICE_MARGIN: f32 = 6.0;

impl Viewport {
    pub(super) fn lesson(&self, ui: &mut Ui, cx: &mut Cx) {
        let Source::Gallery(exhibit) = cx.workspace.source else {
            return;
        };
        if self.hides_lesson {
            return;
        }
        let tint = cx.palette.canvas.towards(cx.palette.accent, LESSON_TINT);
        let strip = Frame::new().fill(tint.into()).inner_margin(LESSON_MARGIN);
        strip.show(ui, |ui| {
            // From the right, so that the text wraps in what the button leaves.
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                next_lesson_button(ui, exhibit, cx);
                if exhibit.section == Section::Start {
                    open_project_button(ui, cx);
                }
                let text = RichText::new(exhibit.lesson.to_string()).size(LESSON_TEXT_SIZE);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add(Label::new(text).wrap());
                });
            });
        });
    }

    /// Numbers along the lower and left edges, for every other line of the grid.
    pub(super) fn coordinates(&self, ui: &Ui, [xs, ys]: &[Vec<f64>; 2], cx: &Cx) {
        let painter = ui.painter_at(self.rect);
        let color = cx.palette.weak.faded(COORDINATE_OPACITY).into();
        let step = self.camera.grid_step();
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let is_numbered = |value: f64| (value / step).round() % 2.0 == 0.0;
        let write = |at: Pos2, value: f64| {
            let text = format!("{value:.decimals$}");
            painter.text(at, Align2::LEFT_BOTTOM, text, COORDINATE_FONT, color);
        };

        for &x in xs {
            let foot = pos2(self.on_screen(Vec2::new(x, 0.0)).x, self.rect.bottom());
            if is_numbered(x) {
                write(foot + X_NUMBER_OFFSET, x);
            }
        }
        for &y in ys {
            let left_end = pos2(self.rect.left(), self.on_screen(Vec2::new(0.0, y)).y);
            let at = left_end + Y_NUMBER_OFFSET;
            if is_numbered(y) && at.y < self.rect.bottom() - X_NUMBERS_HEIGHT {
                write(at, y);
            }
        }
    }

    /// Handlers' counters and flags, in the upper right corner, as a game would show its score.
    pub(super) fn tallies(&self, ui: &Ui, cx: &Cx) {
        let mut lines = world::tallies(cx.workspace.frame());
        lines.truncate(MOST_TALLIES);
        ui.painter_at(self.rect).text(
            self.rect.right_top() + TALLY_OFFSET,
            Align2::RIGHT_TOP,
            lines.join("\n"),
            TALLY_FONT,
            cx.palette.text.into(),
        );
    }

    pub(super) fn advice(&self, ui: &Ui, cx: &Cx) {
        let Some(advice) = advice_on_empty_scene(cx.workspace) else {
            return;
        };
        let painter = ui.painter_at(self.rect);
        let color = cx.palette.weak.into();
        let text = painter.layout(advice, ADVICE_FONT, color, ADVICE_WIDTH);
        // A game's art may be behind it.
        let place = egui::Rect::from_center_size(self.rect.center(), text.size());
        painter.rect_filled(
            place.expand(ADVICE_MARGIN),
            ADVICE_MARGIN,
            cx.palette.canvas,
        );
        painter.galley(place.min, text, color);
    }
}

fn open_project_button(ui: &mut Ui, cx: &mut Cx) {
    let label = format!("{}  {}", icons::FOLDER_OPEN, tr!("start-open-project"));
    if widgets::primary_button(ui, label).clicked() {
        cx.send(Request::Dialog(Dialog::OpenProject));
    }
}

fn next_lesson_button(ui: &mut Ui, current: &Exhibit, cx: &mut Cx) {
    let mut from_current = gallery::all()
        .iter()
        .skip_while(|exhibit| exhibit.name != current.name);
    let Some(next) = from_current.nth(1) else {
        return;
    };
    let label = tr!("viewport-next-lesson", title = next.title.clone());
    if widgets::icon_button(ui, icons::ARROW_RIGHT, label).clicked() {
        cx.send(Command::Open(Source::Gallery(next)));
    }
}

fn advice_on_empty_scene(workspace: &Workspace) -> Option<String> {
    if workspace.frame().colliders().next().is_some() {
        return None;
    }
    // It would cover the game's menu.
    if workspace.tool == Tool::Play || workspace.run.is_replay() {
        return None;
    }
    if workspace.has_other_scenes() {
        return Some(tr!("viewport-no-colliders-play"));
    }
    if workspace.project().is_some() {
        return Some(tr!("viewport-no-colliders"));
    }
    // A scene with prefabs of its own is meant to be filled with them.
    if workspace.prefab_names().next().is_some() {
        return None;
    }
    Some(tr!("viewport-empty"))
}
