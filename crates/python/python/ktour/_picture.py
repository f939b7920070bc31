"""What everything that can be drawn has in common."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import _native
from ._types import FilePath, Look, Unpack

PICTURE_FORMATS = ("svg", "png", "pdf", "html")


def extension(path: FilePath) -> str:
    """The end of a file's name, in lower case and without its dot."""
    try:
        return Path(path).suffix[1:].lower()
    except TypeError:
        raise TypeError(f"path: expected a path, not {type(path).__name__}") from None


class Drawable:
    """Something that has a picture, which Jupyter shows by itself."""

    def draw(self, format: str = "svg", **look: Unpack[Look]) -> bytes:
        """The picture, as the content of an "svg", "png", "pdf" or "html" file. A page plays a tour move by move.

        Keywords:
            style: "colour", "print" or "lines".
            caption: Other words to go under it.
            no_coordinates, no_caption: Leave out the names of the rows and columns, or the caption and the legend.
        """
        return self._picture({"format": format, **look})

    def save(self, path: FilePath, **look: Unpack[Look]) -> None:
        """Writes the picture to a file, in the format of its extension."""
        if extension(path) not in PICTURE_FORMATS:
            raise ValueError(f"path: the name of a picture ends in one of {', '.join(PICTURE_FORMATS)}")
        _native.save_bytes(path, self._picture({"format": extension(path), **look}))

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw().decode()
        except ValueError:
            # Jupyter then shows the text alone.
            return None

    def _picture(self, keywords: dict[str, Any]) -> bytes:
        picture = self._draw(keywords)
        if picture is None:
            raise ValueError(f"there is nothing to draw: {self!r}")
        return picture

    def _draw(self, keywords: dict[str, Any]) -> bytes | None:
        raise NotImplementedError
