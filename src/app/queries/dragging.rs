//! Making probes, and moving them or their handles, with the pointer.

use egui::CursorIcon;

use super::{add_probe, change_probe};
use crate::{
    app::{Cx, Pointer},
    frame::Outline,
    geometry::{Aabb, Vec2},
    rules::{Query, RayMode},
    view::queries::handles,
    workspace::{Command, Item, Overlay, Panel, Tool, Workspace},
};

/// Indices into [`handles`].
const RAY_START: usize = 0;
const RAY_END: usize = 1;
const BOX_UPPER_RIGHT: usize = 2;
const THE_POINT: usize = 0;

/// A line must be hit more closely than a handle: within this share of the pointer's reach.
const LINE_REACH: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct ProbeDrag {
    /// None until a new one has been dragged far enough to exist.
    probe: Option<usize>,
    /// In the world, as it was at the press.
    query: Query,
    /// None moves the whole.
    handle: Option<usize>,
}

/// Returns whether the pointer is taken. `current` is the probe that the panels are about.
pub fn pointer(
    drag: &mut Option<ProbeDrag>,
    current: usize,
    pointer: &Pointer,
    cx: &mut Cx,
) -> bool {
    let tool = cx.workspace.tool;
    if !matches!(tool, Tool::Select | Tool::Ray | Tool::Box | Tool::Point) {
        return false;
    }
    let is_hovering = !pointer.down && !pointer.released;
    if is_hovering || pointer.pressed {
        let existing = probe_under(pointer, current, cx.workspace);
        if let Some(index) = existing.and_then(|existing| existing.probe) {
            point_at_probe(index, pointer, cx);
        }
        let offered = existing.or(new_probe_drag(tool, pointer.rounded(pointer.at)));
        *drag = if pointer.pressed { offered } else { None };
        return offered.is_some();
    }

    let Some(held) = drag else {
        return false;
    };
    held.follow(pointer, cx);
    if pointer.released {
        *drag = None;
    }
    true
}

/// Hovering lights it, and a press selects it.
fn point_at_probe(index: usize, pointer: &Pointer, cx: &mut Cx) {
    pointer.response.ctx.set_cursor_icon(CursorIcon::Move);
    cx.hover(Item::Probe(index));
    if pointer.pressed {
        cx.send(Command::Select(vec![Item::Probe(index)]));
        cx.send(Command::Show(Panel::Queries));
    }
}

/// A handle of any probe comes before the line of one, and the current probe before the others.
fn probe_under(pointer: &Pointer, current: usize, workspace: &Workspace) -> Option<ProbeDrag> {
    if !workspace.shows(Overlay::Probes) {
        return None;
    }
    let probes = &workspace.scene().probes;
    let mut by_line = None;
    for index in std::iter::once(current).chain(0..probes.len()) {
        let Some(probe) = probes.get(index) else {
            continue;
        };
        let query = workspace.frame().query_of(probe);
        let places = handles(&query);
        let drag = ProbeDrag {
            probe: Some(index),
            query,
            handle: places.iter().position(|&place| pointer.is_near(place)),
        };
        if drag.handle.is_some() {
            return Some(drag);
        }
        let distance_to_line = Outline::Polygon(places).distance_to(pointer.at).abs();
        if by_line.is_none() && distance_to_line <= LINE_REACH * pointer.reach {
            by_line = Some(drag);
        }
    }
    by_line
}

/// A probe of no size, held by the handle that stretches it. None if the tool makes no probes.
fn new_probe_drag(tool: Tool, at: Vec2) -> Option<ProbeDrag> {
    let (query, handle) = match tool {
        Tool::Ray => {
            let ray = Query::Ray {
                from: at,
                to: at,
                mode: RayMode::Closest,
                mask: u32::MAX,
            };
            (ray, RAY_END)
        }
        Tool::Box => {
            let size = Vec2::ZERO;
            (Query::Box { corner: at, size }, BOX_UPPER_RIGHT)
        }
        Tool::Point => (Query::Point { at }, THE_POINT),
        _ => return None,
    };
    Some(ProbeDrag {
        probe: None,
        query,
        handle: Some(handle),
    })
}

impl ProbeDrag {
    /// Moves the probe with the pointer, or makes it if it is new.
    fn follow(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let query = self.dragged_query(pointer);
        if let Some(index) = self.probe
            && let Some(probe) = cx.workspace.scene().probes.get(index)
        {
            if pointer.dragged {
                let mut moved = probe.clone();
                moved.query = query.moved_by(-cx.workspace.frame().origin_of(probe));
                change_probe(index, moved, cx);
            }
        } else if pointer.dragged || matches!(query, Query::Point { .. }) {
            // A point has no size, so a click is enough to make one.
            self.probe = Some(add_probe(query, cx));
        }
    }

    /// In the world.
    fn dragged_query(&self, pointer: &Pointer) -> Query {
        let Some(handle) = self.handle else {
            let origin = pointer.rounded(pointer.origin);
            return self.query.moved_by(snapped(pointer, origin) - origin);
        };
        let mut query = self.query;
        match &mut query {
            Query::Ray { from, to, .. } if handle == RAY_START => *from = snapped(pointer, *to),
            Query::Ray { from, to, .. } => *to = snapped(pointer, *from),
            Query::Box { corner, size } => {
                // The corners go round the box, so the opposite one is two further on.
                let opposite = handles(&self.query)[(handle + 2) % 4];
                let area = Aabb::around([opposite, pointer.rounded(pointer.at)]);
                *corner = area.min;
                *size = area.size();
            }
            Query::Point { at } => *at = snapped(pointer, *at),
        }
        query
    }
}

/// The pointer's place. Shift keeps it to the nearer of the axes through `anchor`.
fn snapped(pointer: &Pointer, anchor: Vec2) -> Vec2 {
    let at = pointer.rounded(pointer.at);
    if !pointer.modifiers.shift {
        return at;
    }
    let away = (pointer.at - anchor).abs();
    if away.x > away.y {
        at.with_y(anchor.y)
    } else {
        at.with_x(anchor.x)
    }
}
