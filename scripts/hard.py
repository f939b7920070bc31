#!/usr/bin/env python3
"""Times small problems that are hard for a plain search, and prints results/hard.md.

Every tour is checked here, and every none by `ktour check` on its proof. Needs GNU time.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import graphs
import puzzles
from harness import KTOUR, ROOT, Question, Run, machine, run_once, succeed

# Each family is the command of its generator, and the flags to solve what that prints.
FAMILIES = [
    ("clue_grid.py 20 --piece wazir --share 0.01", "--piece wazir"),
    ("clue_grid.py 30 --piece wazir --share 0.05", "--piece wazir"),
    ("clue_grid.py 30 --share 0.13", ""),
    ("clue_grid.py 30 --share 0.3", ""),
    ("rooms.py 3 3", "--piece king --closed"),
    ("rooms.py 5 5", "--piece king"),
    ("rooms.py 6 6", "--piece king --closed"),
    ("rooms.py 5 5 --closed-doors 0.15", "--piece king"),
    ("rooms.py 4 4", "--piece wazir"),
    ("triangulation.py 2000", ""),
    ("triangulation.py 2000", "--closed"),
    ("triangulation.py 2000 --flips 5", ""),
    ("cayley.py 6", "--directed --closed"),
    ("cayley.py 5 --random", "--directed --closed"),
    ("cayley.py 6 --random", "--directed --closed"),
    ("leaper.py", ""),
]


@dataclass(frozen=True)
class Case:
    """A file or a size, with the flags that state the problem."""

    board: str
    flags: Sequence[str]

    def is_tour(self, answer: Run) -> bool:
        tour, closed = json.loads(answer.output)["tour"], "--closed" in self.flags
        piece = self.flags[self.flags.index("--piece") + 1] if "--piece" in self.flags else "knight"
        if self.board.endswith(".col"):
            graph = graphs.Graph.read(Path(self.board))
            arcs = {*graph.edges, *((b, a) for a, b in graph.edges if "--directed" not in self.flags)}
            return sorted(tour) == list(range(1, graph.order() + 1)) and set(pairwise(tour + tour[:closed])) <= arcs
        squares = puzzles.tour_of(answer)
        if self.board.endswith(".txt"):
            rows = Path(self.board).read_text().splitlines()
            puzzles.check(squares, "\n".join(row if " " in row else " ".join(row) for row in rows), piece)
            last_leap = tuple(sorted(abs(a - b) for a, b in zip(squares[0], squares[-1], strict=True)))
            return not closed or last_leap in puzzles.LEAPS[piece]
        sides, (a, b) = [int(side) for side in self.board.split("x")], map(int, piece.split(","))
        return Question(sides[0], sides[-1], closed=closed, leap=(a, b)).is_tour(squares)

    def solve(self, binary: Path, seed: int, limit: float, scratch: Path) -> tuple[str, float]:
        """The status and the seconds of a run on two threads that writes any proof. A wrong answer raises."""
        proof, settings = scratch / "none.proof", ["--format=json", "--threads=2", f"--timeout={limit}"]
        # A grid with clues has a tour here, and could have no proof.
        has_clues = self.board.endswith(".txt") and any(map(str.isdigit, Path(self.board).read_text()))
        proving = [] if has_clues else [f"--proof={proof}"]
        result = run_once(binary, ["solve", self.board, *self.flags, *settings, *proving, f"--seed={seed}"])
        status = json.loads(result.output)["status"]
        if status == "none":
            succeed("check", proof, "--board", self.board, *self.flags)
        elif status != "unknown" and not (status == "found" and self.is_tour(result)):
            raise SystemExit(f"wrong answer for {self}: {result.output[:300]}")
        return status, float("inf") if status == "unknown" else result.seconds


@dataclass(frozen=True)
class Timer:
    """Times cases with each of some binaries, which take turns."""

    binaries: Sequence[Path]
    limit: float
    scratch: Path

    def head(self, first: str) -> str:
        others = "".join(f" Release, {figure} |" for figure in ("median", "slowest")) * (len(self.binaries) - 1)
        return f"| {first} | Answers | Median | Slowest |{others}\n|---|---|" + "--:|--:|" * len(self.binaries)

    def row(self, name: str, cases: Sequence[Case]) -> str:
        """A case's place is its seed."""
        runs = [
            [case.solve(one, seed, self.limit, self.scratch) for one in self.binaries]
            for seed, case in enumerate(cases)
        ]
        if any({"found", "none"} <= {status for status, _ in pair} for pair in runs):
            raise SystemExit(f"the binaries disagree on {name}")
        answers = ", ".join(f"{count} {status}" for status, count in sorted(Counter(run[0][0] for run in runs).items()))
        columns = [[seconds for _, seconds in column] for column in zip(*runs, strict=True)]
        figures = [figure(column) for column in columns for figure in (statistics.median, max)]
        cells = [graphs.show(None if seconds == float("inf") else seconds, self.limit) for seconds in figures]
        return f"| {name} | {answers} | {' | '.join(cells)} |"


def given_cases(folder: Path, timer: Timer, seeds: int) -> Iterator[str]:
    yield f"\n## Single cases\n\nEach is solved with {seeds} seeds.\n\n{timer.head('Case')}"
    for entry in csv.DictReader((folder / "index.tsv").read_text().splitlines(), delimiter="\t"):
        board, flags = entry["board"], entry["flags"].split()
        case = Case(str(folder / board) if (folder / board).exists() else board, flags)
        yield timer.row(f"`{' '.join([board, *flags])}`", [case] * seeds)


def generated(command: str, flags: str, seed: int, scratch: Path) -> Case:
    script, *arguments = command.split()
    call = [sys.executable, "-B", str(ROOT / "instances" / "generators" / script), *arguments, f"--seed={seed}"]
    text = subprocess.run(call, capture_output=True, text=True, check=True).stdout
    if len(text.splitlines()) == 1:
        return Case(text.split()[0], text.split()[1:])
    path = scratch / f"{seed}.{'col' if text.startswith('p edge') else 'txt'}"
    path.write_text(text)
    return Case(str(path), flags.split())


def families(timer: Timer, seeds: int, words: Sequence[str]) -> Iterator[str]:
    yield f"\n## Families\n\nEach row is {seeds} problems from a [generator](../instances/README.md#generators).\n"
    yield timer.head("Generator, and flags of `solve`")
    for command, flags in FAMILIES:
        if not words or any(word in command for word in words):
            cases = [generated(command, flags, seed, timer.scratch) for seed in range(seeds)]
            yield timer.row(f"`{command}`" + (f", `{flags}`" if flags else ""), cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the families whose command has one of these")
    parser.add_argument("--cases", type=Path, help="a folder whose index.tsv has the columns board and flags")
    parser.add_argument("--release", type=Path, help="the released binary, to time beside ktour on those cases")
    parser.add_argument("--seeds", type=int, default=5, help="the seeds for each of those cases")
    parser.add_argument("--problems", type=int, default=20, help="the problems of each family")
    parser.add_argument("--limit", type=float, default=5, help="seconds for each run")
    args = parser.parse_args()
    print(f"# Small hard problems\n\nMade by `scripts/hard.py` on {machine()}. Each time is of a whole process on two")
    print("threads, and includes making the proof where there is no tour. Every tour and every proof is checked.")
    with tempfile.TemporaryDirectory() as folder:
        both, alone = (Timer(binaries, args.limit, Path(folder)) for binaries in ([KTOUR, args.release], [KTOUR]))
        tables = [given_cases(args.cases, both if args.release else alone, args.seeds)] if args.cases else []
        for line in (line for table in [*tables, families(alone, args.problems, args.words)] for line in table):
            print(line, flush=True)


if __name__ == "__main__":
    main()
