//! Where things are: for fitting the camera, and for finding what is under the pointer.

use super::in_pixels;
use crate::{
    frame::{ComponentId, Frame},
    geometry::{Aabb, Vec2},
    rules::Query,
    scene::Scene,
    workspace::{Item, Overlay, Workspace},
};

/// A level that is more screens across than this opens on its first screen, since all of it would
/// be specks.
const MOST_SCREENS_AT_FIRST: f64 = 2.5;

fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes
        .filter(|it| it.size().is_finite())
        .fold(Aabb::EMPTY, |all, it| all.union(&it))
}

pub fn collider_bounds(frame: &Frame, collider: ComponentId) -> Aabb {
    union(frame.pieces(collider).iter().map(|piece| piece.aabb()))
}

fn probe_bounds(frame: &Frame, scene: &Scene, index: usize) -> Aabb {
    let Some(probe) = scene.probes.get(index) else {
        return Aabb::EMPTY;
    };
    let node = probe
        .pinned_to
        .as_deref()
        .and_then(|path| frame.node_at(path));
    let origin = node.map_or(Vec2::ZERO, |node| frame.world_pose(node).point());
    let ends = match probe.query {
        Query::Ray { from, to, .. } => [from, to],
        Query::Box { corner, size } => [corner, corner + size],
        Query::Point { at } => [at, at],
    };
    Aabb::around(ends.map(|end| end + origin))
}

/// The game's screen, for a Creator scene. A prefab on its own has none.
fn screen_of(scene: &Scene) -> Option<Aabb> {
    let has_screen = scene
        .origin
        .as_ref()
        .is_some_and(|origin| !origin.file.ends_with(".prefab"));
    has_screen.then_some(Aabb {
        min: Vec2::ZERO,
        max: scene.settings.screen,
    })
}

/// Every collider and probe, and a game's screen.
pub fn scene_bounds(frame: &Frame, scene: &Scene) -> Aabb {
    let colliders = frame
        .colliders()
        .map(|collider| collider_bounds(frame, collider));
    let probes = (0..scene.probes.len()).map(|index| probe_bounds(frame, scene, index));
    let bounds = union(colliders.chain(probes).chain(screen_of(scene)));
    if bounds == Aabb::EMPTY {
        Aabb {
            min: Vec2::ZERO,
            max: scene.settings.screen,
        }
    } else {
        bounds
    }
}

/// What to show of a scene that has just opened.
pub fn first_view(frame: &Frame, scene: &Scene) -> Aabb {
    let all = scene_bounds(frame, scene);
    let is_worth_showing = |screen: &Aabb| {
        (all.size() / screen.size()).max_element() > MOST_SCREENS_AT_FIRST
            && frame
                .colliders()
                .any(|collider| collider_bounds(frame, collider).overlaps(screen))
    };
    screen_of(scene).filter(is_worth_showing).unwrap_or(all)
}

/// None if nothing that is selected has a place.
pub fn selection_bounds(workspace: &Workspace) -> Option<Aabb> {
    let frame = workspace.frame();
    let all = |colliders: &mut dyn Iterator<Item = ComponentId>| {
        union(colliders.map(|it| collider_bounds(frame, it)))
    };
    let bounds = union(workspace.selection.iter().map(|item| {
        match *item {
            Item::Node(node) if frame.find_node(node).is_some() => {
                let shapes = all(&mut frame
                    .subtree(node)
                    .flat_map(|below| frame.colliders_of(below)));
                if shapes == Aabb::EMPTY {
                    Aabb::around([frame.world_pose(node).point()])
                } else {
                    shapes
                }
            }
            Item::Collider(collider) if frame.find_component(collider).is_some() => {
                collider_bounds(frame, collider)
            }
            Item::Group(group) => all(&mut frame
                .colliders()
                .filter(|&it| frame.filtering_group(it) == group)),
            Item::Kind(ref id) => all(&mut workspace.colliders_of_kind(id).into_iter()),
            Item::Probe(index) => probe_bounds(frame, workspace.scene(), index),
            _ => Aabb::EMPTY,
        }
    }));
    (bounds != Aabb::EMPTY).then_some(bounds)
}

/// The collider that the user means at a place: the smallest that is drawn there or within `reach`
/// of it.
pub fn pick(workspace: &Workspace, at: Vec2, reach: f64) -> Option<ComponentId> {
    let frame = workspace.frame();
    let is_far = |&fixture: &_| {
        frame
            .world()
            .fat_box(fixture)
            .is_some_and(|it| !in_pixels(it).grown(reach).contains_point(at))
    };
    let rank = |id: ComponentId| {
        let fixtures = frame.fixtures_of(id);
        if !fixtures.is_empty() && fixtures.iter().all(is_far) {
            return None;
        }
        let is_ghost = !frame.is_in_world(id);
        let pieces = frame.pieces(id);
        let distance = pieces
            .iter()
            .map(|piece| piece.distance_to(at))
            .fold(f64::INFINITY, f64::min);
        let size = union(pieces.iter().map(|piece| piece.aabb())).size();
        // Only what is too thin to hit is picked from beside it, before what is really there.
        let is_beside = distance > 0.0 && size.min_element() > 2.0 * reach;
        let is_candidate = distance <= reach && (!is_ghost || workspace.shows(Overlay::Inactive));
        is_candidate.then_some(((is_ghost, is_beside), size.element_product(), id))
    };
    let best = frame
        .colliders()
        .filter_map(rank)
        .min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map(|(.., id)| id)
}
