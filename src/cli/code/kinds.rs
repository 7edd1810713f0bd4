//! The kinds of a cocos2d-x project, each value with its line.

use std::{io, process::ExitCode};

use serde_json::{Map, Value, json};

use super::Asked;
use crate::{
    cli::{
        Outcome,
        output::{print_json, print_line},
    },
    cocos2dx::{Field, Kind, Span, Stage},
    diagnose::code::CodeKinds,
    text::code_kinds::{kind_summary, listener_lines, values_to_show},
};

pub fn run(asked: &Asked, as_json: bool) -> Outcome {
    asked.warn_of_gaps();
    if as_json {
        let mut rows = Vec::new();
        for kinds in &asked.parts {
            rows.extend(
                kinds
                    .listed()
                    .map(|(place, kind)| kind_json(place, kind, kinds)),
            );
        }
        let rules = asked.parts.first().map(|kinds| kinds.rules.name());
        let games: Vec<_> = asked.parts.iter().map(game_json).collect();
        print_json(&json!({ "rules": rules, "kinds": rows, "games": games }))?;
    } else {
        for kinds in &asked.parts {
            print_words(kinds)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

pub fn line_json(span: Span, kinds: &CodeKinds) -> Value {
    json!({ "file": kinds.project.path(span), "line": kinds.project.line(span) })
}

fn kind_json(place: usize, kind: &Kind, kinds: &CodeKinds) -> Value {
    let mut lines = Map::new();
    for field in Field::ALL.into_iter().filter(|&field| kind.is_set(field)) {
        lines.insert(
            field.name().to_owned(),
            line_json(kind.place_of(field), kinds),
        );
    }
    let scenes = kinds
        .game()
        .scenes
        .iter()
        .filter(|scene| scene.kinds.contains(&place));
    json!({
        "name": kind.name,
        "file": kinds.project.path(kind.place),
        "line": kinds.project.line(kind.place),
        "group": kind.number(Field::Group),
        "category": kind.bits(Field::Category),
        "contactTest": kind.bits(Field::ContactTest),
        "collision": kind.bits(Field::Collision),
        "dynamic": kind.flag(Field::Dynamic),
        "tag": kind.tag_field().and_then(|field| kind.number(field)),
        "sensor": kind.flag(Field::Sensor),
        "shape": kind.outline.name(),
        "later": kind.stage == Stage::Later,
        "unused": matches!(kind.stage, Stage::HiddenBy(_)),
        "game": kinds.game().folder,
        "scenes": Vec::from_iter(scenes.map(|scene| &scene.name)),
        "setAt": lines,
    })
}

fn game_json(kinds: &CodeKinds) -> Value {
    let mut listeners = Vec::new();
    for listener in kinds.listeners() {
        let mut handlers = Vec::new();
        for handler in &listener.handlers {
            let mut record = line_json(handler.place, kinds);
            let pairs = kinds.pairs_heard(listener, handler.callback);
            record["callback"] = handler.callback.name_under(kinds.rules).into();
            record["hears"] = pairs.map(|pair| json!(kinds.names(pair))).collect();
            handlers.push(record);
        }
        let mut record = line_json(listener.place, kinds);
        record["handlers"] = handlers.into();
        listeners.push(record);
    }
    json!({
        "folder": kinds.game().folder,
        "engine": kinds.game().engine.title().to_string(),
        "rules": kinds.rules.name(),
        "bits": kinds.bit_names(),
        "listeners": listeners,
    })
}

fn print_words(kinds: &CodeKinds) -> io::Result<()> {
    let game = kinds.game();
    print_line(msg!(
        "code-heading",
        name = &kinds.part.name,
        engine = game.engine.title(),
        rules = kinds.rules.name()
    ))?;
    let mut scenes = kinds.project.parts();
    scenes.retain(|part| part.game == kinds.part.game && !part.is_whole_game);
    if kinds.part.is_whole_game && scenes.len() > 1 {
        let names: Vec<_> = scenes.into_iter().map(|part| part.name).collect();
        print_line(msg!("code-scenes", names = names.join(", ")))?;
    }
    for (place, kind) in kinds.listed() {
        print_line("")?;
        print_line(format!(
            "{}  {}  {}",
            kind.name,
            kinds.project.label(kind.place),
            kind_summary(kind, kinds)
        ))?;
        for field in values_to_show(kind) {
            print_line(format!(
                "  {:<12} {}",
                field.name(),
                kinds.describe_value(place, field)
            ))?;
        }
    }
    for listener in kinds.listeners() {
        print_line("")?;
        for (depth, line) in listener_lines(listener, kinds) {
            print_line(format!("{}{}", "  ".repeat(depth), line.text))?;
        }
    }
    print_line("")
}
