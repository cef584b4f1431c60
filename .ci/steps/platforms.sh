#!/usr/bin/env bash
# Builds the npm package, type-checks the crates for Windows and macOS, and runs the kernels' tests on NEON
# under QEMU. The standard libraries come from `rustup target add`, or else micromamba.
#
# With --all it runs those tests on WebAssembly too. That takes another build of the library, for which
# CI has no time; there the package's own tests hold both its modules to a plain search.
set -euo pipefail
cd "$(dirname "$0")/../.."
wasm=wasm32-unknown-unknown arm=aarch64-unknown-linux-gnu others=(x86_64-pc-windows-msvc aarch64-apple-darwin)
done_with() { printf -- '-- %s (at %d s)\n' "$1" "$SECONDS"; }

(
  source scripts/toolchain.sh
  need_targets $wasm $arm "${others[@]}"
)
scripts/build-npm.sh
done_with "The npm package"

source scripts/toolchain.sh
need_targets $wasm $arm "${others[@]}"
if [[ ${1:-} == --all ]]; then
  node crates/gridwright/tests/support/wasm.mjs 'kernel|in_32_bits' \
    --locked -p gridwright --no-default-features --test route --profile wasm
  done_with WebAssembly
fi

# The Python package's crate cannot be checked without that system's Python.
RUSTFLAGS="-D warnings" cargo check --locked --quiet --workspace --exclude gridwright-py "${others[@]/#/--target=}"
done_with "Windows and macOS"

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
# A width that is asked for takes half of the seeds, and emulation is slow.
GRIDWRIGHT_VECTOR_BITS=128 cargo test --locked -p gridwright --target $arm --no-default-features --test route kernel
done_with NEON
