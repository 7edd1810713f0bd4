//! What two sets of colliders do when they meet, before a change and after it.
//!
//! Stand-ins with their traits are loaded into a frame, which is then asked. So no rule of the
//! engine's is repeated for side effects.

use std::collections::{BTreeSet, HashMap};

use super::collider_sets::{ColliderSet, ColliderTraits};
use crate::{
    diagnose::{
        kinds::Inventory,
        pairs::{ContactHandler, Outlook, outlook},
    },
    frame::{ComponentId, Frame},
    geometry::Vec2,
    scene::{Body, Collider, ColliderShape, Component, Node, Scene},
    simulation::Prediction,
};

/// In pixels. Stand-ins are circles in a row, too far apart to touch.
const STAND_IN_RADIUS: f64 = 10.0;
const STAND_IN_SPACING: f64 = 100.0;

/// What two colliders do, and which handlers run then.
pub struct Encounter<'a> {
    pub outlook: Outlook,
    pub handlers: BTreeSet<&'a ContactHandler>,
}

pub struct Encounters<'a> {
    traits: &'a [ColliderTraits],
    on_system: &'a [ContactHandler],
    before: StandIns,
    after: StandIns,
}

impl<'a> Encounters<'a> {
    pub fn new(traits: &'a [ColliderTraits], before: &Inventory, after: &'a Inventory) -> Self {
        Self {
            traits,
            on_system: &after.subscribers.on_system,
            before: StandIns::load(traits, before),
            after: StandIns::load(traits, after),
        }
    }

    pub fn before(&mut self, sets: [&'a ColliderSet; 2]) -> Encounter<'a> {
        let traits = sets.map(|set| set.traits.before);
        let outlook = self.before.outlook(traits);
        self.with_handlers(outlook, sets, traits)
    }

    pub fn after(&mut self, sets: [&'a ColliderSet; 2]) -> Encounter<'a> {
        let traits = sets.map(|set| set.traits.after);
        let outlook = self.after.outlook(traits);
        self.with_handlers(outlook, sets, traits)
    }

    /// `traits` are the places of those that the two have at the time.
    fn with_handlers(
        &self,
        outlook: Outlook,
        sets: [&'a ColliderSet; 2],
        traits: [usize; 2],
    ) -> Encounter<'a> {
        let mut handlers = BTreeSet::new();
        if outlook.meeting.notifies {
            for side in 0..2 {
                let other_group = self.traits[traits[1 - side]].group;
                let runs = |handler: &&ContactHandler| {
                    let is_for_other = handler.only_for.is_none_or(|group| group == other_group);
                    is_for_other && handler.is_reached(outlook)
                };
                if outlook.told[side] {
                    handlers.extend(sets[side].handlers.iter().filter(runs));
                }
                handlers.extend(self.on_system.iter().filter(runs));
            }
        }
        Encounter { outlook, handlers }
    }
}

/// A frame with two colliders for each of the traits, so that one can be paired with its own like.
struct StandIns {
    frame: Frame,
    /// Two by two, in the order of the traits.
    colliders: Vec<ComponentId>,
    /// What has been asked before, by the places of the traits.
    outlooks: HashMap<[usize; 2], Outlook>,
}

impl StandIns {
    /// Under the inventory's rules and matrix.
    fn load(all_traits: &[ColliderTraits], inventory: &Inventory) -> Self {
        let mut nodes = Vec::new();
        for &traits in all_traits {
            for _ in 0..2 {
                nodes.push(stand_in(traits, nodes.len()));
            }
        }
        let scene = Scene {
            rules: inventory.rules,
            matrix: inventory.matrix.clone(),
            nodes,
            ..Scene::default()
        };
        let frame = Prediction::of_scene(&scene).frame().clone();
        Self {
            colliders: frame.colliders().collect(),
            frame,
            outlooks: HashMap::new(),
        }
    }

    fn outlook(&mut self, [first, second]: [usize; 2]) -> Outlook {
        // The one's first copy and the other's second are never the same collider.
        let pair = [self.colliders[2 * first], self.colliders[2 * second + 1]];
        let known = self.outlooks.entry([first, second]);
        *known.or_insert_with(|| outlook(&self.frame, pair))
    }
}

fn stand_in(traits: ColliderTraits, place: usize) -> Node {
    let mut components = Vec::new();
    if let Some(body) = traits.body {
        components.push(Component::Body(Body {
            kind: body.kind,
            listens: body.listens,
            ..Body::default()
        }));
    }
    components.push(Component::Collider(Collider {
        shape: ColliderShape::Circle {
            radius: STAND_IN_RADIUS,
        },
        sensor: traits.is_sensor,
        group: traits.group,
        masks: traits.masks,
        ..Collider::default()
    }));
    Node {
        name: place.to_string(),
        position: Vec2::new(STAND_IN_SPACING * place as f64, 0.0),
        components,
        ..Node::default()
    }
}
