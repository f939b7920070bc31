#!/usr/bin/env python3
"""Times the release binary, as a whole process, on the problems of results/speed.md, and prints that table.

Every answer is compared with the known one, and every tour is checked independently. Needs GNU time.
"""

import argparse
import json
import re
import statistics
import tempfile
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from harness import Question, Run, machine, run, scatter_holes, solve_to_null, succeed

Row = tuple[str, list[Run]]

# The boards of the ASP Competition's "knight tour with holes" that have a tour.
ASP_TOURS = {9, 44, 54, 61, 67, 80, 92, 111, 114, 117, 130, 173, 186, 200, 240, 247, 275, 282, 289, 296}


def rectangles() -> Iterator[Row]:
    sizes = [(rows, cols, min(rows, cols), max(rows, cols)) for rows, cols in product(range(1, 31), repeat=2)]
    no_closed = {(3, 4), (3, 6), (3, 8)}
    no_open = {(3, 3), (3, 5), (3, 6), (4, 4)}
    closed = [(r, c, m * n % 2 == 0 and m not in (1, 2, 4) and (m, n) not in no_closed) for r, c, m, n in sizes]
    opened = [(r, c, n == 1 or (m > 2 and (m, n) not in no_open)) for r, c, m, n in sizes]
    yield "every rectangle to 30×30, closed", [Question(r, c, closed=True).ask(answer) for r, c, answer in closed]
    yield "every rectangle to 30×30, open", [Question(r, c).ask(answer) for r, c, answer in opened]
    starts = [(n, at) for n in range(5, 10) for at in product(range(1, n + 1), repeat=2)]
    runs = [Question(n, n, start=(r, c)).ask(n % 2 == 0 or (r + c) % 2 == 0) for n, (r, c) in starts]
    yield "every start on 5×5 to 9×9", runs
    yield "closed 4×1000, refuted", [Question(4, 1000, closed=True).ask(False)]


def holes() -> Iterator[Row]:
    boards = [Question(50, 50, scatter_holes(50, 0.1, seed), closed=True) for seed in range(10)]
    yield "closed 50×50, 10% holes", [board.ask(True) for board in boards]
    million = Question(1000, 1000, scatter_holes(1000, 0.05, 0), closed=True)
    yield "closed 1000×1000, 5% holes", [million.ask(True, f"--seed={seed}") for seed in range(3)]
    gaps = scatter_holes(999, 0.05, 0)
    start, end = [at for at in ((n, n) for n in range(100, 900, 99)) if at not in gaps][:2]
    between = Question(999, 999, gaps, start=start, end=end)
    yield "999×999, 5% holes, given ends", [between.ask(True, f"--seed={seed}") for seed in range(3)]


def local_reasons() -> Iterator[Row]:
    around = [(148, 149), (148, 151), (149, 148), (149, 152), (151, 148), (152, 149)]
    balance = [(10, col) for col in range(10, 34, 2)]
    circuit = frozenset(around + [(303 - r, 303 - c) for r, c in around] + balance)
    yield "closed 300×300 with a forced short circuit, refuted", [Question(300, 300, circuit, True).ask(False)]
    wall = frozenset(product(range(1, 301), (151, 152))) - {(101, 151)} | {(21, 21)}
    yield "closed 300×300, halves joined through one square, refuted", [Question(300, 300, wall, True).ask(False)]


def sat() -> Iterator[Row]:
    for solver in ("batsat", "varisat", "splr"):
        runs = [Question(8, 8, closed=c).ask(True, "--encoding=step", f"--solver={solver}") for c in (False, True)]
        yield f"`step` on {solver}: 8×8, open and closed", runs
    twelve = Question(12, 12, closed=True)
    yield "`step`: closed 12×12", [twelve.ask(True, "--encoding=step", f"--seed={seed}") for seed in range(5)]
    for side, flags in ((20, ()), (30, ("--warm-start",))):
        board = Question(side, side, closed=True)
        runs = [board.ask(True, "--encoding=step", *flags, f"--seed={seed}") for seed in range(5)]
        yield f"`{' '.join(('step', *flags))}`: closed {side}×{side}", runs


def workbench() -> Iterator[Row]:
    for side, flags in ((14, "--encoding=step"), (20, "--warm-start"), (100, "--encoding=edge"), (30, "--engine=cp")):
        runs = [Question(side, side, closed=True).ask(True, flags, f"--seed={seed}") for seed in range(3)]
        yield f"`{flags}`: closed {side}×{side}", runs
    with tempfile.TemporaryDirectory() as folder:
        proof, formula = Path(folder, "proof"), Path(folder, "formula.cnf")
        for name, side, leap in (("giraffe", 11, (1, 4)), ("zebra", 13, (2, 3))):
            runs = [Question(side, side, leap=leap).ask(False, "--proof", proof), succeed("check", proof)]
            yield f"open {side}×{side} {name}: `solve --proof`, then `check`", runs
        # Replacing a file takes longer than making one, so every run replaces it.
        formula.touch()
        runs = [succeed("encode", "30", "--closed", "-o", formula) for _ in range(3)]
        yield f"`encode`: closed 30×30, {formula.stat().st_size / 1e6:.0f} MB", runs


def generate(folder: str, side: int, percent: int) -> Path:
    """The map of a square board with holes."""
    path = Path(folder, f"{side}-{percent}.txt")
    succeed("generate", str(side), f"--holes={percent}", "-o", path)
    return path


def tiles() -> Iterator[Row]:
    """Repair by tiles. These tours are too long to check in Python, so they rest on ktour's own verifier."""
    with tempfile.TemporaryDirectory() as folder:
        million = generate(folder, 1000, 5)
        problems: list[tuple[str, list[str | Path]]] = [
            ("closed 1000×1000, 5% holes", [million, "--closed"]),
            ("open 1000×1000, 5% holes", [million]),
            ("closed 3000×3000, 5% holes", [generate(folder, 3000, 5), "--closed"]),
            ("closed 1000×1000, 10% holes", [generate(folder, 1000, 10), "--closed"]),
            ("closed 1000×1000, zebra", ["1000", "--closed", "--piece=zebra"]),
            ("closed 1000×1000, giraffe", ["1000", "--closed", "--piece=giraffe"]),
            ("closed 999×999 torus", ["999", "--closed", "--wrap=both"]),
        ]
        for name, args in problems:
            yield f"`moves`: {name}", [solve_to_null(*args, f"--seed={seed}") for seed in range(3)]


def facts() -> Iterator[Row]:
    """The second tour is ten times as long as the first."""
    with tempfile.TemporaryDirectory() as folder:
        for side in (316, 1000):
            tour = Path(folder, f"{side}.lp")
            succeed("solve", generate(folder, side, 5), "--closed", "-o", tour)
            yield f"`verify` of the ASP facts of {side}×{side}, 5% holes", [succeed("verify", tour) for _ in range(3)]


def huge() -> Iterator[Row]:
    """These tours are too long to check in Python, so they rest on ktour's own verifier."""
    with tempfile.TemporaryDirectory() as folder:
        problems: list[tuple[str, list[str | Path]]] = [
            ("closed 10000×10000", ["10000", "--closed"]),
            ("9999×10001, given ends", ["9999x10001", "--start=5001,77", "--end=3,9999"]),
            ("closed 3×10,000,000", ["3x10000000", "--closed"]),
            ("open 4×10,000,000", ["4x10000000"]),
            ("closed 100000×100000", ["100000", "--closed"]),
        ]
        for name, args in problems:
            yield f"`moves`: {name}", [solve_to_null(*args, f"--seed={seed}") for seed in range(3)]
        tour, picture = Path(folder, "tour.moves"), Path(folder, "tour.png")
        succeed("solve", generate(folder, 1000, 5), "--closed", "-o", tour)
        yield "`draw` as PNG: 1000×1000, 5% holes", [succeed("draw", tour, "-o", picture) for _ in range(3)]
        succeed("solve", "10000", "--closed", "-o", tour)
        yield "`verify` of the `moves` of 10000×10000", [succeed("verify", tour) for _ in range(3)]


def timeouts() -> Iterator[Row]:
    hard = [["10000", "--engine=repair"], ["5000", "--engine=warnsdorff"], ["10000", "--piece=zebra"]]
    hard += [["130000", "--engine=construct"], ["300", "--engine=cp"]]
    for solver in ("batsat", "varisat", "splr"):
        hard.append(["30", "--encoding=step", f"--solver={solver}"])
        hard.append(["15", "--encoding=edge", "--no-presolve", f"--solver={solver}"])
    runs = [run("solve", *args, "--closed", "--timeout=1", "--format=moves") for args in hard]
    if any(result.code != 3 for result in runs):
        raise SystemExit(f"a run did not end at its time limit: {[result.code for result in runs]}")
    yield "`--timeout 1`, each engine and solver", runs


def read_questions(path: Path) -> Iterator[tuple[Question, bool]]:
    """Each question of a file, with whether it has a tour."""
    for entry in map(json.loads, path.read_text().splitlines()):
        board = entry["board"]
        if isinstance(board, str):
            rows, cols = map(int, board.split("x"))
            board = ["." * cols] * rows
        gaps = frozenset((r, c) for r, row in enumerate(board, 1) for c, cell in enumerate(row, 1) if cell == "#")
        start, end, leap = (entry[key] and tuple(entry[key]) for key in ("start", "end", "piece"))
        yield Question(len(board), len(board[0]), gaps, entry["closed"], start, end, leap), entry["answer"] == "found"


def questions(path: Path) -> Iterator[Row]:
    yield "mixed questions with known answers", [question.ask(has_tour) for question, has_tour in read_questions(path)]


def asp(folder: Path) -> Iterator[Row]:
    runs: dict[bool, list[Run]] = {True: [], False: []}
    for path in sorted(folder.glob("*.asp")):
        text, expected = path.read_text(), int(path.stem) in ASP_TOURS
        side = int(re.findall(r"size\((\d+)\)", text)[0])
        gaps = frozenset((int(r), int(c)) for r, c in re.findall(r"forbidden\((\d+),(\d+)\)", text))
        runs[expected].append(Question(side, side, gaps, closed=True).ask(expected, board=path))
    yield "ASP Competition boards with a tour", runs[True]
    yield "ASP Competition boards without one", runs[False]


def main() -> None:
    groups: list[Callable[[], Iterator[Row]]] = [rectangles, holes, local_reasons, sat, workbench]
    groups += [tiles, facts, huge, timeouts]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="*", choices=[group.__name__ for group in groups], help="run these groups")
    parser.add_argument("--asp", type=Path, help="the folder of the ASP Competition's boards, 0002.asp and on")
    parser.add_argument("--questions", type=Path, help="JSON lines of board, piece, closed, start, end and answer")
    args = parser.parse_args()
    tables = [group() for group in groups if args.only is None or group.__name__ in args.only]
    tables += [read(path) for read, path in ((asp, args.asp), (questions, args.questions)) if path]
    print(f"Measured on {machine()}.\n")
    print("| Problem | Runs | Median | Slowest | Total | Peak memory |\n|---|--:|--:|--:|--:|--:|")
    for name, runs in (row for table in tables for row in table):
        times = [result.seconds for result in runs]
        figures = " | ".join(f"{seconds:.3f} s" for seconds in (statistics.median(times), max(times), sum(times)))
        print(f"| {name} | {len(runs)} | {figures} | {max(result.megabytes for result in runs):.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
