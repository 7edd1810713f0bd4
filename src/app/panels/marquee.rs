//! Selecting with a rectangle.

use crate::{
    app::{Cx, Pointer},
    geometry::Aabb,
    view::{Drawing, world},
    workspace::{Command, Item},
};

#[derive(Default)]
pub struct Marquee {
    /// While it is being dragged out.
    area: Option<Aabb>,
}

impl Marquee {
    pub fn is_in_use(&self) -> bool {
        self.area.is_some()
    }

    /// Call it for each frame of the drag. What is inside lights up, and is selected at the
    /// release. Shift or Ctrl keeps what was selected before.
    pub fn drag(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let area = Aabb::around([pointer.origin, pointer.at]);
        let inside = world::nodes_within(cx.workspace, area);
        if !pointer.released {
            self.area = Some(area);
            for node in inside {
                cx.hover(Item::Node(node));
            }
            return;
        }
        self.area = None;
        let mut nodes = inside;
        if pointer.modifiers.shift || pointer.modifiers.command {
            nodes.extend(cx.workspace.selected_nodes());
            nodes.sort();
            nodes.dedup();
        }
        cx.send(Command::Select(nodes.into_iter().map(Item::Node).collect()));
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        if let Some(area) = self.area {
            world::marquee(drawing, area);
        }
    }
}
