//! What the game's own camera sees. It is read from the frame, so it holds when rewinding and in a
//! recording. The choice of camera is the one in `assets/cc/src/ui/camera.ts`, by which scripts are
//! told where the pointer is.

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
        let priority = |camera: &Foreign| number(camera, "_priority").unwrap_or(0.0);
        let (node, camera) = enabled_components(frame, ["cc.Camera", "cc.CameraComponent"])
            .filter(|(_, camera)| number(camera, "_projection") == Some(ORTHO))
            .min_by(|(_, a), (_, b)| priority(a).total_cmp(&priority(b)))?;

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

/// A Canvas gives its camera the screen's height. What was saved is only that of the editor's
/// window.
fn is_aligned_by_canvas(frame: &Frame, camera: NodeId) -> bool {
    for (node, canvas) in enabled_components(frame, ["cc.Canvas", "cc.CanvasComponent"]) {
        let fields = &canvas.properties;
        if fields.get("_alignCanvasWithScreen") != Some(&Value::Bool(false))
            && let Some(Value::Component(path, _)) = fields.get("_cameraComponent")
            && frame.resolve(node, path) == Some(camera)
        {
            return true;
        }
    }
    false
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
