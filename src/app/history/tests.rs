//! Recordings and re-runs in the window.

use std::path::Path;

use crate::{
    app::harness::{Queryable, Window},
    scene::Edit,
    workspace::{Command, Panel, Patience, Source, Tool, editing},
};

fn with_sample(name: &str) -> Window {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    Window::open(Source::File(samples.join(name)))
}

fn is_comparing_greyed(mut window: Window) -> bool {
    window.show(Panel::WhatIf);
    window
        .get_by_label("Run again beside the old run")
        .is_disabled()
}

#[test]
fn comparing_is_greyed_for_a_recording_but_not_for_a_scene() {
    assert!(is_comparing_greyed(with_sample("recording-v2.lens")));
    assert!(is_comparing_greyed(with_sample("recording-v3.lens")));
    assert!(!is_comparing_greyed(Window::with_exhibit("ice")));
}

#[test]
fn every_panel_opens_on_a_stored_recording_and_leaves_it_on_show() {
    let mut window = with_sample("recording-v3.lens");
    for panel in Panel::ALL {
        window.show(panel);
    }
    assert!(window.shows("Recording"));
    assert_eq!(window.workspace().run.playhead(), 40);
}

#[test]
fn a_click_in_the_log_goes_to_an_earlier_callback_and_opens_it() {
    let mut window = Window::with_exhibit("trampoline");
    window.show(Panel::Callbacks);
    window.advance(120);
    let history = window.workspace().run.history();
    let last = history
        .callbacks()
        .get(history.callbacks().indices().end - 1)
        .unwrap()
        .clone();
    window.click_containing(&format!("{} #{} ", last.frame, last.number));
    let run = &window.workspace().run;
    assert_eq!(
        (run.playhead(), run.callback()),
        (last.frame, Some(last.number))
    );
    assert!(window.shows("fired in the phase"));
}

#[test]
fn a_rerun_is_cancelled_and_taken_up_again_by_its_sign() {
    const FRAMES_UNTIL_SIGN: usize = 10;
    let mut window = Window::with_exhibit("ice");
    window.advance(30);
    window.state_mut().workspace.patience = Patience::Never;
    let nodes = vec!["Crate[1]".into()];
    window.send(Edit::Remove { nodes });
    window.run_steps(FRAMES_UNTIL_SIGN);
    assert!(window.shows("Showing the run before your change") && window.shows("of 30 frames"));
    window.click("Cancel");
    assert!(!window.workspace().run.is_running_again());
    window.click("Run now");
    window.state_mut().workspace.finish_rerun();
    window.settle();
    assert!(!window.shows("before your change"));
}

#[test]
fn every_panel_opens_on_a_run_whose_nodes_the_document_no_longer_has() {
    for name in ["ice", "bullets", "platformer"] {
        let mut window = Window::with_exhibit(name);
        window.advance(45);
        window.send(Command::Tool(Tool::Move));
        window.state_mut().workspace.patience = Patience::Never;
        window.send(editing::Command::SelectAll);
        let last = *window.workspace().selected_nodes().last().unwrap();
        let (node, _) = window.workspace().saved_node(last).unwrap();
        let changes: [Command; 4] = [
            Edit::RemoveComponent { node, index: 0 }.into(),
            editing::Command::Duplicate.into(),
            editing::Command::Delete.into(),
            Command::Undo,
        ];
        for change in changes {
            window.send(change);
            window.state_mut().workspace.finish_findings();
            window.send(editing::Command::SelectAll);
            for panel in Panel::ALL {
                window.state_mut().workspace.apply(Command::Show(panel));
                window.step();
            }
            assert!(window.workspace().run.is_outdated());
        }
    }
}
