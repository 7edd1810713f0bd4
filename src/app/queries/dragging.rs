//! Making probes, and moving them or their handles, with the pointer.

use egui::CursorIcon;

use super::{add_probe, change_probe};
use crate::{
    app::{Cx, Pointer},
    frame::Outline,
    geometry::{Aabb, Vec2},
    rules::{Query, RayMode},
    scene::Probe,
    view::queries::handles,
    workspace::{Command, Item, Overlay, Panel, Tool},
};

#[derive(Clone, Copy)]
pub struct Drag {
    /// None until a new one has been dragged far enough to exist.
    probe: Option<usize>,
    /// In the world, as it was at the press.
    query: Query,
    /// None moves the whole.
    handle: Option<usize>,
}

/// A handle of any probe comes before the line of one, and the current probe before the others.
fn under(pointer: &Pointer, current: usize, cx: &Cx) -> Option<Drag> {
    let probes = &cx.workspace.scene().probes;
    let order = std::iter::once(current)
        .chain(0..probes.len())
        .filter(|_| cx.workspace.shows(Overlay::Probes));
    let all =
        order.filter_map(|index| Some((index, cx.workspace.frame().query_of(probes.get(index)?))));
    let by_handle = all.clone().find_map(|(index, query)| {
        let handle = handles(&query)
            .into_iter()
            .position(|at| pointer.is_near(at))?;
        Some(Drag {
            probe: Some(index),
            query,
            handle: Some(handle),
        })
    });
    let is_on_line = |(_, query): &(usize, Query)| {
        Outline::Polygon(handles(query))
            .distance_to(pointer.at)
            .abs()
            <= 0.6 * pointer.reach
    };
    by_handle.or_else(|| {
        all.clone().find(is_on_line).map(|(index, query)| Drag {
            probe: Some(index),
            query,
            handle: None,
        })
    })
}

/// Shift keeps to the axes through `anchor`.
fn snapped(pointer: &Pointer, anchor: Vec2) -> Vec2 {
    let (at, away) = (pointer.rounded(pointer.at), (pointer.at - anchor).abs());
    match pointer.modifiers.shift {
        true if away.x > away.y => at.with_y(anchor.y),
        true => at.with_x(anchor.x),
        false => at,
    }
}

fn dragged(Drag { query, handle, .. }: Drag, pointer: &Pointer) -> Query {
    match (query, handle) {
        (Query::Ray { to, mode, mask, .. }, Some(0)) => Query::Ray {
            from: snapped(pointer, to),
            to,
            mode,
            mask,
        },
        (
            Query::Ray {
                from, mode, mask, ..
            },
            Some(_),
        ) => Query::Ray {
            from,
            to: snapped(pointer, from),
            mode,
            mask,
        },
        (Query::Box { .. }, Some(corner)) => {
            let area = Aabb::around([
                handles(&query)[(corner + 2) % 4],
                pointer.rounded(pointer.at),
            ]);
            Query::Box {
                corner: area.min,
                size: area.size(),
            }
        }
        (Query::Point { at }, Some(_)) => Query::Point {
            at: snapped(pointer, at),
        },
        (_, None) => query.moved_by(
            snapped(pointer, pointer.rounded(pointer.origin)) - pointer.rounded(pointer.origin),
        ),
    }
}

pub fn pointer(drag: &mut Option<Drag>, current: usize, pointer: &Pointer, cx: &mut Cx) -> bool {
    let at = pointer.rounded(pointer.at);
    let new = match cx.workspace.tool {
        Tool::Ray => Some(Query::Ray {
            from: at,
            to: at,
            mode: RayMode::Closest,
            mask: u32::MAX,
        }),
        Tool::Box => Some(Query::Box {
            corner: at,
            size: Vec2::ZERO,
        }),
        Tool::Point => Some(Query::Point { at }),
        Tool::Select => None,
        _ => return false,
    };
    if pointer.pressed || !(pointer.down || pointer.released) {
        let existing = under(pointer, current, cx);
        if let Some(index) = existing.and_then(|it| it.probe) {
            pointer.response.ctx.set_cursor_icon(CursorIcon::Move);
            cx.hover(Item::Probe(index));
            if pointer.pressed {
                cx.send(Command::Select(vec![Item::Probe(index)]));
                cx.send(Command::Show(Panel::Queries));
            }
        }
        let found = existing.or(new.map(|query| Drag {
            probe: None,
            query,
            handle: Some(2),
        }));
        *drag = found.filter(|_| pointer.pressed);
        return found.is_some();
    }
    let Some(held) = drag else { return false };
    let query = dragged(*held, pointer);
    match held
        .probe
        .and_then(|index| Some((index, cx.workspace.scene().probes.get(index)?)))
    {
        Some((index, probe)) if pointer.dragged => {
            let query = query.moved_by(-cx.workspace.frame().origin_of(probe));
            change_probe(
                index,
                Probe {
                    query,
                    ..probe.clone()
                },
                cx,
            );
        }
        None if pointer.dragged || matches!(query, Query::Point { .. }) => {
            held.probe = Some(add_probe(query, cx))
        }
        _ => {}
    }
    drag.take_if(|_| pointer.released);
    true
}
