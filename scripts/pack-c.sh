#!/usr/bin/env bash
# Builds the C library, and installs it with its header and its files for pkg-config and CMake.
#
#   scripts/pack-c.sh PREFIX
#
# No installed file names PREFIX, so the folder can be moved. GRIDWRIGHT_PROFILE=dev builds sooner.
set -euo pipefail

fail() {
  echo "pack-c: $*" >&2
  exit 2
}

[[ $# == 1 && -n $1 && $1 != -* ]] || fail "usage: $0 PREFIX"
prefix="$1"
root="$(CDPATH='' cd "$(dirname "$0")/.." && pwd)"
crate="$root/crates/gridwright-c"
target="${CARGO_TARGET_DIR:-$root/target}"
profile="${GRIDWRIGHT_PROFILE:-release}"
built="$target/$profile"
[[ $profile != dev ]] || built="$target/debug"

# The 0 is the version of the ABI, which later releases only add to.
case "$(uname -s)" in
  Darwin) plain=libgridwright.dylib shared=libgridwright.0.dylib naming=-install_name soname="@rpath/$shared" ;;
  MINGW* | MSYS* | CYGWIN*) fail "on Windows, run: cargo build --release -p gridwright-c" ;;
  *) plain=libgridwright.so shared=libgridwright.so.0 naming=-soname soname="$shared" ;;
esac

mkdir -p "$prefix"/{include,lib/pkgconfig,lib/cmake/gridwright,share/doc/gridwright}
log="$(mktemp)"
trap 'rm -f "$log"' EXIT
cargo rustc --locked --color never --manifest-path "$crate/Cargo.toml" --lib \
  --target-dir "$target" --profile "$profile" \
  -- -C "link-arg=-Wl,$naming,$soname" --print native-static-libs 2>&1 | tee "$log" >&2

# A C compiler adds libc and its own runtime, and knows which suits a wholly static program.
system_libs="$(sed -n 's/^note: native-static-libs: //p' "$log" | tr ' ' '\n' | grep -vx -e -lc -e -lgcc_s | xargs)" ||
  fail "the compiler did not say what the static library needs"
version="$(cargo pkgid --offline --manifest-path "$crate/Cargo.toml")"
version="${version##*[#@]}"

# fill NAME FOLDER: installs a template with its blanks filled.
fill() {
  sed -e "s|@VERSION@|$version|" -e "s|@SHARED@|$shared|" -e "s|@SONAME@|$soname|" \
    -e "s|@SYSTEM_LIBS@|$system_libs|" "$crate/packaging/$1.in" >"$prefix/$2/$1"
}

install -m 644 "$crate/include/gridwright.h" "$prefix/include"
install -m 644 "$built/libgridwright.a" "$prefix/lib"
install -m 755 "$built/$plain" "$prefix/lib/$shared"
ln -sf "$shared" "$prefix/lib/$plain"
install -m 644 "$root"/LICENSE-{APACHE,MIT} "$prefix/share/doc/gridwright"
fill gridwright.pc lib/pkgconfig
fill gridwright-config.cmake lib/cmake/gridwright
fill gridwright-config-version.cmake lib/cmake/gridwright
echo "Installed gridwright $version in $prefix"
