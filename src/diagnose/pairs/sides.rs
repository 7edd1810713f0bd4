//! The two things that are asked about, which need not be in the scene, nor be as they are.

use std::{cmp::Reverse, sync::Arc};

use super::{Explanation, Subscribers, gates::explain};
use crate::{
    frame::{Action, ComponentId, Frame, NodeId},
    geometry::{Aabb, Vec2},
    message::Message,
    rules::{Group, Masks},
    scene::{Body, BodyType, Component, Node},
    simulation::Prediction,
};

/// Of the colliders under one side, only so many that are nearest to the other side are tried.
const MOST_COLLIDERS: usize = 16;

/// Other values, as a game's code might set them. None leaves a value as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tweak {
    pub group: Option<Group>,
    pub masks: Option<Masks>,
    pub kind: Option<BodyType>,
    pub sensor: Option<bool>,
    pub listens: Option<bool>,
}

impl Tweak {
    fn change(self, component: &mut Component) {
        match component {
            Component::Body(body) => {
                (body.group, body.kind) = (
                    self.group.unwrap_or(body.group),
                    self.kind.unwrap_or(body.kind),
                );
                body.listens = self.listens.unwrap_or(body.listens);
            }
            Component::Collider(it) => {
                (it.group, it.masks) = (
                    self.group.unwrap_or(it.group),
                    self.masks.unwrap_or(it.masks),
                );
                it.sensor = self.sensor.unwrap_or(it.sensor);
            }
            _ => {}
        }
    }

    /// A collider with no body gets one if a type is asked for.
    pub fn apply(self, node: &mut Node) {
        if self.kind.is_some() && node.body().is_none() && node.colliders().next().is_some() {
            node.components.push(Component::Body(Body::default()));
        }
        node.components
            .iter_mut()
            .for_each(|component| self.change(component));
        node.children.iter_mut().for_each(|child| self.apply(child));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PairSide {
    /// With all below it.
    Node(NodeId),
    Collider(ComponentId),
    Prefab(Arc<Node>),
    /// One collider of a node from any file, by its place among them. The node's name is its path
    /// there, so that its address can be looked up, and the last field is what to call it.
    Saved(Arc<Node>, usize, String),
}

impl PairSide {
    pub fn is_in_scene(&self) -> bool {
        matches!(self, Self::Node(_) | Self::Collider(_))
    }
}

/// A copy of the frame that holds both sides as they are asked about.
#[derive(Clone)]
pub struct Stage {
    pub prediction: Prediction,
    /// Of each side.
    pub colliders: [Vec<ComponentId>; 2],
    /// A prefab is in no place, so the gates of place are left out.
    are_placed: bool,
}

/// One pair of colliders on a stage, explained.
#[derive(Clone)]
pub struct Trial {
    pub prediction: Prediction,
    pub explanation: Explanation,
    /// How many pairs of colliders the sides have. The one that gets furthest is explained.
    pub pairs: usize,
    pub(super) are_placed: bool,
}

impl Stage {
    pub fn of(original: &Frame, sides: [(PairSide, Tweak); 2]) -> Result<Self, Message> {
        let mut prediction = Prediction::from_frame(original);
        let are_placed = sides.iter().all(|(side, _)| side.is_in_scene());
        let [first, second] = sides.map(|(side, tweak)| colliders_of(&mut prediction, side, tweak));
        Ok(Self {
            prediction,
            colliders: [first?, second?],
            are_placed,
        })
    }

    /// Each side must still have a collider.
    pub fn into_trial(self, code: &Subscribers) -> Trial {
        let Self {
            prediction,
            colliders: [mut first, mut second],
            are_placed,
        } = self;
        let pairs = first.len() * second.len();
        keep_nearest(prediction.frame(), &mut first, &second);
        keep_nearest(prediction.frame(), &mut second, &first);
        let all = first
            .iter()
            .flat_map(|&a| second.iter().map(move |&b| [a, b]));
        let best = all
            .map(|ids| explain(prediction.frame(), ids, are_placed, code))
            .min_by_key(|pair| Reverse(pair.progress()));
        Trial {
            explanation: best.expect("each side has a collider"),
            prediction,
            pairs,
            are_placed,
        }
    }
}

impl Explanation {
    /// Greater for a pair that gets further.
    pub fn progress(&self) -> impl Ord + use<> {
        let gates = [self.first_failure(), self.lasting_failure()];
        (
            self.is_touching,
            gates.map(|check| check.map_or(u8::MAX, |check| check.gate as u8)),
        )
    }
}

fn colliders_of(
    prediction: &mut Prediction,
    side: PairSide,
    tweak: Tweak,
) -> Result<Vec<ComponentId>, Message> {
    let (top, only) = match side {
        PairSide::Node(node) => (prediction.frame().find_node(node).map(|_| node), None),
        PairSide::Collider(id) => (
            prediction.frame().find_component(id).map(|it| it.node),
            Some(id),
        ),
        PairSide::Prefab(root) => (spawn(prediction, &root, tweak), None),
        PairSide::Saved(node, place, name) => {
            let top = spawn(prediction, &node, tweak).ok_or_else(|| msg!("why-gone"))?;
            prediction.act(Action::Rename(top, name));
            (Some(top), prediction.frame().colliders_of(top).nth(place))
        }
    };
    let top = top.ok_or_else(|| msg!("why-gone"))?;
    let nodes: Vec<_> = prediction
        .frame()
        .subtree(top)
        .take(if only.is_some() { 1 } else { usize::MAX })
        .collect();
    for id in nodes
        .iter()
        .flat_map(|&node| prediction.frame().node(node).components.clone())
        .collect::<Vec<_>>()
    {
        let mut data = Component::clone(&prediction.frame().component(id).data);
        tweak.change(&mut data);
        if data != *prediction.frame().component(id).data {
            prediction.act(Action::Replace(id, data.into()));
        }
    }
    let all = nodes
        .iter()
        .flat_map(|&node| prediction.frame().colliders_of(node));
    let colliders: Vec<_> = all
        .filter(|&id| only.is_none_or(|only| only == id))
        .collect();

    if colliders.is_empty() {
        Err(msg!(
            "why-no-collider",
            name = &*prediction.frame().node(top).name
        ))
    } else {
        Ok(colliders)
    }
}

fn spawn(prediction: &mut Prediction, root: &Node, tweak: Tweak) -> Option<NodeId> {
    let mut node = Node {
        active: true,
        ..root.clone()
    };
    tweak.apply(&mut node);
    let id = prediction.frame().next_node();
    prediction.act(Action::Create {
        node: node.into(),
        parent: Some(NodeId::ROOT),
    });
    prediction.frame().find_node(id).map(|_| id)
}

fn keep_nearest(frame: &Frame, own: &mut Vec<ComponentId>, others: &[ComponentId]) {
    let bounds = |id: ComponentId| {
        frame
            .pieces(id)
            .iter()
            .fold(Aabb::EMPTY, |all, piece| all.union(&piece.aabb()))
    };
    let goal = others
        .iter()
        .fold(Aabb::EMPTY, |all, &id| all.union(&bounds(id)));
    let distance = |it: Aabb| {
        (it.min - goal.max)
            .max(goal.min - it.max)
            .max(Vec2::ZERO)
            .length()
    };
    own.sort_by_cached_key(|&id| distance(bounds(id)).to_bits());
    own.truncate(MOST_COLLIDERS);
}
