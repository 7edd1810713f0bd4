//! Why two kinds of a cocos2d-x project do or don't push and notify, with patches that change it.

use std::{io, process::ExitCode};

use serde_json::{Value, json};

use super::{Asked, kinds::line_json};
use crate::{
    cli::{
        Outcome,
        gates::{gate_json, print_gates},
        output::{MOST_CHOICES, print_json, print_line},
    },
    cocos2dx::Field,
    diagnose::{
        code::{CodeAnswer, CodeKinds, CodeOffer, KindPair},
        pairs::Wish,
    },
    message::Message,
    text::code_kinds::effect_lines,
};

struct Report<'a> {
    kinds: &'a CodeKinds,
    pair: KindPair,
    answer: CodeAnswer,
    offers: Vec<CodeOffer>,
}

pub fn run(asked: &Asked, names: [&str; 2], wish: Option<Wish>, as_json: bool) -> Outcome {
    let (kinds, pair) = pair_named(names, asked)?;
    asked.warn_of_gaps();
    let mut answer = CodeAnswer::of(kinds, pair);
    let mut offers = Vec::new();
    match (answer.meeting.map(Wish::from), wish) {
        // A pair that only notifies is a trigger, and is not to be made solid unasked.
        (None, _) | (Some(Wish::BOTH | Wish::CALLBACK), None) => {}
        (Some(_), Some(wish)) => match kinds.offers(pair, wish) {
            Ok(found) => offers = found,
            Err(why) => answer.notes.push(why),
        },
        // Only someone who has said what they want is offered what silences their code.
        (Some(now), None) => {
            let wish = if now == Wish::NEITHER {
                Wish::CALLBACK
            } else {
                Wish::BOTH
            };
            offers = kinds.offers(pair, wish).unwrap_or_default();
            offers.retain(|offer| offer.effects.silenced.is_empty());
        }
    }
    let report = Report {
        kinds,
        pair,
        answer,
        offers,
    };
    if as_json {
        print_json(&report.as_json())?;
    } else {
        report.print_words()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn pair_named<'a>(
    names: [&str; 2],
    asked: &'a Asked,
) -> Result<(&'a CodeKinds, KindPair), Message> {
    let mut found = Vec::new();
    let mut failure = None;
    for kinds in &asked.parts {
        match names.map(|name| kind_named(name, kinds)) {
            [Ok(a), Ok(b)] => found.push((kinds, [a, b])),
            [Err(why), _] | [_, Err(why)] => failure = failure.or(Some(why)),
        }
    }
    match (&found[..], failure) {
        (&[only], _) => Ok(only),
        ([], Some(why)) => Err(why),
        _ => {
            let games: Vec<_> = found
                .iter()
                .map(|(kinds, _)| kinds.part.name.as_str())
                .collect();
            Err(msg!("code-in-several-games", choices = games.join(", ")))
        }
    }
}

/// By its name, by `File.cpp:12`, or by a piece of a name that only one has.
fn kind_named(name: &str, kinds: &CodeKinds) -> Result<usize, Message> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "");
    let wanted = plain(name);
    let ways: [&dyn Fn(usize) -> bool; 4] = [
        &|kind| kinds.kinds[kind].name == name,
        &|kind| plain(&kinds.kinds[kind].name) == wanted,
        &|kind| {
            let place = kinds.kinds[kind].place;
            name.contains(':')
                && format!(
                    "/{}:{}",
                    kinds.project.path(place),
                    kinds.project.line(place)
                )
                .ends_with(&format!("/{name}"))
        },
        &|kind| plain(&kinds.kinds[kind].name).contains(&wanted),
    ];
    let choices = |places: &[usize]| {
        let names = places
            .iter()
            .take(4 * MOST_CHOICES)
            .map(|&kind| kinds.kinds[kind].name.as_str());
        Vec::from_iter(names).join(", ")
    };
    for is_meant in ways {
        let fitting: Vec<usize> = kinds
            .part
            .kinds
            .iter()
            .copied()
            .filter(|&kind| is_meant(kind))
            .collect();
        match fitting[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                return Err(msg!(
                    "explain-ambiguous",
                    name = name,
                    choices = choices(&fitting)
                ));
            }
        }
    }
    Err(msg!(
        "code-no-such-kind",
        name = name,
        choices = choices(&kinds.part.kinds)
    ))
}

impl Report<'_> {
    fn as_json(&self) -> Value {
        let Self {
            kinds,
            pair,
            answer,
            ..
        } = self;
        let [a, b] = pair.map(|kind| &kinds.kinds[kind]);
        let collides = answer.meeting.map(|meeting| meeting.pushes());
        let notifies = answer.meeting.map(|meeting| meeting.notifies);
        let mut handlers = Vec::new();
        for hearer in kinds
            .hearers(*pair)
            .into_iter()
            .filter(|_| answer.meeting.is_some())
        {
            let mut record = line_json(hearer.handler.place, kinds);
            record["callback"] = hearer.handler.callback.name_under(kinds.rules).into();
            record["tests"] = hearer
                .tests
                .into_iter()
                .map(|test| line_json(test, kinds))
                .collect();
            handlers.push(record);
        }
        json!({
            "a": a.name,
            "b": b.name,
            "rules": kinds.rules.name(),
            "frame": 0,
            "touching": false,
            "collides": collides,
            "aPushed": a.flag(Field::Dynamic).and(answer.meeting).map(|meeting| meeting.pushed[0]),
            "bPushed": b.flag(Field::Dynamic).and(answer.meeting).map(|meeting| meeting.pushed[1]),
            "notifies": notifies,
            "summary": answer.headline.to_string(),
            "firstFailure": answer.first_failure().map(gate_json),
            "gates": Vec::from_iter(answer.checks.iter().map(gate_json)),
            "fixes": Vec::from_iter(self.offers.iter().map(|offer| self.offer_json(offer))),
            "variants": [{
                "aGroup": a.number(Field::Group),
                "bGroup": b.number(Field::Group),
                "collides": collides,
                "notifies": notifies,
                "aSetAt": line_json(a.place, kinds),
                "bSetAt": line_json(b.place, kinds),
                "firstFailure": answer.first_failure().map(gate_json),
            }],
            "notes": Vec::from_iter(answer.notes.iter().map(Message::to_string)),
            "handlers": handlers,
        })
    }

    fn offer_json(&self, offer: &CodeOffer) -> Value {
        let others = offer
            .effects
            .pairs
            .iter()
            .map(|&(pair, _)| self.kinds.names(pair));
        let silenced = offer.effects.silenced.iter();
        json!({
            "fix": offer.title.to_string(),
            "gives": offer.gives.name(),
            "alsoChanges": Vec::from_iter(others),
            "silences": Vec::from_iter(silenced.map(|(line, _)| json!({ "file": line.file, "line": line.number }))),
            "diff": offer.patch.as_text(&self.kinds.project),
            "caveats": Vec::from_iter(offer.patch.caveats.iter().map(Message::to_string)),
        })
    }

    fn print_words(&self) -> io::Result<()> {
        print_line(&self.answer.headline)?;
        for note in &self.answer.notes {
            print_line(note)?;
        }
        print_line("")?;
        print_gates(&self.answer.checks)?;
        print_line("")?;
        for (_, text) in &self.answer.lines {
            if self.answer.checks.iter().all(|check| check.detail != *text) {
                print_line(format!("  {text}"))?;
            }
        }
        for offer in &self.offers {
            let title = msg!(
                "explain-fix",
                wish = offer.gives.title(),
                fix = offer.title.clone()
            );
            print_line(format!("\n{title}"))?;
            for line in effect_lines(&offer.effects, &offer.patch, self.kinds) {
                print_line(format!("  {}", line.text))?;
            }
            for line in offer.patch.as_text(&self.kinds.project).lines() {
                print_line(line)?;
            }
        }
        Ok(())
    }
}
