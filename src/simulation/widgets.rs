//! Widgets, which place their nodes against a rectangle.

use std::mem::take;

use super::Simulation;
use crate::{
    frame::{ComponentId, Frame, NodeId, PoseChange},
    geometry::Vec2,
    scene::{AlignMode, Component, Margin, UiTransform, Widget},
};

const X: usize = 0;
const Y: usize = 1;

/// One axis of a Widget's node.
#[derive(Clone, Copy)]
struct Span {
    position: f64,
    size: f64,
    anchor: f64,
    scale: f64,
}

/// The rectangle to align to, in its own node's coordinates.
struct TargetRect {
    corner: Vec2,
    size: Vec2,
    /// What shares and the centre count from. It is zero for a node with no UITransform.
    measure: Vec2,
    to_parent: ToParent,
}

/// Takes the target's coordinates to those of the Widget's parent: first shift, then multiply.
struct ToParent {
    shift: Vec2,
    factor: Vec2,
}

/// Where on one axis a node's two edges and its middle should be, in its parent's coordinates.
struct Guides {
    low: Option<f64>,
    middle: Option<f64>,
    high: Option<f64>,
}

impl ToParent {
    /// As the engine estimates it, which leaves out rotation.
    fn between(frame: &Frame, target: NodeId, parent: NodeId) -> Self {
        let poses = &frame.poses;
        // The parent's origin and scale, seen from each ancestor in turn.
        let mut origin = poses[parent].point();
        let mut scale = poses[parent].scale.truncate();
        for above in frame.ancestry(parent).skip(1) {
            if above == target {
                return Self {
                    shift: -origin,
                    factor: scale.map(|scale| if scale == 0.0 { 1.0 } else { scale.recip() }),
                };
            }
            let pose = poses[above];
            origin = origin * pose.scale.truncate() + pose.point();
            scale *= pose.scale.truncate();
        }
        // The target is the parent itself, or is not above it.
        Self {
            shift: Vec2::ZERO,
            factor: Vec2::ONE,
        }
    }
}

impl TargetRect {
    /// A target with no UITransform is as large as the screen.
    fn of(frame: &Frame, target: NodeId, parent: NodeId) -> Self {
        let to_parent = ToParent::between(frame, target, parent);
        if let Some((_, transform)) = frame.ui_transform(target) {
            return Self {
                corner: -transform.anchor * transform.size,
                size: transform.size,
                measure: transform.size,
                to_parent,
            };
        }
        let screen = frame.system.screen;
        let measure = if target == NodeId::ROOT {
            screen
        } else {
            Vec2::ZERO
        };
        Self {
            corner: Vec2::ZERO,
            size: screen,
            measure,
            to_parent,
        }
    }

    fn guides(&self, axis: usize, [low, middle, high]: [Option<Margin>; 3]) -> Guides {
        let start = self.corner[axis];
        let measure = self.measure[axis];
        let pixels = |margin| match margin {
            Margin::Pixels(pixels) => pixels,
            Margin::Share(share) => share * measure,
        };
        let ToParent { shift, factor } = self.to_parent;
        let in_parent = |at: f64| (at + shift[axis]) * factor[axis];
        Guides {
            low: low.map(|margin| in_parent(start + pixels(margin))),
            middle: middle.map(|margin| in_parent(start + measure / 2.0 + pixels(margin))),
            high: high.map(|margin| in_parent(start + self.size[axis] - pixels(margin))),
        }
    }
}

impl Span {
    /// Guides for both edges stretch it. Otherwise the middle comes before either edge.
    fn aligned(mut self, guides: &Guides) -> Self {
        // A mirrored node's anchor counts from the other edge.
        let anchor = if self.scale < 0.0 {
            1.0 - self.anchor
        } else {
            self.anchor
        };
        let extent = self.size * self.scale.abs();
        if let (Some(low), Some(high)) = (guides.low, guides.high) {
            self.position = low + anchor * (high - low);
            if self.scale != 0.0 {
                self.size = (high - low) / self.scale.abs();
            }
        } else if let Some(middle) = guides.middle {
            self.position = middle + (anchor - 0.5) * extent;
        } else if let Some(low) = guides.low {
            self.position = low + anchor * extent;
        } else if let Some(high) = guides.high {
            self.position = high + (anchor - 1.0) * extent;
        }
        self
    }
}

impl Simulation {
    fn widget(&self, id: ComponentId) -> Option<&Widget> {
        match &*self.frame.components[id].data {
            Component::Widget(widget) => Some(widget),
            _ => None,
        }
    }

    /// Has the Widget align the next time that any do.
    pub(super) fn wake_widget(&mut self, id: ComponentId) {
        self.pending.widgets.push(id);
    }

    /// A Canvas has its Widget align before any `onLoad`.
    pub(super) fn align_if_canvas(&mut self, id: ComponentId) {
        let component = &self.frame.components[id];
        let is_canvas =
            matches!(&*component.data, Component::Foreign(foreign) if foreign.class == "cc.Canvas");
        if !is_canvas || component.is_loaded {
            return;
        }
        let mut siblings = self.frame.nodes[component.node].components.iter().copied();
        if let Some(widget) = siblings.find(|&sibling| self.widget(sibling).is_some()) {
            self.align(widget);
        }
    }

    /// Parents first. Only those that always align stay on the list.
    pub(super) fn align_widgets(&mut self) {
        let mut widgets = take(&mut self.pending.widgets);
        let frame = &self.frame;
        let depth_of = |id: ComponentId| frame.ancestry(frame.components[id].node).count();
        widgets.retain(|&id| frame.components[id].is_on);
        widgets.sort_by_cached_key(|&id| (depth_of(id), id));
        widgets.dedup();
        for &id in &widgets {
            self.align(id);
        }
        widgets.retain(|&id| self.widget(id).map(|widget| widget.mode) == Some(AlignMode::Always));
        self.pending.widgets = widgets;
    }

    fn align(&mut self, id: ComponentId) {
        let Some(Placement { position, size }) = Placement::of(&self.frame, id) else {
            return;
        };
        let node = self.frame.components[id].node;
        if let Some((transform_id, transform)) = self.frame.ui_transform(node)
            && size != transform.size
        {
            let resized = UiTransform { size, ..transform };
            *self.frame.data_mut(transform_id) = Component::UiTransform(resized);
        }
        let position = position.extend(self.frame.poses[node].position.z);
        self.change_pose(node, PoseChange::Position(position));
    }
}

/// Where a Widget wants its node.
pub struct Placement {
    pub position: Vec2,
    pub size: Vec2,
}

impl Placement {
    /// None for a node with no parent.
    pub fn of(frame: &Frame, id: ComponentId) -> Option<Self> {
        let component = &frame.components[id];
        let Component::Widget(widget) = &*component.data else {
            return None;
        };
        let node = component.node;
        let parent = frame.nodes[node].parent?;
        let (_, transform) = frame.ui_transform(node).unzip();
        let transform = transform.unwrap_or_default();
        let pose = frame.poses[node];
        let span_along = |axis: usize| Span {
            position: pose.position[axis],
            size: transform.size[axis],
            anchor: transform.anchor[axis],
            scale: pose.scale[axis],
        };

        let target = TargetRect::of(frame, component.link.unwrap_or(parent), parent);
        let x_guides = target.guides(X, [widget.left, widget.center, widget.right]);
        let y_guides = target.guides(Y, [widget.bottom, widget.middle, widget.top]);
        let x = span_along(X).aligned(&x_guides);
        let y = span_along(Y).aligned(&y_guides);
        Some(Self {
            position: Vec2::new(x.position, y.position),
            size: Vec2::new(x.size, y.size),
        })
    }
}
