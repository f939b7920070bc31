#!/usr/bin/env python3
"""Reproduces published counts with the release binary, times counting and listing, and prints results/counting.md.

COUNTS is a table with the columns board, kind, start, up_to_symmetry, count and source. Needs GNU time.
"""

import argparse
import csv
import json
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Question, Run, Square, machine, run, succeed

Tour = tuple[Square, ...]
Row = tuple[str, str, list[Run]]


@dataclass(frozen=True)
class Known:
    """A published count."""

    rows: int
    cols: int
    flags: tuple[str, ...]
    count: str

    def command(self) -> list[str]:
        return ["count", f"{self.rows}x{self.cols}", *self.flags]

    def is_small(self) -> bool:
        return min(self.rows, self.cols) <= 5 or self.rows * self.cols <= 48

    def reproduce(self) -> Run:
        """Runs `ktour count`, and raises unless it gives this count."""
        result = run(*self.command(), "--format=json", "--memory=16G")
        if json.loads(result.output).get("count") != self.count or result.code != int(self.count == "0"):
            raise SystemExit(f"ktour {' '.join(self.command())} should give {self.count}: {result.output}")
        return result

    def timed(self, repeats: int) -> Row:
        return " ".join(self.command()), f"{int(self.count):,}", [self.reproduce() for _ in range(repeats)]


def read_counts(path: Path) -> Iterator[Known]:
    for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
        rows, cols = map(int, row["board"].split("x"))
        wanted = {
            "--closed": row["kind"] == "closed",
            f"--start={row['start']}": row["start"] != "-",
            "--up-to-symmetry": row["up_to_symmetry"] == "yes",
        }
        yield Known(rows, cols, tuple(flag for flag, given in wanted.items() if given), row["count"])


def long_strip() -> Row:
    """No figure is published, so the count is only compared with that of the board on its side."""
    runs = [succeed("count", board, "--closed", "--format=json") for board in ("3x1000", "1000x3", "3x1000")]
    (count,) = {json.loads(result.output)["count"] for result in runs}
    return "count 3x1000 --closed", f"{len(count)} digits", runs


def listed(side: int, *flags: str) -> tuple[list[Tour], Run]:
    """Runs `ktour list`, and raises unless every line is a tour."""
    result = succeed("list", str(side), *flags, "--format=json")
    tours = [tuple((row, col) for row, col in json.loads(line)["tour"]) for line in result.output.splitlines()]
    if not all(map(Question(side, side, closed="--closed" in flags).is_tour, tours)):
        raise SystemExit(f"ktour list {side} {flags} printed something that is no tour")
    return tours, result


def lists() -> Iterator[Row]:
    cases = [
        (6, ["--closed", "--up-to-symmetry"], 1245),
        (8, ["--limit=1"], 1),
        (20, ["--limit=1", "--up-to-symmetry"], 1),
        (8, ["--closed", "--limit=100000"], 100_000),
    ]
    for side, flags, expected in cases:
        results = [listed(side, *flags) for _ in range(3)]
        if any(len(tours) != expected or len(set(tours)) != expected for tours, _ in results):
            raise SystemExit(f"ktour list {side} {flags} should print {expected} different tours")
        yield " ".join(["list", str(side), *flags]), f"{expected:,}", [result for _, result in results]


def sample() -> Row:
    """Draws each of the 864 tours of 5x5 a hundred times on average. One fair sample in a thousand passes 997."""
    flags = ["--sample=86400", "--seed=1"]
    tours, result = listed(5, *flags)
    statistic = sum(times * times for times in Counter(tours).values()) / 100 - len(tours)
    if len(set(tours)) != 864 or statistic > 997:
        raise SystemExit(f"the sample is not uniform: chi-squared is {statistic:.0f}")
    return " ".join(["list 5", *flags]), f"χ² = {statistic:.0f}, 863 degrees of freedom", [result]


def timed_rows(chessboard: bool) -> Iterator[Row]:
    # OEIS A175881, A306281, A175881, A193054 and A193055, each with how often it is timed.
    timed = [
        (Known(6, 8, ("--closed",), "55488142"), 5),
        (Known(6, 8, (), "24964893804"), 1),
        (Known(6, 13, ("--closed",), "61989683445413228"), 1),
        (Known(7, 8, ("--closed",), "34524432316"), 1),
    ] + [(Known(8, 8, ("--closed",), "13267364410532"), 1)] * chessboard
    yield from (known.timed(times) for known, times in timed)
    yield long_strip()
    yield from lists()
    yield sample()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, metavar="COUNTS", nargs="?")
    parser.add_argument("--chessboard", action="store_true", help="also count the closed tours of 8x8, in gigabytes")
    args = parser.parse_args()
    small = [count.reproduce() for count in read_counts(args.counts) if count.is_small()] if args.counts else []
    rows = list(timed_rows(args.chessboard))

    print(f"# Counting and listing\n\nMade by `scripts/counting.py` on {machine()}. Each time is of a whole process.")
    print("Every listed tour is checked.\n")
    if small:
        print(
            f"All {len(small)} published counts of boards with a side of at most 5 or an area of at most 48 are "
            f"reproduced, in {sum(result.seconds for result in small):.1f} s together.\n"
        )
    print("| `ktour` | Result | Median seconds | Peak MB |\n|---|--:|--:|--:|")
    for command, outcome, runs in rows:
        seconds = statistics.median(result.seconds for result in runs)
        print(f"| `{command}` | {outcome} | {seconds:.3f} | {max(result.megabytes for result in runs):.0f} |")


if __name__ == "__main__":
    main()
