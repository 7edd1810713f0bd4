//! The node tree, with search.

use egui::{Align, Layout, Rect, ScrollArea, Sense, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    frame::{Frame, NodeId},
    scene::{BodyType, ColliderShape},
    view::{self, NodeFilter, NodeRow},
    workspace::Item,
};

const INDENT: f32 = 11.0;
const ICON_ROOM: f32 = 17.0;

#[derive(Default)]
pub struct Nodes {
    filter: NodeFilter,
    /// The node that was last brought into view.
    revealed: Option<NodeId>,
}

impl Nodes {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let frame = cx.workspace.frame();
        if frame.nodes().next().is_none() {
            return widgets::empty_state(ui, icons::TREE_VIEW, tr!("nodes-empty"));
        }
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 23.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                let toggle = widgets::icon_toggle(
                    ui,
                    icons::FUNNEL,
                    tr!("nodes-physics-only"),
                    self.filter.physics_only,
                );
                self.filter.physics_only ^= toggle.clicked();
                widgets::search_field(ui, &mut self.filter.search, tr!("nodes-search"));
            },
        );
        let selected = cx.workspace.selected_nodes();
        let to_reveal = self.unfold_down_to(selected.last().copied(), frame);
        let rows = view::node_rows(frame, &self.filter);
        if rows.is_empty() {
            widgets::hint(ui, tr!("list-no-match"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            widgets::ROW_HEIGHT,
            rows.len(),
            |ui, visible| {
                if let Some(place) =
                    to_reveal.and_then(|node| rows.iter().position(|row| row.node == node))
                {
                    let corner = ui.cursor().min
                        + vec2(
                            0.0,
                            (place as f32 - visible.start as f32) * widgets::ROW_HEIGHT,
                        );
                    ui.scroll_to_rect(
                        Rect::from_min_size(corner, vec2(1.0, widgets::ROW_HEIGHT)),
                        None,
                    );
                }
                for row in &rows[visible] {
                    self.row(ui, row, selected.contains(&row.node), cx);
                }
            },
        );
    }

    /// Gives the node back if it is newly selected.
    fn unfold_down_to(&mut self, node: Option<NodeId>, frame: &Frame) -> Option<NodeId> {
        let before = std::mem::replace(&mut self.revealed, node);
        let node = node.filter(|_| node != before)?;
        let ancestors = frame.ancestry(node).skip(1);
        self.filter
            .unfolded
            .extend(ancestors.map(|ancestor| (frame.node(ancestor).path.clone(), true)));
        Some(node)
    }

    fn row(&mut self, ui: &mut Ui, row: &NodeRow, is_selected: bool, cx: &mut Cx) {
        let (frame, item) = (cx.workspace.frame(), Item::Node(row.node));
        let node = frame.node(row.node);
        let response = widgets::row(ui, &node.name, is_selected, cx.workspace.is_hovered(&item));
        let indent = (row.depth as f32 * INDENT).min(response.rect.width() * 0.5);
        let (caret, rest) = response
            .rect
            .split_left_right_at_x(response.rect.left() + indent + 15.0);
        if let Some(is_unfolded) = row.is_unfolded {
            let caret = caret.with_min_x(caret.right() - 14.0);
            let icon = if is_unfolded {
                icons::CARET_DOWN
            } else {
                icons::CARET_RIGHT
            };
            widgets::clipped_text(ui, caret, icon, cx.palette.weak);
            let fold = ui.interact(caret, response.id.with("fold"), Sense::CLICK);
            widgets::name(&fold, &tr!("nodes-fold", name = &*node.name));
            if fold.clicked() {
                self.filter.unfolded.insert(node.path.clone(), !is_unfolded);
            }
        }
        let fade = if node.active_in_hierarchy { 1.0 } else { 0.5 };
        let color = view::item_color(cx.workspace, &item, cx.palette);
        widgets::clipped_text(ui, rest, icon_of(frame, row.node), color.faded(fade));
        let ink = if row.matches {
            cx.palette.text
        } else {
            cx.palette.weak
        };
        widgets::clipped_text(
            ui,
            rest.with_min_x(rest.left() + ICON_ROOM),
            &*node.name,
            ink.faded(fade),
        );
        widgets::link_to(&response, cx, item);
        response.on_hover_ui(|ui| describe(ui, row.node, cx));
    }
}

fn icon_of(frame: &Frame, node: NodeId) -> &'static str {
    match frame.colliders_of(node).find_map(|id| frame.collider(id)) {
        Some(collider)
            if collider.sensor && matches!(collider.shape, ColliderShape::Circle { .. }) =>
        {
            icons::CIRCLE_DASHED
        }
        Some(collider) if collider.sensor => icons::RECTANGLE_DASHED,
        Some(collider) => match collider.shape {
            ColliderShape::Circle { .. } => icons::CIRCLE,
            ColliderShape::Polygon { .. } => icons::PENTAGON,
            ColliderShape::Box { .. } | ColliderShape::EdgeBox { .. } => icons::SQUARE,
            ColliderShape::Edge { .. } => icons::LINE_SEGMENT,
        },
        None if frame.body_of(node).is_some() => icons::TARGET,
        None => icons::DOT_OUTLINE,
    }
}

fn describe(ui: &mut Ui, node: NodeId, cx: &mut Cx) {
    let frame = cx.workspace.frame();
    ui.label(widgets::strong(&*frame.node(node).path));
    let body = frame
        .body_of(node)
        .and_then(|id| frame.body(id))
        .map(|body| match body.kind {
            BodyType::Static => tr!("nodes-static"),
            BodyType::Kinematic => tr!("nodes-kinematic"),
            BodyType::Dynamic => tr!("nodes-dynamic"),
            BodyType::Animated => tr!("nodes-animated"),
        });
    let inactive = (!frame.node(node).active_in_hierarchy).then(|| tr!("nodes-inactive"));
    body.into_iter()
        .chain(inactive)
        .for_each(|fact| _ = ui.label(fact));
    if let Some(collider) = frame
        .colliders_of(node)
        .next()
        .filter(|_| !frame.rules().filters_by_masks())
    {
        widgets::group_chip(ui, cx, frame.group_of(collider));
    }
}
