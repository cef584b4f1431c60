#!/usr/bin/env bash
# Installs the last commit in each of the six ways, outside the checkout, and puts it to work.
#
#   scripts/check-install.sh [cargo-git] [crates] [wheel] [pip-git] [npm] [c]
#
# Set CARGO_TARGET_DIR to keep the compiled dependencies for the next run.
set -euo pipefail

repository="$(git -C "$(dirname "$0")" rev-parse --show-toplevel)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
CARGO_TARGET_DIR="$(mkdir -p "${CARGO_TARGET_DIR:=$work/target}" && cd "$CARGO_TARGET_DIR" && pwd)"
export CARGO_TARGET_DIR PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1

fail() {
  echo "check-install: $*" >&2
  exit 1
}

# expect TEXT COMMAND...: the command succeeds, and prints that text among the rest.
expect() {
  local printed
  printed="$("${@:2}")"
  [[ $printed == *"$1"* ]] || fail "${*:2} printed $printed, without $1"
}

use_command() {
  expect '"cost":8' "$1" route map.txt --turn 5 --json --picture route.html
  expect '<script' cat route.html
  expect '"verdict":"safe"' "$1" check level.txt --json
  expect 900 "$1" solve racetrack board.json
  expect '"verdict":"PASS"' "$1" stress racetrack --run "$1 solve racetrack" --seconds 1 --json
}

use_package() {
  "$1/bin/python" -I - <<'PYTHON'
from importlib.metadata import files
from pathlib import Path

import gridwright

route = gridwright.Grid.load("map.txt").route((0, 0), (1, 2), turn=5)
assert route.cost == 8 and "<script" in route.picture().html()
assert gridwright.check("level.txt").verdict == "safe"
assert gridwright.solve("racetrack", Path("board.json")) == "900\n"
shipped = {file.name for file in files("gridwright")}
assert shipped >= {"py.typed", "_native.pyi", "LICENSE-MIT", "LICENSE-APACHE"}, shipped
PYTHON
}

check_cargo-git() {
  cargo install --quiet --locked --root from-git --git "file://$work/source" gridwright-cli
  use_command "$work/from-git/bin/gridwright"
}

check_crates() {
  cargo package --quiet --locked --no-verify --manifest-path source/Cargo.toml \
    --target-dir packaged -p gridwright -p gridwright-judge -p gridwright-cli
  local crate file
  for crate in gridwright gridwright-judge gridwright-cli; do
    mkdir "$crate"
    tar -xzf packaged/package/"$crate"-[0-9]*.crate -C "$crate" --strip-components 1
    for file in README.md LICENSE-MIT LICENSE-APACHE; do
      cmp -s "$crate/$file" "source/$file" || fail "the crate $crate lacks $file"
    done
  done
  # The packaged libraries stand in for those that a registry would serve.
  cargo install --quiet --root from-crates --path gridwright-cli \
    --config "patch.crates-io.gridwright.path='$work/gridwright'" \
    --config "patch.crates-io.gridwright-judge.path='$work/gridwright-judge'"
  use_command "$work/from-crates/bin/gridwright"
}

check_wheel() {
  python3 -m venv builder
  builder/bin/pip install --quiet build
  # This makes a source distribution, and the wheel from that, so it checks both.
  builder/bin/python -m build --outdir dist source >build.log 2>&1 || fail "$(cat build.log)"
  python3 -m venv from-wheel
  from-wheel/bin/pip install --quiet dist/*.whl
  use_package from-wheel
}

check_pip-git() {
  python3 -m venv from-pip
  from-pip/bin/pip install --quiet "git+file://$work/source"
  use_package from-pip
}

check_npm() {
  source/scripts/pack-npm.sh packed-npm >npm.log 2>&1 || fail "$(cat npm.log)"
  mkdir from-npm
  npm install --silent --prefix from-npm ./packed-npm/gridwright-*.tgz
  cat >from-npm/use.mjs <<'JS'
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Grid } from "gridwright/routing";

const route = () => Grid.fromText(readFileSync("map.txt", "utf8")).route([0, 0], [2, 1], { turn: 5 });
assert.equal(route().cost, 8);
const { check, solve } = await import("gridwright");
assert.equal(route().cost, 8);
assert.equal(check(readFileSync("level.txt")).verdict, "safe");
assert.equal(solve("racetrack", readFileSync("board.json")), "900\n");
JS
  node from-npm/use.mjs
  local file
  for file in README.md LICENSE-MIT LICENSE-APACHE dist/index.d.ts; do
    [[ -s from-npm/node_modules/gridwright/$file ]] || fail "the npm package lacks $file"
  done
}

check_c() {
  source/scripts/pack-c.sh from-c >c.log 2>&1 || fail "$(cat c.log)"
  local flags
  read -ra flags < <(PKG_CONFIG_PATH="$work/from-c/lib/pkgconfig" pkg-config --cflags --libs gridwright)
  cc source/examples/c/route.c "${flags[@]}" "-Wl,-rpath,$work/from-c/lib" -o route-in-c
  [[ $(./route-in-c map.txt) == 8 ]] || fail "the example in C did not print 8"
}

ways=(cargo-git crates wheel pip-git npm c)
(($#)) || set -- "${ways[@]}"
for way; do
  declare -F "check_$way" >/dev/null || fail "$way is none of ${ways[*]}"
done

cd "$work"
git clone --quiet "$repository" source
git -C source checkout --quiet -B main
printf 'S..\n##E\n' >map.txt
printf '@.a.A.>\n' >level.txt
echo '[[0,0,0],[0,0,0],[0,0,0]]' >board.json
for way; do
  "check_$way"
  echo "$way: works (at $SECONDS s)"
done
