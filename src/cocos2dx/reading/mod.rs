//! From one game's parsed code to its kinds, listeners and scenes.

mod climbing;
mod from_plists;
mod kinds;
mod later;
mod naming;
mod scenes;
mod tidying;
mod variants;

use std::collections::{BTreeMap, BTreeSet};

pub use naming::plain_words;

use self::{
    climbing::{climb, records_for},
    kinds::{Found, Sorter},
    naming::{last_word, name_all},
    scenes::{Scenes, Unit},
};
use super::{
    Constant, Deafness, EngineVersion, Filter, Game, GameScene, Kind, Listener, NamedConstant,
    Source, Span,
    follow::{FilterDraft, Follower, ListenerDraft},
    mentions::Called,
    plist::Fixture,
    program::{FunctionId, Program},
    syntax::{DefinitionForm, FunctionForm, Items},
};

/// The functions that the engine calls by name.
const HOOKS: [&str; 7] = [
    "init",
    "on",
    "update",
    "create",
    "ctor",
    "main",
    "application",
];

/// A kind, with the scenes that it is in. It may be in any if none is known.
struct Placed {
    found: Found,
    scenes: BTreeSet<Unit>,
}

pub fn read(
    folder: String,
    engine: Option<EngineVersion>,
    sources: &[Source],
    files: &[(usize, Items)],
    fixtures: &[Fixture],
) -> Game {
    let program = Program::new(sources, files);
    let mut follower = Follower::new(&program, fixtures);
    let climbed = climb(&program, &mut follower);
    let records = records_for(&climbed.drafts, &program, &mut follower);
    for (id, mentions) in program.mentions.iter().enumerate() {
        if mentions.sets_tags {
            follower.look_at(id);
        }
    }
    let mut sorter = Sorter::sort(&climbed.drafts, &program, &follower, fixtures, &records);
    let mut gaps = std::mem::take(&mut sorter.gaps);
    let scenes = Scenes::of(&program);
    let placed = name_and_place(sorter, &scenes);
    let kinds: Vec<Kind> = placed
        .iter()
        .map(|placed| placed.found.kind.clone())
        .collect();

    let mut listeners = Vec::<Listener>::new();
    let mut scenes_of_listeners = Vec::new();
    for (root, draft) in climbed.listeners {
        if listeners.iter().all(|known| known.place != draft.place) {
            scenes_of_listeners.push(scenes.around(&Unit::of(root, &program)));
            listeners.push(listener_of(root, draft, &program, &scenes, &placed));
        }
    }
    let unfollowed = unfollowed_setters(&kinds, &program, &follower);
    let may_lack_kinds =
        !unfollowed.is_empty() || !follower.notes.gaps.is_empty() || !gaps.is_empty();
    gaps.extend(
        unfollowed
            .into_iter()
            .map(|call| (call, msg!("code-gap-setter"))),
    );
    gaps.extend(follower.notes.gaps.clone());
    gaps.extend(files.iter().flat_map(|(_, items)| items.gaps.clone()));
    let endless = program.includes.endless_loop(sources);
    gaps.extend(endless.map(|include| (include, msg!("code-gap-include-loop"))));

    let misspells = program
        .mentions
        .iter()
        .any(|mentions| mentions.misspells_separate);
    Game {
        folder,
        engine: engine.unwrap_or(EngineVersion::guessed(misspells)),
        scenes: scenes_with_kinds(&placed, &scenes_of_listeners, &program),
        listeners,
        idle_calls: follower.notes.idle_calls.clone(),
        stray_tags: stray_tags(&kinds, &follower),
        gaps,
        may_lack_kinds,
        reads_collision_masks: !program
            .callers(&Called::Any("getCollisionBitmask".into()))
            .is_empty(),
        constants: constants_of(&kinds, &program, &follower),
        kinds,
        terms: follower.terms,
        includes: program.includes,
    }
}

/// In the order of their files and lines.
fn name_and_place(sorter: Sorter, scenes: &Scenes) -> Vec<Placed> {
    let names = name_all(&sorter);
    let mut all = Vec::<Placed>::new();
    for (mut found, name) in sorter.found.into_iter().zip(names) {
        found.kind.name = name;
        let units = found
            .roots
            .iter()
            .map(|&root| Unit::of(root, sorter.program));
        let mut own: BTreeSet<Unit> = units.flat_map(|unit| scenes.around(&unit)).collect();
        for earlier in found.earlier.iter().filter_map(|&place| all.get(place)) {
            own.extend(earlier.scenes.clone());
        }
        all.push(Placed { found, scenes: own });
    }
    all.retain(|placed| !placed.found.is_empty_body);
    all.sort_by_key(|placed| placed.found.kind.place);
    all
}

fn kinds_in(scenes: &BTreeSet<Unit>, placed: &[Placed]) -> Vec<usize> {
    let is_in =
        |own: &BTreeSet<Unit>| own.is_empty() || scenes.is_empty() || !own.is_disjoint(scenes);
    (0..placed.len())
        .filter(|&place| is_in(&placed[place].scenes))
        .collect()
}

/// A scene that has no kind of its own is left out.
fn scenes_with_kinds(
    placed: &[Placed],
    scenes_of_listeners: &[BTreeSet<Unit>],
    program: &Program,
) -> Vec<GameScene> {
    let inhabited: BTreeSet<&Unit> = placed.iter().flat_map(|placed| &placed.scenes).collect();
    let mut all = Vec::new();
    for &unit in &inhabited {
        let mut name = unit.name(program);
        let has_namesake = inhabited
            .iter()
            .any(|&other| other != unit && other.name(program) == name);
        if has_namesake && let Unit::File(file) = unit {
            let folder = program.sources[*file].path.rsplit('/').nth(1);
            name = format!("{}/{name}", folder.unwrap_or("."));
        }
        let kinds = kinds_in(&BTreeSet::from([unit.clone()]), placed);
        let mut listeners = Vec::from_iter(0..scenes_of_listeners.len());
        listeners.retain(|&place| {
            let own = &scenes_of_listeners[place];
            own.is_empty() || own.contains(unit)
        });
        all.push(GameScene {
            name,
            kinds,
            listeners,
        });
    }
    all
}

fn listener_of(
    root: FunctionId,
    draft: ListenerDraft,
    program: &Program,
    scenes: &Scenes,
    placed: &[Placed],
) -> Listener {
    let unit = Unit::of(root, program);
    let of_body = |body| -> Vec<usize> {
        (0..placed.len())
            .filter(|&place| placed[place].found.bodies.contains(&body))
            .collect()
    };
    let filter = match draft.filter {
        FilterDraft::All => Filter::All,
        FilterDraft::Group(Some(group)) => Filter::Group(group),
        FilterDraft::Bodies([Some(one), Some(other)])
            if !of_body(one).is_empty() && !of_body(other).is_empty() =>
        {
            Filter::Between([of_body(one), of_body(other)])
        }
        FilterDraft::Group(None) | FilterDraft::Bodies(_) => Filter::Unknown,
    };
    let is_added_elsewhere = |field| {
        program
            .mentions
            .iter()
            .any(|mentions| mentions.added_listeners.contains(field))
    };
    let deafness = if !draft.is_added && !draft.fields.iter().any(is_added_elsewhere) {
        Some(Deafness::NeverAdded)
    } else if is_never_called(root, program) {
        Some(Deafness::NeverMade(
            program.functions[root].path.name.to_string(),
        ))
    } else if scenes.lacks_world(&unit) {
        Some(Deafness::NoWorld)
    } else {
        None
    };
    Listener {
        place: draft.place,
        filter,
        handlers: draft.handlers,
        deafness,
        kinds: kinds_in(&scenes.around(&unit), placed),
    }
}

fn is_never_called(id: FunctionId, program: &Program) -> bool {
    let function = program.functions[id];
    let name = &function.path.name;
    let is_called_unseen = function.form != FunctionForm::Named
        || program.is_constructor(function)
        || program.is_mentioned(name)
        || HOOKS.iter().any(|hook| name.starts_with(hook));
    !is_called_unseen && program.callers_of(function).is_empty()
}

/// The calls that set a mask, and that following never came to.
fn unfollowed_setters(kinds: &[Kind], program: &Program, follower: &Follower) -> Vec<Span> {
    let setters = &follower.notes.setters;
    let followed: BTreeSet<Span> = setters.iter().map(|setter| setter.call).collect();
    let settings = kinds.iter().flat_map(|kind| &kind.settings.0);
    let origins = settings.flat_map(|setting| &setting.origins);
    let values: BTreeSet<Span> = origins.map(|origin| origin.spelled).collect();
    // A game's own method may have a setter's name, and hand its value on to the engine's.
    let is_followed = |call: Span| {
        let first_value = values.range(Span { end: 0, ..call }..).next();
        followed.contains(&call) || first_value.is_some_and(|&value| call.contains(value))
    };
    let all = program
        .mentions
        .iter()
        .flat_map(|mentions| &mentions.setters);
    // Other things have a `setGroup` too.
    all.filter(|call| !is_followed(**call) && program.code(**call).contains("Bitmask"))
        .copied()
        .collect()
}

fn stray_tags(kinds: &[Kind], follower: &Follower) -> Vec<(Span, Option<Constant>)> {
    let settings = kinds.iter().flat_map(|kind| &kind.settings.0);
    let of_kinds: BTreeSet<Span> = settings
        .flat_map(|setting| &setting.origins)
        .map(|origin| origin.call)
        .collect();
    let mut strays = Vec::new();
    for (call, values) in &follower.notes.tags {
        if !of_kinds.contains(call) {
            strays.extend(values.iter().map(|value| (*call, value.clone())));
        }
    }
    strays
}

fn constants_of(
    kinds: &[Kind],
    program: &Program,
    follower: &Follower,
) -> BTreeMap<Span, NamedConstant> {
    let mut constants = BTreeMap::new();
    let settings = kinds.iter().flat_map(|kind| &kind.settings.0);
    for origin in settings.flat_map(|setting| &setting.origins) {
        let from = follower.notes.constant_uses.range(
            Span {
                end: 0,
                ..origin.spelled
            }..,
        );
        for (&used, constant) in from.take_while(|(used, _)| origin.spelled.contains(**used)) {
            let mut code = program.code(used).to_owned();
            if let Some(definition) = constant.definition {
                // Its whole name holds in any class and any namespace.
                let path = &definition.path;
                if path
                    .scope
                    .iter()
                    .any(|name| program.is_class(name) || program.is_namespace(name))
                {
                    code = format!("{}::{}", path.scope.join("::"), path.name);
                }
                if definition.form == DefinitionForm::ScopedEnumerator {
                    code = format!("static_cast<int>({code})");
                }
            }
            let named = NamedConstant {
                value: constant.value,
                name: last_word(program.code(used)).to_owned(),
                code,
                defined_at: constant.definition.map(|definition| definition.span),
            };
            constants.insert(used, named);
        }
    }
    constants
}
