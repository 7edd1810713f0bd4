//! Where things are: for fitting the camera, and for finding what is under the pointer.

use std::cmp::Ordering;

use super::in_pixels;
use crate::{
    frame::{ComponentId, Frame, NodeId, Outline},
    geometry::{Aabb, Vec2},
    physics::FixtureId,
    rules::Query,
    scene::{BodyType, Scene},
    workspace::{Item, Overlay, Workspace, viewing::GameCamera},
};

/// A level that is more screens across than this opens on its first screen, since all of it would
/// be specks.
const MOST_SCREENS_AT_FIRST: f64 = 2.5;
/// What is further outside the level than this share of its size has strayed.
const STRAY_SHARE: f64 = 0.25;

/// Leaves out boxes that are empty or endless.
fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes
        .filter(|aabb| aabb.size().is_finite())
        .fold(Aabb::EMPTY, |all, aabb| all.union(&aabb))
}

pub fn collider_bounds(frame: &Frame, collider: ComponentId) -> Aabb {
    union(frame.pieces(collider).iter().map(Outline::aabb))
}

fn bounds_of_all(frame: &Frame, colliders: impl IntoIterator<Item = ComponentId>) -> Aabb {
    union(colliders.into_iter().map(|id| collider_bounds(frame, id)))
}

/// The colliders on the node and below it, or else just its position.
fn node_bounds(frame: &Frame, node: NodeId) -> Aabb {
    let below = frame.subtree(node);
    let shapes = bounds_of_all(frame, below.flat_map(|id| frame.colliders_of(id)));
    if shapes == Aabb::EMPTY {
        Aabb::around([frame.world_pose(node).point()])
    } else {
        shapes
    }
}

fn probe_bounds(frame: &Frame, scene: &Scene, index: usize) -> Aabb {
    let Some(probe) = scene.probes.get(index) else {
        return Aabb::EMPTY;
    };
    match frame.query_of(probe) {
        Query::Ray { from, to, .. } => Aabb::around([from, to]),
        Query::Box { corner, size } => Aabb::around([corner, corner + size]),
        Query::Point { at } => Aabb::around([at]),
    }
}

fn screen_box(scene: &Scene) -> Aabb {
    Aabb {
        min: Vec2::ZERO,
        max: scene.settings.screen,
    }
}

/// The game's screen, for a Creator scene. A prefab on its own has none.
fn game_screen(frame: &Frame, scene: &Scene) -> Option<Aabb> {
    let is_level = scene.origin.is_some() && !scene.file().ends_with(".prefab");
    if !is_level && frame.game_view.is_none() {
        return None;
    }
    match GameCamera::of(frame, scene.settings.screen) {
        Some(camera) => Some(camera.bounds()),
        None => Some(screen_box(scene)),
    }
}

/// Every collider and probe, and a game's screen.
pub fn scene_bounds(frame: &Frame, scene: &Scene) -> Aabb {
    let colliders = frame.colliders().map(|id| collider_bounds(frame, id));
    let probes = (0..scene.probes.len()).map(|index| probe_bounds(frame, scene, index));
    let bounds = union(colliders.chain(probes).chain(game_screen(frame, scene)));
    if bounds == Aabb::EMPTY {
        screen_box(scene)
    } else {
        bounds
    }
}

/// The level as it is now, without the bullets and other things that have flown or fallen far out
/// of it.
pub fn home_view(workspace: &Workspace) -> Aabb {
    let frame = workspace.frame();
    let level = level_bounds(workspace);
    if level == Aabb::EMPTY {
        return scene_bounds(frame, workspace.scene());
    }
    let surroundings = level.grown(level.size().max_element() * STRAY_SHARE);
    let all = frame.colliders().map(|id| collider_bounds(frame, id));
    level.union(&union(all.filter(|bounds| bounds.overlaps(&surroundings))))
}

/// Where the scene began, and all that can't stray: static bodies, probes and the game's screen.
fn level_bounds(workspace: &Workspace) -> Aabb {
    let frame = workspace.frame();
    let scene = workspace.scene();
    let is_scenery = |&collider: &ComponentId| {
        let body = frame.body_of_collider(collider);
        match body.and_then(|body| frame.body(body)) {
            Some(body) => body.kind == BodyType::Static && frame.is_in_world(collider),
            // Scripts often spawn a bullet with no body, and move it themselves.
            None => !frame.node(frame.component(collider).node).is_spawned,
        }
    };
    let mut parts = vec![bounds_of_all(frame, frame.colliders().filter(is_scenery))];
    parts.extend((0..scene.probes.len()).map(|index| probe_bounds(frame, scene, index)));
    parts.extend(game_screen(frame, scene));
    // The start of the run tells nothing about a scene that was loaded later.
    if workspace.loaded_scene().is_none() {
        let start = workspace.run.history().cursor(0);
        parts.push(bounds_of_all(start.frame(), start.frame().colliders()));
    }
    union(parts.into_iter())
}

/// What to show of a scene that has just opened.
pub fn first_view(frame: &Frame, scene: &Scene) -> Aabb {
    let all = scene_bounds(frame, scene);
    let Some(screen) = game_screen(frame, scene) else {
        return all;
    };
    let screens_across = (all.size() / screen.size()).max_element();
    let is_on_screen = |collider| collider_bounds(frame, collider).overlaps(&screen);
    if screens_across > MOST_SCREENS_AT_FIRST && frame.colliders().any(is_on_screen) {
        screen
    } else {
        all
    }
}

/// None if nothing that is selected has a place.
pub fn selection_bounds(workspace: &Workspace) -> Option<Aabb> {
    let items = workspace.selection.iter();
    let bounds = union(items.map(|item| item_bounds(workspace, item)));
    (bounds != Aabb::EMPTY).then_some(bounds)
}

fn item_bounds(workspace: &Workspace, item: &Item) -> Aabb {
    let frame = workspace.frame();
    match *item {
        Item::Node(node) if frame.find_node(node).is_some() => node_bounds(frame, node),
        Item::Collider(collider) if frame.find_component(collider).is_some() => {
            collider_bounds(frame, collider)
        }
        Item::Group(group) => {
            let is_member = |&collider: &ComponentId| frame.filtering_group(collider) == group;
            bounds_of_all(frame, frame.colliders().filter(is_member))
        }
        Item::Kind(ref id) => bounds_of_all(frame, workspace.colliders_of_kind(id)),
        Item::Probe(index) => probe_bounds(frame, workspace.scene(), index),
        _ => Aabb::EMPTY,
    }
}

/// A collider at or near the pointer.
struct Candidate {
    collider: ComponentId,
    /// It takes no part in physics now.
    is_inactive: bool,
    /// The pointer is outside it, although it is thick enough to be hit.
    is_beside: bool,
    /// Of its bounds.
    area: f64,
}

impl Candidate {
    /// The better one is the lesser. So only what is too thin to hit is picked from beside it,
    /// before what is really there.
    fn compare(&self, other: &Self) -> Ordering {
        self.is_inactive
            .cmp(&other.is_inactive)
            .then(self.is_beside.cmp(&other.is_beside))
            .then(self.area.total_cmp(&other.area))
    }
}

/// The collider that the user means at a place: the smallest that is drawn there or within `reach`
/// of it.
pub fn pick(workspace: &Workspace, at: Vec2, reach: f64) -> Option<ComponentId> {
    let frame = workspace.frame();
    let best = frame
        .colliders()
        .filter_map(|collider| candidate(frame, collider, at, reach))
        .filter(|candidate| can_be_picked(workspace, candidate.collider))
        .min_by(Candidate::compare)?;
    Some(best.collider)
}

/// The nodes that have a collider wholly inside, in the order of their creation.
pub fn nodes_within(workspace: &Workspace, area: Aabb) -> Vec<NodeId> {
    let frame = workspace.frame();
    let mut nodes = Vec::new();
    for collider in frame.colliders() {
        let Aabb { min, max } = collider_bounds(frame, collider);
        let is_inside = area.contains_point(min) && area.contains_point(max);
        if is_inside && can_be_picked(workspace, collider) {
            nodes.push(frame.component(collider).node);
        }
    }
    nodes.sort();
    nodes.dedup();
    nodes
}

fn can_be_picked(workspace: &Workspace, collider: ComponentId) -> bool {
    let frame = workspace.frame();
    let is_drawn = frame.is_in_world(collider) || workspace.shows(Overlay::Inactive);
    is_drawn && workspace.viewing.visibility.shows_collider(frame, collider)
}

/// None if the collider is out of reach.
fn candidate(frame: &Frame, collider: ComponentId, at: Vec2, reach: f64) -> Option<Candidate> {
    // The boxes in the tree rule most colliders out, without the cost of their outlines.
    let is_far = |&fixture: &FixtureId| match frame.world().fat_box(fixture) {
        Some(fat_box) => !in_pixels(fat_box).grown(reach).contains_point(at),
        None => false,
    };
    let fixtures = frame.fixtures_of(collider);
    if !fixtures.is_empty() && fixtures.iter().all(is_far) {
        return None;
    }
    let pieces = frame.pieces(collider);
    let distances = pieces.iter().map(|piece| piece.distance_to(at));
    let distance = distances.fold(f64::INFINITY, f64::min);
    if distance > reach {
        return None;
    }
    let size = union(pieces.iter().map(Outline::aabb)).size();
    Some(Candidate {
        collider,
        is_inactive: !frame.is_in_world(collider),
        is_beside: distance > 0.0 && size.min_element() > 2.0 * reach,
        area: size.element_product(),
    })
}
