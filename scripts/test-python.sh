#!/usr/bin/env bash
# Builds the Python package's wheel, installs it in target/python, and tests it there. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

venv=$PWD/target/python
python3 -m venv "$venv"
export PATH="$venv/bin:$PATH:$PWD/target/tools/bin" PIP_DISABLE_PIP_VERSION_CHECK=1
pip install --quiet --requirement crates/python/tests/requirements.txt

# This is the profile of the other tests.
rm -rf "$venv/wheels"
maturin build --profile dev --out "$venv/wheels"
pip install --quiet --force-reinstall "$venv"/wheels/*.whl
pytest -p no:cacheprovider crates/python/tests "$@"
