#!/usr/bin/env bash
# Lints all JavaScript and TypeScript, and tests the npm package, the replay pages and the playground in
# Node and headless Chromium. It takes the package as scripts/build-npm.sh left it.
# GRIDWRIGHT and CHROMIUM name the two programs, if they are at hand.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends chromium fonts-liberation
fi
[[ -f crates/gridwright-wasm/js/dist/routing.global.js ]] || scripts/build-npm.sh

npm run --silent lint
npm run --silent site
if [[ -z ${GRIDWRIGHT:-} ]]; then
  # The binary that the Rust tests built. `cargo build` would choose other features and start over.
  cargo test --locked --no-run --quiet
  GRIDWRIGHT="$(realpath "${CARGO_TARGET_DIR:-target}")/debug/gridwright"
fi
GRIDWRIGHT="$GRIDWRIGHT" node --test --test-concurrency=2 --test-reporter=spec \
  crates/gridwright-wasm/js/tests/*.test.js browser-tests/*.test.js
