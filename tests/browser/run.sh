#!/bin/sh
# Tests of attaching that need Chromium. See README.md beside this file.
#   run.sh                         the probe, on a stand-in for the engine
#   run.sh real FOLDER...          the probe, on web builds of real games
#   run.sh conformance FOLDER OUT  our conformance scenes in a build's engine, recorded into OUT
#   run.sh bench [FOLDER...]       what the probe costs
# CONTACT_LENS names the binary, and CHROMIUM the browser.
set -eu
root="$(cd "$(dirname "$0")/../.." && pwd)"
(cd "$root" && . assets/cc/install.sh)
if [ -z "${CONTACT_LENS:-}" ]; then
    cargo build --quiet --release --manifest-path "$root/Cargo.toml"
    export CONTACT_LENS="${CARGO_TARGET_DIR:-$root/target}/release/contact-lens"
fi
what="${1:-stand-in}"
[ $# = 0 ] || shift
case "$what" in
    stand-in) exec node --test --test-concurrency=1 --test-timeout=600000 "$root"/tests/browser/*.test.mjs ;;
    real) exec node "$root/tests/browser/real.mjs" "$@" ;;
    conformance)
        node "$root/tests/browser/conformance.mjs" "$@"
        CONTACT_LENS_RECORDINGS="$(cd "$2" && pwd)" exec cargo test --manifest-path "$root/Cargo.toml" \
            --test cli -- --ignored --nocapture every_scene_played_in_a_real_engine
        ;;
    bench) exec node "$root/benches/probe.mjs" "$@" ;;
    *) echo "There is no test called $what." >&2 && exit 2 ;;
esac
