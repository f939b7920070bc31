"""Times whole ktour processes, and checks their tours with code that shares nothing with ktour."""

import json
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KTOUR = ROOT / "target" / "release" / "ktour"

Square = tuple[int, int]


@dataclass(frozen=True)
class Run:
    """One finished process."""

    code: int
    seconds: float
    megabytes: float
    output: str
    baseline_seconds: float | None = None


@dataclass
class Baseline:
    """Another binary to time beside ktour. The two take turns, and the least time of each counts."""

    binary: Path | None = None
    rounds: int = 1


BASELINE = Baseline()


def run_once(binary: Path, args: Sequence[str | Path]) -> Run:
    """GNU time starts the program, since a child of this process would inherit its peak memory."""
    with tempfile.TemporaryFile() as out, tempfile.NamedTemporaryFile("r") as usage:
        began = time.perf_counter()
        code = subprocess.run(
            ["time", "-qf", "%M", "-o", usage.name, binary, *args], stdout=out, check=False
        ).returncode
        seconds = time.perf_counter() - began
        out.seek(0)
        return Run(code, seconds, int(usage.read()) * 1024 / 1e6, out.read().decode())


def run(*args: str | Path) -> Run:
    """Runs ktour, and the baseline if there is one. No further round begins after two seconds."""
    if BASELINE.binary is None:
        return run_once(KTOUR, args)
    theirs: list[float] = []
    ours: list[Run] = []
    while len(ours) < BASELINE.rounds and sum(theirs) + sum(result.seconds for result in ours) < 2:
        theirs.append(run_once(BASELINE.binary, args).seconds)
        ours.append(run_once(KTOUR, args))
    return replace(min(ours, key=lambda result: result.seconds), baseline_seconds=min(theirs))


def succeed(*args: str | Path) -> Run:
    """Runs ktour, and raises unless it exits with 0."""
    result = run(*args)
    if result.code != 0:
        raise SystemExit(f"ktour {args} ended with {result.code}: {result.output[:300]}")
    return result


def solve_to_null(*args: str | Path) -> Run:
    """Finds and verifies a tour, and writes its moves to nowhere."""
    return succeed("solve", *args, "--format=moves", "-o", os.devnull)


@dataclass(frozen=True)
class Question:
    """A flat board and the demands on its tour. Squares count from 1."""

    rows: int
    cols: int
    holes: frozenset[Square] = field(default_factory=frozenset)
    closed: bool = False
    start: Square | None = None
    end: Square | None = None
    leap: tuple[int, int] = (1, 2)

    def as_map(self) -> str:
        cols = range(1, self.cols + 1)
        return "".join("".join(".#"[(r, c) in self.holes] for c in cols) + "\n" for r in range(1, self.rows + 1))

    def flags(self) -> list[str]:
        pairs = {"--start": self.start, "--end": self.end, "--piece": self.leap}
        return ["--closed"] * self.closed + [f"{flag}={at[0]},{at[1]}" for flag, at in pairs.items() if at]

    def is_tour(self, tour: Sequence[Square]) -> bool:
        squares = {(r, c) for r in range(1, self.rows + 1) for c in range(1, self.cols + 1)} - self.holes
        moves = zip(tour, [*tour[1:], *tour[: self.closed]], strict=False)
        return (
            len(tour) == len(squares)
            and set(tour) == squares
            and self.start in (None, tour[0])
            and self.end in (None, tour[-1])
            and all(sorted((abs(a[0] - b[0]), abs(a[1] - b[1]))) == sorted(self.leap) for a, b in moves)
        )

    def ask(self, expected: bool, *flags: str | Path, board: Path | None = None) -> Run:
        """Runs `ktour solve`, and raises unless the answer is `expected` and any tour is right."""
        with tempfile.NamedTemporaryFile("w") as file:
            if self.holes and not board:
                file.write(self.as_map())
                file.flush()
            name = board or (file.name if self.holes else f"{self.rows}x{self.cols}")
            result = run("solve", name, "--format=json", "--timeout=120", *self.flags(), *flags)
        answer = json.loads(result.output)
        tour = [(row, col) for row, col in answer.get("tour", [])]
        if answer["status"] != ("found" if expected else "none") or (expected and not self.is_tour(tour)):
            raise SystemExit(f"wrong answer for {self.rows}x{self.cols} {self.flags()} {flags}: {result.output[:300]}")
        return result


def scatter_holes(side: int, share: float, seed: int) -> frozenset[Square]:
    """Random holes, as many of each colour, that leave every square near them three knight's moves or more."""
    rng = random.Random(seed)
    holes: set[Square] = set()
    leaps = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]

    def near(at: Square) -> list[Square]:
        cells = [(at[0] + a, at[1] + b) for a, b in leaps]
        return [cell for cell in cells if min(cell) >= 1 and max(cell) <= side and cell not in holes]

    while len(holes) < int(side * side * share / 2) * 2:
        cell = (rng.randint(1, side), rng.randint(1, side))
        if sum(cell) % 2 == len(holes) % 2 and all(len(near(other)) > 3 for other in near(cell)):
            holes.add(cell)
    return frozenset(holes)


def machine() -> str:
    """The processor and its cores, for the head of a table."""
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.split(":")[1].strip() for line in lines if line.startswith("model name")), "unknown processor")
    return f"{model}, {os.cpu_count()} cores"
