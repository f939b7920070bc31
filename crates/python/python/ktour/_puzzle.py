"""Clue puzzles with exactly one solution, and hints for them."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._picture import Drawable
from ._problem import Problem, problem_of, wrap
from ._result import Result, unlisted
from ._tour import Tour
from ._types import Board, SearchKeywords, Square, Symmetry, Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle(Result, Drawable):
    """The result of `puzzle`. Its picture is the grid to print.

    Attributes:
        level: The deduction that it needs. This is below the level asked for only if no harder puzzle turned up.
        difficulty: A number whose whole part is the level, from 1 for easy to 4 for hard.
        seed: The seed that makes it again.
        clues: The square of each number that is shown.
        grid: The puzzle as text, which every function takes as a board.
        problem: The puzzle as a problem for `solve` or `hint`.
        solution: The only numbering.
        instructions: The rules in words.
    """

    level: str | None = None
    difficulty: float | None = None
    seed: int
    clues: dict[int, Square] | None = None
    grid: str | None = unlisted()
    problem: Problem | None = unlisted()
    solution: Tour | None = unlisted()
    instructions: str | None = unlisted()

    def _draw(self, keywords: dict[str, Any]) -> bytes | None:
        if self.problem is None:
            return None
        return _native.draw_problem(self.problem._native, True, {"caption": self.instructions, **keywords})


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint(Result):
    """The result of `hint`. If the clues have no solution, the reason names those that clash.

    Attributes:
        step, square: The number to place, and where. They are None if the grid is full.
        rule: The kind of reasoning, such as "single" or "two-ways".
        text: The reasoning in words.
    """

    step: int | None = None
    square: Square = None
    rule: str | None = None
    text: str | None = None


def seed_or_drawn(seed: int | None) -> int:
    """The seed that was given, or else a random one that is short enough to type again."""
    return int.from_bytes(os.urandom(4), "little") % 10**9 if seed is None else seed


def puzzle(
    board: Board,
    *,
    level: Literal["easy", "medium", "tricky", "hard"] = "medium",
    clue_symmetry: Symmetry | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Puzzle:
    """Makes a clue puzzle with exactly one solution. With the king it is a Hidato, and with the wazir a Numbrix.

    Args:
        board: As for `Problem`, whose keywords apply too. Without ``seed``, each call makes another puzzle.
        level: The deduction that it needs.
        clue_symmetry: The symmetry of the pattern of the squares that have clues.
    """
    seed = seed_or_drawn(keywords.get("seed"))
    unread: dict[str, Any] = {"level": level, "clue_symmetry": clue_symmetry, **keywords, "seed": seed}
    fields = _native.make_puzzle(problem_of(board, unread)._native, unread)
    if fields["status"] == "found":
        fields["problem"] = wrap(fields["problem"])
        fields["solution"] = Tour(fields["solution"], fields["problem"])
    return Puzzle(seed=seed, **fields)


def hint(board: Board, **keywords: Unpack[SearchKeywords]) -> Hint:
    """Names the simplest next deduction in a clue puzzle.

    Args:
        board: A grid as text or as a file, or a puzzle's ``problem``. Give the numbers found so far as ``clues``.
    """
    unread: dict[str, Any] = dict(keywords)
    return Hint(**_native.hint(problem_of(board, unread)._native, unread))
