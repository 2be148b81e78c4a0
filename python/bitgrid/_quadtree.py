"""Which uniform squares is it made of?"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import callback, thread_count, whole, whole_or_none
from ._grid import GridLike, view_of
from ._pictured import Pictured, with_picture
from ._types import Progress

FIELDS = ("plane", "row", "col", "size", "value")


class Quadtree(Pictured):
    """The counts of leaves. `levels` has those of each size, from the root down."""

    def __init__(self, tree: _core.Quadtree) -> None:
        self._tree = tree
        keys = ("size", "selected", "unselected", "mixed")
        self.levels = [dict(zip(keys, level, strict=True)) for level in tree.levels()]
        self.selected_leaves = sum(level["selected"] for level in self.levels)
        self.unselected_leaves = sum(level["unselected"] for level in self.levels)
        self.mixed_leaves = sum(level["mixed"] for level in self.levels)

    def leaves(self) -> NDArray[Any]:
        """Return row, col, size and value (0 unselected, 1 selected, 2 mixed), in Z order.

        Those of a volume start with the plane.
        """
        leaves = self._tree.leaves()
        return leaves.ravel().view([(name, np.int64) for name in FIELDS[-leaves.shape[1] :]])

    def code(self) -> str:
        """Return the bracket string, for a square or a cube whose side is a power of two."""
        return self._tree.code()

    def __repr__(self) -> str:
        return (
            f"<Quadtree of {self.selected_leaves} selected, {self.unselected_leaves} unselected "
            f"and {self.mixed_leaves} mixed leaves>"
        )


def cut(
    grid: GridLike,
    method: int | None,
    min_size: int,
    max_size: int | None,
    threads: int | None,
    progress: Progress,
) -> Quadtree:
    view = view_of(grid)
    sizes = whole("min_size", min_size), whole_or_none("max_size", max_size)
    options = _core.QuadtreeOptions(*sizes, thread_count(threads), callback(progress))
    tree = Quadtree(_core.quadtree(view, options, method))
    return with_picture(tree, lambda: _core.draw_quadtree(view, options))


def quadtree(
    grid: GridLike,
    *,
    min_size: int = 1,
    max_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Quadtree:
    """Cut the grid into uniform squares, or a volume into the cubes of its octree.

    The limits are powers of two. A block over `max_size` always splits, and one that is still
    mixed at `min_size` is a mixed leaf.

    >>> tree = quadtree([[1, 1], [1, 0]])
    >>> tree.selected_leaves, tree.code()
    (3, '(1110)')
    """
    return cut(grid, None, min_size, max_size, threads, progress)
