#!/usr/bin/env python3
"""Runs the optimiser on the problems of results/optimizing.md, and prints that page.

Every tour is checked, and its value worked out again, by code that shares nothing with ktour. Needs GNU time.
"""

import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

from harness import Question, Square, machine, succeed

Move = tuple[Square, Square]

OPTIMA = {
    (5, 5): {"edges-last": 97, "turns": 20, "crossings": 34},
    (4, 6): {"edges-last": 90, "turns": 21, "crossings": 32},
    (4, 4): {"longest": 15},
}


def parts(move: Move, other: Move) -> bool:
    """Whether the line through one move has the ends of the other strictly on its two sides."""
    (a, b), (c, d) = move
    first, second = ((c - a) * (col - b) - (d - b) * (row - a) for row, col in other)
    return first * second < 0


def measure(question: Question, goal: str, tour: list[Square]) -> int:
    moves = list(zip(tour, tour[1:] + tour[: question.closed], strict=False))
    if goal == "edges-last":
        return sum(step for step, (r, c) in enumerate(tour, 1) if 1 < r < question.rows and 1 < c < question.cols)
    if goal == "turns":
        leaps = [(b[0] - a[0], b[1] - a[1]) for a, b in moves]
        return sum(a != b for a, b in zip(leaps, leaps[1:] + leaps[: question.closed], strict=False))
    if goal == "crossings":
        return sum(parts(a, b) and parts(b, a) for a, b in combinations(moves, 2))
    return len(tour)


def row(question: Question, goal: str, limit: int, known: int | None = None) -> str:
    with tempfile.NamedTemporaryFile("w") as board:
        board.write(question.as_map())
        board.flush()
        flag = "--longest" if goal == "longest" else f"--optimize={goal}"
        result = succeed("solve", board.name, flag, f"--timeout={limit}", "--format=json", *question.flags())
    answer = json.loads(result.output)
    tour = [(r, c) for r, c in answer["tour"]]
    value, bound, optimal = (answer["objective"][key] for key in ("value", "bound", "optimal"))
    squares = product(range(1, question.rows + 1), range(1, question.cols + 1))
    missed = frozenset(squares) - set(tour) if goal == "longest" else frozenset()
    name = f"{'closed' if question.closed else 'open'} {question.rows}×{question.cols}"
    if not replace(question, holes=question.holes | missed).is_tour(tour) or measure(question, goal, tour) != value:
        raise SystemExit(f"wrong answer for {goal} on {name}")
    if known is not None and (value, optimal) != (known, True):
        raise SystemExit(f"{goal} on {name} should be proven {known}, and is {answer['objective']}")
    name += f", {len(question.holes)} holes" * bool(question.holes)
    return f"| {name} | {goal} | {value} | {bound} | {'yes' if optimal else 'no'} | {result.seconds:.2f} |"


def rows() -> Iterator[str]:
    for (height, width), optima in OPTIMA.items():
        yield from (row(Question(height, width), goal, 10, known) for goal, known in optima.items())
    for goal in ("edges-last", "turns", "crossings"):
        yield from (row(Question(side, side, closed=True), goal, limit) for side, limit in ((6, 10), (8, 10), (30, 30)))
    cells = list(product(range(1, 201), range(1, 201)))
    for seed, closed in ((0, False), (1, False), (2, True)):
        yield row(Question(200, 200, frozenset(random.Random(seed).sample(cells, 2000)), closed), "longest", 10)


def main() -> None:
    print(f"# Optimised tours and longest paths\n\nBy `scripts/optimizing.py`, on {machine()}. Holes are placed")
    print("without regard to colour. The constructions of Besa and others grow as 9.25n turns and 12n crossings,")
    print("which for n = 30 is 277.5 and 360, constant terms aside.\n")
    print("| Board | Goal | Value | Bound | Proven | Seconds |\n|---|---|--:|--:|---|--:|")
    for line in rows():
        print(line, flush=True)


if __name__ == "__main__":
    main()
