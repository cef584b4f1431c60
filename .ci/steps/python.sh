#!/usr/bin/env bash
# Builds the Python package and tests it. The dev profile compiles soonest, and checks for overflow.
set -euo pipefail

target="${CARGO_TARGET_DIR:-target}"
venv="$target/python-tests"
python3 -m venv "$venv"
export PATH="$(cd "$venv" && pwd)/bin:$PATH"
pip install --quiet --disable-pip-version-check maturin numpy pytest mypy 'griffe>=2,<3' 'dask[array,distributed]'

rm -rf "$target/python-wheel"
maturin build --quiet --locked --profile dev --out "$target/python-wheel"
pip install --quiet --disable-pip-version-check --force-reinstall --no-deps "$target"/python-wheel/*.whl

python -m mypy.stubtest gridwright._native
python -m pytest --quiet

# One line for each release.
python scripts/check-released-python.py 65f22f4
