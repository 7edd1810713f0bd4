#!/bin/sh
# Checks the types, lints and formatting of our TypeScript, and the table of the engine's names.
# With --write, it mends the formatting and writes the table.
set -eu
cd "$(dirname "$0")/../.."
. assets/cc/install.sh
$tools/node_modules/.bin/tsc --project assets/cc/tools
table=assets/cc/src/surface/table.ts
node $tools/tools/table.mjs $tools/node_modules/@cocos/creator-types > $tools/table.ts
if [ "${1:-}" = --write ]; then
    cp $tools/table.ts $table
elif ! cmp -s $tools/table.ts $table; then
    echo "$table differs from @cocos/creator-types. Run: sh assets/cc/check.sh --write" >&2
    exit 1
fi
# The game scripts under tests/ are never formatted: their line numbers are test data.
$tools/node_modules/.bin/prettier --config assets/cc/prettierrc.json "${1:---check}" \
    'assets/cc/src/**/*.ts' 'assets/cc/tools/*.mts' 'scenes/**/*.ts' \
    'assets/probe/src/*.ts' 'tests/browser/**/*.mjs' 'benches/*.mjs' 'benches/arcade/*.ts'
$tools/node_modules/.bin/tsc --project assets/cc
$tools/node_modules/.bin/tsc --project assets/probe
$tools/node_modules/.bin/oxlint --config assets/cc/oxlintrc.json --deny-warnings \
    assets/cc assets/probe scenes tests/browser tests/conformance tests/projects benches
