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

# build PROFILE RUSTFLAG CARGO-OPTION...: prints the module's path.
build() {
  CARGO_ENCODED_RUSTFLAGS=-Ctarget-feature=+simd128$'\x1f'$2 \
    cargo build --locked --package gridwright-wasm --target $target --profile "$1" "${@:3}" >&2 &&
    echo "$CARGO_TARGET_DIR/$target/$1/gridwright_wasm.wasm"
}

# A panic names its source file, but need not say where that was built.
full="$(build wasm "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=")"
# The lean module has no room for those places. The flag that drops them is not stable yet.
lean="$(RUSTC_BOOTSTRAP=1 build wasm-lean -Zlocation-detail=none --no-default-features --features lean)"
# Whole functions compress better than what is left when they are inlined into their one caller.
wasm-opt -Oz --one-caller-inline-max-function-size=200 --low-memory-unused --zero-filled-memory \
  --enable-{bulk-memory,multivalue,nontrapping-float-to-int,reference-types,sign-ext,simd} \
  "$lean" -o "$lean.small"

rm -rf $package/dist
mkdir -p $package/dist/binaries
node $package/tools/embed.js "$full" $package/dist/binaries/full.js
node $package/tools/embed.js "$lean.small" $package/dist/binaries/routing.js --packed
npx tsc --project $package
node $package/tools/globals.js
