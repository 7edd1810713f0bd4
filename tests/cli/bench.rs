//! What `bench` prints. How fast we are is for `benches/` to say.

use crate::support::contact_lens;

const SCENE: &str = "scenes/start/01-welcome.ron";

#[test]
fn it_gives_its_four_figures() {
    // Long enough for a CPU clock that ticks only every 16 ms, as on Windows.
    let json = contact_lens(&["bench", SCENE, "--frames", "600", "--json"]).json();
    for figure in ["step_ms", "recorded_step_ms", "seek_ms", "recording_bytes"] {
        assert!(
            json[figure].as_f64().is_some_and(|value| value > 0.0),
            "{figure} of {json}"
        );
    }
}

#[test]
fn a_longer_run_takes_more_memory_to_record() {
    let bytes = |frames| {
        contact_lens(&["bench", SCENE, "--frames", frames, "--json"]).json()["recording_bytes"]
            .as_u64()
            .unwrap()
    };
    assert!(bytes("120") > 2 * bytes("20"));
}

#[test]
fn stepping_alone_ends_where_a_trace_does() {
    let mut traced = contact_lens(&["trace", SCENE, "--frames", "40"]).json_lines();
    traced.retain(|record| record["type"] == "body" && record["frame"] == 40);
    assert!(!traced.is_empty());
    assert_eq!(
        contact_lens(&["bench", SCENE, "--frames", "40", "--step-only"]).json_lines(),
        traced
    );
}
