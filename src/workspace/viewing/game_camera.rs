//! What the game's own camera sees. It is read from the frame, so it holds when rewinding and in a
//! recording. The choice of camera is the one in `assets/cc/src/ui/camera.ts`, by which scripts are
//! told where the pointer is.

use glam::{DAffine3, DQuat};

use crate::{
    frame::{Frame, NodeId},
    geometry::{Aabb, Vec2},
    scene::{Component, Foreign, Value},
};

/// `Camera.ProjectionType.ORTHO`.
const ORTHO: f64 = 0.0;
/// The engine's, for a file that has none.
const USUAL_ORTHO_HEIGHT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameCamera {
    center: Vec2,
    half_size: Vec2,
    /// Radians, anticlockwise.
    angle: f64,
}

impl GameCamera {
    /// The flat camera that draws first, which is the one that shows the level. `screen` is the
    /// design resolution.
    pub fn of(frame: &Frame, screen: Vec2) -> Option<Self> {
        if let Some(corners) = frame.game_view {
            return Self::with_corners(corners);
        }
        let (node, camera) = main_camera(frame)?;
        Self::on_node(frame, node, camera, screen)
    }

    fn with_corners([lower_left, lower_right, upper_right, upper_left]: [Vec2; 4]) -> Option<Self> {
        let along_bottom = lower_right - lower_left;
        let half_size = Vec2::new(along_bottom.length(), lower_left.distance(upper_left)) / 2.0;
        let center = lower_left.midpoint(upper_right);
        let sees_something = (half_size + center).is_finite() && half_size.min_element() > 0.0;
        sees_something.then_some(Self {
            center,
            half_size,
            angle: along_bottom.to_angle(),
        })
    }

    fn on_node(frame: &Frame, node: NodeId, camera: &Foreign, screen: Vec2) -> Option<Self> {
        let half_height = if let Some(set_by_script) = number(camera, "orthoHeight") {
            set_by_script
        } else if is_aligned_by_canvas(frame, node) {
            screen.y / 2.0
        } else {
            number(camera, "_orthoHeight").unwrap_or(USUAL_ORTHO_HEIGHT)
        };
        let pose = frame.world_pose(node);
        let half_size = screen * (half_height / screen.y);
        let sees_something = half_size.is_finite() && half_size.min_element() > 0.0;
        sees_something.then_some(Self {
            center: pose.point(),
            half_size,
            angle: pose.angle(),
        })
    }

    /// From its picture, whose corners are at -1 and 1.
    fn picture_to_world(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(
            self.half_size.extend(1.0),
            DQuat::from_rotation_z(self.angle),
            self.center.extend(0.0),
        )
    }

    /// Of its picture, in the world.
    pub fn corners(&self) -> [Vec2; 4] {
        let turn = Vec2::from_angle(self.angle);
        let signs = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        signs.map(|sign| self.center + turn.rotate(Vec2::from(sign) * self.half_size))
    }

    /// As if it were upright, so that a camera that shakes or turns does not make the view zoom.
    pub fn bounds(&self) -> Aabb {
        Aabb::around([self.center - self.half_size, self.center + self.half_size])
    }
}

/// What a second camera shows, if that has no collider. The player sees it over the level, wherever
/// in the world it stands. `isInHud` in `assets/cc/src/ui/canvas.ts` must agree.
pub struct Hud {
    members: HudMembers,
    /// From where its nodes are, to the part of the level that they are seen over.
    pub over_level: DAffine3,
}

enum HudMembers {
    /// The Canvas that has the camera for its own.
    Canvas(NodeId),
    /// The layers that the camera shows, and the level's does not.
    Layers(u32),
}

impl Hud {
    pub fn all_of(frame: &Frame, screen: Vec2) -> Vec<Self> {
        let Some((main_node, main_camera)) = main_camera(frame) else {
            return Vec::new();
        };
        let mut huds = Vec::new();
        for (node, camera) in flat_cameras(frame).filter(|&(node, _)| node != main_node) {
            let own_layers = visibility(camera) & !visibility(main_camera);
            if let Some(members) = HudMembers::of_camera(frame, node, own_layers)
                && let Some(own) = GameCamera::on_node(frame, node, camera, screen)
                && let Some(main) = GameCamera::of(frame, screen)
            {
                let over_level = main.picture_to_world() * own.picture_to_world().inverse();
                huds.push(Self {
                    members,
                    over_level,
                });
            }
        }
        huds
    }

    pub fn holds(&self, frame: &Frame, node: NodeId) -> bool {
        match self.members {
            HudMembers::Canvas(canvas) => frame.ancestry(node).any(|above| above == canvas),
            HudMembers::Layers(layers) => frame.node(node).layer & layers != 0,
        }
    }
}

impl HudMembers {
    fn of_camera(frame: &Frame, camera: NodeId, own_layers: u32) -> Option<Self> {
        let has_colliders = |node| frame.colliders_of(node).next().is_some();
        if let Some((canvas, _)) = canvas_of(frame, camera)
            && !frame.subtree(canvas).any(has_colliders)
        {
            return Some(Self::Canvas(canvas));
        }
        let mut shown = frame
            .nodes()
            .filter(|&node| frame.node(node).layer & own_layers != 0);
        if own_layers == 0 || shown.any(has_colliders) {
            return None;
        }
        Some(Self::Layers(own_layers))
    }
}

/// The mask of the layers that a camera shows. Creator may save it as a negative number.
fn visibility(camera: &Foreign) -> u32 {
    number(camera, "_visibility").map_or(u32::MAX, |mask| mask as i64 as u32)
}

fn flat_cameras(frame: &Frame) -> impl Iterator<Item = (NodeId, &Foreign)> {
    enabled_components(frame, ["cc.Camera", "cc.CameraComponent"])
        .filter(|(_, camera)| number(camera, "_projection") == Some(ORTHO))
}

fn main_camera(frame: &Frame) -> Option<(NodeId, &Foreign)> {
    let priority = |camera: &Foreign| number(camera, "_priority").unwrap_or(0.0);
    flat_cameras(frame).min_by(|(_, a), (_, b)| priority(a).total_cmp(&priority(b)))
}

/// The Canvas whose camera is on this node.
fn canvas_of(frame: &Frame, camera: NodeId) -> Option<(NodeId, &Foreign)> {
    enabled_components(frame, ["cc.Canvas", "cc.CanvasComponent"]).find(|(node, canvas)| {
        matches!(canvas.properties.get("_cameraComponent"),
            Some(Value::Component(path, _)) if frame.resolve(*node, path) == Some(camera))
    })
}

/// A Canvas gives its camera the screen's height. What was saved is only that of the editor's
/// window.
fn is_aligned_by_canvas(frame: &Frame, camera: NodeId) -> bool {
    canvas_of(frame, camera).is_some_and(|(_, canvas)| {
        canvas.properties.get("_alignCanvasWithScreen") != Some(&Value::Bool(false))
    })
}

/// Those on active nodes. A class has two names, since old projects keep the one from Creator 3D.
fn enabled_components<'a>(
    frame: &'a Frame,
    class_names: [&'static str; 2],
) -> impl Iterator<Item = (NodeId, &'a Foreign)> {
    let active = frame
        .nodes()
        .filter(|&node| frame.node(node).active_in_hierarchy);
    let components = active.flat_map(|node| &frame.node(node).components);
    components.filter_map(move |&id| {
        let component = frame.component(id);
        let Component::Foreign(foreign) = &*component.data else {
            return None;
        };
        let is_wanted = foreign.enabled && class_names.contains(&foreign.class.as_str());
        is_wanted.then_some((component.node, foreign))
    })
}

fn number(component: &Foreign, name: &str) -> Option<f64> {
    match component.properties.get(name) {
        Some(Value::Number(number)) => Some(*number),
        _ => None,
    }
}
