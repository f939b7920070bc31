#!/usr/bin/env python3
"""Times the making and solving of clue puzzles, and prints results/puzzles.md.

Each puzzle must have a count of 1, and each tour is checked against its grid here. Needs GNU time.
"""

import argparse
import json
import random
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from harness import Run, Square, machine, run, succeed

LEAPS = {"knight": {(1, 2)}, "king": {(0, 1), (1, 1)}, "wazir": {(0, 1)}}
LEVELS = ("easy", "medium", "tricky", "hard")
TIME_LIMIT = 10


def tour_of(result: Run) -> list[Square]:
    return [(row, col) for row, col in json.loads(result.output)["tour"]]


def check(tour: Sequence[Square], grid: str, piece: str, hole: str = "#") -> None:
    """Raises unless `tour` visits every square of the grid once, by moves of the piece, and meets its clues."""
    rows = [line.replace("|", " ").split() for line in grid.splitlines() if not line.startswith("%")]
    cells = {(r, c): cell for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1) if cell != hole}
    clues = {at: int(cell) for at, cell in cells.items() if cell.isdigit() and int(cell) > 0}
    leaps = {tuple(sorted((abs(a[0] - b[0]), abs(a[1] - b[1])))) for a, b in pairwise(tour)}
    if sorted(tour) != sorted(cells) or leaps - LEAPS[piece] or any(tour[n - 1] != at for at, n in clues.items()):
        raise SystemExit(f"a wrong tour for the {piece} on\n{grid}")


def require_one(path: Path, *flags: str) -> None:
    if json.loads(succeed("count", path, "--format=json", *flags).output)["directed"] != "1":
        raise SystemExit(f"not exactly one numbering:\n{path.read_text()}")


def spread(runs: Sequence[Run]) -> str:
    times = [result.seconds for result in runs]
    return f"{statistics.median(times):.3f} s | {max(times):.3f} s"


def making(scratch: Path, seeds: int) -> Iterator[str]:
    yield "## Making puzzles\n\n`ktour puzzle N --piece P --level L --seed S`. `count` says 1 for every one.\n"
    yield "| Board | Piece | Level | Seeds | Mean clues | Median | Slowest |\n|---|---|---|--:|--:|--:|--:|"
    cases = [(8, piece, level, seeds) for piece in LEAPS for level in LEVELS]
    cases += [(10, "knight", "hard", 20), (12, "king", "hard", 5), (12, "wazir", "hard", 5)]
    cases += [(20, "knight", "medium", 5), (32, "knight", "easy", 3), (100, "knight", "easy", 3)]
    for side, piece, level, count in cases:
        flags = (str(side), f"--piece={piece}", f"--level={level}", "--format=json")
        runs = [succeed("puzzle", *flags, f"--seed={seed}") for seed in range(count)]
        answers = [json.loads(result.output) for result in runs]
        for result, answer in zip(runs, answers, strict=True):
            if answer["level"] != level:
                raise SystemExit(f"asked for {level}, and got {answer['level']}")
            check(tour_of(result), answer["puzzle"], piece)
            scratch.write_text(answer["puzzle"])
            require_one(scratch)
        clues = statistics.mean(len(answer["clues"]) for answer in answers)
        yield f"| {side}×{side} | {piece} | {level} | {count} | {clues:.1f} | {spread(runs)} |"


def follow_hints(scratch: Path, puzzle: str) -> list[str]:
    """Fills in a grid as `hint` says, checks the result, and gives the rules that it used."""
    header, *lines = puzzle.splitlines()
    grid, rules = [line.split() for line in lines], list[str]()
    while True:
        scratch.write_text("\n".join([header, *map(" ".join, grid)]))
        answer = json.loads(succeed("hint", scratch, "--format=json").output)
        if answer["rule"] == "complete":
            return rules
        grid[answer["square"][0] - 1][answer["square"][1] - 1] = str(answer["step"])
        rules.append(answer["rule"])


def booklet(scratch: Path) -> Iterator[str]:
    flags = ("8", "--count=20", f"--level={','.join(LEVELS)}")
    runs = [succeed("puzzle", *flags, f"--seed={100 * seed}", "-o", scratch.with_suffix(".pdf")) for seed in range(5)]
    yield f"\n## A booklet\n\n`ktour puzzle {' '.join(flags)} -o book.pdf`, over five seeds.\n"
    yield f"| Median | Slowest |\n|--:|--:|\n| {spread(runs)} |\n"
    used: dict[str, Counter[str]] = {level: Counter() for level in LEVELS}
    for answer in map(json.loads, succeed("puzzle", *flags, "--seed=0", "--format=json").output.splitlines()):
        scratch.write_text(answer["puzzle"])
        require_one(scratch)
        used[answer["level"]].update(follow_hints(scratch, answer["puzzle"]))
    rules = ("single", "two-ways", "route", "only-number", "chain", "elimination", "search")
    yield "`count` says 1 for each puzzle of the first. These hints solve its five puzzles of each level.\n"
    yield "| Level | " + " | ".join(f"`{rule}`" for rule in rules) + " |\n|---|" + "--:|" * len(rules)
    for level, counts in used.items():
        yield f"| {level} | " + " | ".join(str(counts[rule]) for rule in rules) + " |"


def planted(side: int, piece: str, share: float, seed: int) -> str:
    """A grid with a random share of the numbers of some tour."""
    made = succeed("puzzle", str(side), f"--piece={piece}", "--level=easy", f"--seed={seed}", "--format=json")
    kept = dict(random.Random(seed).sample([(at, n) for n, at in enumerate(tour_of(made), 1)], round(share * side**2)))
    lines = range(1, side + 1)
    return "".join(" ".join(str(kept.get((r, c), ".")) for c in lines) + "\n" for r in lines)


def solving(scratch: Path) -> Iterator[str]:
    shares = (0.02, 0.1, 0.2, 0.3, 0.5)
    yield "\n## Solving grids\n\nA random share of a tour's numbers are clues. Each cell is the median of three grids,"
    yield f"and how many were solved within {TIME_LIMIT} s, if not all.\n"
    yield "| Board | Piece | " + " | ".join(f"{share:.0%}" for share in shares) + " |\n|---|---|" + "--:|" * len(shares)
    for side, piece in ((side, piece) for side in (10, 20, 30) for piece in LEAPS):
        cells = []
        for share in shares:
            runs = []
            for seed in range(3):
                scratch.write_text(grid := planted(side, piece, share, seed))
                runs.append(run("solve", scratch, f"--piece={piece}", f"--timeout={TIME_LIMIT}", "--format=json"))
                if runs[-1].code != 3:
                    check(tour_of(runs[-1]), grid, piece)
            solved = sum(result.code == 0 for result in runs)
            median = f"{statistics.median(result.seconds for result in runs):.3f} s" if solved > 1 else "timeout"
            cells.append(median + (f" ({solved})" if solved < len(runs) else ""))
        yield f"| {side}×{side} | {piece} | " + " | ".join(cells) + " |"


def published(folder: Path) -> Iterator[str]:
    yield "\n## Published grids\n\n`count` says 1 for each.\n\n| Grid | Median of 5 | Slowest |\n|---|--:|--:|"
    for name, piece, hole in (("03_hidato_king.txt", "king", "."), ("04_clues_pipes.txt", "knight", "#")):
        flags = (f"--piece={piece}", f"--hole={hole}")
        runs = [succeed("solve", folder / name, *flags, "--format=json") for _ in range(5)]
        check(tour_of(runs[0]), (folder / name).read_text(), piece, hole)
        require_one(folder / name, *flags)
        yield f"| {name} | {spread(runs)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=Path, help="the folder of 03_hidato_king.txt and 04_clues_pipes.txt")
    parser.add_argument("--seeds", type=int, default=50, help="the puzzles of each kind on 8x8")
    args = parser.parse_args()
    print(f"# Clue puzzles\n\nWhole processes, measured by `scripts/puzzles.py` on {machine()}.\n")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "grid.txt"
        tables = [making(scratch, args.seeds), booklet(scratch), solving(scratch)]
        tables += [published(args.samples)] if args.samples else []
        for line in (line for table in tables for line in table):
            print(line, flush=True)


if __name__ == "__main__":
    main()
