//! The Move tool: dragging nodes and their handles, and selecting with a rectangle.

use egui::CursorIcon;
use glam::DMat3;

use crate::{
    app::{Cx, Pointer, panels::Marquee},
    frame::NodeId,
    geometry::Vec2,
    scene::{Component, Edit, Node, NodePath, Placement},
    view::{
        Drawing,
        handles::{Handle, Handles},
    },
    workspace::{Command, Item, Tool, Workspace},
};

#[derive(Default)]
pub struct Mover {
    drag: Option<Drag>,
}

/// Each holds things as they were at the press.
enum Drag {
    Nodes(Vec<DraggedNode>),
    Handle(Box<DraggedHandle>),
    Marquee(Marquee),
}

struct DraggedNode {
    path: NodePath,
    placement: Placement,
    /// Turns a step in the world into one in the node's parent.
    to_parent: DMat3,
}

struct DraggedHandle {
    path: NodePath,
    node: Node,
    handles: Handles,
    handle: Handle,
}

/// The node whose handles show: the only one selected, at the frame that the document describes.
struct NodeWithHandles<'w> {
    path: NodePath,
    node: &'w Node,
    handles: Handles,
}

impl<'w> NodeWithHandles<'w> {
    fn of(workspace: &'w Workspace, pixel: f64) -> Option<Self> {
        if workspace.run.playhead() != 0 {
            return None;
        }
        let [id] = workspace.selected_nodes()[..] else {
            return None;
        };
        let (path, node) = workspace.saved_node(id)?;
        let handles = Handles::of(workspace.frame(), id, node, pixel);
        Some(Self {
            path,
            node,
            handles,
        })
    }
}

impl Mover {
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) {
        if pointer.pressed {
            show_what_is_under(pointer, cx);
            self.drag = press(pointer, cx);
            return;
        }
        if !pointer.down && !pointer.released {
            show_what_is_under(pointer, cx);
            self.drag = None;
            return;
        }
        match &mut self.drag {
            Some(Drag::Nodes(nodes)) if pointer.dragged => cx.send(moving(nodes, pointer)),
            Some(Drag::Handle(dragged)) => {
                if let Some(node) = dragged.changed_node(pointer) {
                    cx.send(replacement(&dragged.path, node));
                }
            }
            Some(Drag::Marquee(marquee)) => marquee.drag(pointer, cx),
            Some(Drag::Nodes(_)) | None => {}
        }
        if pointer.released {
            self.drag = None;
        }
    }

    pub fn draw(&self, drawing: &mut Drawing, workspace: &Workspace) {
        if workspace.tool != Tool::Move {
            return;
        }
        if let Some(Drag::Marquee(marquee)) = &self.drag {
            marquee.draw(drawing);
        }
        if let Some(shown) = NodeWithHandles::of(workspace, drawing.span(1.0)) {
            shown.handles.draw(drawing);
        }
    }
}

fn handle_under<'w>(
    pointer: &Pointer,
    workspace: &'w Workspace,
) -> Option<(NodeWithHandles<'w>, Handle)> {
    let shown = NodeWithHandles::of(workspace, pointer.pixel)?;
    let &(handle, _) = shown
        .handles
        .all
        .iter()
        .find(|(_, at)| pointer.is_near(*at))?;
    Some((shown, handle))
}

fn node_under(pointer: &Pointer, workspace: &Workspace) -> Option<NodeId> {
    workspace.node_of(pointer.under.as_ref()?)
}

/// Sets the cursor by what a press would take.
fn show_what_is_under(pointer: &Pointer, cx: &mut Cx) {
    let ctx = &pointer.response.ctx;
    if handle_under(pointer, cx.workspace).is_some() {
        ctx.set_cursor_icon(CursorIcon::Crosshair);
    } else if let Some(id) = node_under(pointer, cx.workspace) {
        ctx.set_cursor_icon(CursorIcon::Move);
        cx.hover(Item::Node(id));
    }
}

/// Selects what is pressed on, and gives the drag that this begins.
fn press(pointer: &Pointer, cx: &mut Cx) -> Option<Drag> {
    let workspace = cx.workspace;
    if workspace.run.playhead() > 0 || workspace.run.is_playing() {
        cx.send(Command::Seek(0));
    }
    if let Some((shown, handle)) = handle_under(pointer, workspace) {
        let dragged = DraggedHandle {
            path: shown.path,
            node: shown.node.clone(),
            handles: shown.handles,
            handle,
        };
        return Some(Drag::Handle(Box::new(dragged)));
    }
    let Some(id) = node_under(pointer, workspace) else {
        return Some(Drag::Marquee(Marquee::default()));
    };
    let selected = workspace.selected_tops();
    // With nothing else selected, Shift is there to keep the drag to one axis.
    if pointer.modifiers.shift && !selected.is_empty() && selected != [id] {
        cx.send(Command::ToggleSelected(Item::Node(id)));
        return None;
    }
    let is_in_selection = workspace
        .frame()
        .ancestry(id)
        .any(|node| selected.contains(&node));
    if is_in_selection {
        return Some(drag_of_nodes(workspace, &selected));
    }
    cx.send(Command::Select(vec![Item::Node(id)]));
    Some(drag_of_nodes(workspace, &[id]))
}

fn drag_of_nodes(workspace: &Workspace, ids: &[NodeId]) -> Drag {
    let frame = workspace.frame();
    let mut nodes = Vec::new();
    for &id in ids {
        if let Some((path, node)) = workspace.saved_node(id)
            && let Some(parent) = frame.node(id).parent
        {
            let to_parent = frame.world_matrix(parent).matrix3.inverse();
            // Under a parent that is scaled to nothing, no step moves it.
            if to_parent.is_finite() {
                nodes.push(DraggedNode {
                    path,
                    placement: node.placement(),
                    to_parent,
                });
            }
        }
    }
    Drag::Nodes(nodes)
}

fn moving(nodes: &[DraggedNode], pointer: &Pointer) -> Edit {
    let mut step = pointer.rounded(pointer.at - pointer.origin);
    if pointer.modifiers.shift {
        step = along_nearer_axis(step);
    }
    let mut edits = Vec::new();
    for node in nodes {
        let in_parent = (node.to_parent * step.extend(0.0)).truncate();
        let mut placement = node.placement;
        // To thousandths, which keeps the matrix's rounding errors out of the file.
        placement.position += (in_parent * 1000.0).round() / 1000.0;
        edits.push(Edit::Place {
            node: node.path.clone(),
            placement,
        });
    }
    Edit::Several(edits)
}

fn along_nearer_axis(step: Vec2) -> Vec2 {
    if step.x.abs() > step.y.abs() {
        step.with_y(0.0)
    } else {
        step.with_x(0.0)
    }
}

impl DraggedHandle {
    /// A drag moves the handle, and a double click removes a vertex.
    fn changed_node(&self, pointer: &Pointer) -> Option<Node> {
        if pointer.dragged {
            let way = [pointer.origin, pointer.rounded(pointer.at)];
            self.handles
                .dragged(&self.node, self.handle, way, pointer.modifiers.shift)
        } else if pointer.response.double_clicked() {
            Handles::without(&self.node, self.handle)
        } else {
            None
        }
    }
}

/// Gives the node at `path` the colliders and the placement of `node`.
fn replacement(path: &NodePath, node: Node) -> Edit {
    let placement = node.placement();
    let mut edits = Vec::new();
    for (index, component) in node.components.into_iter().enumerate() {
        if matches!(component, Component::Collider(_)) {
            edits.push(Edit::ReplaceComponent {
                node: path.clone(),
                index,
                component,
            });
        }
    }
    edits.push(Edit::Place {
        node: path.clone(),
        placement,
    });
    Edit::Several(edits)
}
