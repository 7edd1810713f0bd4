//! The window as a whole, without a display.

use egui::{Key, Modifiers};

use super::{
    dock::Layout,
    harness::{Queryable, Window},
    settings::Settings,
};
use crate::{
    geometry::Vec2,
    rules::{Query, RuleSet},
    workspace::{Ability, Command, Item, Overlay, Panel, Request, Source, Topic, editing, gallery},
};

#[test]
fn every_lesson_shows_every_panel_and_overlay_in_both_languages() {
    for (number, exhibit) in gallery::all().iter().enumerate() {
        let mut window = Window::open(Source::Gallery(exhibit));
        let preferences = window.workspace().preferences.changed(|preferences| {
            preferences.chinese = Some(number % 2 == 1);
            preferences.overlays = Overlay::ALL.into();
        });
        window.send(preferences);
        window.advance(45);
        window.send(editing::Command::SelectAll);
        for panel in Panel::ALL {
            window.state_mut().workspace.apply(Command::Show(panel));
            window.step();
        }
        assert!(
            window.workspace().notices.is_empty() && window.drawing().figures.len() > 10,
            "{}",
            exhibit.name
        );
        assert!(
            window.shows(&exhibit.lesson.to_string()),
            "{}",
            exhibit.name
        );
    }
}

#[test]
fn the_cause_of_the_broken_ice_is_two_clicks_away_and_its_fix_is_a_third() {
    let mut window = Window::with_exhibit("ice");
    window.advance(90);
    window.state_mut().workspace.finish_findings();
    window.settle();
    let stuck = window.position("Crate[2]").x;
    assert!(window.position("Crate[1]").x > stuck + 150.0);
    window.click_containing("2 findings");
    assert!(window.shows("setFriction(0) came too late"));
    window.click_containing("Frame 7");
    assert!(
        window
            .workspace()
            .is_selected(&window.node("Ice in POST_SOLVE"))
            && window.shows("setFriction(0) too late")
    );
    window.click("Fix it");
    window.send(Command::Seek(90));
    window.state_mut().workspace.run.arrive();
    assert!(window.position("Crate[2]").x > stuck + 150.0);
}

#[test]
fn a_dragged_ray_reports_its_hit_and_why_it_missed_the_rest() {
    let mut window = Window::with_exhibit("starting-inside");
    window.press(Modifiers::NONE, Key::R);
    window.drag_world(Vec2::new(240.0, 200.0), Vec2::new(720.0, 200.0));
    assert!(
        matches!(window.workspace().scene().probes[1].query, Query::Ray { to, .. } if to.x == 720.0)
    );
    assert!(
        window.workspace().is_selected(&Item::Probe(1))
            && window.shows("0.750")
            && window.shows("start")
    );
}

#[test]
fn rules_change_while_a_scene_is_open() {
    let mut window = Window::with_exhibit("callback-without-push");
    let heard = |window: &Window| {
        window
            .workspace()
            .frame()
            .counters()
            .get("onContactBegin")
            .copied()
    };
    window.advance(90);
    assert!(heard(&window) > Some(0.0));
    window.send(Command::Rules(RuleSet::COCOS2DX_DOCUMENTED));
    window.state_mut().workspace.run.arrive();
    assert_eq!(
        (window.workspace().run.playhead(), heard(&window)),
        (90, None)
    );
}

#[test]
#[cfg(feature = "scripts")]
fn keys_reach_the_game_and_a_rewound_game_resumes() {
    let mut window = Window::with_exhibit("platformer");
    let start = window.position("Canvas/Player").x;
    window.send(Command::Tool(crate::workspace::Tool::Play));
    window.send(Command::Play(false));
    let key = egui::Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    window.event(key);
    window.advance(15);
    let reached = window.position("Canvas/Player");
    let frame = window.workspace().run.playhead();
    assert!(reached.x > start + 40.0);
    window.send(Command::Seek(5));
    window.send(crate::workspace::history::Command::ResumeHere);
    window.send(Command::Seek(frame));
    window.state_mut().workspace.run.arrive();
    assert_eq!(window.position("Canvas/Player"), reached);
}

#[test]
fn a_refused_command_is_greyed_and_says_why_in_its_menu_and_in_the_search() {
    const TITLE: &str = "Run again beside the old run";
    const FRAMES_FOR_A_TOOLTIP: usize = 45;
    let recording = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/recording-v1.lens"
    );
    for is_in_search in [false, true] {
        let mut window = Window::open(Source::File(recording.into()));
        let reason = window
            .workspace()
            .allows(Ability::WhatIf)
            .unwrap_err()
            .to_string();
        if is_in_search {
            window.press(Modifiers::COMMAND, Key::K);
            window.event(egui::Event::Text("beside".into()));
            window.settle();
        } else {
            window.click("Run");
        }
        assert!(window.get_by_label(TITLE).is_disabled() && !window.shows(&reason));
        window.get_by_label(TITLE).hover();
        window.run_steps(FRAMES_FOR_A_TOOLTIP);
        assert!(window.shows(&reason));
    }
}

#[test]
fn a_command_is_chosen_by_typing_part_of_its_name() {
    let mut window = Window::with_scene("(version: 1)");
    window.press(Modifiers::COMMAND, Key::K);
    window.event(egui::Event::Text("light".into()));
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.workspace().preferences.light && window.state().search.is_none());
}

#[test]
fn the_frozen_settings_open_whole_and_newer_ones_are_refused() {
    let home = tempfile::tempdir().unwrap();
    let frozen = include_str!("../../tests/samples/settings-v1.ron");
    std::fs::write(home.path().join("settings.ron"), frozen).unwrap();
    let settings = Settings::load(home.path()).unwrap().unwrap();
    let preferences = &settings.preferences;
    assert!(preferences.light && !preferences.scripts);
    assert_eq!(preferences.chinese, Some(true));
    assert_eq!(preferences.scale, 1.25);
    assert_eq!(preferences.memory_cap, 300);
    assert_eq!(preferences.tree_depth, Some(2));
    assert_eq!(preferences.overlays.len(), 22);
    assert_eq!(preferences.recent.len(), 1);
    let layout = Layout::new(&settings.layouts);
    assert!(
        Panel::ALL
            .into_iter()
            .all(|panel| layout.has(panel) || panel == Panel::Kinds)
    );
    std::fs::write(
        home.path().join("settings.ron"),
        frozen.replace("version: 1", "version: 99"),
    )
    .unwrap();
    assert_eq!(
        Settings::load(home.path()).unwrap_err().id,
        "settings-newer"
    );
}

#[test]
fn the_frozen_settings_keep_a_layout_for_each_workspace() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(
        home.path().join("settings.ron"),
        include_str!("../../tests/samples/settings-v2.ron"),
    )
    .unwrap();
    let Settings {
        preferences,
        layouts,
        ..
    } = Settings::load(home.path()).unwrap().unwrap();
    assert_eq!((preferences.scale, layouts.topic), (1.25, Topic::Queries));
    let sizes = [
        &layouts.groups,
        &layouts.bits,
        &layouts.queries,
        &layouts.callbacks,
    ]
    .map(|arrangement| arrangement.panels().len());
    assert_eq!(sizes, [3, 2, 4, 1]);
    assert_eq!(Layout::new(&layouts).arrangements(), layouts);
}

#[test]
fn the_scene_has_45_percent_of_the_window_in_every_workspace() {
    for rules in ["creator", "cocos2d-x"] {
        let mut window = Window::with_scene(&format!("(version: 1, rules: {rules:?})"));
        for workspace in ["Groups", "Queries", "Callbacks"] {
            window.click(workspace);
            let share = window.state().viewport.rect().area() / (1280.0 * 720.0);
            assert!(share >= 0.45, "{workspace} under {rules}: {share}");
        }
    }
}

#[test]
fn the_first_screen_offers_to_open_a_project() {
    let mut window = Window::with_exhibit("welcome");
    window.click_containing("Open your project");
    assert!(window.shows("Open a Creator or cocos2d-x project"));
}

#[test]
fn escape_and_f1_leave_the_gallery_and_keep_the_selection() {
    let mut window = Window::with_exhibit("welcome");
    window.send(Command::Select(vec![window.node("Paddle")]));
    for key in [Key::Escape, Key::F1] {
        window.press(Modifiers::NONE, Key::F1);
        assert!(window.state().start_page.is_some());
        window.press(Modifiers::NONE, key);
        assert!(window.state().start_page.is_none());
        assert_eq!(window.workspace().selection.len(), 1);
    }
}

#[test]
fn in_ones_own_scene_the_tutorials_rules_are_folded_away_and_come_with_a_sentence() {
    const SENTENCE: &str = "No real engine works that way";
    let mut window = Window::with_scene("(version: 1)");
    window.click_containing("Creator 3.8");
    assert!(window.shows("cocos2d-x 3.17") && !window.shows("tutorial"));
    window.click("How they differ…");
    assert!(!window.shows("tutorial"));
    window.send(Request::Enlarge(Panel::Rules));
    window.click("Rules that no engine follows");
    window.run_steps(30);
    assert!(window.shows(SENTENCE));
    window.click("Creator, as the tutorial says");
    assert_eq!(
        window.workspace().scene().rules,
        RuleSet::CREATOR_DOCUMENTED
    );
    assert!(window.shows("no real engine"));
}

#[test]
fn the_first_scene_has_a_picture_for_each_of_its_sprites() {
    use crate::view::Figure;

    let window = Window::with_exhibit("welcome");
    let figures = window.drawing().figures.iter();
    let pictures = figures.filter(|figure| matches!(figure, Figure::Picture(_)));
    assert_eq!(pictures.count(), 13);
}
