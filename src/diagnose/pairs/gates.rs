//! Each gate that a pair goes through. Every verdict here is the frame's own, put into words.

use super::{
    Author, Check, ContactHandler, Explanation, Gate, Hearing, Meeting, Outlook, Stops,
    Subscribers, mask_reasons,
};
use crate::{
    frame::{ComponentId, Frame, Touch},
    geometry::gap,
    message::Message,
    physics::{Apart, BodyId, BodyKind, ContactId, FixtureId},
    rules::{self, Decider, GroupVerdict, PIXELS_PER_METRE, Silence},
    scene::BodyType,
};

#[derive(Clone, Copy)]
struct Pair<'a> {
    frame: &'a Frame,
    ids: [ComponentId; 2],
    touch: Option<Touch>,
}

type Finding = (Option<Stops>, Message);

/// What the two would do if they began to overlap now.
pub fn outlook(frame: &Frame, ids: [ComponentId; 2]) -> Outlook {
    Pair {
        frame,
        ids,
        touch: None,
    }
    .outlook()
}

/// Where one side is not in the scene, it has no place, and the gates of place are left out.
pub fn explain(
    frame: &Frame,
    ids: [ComponentId; 2],
    are_placed: bool,
    code: &Subscribers,
) -> Explanation {
    let touch = frame
        .touches_of(ids[0])
        .find(|touch| ids[0] != ids[1] && touch.colliders.contains(&ids[1]));
    let pair = Pair { frame, ids, touch };
    let (hearing, handler_gate) = pair.handlers(code);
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
        (Gate::Handler, Some(handler_gate)),
    ];
    let checks = gates.into_iter().filter_map(|(gate, found)| {
        found.map(|(stops, detail)| Check {
            gate,
            stops,
            detail,
        })
    });
    Explanation {
        colliders: ids,
        checks: checks.collect(),
        meeting: pair.meeting(),
        hearing,
        is_touching: touch.is_some(),
        are_asleep: are_placed && pair.are_asleep() == Some(true),
        is_dormant: are_placed && pair.is_dormant(),
    }
}

impl<'a> Pair<'a> {
    fn names(self) -> [&'a str; 2] {
        self.ids.map(|id| self.frame.name_of(id))
    }

    fn is_builtin(self) -> bool {
        !self.frame.rules().has_solver()
    }

    fn fixtures(self) -> Option<[FixtureId; 2]> {
        let [a, b] = self
            .ids
            .map(|id| self.frame.fixtures_of(id).first().copied());
        Some([a?, b?])
    }

    fn bodies(self) -> Option<[BodyId; 2]> {
        Some(
            self.fixtures()?
                .map(|id| self.frame.world().fixture(id).body),
        )
    }

    fn contact(self) -> Option<ContactId> {
        self.touch?.contact
    }

    fn groups(self) -> GroupVerdict {
        GroupVerdict::of(
            self.frame.filter_of(self.ids[0]),
            self.frame.filter_of(self.ids[1]),
        )
    }

    fn shares_node(self) -> bool {
        self.frame.component(self.ids[0]).node == self.frame.component(self.ids[1]).node
    }

    fn audience(self, fixtures: [FixtureId; 2]) -> Result<[bool; 2], Silence> {
        let sides = fixtures.map(|id| self.frame.marks(id).hearing);
        let reports = self
            .contact()
            .map_or(rules::reports(sides), |id| self.frame.audience(id).is_ok());
        rules::audience(reports, sides)
    }

    fn meeting(self) -> Meeting {
        let (frame, world) = (self.frame, self.frame.world());
        let are_in_world = self.ids.iter().all(|&id| frame.is_in_world(id));
        let Some((fixtures, [a, b])) = self.fixtures().zip(self.bodies()).filter(|_| are_in_world)
        else {
            return Meeting {
                pushed: [false; 2],
                notifies: are_in_world && !self.shares_node() && self.groups().meets(),
            };
        };
        if world.bodies_may_meet(a, b).is_err() || !frame.filter_accepts(fixtures) {
            return Meeting::default();
        }
        let is_solid = self.contact().is_none_or(|id| frame.material(id).enabled);
        let moves = [a, b].map(|id| is_solid && world.body(id).kind() == BodyKind::Dynamic);
        match (
            frame.rules().filters_by_masks(),
            self.touch.zip(self.contact()),
        ) {
            (true, Some((touch, id))) => {
                let side = |index: usize| usize::from(touch.colliders[0] != self.ids[index]);
                let pushed =
                    [0, 1].map(|index| moves[index] && world.contact(id).pushes[side(index)]);
                Meeting {
                    pushed,
                    notifies: frame.audience(id).is_ok(),
                }
            }
            (true, None) => frame.mask_verdict(fixtures).into(),
            (false, _) => Meeting {
                pushed: moves.map(|moves| moves && !self.has_sensor()),
                notifies: self.audience(fixtures).is_ok(),
            },
        }
    }

    fn outlook(self) -> Outlook {
        let meeting = self.meeting();
        // Where there are no listener flags, both sides are told or neither is.
        let both = [meeting.notifies; 2];
        let Some(fixtures) = self.fixtures() else {
            return Outlook {
                meeting,
                told: both,
                is_solved: false,
            };
        };
        if self.frame.rules().filters_by_masks() {
            return Outlook {
                meeting,
                told: both,
                is_solved: self.frame.mask_verdict(fixtures).solid,
            };
        }
        let told = if meeting.notifies {
            self.audience(fixtures).unwrap_or_default()
        } else {
            [false; 2]
        };
        Outlook {
            meeting,
            told,
            is_solved: !self.has_sensor(),
        }
    }

    fn has_sensor(self) -> bool {
        self.fixtures()
            .into_iter()
            .flatten()
            .any(|id| self.frame.world().fixture(id).sensor)
    }

    fn active(self) -> Finding {
        let frame = self.frame;
        let Some(id) = self.ids.into_iter().find(|&id| !frame.is_in_world(id)) else {
            return (None, msg!("gate-active-yes"));
        };
        let (name, node) = (frame.name_of(id), frame.component(id).node);
        let is_off = |id: ComponentId| !frame.component(id).data.is_enabled();
        let why = match frame.ancestry(node).find(|&it| !frame.node(it).active) {
            _ if frame.node(node).is_doomed => msg!("gate-active-destroyed", name = name),
            Some(off) => msg!(
                "gate-active-node",
                name = name,
                node = &*frame.node(off).name
            ),
            None if is_off(id) => msg!("gate-active-collider", name = name),
            None if frame.body_of(node).is_some_and(is_off) => {
                msg!("gate-active-body", name = name)
            }
            None => msg!("gate-active-no-shape", name = name),
        };
        (Some(Stops::Everything), why)
    }

    fn body(self) -> Finding {
        let lacks = self
            .ids
            .map(|id| self.frame.body_of(self.frame.component(id).node).is_none());
        match lacks.iter().position(|&lacks| lacks) {
            _ if self.shares_node() => (Some(Stops::Everything), msg!("gate-body-same")),
            _ if self.is_builtin() => (Some(Stops::Pushing), msg!("gate-body-builtin")),
            Some(_) if lacks == [true; 2] => (Some(Stops::Everything), msg!("gate-body-neither")),
            Some(side) => (None, msg!("gate-body-one", name = self.names()[side])),
            None => (None, msg!("gate-body-yes")),
        }
    }

    fn types(self) -> Option<Finding> {
        let ([a, b], [first, second], world) = (self.names(), self.bodies()?, self.frame.world());
        let [a_type, b_type] = self.ids.map(|id| {
            let body = self
                .frame
                .body_of_collider(id)
                .and_then(|body| self.frame.body(body));
            body.map_or(BodyType::Static, |body| body.kind).title()
        });
        let types = msg!(
            "gate-types-are",
            a = a,
            b = b,
            a_type = a_type,
            b_type = b_type
        );
        let verdict = self.frame.mask_verdict(self.fixtures()?);
        let is_unpaired = self.frame.rules().filters_by_masks()
            && !verdict.paired
            && verdict.decider == Decider::NeitherDynamic;
        Some(
            match [first, second]
                .iter()
                .any(|&id| world.body(id).kind() == BodyKind::Dynamic)
            {
                true => (None, types),
                false
                    if is_unpaired
                        || world.bodies_may_meet(first, second) == Err(Apart::BothStatic) =>
                {
                    (
                        Some(Stops::Everything),
                        msg!("gate-types-static", types = types),
                    )
                }
                false => (
                    Some(Stops::Pushing),
                    msg!("gate-types-no-dynamic", types = types),
                ),
            },
        )
    }

    fn joint(self) -> Option<Finding> {
        let [a, b] = self.bodies()?;
        Some(match self.frame.world().bodies_may_meet(a, b) {
            Err(Apart::Joint) => (Some(Stops::Everything), msg!("gate-joint-apart")),
            _ => (None, msg!("gate-joint-none")),
        })
    }

    fn filter(self) -> Option<Finding> {
        if self.frame.rules().filters_by_masks() {
            return self.masks();
        }
        let (matrix, verdict) = (self.frame.matrix(), self.groups());
        let groups = self.ids.map(|id| self.frame.filtering_group(id));
        let [a, b] = groups.map(|group| matrix.label(group));
        let why = match (
            verdict.0.map(|test| test.passes()),
            groups.iter().position(|group| group.row().is_none()),
        ) {
            ([true, true], _) => return Some((None, msg!("gate-filter-meets", a = a, b = b))),
            (_, Some(side)) => msg!(
                "gate-filter-no-row",
                name = self.names()[side],
                value = groups[side].0
            ),
            ([false, false], _) => msg!("gate-filter-unticked", a = a, b = b),
            ([true, false], _) => msg!("gate-filter-one-sided", yes = a, no = b),
            ([false, true], _) => msg!("gate-filter-one-sided", yes = b, no = a),
        };
        Some((Some(Stops::Everything), why))
    }

    fn masks(self) -> Option<Finding> {
        let (fixtures, meeting) = (self.fixtures()?, self.meeting());
        let verdict = self.frame.mask_verdict(fixtures);
        let [pushing, _] = self.mask_reasons(fixtures);
        // Under the tutorial's rules, a mask can have just one of the two pushed, and that one may
        // be immovable.
        let pushes_only_the_immovable =
            verdict.solid && !verdict.collides() && verdict.decider == Decider::CollisionMasks;
        Some(
            match (verdict.paired, self.frame.filter_accepts(fixtures)) {
                (true, false) => (Some(Stops::Everything), msg!("gate-filter-sticks")),
                (false, _) => (
                    (verdict.decider == Decider::SameNegativeGroup).then_some(Stops::Everything),
                    pushing,
                ),
                _ if self.touch.is_some() && !verdict.solid && meeting.pushes() => {
                    (None, msg!("gate-filter-under-way"))
                }
                _ if pushes_only_the_immovable => (
                    Some(Stops::Pushing),
                    msg!("gate-filter-immovable", why = pushing),
                ),
                _ if verdict.solid => (None, pushing),
                _ => (
                    Some(if verdict.notifies {
                        Stops::Pushing
                    } else {
                        Stops::Everything
                    }),
                    pushing,
                ),
            },
        )
    }

    fn mask_reasons(self, fixtures: [FixtureId; 2]) -> [Message; 2] {
        mask_reasons(
            self.frame.rules(),
            self.frame.mask_verdict(fixtures),
            self.names(),
        )
    }

    fn each_pair(self) -> impl Iterator<Item = [FixtureId; 2]> + 'a {
        let [a, b] = self.ids.map(|id| self.frame.fixtures_of(id));
        a.iter()
            .flat_map(move |&first| b.iter().map(move |&second| [first, second]))
    }

    fn boxes(self) -> Option<Finding> {
        let boxes = |pair: [FixtureId; 2]| {
            self.frame
                .world()
                .fat_box(pair[0])
                .zip(self.frame.world().fat_box(pair[1]))
        };
        let overlap = self
            .each_pair()
            .filter_map(boxes)
            .map(|(a, b)| a.overlaps(&b))
            .reduce(|any, one| any || one)?;
        Some(if overlap {
            (None, msg!("gate-boxes-overlap"))
        } else {
            (
                Some(Stops::ForNow),
                msg!("gate-boxes-apart", gap = self.gap()?),
            )
        })
    }

    /// In pixels, to a tenth.
    fn gap(self) -> Option<f64> {
        let world = self.frame.world();
        let between = |pair: [FixtureId; 2]| {
            let [(a, at_a), (b, at_b)] = pair.map(|id| {
                (
                    &world.fixture(id).shape,
                    world.body(world.fixture(id).body).transform(),
                )
            });
            gap(a, &at_a, b, &at_b) * PIXELS_PER_METRE
        };
        self.each_pair()
            .map(between)
            .reduce(f64::min)
            .map(|gap| (gap * 10.0).ceil() / 10.0)
    }

    fn shapes(self) -> Finding {
        let [a, b] = self.ids.map(|id| self.frame.pieces(id));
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
        Some(
            match self
                .fixtures()?
                .iter()
                .position(|&id| self.frame.world().fixture(id).sensor)
            {
                Some(side) => (
                    Some(Stops::Pushing),
                    msg!("gate-sensor-yes", name = self.names()[side]),
                ),
                None => (None, msg!("gate-sensor-no")),
            },
        )
    }

    /// None if neither could sleep or wake.
    fn are_asleep(self) -> Option<bool> {
        if self.frame.rules().filters_by_masks() {
            return None;
        }
        let bodies = self.bodies()?.map(|id| self.frame.world().body(id));
        let mut movers = bodies
            .iter()
            .filter(|body| body.kind() != BodyKind::Static)
            .peekable();
        movers.peek()?;
        Some(!movers.any(|body| body.is_awake()))
    }

    /// They overlap, and nothing about their overlapping will wake them.
    fn is_dormant(self) -> bool {
        if self.are_asleep() != Some(true) || self.shapes().0.is_some() {
            return false;
        }
        // A new contact between solid shapes wakes both bodies. One that they already have does
        // not.
        let world = self.frame.world();
        let is_theirs = |id: ContactId| {
            let fixtures = [world.contact(id).fixture_a(), world.contact(id).fixture_b()];
            fixtures
                .iter()
                .all(|&fixture| self.ids.contains(&self.frame.marks(fixture).collider))
        };
        self.has_sensor()
            || self
                .bodies()
                .is_some_and(|[body, _]| world.contacts_of(body).any(is_theirs))
    }

    fn sleep(self) -> Option<Finding> {
        Some(if self.are_asleep()? {
            (Some(Stops::ForNow), msg!("gate-sleep-yes"))
        } else {
            (None, msg!("gate-sleep-no"))
        })
    }

    fn listener(self) -> Option<Finding> {
        let (fixtures, [a, b]) = (self.fixtures()?, self.names());
        if self.frame.rules().filters_by_masks() {
            let [_, telling] = self.mask_reasons(fixtures);
            return Some((
                (!self.frame.mask_verdict(fixtures).notifies).then_some(Stops::Telling),
                telling,
            ));
        }
        Some(match self.audience(fixtures) {
            Ok([true, true]) => (None, msg!("gate-listener-both")),
            Ok([true, _]) => (None, msg!("gate-listener-one", on = a, off = b)),
            Ok(_) => (None, msg!("gate-listener-one", on = b, off = a)),
            Err(Silence::ListenerLate) => (Some(Stops::Telling), msg!("gate-listener-late")),
            Err(_) => (Some(Stops::Telling), msg!("gate-listener-off")),
        })
    }

    fn handlers(self, code: &Subscribers) -> (Hearing, Finding) {
        let (hearing, detail) = self.hearing(code);
        if self.is_switched_off() {
            return (
                hearing,
                (Some(Stops::Pushing), msg!("gate-handler-disabled")),
            );
        }
        (
            hearing,
            (
                (hearing != Hearing::Heard).then_some(Stops::Hearing),
                detail,
            ),
        )
    }

    /// Game code has disabled a contact that would push.
    fn is_switched_off(self) -> bool {
        let frame = self.frame;
        let (Some(contact), Some(fixtures)) = (self.contact(), self.fixtures()) else {
            return false;
        };
        let is_solid = !frame.rules().filters_by_masks() || frame.mask_verdict(fixtures).collides();
        is_solid && !frame.world().contact(contact).is_sensor() && !frame.material(contact).enabled
    }

    fn hearing(self, code: &Subscribers) -> (Hearing, Message) {
        let outlook = self.outlook();
        let mut listening = Vec::new();
        for side in 0..2 {
            let own = code.of_collider(self.frame, self.ids[side]);
            if outlook.meeting.notifies && !outlook.told[side] && !own.is_empty() {
                return (
                    Hearing::Deaf,
                    msg!("gate-handler-deaf", name = self.names()[side]),
                );
            }
            listening.extend(own);
        }
        listening.extend(code.of_system(self.frame));
        match (
            listening.iter().find(|handler| handler.is_reached(outlook)),
            listening.first(),
        ) {
            (Some(handler), _) => (Hearing::Heard, who_subscribes(handler)),
            (None, Some(handler)) => (
                Hearing::NeverSolved,
                msg!("gate-handler-never-solved", handler = handler.describe()),
            ),
            (None, None) => (Hearing::NoHandler, msg!("gate-handler-none")),
        }
    }
}

fn who_subscribes(handler: &ContactHandler) -> Message {
    match &handler.author {
        Author::Script { subscribed, .. } => {
            msg!("gate-handler-script", line = subscribed.to_string())
        }
        Author::Scene(Some(name)) => msg!("gate-handler-own", name = name),
        Author::Scene(None) => msg!("gate-handler-system"),
    }
}
