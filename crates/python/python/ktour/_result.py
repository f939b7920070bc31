"""What the results of all searches have in common."""

import reprlib
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from ._native import UnknownError


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """The outcome of a search. It is true if something was found, and false if there is certainly nothing.

    The truth value of an unknown result raises `UnknownError`, so that ``if not answer`` cannot take it for "none".

    Attributes:
        status: "found", "none" or "unknown".
        reason: Why nothing was found, in words.
        code: The kind of reason as a stable word, such as "colour-count" or "timeout".
    """

    status: Literal["found", "none", "unknown"]
    reason: str | None = None
    code: str | None = None

    def __bool__(self) -> bool:
        if self.status == "unknown":
            raise UnknownError(f"the answer is unknown, so it is neither true nor false; test .status ({self.reason})")
        return self.status == "found"

    def __repr__(self) -> str:
        return summary(self)


def unlisted() -> Any:
    """A field that is `None` by default, and that `summary` leaves out."""
    return field(default=None, repr=False)


def summary(result: Any) -> str:
    """A dataclass with the fields that have a value. Long lists and dictionaries are cut short."""

    def brief(value: object) -> str:
        if isinstance(value, list):
            return reprlib.repr(value[:7])
        return reprlib.repr(value) if isinstance(value, dict) else repr(value)

    values = ((each.name, getattr(result, each.name)) for each in fields(result) if each.repr)
    listed = ", ".join(f"{name}={brief(value)}" for name, value in values if value is not None)
    return f"{type(result).__name__}({listed})"


def warn(notes: Iterable[str], depth: int) -> None:
    """Issues the notes on how an input was read. `depth` counts ktour's functions between this and the user's code."""
    for note in notes:
        warnings.warn(note, stacklevel=depth + 2)
