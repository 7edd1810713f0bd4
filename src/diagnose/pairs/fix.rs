//! Finding the changes that make a pair do what is wished. Each is rehearsed before it is offered.

use super::{
    Explanation, FixStep, Gate, Hearing, Stops, Subscribers, Trial, Wish, gates::explain,
    rehearsal::rehearse, wish::masks_for_pair,
};
use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    physics::BodyKind,
    rules::{Group, Masks},
    scene::{BodyType, Setting},
};

/// More than there are things that can be in a pair's way.
const MOST_STEPS: usize = 14;
/// The search stops once so many fixes work.
const MOST_FIXES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: Message,
    pub steps: Vec<FixStep>,
    /// What the pair did when the fix was tried.
    pub gives: Wish,
}

/// Steps that are taken together, to get past one thing.
type Way = Vec<FixStep>;

impl Explanation {
    pub fn grants(&self, wish: Wish) -> bool {
        let is_heard =
            !wish.notifies || matches!(self.hearing, Hearing::Heard | Hearing::NoHandler);
        Wish::from(self.meeting) == wish && is_heard && !self.sleep_stands_in_way_of(wish)
    }

    fn sleep_stands_in_way_of(&self, wish: Wish) -> bool {
        self.is_dormant && (wish.notifies || (wish.pushes && !self.is_touching))
    }
}

impl Trial {
    /// The shortest first. There are none if the pair does it already.
    pub fn fixes(&self, wish: Wish, code: &Subscribers) -> Vec<Fix> {
        let mut fixes = Vec::new();
        if !self.explanation.grants(wish) {
            self.search(wish, code, &[], &mut fixes);
        }
        fixes.sort_by_key(|fix| fix.steps.len());
        fixes
    }

    /// `taken` are the steps that led to this trial, each with its words.
    fn search(
        &self,
        wish: Wish,
        code: &Subscribers,
        taken: &[(FixStep, Message)],
        fixes: &mut Vec<Fix>,
    ) {
        if self.explanation.grants(wish) {
            if rehearse(
                self.prediction.clone(),
                self.explanation.colliders,
                self.explanation.is_dormant,
            ) == wish
            {
                fixes.extend(fix_of(taken, wish));
            }
            return;
        }
        for way in self.ways_towards(wish, code) {
            let goes_in_circles = way
                .iter()
                .any(|step| taken.iter().any(|(earlier, _)| earlier == step));
            if way.is_empty()
                || goes_in_circles
                || taken.len() >= MOST_STEPS
                || fixes.len() >= MOST_FIXES
            {
                continue;
            }
            let mut next = self.clone();
            let mut taken = taken.to_vec();
            for step in way {
                let title = step.title(next.prediction.frame());
                step.take(&mut next.prediction);
                taken.push((step, title));
            }
            next.explanation = explain(
                next.prediction.frame(),
                self.explanation.colliders,
                self.are_placed,
                code,
            );
            next.search(wish, code, &taken, fixes);
        }
    }

    /// The ways past the first thing that keeps the pair from the wish.
    fn ways_towards(&self, wish: Wish, code: &Subscribers) -> Vec<Way> {
        let explanation = &self.explanation;
        let uses_masks = self.prediction.frame().rules().filters_by_masks();
        if wish == Wish::NEITHER {
            return if uses_masks {
                self.by_masks(wish)
            } else {
                vec![self.by_matrix(false)]
            };
        }
        // Waking comes first, since most other steps wake the two for a moment, and would hide the
        // need for it.
        if explanation.sleep_stands_in_way_of(wish) {
            return self.each_side(|id| self.keep_awake(id));
        }
        if explanation.stops_at(Gate::Active).is_some() {
            return vec![self.switch_on()];
        }
        let is_unpaired = [Gate::Body, Gate::Types]
            .map(|gate| explanation.stops_at(gate))
            .contains(&Some(Stops::Everything));
        if wish.pushes && !self.has_dynamic_body() {
            return self.each_side(|id| self.give_type(id, BodyType::Dynamic));
        }
        if is_unpaired {
            // A kinematic body meets static ones, and unlike a dynamic one it does not fall.
            let kind = if uses_masks {
                BodyType::Dynamic
            } else {
                BodyType::Kinematic
            };
            return self.each_side(|id| self.give_type(id, kind));
        }
        if explanation.stops_at(Gate::Joint).is_some() {
            return vec![self.collide_connected()];
        }
        if wish.pushes && explanation.stops_at(Gate::Sensor).is_some() {
            return vec![self.set_sensors(false).concat()];
        }
        if uses_masks {
            return self.by_masks(wish);
        }
        if explanation.stops_at(Gate::Filter).is_some() {
            return vec![self.by_matrix(true)];
        }
        if explanation.meeting.pushes() && !wish.pushes {
            return self.set_sensors(true);
        }
        self.by_listeners(wish, code)
    }

    fn each_side(&self, way: impl Fn(ComponentId) -> Way) -> Vec<Way> {
        self.explanation.colliders.map(way).into()
    }

    fn body_of(&self, collider: ComponentId) -> Option<ComponentId> {
        self.prediction
            .frame()
            .body_of(self.prediction.frame().component(collider).node)
    }

    fn kind_in_world(&self, collider: ComponentId) -> Option<BodyKind> {
        Some(
            self.prediction
                .frame()
                .motion(self.body_of(collider)?)?
                .kind(),
        )
    }

    fn has_dynamic_body(&self) -> bool {
        self.explanation
            .colliders
            .iter()
            .any(|&id| self.kind_in_world(id) == Some(BodyKind::Dynamic))
    }

    fn keep_awake(&self, collider: ComponentId) -> Way {
        match (self.body_of(collider), self.kind_in_world(collider)) {
            (Some(body), Some(BodyKind::Dynamic | BodyKind::Kinematic)) => {
                vec![FixStep::KeepAwake(body)]
            }
            _ => Vec::new(),
        }
    }

    fn switch_on(&self) -> Way {
        let frame = self.prediction.frame();
        let mut steps = Vec::new();
        for collider in self.explanation.colliders {
            let nodes = frame.ancestry(frame.component(collider).node);
            steps.extend(
                nodes
                    .filter(|&node| !frame.node(node).active)
                    .map(FixStep::Activate),
            );
            let parts = self.body_of(collider).into_iter().chain([collider]);
            steps.extend(
                parts
                    .filter(|&id| !frame.component(id).data.is_enabled())
                    .map(FixStep::Enable),
            );
        }
        steps
    }

    fn give_type(&self, collider: ComponentId, kind: BodyType) -> Way {
        match self.body_of(collider) {
            _ if !self.prediction.frame().rules().has_solver() => Vec::new(),
            Some(body) => vec![FixStep::Set(body, Setting::Type(kind))],
            None => vec![FixStep::AddBody(
                self.prediction.frame().component(collider).node,
                kind,
            )],
        }
    }

    fn collide_connected(&self) -> Way {
        let frame = self.prediction.frame();
        let nodes = self
            .explanation
            .colliders
            .map(|id| Some(frame.component(id).node));
        let mut steps = Vec::new();
        for (id, ..) in frame.joints() {
            let ends = [Some(frame.component(id).node), frame.component(id).link];
            if nodes.iter().all(|node| ends.contains(node)) {
                steps.push(FixStep::CollideConnected(id));
            }
        }
        steps
    }

    /// One way for each side that is not so already.
    fn set_sensors(&self, is_sensor: bool) -> Vec<Way> {
        self.each_side(|id| match self.prediction.frame().collider(id) {
            Some(collider) if collider.sensor != is_sensor => {
                vec![FixStep::Set(id, Setting::Sensor(is_sensor))]
            }
            _ => Vec::new(),
        })
    }

    fn by_matrix(&self, meet: bool) -> Way {
        let groups = self
            .explanation
            .colliders
            .map(|id| self.prediction.frame().filtering_group(id));
        if let [Some(first), Some(second)] = groups.map(Group::row) {
            return vec![FixStep::Pair([first, second], meet)];
        }
        // A value that is no row of the matrix meets nothing, whatever is ticked.
        let mut steps = Vec::new();
        for collider in self.explanation.colliders {
            let has_no_row = |group: Group| group.row().is_none();
            if self
                .prediction
                .frame()
                .collider(collider)
                .is_some_and(|own| has_no_row(own.group))
            {
                steps.push(FixStep::Set(collider, Setting::Group(Group::DEFAULT)));
            } else if has_no_row(self.prediction.frame().group_of(collider)) {
                steps.extend(
                    self.body_of(collider)
                        .map(|body| FixStep::Set(body, Setting::Group(Group::DEFAULT))),
                );
            }
        }
        steps
    }

    fn by_masks(&self, wish: Wish) -> Vec<Way> {
        let ids = self.explanation.colliders;
        let old = ids.map(|id| {
            self.prediction
                .frame()
                .collider(id)
                .map(|collider| collider.masks)
                .unwrap_or_default()
        });
        let mut ways = Vec::new();
        let now = Wish::from(self.explanation.meeting);
        for new in masks_for_pair(old, now, wish, &masks_in(self.prediction.frame())) {
            let changed = (0..2).filter(|&side| new[side] != old[side]);
            ways.push(
                changed
                    .map(|side| FixStep::Masks(ids[side], new[side]))
                    .collect(),
            );
        }
        if wish == Wish::CALLBACK && now.pushes && self.prediction.frame().rules().has_sensors {
            ways.extend(self.set_sensors(true));
        }
        ways
    }

    fn by_listeners(&self, wish: Wish, code: &Subscribers) -> Vec<Way> {
        let listen = |collider: ComponentId| match self.body_of(collider) {
            Some(body)
                if self
                    .prediction
                    .frame()
                    .body(body)
                    .is_some_and(|body| body.listens != wish.notifies) =>
            {
                vec![FixStep::Set(body, Setting::Listens(wish.notifies))]
            }
            _ => Vec::new(),
        };
        if !wish.notifies {
            return vec![self.each_side(listen).concat()];
        }
        // A handler hears only if its own body listens, so where there are handlers there is no
        // choice.
        let has_handler =
            |&id: &ComponentId| !code.of_collider(self.prediction.frame(), id).is_empty();
        let needed: Way = self
            .explanation
            .colliders
            .into_iter()
            .filter(has_handler)
            .flat_map(listen)
            .collect();
        if !needed.is_empty() {
            vec![needed]
        } else if self.explanation.meeting.notifies {
            Vec::new()
        } else {
            self.each_side(listen)
        }
    }
}

fn masks_in(frame: &Frame) -> Vec<Masks> {
    frame
        .colliders()
        .filter_map(|id| frame.collider(id))
        .map(|collider| collider.masks)
        .collect()
}

fn fix_of(taken: &[(FixStep, Message)], gives: Wish) -> Option<Fix> {
    let titles = taken.iter().map(|(_, title)| title.clone());
    let title = titles.reduce(|first, then| msg!("fix-and", first = first, then = then))?;
    Some(Fix {
        title,
        steps: taken.iter().map(|(step, _)| step.clone()).collect(),
        gives,
    })
}
