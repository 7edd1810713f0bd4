//! Each gate that a pair goes through. Every verdict here is the simulation's own, put into words.

use std::collections::BTreeMap;

use super::{Check, Explanation, Gate, Meeting, Stops, mask_reasons};
use crate::{
    geometry::gap,
    message::Message,
    physics::{Apart, BodyId, BodyKind, ContactId, FixtureId},
    rules::{self, GroupVerdict, PIXELS_PER_METRE, RuleSet, Silence},
    scene::{BodyType, Component, Trigger},
    script::reading::{Emitter, Place, Reading},
    simulation::{ComponentId, Simulation, Touch},
};

/// The lines of a project's scripts that subscribe to contacts.
#[derive(Clone, Debug, Default)]
pub struct Subscribers {
    /// On a collider, by the script of the component that does it.
    by_script: BTreeMap<String, Place>,
    on_system: Option<Place>,
}

impl Subscribers {
    pub fn of(reading: &Reading) -> Self {
        let mut all = Self::default();
        for fact in &reading.facts {
            match (fact.subscription().map(|it| &it.emitter), reading.runs[fact.run].owner) {
                (Some(Emitter::System), _) => all.on_system = Some(reading.place(fact.site)),
                (Some(Emitter::Collider(..)), Some(class)) => {
                    all.by_script
                        .insert(reading.files[reading.classes[class].file].path.clone(), reading.place(fact.site));
                }
                _ => {}
            }
        }
        all
    }

    /// By a script on the collider's node, or above it.
    fn near(&self, simulation: &Simulation, collider: ComponentId) -> Option<&Place> {
        let nodes = simulation.ancestry(simulation.component(collider).node);
        nodes.flat_map(|node| &simulation.node(node).components).find_map(|&id| match &*simulation.component(id).data {
            Component::Script(script) => self.by_script.get(&script.file),
            _ => None,
        })
    }
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    simulation: &'a Simulation,
    ids: [ComponentId; 2],
    touch: Option<Touch>,
}

type Finding = (Option<Stops>, Message);

/// What the two would do if they began to overlap now.
pub fn meeting(simulation: &Simulation, ids: [ComponentId; 2]) -> Meeting {
    Pair { simulation, ids, touch: None }.meeting()
}

/// Where one side is not in the scene, it has no place, and the gates of place are left out.
pub fn explain(simulation: &Simulation, ids: [ComponentId; 2], are_placed: bool, code: &Subscribers) -> Explanation {
    let touch = simulation.touches_of(ids[0]).find(|touch| ids[0] != ids[1] && touch.colliders.contains(&ids[1]));
    let pair = Pair { simulation, ids, touch };
    let gates = [
        (Gate::Active, Some(pair.active())),
        (Gate::Body, Some(pair.body())),
        (Gate::Types, pair.types()),
        (Gate::Joint, pair.joint()),
        (Gate::Filter, pair.filter()),
        (Gate::Boxes, pair.boxes().filter(|_| are_placed)),
        (Gate::Shapes, are_placed.then(|| pair.shapes())),
        (Gate::Sensor, pair.sensor()),
        (Gate::Sleep, pair.sleep().filter(|_| are_placed)),
        (Gate::Listener, pair.listener()),
        (Gate::Handler, Some(pair.handler(code))),
    ];
    let checks =
        gates.into_iter().filter_map(|(gate, found)| found.map(|(stops, detail)| Check { gate, stops, detail }));
    Explanation { colliders: ids, checks: checks.collect(), meeting: pair.meeting(), is_touching: touch.is_some() }
}

impl<'a> Pair<'a> {
    fn names(self) -> [&'a str; 2] {
        self.ids.map(|id| self.simulation.name_of(id))
    }

    fn is_builtin(self) -> bool {
        self.simulation.rules() == RuleSet::CreatorBuiltin
    }

    fn fixtures(self) -> Option<[FixtureId; 2]> {
        let [a, b] = self.ids.map(|id| self.simulation.fixtures_of(id).first().copied());
        Some([a?, b?])
    }

    fn bodies(self) -> Option<[BodyId; 2]> {
        Some(self.fixtures()?.map(|id| self.simulation.world().fixture(id).body))
    }

    fn contact(self) -> Option<ContactId> {
        self.touch?.contact
    }

    fn groups(self) -> GroupVerdict {
        GroupVerdict::of(self.simulation.filter_of(self.ids[0]), self.simulation.filter_of(self.ids[1]))
    }

    fn shares_node(self) -> bool {
        self.simulation.component(self.ids[0]).node == self.simulation.component(self.ids[1]).node
    }

    fn audience(self, fixtures: [FixtureId; 2]) -> Result<[bool; 2], Silence> {
        let sides = fixtures.map(|id| self.simulation.marks(id).hearing);
        let reports = self.contact().map_or(rules::reports(sides), |id| self.simulation.audience(id).is_ok());
        rules::audience(reports, sides)
    }

    fn meeting(self) -> Meeting {
        let (simulation, world) = (self.simulation, self.simulation.world());
        let are_in_world = self.ids.iter().all(|&id| simulation.is_in_world(id));
        let Some((fixtures, [a, b])) = self.fixtures().zip(self.bodies()).filter(|_| are_in_world) else {
            return Meeting {
                pushed: [false; 2],
                notifies: are_in_world && !self.shares_node() && self.groups().meets(),
            };
        };
        if world.bodies_may_meet(a, b).is_err() || !simulation.filter_accepts(fixtures) {
            return Meeting::default();
        }
        let is_solid = self.contact().is_none_or(|id| simulation.material(id).enabled);
        let moves = [a, b].map(|id| is_solid && world.body(id).kind() == BodyKind::Dynamic);
        match (simulation.rules().is_cocos2dx(), self.touch.zip(self.contact())) {
            (true, Some((touch, id))) => {
                let side = |index: usize| usize::from(touch.colliders[0] != self.ids[index]);
                let pushed = [0, 1].map(|index| moves[index] && world.contact(id).pushes[side(index)]);
                Meeting { pushed, notifies: simulation.audience(id).is_ok() }
            }
            (true, None) => simulation.mask_verdict(fixtures).into(),
            (false, _) => {
                let has_sensor = fixtures.iter().any(|&id| world.fixture(id).sensor);
                Meeting { pushed: moves.map(|moves| moves && !has_sensor), notifies: self.audience(fixtures).is_ok() }
            }
        }
    }

    fn active(self) -> Finding {
        let simulation = self.simulation;
        let Some(id) = self.ids.into_iter().find(|&id| !simulation.is_in_world(id)) else {
            return (None, msg!("gate-active-yes"));
        };
        let (name, node) = (simulation.name_of(id), simulation.component(id).node);
        let is_off = |id: ComponentId| !simulation.component(id).data.is_enabled();
        let why = match simulation.ancestry(node).find(|&it| !simulation.node(it).active) {
            _ if simulation.node(node).is_doomed => msg!("gate-active-destroyed", name = name),
            Some(off) => msg!("gate-active-node", name = name, node = &*simulation.node(off).name),
            None if is_off(id) => msg!("gate-active-collider", name = name),
            None if simulation.body_of(node).is_some_and(is_off) => msg!("gate-active-body", name = name),
            None => msg!("gate-active-no-shape", name = name),
        };
        (Some(Stops::Everything), why)
    }

    fn body(self) -> Finding {
        let lacks = self.ids.map(|id| self.simulation.body_of(self.simulation.component(id).node).is_none());
        match lacks.iter().position(|&lacks| lacks) {
            _ if self.shares_node() => (Some(Stops::Everything), msg!("gate-body-same")),
            _ if self.is_builtin() => (Some(Stops::Pushing), msg!("gate-body-builtin")),
            Some(_) if lacks == [true; 2] => (Some(Stops::Everything), msg!("gate-body-neither")),
            Some(side) => (None, msg!("gate-body-one", name = self.names()[side])),
            None => (None, msg!("gate-body-yes")),
        }
    }

    fn types(self) -> Option<Finding> {
        let ([a, b], [first, second], world) = (self.names(), self.bodies()?, self.simulation.world());
        let [a_type, b_type] = self.ids.map(|id| {
            let body = self.simulation.body_of_collider(id).and_then(|body| self.simulation.body(body));
            body.map_or(BodyType::Static, |body| body.kind).title()
        });
        let types = msg!("gate-types-are", a = a, b = b, a_type = a_type, b_type = b_type);
        let is_unpaired = self.simulation.rules().is_cocos2dx() && self.simulation.rules() != RuleSet::Cocos2dx;
        Some(match [first, second].iter().any(|&id| world.body(id).kind() == BodyKind::Dynamic) {
            true => (None, types),
            false if is_unpaired || world.bodies_may_meet(first, second) == Err(Apart::BothStatic) => {
                (Some(Stops::Everything), msg!("gate-types-static", types = types))
            }
            false => (Some(Stops::Pushing), msg!("gate-types-no-dynamic", types = types)),
        })
    }

    fn joint(self) -> Option<Finding> {
        let [a, b] = self.bodies()?;
        Some(match self.simulation.world().bodies_may_meet(a, b) {
            Err(Apart::Joint) => (Some(Stops::Everything), msg!("gate-joint-apart")),
            _ => (None, msg!("gate-joint-none")),
        })
    }

    fn filter(self) -> Option<Finding> {
        if self.simulation.rules().is_cocos2dx() {
            return self.masks();
        }
        let (matrix, verdict) = (self.simulation.matrix(), self.groups());
        let groups = self.ids.map(|id| self.simulation.filtering_group(id));
        let [a, b] = groups.map(|group| matrix.label(group));
        let why = match (verdict.0.map(|test| test.passes()), groups.iter().position(|group| group.row().is_none())) {
            ([true, true], _) => return Some((None, msg!("gate-filter-meets", a = a, b = b))),
            (_, Some(side)) => msg!("gate-filter-no-row", name = self.names()[side], value = groups[side].0),
            ([false, false], _) => msg!("gate-filter-unticked", a = a, b = b),
            ([true, false], _) => msg!("gate-filter-one-sided", yes = a, no = b),
            ([false, true], _) => msg!("gate-filter-one-sided", yes = b, no = a),
        };
        Some((Some(Stops::Everything), why))
    }

    fn masks(self) -> Option<Finding> {
        let (fixtures, meeting) = (self.fixtures()?, self.meeting());
        let verdict = self.simulation.mask_verdict(fixtures);
        let [pushing, _] = self.mask_reasons(fixtures);
        let is_shunned = fixtures.map(|id| self.simulation.marks(id).masks.group).iter().all(|&it| it < 0);
        Some(match (verdict.paired, self.simulation.filter_accepts(fixtures)) {
            (true, false) => (Some(Stops::Everything), msg!("gate-filter-sticks")),
            (false, _) => (is_shunned.then_some(Stops::Everything), pushing),
            _ if self.touch.is_some() && !verdict.solid && meeting.pushes() => (None, msg!("gate-filter-under-way")),
            _ if verdict.solid && self.pushes_only_the_immovable(verdict) => {
                (Some(Stops::Pushing), msg!("gate-filter-immovable", why = pushing))
            }
            _ if verdict.solid => (None, pushing),
            _ => (Some(if verdict.notifies { Stops::Pushing } else { Stops::Everything }), pushing),
        })
    }

    /// Under the tutorial's rules, a mask can have just one of the two pushed.
    fn pushes_only_the_immovable(self, verdict: rules::MaskVerdict) -> bool {
        let is_dynamic = |id| {
            self.simulation
                .body_of_collider(id)
                .and_then(|it| self.simulation.body(it))
                .is_some_and(|it| it.kind == BodyType::Dynamic)
        };
        let accepts = verdict.collision.map(|test| test.passes());
        let is_one_sided = accepts[0] != accepts[1] && verdict.decider != rules::Decider::SamePositiveGroup;
        is_one_sided && !is_dynamic(self.ids[usize::from(accepts[1])])
    }

    fn mask_reasons(self, fixtures: [FixtureId; 2]) -> [Message; 2] {
        mask_reasons(self.simulation.rules(), self.simulation.mask_verdict(fixtures), self.names())
    }

    fn each_pair(self) -> impl Iterator<Item = [FixtureId; 2]> + 'a {
        let [a, b] = self.ids.map(|id| self.simulation.fixtures_of(id));
        a.iter().flat_map(move |&first| b.iter().map(move |&second| [first, second]))
    }

    fn boxes(self) -> Option<Finding> {
        let boxes = |pair: [FixtureId; 2]| {
            self.simulation.world().fat_box(pair[0]).zip(self.simulation.world().fat_box(pair[1]))
        };
        let overlap = self.each_pair().filter_map(boxes).map(|(a, b)| a.overlaps(&b)).reduce(|any, one| any || one)?;
        Some(if overlap {
            (None, msg!("gate-boxes-overlap"))
        } else {
            (Some(Stops::ForNow), msg!("gate-boxes-apart", gap = self.gap()?))
        })
    }

    /// In pixels, to a tenth.
    fn gap(self) -> Option<f64> {
        let world = self.simulation.world();
        let between = |pair: [FixtureId; 2]| {
            let [(a, at_a), (b, at_b)] =
                pair.map(|id| (&world.fixture(id).shape, world.body(world.fixture(id).body).transform()));
            gap(a, &at_a, b, &at_b) * PIXELS_PER_METRE
        };
        self.each_pair().map(between).reduce(f64::min).map(|gap| (gap * 10.0).ceil() / 10.0)
    }

    fn shapes(self) -> Finding {
        let [a, b] = self.ids.map(|id| self.simulation.pieces(id));
        match self.gap() {
            _ if self.touch.is_some() => (None, msg!("gate-shapes-touch")),
            Some(gap) if gap > 0.0 => (Some(Stops::ForNow), msg!("gate-shapes-gap", gap = gap)),
            None if !a.iter().any(|a| b.iter().any(|b| a.overlaps(b))) => {
                (Some(Stops::ForNow), msg!("gate-shapes-apart"))
            }
            _ => (None, msg!("gate-shapes-overlap")),
        }
    }

    fn sensor(self) -> Option<Finding> {
        Some(match self.fixtures()?.iter().position(|&id| self.simulation.world().fixture(id).sensor) {
            Some(side) => (Some(Stops::Pushing), msg!("gate-sensor-yes", name = self.names()[side])),
            None => (None, msg!("gate-sensor-no")),
        })
    }

    fn sleep(self) -> Option<Finding> {
        let bodies = self
            .bodies()
            .filter(|_| !self.simulation.rules().is_cocos2dx())?
            .map(|id| self.simulation.world().body(id));
        let mut movers = bodies.iter().filter(|body| body.kind() != BodyKind::Static).peekable();
        movers.peek()?;
        Some(if movers.any(|body| body.is_awake()) {
            (None, msg!("gate-sleep-no"))
        } else {
            (Some(Stops::ForNow), msg!("gate-sleep-yes"))
        })
    }

    fn listener(self) -> Option<Finding> {
        let (fixtures, [a, b]) = (self.fixtures()?, self.names());
        if self.simulation.rules().is_cocos2dx() {
            let [_, telling] = self.mask_reasons(fixtures);
            return Some(((!self.simulation.mask_verdict(fixtures).notifies).then_some(Stops::Telling), telling));
        }
        Some(match self.audience(fixtures) {
            Ok([true, true]) => (None, msg!("gate-listener-both")),
            Ok([true, _]) => (None, msg!("gate-listener-one", on = a, off = b)),
            Ok(_) => (None, msg!("gate-listener-one", on = b, off = a)),
            Err(Silence::ListenerLate) => (Some(Stops::Telling), msg!("gate-listener-late")),
            Err(_) => (Some(Stops::Telling), msg!("gate-listener-off")),
        })
    }

    fn handler(self, code: &Subscribers) -> Finding {
        let simulation = self.simulation;
        let is_switched_off = |id: ContactId| {
            let is_solid = self
                .fixtures()
                .is_some_and(|it| !simulation.rules().is_cocos2dx() || simulation.mask_verdict(it).collides());
            is_solid && !simulation.world().contact(id).is_sensor() && !simulation.material(id).enabled
        };
        if self.contact().is_some_and(is_switched_off) {
            return (Some(Stops::Pushing), msg!("gate-handler-disabled"));
        }
        let heard = self.fixtures().filter(|_| !simulation.rules().is_cocos2dx()).and_then(|it| self.audience(it).ok());
        let hears =
            |owner| simulation.handlers_of(owner).iter().any(|it| it.enabled && !matches!(it.on, Trigger::Frame(_)));
        let line = |place: &Place| {
            msg!("gate-handler-script", file = place.file.rsplit('/').next().unwrap_or_default(), line = place.line)
        };
        let own = |side: usize| {
            let by_hand = hears(Some(self.ids[side])).then(|| msg!("gate-handler-own", name = self.names()[side]));
            by_hand.or_else(|| code.near(simulation, self.ids[side]).map(line))
        };
        let on_system =
            || hears(None).then(|| msg!("gate-handler-system")).or_else(|| code.on_system.as_ref().map(line));
        let (told, untold): (Vec<_>, Vec<_>) = (0..2).partition(|&side| heard.is_none_or(|told| told[side]));
        match (told.into_iter().find_map(own).or_else(on_system), untold.into_iter().find(|&side| own(side).is_some()))
        {
            (_, Some(side)) => (Some(Stops::Hearing), msg!("gate-handler-deaf", name = self.names()[side])),
            (Some(found), None) => (None, found),
            (None, None) => (Some(Stops::Hearing), msg!("gate-handler-none")),
        }
    }
}
