"""Lets a result show itself, and say what is odd about it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from . import _core
from ._arguments import file_name
from ._types import FilePath


class Pictured:
    # It looks at the grid when it is called. Pickling leaves it, and so the grid, behind.
    _picture: Callable[[], _core.Picture] | None = None

    def draw(self, path: FilePath) -> None:
        """Write a picture of this as .png or .svg, over the grid's cells as they are now."""
        if self._picture is None:
            raise ValueError("a copy of a result does not hold the grid, so it cannot be drawn")
        self._picture().save(file_name(path))

    def _repr_png_(self) -> bytes | None:
        return None if self._picture is None else self._picture().png()

    def __getstate__(self) -> dict[str, Any]:
        of_the_grid = "_picture", "_notes", "_search"
        return {name: value for name, value in vars(self).items() if name not in of_the_grid}


class Noted(Pictured):
    # Like the picture, the notes look at the grid, and only when they are asked for.
    _notes: Callable[[], list[str]] | None = None

    @cached_property
    def notes(self) -> list[str]:
        """The command's notes and hints on this result."""
        return [] if self._notes is None else self._notes()


Result = TypeVar("Result", bound=Pictured)


def with_picture(
    result: Result,
    picture: Callable[[], _core.Picture],
    notes: Callable[[], list[str]] | None = None,
) -> Result:
    own = vars(result)
    own["_picture"], own["_notes"] = picture, notes
    return result
