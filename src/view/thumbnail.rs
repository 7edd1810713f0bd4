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
        camera.fit(self.bounds, 5.0);
        let mut drawing = Drawing::new(camera, palette);
        let overlays = [
            Overlay::Shapes,
            Overlay::Sensors,
            Overlay::Inactive,
            Overlay::Joints,
        ]
        .into();
        world::WorldView::plain(
            self.run.frame(),
            &Preferences {
                overlays,
                ..Preferences::default()
            },
        )
        .draw(&mut drawing);
        for probe in &self.scene.probes {
            let node = probe
                .pinned_to
                .as_deref()
                .and_then(|path| self.run.frame().node_at(path));
            let origin = node.map_or(Vec2::ZERO, |node| self.run.frame().world_pose(node).point());
            let pen = Pen::new(palette.probe, 1.0);
            match probe.query {
                Query::Ray { from, to, .. } => drawing.arrow(origin + from, origin + to, pen),
                Query::Box { corner, size } => {
                    drawing.rect(Aabb::around([origin + corner, origin + corner + size]), pen)
                }
                Query::Point { at } => {
                    drawing.marker(origin + at, Marker::Cross, 3.5, palette.probe)
                }
            }
        }
        drawing
    }
}
