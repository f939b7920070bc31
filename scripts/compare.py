#!/usr/bin/env python3
"""Times the release build beside another ktour binary, on the rows of results/speed.md, graphs.md and counting.md.

The two take turns on each command, so that the machine's noise falls on both. A row's time is the sum over its commands
of the least time of several rounds. It exits with 1 if a row is over 10% slower than the baseline. Needs GNU time.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import counting
import graphs
import speed
from harness import BASELINE, machine
from speed import Row


def single_graphs(tsplib: Path | None) -> Iterator[Row]:
    cycles = [(graph.shuffled(1), True) for graph in graphs.load(tsplib)] + [(graphs.cubic(100_000), True)]
    for graph, has_cycle in cycles + [(graph.shuffled(1), False) for graph in graphs.without_cycles()]:
        for threads in (2, 1):
            yield f"{graph.name}, `--threads={threads}`", [graph.solve(10, threads, has_cycle=has_cycle)]


def challenge(fhcp: Path | None) -> Iterator[Row]:
    """A graph that takes over a second has a row of its own. Each run ends after ten seconds."""
    shuffled = [graph.shuffled(1) for graph in graphs.load(fhcp)]
    for threads in (2, 1) if shuffled else ():
        quick = []
        for graph in shuffled:
            result = graph.solve(10, threads)
            if max(result.seconds, result.baseline_seconds or 0) > 1:
                yield f"FHCP {graph.name}, `--threads={threads}`", [result]
            else:
                quick.append(result)
        yield f"the other {len(quick)} FHCP graphs, `--threads={threads}`", quick


def main() -> None:
    # Each group has its most rounds. A row of hundreds of commands needs only one.
    groups: dict[str, tuple[int, Callable[[], Iterator[Row]]]] = {
        "rectangles": (1, speed.rectangles),
        "holes": (7, speed.holes),
        "local-reasons": (7, speed.local_reasons),
        "sat": (7, speed.sat),
        "workbench": (7, speed.workbench),
        "tiles": (5, speed.tiles),
        "facts": (3, speed.facts),
        "huge": (5, speed.huge),
        "timeouts": (1, speed.timeouts),
        "asp": (2, lambda: speed.asp(args.asp) if args.asp else iter(())),
        "questions": (2, lambda: speed.questions(args.questions) if args.questions else iter(())),
        "graphs": (15, lambda: single_graphs(args.tsplib)),
        "fhcp": (1, lambda: challenge(args.fhcp)),
        "counting": (3, lambda: ((name, runs) for name, _, runs in counting.timed_rows(args.chessboard))),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="the binary to compare with")
    parser.add_argument("--only", nargs="*", choices=groups, default=groups, help="run these groups")
    for flag, script in (("asp", "speed"), ("questions", "speed"), ("tsplib", "graphs"), ("fhcp", "graphs")):
        parser.add_argument(f"--{flag}", type=Path, help=f"as for {script}.py")
    parser.add_argument("--chessboard", action="store_true", help="as for counting.py")
    args = parser.parse_args()

    BASELINE.binary, slower = args.baseline, False
    print(f"Measured on {machine()}.\n\n| Problem | Baseline | This build | Ratio |\n|---|--:|--:|--:|")
    for group in args.only:
        BASELINE.rounds, rows = groups[group]
        for name, runs in rows():
            theirs, ours = sum(run.baseline_seconds or 0 for run in runs), sum(run.seconds for run in runs)
            print(f"| {name} | {theirs:.4f} s | {ours:.4f} s | {ours / theirs:.2f} |", flush=True)
            slower |= ours > 1.1 * theirs
    sys.exit(slower)


if __name__ == "__main__":
    main()
