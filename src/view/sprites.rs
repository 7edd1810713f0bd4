//! The project's sprites and labels, dimmed, so that a level can be known at sight.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::DAffine3;
use image::RgbaImage;

use super::{Color, Drawing, Pen, Picture, Writing, corners};
use crate::{
    creator::{Project, SpriteFrame},
    frame::Frame,
    geometry::{Aabb, Vec2},
    scene::{Component, Properties, Value},
};

const DIMMING: f32 = 0.5;
/// For decoding images, in one frame of the window.
const BUDGET: Duration = Duration::from_millis(60);
/// Beyond so many bytes of images, sprites are outlines.
const MOST_BYTES: usize = 768 << 20;
const MOST_TILES: f64 = 64.0;

#[derive(Default)]
pub struct Sprites {
    project: Option<Arc<Project>>,
    frames: HashMap<String, Option<Arc<SpriteFrame>>>,
    images: HashMap<String, Option<Arc<RgbaImage>>>,
    bytes: usize,
}

/// A stretch of one axis of a node, and the stretch of the sprite frame that covers it, from 0 to
/// 1.
type Band = ([f64; 2], [f64; 2]);

fn number(properties: &Properties, name: &str, default: f64) -> f64 {
    if let Some(Value::Number(number)) = properties.get(name) {
        *number
    } else {
        default
    }
}

fn color(properties: &Properties) -> Color {
    match properties.get("_color") {
        Some(Value::Object(_, parts)) => {
            Color(["r", "g", "b", "a"].map(|name| number(parts, name, 255.0) as u8))
        }
        _ => Color::WHITE,
    }
}

fn cut_by_a_script(fields: &Properties) -> SpriteFrame {
    let pair = |x, y| Vec2::new(number(fields, x, 0.0), number(fields, y, 0.0));
    let image = if let Some(Value::Text(file)) = fields.get("image") {
        Some(file.clone())
    } else {
        None
    };
    let size = pair("width", "height");
    SpriteFrame {
        image,
        corner: pair("x", "y"),
        size,
        original_size: size,
        ..SpriteFrame::default()
    }
}

fn placed(matrix: &DAffine3, area: Aabb) -> [Vec2; 4] {
    corners(area).map(|corner| matrix.transform_point3(corner.extend(0.0)).truncate())
}

/// How Creator's types of sprite divide an axis.
fn bands(sprite: &Properties, frame: &SpriteFrame, area: Aabb, axis: usize) -> Vec<Band> {
    const SLICED: f64 = 1.0;
    const TILED: f64 = 2.0;
    let (low, high, size) = (area.min[axis], area.max[axis], frame.size[axis].max(1.0));
    let [left, right, top, bottom] = frame.borders;
    let [before, after] = [[left, right], [bottom, top]][axis];
    match number(sprite, "_type", 0.0) {
        SLICED if before + after > 0.0 => {
            let squeeze = ((high - low) / (before + after)).min(1.0);
            let cuts = [low, low + before * squeeze, high - after * squeeze, high];
            let shares = [0.0, before / size, 1.0 - after / size, 1.0];
            (0..3)
                .map(|at| ([cuts[at], cuts[at + 1]], [shares[at], shares[at + 1]]))
                .collect()
        }
        TILED if high - low <= MOST_TILES * size => {
            let starts =
                (0..((high - low) / size).ceil() as u32).map(|tile| low + f64::from(tile) * size);
            starts
                .map(|start| {
                    (
                        [start, high.min(start + size)],
                        [0.0, ((high - start) / size).min(1.0)],
                    )
                })
                .collect()
        }
        _ if sprite.get("_isTrimmedMode") == Some(&Value::Bool(false)) => {
            let scale = (high - low) / frame.original_size[axis].max(1.0);
            let middle = (low + high) / 2.0 + frame.offset[axis] * scale;
            vec![(
                [middle - size * scale / 2.0, middle + size * scale / 2.0],
                [0.0, 1.0],
            )]
        }
        _ => vec![([low, high], [0.0, 1.0])],
    }
}

impl Sprites {
    pub fn draw(&mut self, drawing: &mut Drawing, frame: &Frame, project: Option<&Arc<Project>>) {
        self.follow(project);
        let deadline = Instant::now() + BUDGET;
        for id in frame
            .nodes()
            .filter(|&id| frame.node(id).active_in_hierarchy)
        {
            for &component in &frame.node(id).components {
                let Component::Foreign(look) = &*frame.component(component).data else {
                    continue;
                };
                let Some((_, transform)) = frame.ui_transform(id).filter(|_| look.enabled) else {
                    continue;
                };
                let area = Aabb {
                    min: -transform.anchor * transform.size,
                    max: (1.0 - transform.anchor) * transform.size,
                };
                let (matrix, properties) = (frame.world_matrix(id), &look.properties);
                match (
                    look.class.as_str(),
                    properties.get("_spriteFrame"),
                    properties.get("_string"),
                ) {
                    _ if !drawing.shows(&Aabb::around(placed(&matrix, area))) => {}
                    ("cc.Sprite", Some(shown), _) if *shown != Value::Null => {
                        match self.picture(shown, deadline) {
                            Some((frame, image)) => {
                                draw_sprite(drawing, properties, &frame, image, &matrix, area)
                            }
                            None => drawing.outline(
                                placed(&matrix, area),
                                Pen::new(drawing.palette.weak.faded(0.4), 1.0),
                            ),
                        }
                    }
                    ("cc.Label", _, Some(Value::Text(text))) => drawing.writing(Writing {
                        center: matrix
                            .transform_point3(area.center().extend(0.0))
                            .truncate(),
                        text: text.chars().take(400).collect(),
                        height: number(properties, "_fontSize", 20.0) * matrix.y_axis.length(),
                        angle: frame.world_pose(id).angle(),
                        color: drawing.palette.weak.faded(0.7),
                    }),
                    _ => {}
                }
            }
        }
    }

    /// Pictures are kept for as long as the project's files stay the same.
    fn follow(&mut self, project: Option<&Arc<Project>>) {
        let is_same = self
            .project
            .as_ref()
            .zip(project)
            .is_some_and(|(known, project)| known.has_same_files(project));
        if !is_same {
            *self = Self {
                project: project.cloned(),
                ..Self::default()
            };
        }
    }

    /// One sprite frame, whole and undimmed, as large as fits the drawing. False if there is no
    /// image to draw.
    pub fn draw_icon(
        &mut self,
        drawing: &mut Drawing,
        shown: &Value,
        project: Option<&Arc<Project>>,
    ) -> bool {
        self.follow(project);
        let Some((frame, image)) = self.picture(shown, Instant::now() + BUDGET) else {
            return false;
        };
        let size = frame.size.max(Vec2::ONE);
        let area = Aabb {
            min: -size / 2.0,
            max: size / 2.0,
        };
        drawing.camera.center = Vec2::ZERO;
        drawing.camera.zoom = (drawing.camera.size / size).min_element();
        let uv = corners(Aabb {
            min: Vec2::ZERO,
            max: Vec2::ONE,
        })
        .map(|share| place_in_image(&frame, image, share));
        drawing.picture(Picture {
            image: image.clone(),
            corners: corners(area),
            uv,
            tint: Color::WHITE,
        });
        true
    }

    fn picture(
        &mut self,
        shown: &Value,
        deadline: Instant,
    ) -> Option<(Arc<SpriteFrame>, &Arc<RgbaImage>)> {
        let project = self.project.as_ref()?;
        let frame = match shown {
            Value::Asset(uuid) if let Some(known) = self.frames.get(uuid) => known.clone()?,
            Value::Asset(uuid) => self
                .frames
                .entry(uuid.clone())
                .or_insert(project.sprite_frame(uuid).map(Arc::new))
                .clone()?,
            Value::Object(_, fields) => Arc::new(cut_by_a_script(fields)),
            _ => return None,
        };
        let file = frame.image.as_ref()?;
        if !self.images.contains_key(file) && Instant::now() < deadline && self.bytes < MOST_BYTES {
            let image = project
                .read_bytes(file)
                .ok()
                .and_then(|bytes| image::load_from_memory(&bytes).ok());
            let image = image.map(|image| Arc::new(image.into_rgba8()));
            self.bytes += image.as_ref().map_or(0, |image| image.len());
            self.images.insert(file.clone(), image);
        }
        Some((frame.clone(), self.images.get(file)?.as_ref()?))
    }
}

fn draw_sprite(
    drawing: &mut Drawing,
    sprite: &Properties,
    frame: &SpriteFrame,
    image: &Arc<RgbaImage>,
    matrix: &DAffine3,
    area: Aabb,
) {
    let in_image = |share: Vec2| place_in_image(frame, image, share);
    let between = |x: [f64; 2], y: [f64; 2]| Aabb {
        min: Vec2::new(x[0], y[0]),
        max: Vec2::new(x[1], y[1]),
    };
    let (columns, tint) = (bands(sprite, frame, area, 0), color(sprite).faded(DIMMING));
    for (y, v) in bands(sprite, frame, area, 1) {
        for &(x, u) in &columns {
            let (corners, uv) = (
                placed(matrix, between(x, y)),
                corners(between(u, v)).map(in_image),
            );
            drawing.picture(Picture {
                image: image.clone(),
                corners,
                uv,
                tint,
            });
        }
    }
}

/// From a share of the frame, with y up, to a share of its image, with y down.
fn place_in_image(frame: &SpriteFrame, image: &RgbaImage, share: Vec2) -> Vec2 {
    let in_frame = if frame.rotated {
        Vec2::new(share.y * frame.size.y, share.x * frame.size.x)
    } else {
        Vec2::new(share.x, 1.0 - share.y) * frame.size
    };
    (frame.corner + in_frame) / Vec2::new(image.width().into(), image.height().into())
}
