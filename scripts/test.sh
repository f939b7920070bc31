#!/usr/bin/env bash
# Runs every test, after installing the outside programs that they run. Arguments go to `cargo test`, and
# leave out the tests of the Python package and of the page.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PATH:$PWD/target/tools/bin"

have() { command -v "$1" >/dev/null; }

# The Debian packages that are lacking.
missing() {
    for program in cadical chromium minisat minizinc; do
        have "$program" || printf '%s ' "$program"
    done
    have nauty-geng || printf 'nauty '
    have pdftotext || printf 'poppler-utils '
    have script || printf 'bsdutils '
    python3 -c 'import ensurepip' 2>/dev/null || printf 'python3-venv '
    # The tests try the first Python on PATH and then Debian's own, and need all three modules in one of them.
    for python in python3 /usr/bin/python3; do
        "$python" -c 'import networkx, pydot, scipy' 2>/dev/null && return
    done
    printf '%s ' python3-networkx python3-pydot python3-scipy
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        # With nobody to type a password, fail and do not wait.
        sudo --non-interactive "$@"
    fi
}

read -ra packages <<<"$(missing)"
if [ "${#packages[@]}" -gt 0 ] && have apt-get; then
    echo "Installing ${packages[*]} with apt-get" >&2
    # A failure is reported below, with what to do about it.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}" || true
fi
if [ -n "$(missing)" ]; then
    echo "error: the tests run programs that are not installed. On Debian or Ubuntu: sudo apt-get install $(missing)" >&2
    exit 1
fi

# The proof checkers for DRAT and for cutting planes.
for checker in rate@0.3.0 veripb@3.0.2; do
    if ! have "${checker%@*}" && ! cargo install --locked --root target/tools "$checker"; then
        echo "error: the tests run the proof checker $checker, which is not on PATH and could not be built" >&2
        exit 1
    fi
done

cargo test --workspace "$@"
if [ $# = 0 ]; then
    scripts/test-python.sh
    KTOUR=${CARGO_TARGET_DIR:-$PWD/target}/debug/ktour scripts/web.sh test
fi
