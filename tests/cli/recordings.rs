//! Recordings, as `record` writes them and as earlier releases did.

use std::fs;

use crate::support::contact_lens;

/// Each sample's trace is frozen beside it, as the build that saved it printed it.
fn assert_traces_as_frozen(sample: &str, frames: &str, body_every: &str) {
    let recording = format!("tests/samples/{sample}.lens");
    let ran = contact_lens(&[
        "trace",
        &recording,
        "--frames",
        frames,
        "--body-every",
        body_every,
    ]);
    let frozen = fs::read_to_string(format!("tests/samples/{sample}.jsonl")).unwrap();
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""), "{sample}");
    assert_eq!(ran.stdout, frozen, "{sample}");
}

#[test]
fn recordings_that_hold_only_inputs_run_as_they_did() {
    assert_traces_as_frozen("recording-v1", "40", "10");
    assert_traces_as_frozen("recording-v1-changes-in-callbacks", "43", "43");
    assert_traces_as_frozen("recording-v1-contact-calls", "47", "47");
    assert_traces_as_frozen("recording-v2", "40", "10");
}
