//! The selection's properties and live values or, with nothing selected, the scene's own.

use std::{mem::discriminant, sync::Arc};

use egui::{ScrollArea, Ui};

use super::{components, handlers, prefabs};
use crate::{
    app::{Cx, icons, widgets},
    frame::{Action, NodeId, Pose, PoseChange},
    geometry::Vec2,
    rules::PIXELS_PER_METRE,
    scene::{self, Component, Edit, Node, NodePath, Placement, Scene},
    view,
    workspace::{Command, Item, editing},
};

const MOST_LISTED: usize = 12;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let workspace = cx.workspace;
    let node = workspace.selected_nodes().last().copied();
    ScrollArea::vertical()
        .id_salt(workspace.selection.last())
        .auto_shrink(false)
        .show(ui, |ui| match (workspace.selection.last(), node) {
            (Some(Item::Kind(id)), _) => prefabs::of_kind(ui, id, cx),
            (Some(Item::Prefab(name)), _) => prefabs::of_prefab(ui, name, cx),
            (_, Some(id)) => of_node(ui, id, cx),
            (_, None) => of_scene(ui, cx),
        });
}

/// Where a change goes: to the document's nodes, or to one that only the run has.
enum Subject {
    Saved(NodePath),
    Spawned(NodeId),
}

impl Subject {
    fn send(
        &self,
        cx: &mut Cx,
        edit: impl FnOnce(NodePath) -> Edit,
        actions: impl FnOnce(NodeId) -> Vec<Action>,
    ) {
        match self {
            Self::Saved(path) => cx.send(edit(path.clone())),
            Self::Spawned(id) => actions(*id)
                .into_iter()
                .for_each(|action| cx.send(Command::Act(action))),
        }
    }
}

fn of_node(ui: &mut Ui, id: NodeId, cx: &mut Cx) {
    let (workspace, frame) = (cx.workspace, cx.workspace.frame());
    let live = frame.export_alone(id);
    let (subject, node) = match workspace.saved_node(id) {
        Some((path, node)) => (Subject::Saved(path), node),
        None => (Subject::Spawned(id), &live),
    };
    heading(ui, &subject, node, cx);
    match (&subject, workspace.selected_nodes().len()) {
        (Subject::Spawned(_), _) => _ = widgets::hint(ui, tr!("inspector-spawned")),
        (_, count @ 2..) => _ = widgets::hint(ui, tr!("inspector-several", count = count)),
        _ => {}
    }

    prefabs::kinds_of_node(ui, id, cx);
    motion(ui, id, cx);
    handlers_of(ui, &subject, node, cx);
    widgets::section(
        ui,
        if matches!(subject, Subject::Saved(_)) {
            tr!("inspector-at-start")
        } else {
            tr!("inspector-placement")
        },
    );
    let mut placement = node.placement();
    widgets::form(ui, "placement", |ui| {
        widgets::field(ui, tr!("field-position"), tr!("field-position-tip"), |ui| {
            widgets::vector(ui, &mut placement.position, 1.0)
        });
        widgets::field(ui, tr!("field-angle"), tr!("field-angle-tip"), |ui| {
            widgets::number(ui, &mut placement.angle, 0.5)
        });
        widgets::field(ui, tr!("field-scale"), tr!("field-scale-tip"), |ui| {
            widgets::vector(ui, &mut placement.scale, 0.01)
        });
    });
    if placement != node.placement() {
        subject.send(
            cx,
            |_| workspace.spreading_placement(node.placement(), placement),
            |id| moves(id, node, placement),
        );
    }
    parts(ui, &subject, node, cx);
    // What comes and goes is last, so that no field moves while it is being used.
    touching(ui, id, cx);
    changed_by_the_run(ui, node, live.clone());
}

fn moves(id: NodeId, node: &Node, placement: Placement) -> Vec<Action> {
    let mut moved = node.clone();
    moved.place(placement);
    let Pose {
        position,
        rotation,
        scale,
    } = Pose::of(&moved);
    let changes = [
        (
            moved.position != node.position,
            PoseChange::Position(position),
        ),
        (moved.angle != node.angle, PoseChange::Rotation(rotation)),
        (moved.scale != node.scale, PoseChange::Scale(scale)),
    ];
    changes
        .into_iter()
        .filter(|(differs, _)| *differs)
        .map(|(_, change)| Action::Move(id, change))
        .collect()
}

fn heading(ui: &mut Ui, subject: &Subject, node: &Node, cx: &mut Cx) {
    ui.horizontal(|ui| {
        let (mut active, workspace) = (node.active, cx.workspace);
        if widgets::tick(ui, &mut active, &tr!("field-active")) {
            let paths = workspace
                .selected_nodes()
                .into_iter()
                .filter_map(|id| workspace.saved_node(id));
            let all = Edit::Several(
                paths
                    .map(|(node, _)| Edit::SetActive { node, active })
                    .collect(),
            );
            subject.send(cx, |_| all, |id| vec![Action::SetActive(id, active)]);
        }
        if let Some(name) =
            widgets::name_field(ui, "node name", &node.name, ui.available_width() - 14.0)
        {
            let actions = |id| vec![Action::Rename(id, name.clone())];
            subject.send(
                cx,
                |node| Edit::Rename {
                    node,
                    name: name.clone(),
                },
                actions,
            );
        }
    });
}

/// They are no component of Creator's, and are this node's alone, whatever else is selected.
fn handlers_of(ui: &mut Ui, subject: &Subject, node: &Node, cx: &mut Cx) {
    let frame = cx.workspace.frame();
    let colliders = node
        .components
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, it.as_collider()?)));
    for (place, (index, before)) in colliders.enumerate() {
        match node.colliders().nth(1) {
            Some(_) => widgets::section(ui, tr!("inspector-handlers-of", place = place)),
            None => ui.add_space(3.0),
        }
        let mut after = before.clone();
        ui.push_id(("handlers", place), |ui| {
            handlers::list(ui, &mut after.handlers, cx)
        });
        if after != *before {
            let component = Component::Collider(after);
            let actions = |id| {
                vec![Action::Replace(
                    frame.node(id).components[index],
                    Arc::new(component.clone()),
                )]
            };
            subject.send(
                cx,
                |node| Edit::ReplaceComponent {
                    node,
                    index,
                    component: component.clone(),
                },
                actions,
            );
        }
    }
}

/// What physics reads comes first, and is open.
fn parts(ui: &mut Ui, subject: &Subject, node: &Node, cx: &mut Cx) {
    let workspace = cx.workspace;
    let live_id = |id, index: usize| workspace.frame().node(id).components[index];
    let mut all: Vec<_> = node.components.iter().enumerate().collect();
    all.sort_by_key(|(_, component)| components::rank(component));
    for (index, before) in all {
        let place = node.components[..index]
            .iter()
            .filter(|it| discriminant(*it) == discriminant(before))
            .count();
        let mut after = before.clone();
        if ui
            .push_id((components::rank(before), place), |ui| {
                components::show(ui, &mut after, cx)
            })
            .inner
            .is_removed
        {
            subject.send(
                cx,
                |node| Edit::RemoveComponent { node, index },
                |id| vec![Action::DestroyComponent(live_id(id, index))],
            );
        } else if after != *before {
            let actions = |id| vec![Action::Replace(live_id(id, index), Arc::new(after.clone()))];
            subject.send(cx, |_| workspace.spreading(place, before, &after), actions);
        }
    }
    if let Some(component) = components::add_menu(ui, node) {
        let actions = |id| vec![Action::AddComponent(id, Arc::new(component.clone()))];
        subject.send(
            cx,
            |node| Edit::AddComponent {
                node,
                component: component.clone(),
            },
            actions,
        );
    }
}

fn motion(ui: &mut Ui, id: NodeId, cx: &Cx) {
    let frame = cx.workspace.frame();
    let pair = |value: Vec2| format!("{:.1}, {:.1}", value.x + 0.0, value.y + 0.0);
    let pose = frame.world_pose(id);
    widgets::section(ui, tr!("inspector-now", frame = frame.number()));
    let line = |ui: &mut Ui, text: String, tip: String| {
        ui.add(egui::Label::new(text).truncate()).on_hover_text(tip)
    };
    let angle = format!("{:.1}", pose.angle().to_degrees() + 0.0);
    line(
        ui,
        tr!("inspector-place", at = pair(pose.point()), angle = angle),
        tr!("inspector-place-tip"),
    );
    let body = frame.body_of(id).and_then(|body| frame.motion(body));
    if let Some(body) = body.filter(|body| body.kind() != crate::physics::BodyKind::Static) {
        let (velocity, spin) = (
            body.linear_velocity(),
            format!("{:.1}", body.angular_velocity().to_degrees() + 0.0),
        );
        let speed = tr!(
            "inspector-speed",
            velocity = pair(velocity * PIXELS_PER_METRE),
            spin = spin
        );
        line(
            ui,
            speed,
            tr!("inspector-speed-tip", velocity = pair(velocity)),
        );
        let state = if body.is_awake() {
            tr!("inspector-awake")
        } else {
            tr!("inspector-asleep")
        };
        line(
            ui,
            tr!(
                "inspector-mass",
                mass = format!("{:.2}", body.mass()),
                state = state
            ),
            tr!("inspector-mass-tip"),
        );
    }
}

fn touching(ui: &mut Ui, id: NodeId, cx: &mut Cx) {
    let frame = cx.workspace.frame();
    let is_own = |collider| frame.component(collider).node == id;
    let pairs = frame.touches().map(|touch| touch.colliders);
    let mut others: Vec<_> = pairs
        .filter(|&[a, b]| is_own(a) || is_own(b))
        .map(|[a, b]| if is_own(a) { b } else { a })
        .collect();
    others.sort();
    others.dedup();
    if !others.is_empty() {
        widgets::section(ui, tr!("inspector-touching"));
        ui.horizontal_wrapped(|ui| {
            for other in others.into_iter().take(MOST_LISTED) {
                widgets::item_link(ui, cx, view::as_picked(cx.workspace, Item::Collider(other)));
            }
        });
    }
}

fn changed_by_the_run(ui: &mut Ui, saved: &Node, live: Node) {
    let scene_of = |node: &Node| {
        let physical = node
            .components
            .iter()
            .filter(|it| matches!(it, Component::Body(_) | Component::Collider(_)));
        let node = Node {
            name: saved.name.clone(),
            active: node.active,
            components: physical.cloned().collect(),
            ..Node::default()
        };
        Scene {
            nodes: vec![node],
            ..Scene::default()
        }
    };
    let changes = scene::differences(&scene_of(saved), &scene_of(&live));
    if !changes.is_empty() {
        widgets::section(ui, tr!("inspector-changed"));
    }
    changes
        .iter()
        .take(MOST_LISTED)
        .for_each(|change| _ = widgets::hint(ui, change.message.to_string()));
}

fn of_scene(ui: &mut Ui, cx: &mut Cx) {
    let (scene, frame) = (cx.workspace.scene(), cx.workspace.frame());
    let mut settings = scene.settings.clone();
    widgets::hint(ui, tr!("inspector-empty"));
    widgets::section(ui, tr!("inspector-scene"));
    widgets::form(ui, "scene", |ui| {
        widgets::field(ui, tr!("field-name"), tr!("field-scene-name-tip"), |ui| {
            widgets::name_field(ui, "scene name", &scene.name, 160.0)
                .into_iter()
                .for_each(|name| cx.send(Edit::SetName(name)));
        });
        let mut gravity = settings.gravity.unwrap_or(scene.rules.default_gravity());
        if widgets::field(ui, tr!("field-gravity"), tr!("field-gravity-tip"), |ui| {
            widgets::vector(ui, &mut gravity, 2.0)
        }) {
            settings.gravity = Some(gravity);
        }
        widgets::field(ui, tr!("field-screen"), tr!("field-pixels-tip"), |ui| {
            widgets::vector(ui, &mut settings.screen, 1.0)
        });
    });
    if settings != scene.settings {
        cx.send(Edit::SetSettings(settings));
    }

    widgets::section(ui, tr!("inspector-system-handlers"));
    let mut on_system = scene.handlers.clone();
    handlers::list(ui, &mut on_system, cx);
    if on_system != scene.handlers {
        cx.send(Edit::SetHandlers(on_system));
    }
    let strays: Vec<_> = cx.workspace.editing.stray_handlers().collect();
    if !strays.is_empty() {
        widgets::hint(ui, tr!("inspector-strays", nodes = strays.join(", ")));
        if widgets::icon_button(ui, icons::TRASH, tr!("inspector-forget-strays")).clicked() {
            cx.send(editing::Command::ForgetStrayHandlers);
        }
    }
    let tallies = view::world::tallies(frame);
    if !tallies.is_empty() {
        widgets::section(ui, tr!("inspector-counters"));
        tallies
            .into_iter()
            .for_each(|tally| _ = ui.monospace(tally));
    }
}
