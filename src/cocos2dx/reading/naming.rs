//! Names for kinds, from what their code calls them.

use std::collections::BTreeMap;

use super::kinds::{Found, Sorter};
use crate::{
    cocos2dx::{Constant, Field, Outline, Span, Stage, program::Program},
    scene::file_stem,
};

/// Words of names that say nothing of what a thing is.
const EMPTY_WORDS: &str = "bit bitmask bitmasks bits body bodys category categorybitmask collision \
    collisionbitmask contact contacttestbitmask create get id init instance it item make mask \
    masks new node none obj object phy physic physical physics pret ptr res result ret self shape sp spr \
    sprite tag temp test the this tmp type value add ctor enter on with png jpg";

/// A caller whose name begins with one of these is named after what it makes.
const MAKING_VERBS: [&str; 3] = ["add", "create", "make"];

/// To the first, where that does not tell two kinds apart.
const MOST_ADDED_CLUES: usize = 2;

pub fn name_all(sorter: &Sorter) -> Vec<String> {
    let mut clues: Vec<Vec<String>> = sorter
        .found
        .iter()
        .map(|found| clues_to(found, sorter))
        .collect();
    let mut names: Vec<String> = clues.iter_mut().map(|clues| clues.remove(0)).collect();
    let is_listed = |&place: &usize| !sorter.found[place].is_empty_body;
    let (later, made): (Vec<usize>, Vec<usize>) = (0..names.len())
        .filter(is_listed)
        .partition(|&place| sorter.found[place].kind.stage == Stage::Later);

    for _ in 0..MOST_ADDED_CLUES {
        for namesakes in by_name(&made, &names) {
            let mut counts = BTreeMap::<&str, usize>::new();
            for clue in namesakes.iter().flat_map(|&place| &clues[place]) {
                *counts.entry(clue).or_default() += 1;
            }
            for &place in &namesakes {
                let mut own = clues[place].iter();
                if let Some(clue) = own.find(|clue| counts[clue.as_str()] < namesakes.len()) {
                    names[place] = joined(&names[place], clue);
                }
            }
        }
    }
    number_namesakes(&made, &mut names);
    for &place in &later {
        let found = &sorter.found[place];
        let thing = match Vec::from_iter(&found.earlier)[..] {
            [&only] => names[only].clone(),
            _ => sorter.program.sources[found.kind.place.file]
                .stem()
                .to_owned(),
        };
        let function = sorter.program.function_around(found.kind.place);
        let change = function.map_or("", |function| &function.path.name);
        names[place] = format!("{thing} ({change})").replace(" ()", "");
    }
    number_namesakes(&[made, later].concat(), &mut names);
    names
}

/// The sets of two or more that have one name.
fn by_name(places: &[usize], names: &[String]) -> Vec<Vec<usize>> {
    let mut sets = BTreeMap::<String, Vec<usize>>::new();
    for &place in places {
        sets.entry(names[place].to_lowercase())
            .or_default()
            .push(place);
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}

fn number_namesakes(places: &[usize], names: &mut [String]) {
    // A number can make a name that another kind has already.
    loop {
        let sets = by_name(places, names);
        if sets.is_empty() {
            return;
        }
        for (turn, place) in sets.into_iter().flat_map(|set| set.into_iter().enumerate()) {
            names[place] += &format!(" {}", turn + 1);
        }
    }
}

fn joined(name: &str, clue: &str) -> String {
    if clue.contains(name) {
        clue.to_owned()
    } else if name.contains(clue) {
        name.to_owned()
    } else {
        format!("{name} {clue}")
    }
}

/// The best first. There is always one.
fn clues_to(found: &Found, sorter: &Sorter) -> Vec<String> {
    let Found { kind, owner, .. } = found;
    let program = sorter.program;
    let mut clues = Vec::new();
    if let Some(name) = &found.fixture_name {
        clues.push(name.split('(').next().unwrap_or(name).to_owned());
        clues.push(program.sources[kind.place.file].stem().to_owned());
        return clues;
    }
    let is_screen = |class: &str| class.ends_with("Scene") || class.ends_with("Layer");
    if let Some(class) = kind.classes.first()
        && sorter.follower.is_own_class(class)
        && !is_screen(class)
    {
        clues.push(class.to_string());
    }
    let constant_of = |field: Field| {
        let origin = kind.settings[field].origins.first()?;
        let mut uses = sorter.follower.notes.constant_uses.range(
            Span {
                end: 0,
                ..origin.spelled
            }..,
        );
        let (&used, _) = uses
            .next()
            .filter(|(used, _)| origin.spelled.contains(**used))?;
        Some(plain_words(last_word(program.code(used))))
    };
    clues.extend(Field::TAGS.into_iter().filter_map(constant_of));
    if let Some(Constant::Text(name)) = &kind.settings[Field::NodeName].value {
        clues.push(plain_words(name));
    }
    clues.extend(constant_of(Field::Category));
    // A name of two letters is an abbreviation that only its author knows.
    let aliases = owner.aliases.iter().map(|alias| plain_words(&alias.name));
    clues.extend(aliases.filter(|words| words.len() > 2));
    clues.extend(
        owner
            .picture
            .as_ref()
            .map(|file| plain_words(file_stem(file))),
    );
    clues.extend(found.plist_body.as_deref().map(str::to_owned));
    if matches!(kind.outline, Outline::Edge | Outline::EdgeBox) {
        clues.push("Edge".to_owned());
    }
    let function = program.function_around(kind.place);
    clues.extend(function.map(|function| plain_words(&function.path.name)));
    for &root in &found.roots {
        let name = &program.functions[root].path.name;
        if MAKING_VERBS.iter().any(|verb| name.starts_with(verb)) {
            clues.push(plain_words(name));
        }
    }
    clues.retain(|clue| !clue.is_empty());
    let roots = found.roots.iter().map(|&root| program.functions[root].span);
    clues.extend(
        [kind.place]
            .into_iter()
            .chain(roots)
            .map(|span| unit_name(span, program)),
    );

    let mut distinct = Vec::new();
    for clue in clues {
        if !distinct.contains(&clue) {
            distinct.push(clue);
        }
    }
    distinct
}

/// The class whose code this is, or else the file.
fn unit_name(span: Span, program: &Program) -> String {
    let function = program.function_around(span);
    match function.and_then(|function| program.class_of(function)) {
        Some(class) => class.to_string(),
        None => program.sources[span.file].stem().to_owned(),
    }
}

/// `HERO`, for `Category::HERO` or `masks.HERO`.
pub fn last_word(code: &str) -> &str {
    code.rsplit([':', '.', '>']).next().unwrap_or(code).trim()
}

/// `TopPipe`, for `m_topPipeBody` or `TAG_TOP_PIPE`.
pub fn plain_words(name: &str) -> String {
    let mut words = vec![String::new()];
    let mut is_after_small_letter = false;
    for letter in name.chars() {
        if !letter.is_alphanumeric() || (letter.is_uppercase() && is_after_small_letter) {
            words.push(String::new());
        }
        if letter.is_alphanumeric()
            && let Some(word) = words.last_mut()
        {
            word.extend(letter.to_lowercase());
        }
        is_after_small_letter = letter.is_lowercase();
    }
    let mut plain = String::new();
    for word in words {
        let mut letters = word.chars();
        let is_empty_word = word.len() < 2 || EMPTY_WORDS.split(' ').any(|empty| empty == word);
        if let Some(first) = letters.next().filter(|_| !is_empty_word) {
            plain.extend(first.to_uppercase().chain(letters));
        }
    }
    plain
}
