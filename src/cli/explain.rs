//! `explain`: why two nodes, colliders or prefabs do or don't push and notify.

use std::{io, process::ExitCode};

use serde_json::{Value, json};

use super::{
    Outcome,
    changes::{handler_json, pair_json},
    code::{self, PartArgs},
    gates::{gate_json, print_gates},
    input::{RunArgs, group_named, library_of, run_counting},
    output::{print_json, print_line},
    pair_sides::side_named,
};
use crate::{
    diagnose::{
        findings::Scope,
        kinds::{GroupSource, Inventory, Kinds},
        pairs::{Explanation, Gate, Stops, Trial, Tweak, Wish},
        why::{AskedSide, Offer, Offers, Variant, WhyAnswer},
    },
    message::Message,
    scene::Scene,
    text::effects::{offer_lines, other_pair_line},
};

/// Of those that a fix also changes, in words. JSON has them all.
const MOST_PAIRS: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    part: PartArgs,
    /// A node's path or name, a collider as PATH#0, a prefab, or a kind of a cocos2d-x project
    a: String,
    /// The other one
    b: String,
    /// Run so many frames first [default: 0, or the frame that a recording was saved at]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Offer the fixes that give this: push, callback, both or neither
    #[arg(long, value_name = "WHAT", value_parser = wish_named)]
    want: Option<Wish>,
    /// Explain the two as they are in these groups
    #[arg(long, num_args = 2, value_names = ["GROUP", "GROUP"])]
    groups: Vec<String>,
    /// Print the explanation as JSON
    #[arg(long)]
    json: bool,
}

fn wish_named(name: &str) -> Result<Wish, String> {
    let found = Wish::ALL.into_iter().find(|wish| wish.name() == name);
    found.ok_or_else(|| format!("use one of {}", Wish::ALL.map(Wish::name).join(", ")))
}

/// All that is printed.
struct Report {
    answer: WhyAnswer,
    /// Of the variant that is explained.
    trial: Trial,
    offers: Offers,
    /// Why there are no fixes, or fewer.
    advice: Vec<Message>,
    kinds: Kinds,
}

pub fn run(args: Args) -> Outcome {
    if let Some(asked) = args.part.open(&args.run, args.frames)? {
        return code::explain::run(&asked, [&args.a, &args.b], args.want, args.json);
    }
    let (opened, source) = args.run.open()?;
    let has_game_code = source.has_game_code();
    let frames = args.frames.or(source.frame_on_show()).unwrap_or(0);
    let (frame, counts) = run_counting(&opened, source, frames)?;
    let inventory = Inventory::of(
        Scope::Scene(&opened.scene),
        &library_of(opened.project.clone()),
    );
    let kinds = Kinds::of(inventory.with_sightings(&counts.sightings).into());
    let ask = |name: &str, group: Option<&String>| -> Result<AskedSide, Message> {
        let side = side_named(name, &frame, &opened)?;
        let group = group
            .map(|name| group_named(name, frame.matrix()))
            .transpose()?;
        // `start` runs in frame 1.
        let has_run_scripts = has_game_code && frames > 0 && side.is_in_scene();
        Ok(AskedSide {
            side,
            tweak: Tweak {
                group,
                ..Tweak::default()
            },
            has_run_scripts,
        })
    };
    let asked = [
        ask(&args.a, args.groups.first())?,
        ask(&args.b, args.groups.get(1))?,
    ];
    let report = Report::of(
        WhyAnswer::of(&frame, asked, &kinds)?,
        args.want,
        kinds,
        &opened.scene,
    );
    if args.json {
        print_json(&report.as_json())?;
    } else {
        report.print_words()?;
    }
    Ok(ExitCode::SUCCESS)
}

/// What someone who asks about this pair most likely wants. A trigger is never made solid unasked.
fn likely_wishes(explanation: &Explanation) -> Vec<Wish> {
    let cannot_push = [Gate::Body, Gate::Types, Gate::Sensor]
        .into_iter()
        .any(|gate| explanation.stops_at(gate).is_some());
    let now = Wish::from(explanation.meeting);
    if now == Wish::PUSH || now == Wish::BOTH {
        vec![Wish::BOTH, Wish::NEITHER]
    } else if now == Wish::CALLBACK || cannot_push {
        vec![Wish::CALLBACK]
    } else if explanation.stops_at(Gate::Listener) == Some(Stops::Telling) {
        vec![Wish::PUSH]
    } else {
        vec![Wish::BOTH]
    }
}

fn silences_a_script(offer: &Offer) -> bool {
    let handlers = &offer.effects.handlers;
    handlers
        .iter()
        .any(|effect| effect.lost > 0 && effect.handler.line().is_some())
}

impl Report {
    fn of(answer: WhyAnswer, wish: Option<Wish>, kinds: Kinds, scene: &Scene) -> Self {
        let trial = answer.trial(answer.current, &kinds);
        let mut offers = Offers::default();
        let mut advice = Vec::new();
        if answer.depends_on_code {
            // What suits one pair of groups may wreck the game in another, as when a hero's own
            // bullets hit him.
            advice.push(msg!("explain-choose-groups"));
        } else if let Some(wish) = wish {
            offers = answer.offers(&trial, wish, &kinds, scene);
            advice = offers.advice(&trial, wish);
        } else {
            for wish in likely_wishes(&trial.explanation) {
                let found = answer.offers(&trial, wish, &kinds, scene);
                // Only someone who has said what they want is offered what silences one of their
                // scripts.
                for offer in found.all {
                    if !silences_a_script(&offer) {
                        offers.all.push(offer);
                    }
                }
            }
        }
        Self {
            answer,
            trial,
            offers,
            advice,
            kinds,
        }
    }

    fn as_json(&self) -> Value {
        let Trial {
            explanation,
            prediction,
            ..
        } = &self.trial;
        let frame = prediction.frame();
        let [a, b] = explanation.colliders.map(|id| frame.collider_name(id));
        let meeting = explanation.meeting_now();
        let fixes = self.offers.all.iter().map(|offer| self.offer_json(offer));
        let variants = self
            .answer
            .variants
            .iter()
            .map(|variant| self.variant_json(variant));
        let notes = self.answer.notes.iter().chain(&self.advice);
        json!({
            "a": a,
            "b": b,
            "rules": frame.rules().name(),
            "frame": frame.number(),
            "touching": explanation.is_touching,
            "collides": meeting.pushes(),
            "aPushed": meeting.pushed[0],
            "bPushed": meeting.pushed[1],
            "notifies": meeting.notifies,
            "summary": self.answer.headline().to_string(),
            "firstFailure": explanation.first_failure().map(gate_json),
            "gates": explanation.checks.iter().map(gate_json).collect::<Vec<_>>(),
            "fixes": fixes.collect::<Vec<_>>(),
            "variants": variants.collect::<Vec<_>>(),
            "notes": notes.map(Message::to_string).collect::<Vec<_>>(),
        })
    }

    fn offer_json(&self, offer: &Offer) -> Value {
        let others = offer.other_pairs(&self.trial, &self.kinds);
        let silenced = offer
            .effects
            .handlers
            .iter()
            .filter(|effect| effect.lost > 0);
        let silences = silenced.map(|effect| handler_json(&effect.handler, "silenced"));
        let matrix = self.trial.prediction.frame().matrix();
        let affected = offer
            .effects
            .pairs
            .iter()
            .map(|pair| pair_json(pair, matrix));
        json!({
            "fix": offer.fix.title.to_string(),
            "gives": offer.fix.gives.name(),
            "alsoChanges": others.iter().map(|pair| &pair.names).collect::<Vec<_>>(),
            "affected": affected.collect::<Vec<_>>(),
            "silences": silences.collect::<Vec<_>>(),
        })
    }

    fn variant_json(&self, variant: &Variant) -> Value {
        let frame = self.trial.prediction.frame();
        let group = |side: usize| match frame.collider(variant.explanation.colliders[side]) {
            Some(collider) if frame.rules().filters_by_masks() => json!(collider.masks.group),
            _ => json!(frame.matrix().label(variant.groups[side])),
        };
        let [a_source, b_source] = variant.sources.each_ref().map(|source| {
            let (file, line) = source
                .as_ref()?
                .place()
                .filter(|(file, _)| !file.is_empty())?;
            Some(json!({ "file": file, "line": line }))
        });
        let meeting = variant.explanation.meeting_now();
        json!({
            "aGroup": group(0),
            "bGroup": group(1),
            "collides": meeting.pushes(),
            "notifies": meeting.notifies,
            "aSetAt": a_source,
            "bSetAt": b_source,
            "firstFailure": variant.explanation.first_failure().map(gate_json),
        })
    }

    fn print_words(&self) -> io::Result<()> {
        print_line(self.answer.headline())?;
        if !self.answer.depends_on_code
            && let Some(check) = self.trial.explanation.first_failure()
        {
            print_line(&check.detail)?;
        }
        for note in &self.answer.notes {
            print_line(note)?;
        }
        if self.answer.variants.len() > 1 {
            self.print_variants()?;
        }
        print_line("")?;
        print_gates(&self.trial.explanation.checks)?;
        for offer in &self.offers.all {
            self.print_offer(offer)?;
        }
        for advice in &self.advice {
            print_line(format!("\n{advice}"))?;
        }
        Ok(())
    }

    fn print_variants(&self) -> io::Result<()> {
        let matrix = self.trial.prediction.frame().matrix();
        print_line("")?;
        for variant in &self.answer.variants {
            let [a, b] = [0, 1].map(|side| {
                let source = variant.sources[side]
                    .as_ref()
                    .map(GroupSource::label)
                    .filter(|label| !label.is_empty());
                let group = matrix.label(variant.groups[side]);
                match source {
                    Some(source) => format!("{group} ({source})"),
                    None => group,
                }
            });
            print_line(format!("  {a} × {b}: {}", variant.explanation.outcome()))?;
        }
        let [a, b] = self.answer.variants[self.answer.current]
            .groups
            .map(|group| matrix.label(group));
        print_line(format!("\n{}", msg!("why-gates-for", a = a, b = b)))
    }

    fn print_offer(&self, offer: &Offer) -> io::Result<()> {
        let matrix = self.trial.prediction.frame().matrix();
        print_line(format!(
            "\n{}",
            msg!(
                "explain-fix",
                wish = offer.fix.gives.title(),
                fix = offer.fix.title.clone()
            )
        ))?;
        for line in offer_lines(offer, matrix) {
            print_line(format!("  {}", line.text))?;
        }
        let others = offer.other_pairs(&self.trial, &self.kinds);
        for pair in others.iter().take(MOST_PAIRS) {
            print_line(format!("  {}", other_pair_line(pair, matrix).text))?;
        }
        if others.len() > MOST_PAIRS {
            print_line(format!(
                "  {}",
                msg!("list-more", count = others.len() - MOST_PAIRS)
            ))?;
        }
        Ok(())
    }
}
