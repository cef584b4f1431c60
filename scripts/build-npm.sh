#!/usr/bin/env bash
# Builds the package for JavaScript into crates/gridwright-wasm/js/dist. It needs Node.js 20.19 or later.
# WebAssembly's standard library and binaryen come from conda-forge, unless they are installed.
set -euo pipefail
source "$(dirname "$0")/toolchain.sh"
cd "$repository"
target=wasm32-unknown-unknown package=crates/gridwright-wasm/js
need_targets $target
need_program wasm-opt binaryen
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund >&2

# Messages name source files, but need not say where they were built.
flags=(-C target-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=")
CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")"
export CARGO_ENCODED_RUSTFLAGS

# build PROFILE OPTION...: prints the module's path.
build() {
  cargo build --locked --package gridwright-wasm --target $target --profile "$@" >&2
  echo "$CARGO_TARGET_DIR/$target/$1/gridwright_wasm.wasm"
}

full="$(build wasm)"
lean="$(build wasm-lean --no-default-features --features lean)"
[[ $lean.small -nt $lean ]] || wasm-opt -Oz "$lean" -o "$lean.small"

rm -rf $package/dist
mkdir -p $package/dist/binaries
node $package/tools/embed.js "$full" $package/dist/binaries/full.js
node $package/tools/embed.js "$lean.small" $package/dist/binaries/routing.js
npx tsc --project $package
node $package/tools/globals.js
