#!/usr/bin/env python3
"""Has VeriPB check the certificates of infeasible problems, and prints results/certificates.md. Needs GNU time.

VeriPB is taken from PATH, or from where scripts/test.sh installs it.
"""

import argparse
import shutil
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from graphs import Graph, flower, petersen
from harness import ROOT, machine, run, run_once, succeed
from speed import ASP_TOURS, read_questions

VERIPB = Path(shutil.which("veripb") or ROOT / "target" / "tools" / "bin" / "veripb")

NAMED = {
    "Closed 4×100": "4x100 --closed",
    "Closed 4×1000": "4x1000 --closed",
    "Open 11×11, giraffe": "11 --piece giraffe",
    "Open 13×13, zebra": "13 --piece zebra",
    "Open 24×24, (2,7)-leaper": "24 --piece 2,7",
    "Closed 8×8, `rot90`": "8 --closed --invariant rot90",
    "Closed 8×8, `mirror`": "8 --closed --invariant mirror",
    "Closed 12×12, `rot90`": "12 --closed --invariant rot90",
}

Problem = Sequence[str | Path]


@dataclass(frozen=True)
class Certified:
    """The sizes of a certificate in megabytes, and the seconds to write it and to check it."""

    formula: float
    proof: float
    writing: float
    checking: float


def certify(problem: Problem, folder: Path) -> Certified:
    """Raises unless the problem has no tour and VeriPB agrees."""
    if run("solve", *problem, "--proof", folder / "none.proof").code != 1:
        raise SystemExit(f"{problem} was not refuted")
    writing = succeed("check", folder / "none.proof", "--strict", "--veripb", folder, "--board", *problem)
    files = [folder / "formula.opb", folder / "proof.pbp"]
    checking = run_once(VERIPB, files)
    if checking.code != 0 or not checking.output.endswith("s VERIFIED UNSATISFIABLE\n"):
        raise SystemExit(f"VeriPB rejects the certificate of {problem}")
    formula, proof = (file.stat().st_size / 1e6 for file in files)
    return Certified(formula, proof, writing.seconds, checking.seconds)


def from_graph(graph: Graph, folder: Path) -> Iterator[Problem]:
    (folder / "graph.txt").write_text("".join(f"{a} {b}\n" for a, b in graph.edges))
    yield [folder / "graph.txt", "--closed"]


def from_questions(path: Path, folder: Path) -> Iterator[Problem]:
    for question, has_tour in read_questions(path):
        if not has_tour:
            (folder / "board.txt").write_text(question.as_map())
            yield [folder / "board.txt", *question.flags()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--asp", type=Path, help="the folder of the ASP Competition's boards")
    parser.add_argument("--questions", type=Path, help="a file of questions with known answers")
    args = parser.parse_args()
    print(f"# Certificates\n\nMeasured by `scripts/certificates.py` on {machine()}. VeriPB accepted each one.")
    print("For a set, a figure is the median and then the most. Writing includes any search for another proof.\n")
    print("| Problem | Count | Formula, MB | Proof, MB | Writing, s | VeriPB, s |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows: dict[str, Iterator[Problem]] = {title: iter([flags.split()]) for title, flags in NAMED.items()}
        rows["Petersen graph"] = from_graph(petersen(5), folder)
        rows |= {graph.name: from_graph(graph, folder) for graph in [petersen(23), petersen(47), flower(9), flower(13)]}
        if args.questions:
            rows["Mixed questions without a tour"] = from_questions(args.questions, folder)
        if args.asp:
            boards = [path for path in sorted(args.asp.glob("*.asp")) if int(path.stem) not in ASP_TOURS]
            rows["ASP Competition boards without a tour"] = ([path, "--closed"] for path in boards)
        for title, problems in rows.items():
            results = [vars(certify(problem, folder)).values() for problem in problems]
            columns = zip(*results, strict=True)
            cells = [f"{statistics.median(it):.3f}" + f", {max(it):.3f}" * (len(it) > 1) for it in columns]
            print(f"| {title} | {len(results)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
