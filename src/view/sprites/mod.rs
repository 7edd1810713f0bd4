//! The game's sprites, labels and maps, dimmed, so that a level can be known at sight.

mod bands;
mod maps;
mod pictures;
#[cfg(test)]
mod tests;
mod tiles;

use std::time::{Duration, Instant};

use glam::DAffine3;

use super::{Color, Drawing, Pen, Picture, Writing, corners};
use crate::{
    frame::{Frame, NodeId},
    geometry::{Aabb, Vec2},
    scene::{Component, Foreign, Properties, Value},
    workspace::{Workspace, viewing::Hud},
};
use bands::bands;
use maps::MapNode;
use pictures::{Cutout, Pictures};

/// How opaque art is under colliders, and where there are none to see, as in a menu.
const DIMMED: f32 = 0.5;
const UNDIMMED: f32 = 0.9;
/// For decoding images, in one frame of the window.
const BUDGET: Duration = Duration::from_millis(60);
/// In characters.
const LONGEST_LABEL: usize = 400;
const USUAL_FONT_SIZE: f64 = 20.0;

#[derive(Default)]
pub struct Sprites {
    pictures: Pictures,
}

/// A node's rectangle, and where in the world it is seen.
struct NodeRect {
    area: Aabb,
    matrix: DAffine3,
    /// The part of `matrix` that lays a HUD over the level.
    over_level: DAffine3,
    /// In radians.
    angle: f64,
}

impl NodeRect {
    /// None if the node has no UITransform.
    fn of(frame: &Frame, node: NodeId, huds: &[Hud]) -> Option<Self> {
        let (_, transform) = frame.ui_transform(node)?;
        let area = Aabb {
            min: -transform.anchor * transform.size,
            max: (1.0 - transform.anchor) * transform.size,
        };
        let mut over_level = DAffine3::IDENTITY;
        let mut angle = frame.world_pose(node).angle();
        if let Some(hud) = huds.iter().find(|hud| hud.holds(frame, node)) {
            over_level = hud.over_level;
            angle += hud.over_level.x_axis.truncate().to_angle();
        }
        Some(Self {
            area,
            matrix: over_level * frame.world_matrix(node),
            over_level,
            angle,
        })
    }

    fn in_world(&self, point: Vec2) -> Vec2 {
        self.matrix.transform_point3(point.extend(0.0)).truncate()
    }

    fn corners_of(&self, part: Aabb) -> [Vec2; 4] {
        corners(part).map(|corner| self.in_world(corner))
    }
}

impl Sprites {
    pub fn draw(&mut self, drawing: &mut Drawing, workspace: &Workspace) {
        self.pictures.follow(workspace);
        let deadline = Instant::now() + BUDGET;
        let frame = workspace.frame();
        let huds = Hud::all_of(frame, workspace.scene().settings.screen);
        let has_colliders = frame.colliders().next().is_some();
        let strength = if has_colliders { DIMMED } else { UNDIMMED };
        for node in frame.nodes() {
            if !frame.node(node).active_in_hierarchy || !workspace.shows_node(node) {
                continue;
            }
            for &component in &frame.node(node).components {
                if let Component::Foreign(renderer) = &*frame.component(component).data
                    && renderer.enabled
                    && is_drawn(renderer)
                    && let Some(rect) = NodeRect::of(frame, node, &huds)
                {
                    let tint = color(&renderer.properties).faded(strength * opacity(frame, node));
                    if tint.0[3] == 0 {
                        continue;
                    }
                    if is_of_a_map(renderer) {
                        let map_node = MapNode {
                            frame,
                            id: node,
                            rect: &rect,
                            tint,
                        };
                        map_node.draw(renderer, drawing, &mut self.pictures, deadline);
                    } else {
                        self.draw_renderer(drawing, &rect, renderer, tint, deadline);
                    }
                }
            }
        }
    }

    fn draw_renderer(
        &mut self,
        drawing: &mut Drawing,
        rect: &NodeRect,
        renderer: &Foreign,
        tint: Color,
        deadline: Instant,
    ) {
        let outline = rect.corners_of(rect.area);
        if !drawing.shows(&Aabb::around(outline)) {
            return;
        }
        let properties = &renderer.properties;
        if renderer.class == "cc.Sprite"
            && let Some(shown) = properties.get("_spriteFrame")
            && *shown != Value::Null
        {
            match self.pictures.cutout(shown, deadline) {
                Some(cutout) => draw_sprite(drawing, properties, &cutout, rect, tint),
                None => drawing.outline(outline, Pen::new(drawing.palette.weak.faded(0.4), 1.0)),
            }
        } else if renderer.class == "cc.Label"
            && let Some(Value::Text(text)) = properties.get("_string")
        {
            let strength = f32::from(tint.0[3]) / 255.0;
            drawing.writing(Writing {
                center: rect.in_world(rect.area.center()),
                text: text.chars().take(LONGEST_LABEL).collect(),
                height: number(properties, "_fontSize", USUAL_FONT_SIZE)
                    * rect.matrix.y_axis.length(),
                angle: rect.angle,
                // Its own colour may be lost on art that is dimmed or missing.
                color: drawing.palette.text.faded(strength),
                plate: Some(drawing.palette.canvas.faded(strength * strength)),
            });
        }
    }

    /// One sprite frame, whole and undimmed, as large as fits the drawing. False if there is no
    /// image to draw.
    pub fn draw_icon(
        &mut self,
        drawing: &mut Drawing,
        shown: &Value,
        workspace: &Workspace,
    ) -> bool {
        self.pictures.follow(workspace);
        let Some(cutout) = self.pictures.cutout(shown, Instant::now() + BUDGET) else {
            return false;
        };
        let size = cutout.sprite.size.max(Vec2::ONE);
        drawing.camera.center = Vec2::ZERO;
        drawing.camera.zoom = (drawing.camera.size / size).min_element();
        let area = Aabb {
            min: -size / 2.0,
            max: size / 2.0,
        };
        let whole = Aabb {
            min: Vec2::ZERO,
            max: Vec2::ONE,
        };
        drawing.picture(Picture {
            image: cutout.image.clone(),
            corners: corners(area),
            uv: corners(whole).map(|share| cutout.place_in_image(share)),
            tint: Color::WHITE,
        });
        true
    }
}

fn is_drawn(component: &Foreign) -> bool {
    matches!(component.class.as_str(), "cc.Sprite" | "cc.Label") || is_of_a_map(component)
}

fn is_of_a_map(component: &Foreign) -> bool {
    matches!(component.class.as_str(), maps::MAP | maps::LAYER)
}

fn draw_sprite(
    drawing: &mut Drawing,
    properties: &Properties,
    cutout: &Cutout,
    rect: &NodeRect,
    tint: Color,
) {
    let columns = bands(properties, &cutout.sprite, rect.area, 0);
    for row in bands(properties, &cutout.sprite, rect.area, 1) {
        for column in &columns {
            let shares = corners(spanning(column.of_sprite, row.of_sprite));
            drawing.picture(Picture {
                image: cutout.image.clone(),
                corners: rect.corners_of(spanning(column.on_node, row.on_node)),
                uv: shares.map(|share| cutout.place_in_image(share)),
                tint,
            });
        }
    }
}

fn spanning(x: [f64; 2], y: [f64; 2]) -> Aabb {
    Aabb {
        min: Vec2::new(x[0], y[0]),
        max: Vec2::new(x[1], y[1]),
    }
}

fn number(properties: &Properties, name: &str, default: f64) -> f64 {
    if let Some(Value::Number(number)) = properties.get(name) {
        *number
    } else {
        default
    }
}

/// A script's changes of alpha are kept in `opacity`, beside the saved colour.
fn color(properties: &Properties) -> Color {
    let mut channels = [255.0; 4];
    if let Some(Value::Object(_, parts)) = properties.get("_color") {
        channels = ["r", "g", "b", "a"].map(|name| number(parts, name, 255.0));
    }
    channels[3] = number(properties, "opacity", channels[3]);
    Color(channels.map(|channel| channel as u8))
}

/// From 0 to 1, by the UIOpacity of the node and of those above it. A curtain that has faded away
/// would otherwise hide the game.
fn opacity(frame: &Frame, node: NodeId) -> f32 {
    let mut share = 1.0;
    for above in frame.ancestry(node) {
        for &component in &frame.node(above).components {
            if let Component::Foreign(fader) = &*frame.component(component).data
                && fader.is_enabled_as("cc.UIOpacity")
            {
                let saved = number(&fader.properties, "_opacity", 255.0);
                share *= number(&fader.properties, "opacity", saved).clamp(0.0, 255.0) / 255.0;
            }
        }
    }
    share as f32
}
