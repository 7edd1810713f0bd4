//! Where things are: for fitting the camera, and for finding what is under the pointer.

use std::cmp::Ordering;

use super::in_pixels;
use crate::{
    frame::{ComponentId, Frame, NodeId, Outline},
    geometry::{Aabb, Vec2},
    physics::FixtureId,
    rules::Query,
    scene::Scene,
    workspace::{Item, Overlay, Workspace},
};

/// A level that is more screens across than this opens on its first screen, since all of it would
/// be specks.
const MOST_SCREENS_AT_FIRST: f64 = 2.5;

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
fn game_screen(scene: &Scene) -> Option<Aabb> {
    let origin = scene.origin.as_ref()?;
    if origin.file.ends_with(".prefab") {
        return None;
    }
    Some(screen_box(scene))
}

/// Every collider and probe, and a game's screen.
pub fn scene_bounds(frame: &Frame, scene: &Scene) -> Aabb {
    let colliders = frame.colliders().map(|id| collider_bounds(frame, id));
    let probes = (0..scene.probes.len()).map(|index| probe_bounds(frame, scene, index));
    let bounds = union(colliders.chain(probes).chain(game_screen(scene)));
    if bounds == Aabb::EMPTY {
        screen_box(scene)
    } else {
        bounds
    }
}

/// What to show of a scene that has just opened.
pub fn first_view(frame: &Frame, scene: &Scene) -> Aabb {
    let all = scene_bounds(frame, scene);
    let Some(screen) = game_screen(scene) else {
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
    let shows_inactive = workspace.shows(Overlay::Inactive);
    let best = frame
        .colliders()
        .filter_map(|collider| candidate(frame, collider, at, reach))
        .filter(|candidate| shows_inactive || !candidate.is_inactive)
        .min_by(Candidate::compare)?;
    Some(best.collider)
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
