"""Lets a result show itself."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from . import _core
from ._arguments import FilePath


class Pictured:
    # It looks at the grid when it is called. Pickling leaves it, and so the grid, behind.
    _picture: Callable[[], _core.Picture] | None = None

    def draw(self, path: FilePath) -> None:
        """Write a picture of this as .png or .svg, over the grid's cells as they are now."""
        if self._picture is None:
            raise ValueError("a copy of a result does not hold the grid, so it cannot be drawn")
        self._picture().save(os.fsencode(path))

    def _repr_png_(self) -> bytes | None:
        return None if self._picture is None else self._picture().png()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_picture"}


Result = TypeVar("Result", bound=Pictured)


def with_picture(result: Result, picture: Callable[[], _core.Picture]) -> Result:
    vars(result)["_picture"] = picture
    return result
