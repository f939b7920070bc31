#!/usr/bin/env python3
"""Times `ktour slide` as a whole process, checks its answers, and prints results/sliding.md. Needs GNU time."""

import argparse
import csv
import json
import statistics
import tempfile
from pathlib import Path

from harness import Run, machine, run

KLOTSKI_GOAL = "..../..../..../.AA./.AA."
CLASSICS = [("Klotski", "BAAC/BAAC/DEEF/DGHF/I..J", 81), ("Super Century", "BCDE/AAFE/AAFG/.HHG/.IJJ", 138)]

# A and B always share a row and cannot pass, so the goal is out of reach and every position must be seen.
LARGE = ("A12CCC/A345C6/A789ab/AABcde/f.BBDD/..B.DD", "B...A./BB..A./B...A./....AA/....../......")


def slide(text: str, *flags: str) -> Run:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        return run("slide", file.name, "--format=json", *flags)


def expect(name: str, result: Run, moves: int | None) -> Run:
    """Raises unless the answer has that many moves, or for None is a proof by exhaustion."""
    answer = json.loads(result.output)
    if answer.get("moves") != moves or (moves is None and answer["code"] != "exhausted"):
        raise SystemExit(f"wrong answer for {name}: {result.output[:200]}")
    return result


def report(name: str, runs: list[Run]) -> None:
    answer = json.loads(runs[0].output)
    seconds, megabytes = statistics.median(each.seconds for each in runs), max(each.megabytes for each in runs)
    positions = answer["positions"]
    rates = f"{positions / seconds / 1e6:.1f} million | {megabytes * 1e6 / positions:.1f}" if positions > 1e6 else " | "
    print(f"| {name} | {answer.get('moves', 'none')} | {positions:,} | {seconds:.3f} s | {rates} |", flush=True)


def check_lengths(path: Path) -> int:
    """Checks every length of a table, and says how many there are."""
    count = 0
    for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
        text = row["start"] if row["piece"] == "car" else f"{row['start']}\n\n{row['goal']}"
        flags = ["--piece=knight"] * (row["piece"] == "knight")
        for metric in (metric for metric in ("moves", "slides", "steps") if row[metric] != "-"):
            moves = None if row[metric] == "none" else int(row[metric])
            expect(row["name"], slide(text, f"--metric={metric}", *flags), moves)
            count += 1
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lengths", type=Path, help="a TSV of name, start, goal, piece, moves, slides and steps")
    args = parser.parse_args()
    print(f"# Sliding puzzles\n\nMeasured by `scripts/sliding.py` on {machine()}: medians of whole processes.\n")
    print("| Puzzle | Moves | Positions | Time | Positions a second | Bytes a position |\n|---|--:|--:|--:|--:|--:|")
    for name, start, moves in CLASSICS:
        report(name, [expect(name, slide(f"{start}\n\n{KLOTSKI_GOAL}"), moves) for _ in range(11)])
    made = slide(f"{CLASSICS[0][1]}\n\n{KLOTSKI_GOAL}", "--hardest")
    expect("the hardest Klotski", slide(made.output), json.loads(made.output)["moves"])
    report("`--hardest` from Klotski", [made])
    for metric in ("moves", "steps"):
        name = f"6×6 with L and T pieces, exhausted by `{metric}`"
        report(name, [expect(name, slide("\n\n".join(LARGE), f"--metric={metric}"), None)])
    if args.lengths:
        print(f"\nAll {check_lengths(args.lengths)} known lengths of `{args.lengths.name}` are reproduced.")


if __name__ == "__main__":
    main()
