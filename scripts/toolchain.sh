# Sourced by the scripts that need more than the installed Rust. What is missing comes from conda-forge,
# into the target folder, which is from here on `platforms`: the compiler may be another one.

unset CDPATH
repository="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
mkdir -p "${CARGO_TARGET_DIR:=$repository/target}/platforms"
CARGO_TARGET_DIR="$(cd "$CARGO_TARGET_DIR/platforms" && pwd)"
export CARGO_TARGET_DIR

# from_conda FOLDER ADVICE PACKAGE...: puts them on the path, or fails with advice on doing without.
from_conda() {
  local prefix="$CARGO_TARGET_DIR/$1" advice=$2 verb=create package missing=()
  for package in "${@:3}"; do
    compgen -G "$prefix/conda-meta/${package%%=*}-[0-9]*.json" >/dev/null || missing+=("$package")
  done
  if ((${#missing[@]})); then
    command -v micromamba >/dev/null || { echo "$advice, or install micromamba." >&2 && return 1; }
    [[ ! -d $prefix/conda-meta ]] || verb=install
    micromamba "$verb" --quiet --yes --prefix "$prefix" --channel conda-forge "${missing[@]}" >&2
  fi
  export PATH="$prefix/bin:$PATH"
}

# need_targets TARGET...: makes `cargo` one that has the standard library for each.
need_targets() {
  local version=1.94.0 target packages=() is_missing=
  for target; do
    packages+=("rust-std-$target=$version")
    [[ -d $(rustc --print target-libdir --target "$target") ]] || is_missing=yes
  done
  [[ -z $is_missing ]] || from_conda rust "Run \`rustup target add $*\`" "rust=$version" "${packages[@]}"
}

# need_program PROGRAM PACKAGE
need_program() {
  command -v "$1" >/dev/null || from_conda "$2" "Install $2" "$2"
}
