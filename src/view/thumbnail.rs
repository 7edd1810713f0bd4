//! A small live picture of a scene, for the gallery.

use super::{Camera, Drawing, Marker, Palette, Pen, world};
use crate::{
    geometry::{Aabb, Vec2},
    rules::Query,
    scene::Scene,
    simulation::Prediction,
    workspace::{Overlay, Preferences},
};

/// It stands at this frame, when things have begun to happen, and plays from the start again after
/// the last.
const STILL_FRAME: u32 = 140;
const LAST_FRAME: u32 = 420;
/// In points of screen.
const MARGIN: f64 = 5.0;
const OVERLAYS: [Overlay; 4] = [
    Overlay::Shapes,
    Overlay::Sensors,
    Overlay::Inactive,
    Overlay::Joints,
];

pub struct Thumbnail {
    scene: Scene,
    run: Prediction,
    bounds: Aabb,
}

impl Thumbnail {
    pub fn new(scene: Scene) -> Self {
        let mut run = Prediction::of_scene(&scene);
        let bounds = world::first_view(run.frame(), &scene);
        for _ in 0..STILL_FRAME {
            run.advance();
        }
        Self { scene, run, bounds }
    }

    pub fn advance(&mut self) {
        if self.run.frame().number() < LAST_FRAME {
            self.run.advance();
        } else {
            self.run = Prediction::of_scene(&self.scene);
        }
    }

    pub fn draw(&self, size: Vec2, palette: &'static Palette) -> Drawing {
        let mut camera = Camera {
            size,
            ..Camera::default()
        };
        camera.fit(self.bounds, MARGIN);
        let preferences = Preferences {
            overlays: OVERLAYS.into(),
            ..Preferences::default()
        };
        let frame = self.run.frame();
        let mut drawing = Drawing::new(camera, palette);
        world::WorldView::plain(frame, &preferences).draw(&mut drawing);
        for probe in &self.scene.probes {
            sketch_query(&mut drawing, frame.query_of(probe));
        }
        drawing
    }
}

/// Without its answer, for which there is no room.
fn sketch_query(drawing: &mut Drawing, query: Query) {
    let pen = Pen::new(drawing.palette.probe, 1.0);
    match query {
        Query::Ray { from, to, .. } => drawing.arrow(from, to, pen),
        Query::Box { corner, size } => drawing.rect(Aabb::around([corner, corner + size]), pen),
        Query::Point { at } => drawing.marker(at, Marker::Cross, 3.5, pen.color),
    }
}
