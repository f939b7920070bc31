#!/usr/bin/env python3
"""Runs the optimiser on the problems of results/optimizing.md, and prints that page.

    optimizing.py [WORD...]

With words, only the rows whose board and goal hold one of them are run, as in `optimizing.py 1001 'plan of'`.
Every tour is checked, and its value worked out again, by code that shares nothing with ktour. Needs GNU time.
"""

import json
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from harness import Question, Square, machine, succeed

Move = tuple[Square, Square]

OPTIMA = {
    (5, 5): {"edges-last": 97, "turns": 20, "crossings": 34},
    (4, 6): {"edges-last": 90, "turns": 21, "crossings": 32},
    (4, 4): {"longest": 15},
}

# Closed knight's tours, by the side of the board.
RECORDS = {"crossings": {8: 69}, "turns": {24: 173, 28: 206, 34: 254}}

LEAPS = {"knight": [(1, 2)], "wazir": [(0, 1)], "king": [(0, 1), (1, 1)]}


@dataclass(frozen=True)
class Case:
    """One row of the table. If the optimum is `known`, the search must prove it."""

    question: Question
    goal: str
    piece: str = "knight"
    note: str = ""
    published: int | None = None
    known: int | None = None

    def board(self) -> str:
        size = f"{'closed' if self.question.closed else 'open'} {self.question.rows}×{self.question.cols}"
        return ", ".join(filter(None, [size, self.note, self.piece * (self.piece != "knight")]))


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


def is_valid(case: Case, tour: list[Square]) -> bool:
    question = case.question
    squares = set(product(range(1, question.rows + 1), range(1, question.cols + 1))) - question.holes
    moves = zip(tour, tour[1:] + tour[: question.closed], strict=False)
    return (
        len(squares.intersection(tour)) == len(tour)
        and (case.goal == "longest" or len(tour) == len(squares))
        and all(tuple(sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))) in LEAPS[case.piece] for a, b in moves)
    )


def row(case: Case) -> str:
    with tempfile.NamedTemporaryFile("w") as board:
        board.write(case.question.as_map())
        board.flush()
        goal = "--longest" if case.goal == "longest" else f"--optimize={case.goal}"
        flags = [goal, f"--piece={case.piece}", *["--closed"] * case.question.closed]
        result = succeed("solve", board.name, *flags, "--timeout=10", "--threads=2", "--format=json")
    answer = json.loads(result.output)
    tour = [(r, c) for r, c in answer["tour"]]
    value, bound, optimal = (answer["objective"][key] for key in ("value", "bound", "optimal"))
    if not is_valid(case, tour) or measure(case.question, case.goal, tour) != value:
        raise SystemExit(f"wrong answer for {case.goal} on {case.board()}")
    if case.known and (value, optimal) != (case.known, True):
        raise SystemExit(f"{case.goal} on {case.board()} should be proven {case.known}: {answer['objective']}")
    cells = [case.board(), case.goal, value, bound, "yes" if optimal else "no", case.published or ""]
    return f"| {' | '.join(map(str, cells))} | {result.seconds:.2f} |"


def floor_plan(rooms: int, side: int, share: float, closed: bool) -> Question:
    """A square of rooms. A random `share` of the walls between two rooms have a door of one square."""
    rng = random.Random(rooms)
    size = rooms * (side + 1) - 1
    lines = range(1, size + 1)
    walls = {at for at in product(lines, lines) if 0 in (at[0] % (side + 1), at[1] % (side + 1))}
    for line, before in product(range(side + 1, size, side + 1), range(0, size, side + 1)):
        doors = [(line, before + rng.randint(1, side)), (before + rng.randint(1, side), line)]
        walls -= {door for door in doors if rng.random() < share}
    return Question(size, size, frozenset(walls), closed)


def cases() -> Iterator[Case]:
    for (height, width), optima in OPTIMA.items():
        yield from (Case(Question(height, width), goal, known=best) for goal, best in optima.items())
    for goal in ("edges-last", "turns", "crossings"):
        records = RECORDS.get(goal, {})
        for side in sorted({6, 8, 30, *records}):
            yield Case(Question(side, side, closed=True), goal, published=records.get(side))
    yield Case(Question(1001, 1001, closed=True), "longest")
    for side, percent, piece in ((200, 5, "knight"), (1000, 5, "knight"), (200, 5, "wazir"), (200, 20, "wazir")):
        cells = list(product(range(1, side + 1), range(1, side + 1)))
        holes = frozenset(random.Random(side).sample(cells, len(cells) * percent // 100))
        for closed in (False, True):
            yield Case(Question(side, side, holes, closed), "longest", piece, f"{percent}% holes")
    for (rooms, share), piece, closed in product(((5, 1.0), (10, 0.7)), ("king", "wazir"), (False, True)):
        note = f"plan of {rooms * rooms} rooms, doors in {share:.0%} of walls"
        yield Case(floor_plan(rooms, 7, share, closed), "longest", piece, note)


def main() -> None:
    print(f"# Optimised tours and longest paths\n\nBy `scripts/optimizing.py`, on {machine()}.")
    print("Each search has two threads and 10 s. Holes are placed without regard to colour. The least number of")
    print("crossings on 8×8 is from Knuth's pre-fascicle 8a, and the records of turns are from")
    print("[MinCrossingsKnightsTour](https://github.com/nmamano/MinCrossingsKnightsTour).\n")
    print("| Board | Goal | Value | Bound | Proven | Published | Seconds |\n|---|---|--:|--:|---|--:|--:|")
    for case in cases():
        if any(word in f"{case.board()} {case.goal}" for word in sys.argv[1:] or [""]):
            print(row(case), flush=True)


if __name__ == "__main__":
    main()
