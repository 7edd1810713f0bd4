//! What a change does to the game: which pairs of kinds stop or start meeting, and which handlers fall silent.
//!
//! No rule is repeated here. One specimen of each sort of collider is loaded into a simulation, and that is asked.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use super::{GroupLine, Inventory, KindId, Kinds, LineUse, Member, Proposal};
use crate::{
    diagnose::pairs::{ContactHandler, Line, Meeting, Outlook, outlook},
    geometry::Vec2,
    rules::{Group, Masks, Matrix, RuleSet},
    scene::{Body, BodyType, Collider, ColliderShape, Component, Node, Scene, Setting},
    simulation::{ComponentId, Simulation, Watch},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effects {
    /// Those that silence a handler come first.
    pub pairs: Vec<PairEffect>,
    /// Those that fall silent come first.
    pub handlers: Vec<HandlerEffect>,
    /// Lines that name a group which a kind leaves, each with the kind's name.
    pub stale_lines: Vec<(GroupLine, String)>,
    /// Two groups that a handler starts to hear of, with its lines that test for other groups only.
    pub untested: BTreeSet<([Group; 2], Vec<Line>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PairEffect {
    pub kinds: [KindId; 2],
    pub names: [String; 2],
    /// A kind of the same name is in another group.
    pub has_twin: [bool; 2],
    /// After the change.
    pub groups: [Group; 2],
    pub before: Meeting,
    pub after: Meeting,
    pub silenced: BTreeSet<ContactHandler>,
    pub started: BTreeSet<ContactHandler>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HandlerEffect {
    pub handler: ContactHandler,
    /// How many pairs of kinds it stops and starts hearing of.
    pub lost: usize,
    pub gained: usize,
    /// No pair is left that would run it.
    pub never_runs: bool,
    /// The names of the kinds that it ran on, and no longer can.
    pub silent_on: Vec<String>,
}

/// All of a collider that decides whom it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Specimen {
    /// Its type, and whether it listens.
    body: Option<(BodyType, bool)>,
    is_sensor: bool,
    group: Group,
    masks: Masks,
}

/// Those of a kind's colliders that are alike, both before the change and after it.
struct Subject {
    kind: usize,
    /// Places among the specimens: before, and after.
    specimens: [usize; 2],
    handlers: Vec<ContactHandler>,
    /// How many each scene has. None if they can be spawned, anywhere and any number of times.
    scenes: Option<BTreeMap<String, usize>>,
}

/// Two copies of each specimen in a simulation, so that one can be paired with its own like.
struct Bench {
    simulation: Simulation,
    colliders: Vec<ComponentId>,
    outlooks: HashMap<[usize; 2], Outlook>,
}

impl Specimen {
    fn of(member: &Member, group: Group, rules: RuleSet) -> Self {
        let body = member.body.as_ref().map(|body| (body.kind, body.listens));
        let mut specimen = Self { body, is_sensor: member.collider.sensor, group, masks: member.masks(rules) };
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
        let collider =
            Collider { shape, sensor: self.is_sensor, group: self.group, masks: self.masks, ..Collider::default() };
        let body = self.body.map(|(kind, listens)| Component::Body(Body { kind, listens, ..Body::default() }));
        let components = body.into_iter().chain([Component::Collider(collider)]).collect();
        Node { name: place.to_string(), position: Vec2::new(100.0 * place as f64, 0.0), components, ..Node::default() }
    }
}

impl Bench {
    fn new(specimens: &[Specimen], inventory: &Inventory) -> Self {
        let twice = specimens.iter().flat_map(|&specimen| [specimen; 2]);
        let nodes = twice.enumerate().map(|(place, specimen)| specimen.node(place)).collect();
        let scene = Scene { rules: inventory.rules, matrix: inventory.matrix.clone(), nodes, ..Scene::default() };
        let simulation = Simulation::of(&scene, Watch::default());
        Self { colliders: simulation.colliders().collect(), simulation, outlooks: HashMap::new() }
    }

    fn outlook(&mut self, [first, second]: [usize; 2]) -> Outlook {
        let pair = [self.colliders[2 * first], self.colliders[2 * second + 1]];
        *self.outlooks.entry([first, second]).or_insert_with(|| outlook(&self.simulation, pair))
    }
}

impl Subject {
    fn can_meet(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.scenes, &other.scenes) else { return true };
        if std::ptr::eq(self, other) {
            own.values().any(|&count| count > 1)
        } else {
            own.keys().any(|scene| others.contains_key(scene))
        }
    }
}

/// `after` may have members that `before` lacks, and those count as unchanged.
fn subjects_of(before: &Inventory, after: &Kinds) -> (Vec<Subject>, Vec<Specimen>) {
    let rules = after.inventory.rules;
    let mut subjects = Vec::<Subject>::new();
    let mut specimens = Vec::new();
    let mut specimen_places = HashMap::new();
    for (kind_place, kind) in after.all.iter().enumerate() {
        let first_of_kind = subjects.len();
        for new in after.members(kind) {
            let old = before.at(&new.address).unwrap_or(new);
            let is_as_saved = new.groups(rules).iter().any(|(group, source)| *group == kind.group && source.is_saved());
            let old_group = if is_as_saved && !rules.is_cocos2dx() { old.saved_group(rules) } else { kind.group };
            let places = [Specimen::of(old, old_group, rules), Specimen::of(new, kind.group, rules)].map(|specimen| {
                *specimen_places.entry(specimen).or_insert_with(|| {
                    specimens.push(specimen);
                    specimens.len() - 1
                })
            });
            let mut handlers = ContactHandler::without_code(&new.collider.handlers, Some(&new.name));
            handlers.extend_from_slice(&new.code.handlers);
            let is_alike = |subject: &Subject| subject.specimens == places && subject.handlers == handlers;
            let place =
                first_of_kind + subjects[first_of_kind..].iter().take_while(|subject| !is_alike(subject)).count();
            if place == subjects.len() {
                subjects.push(Subject { kind: kind_place, specimens: places, handlers, scenes: Some(BTreeMap::new()) });
            }
            match &mut subjects[place].scenes {
                Some(scenes) if new.is_in_scene => *scenes.entry(new.address.file.clone()).or_default() += 1,
                scenes => *scenes = None,
            }
        }
    }
    (subjects, specimens)
}

/// The handlers that run when the two meet. `groups` are theirs at the time.
fn running<'a>(
    pair: [&'a Subject; 2],
    groups: [Group; 2],
    outlook: Outlook,
    on_system: &'a [ContactHandler],
) -> BTreeSet<&'a ContactHandler> {
    let mut handlers = BTreeSet::new();
    if !outlook.meeting.notifies {
        return handlers;
    }
    for side in 0..2 {
        let own = if outlook.told[side] { &pair[side].handlers[..] } else { &[] };
        let runs = |handler: &&ContactHandler| {
            handler.is_reached(outlook) && handler.only_for.is_none_or(|group| group == groups[1 - side])
        };
        handlers.extend(own.iter().chain(on_system).filter(runs));
    }
    handlers
}

impl Effects {
    /// `matrix` is the one in force, which scripts may have changed.
    pub fn of(kinds: &Kinds, matrix: &Matrix, proposal: &Proposal) -> Self {
        let mut before = Inventory::clone(&kinds.inventory);
        before.matrix = matrix.clone();
        Self::between(&before, &Kinds::of(Arc::new(before.after(proposal))))
    }

    pub fn between(before: &Inventory, after: &Kinds) -> Self {
        let (subjects, specimens) = subjects_of(before, after);
        let mut benches = [before, &after.inventory].map(|inventory| Bench::new(&specimens, inventory));
        let on_system = &after.inventory.subscribers.on_system;
        let mut effects = Self::default();
        let mut places = HashMap::new();
        let mut still_running = BTreeSet::new();
        // Before and after: each handler that can run on a collider of its own, with that one's kind.
        let mut owners = [BTreeSet::new(), BTreeSet::new()];
        for (index, first) in subjects.iter().enumerate() {
            for second in subjects[index..].iter().filter(|second| first.can_meet(second)) {
                let [(was, ran), (is, runs)] = [0, 1].map(|time| {
                    let pair = [first.specimens[time], second.specimens[time]];
                    let outlook = benches[time].outlook(pair);
                    let handlers =
                        running([first, second], pair.map(|place| specimens[place].group), outlook, on_system);
                    for (subject, _) in [first, second].into_iter().zip(outlook.told).filter(|(_, is_told)| *is_told) {
                        let own = subject.handlers.iter().filter(|handler| handlers.contains(handler));
                        owners[time].extend(own.map(|handler| (handler, subject.kind)));
                    }
                    (outlook.meeting, handlers)
                });
                if was.pushes() != is.pushes() || was.notifies != is.notifies || ran != runs {
                    let key = (first.kind, second.kind, [was.pushes(), was.notifies, is.pushes(), is.notifies]);
                    let place = *places.entry(key).or_insert(effects.pairs.len());
                    if place == effects.pairs.len() {
                        effects.pairs.push(PairEffect::new(after, [first.kind, second.kind], was, is));
                    }
                    effects.pairs[place].silenced.extend(ran.difference(&runs).map(|&handler| handler.clone()));
                    effects.pairs[place].started.extend(runs.difference(&ran).map(|&handler| handler.clone()));
                }
                still_running.extend(runs);
            }
        }
        effects.pairs.sort_by_key(|pair| pair.silenced.is_empty());
        effects.handlers = handler_effects(&effects.pairs, &still_running);
        for (handler, kind) in owners[0].difference(&owners[1]) {
            if let Some(effect) = effects.handlers.iter_mut().find(|effect| effect.handler == **handler) {
                effect.silent_on.push(after.all[*kind].name.clone());
            }
        }
        effects.stale_lines = stale_lines(after, &subjects, &specimens, &mut benches[0]);
        effects.untested = untested(&effects.pairs, &after.inventory);
        effects
    }

    pub fn silences_a_handler(&self) -> bool {
        self.handlers.iter().any(|handler| handler.lost > 0)
    }
}

impl PairEffect {
    fn new(kinds: &Kinds, places: [usize; 2], before: Meeting, after: Meeting) -> Self {
        let pair = places.map(|place| &kinds.all[place]);
        Self {
            kinds: pair.map(|kind| kind.id.clone()),
            names: pair.map(|kind| kind.name.clone()),
            has_twin: pair.map(|kind| kind.has_twin),
            groups: pair.map(|kind| kind.group),
            before,
            after,
            silenced: BTreeSet::new(),
            started: BTreeSet::new(),
        }
    }
}

fn handler_effects(pairs: &[PairEffect], still_running: &BTreeSet<&ContactHandler>) -> Vec<HandlerEffect> {
    let changed: BTreeSet<_> = pairs.iter().flat_map(|pair| pair.silenced.iter().chain(&pair.started)).collect();
    let mut effects = Vec::new();
    for handler in changed {
        effects.push(HandlerEffect {
            handler: handler.clone(),
            lost: pairs.iter().filter(|pair| pair.silenced.contains(handler)).count(),
            gained: pairs.iter().filter(|pair| pair.started.contains(handler)).count(),
            never_runs: !still_running.contains(handler),
            silent_on: Vec::new(),
        });
    }
    effects.sort_by_key(|effect| (!effect.never_runs, effect.lost == 0));
    effects
}

/// A handler that acts by the other's group will be called for a new one, and then most likely do nothing.
fn untested(pairs: &[PairEffect], inventory: &Inventory) -> BTreeSet<([Group; 2], Vec<Line>)> {
    let mut found = BTreeSet::new();
    for pair in pairs {
        for subscribed in pair.started.iter().filter_map(ContactHandler::line) {
            let in_handler = LineUse::Compares(Some(subscribed.clone()));
            let tests: Vec<_> = inventory.group_lines.iter().filter(|test| test.usage == in_handler).collect();
            if !tests.is_empty() && tests.iter().all(|test| !pair.groups.contains(&test.group)) {
                let lines: BTreeSet<_> = tests.iter().map(|test| test.line.clone()).collect();
                found.insert((pair.groups, Vec::from_iter(lines)));
            }
        }
    }
    found
}

/// Code that looks for a kind by its group will not find it in another. A test in a handler counts only if that
/// handler heard of the kind.
fn stale_lines(
    after: &Kinds,
    subjects: &[Subject],
    specimens: &[Specimen],
    before: &mut Bench,
) -> Vec<(GroupLine, String)> {
    let on_system = &after.inventory.subscribers.on_system;
    let mut stale = BTreeSet::new();
    for moved in subjects {
        let [from, to] = moved.specimens.map(|place| specimens[place].group);
        if from == to {
            continue;
        }
        let mut hearers = BTreeSet::new();
        for other in subjects.iter().filter(|other| moved.can_meet(other)) {
            let pair = [moved.specimens[0], other.specimens[0]];
            let groups = pair.map(|place| specimens[place].group);
            hearers.extend(
                running([moved, other], groups, before.outlook(pair), on_system)
                    .into_iter()
                    .filter_map(ContactHandler::line),
            );
        }
        let all = &after.inventory.group_lines;
        for named in all.iter().filter(|named| named.group == from) {
            let also_names_new_group = all.iter().any(|other| other.group == to && other.line == named.line);
            let is_about_it = match &named.usage {
                LineUse::Assigns => false,
                LineUse::Compares(Some(subscription)) => hearers.contains(subscription),
                LineUse::Compares(None) | LineUse::MasksRay => true,
            };
            if is_about_it && !also_names_new_group {
                stale.insert((named.clone(), after.all[moved.kind].name.clone()));
            }
        }
    }
    let mut stale: Vec<_> = stale.into_iter().collect();
    stale.dedup_by(|a, b| a.0.line == b.0.line && a.1 == b.1);
    stale
}
