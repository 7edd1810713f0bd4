use super::{CodeOverview, Diagram, why_of};
use crate::{
    diagnose::{code::CodeKinds, pairs::Wish},
    text::effects::EffectLine,
    workspace::{Source, gallery, samples::opened},
};

fn space_game() -> CodeKinds {
    let home = tempfile::tempdir().unwrap();
    let exhibit = Source::Gallery(gallery::named("space-cpp").unwrap());
    opened(home.path(), exhibit).tuning().unwrap().kinds.clone()
}

fn texts<'a>(lines: impl IntoIterator<Item = &'a EffectLine>) -> Vec<String> {
    let lines = lines.into_iter();
    lines.map(|line| line.text.to_string()).collect()
}

#[test]
fn the_ring_links_those_that_do_something() {
    let diagram = Diagram::of(&space_game());
    let mut links = Vec::new();
    for &(pair, wish) in &diagram.links {
        let [a, b] = pair.map(|dot| diagram.dots[dot].title());
        links.push((format!("{a} {b}"), wish));
    }
    links.sort_by(|a, b| a.0.cmp(&b.0));
    let wanted = [
        ("Rock Rock", Wish::PUSH),
        ("Ship Rock", Wish::BOTH),
        ("Shot Rock", Wish::CALLBACK),
        ("Wall Gem", Wish::PUSH),
        ("Wall Ship", Wish::PUSH),
    ];
    assert_eq!(links, wanted.map(|(pair, wish)| (pair.to_owned(), wish)));
}

#[test]
fn the_listener_lists_its_pairs_and_warns_of_the_test_that_is_never_told() {
    let overview = CodeOverview::of(&space_game());
    let lines = || overview.listeners.iter().map(|(_, line)| line);
    assert_eq!(
        texts(lines())[1],
        "SpaceScene::onContactBegin (SpaceScene.cpp:76) hears Ship × Rock, Shot × Rock"
    );
    assert_eq!(
        texts(lines().filter(|line| line.is_warning)),
        ["SpaceScene.cpp:95 `SHIP | GEM` looks for Ship × Gem, but is never told of them"]
    );
}

#[test]
fn a_wish_says_which_tests_it_starts_and_silences() {
    let kinds = space_game();
    let effects = |names: [&str; 2], wish| {
        let pair = names.map(|name| kinds.named(name).unwrap());
        texts(&why_of(&kinds, pair, Some(wish)).offers[0].lines)
    };
    assert_eq!(
        effects(["Ship", "Gem"], Wish::CALLBACK),
        ["The test `SHIP | GEM` at SpaceScene.cpp:95 begins to work."]
    );
    assert_eq!(
        effects(["Ship", "Rock"], Wish::PUSH),
        ["The test `SHIP | ROCK` at SpaceScene.cpp:92 falls silent."]
    );
}
