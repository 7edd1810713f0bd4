//! A contact's numbers, line by line: its manifold, its impulses, its material and its age.

use super::{
    ContactAnswer,
    words::{self, Heading, one_decimal, two_decimals, verbatim},
};
use crate::{
    frame::{ContactKind, ContactReading, Frame},
    message::Message,
    physics::{BodyKind, Impulses, Mixing},
    rules::PIXELS_PER_METRE,
};

pub struct Fact {
    pub name: Message,
    pub value: Message,
    pub tip: Message,
}

pub(super) fn manifold_facts(answer: &ContactAnswer) -> Vec<Fact> {
    let Some(manifold) = answer.manifold() else {
        return Vec::new();
    };
    let is_engines = answer.reading.manifold.count > 0;
    let [x, y] = manifold.normal.to_array().map(two_decimals);
    let way = Heading::of(manifold.normal).words();
    let mut facts = vec![Fact {
        name: if is_engines {
            msg!("contact-normal")
        } else {
            msg!("contact-direction")
        },
        value: msg!("contact-normal-value", x = x, y = y, way = way),
        tip: msg!("contact-normal-tip"),
    }];
    if !is_engines {
        return facts;
    }
    for index in 0..manifold.count {
        let [x, y] = manifold.points[index].to_array().map(one_decimal);
        let depth = words::depth(manifold.separations[index]);
        facts.push(Fact {
            name: msg!("contact-point", number = index + 1),
            value: msg!("contact-point-value", x = x, y = y, depth = depth),
            tip: msg!("contact-point-tip"),
        });
    }
    facts
}

/// The impulses at each point, and a note on which solve they are from, unless that is plain.
pub(super) fn impulse_facts(frame: &Frame, answer: &ContactAnswer) -> (Vec<Fact>, Option<Message>) {
    let Some((impulses, note)) = last_impulses(frame, answer) else {
        return (Vec::new(), None);
    };
    let list = |values: [f64; 2]| {
        let texts: Vec<String> = values
            .into_iter()
            .take(impulses.count)
            .map(two_decimals)
            .collect();
        verbatim(texts.join(", "))
    };
    let facts = vec![
        Fact {
            name: msg!("contact-normal-impulse"),
            value: list(impulses.normal),
            tip: msg!("contact-normal-impulse-tip"),
        },
        Fact {
            name: msg!("contact-tangent-impulse"),
            value: list(impulses.tangent),
            tip: msg!("contact-tangent-impulse-tip"),
        },
    ];
    (facts, note)
}

/// As `getImpulse()` gives them. The log comes first, since a solve at a time of impact leaves
/// nothing in the manifold.
fn last_impulses(frame: &Frame, answer: &ContactAnswer) -> Option<(Impulses, Option<Message>)> {
    let reading = &answer.reading;
    let own_callbacks = frame
        .callbacks()
        .filter(|entry| entry.serial == reading.serial);
    let solves: Vec<Impulses> = own_callbacks.filter_map(|entry| entry.impulses).collect();
    let total = |impulses: &Impulses| impulses.normal.iter().take(impulses.count).sum::<f64>();
    if let Some(&hardest) = solves.iter().max_by(|a, b| total(a).total_cmp(&total(b))) {
        let note = if solves.len() > 1 {
            Some(msg!("contact-hardest-solve", count = solves.len()))
        } else if total(&hardest) == 0.0 {
            Some(msg!("contact-no-push-needed"))
        } else {
            None
        };
        return Some((hardest, note));
    }
    if answer.pushed == [false; 2] {
        return None;
    }
    let world = frame.world();
    let contact = world.contact(reading.contact()?);
    let points = contact.manifold().points;
    let kept = Impulses {
        normal: points.map(|point| point.normal_impulse * PIXELS_PER_METRE),
        tangent: points.map(|point| point.tangent_impulse),
        count: contact.manifold().count(),
    };
    let is_awake = contact.fixtures().into_iter().any(|fixture| {
        let body = world.body(world.fixture(fixture).body);
        body.kind() != BodyKind::Static && body.is_awake()
    });
    let note = if is_awake {
        msg!("contact-not-yet-solved")
    } else {
        msg!("contact-asleep")
    };
    Some((kept, Some(note)))
}

/// Friction or restitution.
#[derive(Clone, Copy)]
pub(super) struct Mixed {
    sides: [f64; 2],
    mixing: Mixing,
    /// What the contact has now.
    value: f64,
}

impl Mixed {
    /// Friction, then restitution. None for a contact that has no use for them.
    pub fn of(frame: &Frame, reading: &ContactReading) -> Option<[Self; 2]> {
        if reading.kind != ContactKind::Solid {
            return None;
        }
        let world = frame.world();
        let material_of = |side: usize| match reading.contact() {
            // A script's change to a collider does not reach its fixture until `apply()`.
            Some(id) => {
                let fixture = world.fixture(world.contact(id).fixtures()[side]);
                Some((fixture.friction, fixture.restitution))
            }
            None => {
                let material = frame
                    .collider(reading.colliders[side])?
                    .material(frame.rules());
                Some((material.friction, material.restitution))
            }
        };
        let (friction_of_a, restitution_of_a) = material_of(0)?;
        let (friction_of_b, restitution_of_b) = material_of(1)?;
        Some([
            Self {
                sides: [friction_of_a, friction_of_b],
                mixing: world.profile().friction_mixing,
                value: reading.material.friction,
            },
            Self {
                sides: [restitution_of_a, restitution_of_b],
                mixing: world.profile().restitution_mixing,
                value: reading.material.restitution,
            },
        ])
    }

    fn usual(self) -> f64 {
        let [a, b] = self.sides;
        self.mixing.mix(a, b)
    }

    pub fn is_changed(self) -> bool {
        self.value != self.usual()
    }

    fn fact(self, name: Message) -> Fact {
        let [a, b] = self.sides;
        let value = if self.is_changed() {
            msg!(
                "contact-mix-changed",
                value = self.value,
                mixed = self.usual(),
                a = a,
                b = b
            )
        } else {
            msg!("contact-mix", value = self.value, a = a, b = b)
        };
        let tip = match self.mixing {
            Mixing::GeometricMean => msg!("contact-mix-root"),
            Mixing::Larger => msg!("contact-mix-larger"),
            Mixing::Product => msg!("contact-mix-product"),
        };
        Fact { name, value, tip }
    }
}

pub(super) fn material_facts(frame: &Frame, reading: &ContactReading) -> Vec<Fact> {
    let Some([friction, restitution]) = Mixed::of(frame, reading) else {
        return Vec::new();
    };
    let mut facts = vec![
        friction.fact(msg!("field-friction")),
        restitution.fact(msg!("field-restitution")),
    ];
    if reading.material.tangent_speed != 0.0 {
        facts.push(Fact {
            name: msg!("contact-tangent-speed"),
            value: verbatim(two_decimals(reading.material.tangent_speed)),
            tip: msg!("contact-tangent-speed-tip"),
        });
    }
    facts
}

/// `began` is None if that was before the oldest frame that is kept.
pub(super) fn age_fact(frame: &Frame, began: Option<u32>) -> Fact {
    let value = match began {
        Some(began) if began >= frame.number() => msg!("contact-age-new"),
        Some(began) => msg!(
            "contact-age-value",
            count = frame.number() - began,
            frame = began
        ),
        None => msg!("contact-age-unknown"),
    };
    Fact {
        name: msg!("contact-age"),
        value,
        tip: msg!("contact-age-tip"),
    }
}
