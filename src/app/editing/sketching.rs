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
        let types = BodyType::ALL.map(|it| (it, it.title().to_string()));
        widgets::choice(ui, "sketch type", &mut self.kind, types)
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
        let (from, at) = (pointer.rounded(pointer.origin), pointer.rounded(pointer.at));
        pointer.response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        self.cursor = Some(at);
        match cx.workspace.tool {
            Tool::DrawPolygon => self.corner(pointer, at, cx),
            _ if !pointer.released => self.points = Vec::from_iter(pointer.down.then_some(from)),
            Tool::DrawCircle => {
                let radius = if pointer.dragged {
                    from.distance(at).round().max(1.0)
                } else {
                    USUAL_SIZE / 2.0
                };
                self.add(
                    tr!("editing-new-circle"),
                    from,
                    ColliderShape::Circle { radius },
                    cx,
                );
            }
            _ => {
                let size = if pointer.dragged {
                    (at - from).abs().max(Vec2::ONE)
                } else {
                    Vec2::splat(USUAL_SIZE)
                };
                self.add(
                    tr!("editing-new-box"),
                    from.midpoint(at),
                    ColliderShape::Box { size },
                    cx,
                );
            }
        }
    }

    fn corner(&mut self, pointer: &Pointer, at: Vec2, cx: &mut Cx) {
        let is_at_an_end = [self.points.first(), self.points.last()]
            .into_iter()
            .flatten()
            .any(|end| pointer.is_near(*end));
        let is_done = (pointer.released && is_at_an_end)
            || pointer.response.ctx.input(|it| it.key_pressed(Key::Enter));
        if is_done && self.points.len() >= 3 {
            let center = Aabb::around(self.points.iter().copied()).center().round();
            let points = self
                .points
                .iter()
                .map(|point| ((*point - center) * 10.0).round() / 10.0)
                .collect();
            self.add(
                tr!("editing-new-polygon"),
                center,
                ColliderShape::Polygon { points },
                cx,
            );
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
        let (color, cursor) = (drawing.palette.accent, self.cursor.take());
        let pen = Pen::new(color, 1.5);
        match (tool, self.points.first().copied().zip(cursor)) {
            (Tool::DrawBox, Some((from, to))) => {
                drawing.rect(Aabb::around([from, to]), pen);
                drawing.note(
                    to,
                    format!(
                        "{:.0} × {:.0}",
                        (to.x - from.x).abs(),
                        (to.y - from.y).abs()
                    ),
                    color,
                );
            }
            (Tool::DrawCircle, Some((from, to))) => {
                drawing.circle(from, from.distance(to), pen);
                drawing.note(to, format!("r {:.0}", from.distance(to)), color);
            }
            (Tool::DrawPolygon, _) => {
                let points: Vec<_> = self.points.iter().copied().chain(cursor).collect();
                for piece in convex_pieces(&points) {
                    drawing.convex(
                        piece,
                        Some(color.faded(0.12)),
                        None,
                        Some(Pen::new(color.faded(0.4), 1.0)),
                    );
                }
                drawing.path(points, pen);
                self.points
                    .iter()
                    .for_each(|at| drawing.marker(*at, Marker::Handle, 4.0, color));
            }
            _ => self.points.clear(),
        }
    }
}
