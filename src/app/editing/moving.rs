//! The Move tool: dragging nodes and their handles, and selecting with a rectangle.

use egui::CursorIcon;
use glam::DMat3;

use crate::{
    app::{Cx, Pointer},
    frame::NodeId,
    geometry::Aabb,
    scene::{Edit, Node, NodePath, Placement},
    view::{
        Drawing, Pen,
        handles::{Handle, Handles},
        world,
    },
    workspace::{Command, Item, Tool, Workspace},
};

#[derive(Default)]
pub struct Mover(Option<Drag>);

/// Each holds things as they were at the press.
enum Drag {
    /// With what turns a step in the world into one in the node's parent.
    Nodes(Vec<(NodePath, Placement, DMat3)>),
    Handle(Box<(NodePath, Node, Handles)>, Handle),
    Marquee(Aabb),
}

/// The node whose handles show: the only one selected, at the frame that the document describes.
fn handled(workspace: &Workspace, pixel: f64) -> Option<(NodePath, &Node, Handles)> {
    let [id] = workspace.selected_nodes()[..] else {
        return None;
    };
    let (path, node) = workspace
        .saved_node(id)
        .filter(|_| workspace.run.playhead() == 0)?;
    Some((path, node, Handles::of(workspace.frame(), id, node, pixel)))
}

fn carried(workspace: &Workspace, nodes: Vec<NodeId>) -> Drag {
    let frame = workspace.frame();
    let each = |id| {
        let ((path, node), parent) = (workspace.saved_node(id)?, frame.node(id).parent?);
        Some((
            path,
            node.placement(),
            frame.world_matrix(parent).matrix3.inverse(),
        ))
    };
    Drag::Nodes(
        nodes
            .into_iter()
            .filter_map(each)
            .filter(|(.., matrix)| matrix.is_finite())
            .collect(),
    )
}

fn replacement(path: &NodePath, node: Node) -> Edit {
    let place = Edit::Place {
        node: path.clone(),
        placement: node.placement(),
    };
    let colliders = node
        .components
        .into_iter()
        .enumerate()
        .filter(|(_, it)| it.as_collider().is_some());
    let replace = |(index, component)| Edit::ReplaceComponent {
        node: path.clone(),
        index,
        component,
    };
    Edit::Several(colliders.map(replace).chain([place]).collect())
}

impl Mover {
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) {
        if pointer.pressed || !(pointer.down || pointer.released) {
            self.0 = begin(pointer, cx).filter(|_| pointer.pressed);
            return;
        }
        match &mut self.0 {
            Some(Drag::Nodes(nodes)) if pointer.dragged => {
                let mut step = pointer.rounded(pointer.at - pointer.origin);
                if pointer.modifiers.shift {
                    step = if step.x.abs() > step.y.abs() {
                        step.with_y(0.0)
                    } else {
                        step.with_x(0.0)
                    };
                }
                let place = |(path, placement, to_parent): &(NodePath, Placement, DMat3)| {
                    let step =
                        ((*to_parent * step.extend(0.0)).truncate() * 1000.0).round() / 1000.0;
                    Edit::Place {
                        node: path.clone(),
                        placement: Placement {
                            position: placement.position + step,
                            ..*placement
                        },
                    }
                };
                cx.send(Edit::Several(nodes.iter().map(place).collect()));
            }
            Some(Drag::Handle(held, handle)) => {
                let ((path, node, handles), way) =
                    (&**held, [pointer.origin, pointer.rounded(pointer.at)]);
                let changed = match pointer.dragged {
                    true => handles.dragged(node, *handle, way, pointer.modifiers.shift),
                    false => Handles::without(node, *handle)
                        .filter(|_| pointer.response.double_clicked()),
                };
                changed
                    .into_iter()
                    .for_each(|node| cx.send(replacement(path, node)));
            }
            Some(Drag::Marquee(area)) => {
                *area = Aabb::around([pointer.origin, pointer.at]);
                if pointer.released {
                    select_within(*area, pointer.modifiers.shift, cx);
                }
            }
            _ => {}
        }
        self.0.take_if(|_| pointer.released);
    }

    pub fn draw(&self, drawing: &mut Drawing, workspace: &Workspace) {
        if workspace.tool != Tool::Move {
            return;
        }
        if let Some(Drag::Marquee(area)) = self.0 {
            drawing.rect(area, Pen::new(drawing.palette.accent, 1.0).dashed());
        }
        handled(workspace, drawing.span(1.0))
            .into_iter()
            .for_each(|(.., handles)| handles.draw(drawing));
    }
}

/// What a press here takes, or would take.
fn begin(pointer: &Pointer, cx: &mut Cx) -> Option<Drag> {
    let (workspace, ctx) = (cx.workspace, &pointer.response.ctx);
    if pointer.pressed && (workspace.run.playhead() > 0 || workspace.run.is_playing()) {
        cx.send(Command::Seek(0));
    }
    if let Some((path, node, handles)) = handled(workspace, pointer.pixel)
        && let Some(&(handle, _)) = handles.all.iter().find(|(_, at)| pointer.is_near(*at))
    {
        ctx.set_cursor_icon(CursorIcon::Crosshair);
        return pointer
            .pressed
            .then(|| Drag::Handle(Box::new((path, node.clone(), handles)), handle));
    }
    let Some(id) = pointer
        .under
        .as_ref()
        .and_then(|item| workspace.node_of(item))
    else {
        return Some(Drag::Marquee(Aabb::around([pointer.at])));
    };
    ctx.set_cursor_icon(CursorIcon::Move);
    cx.hover(Item::Node(id));
    let tops = pointer.pressed.then(|| workspace.selected_tops())?;
    if pointer.modifiers.shift && !tops.is_empty() && tops != [id] {
        cx.send(Command::ToggleSelected(Item::Node(id)));
        None
    } else if workspace
        .frame()
        .ancestry(id)
        .any(|above| tops.contains(&above))
    {
        Some(carried(workspace, tops))
    } else {
        cx.send(Command::Select(vec![Item::Node(id)]));
        Some(carried(workspace, vec![id]))
    }
}

fn select_within(area: Aabb, adds: bool, cx: &mut Cx) {
    let frame = cx.workspace.frame();
    let inside = frame
        .colliders()
        .filter(|&id| area.union(&world::collider_bounds(frame, id)) == area);
    let mut nodes: Vec<_> = inside.map(|id| frame.component(id).node).collect();
    nodes.extend(cx.workspace.selected_nodes().into_iter().filter(|_| adds));
    nodes.sort();
    nodes.dedup();
    cx.send(Command::Select(nodes.into_iter().map(Item::Node).collect()));
}
