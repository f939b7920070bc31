#!/usr/bin/env python3
"""Times the release binary on Hamiltonian cycles of graphs, and prints results/graphs.md.

Every cycle is checked independently, and every none by `ktour check`. Needs GNU time.
"""

import argparse
import json
import random
import re
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Run, machine, run, run_once, succeed

Edge = tuple[int, int]


@dataclass(frozen=True)
class Graph:
    """An undirected graph whose vertices count from 1."""

    name: str
    edges: list[Edge]
    fixed: Sequence[Edge] = ()

    @classmethod
    def read(cls, path: Path) -> "Graph":
        """A DIMACS file, or a TSPLIB list of edges."""
        plain, _, fixed = path.read_text().partition("FIXED_EDGES")
        line = re.compile(r"^e?[ \t]*(\d+)[ \t]+(\d+)[ \t]*$", re.MULTILINE)
        edges, must = ([(int(a), int(b)) for a, b in line.findall(text)] for text in (plain, fixed))
        return cls(path.stem, edges + must, must)

    def order(self) -> int:
        return max(map(max, self.edges))

    def shuffled(self, seed: int) -> "Graph":
        rng, names = random.Random(seed), list(range(1, self.order() + 1))
        rng.shuffle(names)
        edges, fixed = ([(names[a - 1], names[b - 1]) for a, b in part] for part in (self.edges, self.fixed))
        rng.shuffle(edges)
        return Graph(self.name, edges, fixed)

    def as_tsplib(self) -> str:
        edges, fixed = ("".join(f"{a} {b}\n" for a, b in part) for part in (self.edges, self.fixed))
        head = f"NAME : {self.name}\nTYPE : HCP\nDIMENSION : {self.order()}\nEDGE_DATA_FORMAT : EDGE_LIST\n"
        return f"{head}EDGE_DATA_SECTION\n{edges}-1\n" + (f"FIXED_EDGES :\n{fixed}-1\n" if fixed else "") + "EOF\n"

    def is_cycle(self, tour: list[int]) -> bool:
        used = set(map(frozenset, zip(tour, tour[1:] + tour[:1], strict=True)))
        visits_all = sorted(tour) == list(range(1, self.order() + 1))
        return visits_all and set(map(frozenset, self.fixed)) <= used <= set(map(frozenset, self.edges))

    def seconds(
        self, limit: float, threads: int, *, has_cycle: bool = True, binary: Path | None = None
    ) -> float | None:
        """The time to the right answer, or None at the limit."""
        result = self.solve(limit, threads, has_cycle=has_cycle, binary=binary)
        return None if result.code == 3 else result.seconds

    def solve(self, limit: float, threads: int, *, has_cycle: bool = True, binary: Path | None = None) -> Run:
        """Runs `ktour solve`, with another `binary` if one is given. A wrong answer raises."""
        with tempfile.TemporaryDirectory() as folder:
            file, proof = Path(folder, "graph.hcp"), Path(folder, "none.proof")
            file.write_text(self.as_tsplib())
            flags = [f"--timeout={limit}", f"--threads={threads}", *[f"--proof={proof}"] * (not has_cycle)]
            command = ["solve", str(file), "--closed", "--format=json", *flags]
            result = run_once(binary, command) if binary else run(*command)
            answer = json.loads(result.output)
            if answer["status"] == "unknown":
                return result
            if answer["status"] == "none" and not has_cycle:
                succeed("check", proof, "--board", file, "--closed")
            elif answer["status"] != "found" or not has_cycle or not self.is_cycle(answer["tour"]):
                raise SystemExit(f"wrong answer for {self.name}: {result.output[:300]}")
            return result


def petersen(n: int) -> Graph:
    edges = [edge for i in range(n) for edge in ((i, (i + 1) % n), (i, n + i), (n + i, n + (i + 2) % n))]
    return Graph(f"GP({n}, 2)", [(a + 1, b + 1) for a, b in edges])


def flower(n: int) -> Graph:
    edges = [(i, k * n + i) for i in range(n) for k in (1, 2, 3)] + [(n + i, n + (i + 1) % n) for i in range(n)]
    edges += [(2 * n + i, 2 * n + (i + 1) % (2 * n)) for i in range(2 * n)]
    return Graph(f"flower snark J{n}", [(a + 1, b + 1) for a, b in edges])


def cubic(n: int) -> Graph:
    """A uniformly random simple cubic graph."""
    rng, ends = random.Random(0), [vertex for vertex in range(1, n + 1) for _ in range(3)]
    while True:
        rng.shuffle(ends)
        edges = {(min(a, b), max(a, b)) for a, b in zip(ends[::2], ends[1::2], strict=True) if a != b}
        if 2 * len(edges) == len(ends):
            return Graph(f"random cubic, {n:,} vertices", sorted(edges))


def without_cycles() -> list[Graph]:
    return [petersen(5), petersen(101), flower(51)]


def load(folder: Path | None) -> list[Graph]:
    """The graphs of a folder, in the order of the numbers in their names."""
    paths = [*folder.glob("*.col"), *folder.glob("*.hcp")] if folder else []
    if folder and not paths:
        raise SystemExit(f"{folder} has no .col or .hcp file")
    paths.sort(key=lambda path: (int(re.sub(r"\D", "", path.stem) or 0), path.stem))
    return [Graph.read(path) for path in paths]


def show(seconds: float | None, limit: float) -> str:
    return f"over {limit:g} s" if seconds is None else f"{seconds:.3f} s"


def singles(graphs: Sequence[tuple[Graph, bool]]) -> Iterator[str]:
    yield "| Graph | Answer | Two threads | One thread |\n|---|---|--:|--:|"
    for graph, has_cycle in graphs:
        times = " | ".join(show(graph.seconds(10, threads, has_cycle=has_cycle), 10) for threads in (2, 1))
        yield f"| {graph.name} | {'a cycle' if has_cycle else 'none, with a checked proof'} | {times} |"


def challenge(graphs: Sequence[Graph], limit: float) -> Iterator[str]:
    limits = {2: limit, 1: 10.0}
    times = {threads: [graph.seconds(most, threads) for graph in graphs] for threads, most in limits.items()}
    marks = sorted({1, 10, limit})
    yield f"\n## {len(graphs)} graphs of the FHCP Challenge Set\n"
    yield f"| Threads | {' | '.join(f'Solved in {mark:g} s' for mark in marks)} | Median |"
    yield "|--:" * (len(marks) + 2) + "|"
    for threads, most in limits.items():
        found = [float("inf") if seconds is None else seconds for seconds in times[threads]]
        counts = [str(sum(seconds <= mark for seconds in found)) if mark <= most else "" for mark in marks]
        yield f"| {threads} | {' | '.join(counts)} | {statistics.median(found):.3f} s |"
    yield "\nThose that took over a second:\n\n| Graph | Vertices | Two threads | One thread |\n|---|--:|--:|--:|"
    for graph, two, one in zip(graphs, times[2], times[1], strict=True):
        if two is None or one is None or max(two, one) > 1:
            yield f"| {graph.name} | {graph.order()} | {show(two, limit)} | {show(one, 10)} |"


def hardest(graphs: Sequence[Graph], limit: float, release: Path | None) -> Iterator[str]:
    """The release gets a sixth of the time, since it seldom gains by more."""
    yield f"\n## {len(graphs)} of its hardest graphs\n\nOn two threads.\n"
    yield "| Graph | Vertices | Time |" + " Release |" * bool(release) + "\n|---|--:|--:|" + "--:|" * bool(release)
    for graph in graphs:
        row = f"| {graph.name} | {graph.order()} | {show(graph.seconds(limit, 2), limit)} |"
        yield row + (f" {show(graph.seconds(limit / 6, 2, binary=release), limit / 6)} |" if release else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fhcp", type=Path, help="a folder of FHCP graphs, as .col or .hcp files")
    parser.add_argument("--hard", type=Path, help="a folder of further FHCP graphs, each to have a row")
    parser.add_argument("--release", type=Path, help="the released binary, to time beside ktour on those")
    parser.add_argument("--tsplib", type=Path, help="a folder of TSPLIB's .hcp files")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="number the vertices at random")
    parser.add_argument("--limit", type=float, default=60, help="seconds for an FHCP graph on two threads")
    args = parser.parse_args()

    def numbered(graph: Graph) -> Graph:
        return graph if args.shuffle is None else graph.shuffled(args.shuffle)

    tsplib, fhcp = ([numbered(graph) for graph in load(folder)] for folder in (args.tsplib, args.fhcp))
    refuted = [(numbered(graph), False) for graph in without_cycles()]
    order = "" if args.shuffle is None else " The vertices are shuffled."
    print(f"Measured on {machine()}. Times are of the whole `ktour solve --closed`.{order}\n")
    print(*singles([(graph, True) for graph in (*tsplib, cubic(100_000))] + refuted), sep="\n", flush=True)
    if fhcp:
        print(*challenge(fhcp, args.limit), sep="\n")
    if args.hard:
        print(*hardest([numbered(graph) for graph in load(args.hard)], args.limit, args.release), sep="\n")


if __name__ == "__main__":
    main()
