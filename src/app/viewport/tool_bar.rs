//! The viewport's tool bar, and the options of the tool in hand.

mod switches;

pub use switches::switches_rect;

use egui::{Align, Area, Button, Frame, Id, Layout, Margin, Rect, RichText, Ui, UiBuilder, vec2};

use super::Viewport;
use crate::{
    app::{Cx, Features, icons, names, widgets},
    workspace::{Aim, Command, Request, Source, Tool},
};

/// The least room in which the tools share the tab bar, and the gaps at its two ends.
const TOOL_BAR_WIDTH: f32 = 400.0;
const GAP_AFTER_TAB: f32 = 6.0;
const RIGHT_MARGIN: f32 = 4.0;
/// Round the buttons, when they have a strip of their own.
const STRIP_MARGIN: Margin = Margin::symmetric(6, 3);

const BUTTON_GAP: f32 = 1.0;
const TOOL_BUTTON_SIZE: f32 = 24.0;
/// The zoom is left out if it has less room than this.
const ZOOM_WIDTH: f32 = 40.0;
const ZOOM_GAP: f32 = 4.0;
const ZOOM_TEXT_SIZE: f32 = 11.5;

/// From the edges of the scene to the plate of options, and from that to its content.
const OPTIONS_INSET: f32 = 8.0;
const OPTIONS_MARGIN: Margin = Margin::symmetric(8, 4);

impl Viewport {
    /// `tab` is the viewport's own tab, if the rest of the tab bar is free.
    pub(super) fn tool_bar(
        &mut self,
        ui: &mut Ui,
        tab: Option<Rect>,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        if let Some(strip) = room_beside_tab(ui, tab) {
            let builder = UiBuilder::new()
                .max_rect(strip)
                .layout(Layout::left_to_right(Align::Center));
            let mut bar = ui.new_child(builder);
            bar.set_clip_rect(strip);
            self.buttons(&mut bar, cx);
        } else {
            let strip = Frame::new()
                .fill(cx.palette.panel.into())
                .inner_margin(STRIP_MARGIN);
            strip.show(ui, |ui| ui.horizontal(|ui| self.buttons(ui, cx)));
        }
        self.tool_options(ui, features, cx);
        switches::show(ui, self.rect, &mut features.queries.tree, cx);
    }

    /// They float over the scene, so that choosing a tool never moves it.
    fn tool_options(&self, ui: &Ui, features: &mut Features, cx: &mut Cx) {
        let tool = cx.workspace.tool;
        // A lesson is laid out only after this, so its height is taken from the last frame.
        let lesson_height = (self.rect.top() - ui.cursor().top()).max(0.0);
        let corner = ui.cursor().min + vec2(OPTIONS_INSET, lesson_height + OPTIONS_INSET);
        let width = ui.available_width() - 2.0 * (OPTIONS_INSET + OPTIONS_MARGIN.leftf());
        let area = Area::new(Id::new(("tool options", tool)))
            .fixed_pos(corner)
            .default_width(width)
            .constrain(false);
        area.show(ui.ctx(), |ui| {
            let mut plate = Frame::popup(ui.style())
                .inner_margin(OPTIONS_MARGIN)
                .begin(ui);
            plate.content_ui.set_max_width(width);
            let has_options = plate.content_ui.horizontal_wrapped(|ui| {
                let start = ui.cursor().min;
                features.of_tool(tool).tool_options(tool, ui, cx);
                ui.cursor().min != start
            });
            // A plate is painted only when it is ended, so an empty one is never seen.
            if has_options.inner {
                plate.end(ui);
            }
        });
    }

    fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = BUTTON_GAP;
        if widgets::icon_button(ui, icons::SIDEBAR_SIMPLE, tr!("command-lists")).clicked() {
            cx.send(Request::ToggleLists);
        }
        for tool in Tool::ALL {
            let begins_a_set = matches!(tool, Tool::Select | Tool::Ray | Tool::Spawn | Tool::Move);
            if begins_a_set {
                ui.separator();
            }
            tool_button(ui, tool, cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icons::SLIDERS, tr!("panel-inspector")).clicked() {
                cx.send(Request::ToggleInspector);
            }
            camera_buttons(ui, cx);
            if matches!(cx.workspace.source, Source::Gallery(_)) {
                self.lesson_button(ui);
            }
            ui.add_space(ZOOM_GAP);
            if ui.available_width() > ZOOM_WIDTH {
                self.zoom_button(ui, cx);
            }
        });
    }

    fn lesson_button(&mut self, ui: &mut Ui) {
        let is_on = !self.hides_lesson;
        let label = tr!("viewport-lesson");
        if widgets::icon_toggle(ui, icons::GRADUATION_CAP, label, is_on).clicked() {
            self.hides_lesson = !self.hides_lesson;
        }
    }

    /// It shows the zoom, and a click goes back to 100%.
    fn zoom_button(&self, ui: &mut Ui, cx: &mut Cx) {
        let zoom = self.camera.zoom;
        let text = RichText::new(format!("{:.0}%", zoom * 100.0))
            .size(ZOOM_TEXT_SIZE)
            .color(cx.palette.weak);
        let button = ui.add(Button::new(text).frame(false));
        if button.on_hover_text(tr!("viewport-zoom-tip")).clicked() {
            cx.send(Request::Camera(Aim::Zoom(1.0 / zoom)));
        }
    }
}

/// The rest of the tab bar, if the tools fit there.
fn room_beside_tab(ui: &Ui, tab: Option<Rect>) -> Option<Rect> {
    let tab = tab?;
    let room = tab
        .with_min_x(tab.right() + GAP_AFTER_TAB)
        .with_max_x(ui.max_rect().right() - RIGHT_MARGIN);
    (room.width() >= TOOL_BAR_WIDTH).then_some(room)
}

fn tool_button(ui: &mut Ui, tool: Tool, cx: &mut Cx) {
    let name = names::of_tool(tool);
    let title = name.title.to_string();
    let is_in_hand = cx.workspace.tool == tool;
    let icon =
        |ui: &mut Ui| widgets::bare_icon(ui, name.icon, &title, is_in_hand, TOOL_BUTTON_SIZE);
    if let Err(why) = cx.workspace.allows_command(&Command::Tool(tool)) {
        let greyed = ui.add_enabled(false, icon);
        greyed.on_disabled_hover_text(why.to_string());
        return;
    }
    let button = icon(ui).on_hover_ui(|ui| {
        let key = name.key.symbol_or_name();
        ui.label(widgets::strong(format!("{title}   ( {key} )")));
        ui.label(name.hint.to_string());
    });
    if button.clicked() {
        cx.send(Command::Tool(tool));
    }
}

/// From right to left.
fn camera_buttons(ui: &mut Ui, cx: &mut Cx) {
    if widgets::icon_button(ui, icons::CORNERS_OUT, tr!("command-fit")).clicked() {
        cx.send(Request::Camera(Aim::Scene));
    }
    let follows = cx.workspace.follows_selection;
    if widgets::icon_toggle(ui, icons::VIDEO_CAMERA, tr!("command-follow"), follows).clicked() {
        cx.send(Command::Follow(!follows));
    }
}
