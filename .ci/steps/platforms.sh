#!/usr/bin/env bash
# Builds the library for WebAssembly, and runs the kernels' tests on NEON under QEMU.
# It needs Rust's standard library for both targets: from `rustup target add`, or else micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."
wasm=wasm32-unknown-unknown arm=aarch64-unknown-linux-gnu
# Apart from the other builds, since the compiler may be another one.
export CARGO_TARGET_DIR="$(realpath -m "${CARGO_TARGET_DIR:-target}")/platforms"

has_target() { [[ -d $(rustc --print target-libdir --target "$1") ]]; }

if ! has_target $wasm || ! has_target $arm; then
  if ! command -v micromamba >/dev/null; then
    echo "Skipped WebAssembly and NEON. To check them: rustup target add $wasm $arm"
    exit 0
  fi
  rust="$CARGO_TARGET_DIR/rust" version=1.94.0
  [[ -x $rust/bin/cargo ]] || micromamba create --quiet --yes --prefix "$rust" --channel conda-forge \
    "rust=$version" "rust-std-$wasm=$version" "rust-std-$arm=$version"
  export PATH="$rust/bin:$PATH"
fi

for features in --no-default-features --all-features; do
  CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo build --locked -p gridwright --target $wasm $features
done

if ! command -v qemu-aarch64 >/dev/null || ! command -v aarch64-linux-gnu-gcc >/dev/null; then
  if ! command -v apt-get >/dev/null; then
    echo "Skipped NEON. To check it, install qemu-aarch64 and aarch64-linux-gnu-gcc"
    exit 0
  fi
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
fi
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked -p gridwright --target $arm --no-default-features --test route kernel
