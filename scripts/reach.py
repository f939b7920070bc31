#!/usr/bin/env python3
"""Times `ktour reach` as a whole process, checks its answers, and prints results/reach.md. Needs GNU time."""

import json
import statistics
import tempfile
from itertools import pairwise
from pathlib import Path

from harness import machine, succeed

RUNS = 5


def measure(name: str, moves: int, *args: str | Path, rows: list[str] | None = None) -> None:
    """Prints a row, and raises unless the answer has that many moves and any path on `rows` is a knight's."""
    runs = [succeed("reach", *args, "--format=json") for _ in range(RUNS)]
    answer = json.loads(runs[0].output)
    path = answer["path"] if rows else []
    leaps = all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in pairwise(path))
    if answer["moves"] != moves or (rows and not (leaps and all(rows[r - 1][c - 1] == "." for r, c in path))):
        raise SystemExit(f"wrong answer for {name}: {runs[0].output[:200]}")
    seconds, megabytes = statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs)
    print(f"| {name} | {moves} | {seconds:.3f} s | {megabytes:.0f} MB |", flush=True)


def corner_to_corner(rows: list[str]) -> int:
    """The knight's distance, by a search that holds the whole board in one integer."""
    width = len(rows[0]) + 2
    unseen = int("".join(row + "##" for row in rows).translate(str.maketrans(".#", "10"))[::-1], 2)
    front, goal, moves = 1, len(rows) * width - 3, 0
    while front and not front >> goal:
        one, two = front << 1 | front >> 1, front << 2 | front >> 2
        front = (two << width | two >> width | one << 2 * width | one >> 2 * width) & unseen
        unseen ^= front
        moves += 1
    return moves


def main() -> None:
    print(f"# Distances\n\nMeasured by `scripts/reach.py` on {machine()}: whole processes, the median of {RUNS}.\n")
    print("| Question | Moves | Time | Peak memory |\n|---|--:|--:|--:|")
    far = 10**18
    # A knight gains at most 3 a move along both axes and a zebra 5, and these journeys take an even number.
    measure("infinite board, 0,0 to 10^18,10^18", 2 * far // 3 + 2, "0,0", f"{far},{far}", "--board=infinite")
    measure("the same for the zebra", 2 * far // 5, "0,0", f"{far},{far}", "--board=infinite", "--piece=zebra")
    measure("10^9×10^9, corner to corner", 666_666_666, "1,1", f"{10**9},{10**9}", f"--board={10**9}")
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder, "board.txt")
        rows = [
            row for row in succeed("generate", "3000", "--holes=5", "--seed=1").output.splitlines() if row[0] != "%"
        ]
        rows[0], rows[-1] = "." + rows[0][1:], rows[-1][:-1] + "."
        board.write_text("\n".join(rows))
        name = "3000×3000, 5% holes, corner to corner"
        measure(name, corner_to_corner(rows), "1,1", "3000,3000", "--board", board, rows=rows)


if __name__ == "__main__":
    main()
