#!/bin/sh
# Writes THIRD-PARTY.txt from Cargo.lock. It needs `cargo install --locked cargo-about --features cli`.
set -eu
cd "$(dirname "$0")/.."
draft="$(mktemp)"
trap 'rm -f "$draft"' EXIT
cargo fetch --locked
cargo about generate --frozen --fail --config packaging/about.toml --output-file "$draft" packaging/about.hbs
tr -d '\r' <"$draft" >THIRD-PARTY.txt
