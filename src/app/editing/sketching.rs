//! The three tools that draw a new node.

use egui::{CursorIcon, Key, Ui};

use crate::{
    app::{Cx, Pointer, widgets},
    geometry::{Aabb, Vec2, convex_pieces},
    rules::Group,
    scene::{Body, BodyType, Collider, ColliderShape, Component, Edit, Node},
    view::{Drawing, Marker, Pen},
    workspace::{Command, Tool},
};

/// What a click without a drag makes.
const USUAL_SIZE: f64 = 50.0;

pub struct Sketcher {
    kind: BodyType,
    group: Group,
    sensor: bool,
    /// A polygon's corners so far, or where a drag began.
    points: Vec<Vec2>,
    cursor: Option<Vec2>,
}

impl Default for Sketcher {
    fn default() -> Self {
        Self {
            kind: BodyType::Static,
            group: Group::DEFAULT,
            sensor: false,
            points: Vec::new(),
            cursor: None,
        }
    }
}

impl Sketcher {
    pub fn options(&mut self, ui: &mut Ui, cx: &mut Cx) {
        widgets::body_type_picker(ui, "sketch type", &mut self.kind)
            .on_hover_text(tr!("field-type-tip"));
        if cx.workspace.scene().matrix.name(self.group).is_none() {
            self.group = Group::DEFAULT;
        }
        if !cx.workspace.scene().rules.filters_by_masks() {
            widgets::group_picker(ui, cx, "sketch group", &mut self.group);
        }
        ui.checkbox(&mut self.sensor, tr!("field-sensor"))
            .on_hover_text(tr!("field-sensor-tip"));
    }

    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let from = pointer.rounded(pointer.origin);
        let to = pointer.rounded(pointer.at);
        pointer.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        self.cursor = Some(to);
        if cx.workspace.tool == Tool::DrawPolygon {
            self.continue_polygon(pointer, to, cx);
        } else if !pointer.released {
            self.points.clear();
            if pointer.down {
                self.points.push(from);
            }
        } else if cx.workspace.tool == Tool::DrawCircle {
            let radius = if pointer.dragged {
                from.distance(to).round().max(1.0)
            } else {
                USUAL_SIZE / 2.0
            };
            let shape = ColliderShape::Circle { radius };
            self.add(tr!("editing-new-circle"), from, shape, cx);
        } else {
            let size = if pointer.dragged {
                (to - from).abs().max(Vec2::ONE)
            } else {
                Vec2::splat(USUAL_SIZE)
            };
            let shape = ColliderShape::Box { size };
            self.add(tr!("editing-new-box"), from.midpoint(to), shape, cx);
        }
    }

    /// A click adds a corner. Enter, or a click on the first or the last corner, ends the polygon.
    fn continue_polygon(&mut self, pointer: &Pointer, at: Vec2, cx: &mut Cx) {
        let is_near = |end: Option<&Vec2>| end.is_some_and(|&end| pointer.is_near(end));
        let is_at_an_end = is_near(self.points.first()) || is_near(self.points.last());
        let has_pressed_enter = pointer
            .response
            .ctx
            .input(|input| input.key_pressed(Key::Enter));
        let is_done = has_pressed_enter || (pointer.released && is_at_an_end);
        if is_done && self.points.len() >= 3 {
            let center = Aabb::around(self.points.iter().copied()).center().round();
            let to_tenths = |point: Vec2| (point * 10.0).round() / 10.0;
            let points = self
                .points
                .iter()
                .map(|&point| to_tenths(point - center))
                .collect();
            let shape = ColliderShape::Polygon { points };
            self.add(tr!("editing-new-polygon"), center, shape, cx);
        } else if pointer.released && !is_at_an_end {
            self.points.push(at);
        }
    }

    fn add(&mut self, stem: String, position: Vec2, shape: ColliderShape, cx: &mut Cx) {
        self.points.clear();
        let body = Body {
            kind: self.kind,
            group: self.group,
            listens: true,
            ..Body::default()
        };
        let collider = Collider {
            shape,
            sensor: self.sensor,
            ..Collider::default()
        };
        let components = vec![Component::Body(body), Component::Collider(collider)];
        let node = Node {
            name: cx.workspace.unused_name(&stem),
            position,
            components,
            ..Node::default()
        };
        cx.send(Command::Seek(0));
        cx.send(Edit::Insert {
            parent: None,
            index: None,
            node: Box::new(node),
        });
    }

    pub fn draw(&mut self, drawing: &mut Drawing, tool: Tool) {
        let color = drawing.palette.accent;
        let pen = Pen::new(color, 1.5);
        // It is set again in each frame that the pointer is over the viewport.
        let cursor = self.cursor.take();
        match (tool, self.points.first(), cursor) {
            (Tool::DrawBox, Some(&from), Some(to)) => {
                let size = (to - from).abs();
                drawing.rect(Aabb::around([from, to]), pen);
                drawing.note(to, format!("{:.0} × {:.0}", size.x, size.y), color);
            }
            (Tool::DrawCircle, Some(&from), Some(to)) => {
                drawing.circle(from, from.distance(to), pen);
                drawing.note(to, format!("r {:.0}", from.distance(to)), color);
            }
            (Tool::DrawPolygon, ..) => {
                let outline: Vec<Vec2> = self.points.iter().copied().chain(cursor).collect();
                let piece_pen = Pen::new(color.faded(0.4), 1.0);
                for piece in convex_pieces(&outline) {
                    drawing.convex(piece, Some(color.faded(0.12)), None, Some(piece_pen));
                }
                drawing.path(outline, pen);
                for &corner in &self.points {
                    drawing.marker(corner, Marker::Handle, 4.0, color);
                }
            }
            _ => self.points.clear(),
        }
    }
}
