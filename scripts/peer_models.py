"""A directed Hamiltonian cycle, stated for each peer as its own users would state it.

A model builds its solver's input and returns the search, so that no time spent in Python counts against a peer.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, count, product

import clingo
from ortools.sat.python import cp_model
from pysat.solvers import Solver  # type: ignore[import-untyped]

Arc = tuple[int, int]
# Returns the arcs of a cycle, or None if there is none.
Search = Callable[[], list[Arc] | None]


@dataclass(frozen=True)
class Graph:
    """Vertices from 0, each with its neighbours, and the arcs that the cycle must use."""

    near: list[list[int]]
    given: list[Arc]

    def arcs(self) -> list[Arc]:
        return [(u, v) for u, others in enumerate(self.near) for v in others]

    def root(self) -> int:
        return min(range(len(self.near)), key=lambda v: len(self.near[v]))


RULES = """
{ next(U,V) : arc(U,V) } = 1 :- vertex(U).
{ next(U,V) : arc(U,V) } = 1 :- vertex(V).
:- given(U,V), not next(U,V).
:- next(U,V), next(V,U).
seen(V) :- root(V).
seen(V) :- seen(U), next(U,V).
:- vertex(V), not seen(V).
#defined given/2.
#show next/2.
"""


def answer_set(graph: Graph, threads: int) -> Search:
    """Reachability from a root, which clingo's check for unfounded sets propagates. Grounding is part of the search."""
    facts = [f"vertex(0..{len(graph.near) - 1}). root({graph.root()})."]
    facts += [f"arc{arc}." for arc in graph.arcs()] + [f"given{arc}." for arc in graph.given]
    program = RULES + "\n".join(facts)

    def search() -> list[Arc] | None:
        control = clingo.Control([f"--parallel-mode={threads}"])
        control.add(program)
        control.ground()
        atoms: list[clingo.Symbol] = []
        result = control.solve(on_model=lambda model: atoms.extend(model.symbols(shown=True)))
        return (
            None if result.unsatisfiable else [(atom.arguments[0].number, atom.arguments[1].number) for atom in atoms]
        )

    return search


def circuit(graph: Graph, threads: int) -> Search:
    """CP-SAT's own circuit constraint."""
    model = cp_model.CpModel()
    used = {arc: model.new_bool_var("") for arc in graph.arcs()}
    model.add_circuit([(u, v, literal) for (u, v), literal in used.items()])
    model.add_bool_and(used[arc] for arc in graph.given)

    def search() -> list[Arc] | None:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = threads
        if solver.solve(model) == cp_model.INFEASIBLE:
            return None
        return [arc for arc, literal in used.items() if solver.value(literal)]

    return search


class Formula:
    """Clauses for Kissat, which begin by choosing one arc out of each vertex and one into it."""

    def __init__(self, graph: Graph) -> None:
        self.solver = Solver(name="kissat404")
        self.fresh: Iterator[int] = count(1)
        self.used = {arc: next(self.fresh) for arc in graph.arcs()}
        for u, others in enumerate(graph.near):
            self.exactly_one([self.used[u, v] for v in others])
            self.exactly_one([self.used[v, u] for v in others])
        self.add([-literal, -self.used[v, u]] for (u, v), literal in self.used.items() if u < v)
        self.add([self.used[arc]] for arc in graph.given)

    def add(self, clauses: Iterable[list[int]]) -> None:
        for clause in clauses:
            self.solver.add_clause(clause)

    def exactly_one(self, literals: list[int]) -> None:
        """Pairwise for a short list. A long one is folded, three literals at a time, into a new literal."""
        self.add([literals])
        rest = list(literals)
        while len(rest) > 8:
            folded = next(self.fresh)
            self.add([-a, -b] for a, b in combinations([*rest[:3], -folded], 2))
            rest = [*rest[3:], folded]
        self.add([-a, -b] for a, b in combinations(rest, 2))

    def counter(self, graph: Graph, period: int) -> list[list[int]]:
        """Gives each vertex its distance from the root modulo `period`, as one literal for each remainder."""
        root, size = graph.root(), len(graph.near)
        at = [[next(self.fresh) for _ in range(period)] for _ in graph.near]
        for literals in at:
            self.exactly_one(literals)
        self.add([[at[root][0]]])
        for (u, v), used in self.used.items():
            if v == root:
                self.add([[-used, at[u][(size - 1) % period]]])
            else:
                self.add([-used, -at[u][k - 1], at[v][k]] for k in range(period))
                self.add([-used, at[u][k - 1], -at[v][k]] for k in range(period))
        return at

    def search(self) -> list[Arc] | None:
        if not self.solver.solve():
            return None
        true = set(self.solver.get_model())
        return [arc for arc, literal in self.used.items() if literal in true]


def remainders(graph: Graph, _threads: int) -> Search:
    """A compact encoding, after Heule's Chinese remainder encoding: positions modulo a few coprime periods.

    The length of a loop that misses the root is a multiple of each period, and so longer than the board allows.
    """
    formula = Formula(graph)
    periods: list[int] = []
    for period in count(2):
        if math.prod(periods) >= len(graph.near):
            break
        if math.gcd(period, math.prod(periods)) == 1:
            periods.append(period)
            formula.counter(graph, period)
    return formula.search


def steps(graph: Graph, _threads: int) -> Search:
    """The textbook encoding, a variable for each vertex and step, with the arcs and backward clauses that speed it."""
    formula, size = Formula(graph), len(graph.near)
    at = formula.counter(graph, size)
    for step in range(size):
        formula.exactly_one([literals[step] for literals in at])
    for (u, others), step, turn in product(enumerate(graph.near), range(size), (-1, 1)):
        formula.add([[-at[u][step], *(at[v][(step + turn) % size] for v in others)]])
    return formula.search
