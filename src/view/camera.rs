//! Which part of the world a viewport shows. The screen is in points from the viewport's top left,
//! with y down.

use crate::{
    geometry::{Aabb, Vec2},
    scene::limits,
};

const LEAST_ZOOM: f64 = 0.002;
const MOST_ZOOM: f64 = 400.0;
/// Fitting never magnifies more than this, so that one small body does not fill the window.
const CLOSEST_FIT: f64 = 3.0;
/// In points of screen.
const LEAST_GRID_GAP: f64 = 44.0;
/// The world has y up, and the screen has it down.
const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub center: Vec2,
    /// Points of screen for each pixel of world.
    pub zoom: f64,
    /// Of the viewport, in points.
    pub size: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            center: Vec2::ZERO,
            zoom: 1.0,
            size: Vec2::new(640.0, 360.0),
        }
    }
}

impl Camera {
    #[inline]
    pub fn screen_of(&self, world: Vec2) -> Vec2 {
        Vec2::new(
            (world.x - self.center.x) * self.zoom + self.size.x * 0.5,
            (self.center.y - world.y) * self.zoom + self.size.y * 0.5,
        )
    }

    pub fn world_of(&self, screen: Vec2) -> Vec2 {
        self.center + (screen - self.size * 0.5) * FLIP_Y / self.zoom
    }

    pub fn visible(&self) -> Aabb {
        let half = self.size * 0.5 / self.zoom;
        Aabb {
            min: self.center - half,
            max: self.center + half,
        }
    }

    /// Drags the world along by so many points.
    pub fn pan(&mut self, points: Vec2) {
        self.center -= points * FLIP_Y / self.zoom;
    }

    /// Magnifies, keeping what is under a point of the screen in its place.
    pub fn zoom_at(&mut self, screen: Vec2, factor: f64) {
        let fixed = self.world_of(screen);
        self.zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        self.center += fixed - self.world_of(screen);
    }

    /// Shows all of `bounds` with a margin in points around it. Empty or endless bounds change
    /// nothing.
    pub fn fit(&mut self, bounds: Aabb, margin: f64) {
        let size = bounds.size();
        if !size.is_finite() || size.min_element() < 0.0 {
            return;
        }
        // In a small viewport the margins give way, and leave at least half of it.
        let room = (self.size - 2.0 * margin).max(self.size * 0.5);
        let fitting_zoom = (room / size.max(Vec2::ONE)).min_element();
        self.center = bounds.center();
        self.zoom = fitting_zoom.clamp(LEAST_ZOOM, CLOSEST_FIT);
    }

    /// Shows this much of the world, and more only along the side where the screen has room to
    /// spare.
    pub fn show_area(&mut self, area: Aabb) {
        // It comes from a file. Far out, the lines of the grid could not be told apart.
        let is_in_range = area.min.abs().max(area.max.abs()).max_element() <= limits::MAGNITUDE;
        if is_in_range && area.size().is_finite() && area.size().min_element() > 0.0 {
            self.center = area.center();
            self.zoom = 1.0;
            self.zoom_at(self.size / 2.0, (self.size / area.size()).min_element());
        }
    }

    /// The distance between the grid's lines, in pixels of world: 1, 2 or 5 times a power of ten.
    pub fn grid_step(&self) -> f64 {
        let least = LEAST_GRID_GAP / self.zoom;
        let decade = 10_f64.powf(least.log10().floor());
        for multiple in [1.0, 2.0, 5.0] {
            if multiple * decade >= least {
                return multiple * decade;
            }
        }
        10.0 * decade
    }
}
