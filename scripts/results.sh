#!/usr/bin/env bash
# Remakes the generated tables and plots in results/. Run it on an idle machine.
set -euo pipefail

usage() {
    cat <<'END'
usage: scripts/results.sh [PART...]

Each part writes PART.md, and those after peers also PART.csv and plots. With no PART, all run.
  speed       the timings of scripts/speed.py
  growth      time and memory against the size of the board, with a plot
  graphs      Hamiltonian cycles of graphs
  hard        small hard problems, and their families
  counting    counts and lists, the chessboard's counts too, which take about 8 GB
  optimizing  best tours and longest paths
  symmetric   tours with a symmetric drawing
  variants    boxes, twisted boards, magic tours and uncrossed paths
  certificates  their sizes, and the time that VeriPB takes
  reach       distances
  puzzles     clue puzzles
  sliding     sliding puzzles
  tie-breaks  how often each of Warnsdorff's tie-breaks fails, from each start
  formulas    exported formulas, on CaDiCaL and MiniZinc
  warm-start-large  the warm start on larger boards
  python      the Python package beside CP-SAT; it installs the package and networkx for PYTHON
  web         the page, in headless Chromium
  peers       ktour beside clingo, CP-SAT and Kissat
  encodings   the SAT encodings
  solvers     the built-in SAT solvers
  amo         the at-most-one encodings
  symmetry    symmetry breaking
  warm-start  the warm start on small boards, for sat and cp
  engines     the engines on larger boards, with and without the warm start

Settings, as environment variables:
  KTOUR         a binary to use in place of a fresh release build; the parts before peers always use that build
  PYTHON        one with the packages of scripts/requirements.txt (default: that of .venv, else python3)
  RESULTS       the folder to write (default: results/)
  TIMEOUT       seconds for each run of a benchmark (default 1)
  SEEDS, JOBS   seeds for each run, and runs at once (default 3 and 2)
  PEER_TIMEOUT  seconds for each run beside the peers (default 3)

Outside data, without which the rows that need it are left out:
  ASP_BOARDS    the folder of the ASP Competition's boards, for speed and certificates
  QUESTIONS     a file of questions with known answers, for the same two
  FHCP, TSPLIB  the folders of those graphs, for graphs
  FHCP_HARD     a folder of further FHCP graphs, for graphs
  HARD          a folder of hard cases with their index.tsv, for hard
  RELEASE       the binary of the latest release, to time beside this build on those two and on TRAYS
  COUNTS        a table of published counts, for counting
  CLUE_GRIDS    the folder of two published clue grids, for puzzles
  LENGTHS       a table of sliding puzzles with their optimal lengths, for sliding
  TRAYS         a table of random trays, for sliding
END
}

timed=(speed growth graphs hard counting optimizing symmetric variants certificates reach puzzles sliding tie-breaks
    formulas warm-start-large)
all=("${timed[@]}" python web peers encodings solvers amo symmetry warm-start engines)
parts=("${@:-${all[@]}}")
for part in "${parts[@]}"; do
    if [[ $part == -h || $part == --help ]]; then
        usage
        exit
    elif ! printf '%s\n' "${all[@]}" | grep -qxF -- "$part"; then
        echo "error: there is no part '$part'; the parts are: ${all[*]}" >&2
        exit 2
    fi
done
wanted() { [[ " ${parts[*]} " == *" $1 "* ]]; }

root=$(cd "$(dirname "$0")/.." && pwd)
results=${RESULTS:-$root/results}
python=${PYTHON:-$root/.venv/bin/python}
[[ -n ${PYTHON:-} || -x $python ]] || python=python3
if { wanted peers || wanted python; } && ! "$python" -c 'import clingo, ortools, pysat' 2>/dev/null; then
    echo "error: $python lacks the peers. Run: python3 -m venv .venv && .venv/bin/pip install -r scripts/requirements.txt" >&2
    exit 2
fi
fresh=${KTOUR:+no}
for part in "${timed[@]}"; do
    if wanted "$part"; then fresh=; fi
done
if [[ -z $fresh ]]; then
    cargo build --release --locked -p ktour --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
fi
export KTOUR=${KTOUR:-$root/target/release/ktour}

# A fresh folder, since a benchmark would resume from an older build's runs.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$results"

# table SCRIPT ARG...: an old table is replaced only by a whole new one.
table() {
    "$python" "$root/scripts/$1" "${@:2}" >"$work/table"
    cp "$work/table" "$results/$part.md"
}

# compare SET FLAG...
compare() {
    "$KTOUR" bench "$root/scripts/sets/$1.toml" "${@:2}" -o "$work/$part" \
        --timeout "${TIMEOUT:-1}" --seeds "${SEEDS:-3}" --jobs "${JOBS:-2}"
    "$KTOUR" report "$work/$part" -o "$results/$part.md"
    "$KTOUR" report "$work/$part" -o "$results/$part.csv"
}

for part in "${parts[@]}"; do
    began=$SECONDS
    rm -rf "${work:?}/$part"
    case $part in
        speed | certificates) table "$part.py" ${ASP_BOARDS:+--asp "$ASP_BOARDS"} ${QUESTIONS:+--questions "$QUESTIONS"} ;;
        graphs) table graphs.py --shuffle 1 ${FHCP:+--fhcp "$FHCP"} ${TSPLIB:+--tsplib "$TSPLIB"} \
            ${FHCP_HARD:+--hard "$FHCP_HARD"} ${RELEASE:+--release "$RELEASE"} ;;
        hard) table hard.py ${HARD:+--cases "$HARD"} ${RELEASE:+--release "$RELEASE"} ;;
        counting) table counting.py --chessboard ${COUNTS:+"$COUNTS"} ;;
        warm-start-large) table warm_start.py ;;
        optimizing | symmetric | variants | reach | formulas) table "$part.py" ;;
        puzzles) table puzzles.py ${CLUE_GRIDS:+--samples "$CLUE_GRIDS"} ;;
        sliding) table sliding.py ${LENGTHS:+--lengths "$LENGTHS"} ${TRAYS:+--trays "$TRAYS"} \
            ${RELEASE:+--release "$RELEASE"} ;;
        tie-breaks) table tie_breaks.py ;;
        growth) table growth.py "$results/growth.svg" ;;
        python)
            "$python" -m pip install --quiet networkx "$root"
            table python_package.py
            ;;
        web)
            "$root/scripts/web.sh" bench >"$work/table"
            cp "$work/table" "$results/web.md"
            ;;
        peers) table peers.py --timeout "${PEER_TIMEOUT:-3}" ;;
        encodings) compare formulas --encoding textbook,step,binary,lfsr,crt,elimination,edge ;;
        solvers) compare formulas --encoding step,edge --solver batsat,varisat,splr ;;
        amo) compare formulas --encoding step --amo pairwise,sequential,commander,product,bitwise ;;
        symmetry) compare formulas --encoding step --break-symmetry none,fast,full ;;
        warm-start) compare formulas --engine sat,cp --encoding step,edge --warm-start on,off ;;
        engines) compare engines --engine auto,repair,warnsdorff,sat,cp --encoding edge --warm-start on,off ;;
    esac
    echo "$part: $((SECONDS - began)) s" >&2
done
