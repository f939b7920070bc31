#!/usr/bin/env python3
"""Times boxes, twisted boards, magic tours and uncrossed paths, and prints results/variants.md. Needs GNU time.

Each magic tour and each uncrossed path is checked by code that shares nothing with ktour.
"""

import itertools
import json
import random
import statistics
from collections.abc import Sequence
from typing import Any

from harness import Question, Run, Square, machine, run, solve_to_null
from opb import separates

SEEDS = range(5)
LIMIT = 60

LARGE = {
    "100×100×100": "100x100x100",
    "1000×1000 Klein bottle": "1000 --wrap klein",
    "999×999 Klein bottle": "999 --wrap klein",
    "1000×1000 Möbius strip": "1000 --wrap moebius",
}

# The most squares of an uncrossed knight's path, by the side of the board: OEIS A157416 and A003192. Those of open
# paths are not proven from side 10 on.
UNCROSSED = {
    True: {5: 8, 6: 12, 7: 24, 8: 32, 9: 42, 10: 54, 11: 70, 12: 86},
    False: {5: 11, 6: 18, 7: 25, 8: 36, 9: 48, 10: 62, 11: 77, 12: 95},
}

# The census of magic tours is cut into so many shards, and so many of them are run.
CENSUS_SHARDS, CENSUS_SAMPLE = 10_000_000, 60


def figures(runs: Sequence[Run]) -> str:
    times = [result.seconds for result in runs]
    return f"{statistics.median(times):.2f} s | {max(times):.2f} s | {max(r.megabytes for r in runs):.0f} MB"


def path_of(answer: dict[str, Any]) -> list[Square]:
    return [(row, col) for row, col in answer["tour"]]


def is_magic(tour: list[Square]) -> bool:
    def sums(axis: int) -> set[int]:
        return {sum(step for step, at in enumerate(tour) if at[axis] == line) for line in {at[axis] for at in tour}}

    return len(sums(0)) == len(sums(1)) == 1


def is_uncrossed(path: list[Square], side: int, closed: bool) -> bool:
    moves = list(zip(path, [*path[1:], *path[:closed]], strict=False))
    return (
        len(set(path)) == len(path)
        and all(1 <= min(at) <= max(at) <= side for at in path)
        and all(sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == [1, 2] for a, b in moves)
        and not any(separates(e, f) and separates(f, e) for e, f in itertools.combinations(moves, 2))
    )


def large_boards() -> None:
    print(f"\n## Large boards\n\nClosed tours, over {len(SEEDS)} seeds.\n")
    print("| Board | Median | Slowest | Peak memory |\n|---|--:|--:|--:|")
    for name, board in LARGE.items():
        runs = [solve_to_null(*board.split(), "--closed", f"--seed={seed}") for seed in SEEDS]
        print(f"| {name} | {figures(runs)} |", flush=True)


def magic_tours() -> None:
    print(f"\n## Magic tours\n\nThe limit is {LIMIT} s. `--no-presolve` makes each answer come from a search.\n")
    print("| Board | Seeds | Answer | Median | Slowest | Peak memory |\n|---|--:|---|--:|--:|--:|")
    for rows, cols, seeds in [(8, 8, 5), (4, 18, 5), (4, 16, 1), (6, 6, 1), (8, 12, 1), (12, 12, 1), (16, 16, 1)]:
        flags = [f"{rows}x{cols}", "--magic", "--no-presolve", "--format=json", f"--timeout={LIMIT}"]
        runs = [run("solve", *flags, f"--seed={seed}") for seed in range(seeds)]
        answers = [json.loads(result.output) for result in runs]
        for tour in (path_of(answer) for answer in answers if "tour" in answer):
            if not (Question(rows, cols).is_tour(tour) and is_magic(tour)):
                raise SystemExit(f"this is no magic tour of {rows}x{cols}: {tour}")
        statuses = ", ".join(sorted({answer["status"] for answer in answers}))
        print(f"| {rows}×{cols} | {seeds} | {statuses} | {figures(runs)} |", flush=True)


def magic_census() -> None:
    def count(shard: int, shards: int) -> Run:
        result = run("count", "8", "--magic", "--threads=1", f"--shard={shard}/{shards}", f"--timeout={LIMIT}")
        if result.code == 2:
            raise SystemExit(f"shard {shard} of the census failed: {result.output}")
        return result

    # Every shard walks the top of the search tree. The last of very many does nothing else.
    overhead = min(count(10**12, 10**12).seconds for _ in range(3))
    runs = [count(shard, CENSUS_SHARDS) for shard in random.Random(0).sample(range(1, CENSUS_SHARDS), CENSUS_SAMPLE)]
    hours = [max(result.seconds - overhead, 0) * CENSUS_SHARDS / 3600 for result in runs]
    mean, error = statistics.mean(hours), statistics.stdev(hours) / CENSUS_SAMPLE**0.5
    print(f"\nThe census of the chessboard's 140 magic tours would take about {mean:,.0f} hours of one core, with a")
    print(f"standard error of {error:,.0f}. That is from {CENSUS_SAMPLE} random shards of {CENSUS_SHARDS:,}", end=" ")
    print("of `count 8 --magic`.")
    if cut := sum(result.code == 3 for result in runs):
        print(f"The limit cut {cut} of them short, which lowers the estimate.")


def uncrossed_paths() -> None:
    print(f"\n## Uncrossed paths\n\n`--uncrossed --longest --timeout {LIMIT}`. Lengths are in squares.\n")
    print("| Board | Found | Bound | Published | Time | Peak memory |\n|---|--:|--:|--:|--:|--:|")
    for closed, published in UNCROSSED.items():
        for side, record in published.items():
            flags = ["--uncrossed", "--longest", "--format=json", f"--timeout={LIMIT}", *["--closed"] * closed]
            result = run("solve", str(side), *flags)
            answer = json.loads(result.output)
            path, bound = path_of(answer), answer["objective"]["bound"]
            if not is_uncrossed(path, side, closed) or bound < record:
                raise SystemExit(f"wrong answer for {side} {flags}: {result.output}")
            name, cost = f"{'Closed' if closed else 'Open'} {side}×{side}", f"{result.megabytes:.0f} MB"
            print(f"| {name} | {len(path)} | {bound} | {record} | {result.seconds:.2f} s | {cost} |", flush=True)


def main() -> None:
    print(f"# Variants\n\nMeasured by `scripts/variants.py` on {machine()}.")
    large_boards()
    magic_tours()
    magic_census()
    uncrossed_paths()


if __name__ == "__main__":
    main()
