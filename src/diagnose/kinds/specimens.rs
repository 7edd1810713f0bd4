//! One specimen of each sort of collider, loaded into a frame that is then asked what a pair does.
//! So no rule of the engine's is repeated for side effects.

use std::collections::{BTreeMap, HashMap};

use super::{Inventory, KindMember, Kinds};
use crate::{
    diagnose::pairs::{ContactHandler, Outlook, outlook},
    frame::{ComponentId, Frame},
    geometry::Vec2,
    rules::{Group, Masks, RuleSet},
    scene::{Body, BodyType, Collider, ColliderShape, Component, Node, Scene, Setting},
    simulation::Prediction,
};

/// All of a collider that decides whom it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Specimen {
    /// Its type, and whether it listens.
    body: Option<(BodyType, bool)>,
    is_sensor: bool,
    pub group: Group,
    masks: Masks,
}

/// Those of a kind's colliders that are alike, both before the change and after it.
pub struct Subject {
    pub kind: usize,
    /// Places among the specimens: before, and after.
    pub specimens: [usize; 2],
    pub handlers: Vec<ContactHandler>,
    /// How many each scene has. None if they can be spawned, anywhere and any number of times.
    scenes: Option<BTreeMap<String, usize>>,
}

/// Two copies of each specimen in a frame, so that one can be paired with its own like.
pub struct Bench {
    frame: Frame,
    colliders: Vec<ComponentId>,
    outlooks: HashMap<[usize; 2], Outlook>,
}

impl Specimen {
    fn of(member: &KindMember, group: Group, rules: RuleSet) -> Self {
        let body = member.body.as_ref().map(|body| (body.kind, body.listens));
        let mut specimen = Self {
            body,
            is_sensor: member.collider.sensor,
            group,
            masks: member.masks(rules),
        };
        for (setting, _) in member.code.certain_settings() {
            match (setting, &mut specimen.body) {
                (Setting::Type(new), Some((kind, _))) => *kind = new,
                (Setting::Listens(on), Some((_, listens))) => *listens = on,
                (Setting::Sensor(on), _) => specimen.is_sensor = on,
                _ => {}
            }
        }
        specimen
    }

    fn node(self, place: usize) -> Node {
        let shape = ColliderShape::Circle { radius: 10.0 };
        let collider = Collider {
            shape,
            sensor: self.is_sensor,
            group: self.group,
            masks: self.masks,
            ..Collider::default()
        };
        let body = self.body.map(|(kind, listens)| {
            Component::Body(Body {
                kind,
                listens,
                ..Body::default()
            })
        });
        let components = body
            .into_iter()
            .chain([Component::Collider(collider)])
            .collect();
        Node {
            name: place.to_string(),
            position: Vec2::new(100.0 * place as f64, 0.0),
            components,
            ..Node::default()
        }
    }
}

impl Bench {
    pub fn new(specimens: &[Specimen], inventory: &Inventory) -> Self {
        let twice = specimens.iter().flat_map(|&specimen| [specimen; 2]);
        let nodes = twice
            .enumerate()
            .map(|(place, specimen)| specimen.node(place))
            .collect();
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

    pub fn outlook(&mut self, [first, second]: [usize; 2]) -> Outlook {
        let pair = [self.colliders[2 * first], self.colliders[2 * second + 1]];
        *self
            .outlooks
            .entry([first, second])
            .or_insert_with(|| outlook(&self.frame, pair))
    }
}

impl Subject {
    pub fn can_meet(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.scenes, &other.scenes) else {
            return true;
        };
        if std::ptr::eq(self, other) {
            own.values().any(|&count| count > 1)
        } else {
            own.keys().any(|scene| others.contains_key(scene))
        }
    }
}

/// `after` may have members that `before` lacks, and those count as unchanged.
pub fn subjects_of(before: &Inventory, after: &Kinds) -> (Vec<Subject>, Vec<Specimen>) {
    let rules = after.inventory.rules;
    let mut subjects = Vec::<Subject>::new();
    let mut specimens = Vec::new();
    let mut specimen_places = HashMap::new();
    for (kind_place, kind) in after.all.iter().enumerate() {
        let first_of_kind = subjects.len();
        for new in after.members(kind) {
            let old = before.at(&new.address).unwrap_or(new);
            let is_as_saved = new
                .groups(rules)
                .iter()
                .any(|(group, source)| *group == kind.group && source.is_saved());
            let old_group = if is_as_saved && !rules.filters_by_masks() {
                old.saved_group(rules)
            } else {
                kind.group
            };
            let places = [
                Specimen::of(old, old_group, rules),
                Specimen::of(new, kind.group, rules),
            ]
            .map(|specimen| {
                *specimen_places.entry(specimen).or_insert_with(|| {
                    specimens.push(specimen);
                    specimens.len() - 1
                })
            });
            let mut handlers =
                ContactHandler::without_code(&new.collider.handlers, Some(&new.name));
            handlers.extend_from_slice(&new.code.handlers);
            let is_alike =
                |subject: &Subject| subject.specimens == places && subject.handlers == handlers;
            let place = first_of_kind
                + subjects[first_of_kind..]
                    .iter()
                    .take_while(|subject| !is_alike(subject))
                    .count();
            if place == subjects.len() {
                subjects.push(Subject {
                    kind: kind_place,
                    specimens: places,
                    handlers,
                    scenes: Some(BTreeMap::new()),
                });
            }
            match &mut subjects[place].scenes {
                Some(scenes) if new.is_in_scene => {
                    *scenes.entry(new.address.file.clone()).or_default() += 1
                }
                scenes => *scenes = None,
            }
        }
    }
    (subjects, specimens)
}
