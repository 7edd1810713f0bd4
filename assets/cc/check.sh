#!/bin/sh
# Checks the types, lints and formatting of our TypeScript, and the table of the engine's names.
# With --write, it mends the formatting and writes the table.
# The tools go under target/, to keep them out of the binary and the package.
set -eu
cd "$(dirname "$0")/../.."
tools=target/typescript
if ! cmp -s assets/cc/package-lock.json $tools/installed.json; then
    mkdir -p $tools
    cp assets/cc/package.json assets/cc/package-lock.json $tools
    npm ci --prefix $tools --ignore-scripts --no-audit --no-fund
    cp assets/cc/package-lock.json $tools/installed.json
fi
$tools/node_modules/.bin/tsc --project assets/cc/tools
table=assets/cc/src/surface/table.ts
node $tools/tools/table.mjs $tools/node_modules/@cocos/creator-types > $tools/table.ts
if [ "${1:-}" = --write ]; then
    cp $tools/table.ts $table
elif ! cmp -s $tools/table.ts $table; then
    echo "$table differs from @cocos/creator-types. Run: sh assets/cc/check.sh --write" >&2
    exit 1
fi
# The scripts under tests/ are never formatted: their line numbers are test data.
$tools/node_modules/.bin/prettier --config assets/cc/prettierrc.json "${1:---check}" \
    'assets/cc/src/**/*.ts' 'assets/cc/tools/*.mts' 'scenes/**/*.ts'
$tools/node_modules/.bin/tsc --project assets/cc
$tools/node_modules/.bin/oxlint --config assets/cc/oxlintrc.json --deny-warnings \
    assets/cc scenes tests/conformance tests/projects
