#!/usr/bin/env python3
"""Times `ktour slide` as a whole process, checks its answers, and prints results/sliding.md. Needs GNU time."""

import argparse
import csv
import json
import statistics
import tempfile
from pathlib import Path

from harness import KTOUR, Run, machine, run_once, succeed

KLOTSKI_GOAL = "..../..../..../.AA./.AA."
CLASSICS = [("Klotski", "BAAC/BAAC/DEEF/DGHF/I..J", 81), ("Super Century", "BCDE/AAFE/AAFG/.HHG/.IJJ", 138)]

# A and B always share a row and cannot pass, so the goal is out of reach and every position must be seen.
LARGE = ("A12CCC/A345C6/A789ab/AABcde/f.BBDD/..B.DD", "B...A./BB..A./B...A./....AA/....../......")


def slide(text: str, *flags: str, binary: Path = KTOUR) -> Run:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(text)
        file.flush()
        return run_once(binary, ["slide", file.name, "--format=json", *flags])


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


def random_trays(path: Path, release: Path | None) -> None:
    """Solves each tray in any number of moves, and in the fewest beside the release."""
    rows = list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))
    texts = [f"{row['start']}\n\n{row['goal']}" for row in rows]
    binaries = {"ktour": KTOUR} | ({"the release": release} if release else {})
    fewest = [int(row["fewest_moves"] or 0) for row in rows]
    solved = dict.fromkeys(binaries, 0)
    for index, text in enumerate(texts):
        for name, binary in binaries.items():
            if moves := json.loads(slide(text, "--timeout=2", binary=binary).output).get("moves"):
                if fewest[index] not in (0, moves):
                    raise SystemExit(f"{name} takes {moves} moves and not {fewest[index]} on\n{text}")
                fewest[index] = moves
                solved[name] += 1
    runs = [slide(text, "--any") for text in texts]
    answers = [json.loads(result.output) for result in runs]
    if [answer["status"] for answer in answers] != [row["answer"] for row in rows]:
        raise SystemExit("--any has a wrong answer")
    ratios = [answer["moves"] / least for answer, least in zip(answers, fewest, strict=True) if least]
    times = [result.seconds for result in runs]
    print(
        f"\n## Random trays\n\nThe {len(rows)} trays of 6×6 and 7×7 in `{path.name}`.\n\n| Measure | Value |\n|---|--:|"
    )
    for name, count in solved.items():
        print(f"| Solved in the fewest moves within 2 s, by {name} | {count} |")
    print(f"| `--any`: median and slowest time | {statistics.median(times):.2f} s, {max(times):.2f} s |")
    spread = f"{statistics.median(ratios):.2f}, {max(ratios):.2f}"
    print(f"| `--any`: median and worst length over the fewest, on the {len(ratios)} where that is known | {spread} |")


def new_trays() -> None:
    print("\n## New trays\n\n`--generate SIZE --moves RANGE --count 5`, over five seeds. Each is solved again.\n")
    print("| Size | Moves | Median | Slowest |\n|---|---|--:|--:|")
    for size, moves in [("5x4", "40..80"), ("6x6", "40..80"), ("8x8", "40..80")]:
        flags = ["--generate", size, "--moves", moves, "--count=5", "--format=json"]
        runs = [succeed("slide", *flags, f"--seed={100 * seed}") for seed in range(5)]
        for line in (line for result in runs for line in result.output.splitlines()):
            expect("a new tray", slide(line), json.loads(line)["moves"])
        times = [result.seconds for result in runs]
        print(f"| {size} | {moves} | {statistics.median(times):.1f} s | {max(times):.1f} s |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lengths", type=Path, help="a TSV of name, start, goal, piece, moves, slides and steps")
    parser.add_argument("--trays", type=Path, help="a TSV of start, goal, answer and fewest_moves")
    parser.add_argument("--release", type=Path, help="an earlier binary, to run beside this one on those trays")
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
    if args.trays:
        random_trays(args.trays, args.release)
    new_trays()


if __name__ == "__main__":
    main()
