//! Recordings in the window.

use std::path::Path;

use crate::{
    app::harness::{Queryable, Window},
    workspace::{Panel, Source},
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
