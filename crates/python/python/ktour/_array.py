"""Boards that are given as a size or as an array of booleans."""

import operator
import os
from typing import Any

NOT_BOOLEAN = (
    "board: an array must hold booleans, True for a square and False for a hole; numbers could also be clues or edges,"
    " so convert it with astype(bool), give clues=, or use ktour.Graph for a list of edges or an adjacency matrix"
)


def board_source(board: Any) -> tuple[object, list[str]]:
    """`board` as the native module reads it, which is a file or else its sides and its cells, and any notes on it."""
    if isinstance(board, str | bytes | os.PathLike):
        return board, []
    if _is_number(board):
        return ((board, board), b""), []
    if isinstance(board, tuple | list) and all(map(_is_number, board)):
        return (board, b""), []
    if not isinstance(board, tuple | list) and not hasattr(board, "__array__"):
        kinds = "a size, an array of booleans, a path, a graph or a Problem"
        raise TypeError(f"board: expected {kinds}, not {type(board).__name__}")
    sides, cells = _cells(board)
    if len(sides) == 2 and sides[0] == sides[1] > 2 and not any(cells[:: sides[0] + 1]):
        note = "the array is read as a board, although its diagonal is all False; for a graph, use Graph.from_matrix"
        return (sides, cells), [note]
    return (sides, cells), []


def _is_number(value: Any) -> bool:
    """Whether this is a whole number, of Python's or of NumPy's."""
    try:
        operator.index(value)
    except TypeError:
        return False
    return not isinstance(value, bool)


def _cells(array: Any) -> tuple[tuple[int, ...], bytes]:
    """The shape of an array, and a byte for each cell, row by row."""
    if isinstance(array, bool):
        return (), bytes([array])
    if hasattr(array, "__array__"):
        if hasattr(array, "filled"):
            raise TypeError("board: a mask could mark squares or holes; give array.filled(False) or ~array.mask")
        plain = array.__array__()
        if plain.dtype.kind != "b":
            raise TypeError(NOT_BOOLEAN)
        return plain.shape, plain.tobytes()
    if not isinstance(array, tuple | list):
        raise TypeError(NOT_BOOLEAN)
    parts = [_cells(part) for part in array]
    for index, (shape, _) in enumerate(parts):
        if shape != parts[0][0]:
            raise ValueError(f"board: row {index} has the shape {shape}, and row 0 has {parts[0][0]}")
    return (len(parts), *(parts[0][0] if parts else ())), b"".join(cells for _, cells in parts)
