//! Attaching, in the window.

use std::path::Path;

use crate::{
    app::harness::Window,
    attach::samples::{Page, frames_in, messages_of, web_build},
    view::attach::WaitingCard,
    workspace::{Command, Panel, Source, samples::wait},
};

fn show_every_panel(window: &mut Window, node: &str) {
    let node = window.node(node);
    window.send(Command::Select(vec![node]));
    for panel in Panel::ALL {
        window.show(panel);
    }
}

#[test]
fn every_panel_opens_on_a_running_game_and_a_frame_can_be_taken_home() {
    for (case, node) in [
        ("coin-pickup", "Canvas/Hero"),
        ("builtin-sensor-pairs", "Canvas"),
    ] {
        let (_build, options) = web_build();
        let mut window = Window::open(Source::Game(options));
        assert!(window.shows("Waiting for the game"));
        let address = WaitingCard::of(window.workspace()).unwrap().address;
        let mut page = Page::open(&address.unwrap());
        let messages = messages_of(case);
        page.send(&messages);
        let workspace = &mut window.state_mut().workspace;
        wait(workspace, |workspace| {
            workspace.run.playhead() == frames_in(&messages) - 1
        });
        show_every_panel(&mut window, node);
        assert!(window.shows("Live"));

        let workspace = &mut window.state_mut().workspace;
        workspace.open_now(workspace.moment().unwrap()).unwrap();
        show_every_panel(&mut window, node);
        assert!(window.shows("Prediction") && window.shows("Back to the game"));
    }
}

#[test]
fn every_panel_opens_on_a_recording_from_the_real_engine() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/recording-v4.lens");
    let mut window = Window::open(Source::File(file));
    show_every_panel(&mut window, "Canvas/Hero");
    window.show(Panel::Callbacks);
    assert!(window.shows("BEGIN") && window.shows("Creator 3.8.6"));
}
