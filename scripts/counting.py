#!/usr/bin/env python3
"""Reproduces published counts with the release binary, times counting and listing, and prints results/counting.md.

COUNTS is a table with the columns board, kind, start, up_to_symmetry, count and source. Needs GNU time.
"""

import argparse
import csv
import json
import os
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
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
        result = run(*self.command(), "--format=json", *([] if "--memory" in self.flags else ["--memory=16G"]))
        if json.loads(result.output).get("count") != self.count or result.code != int(self.count == "0"):
            raise SystemExit(f"ktour {' '.join(self.command())} should give {self.count}: {result.output}")
        return result

    def timed(self, repeats: int) -> Row:
        return " ".join(self.command()), f"{int(self.count):,}", [self.reproduce() for _ in range(repeats)]


# OEIS A193054, A193055 and A165134, which counts both directions.
SEVEN_BY_EIGHT = Known(7, 8, ("--closed",), "34524432316")
CLOSED_CHESSBOARD = Known(8, 8, ("--closed",), "13267364410532")
OPEN_CHESSBOARD = Known(8, 8, ("--threads=2",), "9795914085489952")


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


def large_lists() -> Iterator[Row]:
    """A few tours of a large board, and of one with ten times the squares. They are written to nowhere."""
    for command, tours in [
        *((f"list {side} --limit={limit}", limit) for side in (1000, 3162) for limit in (1, 3)),
        *((f"list 3x{length} --closed --sample=1 --seed=1", 1) for length in (10_000, 100_000)),
    ]:
        yield command, str(tours), [succeed(*command.split(), "--format=json", "-o", os.devnull) for _ in range(3)]


def parts() -> Iterator[Row]:
    """One count in shards, whose sum is checked, and in passes. The time of the shards is that of the slowest."""
    for shards in (2, 8):
        runs = [succeed(*SEVEN_BY_EIGHT.command(), f"--shard={i + 1}/{shards}", "--format=json") for i in range(shards)]
        counts = [int(json.loads(result.output)["count"]) for result in runs]
        if sum(counts) != int(SEVEN_BY_EIGHT.count):
            raise SystemExit(f"the shards {counts} should add up to {SEVEN_BY_EIGHT.count}")
        worst = replace(max(runs, key=lambda result: result.seconds), megabytes=max(each.megabytes for each in runs))
        shares = f"{min(counts) / sum(counts):.0%} to {max(counts) / sum(counts):.0%} of the tours each"
        yield " ".join([*SEVEN_BY_EIGHT.command(), f"--shard I/{shards}"]), shares, [worst]
    yield replace(SEVEN_BY_EIGHT, flags=("--closed", "--memory", "100M")).timed(1)


def counts() -> Iterator[Row]:
    # OEIS A175881, A306281 and A175881, each with how often it is timed.
    yield Known(6, 8, ("--closed",), "55488142").timed(5)
    yield Known(6, 8, (), "24964893804").timed(1)
    yield Known(6, 13, ("--closed",), "61989683445413228").timed(1)
    yield SEVEN_BY_EIGHT.timed(1)
    yield long_strip()


def timed_rows(chessboard: bool) -> Iterator[Row]:
    """The rows that an earlier version can run too."""
    yield from counts()
    if chessboard:
        yield CLOSED_CHESSBOARD.timed(1)
    yield from lists()
    yield sample()
    yield from large_lists()


def main() -> None:
    groups: dict[str, Callable[[], Iterable[Row]]] = {
        "counts": counts,
        "closed-chessboard": lambda: [CLOSED_CHESSBOARD.timed(1)],
        "open-chessboard": lambda: [OPEN_CHESSBOARD.timed(1)],
        "parts": parts,
        "lists": lambda: [*lists(), sample()],
        "large-lists": large_lists,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path, metavar="COUNTS", nargs="?")
    parser.add_argument(
        "--chessboard", action="store_true", help="also count the tours of 8x8, in minutes and gigabytes"
    )
    parser.add_argument("--only", nargs="+", choices=groups, help="run only these groups of rows")
    args = parser.parse_args()
    small = [count.reproduce() for count in read_counts(args.counts) if count.is_small()] if args.counts else []
    chosen = args.only or [name for name in groups if args.chessboard or "chessboard" not in name]
    rows = [row for name in chosen for row in groups[name]()]

    print(f"# Counting and listing\n\nMade by `scripts/counting.py` on {machine()}. Each time is of a whole process.")
    print(
        "The script checks every tour listed on a square board of up to 20×20. A row of shards gives the costliest.\n"
    )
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
