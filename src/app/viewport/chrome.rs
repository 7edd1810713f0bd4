//! What frames the scene: the tool bar, a lesson, the grid's numbers, and advice on an empty scene.

use egui::{
    Align, Align2, FontId, Frame, Layout, Margin, Rect, RichText, Ui, UiBuilder, pos2, vec2,
};

use super::Viewport;
use crate::{
    app::{Cx, Features, icons, names, widgets},
    geometry::Vec2,
    workspace::{Aim, Command, Overlay, Request, Source, Tool, gallery},
};

/// The least room in which the tools share the tab bar, and the room for the switches of overlays.
const TOOL_BAR_WIDTH: f32 = 400.0;
const OVERLAY_BUTTONS_WIDTH: f32 = 100.0;

impl Viewport {
    pub(super) fn tool_bar(
        &mut self,
        ui: &mut Ui,
        tab: Option<Rect>,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        let beside_tab = tab.map(|tab| {
            Rect::from_x_y_ranges(
                tab.right() + 6.0..=ui.max_rect().right() - 4.0,
                tab.y_range(),
            )
        });
        if let Some(strip) = beside_tab.filter(|strip| strip.width() >= TOOL_BAR_WIDTH) {
            let mut bar = ui.new_child(
                UiBuilder::new()
                    .max_rect(strip)
                    .layout(Layout::left_to_right(Align::Center)),
            );
            bar.set_clip_rect(strip);
            self.buttons(&mut bar, cx);
        } else {
            let strip = Frame::new()
                .fill(cx.palette.panel.into())
                .inner_margin(Margin::symmetric(6, 3));
            strip.show(ui, |ui| ui.horizontal(|ui| self.buttons(ui, cx)));
        }
        // The options float over the scene, so that choosing a tool never moves it.
        let corner = ui.cursor().min + vec2(0.0, self.lesson_height(ui)) + vec2(8.0, 8.0);
        let area =
            egui::Area::new(egui::Id::new(("tool options", cx.workspace.tool))).fixed_pos(corner);
        let width = ui.available_width() - 32.0;
        area.default_width(width)
            .constrain(false)
            .show(ui.ctx(), |ui| {
                let mut plate = Frame::popup(ui.style())
                    .inner_margin(Margin::symmetric(8, 4))
                    .begin(ui);
                plate.content_ui.set_max_width(width);
                let has_options = plate.content_ui.horizontal_wrapped(|ui| {
                    let start = ui.cursor().min;
                    features
                        .of_tool(cx.workspace.tool)
                        .tool_options(cx.workspace.tool, ui, cx);
                    ui.cursor().min != start
                });
                if has_options.inner {
                    plate.end(ui);
                }
            });
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = 1.0;
        if widgets::icon_button(ui, icons::SIDEBAR_SIMPLE, tr!("command-lists")).clicked() {
            cx.send(Request::ToggleLists);
        }
        for tool in Tool::ALL {
            tool_button(ui, tool, cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icons::SLIDERS, tr!("panel-inspector")).clicked() {
                cx.send(Request::ToggleInspector);
            }
            self.camera_buttons(ui, cx);
            overlay_buttons(ui, cx);
        });
    }

    fn lesson_height(&self, ui: &Ui) -> f32 {
        (self.rect.top() - ui.cursor().top()).max(0.0)
    }

    /// From right to left.
    fn camera_buttons(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if widgets::icon_button(ui, icons::CORNERS_OUT, tr!("command-fit")).clicked() {
            cx.send(Request::Camera(Aim::Scene));
        }
        let follows = cx.workspace.follows_selection;
        if widgets::icon_toggle(ui, icons::VIDEO_CAMERA, tr!("command-follow"), follows).clicked() {
            cx.send(Command::Follow(!follows));
        }
        if matches!(cx.workspace.source, Source::Gallery(_)) {
            let button = widgets::icon_toggle(
                ui,
                icons::GRADUATION_CAP,
                tr!("viewport-lesson"),
                !self.hides_lesson,
            );
            self.hides_lesson ^= button.clicked();
        }
        ui.add_space(4.0);
        if ui.available_width() > OVERLAY_BUTTONS_WIDTH + 40.0 {
            let zoom = RichText::new(format!("{:.0}%", self.camera.zoom * 100.0))
                .size(11.5)
                .color(cx.palette.weak);
            if ui
                .add(egui::Button::new(zoom).frame(false))
                .on_hover_text(tr!("viewport-zoom-tip"))
                .clicked()
            {
                cx.send(Request::Camera(Aim::Zoom(1.0 / self.camera.zoom)));
            }
        }
    }

    pub(super) fn lesson(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (Source::Gallery(exhibit), false) = (&cx.workspace.source, self.hides_lesson) else {
            return;
        };
        let next = gallery::all()
            .iter()
            .skip_while(|other| other.name != exhibit.name)
            .nth(1);
        let strip = Frame::new().fill(cx.palette.canvas.towards(cx.palette.accent, 0.13).into());
        strip.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if let Some(next) = next {
                    let label = tr!("viewport-next-lesson", title = next.title.clone());
                    if widgets::icon_button(ui, icons::ARROW_RIGHT, label).clicked() {
                        cx.send(Command::Open(Source::Gallery(next)));
                    }
                }
                let text = RichText::new(exhibit.lesson.to_string()).size(12.5);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.add(egui::Label::new(text).wrap())
                });
            });
        });
    }

    /// Numbers along the lower and left edges, for every other line of the grid.
    pub(super) fn coordinates(&self, ui: &Ui, [upright, level]: &[Vec<f64>; 2], cx: &Cx) {
        let (painter, step) = (ui.painter_at(self.rect), self.camera.grid_step());
        let decimals = (-step.log10()).ceil().max(0.0) as usize;
        let write = |at, align, value: f64| {
            if (value / step).round() % 2.0 == 0.0 {
                let color = cx.palette.weak.faded(0.75).into();
                painter.text(
                    at,
                    align,
                    format!("{value:.decimals$}"),
                    FontId::proportional(10.0),
                    color,
                );
            }
        };
        for &x in upright {
            let at = pos2(
                self.on_screen(Vec2::splat(x)).x + 3.0,
                self.rect.bottom() - 2.0,
            );
            write(at, Align2::LEFT_BOTTOM, x);
        }
        for &y in level {
            let at = pos2(
                self.rect.left() + 3.0,
                self.on_screen(Vec2::splat(y)).y - 1.0,
            );
            if at.y < self.rect.bottom() - 16.0 {
                write(at, Align2::LEFT_BOTTOM, y);
            }
        }
    }

    /// Handlers' counters and flags, in the upper right corner, as a game would show its score.
    pub(super) fn tallies(&self, ui: &Ui, cx: &Cx) {
        let mut lines = crate::view::world::tallies(cx.workspace.frame());
        lines.truncate(8);
        let (corner, font) = (
            self.rect.right_top() + vec2(-10.0, 8.0),
            FontId::monospace(12.0),
        );
        ui.painter_at(self.rect).text(
            corner,
            Align2::RIGHT_TOP,
            lines.join("\n"),
            font,
            cx.palette.text.into(),
        );
    }

    pub(super) fn advice(&self, ui: &Ui, cx: &Cx) {
        let advice = match (
            cx.workspace.frame().colliders().next(),
            cx.workspace.project(),
        ) {
            (Some(_), _) => return,
            (None, Some(_)) => tr!("viewport-no-colliders"),
            (None, None) if cx.workspace.prefab_names().next().is_some() => return,
            (None, None) => tr!("viewport-empty"),
        };
        let text = ui.painter().layout(
            advice,
            FontId::proportional(13.0),
            cx.palette.weak.into(),
            300.0,
        );
        ui.painter_at(self.rect).galley(
            self.rect.center() - text.size() / 2.0,
            text,
            cx.palette.weak.into(),
        );
    }
}

/// From right to left.
fn overlay_buttons(ui: &mut Ui, cx: &mut Cx) {
    if ui.available_width() < OVERLAY_BUTTONS_WIDTH {
        return;
    }
    for (overlay, icon) in [
        (Overlay::Sprites, icons::IMAGE),
        (Overlay::Sensors, icons::SCAN),
        (Overlay::Contacts, icons::ARROWS_IN_LINE_HORIZONTAL),
        (Overlay::Tree, icons::TREE_STRUCTURE),
    ] {
        let is_on = cx.workspace.shows(overlay);
        if widgets::icon_toggle(
            ui,
            icon,
            tr!("viewport-overlay", name = names::of_overlay(overlay).0),
            is_on,
        )
        .clicked()
        {
            cx.send(Command::Overlay(overlay, !is_on));
        }
    }
}

fn tool_button(ui: &mut Ui, tool: Tool, cx: &mut Cx) {
    if matches!(tool, Tool::Select | Tool::Ray | Tool::Spawn | Tool::Move) {
        ui.separator();
    }
    let name = names::of_tool(tool);
    let title = name.title.to_string();
    let button = widgets::bare_icon(ui, name.icon, &title, cx.workspace.tool == tool, 24.0)
        .on_hover_ui(|ui| {
            ui.label(widgets::strong(format!(
                "{title}   ( {} )",
                name.key.symbol_or_name()
            )));
            ui.label(name.hint.to_string());
        });
    if button.clicked() {
        cx.send(Command::Tool(tool));
    }
}
