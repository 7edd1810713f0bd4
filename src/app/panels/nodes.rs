//! The node tree, with search.

use std::slice;

use egui::{Align, Layout, Rect, Response, ScrollArea, Sense, TextWrapMode, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    frame::{LiveNode, NodeId},
    view::{self, NodeFilter, NodeRow, NodeSymbol, NodeTooltip},
    workspace::{
        Item,
        viewing::{Command, Hideable},
    },
};

const SEARCH_BAR_HEIGHT: f32 = 23.0;
const SEARCH_BAR_GAP: f32 = 3.0;
const INDENT: f32 = 11.0;
/// Of the row's width, so that a deep node's name still fits.
const MOST_INDENT_SHARE: f32 = 0.5;
const CARET_MARGIN: f32 = 1.0;
const CARET_WIDTH: f32 = 14.0;
const ICON_WIDTH: f32 = 17.0;
const EYE_WIDTH: f32 = 20.0;
const INACTIVE_OPACITY: f32 = 0.5;

#[derive(Default)]
pub struct NodesPanel {
    filter: NodeFilter,
    /// The newest of the selection when the panel was last shown.
    last_selected: Option<NodeId>,
}

impl NodesPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let frame = cx.workspace.frame();
        if frame.nodes().next().is_none() {
            widgets::empty_state(ui, icons::TREE_VIEW, tr!("nodes-empty"));
            return;
        }
        self.search_bar(ui);

        // A node is brought into view once, when it is selected.
        let selected = cx.workspace.selected_nodes();
        let newest = selected.last().copied();
        let to_reveal = newest.filter(|&node| Some(node) != self.last_selected);
        self.last_selected = newest;
        if let Some(node) = to_reveal {
            self.filter.unfold_down_to(frame, node);
        }

        let rows = view::node_rows(frame, &self.filter);
        if rows.is_empty() {
            widgets::hint(ui, tr!("list-no-match"));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            if let Some(node) = to_reveal
                && let Some(index) = rows.iter().position(|row| row.node == node)
            {
                scroll_to_row(ui, index, visible.start);
            }
            for row in &rows[visible] {
                self.row(ui, row, selected.contains(&row.node), cx);
            }
        });
    }

    fn search_bar(&mut self, ui: &mut Ui) {
        let filter = &mut self.filter;
        let size = vec2(ui.available_width(), SEARCH_BAR_HEIGHT);
        // From the right, so that the field takes what the button leaves.
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = SEARCH_BAR_GAP;
            let label = tr!("nodes-physics-only");
            if widgets::icon_toggle(ui, icons::FUNNEL, label, filter.physics_only).clicked() {
                filter.physics_only = !filter.physics_only;
            }
            widgets::search_field(ui, &mut filter.search, tr!("nodes-search"));
        });
    }

    fn row(&mut self, ui: &mut Ui, row: &NodeRow, is_selected: bool, cx: &mut Cx) {
        let node = cx.workspace.frame().node(row.node);
        let item = Item::Node(row.node);
        let name = cx
            .workspace
            .run
            .names()
            .among_siblings(cx.workspace.frame(), row.node);
        let response = widgets::row(ui, &name, is_selected, cx.workspace.is_hovered(&item));

        let rect = response.rect;
        let indent = (row.depth as f32 * INDENT).min(rect.width() * MOST_INDENT_SHARE);
        let indented = rect.with_min_x(rect.left() + indent + CARET_MARGIN);
        let (caret_rect, mut rest) = indented.split_left_right_at_x(indented.left() + CARET_WIDTH);
        if let Some(is_unfolded) = row.is_unfolded
            && caret(ui, caret_rect, &response, node, is_unfolded, cx).clicked()
        {
            self.filter.unfolded.insert(node.path.clone(), !is_unfolded);
        }
        if response.contains_pointer() || !cx.workspace.shows_node(row.node) {
            rest.max.x -= EYE_WIDTH;
            eye(ui, rect.with_min_x(rest.right()), &response, row.node, cx);
        }
        paint_icon_and_name(ui, rest, row, &name, cx);

        response.context_menu(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            // The menu of a selected row is about the whole selection.
            let workspace = cx.workspace;
            if is_selected {
                super::hiding_buttons(ui, &workspace.selection, cx);
            } else {
                super::hiding_buttons(ui, slice::from_ref(&item), cx);
            }
        });
        widgets::link_to(&response, cx, item);
        response.on_hover_ui(|ui| tooltip(ui, row.node, cx));
    }
}

/// The row may not be laid out. Its place is counted from the first visible one, which is next.
fn scroll_to_row(ui: &Ui, index: usize, first_visible: usize) {
    let rows_down = index as f32 - first_visible as f32;
    let corner = ui.cursor().min + vec2(0.0, rows_down * widgets::ROW_HEIGHT);
    let row = Rect::from_min_size(corner, vec2(1.0, widgets::ROW_HEIGHT));
    ui.scroll_to_rect(row, None);
}

fn caret(
    ui: &Ui,
    rect: Rect,
    row: &Response,
    node: &LiveNode,
    is_unfolded: bool,
    cx: &Cx,
) -> Response {
    let icon = if is_unfolded {
        icons::CARET_DOWN
    } else {
        icons::CARET_RIGHT
    };
    widgets::clipped_text(ui, rect, icon, cx.palette.weak);
    let response = ui.interact(rect, row.id.with("fold"), Sense::CLICK);
    widgets::name(&response, &tr!("nodes-fold", name = &*node.name));
    response
}

/// A click hides the node or shows it again. With Shift it hides all else.
fn eye(ui: &Ui, rect: Rect, row: &Response, node: NodeId, cx: &mut Cx) {
    let workspace = cx.workspace;
    let is_shown = workspace.shows_node(node);
    let icon = if is_shown {
        icons::EYE
    } else {
        icons::EYE_SLASH
    };
    let response = ui.interact(rect, row.id.with("eye"), Sense::CLICK);
    let color = if response.hovered() {
        cx.palette.text
    } else {
        cx.palette.weak
    };
    widgets::clipped_text(ui, rect, icon, color);
    widgets::name_with(&response, || {
        tr!(
            "hiding-eye",
            name = view::item_name(workspace, &Item::Node(node))
        )
    });
    if !response.on_hover_text(tr!("hiding-eye-tip")).clicked() {
        return;
    }
    let parts = vec![Hideable::node(workspace.frame(), node)];
    if ui.input(|input| input.modifiers.shift) {
        cx.send(Command::Solo(parts));
    } else if is_shown {
        cx.send(Command::Hide(parts));
    } else {
        cx.send(Command::Show(node));
    }
}

fn paint_icon_and_name(ui: &Ui, rect: Rect, row: &NodeRow, name: &str, cx: &Cx) {
    let frame = cx.workspace.frame();
    let node = frame.node(row.node);
    let opacity = if node.active_in_hierarchy && cx.workspace.shows_node(row.node) {
        1.0
    } else {
        INACTIVE_OPACITY
    };
    let icon = icon_of(NodeSymbol::of(frame, row.node));
    let icon_color = view::item_color(cx.workspace, &Item::Node(row.node), cx.palette);
    widgets::clipped_text(ui, rect, icon, icon_color.faded(opacity));

    let name_color = if row.matches {
        cx.palette.text
    } else {
        cx.palette.weak
    };
    let name_rect = rect.with_min_x(rect.left() + ICON_WIDTH);
    widgets::text_keeping_end(
        ui,
        name_rect,
        name,
        widgets::TEXT_SIZE,
        name_color.faded(opacity),
    );
}

fn icon_of(symbol: NodeSymbol) -> &'static str {
    match symbol {
        NodeSymbol::RoundSensor => icons::CIRCLE_DASHED,
        NodeSymbol::Sensor => icons::RECTANGLE_DASHED,
        NodeSymbol::Circle => icons::CIRCLE,
        NodeSymbol::Polygon => icons::PENTAGON,
        NodeSymbol::Box => icons::SQUARE,
        NodeSymbol::Edge => icons::LINE_SEGMENT,
        NodeSymbol::BodyOnly => icons::TARGET,
        NodeSymbol::NoPhysics => icons::DOT_OUTLINE,
    }
}

fn tooltip(ui: &mut Ui, node: NodeId, cx: &mut Cx) {
    let tooltip = NodeTooltip::of(cx.workspace.frame(), node);
    ui.label(widgets::strong(tooltip.path));
    for fact in tooltip.facts {
        ui.label(fact);
    }
    if let Some(group) = tooltip.group {
        widgets::group_chip(ui, cx, group);
    }
}
