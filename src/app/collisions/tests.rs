use egui::{Key, Modifiers};

use crate::{
    app::harness::{Queryable, Window},
    diagnose::pairs::{Wish, Wishes},
    geometry::Vec2,
    workspace::{Command, Panel},
};

const CRATE_ON_A_FLOOR: &str = r#"(version: 1,
    matrix: [(name: "CRATE", meets: ["DEFAULT"])], nodes: [
    (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
    (name: "Crate", position: (0, 30), components: [
        Body(group: "CRATE"), Collider(shape: Box(size: (40, 40))),
    ]),
])"#;

#[test]
fn a_toggled_cell_lets_a_sleeping_body_fall_through_and_is_undone() {
    let mut window = Window::with_scene(CRATE_ON_A_FLOOR);
    window.advance(90);
    assert!(window.position("Crate").y > 29.0);
    window.click("CRATE × DEFAULT");
    window.advance(60);
    assert!(window.position("Crate").y < -60.0);

    window.press(Modifiers::COMMAND, Key::Z);
    assert!(
        window.workspace().scene().matrix.accepts(0, 1)
            && !window.workspace().document.is_modified()
    );
    window.send(Command::Restart);
    window.advance(90);
    assert!(window.position("Crate").y > 29.0);
}

#[test]
fn why_names_the_gate_and_fixes_it_as_wanted() {
    let mut window = Window::with_scene(&CRATE_ON_A_FLOOR.replace(r#", meets: ["DEFAULT"]"#, ""));
    window.send(Command::Select(vec![
        window.node("Crate"),
        window.node("Floor"),
    ]));
    window.show(Panel::Why);
    assert!(window.shows("not ticked in the collision matrix"));
    window.click("Push only");
    window.click_containing("Tick CRATE and DEFAULT");
    window.advance(60);
    assert!(window.position("Crate").y > 29.0);
}

#[test]
fn clicks_spawn_the_two_kinds_in_turn() {
    let mut window = Window::with_exhibit("kinds-by-mask");
    for x in [200.0, 400.0, 600.0] {
        window.click_world(Vec2::new(x, 400.0));
    }
    let frame = window.workspace().frame();
    let spawned = frame
        .nodes()
        .map(|id| frame.node(id))
        .filter(|node| node.is_spawned);
    assert_eq!(spawned.map(|node| &*node.name).collect::<String>(), "ABA");
}

fn type_and_enter(window: &mut Window, text: &str) {
    window.event(egui::Event::Text(text.into()));
    window.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn whys_picker_takes_typing_at_once() {
    let mut window = Window::with_scene(CRATE_ON_A_FLOOR);
    for (side, name) in [(1, "cra"), (2, "flo")] {
        window.click(&format!("Side {side} of the question"));
        type_and_enter(&mut window, name);
    }
    assert!(window.shows("Crate and Floor"));
}

#[test]
fn the_masks_of_six_kinds_take_at_most_20_clicks() {
    let names = ["Hero", "Enemy", "HeroShot", "EnemyShot", "Wall", "Coin"];
    let pairs = [
        (Wish::PUSH, vec![[0, 4], [1, 4], [1, 1], [4, 5]]),
        (Wish::CALLBACK, vec![[0, 3], [1, 2], [0, 5], [2, 4], [3, 4]]),
        (Wish::BOTH, vec![[0, 1]]),
    ];
    let mut window = Window::with_scene(r#"(version: 1, rules: "cocos2d-x")"#);
    window
        .get_by_label_contains("Type a kind's name")
        .simulate_click();
    window.settle();
    for name in names {
        type_and_enter(&mut window, name);
    }
    let mut clicks = vec!["Clear all".to_owned()];
    for (wish, pairs) in &pairs {
        clicks.push(format!("Make pairs do: {}", wish.title()));
        clicks.extend(
            pairs
                .iter()
                .map(|&[a, b]| format!("{} × {}", names[a], names[b])),
        );
    }
    for label in &clicks {
        let place = window.get_by_label(label).raw_bounds().unwrap();
        assert!(
            place.x1 <= 1280.0 && place.y1 <= 440.0,
            "{label} is out of sight"
        );
        window.click(label);
    }
    assert!(clicks.len() < 20);

    let masks = window.workspace().scene().kinds[2].masks;
    assert_eq!(
        (masks.category, masks.contact_test, masks.collision),
        (0b100, 0b1_0010, 0)
    );
    let results = Wishes::of(
        &window.workspace().scene().kinds,
        window.workspace().scene().rules,
    );
    for (a, b) in (0..6).flat_map(|a| (a..6).map(move |b| (a, b))) {
        let wished = pairs
            .iter()
            .find(|(_, pairs)| pairs.contains(&[a, b]))
            .map_or(Wish::NEITHER, |(wish, _)| *wish);
        assert_eq!(results.get(a, b), wished, "{} and {}", names[a], names[b]);
    }
}

#[cfg(feature = "cocos2dx")]
#[test]
fn a_cpp_game_goes_from_its_warning_to_a_patch() {
    let mut window = Window::with_exhibit("space-cpp");
    assert!(window.shows("never called for them"));
    let asked = ["Ship", "Gem"].map(|name| Some(name.to_owned()));
    window.send(crate::workspace::code::Command::Ask(asked));
    assert!(window.shows("When Ship and Gem overlap, nothing happens."));
    window.click("Callback only");
    window.click_containing("Change the masks of Ship");
    assert!(window.shows("only once you apply the patch"));
    window.click("Drop them together");
    window.advance(90);
    assert!(window.shows("your own handlers don't run"));
    window.click("Back to the ring");
    assert_eq!(window.workspace().frame().colliders().count(), 0);
    window.show(Panel::Changes);
    assert!(window.shows("setContactTestBitmask(ROCK | GEM);"));
}
