"""Finding a tour, the best tour or the longest path."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._picture import Drawable
from ._problem import Problem, problem_of
from ._proof import Proof
from ._result import Result, unlisted
from ._tour import Tour
from ._types import Board, SolveKeywords, Square, Unpack


class Obstruction(Drawable):
    """What to point at to show why there is no tour. After a complete search there may be nothing.

    Attributes:
        problem: The problem that has no tour.
        reason: Why, in words.
    """

    def __init__(self, problem: Problem, reason: str, witness: _native.Witness) -> None:
        self.problem, self.reason, self._witness = problem, reason, witness

    @property
    def groups(self) -> list[tuple[str, list[Square]]]:
        """Sets of squares, each after a label that says what they are. The set at fault comes first."""
        return self._marks[0]

    @property
    def forced_moves(self) -> list[tuple[Square, Square]]:
        """Moves that every tour would have to make."""
        return self._marks[1]

    def __repr__(self) -> str:
        return f"<Obstruction: {self.reason}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Obstruction) and (self.problem, self.reason) == (other.problem, other.reason)

    def __hash__(self) -> int:
        return hash((self.problem, self.reason))

    def __getstate__(self) -> dict[str, object]:
        return {"problem": self.problem, "reason": self.reason, "_marks": self._marks}

    @cached_property
    def _marks(self) -> list[list[Any]]:
        return self._witness.marks(self.problem._native)

    def _draw(self, keywords: dict[str, Any]) -> bytes:
        return _native.draw_obstruction(self.problem._native, self.reason, self._marks, keywords)


@dataclass(frozen=True, kw_only=True, repr=False)
class Answer(Result, Drawable):
    """The result of `solve`. Its picture shows the tour or the obstruction.

    Attributes:
        problem: What was asked.
        tour: The verified tour, if one was found.
        engine: The method that settled it, unless a quick test did.
        evidence: What stands behind "none": "checked-proof", "checked-witness", "complete-search", or "unverified"
            for the word of an outside solver.
        obstruction: The squares and moves that show why there is no tour.
        proof: The proof that there is none, if one was asked for.
        completable: How many squares of ``begin`` can be kept, if no tour has them all.
        walk: The longest walk of the Warnsdorff engine, if that gave up.
        value, bound, optimal: With ``optimize`` or ``longest``, the tour's value, one that none can beat, and whether
            the tour is proven to be the best.
        stats: With ``stats``, the seconds of each phase and the engine's counters.
    """

    problem: Problem = unlisted()
    tour: Tour | None = None
    engine: str | None = None
    evidence: str | None = unlisted()
    obstruction: Obstruction | None = unlisted()
    proof: Proof | None = unlisted()
    completable: int | None = None
    walk: Tour | None = None
    value: float | None = None
    bound: float | None = None
    optimal: bool | None = None
    stats: dict[str, float] | None = unlisted()

    def _draw(self, keywords: dict[str, Any]) -> bytes | None:
        shown = self.tour or self.obstruction or self.walk
        return None if shown is None else shown._draw(keywords)


def solve(
    board: Board,
    *,
    proof: bool = False,
    optimize: Literal["turns", "crossings", "distance", "edges-last"] | None = None,
    longest: bool = False,
    stats: bool = False,
    **keywords: Unpack[SolveKeywords],
) -> Answer:
    """Finds a tour of a board or a Hamiltonian path of a graph, or the reason that there is none.

    Args:
        board: A size, an array, a file or a graph. `Problem` describes them, and ``closed``, ``start``, ``piece`` and
            the other keywords that state a problem.
        proof: If there is no tour, give a checked `Proof` of that.
        optimize: Look for the tour with the least of this, for 10 seconds unless ``timeout`` says otherwise.
        longest: Look likewise for the longest path, or with ``closed`` the longest cycle.
        stats: Give the time of each phase, and the engine's counters.

    Keywords:
        timeout: The seconds after which the answer is "unknown".
        memory: The most bytes that the search may be estimated to need, as a number or as text such as "8G".
        threads: The most threads to search on. The default is all the cores.
        seed: Decides every random choice. One thread and one seed always give the same tour.
        engine, encoding, amo, break_symmetry, solver, solver_cmd, warm_start, tie_break, attempts, no_presolve: The
            method, as for the program's flags.
    """
    unread: dict[str, Any] = {"proof": proof, "optimize": optimize, "longest": longest, "stats": stats, **keywords}
    problem = problem_of(board, unread)
    fields = _native.find_tour(problem._native, unread)
    for name in ("tour", "walk"):
        if fields.get(name) is not None:
            fields[name] = Tour(fields[name], problem)
    if fields["status"] == "none":
        fields["obstruction"] = Obstruction(problem, fields["reason"], fields["obstruction"])
        fields["proof"] = fields["proof"] and Proof(fields["proof"], problem)
    return Answer(problem=problem, **fields)
