#!/usr/bin/env python3
"""Times the release binary, as a whole process, on symmetric tours, and prints results/symmetric.md.

Every tour and its symmetry are checked independently, and every none by `ktour check`. Needs GNU time.
"""

import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Question, Run, Square, machine, succeed

SEEDS = range(5)


def is_symmetric(question: Question, invariant: str, tour: list[Square]) -> bool:
    def image(at: Square) -> Square:
        up, left = question.rows + 1 - at[0], question.cols + 1 - at[1]
        return {"rot180": (up, left), "rot90": (at[1], up), "mirror": (at[0], left)}[invariant]

    moves = set(zip(tour, [*tour[1:], *tour[: question.closed]], strict=False))
    return all((image(a), image(b)) in moves or (image(b), image(a)) in moves for a, b in moves)


def found(question: Question, invariant: str) -> Iterator[Run]:
    for seed in SEEDS:
        result = question.ask(True, f"--invariant={invariant}", f"--seed={seed}")
        if not is_symmetric(question, invariant, [(row, col) for row, col in json.loads(result.output)["tour"]]):
            raise SystemExit(f"the tour of {question.rows}x{question.cols} with seed {seed} is not {invariant}")
        yield result


def refuted(question: Question, invariant: str) -> Iterator[Run]:
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof")
        for seed in SEEDS:
            yield question.ask(False, f"--invariant={invariant}", f"--seed={seed}", "--proof", proof)
            succeed("check", proof)


def main() -> None:
    problems = [
        (Question(10, 10, closed=True), "rot90", found),
        (Question(50, 50, closed=True), "rot180", found),
        (Question(502, 502, closed=True), "rot90", found),
        (Question(501, 501, frozenset({(251, 251)}), closed=True), "rot90", found),
        (Question(501, 502, closed=True), "mirror", found),
        (Question(1000, 1000, closed=True), "rot180", found),
        (Question(1001, 1001), "rot180", found),
        (Question(302, 302, closed=True, leap=(2, 3)), "rot90", found),
        (Question(8, 8, closed=True), "rot90", refuted),
        (Question(1000, 1000, closed=True), "mirror", refuted),
    ]
    print(f"# Symmetric tours\n\nMeasured by `scripts/symmetric.py` on {machine()}, over {len(SEEDS)} seeds.\n")
    print("| Problem | `--invariant` | Answer | Median | Slowest | Peak memory |\n|---|---|---|--:|--:|--:|")
    for question, invariant, measure in problems:
        runs = list(measure(question, invariant))
        name = f"{'closed' if question.closed else 'open'} {question.rows}×{question.cols}"
        name += ", no centre" * bool(question.holes) + ", zebra" * (question.leap == (2, 3))
        times = [result.seconds for result in runs]
        figures = f"{statistics.median(times):.3f} s | {max(times):.3f} s | {max(r.megabytes for r in runs):.0f} MB"
        print(f"| {name} | `{invariant}` | {measure.__name__} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
