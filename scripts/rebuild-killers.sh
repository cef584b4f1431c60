#!/bin/sh
# Rebuilds crates/gridwright-judge/src/problems/*/killers.txt from the models of mistakes.
# Usage: scripts/rebuild-killers.sh [PROBLEM]
set -eu
cd "$(dirname "$0")/.."
cargo test -p gridwright-judge --lib -- --ignored --nocapture "${1:-}::tests::rebuild_killers"
