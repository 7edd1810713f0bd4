# Installs the npm packages that checks and tests need, unless they are there. Source it from the
# project's root. They go under target/, to keep them out of the binary and the package.
tools=target/typescript
if ! cmp -s assets/cc/package-lock.json $tools/installed.json; then
    mkdir -p $tools
    cp assets/cc/package.json assets/cc/package-lock.json $tools
    npm ci --prefix $tools --ignore-scripts --no-audit --no-fund
    cp assets/cc/package-lock.json $tools/installed.json
fi
