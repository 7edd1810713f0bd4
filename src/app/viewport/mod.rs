//! The scene in its panel: the camera, the pointer, and what each feature draws.

mod banner;
#[cfg(test)]
mod camera_tests;
mod chrome;
mod signs;
mod steering;
mod tool_bar;

use egui::{Context, Pos2, Rangef, Rect, Response, Sense, Ui};

use super::{Cx, Features, attach, paint, platform::report};
use crate::{
    geometry::{Aabb, Vec2},
    view::{Camera, Drawing, Palette, world},
    workspace::{Aim, Command, Item, Overlay, Source, Tool, Workspace, viewing::GameCamera},
};

/// Points of screen left free round what is fitted.
const FIT_MARGIN: f64 = 28.0;

/// Shown round the game's picture so that its frame is seen, as a share of its height.
const GAME_CAMERA_MARGIN: f64 = 0.02;

/// Pixels of world that are shown round a selection, however small it is.
const LEAST_SURROUNDINGS: f64 = 40.0;
/// Points of screen within which a right click counts as on a collider.
const PICK_REACH: f64 = 4.0;

#[derive(Clone, Copy)]
enum Fit {
    WithMargin(Aabb),
    Exactly(Aabb),
}

/// A recording opens at a later frame, when things may have flown far off. Its first one tells
/// where the game is.
fn first_view(workspace: &Workspace) -> Aabb {
    if workspace.run.is_replay() && workspace.loaded_scene().is_none() {
        let first = workspace.run.history().cursor(0);
        return world::first_view(first.frame(), workspace.scene());
    }
    world::first_view(workspace.frame(), workspace.scene())
}

pub struct Viewport {
    camera: Camera,
    rect: Rect,
    /// Carried out when the viewport's size is next known.
    aims: Vec<Aim>,
    /// The whole scene stays fitted, whatever happens to the panel's size, until the user moves
    /// the camera.
    fitted: Option<Fit>,
    /// As of the last frame of the window. See [`Workspace::loaded_scene`].
    loaded_scene: Option<String>,
    game_camera: Option<GameCamera>,
    /// What the signs covered in the last frame of the window.
    signs_rect: Rect,
    banner: banner::BannerPlate,
    drag: Option<steering::Drag>,
    pointer_at: Option<Vec2>,
    menu_at: Vec2,
    hides_lesson: bool,
    drawing: Drawing,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            rect: Rect::ZERO,
            aims: vec![Aim::FirstView],
            fitted: None,
            loaded_scene: None,
            game_camera: None,
            signs_rect: Rect::NOTHING,
            banner: banner::BannerPlate::default(),
            drag: None,
            pointer_at: None,
            menu_at: Vec2::ZERO,
            hides_lesson: false,
            drawing: Drawing::new(Camera::default(), &Palette::DARK),
        }
    }
}

impl Viewport {
    pub fn aim(&mut self, aim: Aim) {
        self.aims.push(aim);
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// How far down a card that spans these columns of the window may reach, without covering the
    /// switches or the signs.
    pub fn floor_between(&self, ctx: &Context, columns: Rangef) -> f32 {
        let mut floor = self.rect.bottom();
        for plate in [tool_bar::switches_rect(ctx), self.signs_rect] {
            if plate.is_positive() && plate.x_range().intersects(columns) {
                floor = floor.min(plate.top());
            }
        }
        floor
    }

    /// The part of the world that is on show.
    pub fn visible_area(&self) -> Aabb {
        self.camera.visible()
    }

    pub fn pointer_at(&self) -> Option<Vec2> {
        self.pointer_at
    }

    #[cfg(test)]
    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub fn on_screen(&self, world: Vec2) -> Pos2 {
        let at = self.camera.screen_of(world);
        self.rect.min + egui::vec2(at.x as f32, at.y as f32)
    }

    /// A place in the window, counted from the viewport's corner.
    fn local(&self, at: Pos2) -> Vec2 {
        Vec2::new(
            f64::from(at.x - self.rect.min.x),
            f64::from(at.y - self.rect.min.y),
        )
    }

    /// `tab` is its own tab, if the rest of the tab bar is free.
    pub fn show(&mut self, ui: &mut Ui, tab: Option<Rect>, features: &mut Features, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.tool_bar(ui, tab, features, cx);
        self.lesson(ui, cx);
        self.rect = ui.available_rect_before_wrap();
        let response = ui.interact(
            self.rect,
            egui::Id::new("viewport"),
            Sense::CLICK | Sense::DRAG,
        );
        self.camera.size = self.local(self.rect.max).max(Vec2::ONE);
        // The tool bar has already shown the old zoom.
        if !self.aims.is_empty() {
            ui.ctx().request_repaint();
        }
        self.game_camera = cx.workspace.game_camera();
        self.notice_loaded_scene(cx.workspace);
        self.take_aim(cx.workspace);
        self.steer(&response, cx);
        self.offer_pointer(&response, features, cx);
        self.context_menu(&response, features, cx);

        ui.painter().rect_filled(self.rect, 0.0, cx.palette.canvas);
        let lines = self.draw(features, cx);
        paint::paint(
            ui.painter(),
            self.rect,
            &self.drawing,
            &[self.signs_rect, self.banner.covered()],
        );
        self.signs_rect = self.signs(ui, cx);
        self.coordinates(ui, &lines, cx);
        self.advice(ui, cx);
        attach::waiting_card(ui, self.rect, cx);
        self.tallies(ui, cx);
        self.banner.show(ui, self.rect, cx);
        report::name(ui.ctx(), self.on_screen(Vec2::ZERO), || {
            format!(
                "@camera {}",
                self.camera.zoom * f64::from(ui.pixels_per_point())
            )
        });
    }

    /// A view that was fitted to one scene is fitted to the one that takes its place.
    fn notice_loaded_scene(&mut self, workspace: &Workspace) {
        let loaded_scene = workspace.loaded_scene();
        if loaded_scene == self.loaded_scene.as_deref() {
            return;
        }
        self.loaded_scene = loaded_scene.map(str::to_owned);
        if matches!(self.fitted, Some(Fit::WithMargin(_))) {
            self.fitted = Some(Fit::WithMargin(world::home_view(workspace)));
        }
    }

    fn take_aim(&mut self, workspace: &Workspace) {
        for aim in std::mem::take(&mut self.aims) {
            self.fitted = None;
            match aim {
                Aim::FirstView => self.fitted = Some(Fit::WithMargin(first_view(workspace))),
                Aim::Scene => self.fitted = Some(Fit::WithMargin(world::home_view(workspace))),
                Aim::Area(area) => self.fitted = Some(Fit::Exactly(area)),
                Aim::Selection => {
                    if let Some(bounds) = world::selection_bounds(workspace) {
                        let surroundings = bounds.size().min_element() / 2.0 + LEAST_SURROUNDINGS;
                        self.camera.fit(bounds.grown(surroundings), FIT_MARGIN);
                    }
                }
                Aim::Zoom(factor) => self.camera.zoom_at(self.camera.size / 2.0, factor),
            }
        }
        if workspace.follows_selection
            && self.drag.is_none()
            && let Some(followed) = world::selection_bounds(workspace)
        {
            self.camera.center = followed.center();
            self.fitted = None;
        }
        if workspace.viewing.follows_game_camera
            && let Some(camera) = self.game_camera
        {
            let seen = camera.bounds();
            self.fitted = Some(Fit::Exactly(seen.grown(seen.size().y * GAME_CAMERA_MARGIN)));
        }
        match self.fitted {
            Some(Fit::WithMargin(bounds)) => self.camera.fit(bounds, FIT_MARGIN),
            Some(Fit::Exactly(area)) => self.camera.show_area(area),
            None => {}
        }
    }

    /// Gives the places of the grid's lines.
    fn draw(&mut self, features: &mut Features, cx: &Cx) -> [Vec<f64>; 2] {
        let drawing = &mut self.drawing;
        let workspace = cx.workspace;
        drawing.reset(self.camera, cx.palette);
        let lines = if workspace.shows(Overlay::Grid) {
            world::grid(drawing)
        } else {
            Default::default()
        };
        // Those that are offered the pointer first are drawn last, on top.
        for feature in features.all().into_iter().rev() {
            feature.draw_under(drawing, cx);
        }
        let is_lesson =
            matches!(workspace.source, Source::Gallery(_)) && workspace.project().is_none();
        if workspace.shows(Overlay::Screen) && !is_lesson && workspace.tuning().is_none() {
            world::screen(drawing, self.game_camera, workspace.scene().settings.screen);
        }
        world::WorldView::of(workspace).draw(drawing);
        for feature in features.all().into_iter().rev() {
            feature.draw(drawing, cx);
        }
        lines
    }

    fn context_menu(&mut self, response: &Response, features: &mut Features, cx: &mut Cx) {
        if cx.workspace.tool == Tool::Play {
            return;
        }
        if response.secondary_clicked() {
            self.menu_at = self.pointer_at.unwrap_or(self.camera.center);
            let under = world::pick(cx.workspace, self.menu_at, self.drawing.span(PICK_REACH));
            let item = under
                .map(|collider| crate::view::as_picked(cx.workspace, Item::Collider(collider)));
            if let Some(item) = item.filter(|item| !cx.workspace.is_selected(item)) {
                cx.send(Command::Select(vec![item]));
            }
        }
        response.context_menu(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for feature in features.all() {
                feature.context_menu(self.menu_at, ui, cx);
            }
        });
    }
}
