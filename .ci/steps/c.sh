#!/usr/bin/env bash
# Installs the C library, and tests it from C, C++ and C#, with the programs of the manual.
# It needs `dotnet`. It builds the library as python.sh does, so the second of the two finds it built.
set -euo pipefail
cd "$(dirname "$0")/../.."
crate=crates/gridwright-c
target="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

missing=()
for need in cmake make pkg-config g++; do
  command -v "$need" >/dev/null || missing+=("$need")
done
if ((${#missing[@]})); then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  # Another step may be installing.
  apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  install=("${apt[@]}" install -y --no-install-recommends "${missing[@]}")
  "${install[@]}" || { "${apt[@]}" update && "${install[@]}"; }
fi

scripts/write-c-header.sh --check

features() {
  cargo tree --locked -p "$1" -e normal,build --prefix none --no-dedupe -f '{p} {f}' | grep -v "^$1 " | sort -u
}
if comm -23 <(features gridwright-c) <(features gridwright-py) | grep .; then
  echo "Python builds these with other features, so the library is built twice. See $crate/Cargo.toml" >&2
  exit 1
fi

# All that follows uses a copy that was moved, to a path with a space.
prefix="$work/the prefix"
GRIDWRIGHT_PROFILE=dev scripts/pack-c.sh "$work/packed"
mv "$work/packed" "$prefix"
cargo test --locked --quiet -p gridwright-c

echo "The shared library exports the header's functions, and nothing else"
diff <(nm -D --defined-only "$prefix/lib/libgridwright.so" | awk '{ print $3 }' | sort) \
  <(grep -v '^ *//' "$prefix/include/gridwright.h" | grep -oP '\bgw_\w+(?=\()' | sort)

# pkg-config escapes the space, and `read` undoes that.
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
# shellcheck disable=SC2162
read -a shared < <(pkg-config --cflags --libs gridwright)
# shellcheck disable=SC2162
read -a static < <(pkg-config --static --cflags --libs gridwright)
shared+=("-Wl,-rpath,$prefix/lib")
strict=(-pedantic -Wall -Wextra -Werror)

echo "The example is built by pkg-config, as C99 and as C++, and by CMake"
cc -std=c99 "${strict[@]}" examples/c/route.c "${shared[@]}" -o "$work/route-c99"
c++ -std=c++11 "${strict[@]}" -x c++ examples/c/route.c "${shared[@]}" -o "$work/route-c++"
# The linker warns of name look-ups in Rust's standard library, which nothing calls.
cc -static examples/c/route.c "${static[@]}" -Wl,--gc-sections -o "$work/route-static" 2>"$work/log" ||
  { cat "$work/log"; exit 1; }
cmake -S examples/c -B "$work/cmake" -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build "$work/cmake" >/dev/null
for program in "$work"/route-* "$work"/cmake/route*; do
  diff <("$program" examples/maps/warehouse.txt) - <<<61
  needs=libgridwright.so.0
  [[ $program != *-static ]] || needs=''
  diff <(readelf -d "$program" | grep -o 'libgridwright[^]]*' | xargs) - <<<"$needs"
done

sanitized=("${strict[@]}" -g "-fsanitize=address,undefined" -fno-sanitize-recover=all)
export ASAN_OPTIONS=detect_leaks=1
cc -std=c11 "${sanitized[@]}" $crate/tests/c/*.c "${shared[@]}" -lm -pthread -o "$work/tests"
"$work/tests"

echo "The manual's programs print what it says"
# Each program is followed by a block of text, which is its output.
awk -v folder="$work" '
  /^```(c|csharp)$/ { program = folder "/manual-" ++count "." substr($0, 4); file = program; next }
  /^```text$/ { file = program ".out"; next }
  /^```/ { file = "" }
  file { print >file }' docs/c.md
for program in "$work"/manual-*.c; do
  cc -std=c99 "${sanitized[@]}" "$program" "${shared[@]}" -o "$work/manual"
  "$work/manual" | diff "$program.out" -
done
imports='^using [A-Za-z.]*;'
{
  grep "$imports" "$work"/manual-*.csharp
  echo "static class Manual { public static void Example() {"
  grep -v "$imports" "$work"/manual-*.csharp
  echo "} }"
} >"$work/Manual.cs"

# Newer SDKs leave the reference assemblies of .NET Standard to NuGet. An old one has them.
offline=()
packs="$(dirname "$(realpath "$(command -v dotnet)")")/packs"
if [[ ! -d $packs/NETStandard.Library.Ref ]] && command -v micromamba >/dev/null; then
  old="$target/dotnet-3.1"
  standard="$old/lib/dotnet/packs/NETStandard.Library.Ref"
  [[ -d $standard ]] ||
    micromamba create --quiet --yes --no-deps --prefix "$old" --channel conda-forge dotnet-sdk=3.1.426
  mkdir "$work/packs"
  ln -s "$packs"/* "$standard" "$work/packs"
  offline=(--source "$work/packs" "-p:NetCoreTargetingPackRoot=$work/packs")
fi
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
dotnet build $crate/tests/csharp "${offline[@]}" --verbosity quiet -warnaserror --disable-build-servers \
  --artifacts-path "$work/dotnet" "-p:Manual=$work/Manual.cs" -p:RunAnalyzers=false
bin="$work/dotnet/bin/Tests/debug"
cp -L "$prefix/lib/libgridwright.so" "$bin"
dotnet "$bin/Tests.dll"
dotnet "$bin/Tests.dll" Manual | diff "$work"/manual-*.csharp.out -
