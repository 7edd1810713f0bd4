#!/bin/sh
# Checks the types, lints and formatting of our TypeScript. With --write, it mends the formatting.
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
# The scripts under tests/ are never formatted: their line numbers are test data.
$tools/node_modules/.bin/prettier --config assets/cc/prettierrc.json "${1:---check}" \
    'assets/cc/src/**/*.ts' 'scenes/**/*.ts'
$tools/node_modules/.bin/tsc --project assets/cc
$tools/node_modules/.bin/oxlint --config assets/cc/oxlintrc.json --deny-warnings \
    assets/cc scenes tests/conformance tests/projects
