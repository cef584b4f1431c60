#!/usr/bin/env bash
# Generates the C header from crates/gridwright-c. With --check, it fails if the header is stale.
#
# It builds cbindgen into the target folder, so that no other build depends on it. That takes a
# minute, which a check is spared if no file has changed since the header was written.
set -euo pipefail
export LC_ALL=C
unset CDPATH

root="$(cd "$(dirname "$0")/.." && pwd)"
tool="${CARGO_TARGET_DIR:-$root/target}/cbindgen"
crate="$root/crates/gridwright-c"
header="$crate/include/gridwright.h"

checksum() { cat "$crate"/src/*.rs "$crate/cbindgen.toml" "$header" | cksum; }

generate() {
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$tool" cbindgen@0.29.4
  "$tool/bin/cbindgen" --quiet --config "$crate/cbindgen.toml" "$@" "$crate/src/lib.rs"
}

case "$*" in
  "")
    generate --output "$header"
    checksum >"$crate/cbindgen.sum"
    ;;
  --check)
    [[ $(checksum) == "$(<"$crate/cbindgen.sum")" ]] || generate | diff -u "$header" - ||
      { echo "The header is stale: run scripts/write-c-header.sh" >&2; exit 1; }
    ;;
  *) echo "usage: $0 [--check]" >&2; exit 2 ;;
esac
