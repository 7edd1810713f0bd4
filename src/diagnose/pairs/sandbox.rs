//! Putting both sides of a question into a copy of the frame, and picking the pair to explain.

use std::cmp::Reverse;

use super::{Explanation, PairSide, Subscribers, Tweak, gates::explain};
use crate::{
    frame::{Action, ComponentId, Frame, NodeId},
    geometry::{Aabb, Vec2},
    message::Message,
    scene::{Component, Node},
    simulation::Prediction,
};

/// Of the colliders under one side, only so many that are nearest to the other side are tried.
const MOST_COLLIDERS: usize = 16;

/// A copy of the frame that holds both sides as they are asked about.
#[derive(Clone)]
pub struct Sandbox {
    pub prediction: Prediction,
    /// Of each side.
    pub colliders: [Vec<ComponentId>; 2],
    /// A prefab is in no place, so the gates of place are left out.
    are_placed: bool,
}

/// One pair of colliders in a sandbox, explained.
#[derive(Clone)]
pub struct Trial {
    pub prediction: Prediction,
    pub explanation: Explanation,
    /// How many pairs of colliders the sides have. The one that gets furthest is explained.
    pub pairs: usize,
    pub(super) are_placed: bool,
}

impl Sandbox {
    pub fn of(original: &Frame, sides: [(PairSide, Tweak); 2]) -> Result<Self, Message> {
        let mut prediction = Prediction::from_frame(original);
        let are_placed = sides.iter().all(|(side, _)| side.is_in_scene());
        let [first, second] = sides.map(|(side, tweak)| set_up(&mut prediction, side, tweak));
        Ok(Self {
            prediction,
            colliders: [first?, second?],
            are_placed,
        })
    }

    /// Each side must still have a collider.
    pub fn into_trial(self, code: &Subscribers) -> Trial {
        let frame = self.prediction.frame();
        let [mut firsts, mut seconds] = self.colliders;
        let pairs = firsts.len() * seconds.len();
        keep_nearest(frame, &mut firsts, &seconds);
        keep_nearest(frame, &mut seconds, &firsts);

        let mut explanations = Vec::new();
        for &first in &firsts {
            for &second in &seconds {
                explanations.push(explain(frame, [first, second], self.are_placed, code));
            }
        }
        // Of equals, `min_by_key` takes the first, which is the nearest.
        let furthest = explanations
            .into_iter()
            .min_by_key(|explanation| Reverse(explanation.progress()));
        Trial {
            explanation: furthest.expect("each side has a collider"),
            prediction: self.prediction,
            pairs,
            are_placed: self.are_placed,
        }
    }
}

/// Brings a side into the copy if it is not there, and tweaks it. Returns its colliders.
fn set_up(
    prediction: &mut Prediction,
    side: PairSide,
    tweak: Tweak,
) -> Result<Vec<ComponentId>, Message> {
    let gone = || msg!("why-gone");
    match side {
        PairSide::Node(node) => {
            if prediction.frame().find_node(node).is_none() {
                return Err(gone());
            }
            set_up_subtree(prediction, node, tweak)
        }
        PairSide::Prefab(root) => {
            let top = spawn(prediction, &root, tweak).ok_or_else(gone)?;
            set_up_subtree(prediction, top, tweak)
        }
        PairSide::Collider(id) => {
            let node = prediction.frame().find_component(id).ok_or_else(gone)?.node;
            tweak_node(prediction, node, tweak);
            let frame = prediction.frame();
            let collider = frame.colliders_of(node).find(|&own| own == id);
            Ok(vec![collider.ok_or_else(|| no_collider(frame, node))?])
        }
        PairSide::Saved {
            node,
            collider,
            name,
        } => {
            let top = spawn(prediction, &node, tweak).ok_or_else(gone)?;
            prediction.act(Action::Rename(top, name));
            let frame = prediction.frame();
            let collider = frame.colliders_of(top).nth(collider);
            Ok(vec![collider.ok_or_else(|| no_collider(frame, top))?])
        }
    }
}

fn set_up_subtree(
    prediction: &mut Prediction,
    top: NodeId,
    tweak: Tweak,
) -> Result<Vec<ComponentId>, Message> {
    let nodes: Vec<_> = prediction.frame().subtree(top).collect();
    for &node in &nodes {
        tweak_node(prediction, node, tweak);
    }
    let frame = prediction.frame();
    let colliders: Vec<_> = nodes
        .iter()
        .flat_map(|&node| frame.colliders_of(node))
        .collect();
    if colliders.is_empty() {
        return Err(no_collider(frame, top));
    }
    Ok(colliders)
}

fn no_collider(frame: &Frame, node: NodeId) -> Message {
    msg!("why-no-collider", name = &*frame.node(node).name)
}

fn tweak_node(prediction: &mut Prediction, node: NodeId, tweak: Tweak) {
    let components = prediction.frame().node(node).components.clone();
    for id in components {
        let old: &Component = &prediction.frame().component(id).data;
        let mut new = old.clone();
        tweak.change(&mut new);
        if new != *old {
            prediction.act(Action::Replace(id, new.into()));
        }
    }
}

/// Adds an active, tweaked copy of `root` to the scene. None if that is refused.
fn spawn(prediction: &mut Prediction, root: &Node, tweak: Tweak) -> Option<NodeId> {
    let mut node = root.clone();
    node.active = true;
    tweak.apply(&mut node);
    let id = prediction.frame().next_node();
    prediction.act(Action::Create {
        node: node.into(),
        parent: Some(NodeId::ROOT),
    });
    prediction.frame().find_node(id)?;
    Some(id)
}

/// Sorts `own` by distance from the box round all of `others`, and drops the furthest.
fn keep_nearest(frame: &Frame, own: &mut Vec<ComponentId>, others: &[ComponentId]) {
    let goal = bounds(frame, others);
    // The bits of a float that is not negative sort as the float does.
    own.sort_by_cached_key(|&id| distance_between(bounds(frame, &[id]), goal).to_bits());
    own.truncate(MOST_COLLIDERS);
}

fn bounds(frame: &Frame, colliders: &[ComponentId]) -> Aabb {
    let mut all = Aabb::EMPTY;
    for &collider in colliders {
        for piece in frame.pieces(collider) {
            all = all.union(&piece.aabb());
        }
    }
    all
}

fn distance_between(a: Aabb, b: Aabb) -> f64 {
    let gap_on_each_axis = (a.min - b.max).max(b.min - a.max).max(Vec2::ZERO);
    gap_on_each_axis.length()
}
