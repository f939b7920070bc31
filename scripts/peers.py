#!/usr/bin/env python3
"""Runs ktour, clingo, OR-Tools CP-SAT and Kissat on the same closed tours, and prints the table of results/peers.md.

Every tour is checked, and answers that disagree stop the run. Needs GNU time and the packages of requirements.txt.
The variable KTOUR names another binary than the release build.
"""

import argparse
import json
import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from itertools import product
from multiprocessing.connection import Connection
from pathlib import Path

import harness
import peer_models
from harness import Square, machine, run, scatter_holes
from peer_models import Graph, Search

# Past this, Python takes longer to write the step encoding than any solver is given.
STEP_SQUARES = 200


@dataclass(frozen=True)
class Board:
    """A closed tour to find. A board with given moves is square, as the ASP form demands."""

    name: str
    rows: int
    cols: int
    holes: frozenset[Square] = frozenset()
    leap: tuple[int, int] = (1, 2)
    cylinder: bool = False
    given: tuple[tuple[Square, Square], ...] = ()

    def squares(self) -> list[Square]:
        return [at for at in product(range(1, self.rows + 1), range(1, self.cols + 1)) if at not in self.holes]

    def graph(self) -> Graph:
        index = {at: number for number, at in enumerate(self.squares())}
        leaps = [(a * s, b * t) for a, b in (self.leap, self.leap[::-1]) for s, t in product((-1, 1), repeat=2)]

        def near(row: int, col: int) -> list[int]:
            cells = {(row + a, (col + b - 1) % self.cols + 1 if self.cylinder else col + b) for a, b in leaps}
            return sorted(index[cell] for cell in cells if cell in index)

        return Graph([near(*at) for at in index], [(index[a], index[b]) for a, b in self.given])

    def text(self) -> str:
        if not self.given:
            return harness.Question(self.rows, self.cols, self.holes).as_map()
        holes = "".join(f"forbidden{at}." for at in sorted(self.holes))
        return f"size({self.rows}).{holes}" + "".join(f"givenmove{a + b}." for a, b in self.given)

    def is_tour(self, tour: list[Square]) -> bool:
        """Works from the coordinates, so that a fault in `graph` cannot hide a wrong tour."""

        def is_leap(a: Square, b: Square) -> bool:
            across = abs(a[1] - b[1])
            ways = (across, self.cols - across) if self.cylinder else (across,)
            return any(sorted((abs(a[0] - b[0]), way)) == sorted(self.leap) for way in ways)

        moves = set(zip(tour, tour[1:] + tour[:1], strict=True))
        return sorted(tour) == self.squares() and moves >= set(self.given) and all(is_leap(*move) for move in moves)


def wazir(letter: str, side: int, holes: list[Square], moves: list[tuple[int, int, int, int]]) -> Board:
    name = f"wazir {letter}: {side}×{side} cylinder, holes and given moves"
    return Board(name, side, side, frozenset(holes), (0, 1), True, tuple((move[:2], move[2:]) for move in moves))


BOARDS = [
    Board("8×8", 8, 8),
    Board("12×12", 12, 12),
    Board("30×30", 30, 30),
    Board("100×100", 100, 100),
    Board("14×14, 10% holes", 14, 14, scatter_holes(14, 0.1, 0)),
    Board("50×50, 10% holes", 50, 50, scatter_holes(50, 0.1, 0)),
    Board("giraffe, 10×10", 10, 10, leap=(1, 4)),
    Board("zebra, 12×12", 12, 12, leap=(2, 3)),
    Board("zebra, 20×20", 20, 20, leap=(2, 3)),
    Board("4×20", 4, 20),
    # These three were picked from random boards because ktour is slow on them.
    wazir("A", 8, [(1, 1), (3, 1), (3, 2), (8, 1)], [(1, 2, 2, 2), (3, 4, 3, 5), (3, 5, 2, 5), (8, 3, 8, 2)]),
    wazir("B", 10, [(2, 7), (4, 1), (5, 7), (6, 10)], [(1, 4, 1, 3), (3, 2, 3, 1), (3, 8, 3, 9), (7, 1, 6, 1)]),
    wazir(
        "C",
        10,
        [(2, 3), (3, 3), (5, 4), (7, 2), (7, 5), (8, 8)],
        [(1, 4, 2, 4), (2, 10, 3, 10), (3, 1, 2, 1), (6, 5, 6, 6), (9, 9, 10, 9)],
    ),
]


@dataclass(frozen=True)
class Answer:
    """A tour, or None where the solver says that there is none."""

    tour: list[Square] | None
    seconds: float


# In place of an answer, a solver may return the reason that it has none.
Solver = Callable[[Board, float, int], Answer | str]


def ktour(flags: list[str], board: Board, limit: float, threads: int) -> Answer | str:
    problem = ["--closed", f"--piece={board.leap[0]},{board.leap[1]}", *["--wrap=cols"] * board.cylinder]
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(board.text())
        file.flush()
        result = run(
            "solve", file.name, "--format=json", f"--timeout={limit}", f"--threads={threads}", *problem, *flags
        )
    answer = json.loads(result.output)
    if result.code in (0, 1):
        return Answer([(row, col) for row, col in answer["tour"]] if result.code == 0 else None, result.seconds)
    reasons = {"timeout": f"over {limit:g}", "memory": "out of memory", "too-large": "too large"}
    if answer["code"] not in reasons:
        raise SystemExit(f"ktour failed on {board.name}: {result.output}")
    return reasons[answer["code"]]


def work(model: Callable[[], Search], parent: Connection) -> None:
    search = model()
    parent.send("built")
    began = time.perf_counter()
    arcs = search()
    parent.send((arcs, time.perf_counter() - began))


def peer(model: Callable[[Graph, int], Search], board: Board, limit: float, threads: int) -> Answer | str:
    squares = board.squares()
    reader, writer = multiprocessing.Pipe(duplex=False)
    build = partial(model, board.graph(), threads)
    child = multiprocessing.get_context("fork").Process(target=work, args=(build, writer))
    child.start()
    writer.close()
    try:
        reader.recv()
        if not reader.poll(limit):
            return f"over {limit:g}"
        arcs, seconds = reader.recv()
    except EOFError:
        raise SystemExit(f"the model '{model.__name__}' crashed on {board.name}") from None
    finally:
        child.kill()
        child.join()
    if arcs is None:
        return Answer(None, seconds)
    after, order = dict(arcs), [0]
    while len(order) < len(squares):
        order.append(after[order[-1]])
    return Answer([squares[vertex] for vertex in order], seconds)


def on_small_boards(solve: Solver) -> Solver:
    return lambda board, limit, threads: (
        solve(board, limit, threads) if len(board.squares()) <= STEP_SQUARES else "not run"
    )


SOLVERS: dict[str, Solver] = {
    "ktour": partial(ktour, []),
    "clingo": partial(peer, peer_models.answer_set),
    "CP-SAT": partial(peer, peer_models.circuit),
    "Kissat, remainders": partial(peer, peer_models.remainders),
    "Kissat, steps": on_small_boards(partial(peer, peer_models.steps)),
    "ktour, `step` alone": on_small_boards(partial(ktour, ["--encoding=step", "--no-presolve"])),
}


def row(board: Board, limit: float, threads: int) -> str:
    results = {name: solve(board, limit, threads) for name, solve in SOLVERS.items()}
    answers = {name: result for name, result in results.items() if isinstance(result, Answer)}
    for name, answer in answers.items():
        if answer.tour is not None and not board.is_tour(answer.tour):
            raise SystemExit(f"{name} gave a wrong tour of {board.name}")
    verdicts = {name: "no" if answer.tour is None else "yes" for name, answer in answers.items()}
    if len(set(verdicts.values())) > 1:
        raise SystemExit(f"the solvers disagree on whether {board.name} has a tour: {verdicts}")
    best = min(answers.values(), key=lambda answer: answer.seconds, default=None)

    def cell(result: Answer | str) -> str:
        if isinstance(result, str):
            return result
        return f"**{result.seconds:.3f}**" if result is best else f"{result.seconds:.3f}"

    return f"| {board.name} | {next(iter(verdicts.values()), 'unknown')} | {' | '.join(map(cell, results.values()))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=3, help="seconds for each run (default 3)")
    parser.add_argument("--threads", type=int, default=2, help="for the solvers that can use several (default 2)")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the boards whose names contain this")
    args = parser.parse_args()
    boards = [board for board in BOARDS if args.only in board.name]
    if not boards or args.timeout <= 0 or args.threads < 1:
        parser.error("--only must match a board, and --timeout and --threads must be positive")
    harness.KTOUR = Path(os.environ.get("KTOUR") or harness.KTOUR)
    if not harness.KTOUR.is_file():
        parser.error(f"{harness.KTOUR} is missing: run `cargo build --release`")
    packages = ", ".join(f"{name} {version(name)}" for name in ("clingo", "ortools", "python-sat"))
    print(f"Seconds to find or refute a closed tour, from one run each on {machine()}. The fastest is in bold.")
    print("ktour's time is its whole process. A peer's leaves out starting Python and building the model.")
    print(f"ktour, clingo and CP-SAT may use {args.threads} threads; Kissat and `step` use one.")
    print(f"The peers are from {packages}, which holds Kissat 4.0.4.")
    print(f"The step encodings are not run on more than {STEP_SQUARES} squares.\n")
    print(f"| Board | Tour | {' | '.join(SOLVERS)} |\n|---|---|{'--:|' * len(SOLVERS)}")
    for board in boards:
        print(row(board, args.timeout, args.threads), flush=True)


if __name__ == "__main__":
    main()
