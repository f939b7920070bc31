"""Sliding-block puzzles, Rush Hour and knight swaps."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from . import _native
from ._picture import Drawable
from ._puzzle import seed_or_drawn
from ._result import Result, unlisted, warn
from ._types import Limits, Metric, Source, Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class SlideAnswer(Result, Drawable):
    """The result of `slide` or `make_tray`. As a page, its picture plays the solution.

    Attributes:
        moves: The length of the solution.
        metric: What was counted as one move.
        optimal: Whether no solution is shorter.
        bound: No solution has fewer moves than this.
        solution: For each move, the name of the piece and the cells that its first cell passes through.
        positions: How many positions the search reached.
        seed: The seed that makes a new tray again.
        tray: The puzzle as text that `slide` reads. With ``hardest`` it has the new start.
        json: The answer as the program prints it, but counting from 0 and without its time.
    """

    moves: int | None = None
    metric: str | None = None
    optimal: bool | None = None
    bound: int | None = unlisted()
    solution: list[tuple[str, list[tuple[int, int]]]] | None = unlisted()
    positions: int | None = unlisted()
    seed: int | None = None
    tray: str | None = unlisted()
    json: str | None = unlisted()

    def _draw(self, keywords: dict[str, Any]) -> bytes | None:
        return None if self.json is None else _native.draw_tray(self.json, self.solution is not None, keywords)


def _answer(fields: dict[str, Any]) -> SlideAnswer:
    report = json.loads(fields.get("json", "{}"))
    fields |= {
        key: report[key] for key in ("status", "reason", "code", "moves", "metric", "positions") if key in report
    }
    if "solution" in report:
        fields["solution"] = [(move["piece"], list(map(tuple, move["path"]))) for move in report["solution"]]
    return SlideAnswer(**fields)


def slide(
    tray: Source,
    *,
    metric: Metric | None = None,
    piece: str | None = None,
    any: bool = False,
    hardest: bool = False,
    index: int | None = None,
    **limits: Unpack[Limits],
) -> SlideAnswer:
    """Solves a sliding puzzle in the fewest moves, or shows that it has no solution.

    Args:
        tray: A start grid, a blank line and a goal grid, or lines of Rush Hour. Give a path, bytes, or text with a
            line break.
        metric: One move takes one piece along any path ("moves"), in a straight line ("slides") or by a cell ("steps").
        piece: "block" (the default), "car", or a leaper such as "knight".
        any: Find any solution quickly, which need not be the shortest.
        hardest: Solve the start that is farthest from the goal, among the positions that the given one can reach.
        index: Which puzzle to take, from 0, if there are several.
    """
    keywords = {"metric": metric, "piece": piece, "any": any, "hardest": hardest, "index": index, **limits}
    fields, notes = _native.solve_tray(tray, keywords)
    warn(notes, depth=1)
    return _answer(fields)


def make_tray(
    size: int | tuple[int, int], moves: tuple[int, int], *, metric: Metric = "moves", **limits: Unpack[Limits]
) -> SlideAnswer:
    """Makes a new sliding puzzle and solves it. It looks for 60 seconds unless ``timeout`` says otherwise.

    Args:
        size: The rows and the columns, or one number for both.
        moves: The least and the most moves that its shortest solution may have.
        metric: As for `slide`. Without ``seed``, each call makes another puzzle.
    """
    seed, sides = seed_or_drawn(limits.get("seed")), (size, size) if isinstance(size, int) else size
    return _answer({"seed": seed, **_native.make_tray(sides, moves, {"metric": metric, **limits, "seed": seed})})
