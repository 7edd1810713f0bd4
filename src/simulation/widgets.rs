//! Widgets, which place their nodes against a rectangle.

use super::Simulation;
use crate::{
    frame::{ComponentId, NodeId, PoseChange},
    geometry::Vec2,
    scene::{AlignMode, Component, Margin, UiTransform, Widget},
};

/// One axis of a Widget's node.
#[derive(Clone, Copy)]
struct Span {
    position: f64,
    size: f64,
    anchor: f64,
    scale: f64,
}

/// One axis of the rectangle to align to, and how its coordinates become those of the node's
/// parent.
#[derive(Clone, Copy)]
struct Target {
    start: f64,
    length: f64,
    /// What shares and the centre count from. It is zero for a node with no UITransform.
    measure: f64,
    shift: f64,
    factor: f64,
}

fn aligned(span: Span, target: Target, [low, middle, high]: [Option<Margin>; 3]) -> Span {
    let pixels = |margin| match margin {
        Margin::Pixels(pixels) => pixels,
        Margin::Share(share) => share * target.measure,
    };
    let in_parent = |at: f64| (at + target.shift) * target.factor;
    let low = low.map(|margin| in_parent(target.start + pixels(margin)));
    let high = high.map(|margin| in_parent(target.start + target.length - pixels(margin)));
    let middle =
        middle.map(|margin| in_parent(target.start + target.measure / 2.0 + pixels(margin)));
    let anchor = if span.scale < 0.0 {
        1.0 - span.anchor
    } else {
        span.anchor
    };
    let extent = span.size * span.scale.abs();
    let position = match (low, middle, high) {
        (Some(low), _, Some(high)) => {
            let size = if span.scale == 0.0 {
                span.size
            } else {
                (high - low) / span.scale.abs()
            };
            return Span {
                position: low + anchor * (high - low),
                size,
                ..span
            };
        }
        (_, Some(middle), _) => middle + (anchor - 0.5) * extent,
        (Some(low), ..) => low + anchor * extent,
        (.., Some(high)) => high + (anchor - 1.0) * extent,
        _ => span.position,
    };
    Span { position, ..span }
}

impl Simulation {
    fn widget(&self, id: ComponentId) -> Option<&Widget> {
        if let Component::Widget(widget) = &*self.frame.components[id].data {
            Some(widget)
        } else {
            None
        }
    }

    pub(super) fn wake_widget(&mut self, id: ComponentId) {
        self.pending.widgets.push(id);
    }

    /// A Canvas has its Widget align before any `onLoad`.
    pub(super) fn align_if_canvas(&mut self, id: ComponentId) {
        let component = &self.frame.components[id];
        if !component.is_loaded
            && matches!(&*component.data, Component::Foreign(it) if it.class == "cc.Canvas")
        {
            let siblings = &self.frame.nodes[component.node].components;
            siblings
                .iter()
                .copied()
                .find(|&id| self.widget(id).is_some())
                .into_iter()
                .for_each(|id| self.align(id));
        }
    }

    /// Parents first. Only those that always align stay on the list.
    pub(super) fn align_widgets(&mut self) {
        let mut widgets = std::mem::take(&mut self.pending.widgets);
        widgets.retain(|&id| self.frame.components[id].is_on);
        widgets.sort_by_cached_key(|&id| {
            (
                self.frame.ancestry(self.frame.components[id].node).count(),
                id,
            )
        });
        widgets.dedup();
        widgets.iter().for_each(|&id| self.align(id));
        widgets.retain(|&id| {
            self.widget(id)
                .is_some_and(|widget| widget.mode == AlignMode::Always)
        });
        self.pending.widgets = widgets;
    }

    /// The shift and the factor that take the target's coordinates to the parent's, as the engine
    /// estimates them.
    fn target_to_parent(&self, parent: NodeId, target: NodeId) -> (Vec2, Vec2) {
        if !self
            .frame
            .ancestry(parent)
            .skip(1)
            .any(|above| above == target)
        {
            return (Vec2::ZERO, Vec2::ONE);
        }
        let between = self
            .frame
            .ancestry(parent)
            .skip(1)
            .take_while(|&node| node != target)
            .map(|node| self.frame.poses[node]);
        let start = (
            self.frame.poses[parent].point(),
            self.frame.poses[parent].scale.truncate(),
        );
        let (origin, scale) = between.fold(start, |(origin, scale), pose| {
            (
                origin * pose.scale.truncate() + pose.point(),
                scale * pose.scale.truncate(),
            )
        });
        (
            -origin,
            scale.map(|scale| if scale == 0.0 { 1.0 } else { scale.recip() }),
        )
    }

    fn align(&mut self, id: ComponentId) {
        let node = self.frame.components[id].node;
        let (Some(widget), Some(parent)) = (self.widget(id), self.frame.nodes[node].parent) else {
            return;
        };
        let (transform_id, own) = self.frame.ui_transform(node).unzip();
        let (own, pose) = (own.unwrap_or_default(), self.frame.poses[node]);
        let target = self.frame.components[id].link.unwrap_or(parent);
        let (shift, factor) = self.target_to_parent(parent, target);
        let (start, length, measure) = match self.frame.ui_transform(target) {
            Some((_, it)) => (-it.anchor * it.size, it.size, it.size),
            None if target == NodeId::ROOT => (
                Vec2::ZERO,
                self.frame.system.screen,
                self.frame.system.screen,
            ),
            None => (Vec2::ZERO, self.frame.system.screen, Vec2::ZERO),
        };
        let margins = [
            [widget.left, widget.center, widget.right],
            [widget.bottom, widget.middle, widget.top],
        ];
        let [x, y] = [0, 1].map(|axis| {
            let (position, scale) = (pose.position[axis], pose.scale[axis]);
            let span = Span {
                position,
                size: own.size[axis],
                anchor: own.anchor[axis],
                scale,
            };
            let (start, length, measure) = (start[axis], length[axis], measure[axis]);
            aligned(
                span,
                Target {
                    start,
                    length,
                    measure,
                    shift: shift[axis],
                    factor: factor[axis],
                },
                margins[axis],
            )
        });
        let size = Vec2::new(x.size, y.size);
        if let Some(transform_id) = transform_id.filter(|_| size != own.size) {
            *self.frame.data_mut(transform_id) =
                Component::UiTransform(UiTransform { size, ..own });
        }
        self.change_pose(
            node,
            PoseChange::Position(Vec2::new(x.position, y.position).extend(pose.position.z)),
        );
    }
}
