//! A small live picture of a scene, for the gallery.

use super::{Camera, Drawing, Marker, Palette, Pen, world};
use crate::{
    frame::{ComponentId, Frame},
    geometry::{Aabb, Vec2},
    rules::{Masks, Query},
    scene::{BodyType, Scene},
    simulation::Prediction,
    workspace::{Overlay, Preferences},
};

/// It stands at this frame, when things have begun to happen, and plays from the start again after
/// the last.
const STILL_FRAME: u32 = 140;
const LAST_FRAME: u32 = 420;
/// In points of screen.
const MARGIN: f64 = 5.0;
/// In pixels of world.
const CLOSE_UP_MARGIN: f64 = 8.0;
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
    /// For cocos2d-x: the masks that are not the defaults. Its lessons differ in little else.
    pub settings: Vec<String>,
}

impl Thumbnail {
    pub fn new(scene: Scene) -> Self {
        let mut run = Prediction::of_scene(&scene);
        let mut bounds = world::first_view(run.frame(), &scene);
        for _ in 0..STILL_FRAME {
            run.advance();
        }
        let mut settings = Vec::new();
        if scene.rules.filters_by_masks() {
            // Close up, it shows whether they push each other, and whether the edge holds them.
            let frame = run.frame();
            let moving = moving_colliders(frame);
            let boxes = moving.iter().map(|&id| world::collider_bounds(frame, id));
            if let Some(heap) = boxes.reduce(|all, next| all.union(&next)) {
                bounds = heap.grown(CLOSE_UP_MARGIN);
            }
            settings = mask_settings(frame, &moving);
        }
        Self {
            scene,
            run,
            bounds,
            settings,
        }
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

fn moving_colliders(frame: &Frame) -> Vec<ComponentId> {
    let is_moving = |&collider: &ComponentId| {
        let body = frame
            .body_of_collider(collider)
            .and_then(|body| frame.body(body));
        body.is_some_and(|body| body.kind == BodyType::Dynamic)
    };
    frame.colliders().filter(is_moving).collect()
}

/// A line for each field that is set, with each value that it has: "group -1 / -2".
fn mask_settings(frame: &Frame, colliders: &[ComponentId]) -> Vec<String> {
    const NAMES: [&str; 4] = ["group", "category", "contactTest", "collision"];
    let fields = |masks: Masks| {
        [
            masks.group,
            masks.category as i32,
            masks.contact_test as i32,
            masks.collision as i32,
        ]
    };
    let defaults = fields(Masks::default());
    let mut lines = Vec::new();
    for (index, name) in NAMES.into_iter().enumerate() {
        let mut values = Vec::new();
        for collider in colliders.iter().filter_map(|&id| frame.collider(id)) {
            let value = fields(collider.masks)[index];
            let text = if value == -1 && name != "group" {
                tr!("thumbnail-all-bits")
            } else {
                value.to_string()
            };
            if value != defaults[index] && !values.contains(&text) {
                values.push(text);
            }
        }
        if !values.is_empty() {
            lines.push(format!("{name} {}", values.join(" / ")));
        }
    }
    // So many values would run into the picture.
    if lines.iter().any(|line| line.matches('/').count() > 2) {
        return Vec::new();
    }
    if lines.is_empty() {
        lines.push(tr!("thumbnail-defaults"));
    }
    lines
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

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::Thumbnail;
    use crate::workspace::gallery::{self, Section};

    #[test]
    fn no_two_lessons_on_masks_say_the_same() {
        let mut captions = Vec::new();
        for exhibit in gallery::all() {
            if exhibit.section == Section::Collisions {
                let scene = exhibit.open(Path::new("")).unwrap().scene;
                let caption = Thumbnail::new(scene).settings.join(", ");
                assert!(!captions.contains(&caption), "{}", exhibit.name);
                captions.push(caption);
            }
        }
        assert_eq!(captions[4], "group 1, collision 0");
        assert_eq!(captions[10], "group -1 / -2, contactTest all");
    }
}
