"""The types of the arguments, and the groups of keywords that several functions share."""

import os
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if sys.version_info >= (3, 11):
    from typing import Unpack as Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    # It stands only in annotations, which are not evaluated.
    Unpack = None

# A size, an array, a file, a graph or a `Problem`. Naming their types would take every library that has one.
Board: TypeAlias = Any
# A tuple of coordinates on a board, and any object of the user's in a graph.
Square: TypeAlias = Any
FilePath: TypeAlias = str | os.PathLike[str]
# A path, or a file's content as bytes or as text with a line break.
Source: TypeAlias = FilePath | bytes
Symmetry: TypeAlias = Literal["rot180", "rot90", "mirror", "flip", "diagonal", "antidiagonal"]
Metric: TypeAlias = Literal["moves", "slides", "steps"]


class BoardKeywords(TypedDict, total=False):
    """What the board is, and how to read its file."""

    piece: str | tuple[int, int] | None
    wrap: Literal["none", "cols", "rows", "both", "moebius", "klein"] | None
    holes: Iterable[Square] | None
    layers: int | None
    directed: bool | None
    hole: str | None
    input: str | None
    ordered: bool


class ProblemKeywords(BoardKeywords, total=False):
    """The board, and the demands on the tour."""

    closed: bool
    start: Square
    end: Square
    invariant: Symmetry | None
    avoid: Iterable[tuple[Square, Square] | str] | None
    use: Iterable[tuple[Square, Square] | str] | None
    begin: Iterable[Square] | None
    through: Iterable[Square] | None
    clues: Mapping[int, Square] | None
    magic: bool
    uncrossed: bool


class Limits(TypedDict, total=False):
    """The limits and the seed of a search."""

    timeout: float | None
    memory: float | str | None
    threads: int | None
    seed: int | None


class FormulaKeywords(TypedDict, total=False):
    """The shape of a formula."""

    encoding: str | None
    amo: str | None
    break_symmetry: str | None


class Look(TypedDict, total=False):
    """How a picture looks."""

    style: str | None
    caption: str | None
    no_coordinates: bool
    no_caption: bool


class SearchKeywords(ProblemKeywords, Limits, total=False):
    """A problem, and the limits of a search on it."""


class EncodeKeywords(ProblemKeywords, FormulaKeywords, total=False):
    """A problem, and the shape of its formula."""


class SolveKeywords(SearchKeywords, FormulaKeywords, total=False):
    """A problem, the method of search, and its limits."""

    engine: str | None
    solver: str | None
    solver_cmd: str | None
    warm_start: bool
    tie_break: str | None
    attempts: int | None
    no_presolve: bool


class ReachKeywords(BoardKeywords, Limits, total=False):
    """A board, and the limits of a search on it."""
