"""The classic algorithms, a cell at a time: to learn from, and to check against.

Each `explain_` function returns one HTML page that replays the algorithm step by step, for a grid
of up to 256 rows and columns.
"""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import cell_of, index_of, neighbours
from ._blob_options import blob_options
from ._grid import GridLike, view_of
from ._path_options import path_options
from ._paths import Path, drawable, ends_of
from ._quadtree import Quadtree, cut
from ._types import Cell, End, FlatConnectivity

__all__ = [
    "MarkedPath",
    "blob_area",
    "count_routes",
    "explain_blobs",
    "explain_maze",
    "explain_quadtree",
    "explain_routes",
    "quadtree",
    "solve_maze",
]

_Method = Literal["top-down", "bottom-up", "loop"]
_METHODS = get_args(_Method)


@dataclass(frozen=True, eq=False, repr=False)
class MarkedPath(Path):
    """A path with a mark for each cell: 0 unvisited, 1 wall, 2 dead end, 3 path."""

    marks: NDArray[np.uint8]


def solve_maze(
    grid: GridLike, start: End | None = None, goal: End | None = None, *, threads: int | None = None
) -> MarkedPath:
    """Search depth first, trying up, right, down and left in turn.

    >>> solve_maze([[1, 1], [1, 0]], (0, 0), (1, 0)).marks.tolist()
    [[3, 2], [3, 1]]
    """
    view = view_of(grid)
    options = path_options(4, False, 0, 0, threads, None)
    ends = ends_of(start, goal, view, options)
    (fields, *_), marks = _core.solve_maze(view, *ends, options)
    return drawable(MarkedPath(*fields, marks), view, ends, options)


def blob_area(
    grid: GridLike, cell: Cell, *, connectivity: FlatConnectivity = None, threads: int | None = None
) -> int:
    """Count the cells of a blob by flood fill.

    >>> blob_area([[1, 1], [0, 0]], (0, 0))
    2
    """
    view = view_of(grid)
    options = blob_options(view.shape, connectivity, threads, None, {})
    return _core.blob_area(view, cell_of("the cell", cell), options, True)


def quadtree(
    grid: GridLike,
    *,
    method: _Method = "top-down",
    min_size: int = 1,
    max_size: int | None = None,
    threads: int | None = None,
) -> Quadtree:
    """Cut the grid into uniform squares by one of the three classic methods.

    >>> quadtree([[1, 1], [1, 1]], method="loop").code()
    '1'
    """
    return cut(grid, index_of("method", method, _METHODS), min_size, max_size, threads, None)


def count_routes(grid: GridLike, *, threads: int | None = None) -> int:
    """Lay forward routes from left to right, each as high as it can go, on one thread.

    >>> count_routes([[1, 1, 0, 1, 1], [1, 1, 1, 1, 1], [1, 1, 1, 0, 1]])
    2
    """
    return _core.greedy_routes(view_of(grid))


def explain_maze(grid: GridLike, start: End | None = None, goal: End | None = None) -> str:
    """Replay both classic forms of `solve_maze`."""
    view = view_of(grid)
    options = path_options(4, False, 0, 0, None, None)
    return _core.explain_maze(view, *ends_of(start, goal, view, options))


def explain_blobs(
    grid: GridLike, *, cell: Cell | None = None, connectivity: FlatConnectivity = None
) -> str:
    """Replay the count of all blobs and, if a cell is given, of the blob there."""
    at = None if cell is None else cell_of("the cell", cell)
    return _core.explain_blobs(view_of(grid), at, neighbours(connectivity))


def explain_quadtree(grid: GridLike, *, method: _Method = "top-down") -> str:
    """Replay all three methods; the page opens on `method`."""
    return _core.explain_quadtree(view_of(grid), index_of("method", method, _METHODS))


def explain_routes(grid: GridLike) -> str:
    """Replay `count_routes`."""
    return _core.explain_routes(view_of(grid))
