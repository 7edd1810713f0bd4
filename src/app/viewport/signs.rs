//! The signs in the scene's lower right corner, which say how it is being looked at: what is
//! hidden, which scene a script has loaded and by what input, and whether the view goes with the
//! game's camera. Also whether the run is about to be replaced.

use egui::{
    Align, Frame, Id, Label, Layout, Margin, ProgressBar, Rect, RichText, Sense, Stroke,
    StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use super::Viewport;
use crate::{
    app::{Cx, icons},
    view::attach::Backdrop,
    view::{Color, history::RerunSign, panels::hidden_sign},
    workspace::Overlay,
    workspace::{
        Command, Source, Tool,
        scripting::{self, WayIn},
        viewing,
    },
};

/// From the scene's edges. It clears the grid's numbers along the bottom.
const INSET: Vec2 = vec2(8.0, 18.0);
const GAP: f32 = 4.0;
const PLATE_MARGIN: Margin = Margin::symmetric(6, 3);
const PLATE_HEIGHT: f32 = 28.0;
const TEXT_SIZE: f32 = 12.0;
const PROGRESS_BAR_SIZE: Vec2 = vec2(80.0, 6.0);
/// Of the line around a scene whose run is outdated.
const OUTDATED_EDGE_WIDTH: f32 = 2.0;

impl Viewport {
    /// Gives the area that they cover.
    pub(super) fn signs(&self, ui: &mut Ui, cx: &mut Cx) -> Rect {
        // A click that misses a sign's button must not reach the scene under it.
        if self.signs_rect.is_positive() {
            ui.interact(
                self.signs_rect,
                Id::new("viewport signs"),
                Sense::CLICK | Sense::DRAG,
            );
        }
        let mut column = Column {
            free: self.rect.shrink2(INSET),
            covered: Rect::NOTHING,
        };
        if self.game_camera.is_some() {
            column.add(ui, "camera", cx.palette.border, cx, camera_switch);
        }
        // These two would cover a game's own controls, and swallow the clicks on them.
        let is_playing = cx.workspace.tool == Tool::Play;
        let is_real = cx.workspace.frame().real_engine().is_some();
        if cx.workspace.shows(Overlay::Sprites)
            && let Some(note) = Backdrop::note_on_age(cx.workspace)
        {
            column.add(ui, "picture", cx.palette.border, cx, |ui, _| {
                ui.label(small(note));
            });
        }
        if !is_playing
            && !is_real
            && let Some(file) = cx.workspace.loaded_scene()
        {
            column.add(ui, "scene", cx.palette.note, cx, |ui, cx| {
                loaded_scene(ui, file, cx);
            });
        }
        if !is_playing && let Some(way) = &cx.workspace.scripting.way_in {
            column.add(ui, "way in", cx.palette.note, cx, |ui, cx| {
                way_in(ui, way, cx);
            });
        }
        if let Some(text) = hidden_sign(cx.workspace) {
            column.add(ui, "hidden", cx.palette.warning, cx, |ui, cx| {
                hidden(ui, &text, cx);
            });
        }
        if let Some(sign) = RerunSign::of(&cx.workspace.run) {
            let mut edge = cx.palette.note;
            if sign.warning.is_some() {
                edge = cx.palette.warning;
                let stroke = Stroke::new(OUTDATED_EDGE_WIDTH, edge);
                ui.painter()
                    .rect_stroke(self.rect, 0.0, stroke, StrokeKind::Inside);
            }
            column.add(ui, "rerun", edge, cx, |ui, cx| rerun(ui, sign, cx));
        }
        column.covered
    }
}

/// Stacks plates upwards from a corner.
struct Column {
    free: Rect,
    covered: Rect,
}

impl Column {
    /// The content is laid out from right to left.
    fn add(
        &mut self,
        ui: &mut Ui,
        id: &str,
        edge: Color,
        cx: &mut Cx,
        content: impl FnOnce(&mut Ui, &mut Cx),
    ) {
        let row = self.free.with_min_y(self.free.bottom() - PLATE_HEIGHT);
        let builder = UiBuilder::new()
            .id_salt(id)
            .max_rect(row)
            .layout(Layout::right_to_left(Align::Center));
        let plate = Frame::new()
            .fill(cx.palette.panel.into())
            .stroke(Stroke::new(1.0, edge))
            .corner_radius(6)
            .inner_margin(PLATE_MARGIN);
        let shown = plate.show(&mut ui.new_child(builder), |ui| content(ui, cx));
        self.covered = self.covered.union(shown.response.rect);
        self.free.max.y = shown.response.rect.top() - GAP;
    }
}

fn small(text: String) -> RichText {
    RichText::new(text).size(TEXT_SIZE)
}

fn camera_switch(ui: &mut Ui, cx: &mut Cx) {
    let mut follows = cx.workspace.viewing.follows_game_camera;
    let switch = ui.checkbox(&mut follows, small(tr!("command-follow-game")));
    if switch
        .on_hover_text(tr!("viewport-follow-game-tip"))
        .changed()
    {
        cx.send(viewing::Command::FollowGameCamera(follows));
    }
}

fn loaded_scene(ui: &mut Ui, file: &str, cx: &mut Cx) {
    let workspace = cx.workspace;
    // A recording has no project to open it from.
    if let Some(project) = workspace.project() {
        let button = ui.button(small(tr!("viewport-open-loaded")));
        if button
            .on_hover_text(tr!("viewport-open-loaded-tip"))
            .clicked()
        {
            cx.send(Command::Open(Source::InProject(
                project.clone(),
                file.to_owned(),
            )));
        }
    }
    let text = tr!(
        "viewport-loaded",
        loaded = workspace.title(),
        opened = workspace.document_title()
    );
    ui.add(Label::new(small(text)).truncate());
}

fn way_in(ui: &mut Ui, way: &WayIn, cx: &mut Cx) {
    let button = ui.button(small(tr!("input-forget")));
    if button.on_hover_text(tr!("input-forget-tip")).clicked() {
        cx.send(scripting::Command::ForgetWayIn);
    }
    ui.add(Label::new(small(way.summary.to_string())).truncate());
}

fn rerun(ui: &mut Ui, sign: RerunSign, cx: &mut Cx) {
    let button = ui.button(small(sign.button.title));
    if button.on_hover_text(sign.button.tip).clicked() {
        cx.send(sign.button.command);
    }
    if let Some(share) = sign.share_done {
        let bar = ProgressBar::new(share)
            .desired_width(PROGRESS_BAR_SIZE.x)
            .desired_height(PROGRESS_BAR_SIZE.y);
        ui.add(bar);
    }
    ui.add(Label::new(small(sign.status)).truncate());
    if let Some(warning) = sign.warning {
        ui.add(Label::new(small(warning).color(cx.palette.warning)).truncate());
    }
}

fn hidden(ui: &mut Ui, text: &str, cx: &mut Cx) {
    if ui.button(small(tr!("hiding-show-all"))).clicked() {
        cx.send(viewing::Command::ShowAll);
    }
    let label = small(format!("{}  {text}", icons::EYE_SLASH)).color(cx.palette.warning);
    ui.add(Label::new(label).truncate())
        .on_hover_text(tr!("hiding-sign-tip"));
}
