#!/usr/bin/env bash
# Builds the package for JavaScript, and writes its .tgz into a folder.
#
#   scripts/pack-npm.sh DIR
set -euo pipefail
unset CDPATH
(($# == 1)) || { echo "Usage: $0 DIR" >&2 && exit 2; }
mkdir -p "$1"
folder="$(cd "$1" && pwd)" repository="$(cd "$(dirname "$0")/.." && pwd)"

"$repository/scripts/build-npm.sh"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cp -R "$repository"/crates/gridwright-wasm/js/{package.json,README.md,dist} "$repository"/LICENSE-* "$work"
cd "$work"
echo "$folder/$(npm pack --silent --pack-destination "$folder")"
