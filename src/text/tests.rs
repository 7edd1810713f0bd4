use std::collections::{BTreeMap, BTreeSet};

use fluent_bundle::FluentResource;

use super::{Language, printable};

/// Each message's id, with the variables that it uses.
fn catalogue(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<String, BTreeSet<String>>::new();
    for source in language.sources() {
        if let Err((_, errors)) = FluentResource::try_new(source.to_owned()) {
            let place = &source[errors[0].pos.start..];
            panic!("{language:?}: {errors:?} at {:?}", place.lines().next());
        }
        let mut id = String::new();
        for line in source.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
                id = line.split('=').next().unwrap().trim().to_owned();
                let earlier = messages.insert(id.clone(), BTreeSet::new());
                assert!(earlier.is_none(), "{language:?} has {id} twice");
            }
            for rest in line.split('$').skip(1) {
                let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                messages
                    .get_mut(&id)
                    .unwrap()
                    .extend(name.take(1).map(String::from));
            }
        }
    }
    messages
}

/// Each `msg!` and `tr!` in the source: its id, and the code from there to its closing bracket.
fn uses() -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")) {
        let Ok(source) = std::fs::read_to_string(entry.unwrap().path()) else {
            continue;
        };
        let lines = source
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.collect::<Vec<_>>().join("\n");
        for (at, name) in code
            .match_indices("msg!(")
            .chain(code.match_indices("tr!("))
        {
            if code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_' || c == '"') {
                continue;
            }
            let Some(rest) = code[at + name.len()..].trim_start().strip_prefix('"') else {
                continue;
            };
            let (id, rest) = rest.split_once('"').unwrap();
            let mut depth = 1;
            let call = rest.chars().take_while(|&c| {
                depth += i32::from(c == '(') - i32::from(c == ')');
                depth > 0
            });
            found.push((id.to_owned(), call.collect()));
        }
    }
    found.extend(gallery_ids().into_iter().map(|id| (id, String::new())));
    found
}

/// `scenes/SECTION/NN-name.ron` has a title and a lesson, whose ids come from its name.
fn gallery_ids() -> Vec<String> {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes"))
        .min_depth(2)
        .max_depth(2);
    let names = files.into_iter().filter_map(|file| {
        let file = file.unwrap();
        Some(
            file.file_name()
                .to_str()?
                .strip_suffix(".ron")?
                .split_once('-')?
                .1
                .to_owned(),
        )
    });
    names
        .flat_map(|name| [format!("gallery-{name}"), format!("gallery-{name}-lesson")])
        .collect()
}

#[test]
fn both_languages_have_the_same_messages() {
    let [english, chinese] = Language::ALL.map(catalogue);
    let missing: Vec<_> = english
        .keys()
        .filter(|id| !chinese.contains_key(*id))
        .collect();
    let extra: Vec<_> = chinese
        .keys()
        .filter(|id| !english.contains_key(*id))
        .collect();
    assert!(
        missing.is_empty() && extra.is_empty(),
        "Chinese lacks {missing:?}; English lacks {extra:?}"
    );
}

#[test]
fn every_message_in_the_code_exists_and_gets_its_arguments() {
    let uses = uses();
    let mut faults = Vec::new();
    for language in Language::ALL {
        let messages = catalogue(language);
        for (id, call) in &uses {
            match messages.get(id) {
                None => faults.push(format!("{language:?} lacks {id}")),
                Some(variables) => {
                    let unset = variables
                        .iter()
                        .filter(|name| !call.contains(&format!("{name} =")));
                    faults.extend(unset.map(|name| format!("{id} is not given ${name}")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_message_is_left_unused() {
    let used: BTreeSet<_> = uses().into_iter().map(|(id, _)| id).collect();
    let unused: Vec<_> = catalogue(Language::English)
        .into_keys()
        .filter(|id| !used.contains(id))
        .collect();
    assert!(unused.is_empty(), "{unused:#?}");
}

#[test]
fn terminal_commands_in_names_are_spelled_out() {
    assert_eq!(printable("坦克\u{1b}[2J\r"), "坦克\\u{1b}[2J\\r");
}
