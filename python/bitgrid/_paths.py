"""Is there a way through?"""

import math
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import (
    IN_VOLUMES,
    SIDES,
    Cell,
    Progress,
    UsualCount,
    cell_of,
    index_of,
    thread_count,
)
from ._arrays import grid_array
from ._grid import Grid, GridLike, Map, grid_of, shaped_like, view_of
from ._pictured import Noted, with_picture

End = Cell | Literal["left", "right", "top", "bottom", "front", "back"] | GridLike
USUAL_MOVES = UsualCount(4)


@dataclass(frozen=True, eq=False, repr=False)
class Path(Noted):
    """A path, which is false if there is none. `cells` has a row of numbers for each of its cells.

    A failure has a `reason`: "start_blocked", "goal_blocked" or "disconnected". For a blocked end
    it gives the `nearest_open` cell; if only the radius is in the way, the `max_radius` that
    passes and the tightest `gap`, as `widest` does. Between opposite sides, `geodesic_tortuosity`
    is its length over the distance between them.
    """

    found: bool
    reason: str | None
    length: float
    cells: NDArray[np.int64]
    world_length: float | None
    nearest_open: Cell | None
    max_radius: float | None
    world_max_radius: float | None
    gap: Cell | None
    geodesic_tortuosity: float | None = field(default=None, kw_only=True)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        if self.found:
            start, goal = (tuple(self.cells[i].tolist()) for i in (0, -1))
            return f"<Path from {start} to {goal}: length {self.length:g}, {len(self.cells)} cells>"
        known = [(name, getattr(self, name)) for name in ("nearest_open", "max_radius", "gap")]
        more = "".join(f", {name}={value}" for name, value in known if value is not None)
        return f"<Path not found: {self.reason}{more}>"


AnyPath = TypeVar("AnyPath", bound=Path)


Ends = tuple[_core.End, _core.End]


def drawable(path: AnyPath, view: _core.View, ends: Ends, options: _core.PathOptions) -> AnyPath:
    fields = vars(path).copy()  # The picture must not hold the result that holds it.
    if (place := view.transform) is not None:
        vars(path)["_place"] = place  # For the world columns of its table.
    return with_picture(
        path,
        lambda: _core.draw_path(view, *ends, fields),
        lambda: _core.notes_on_path(fields, view, *ends, options),
    )


def path_of(found: "_core._FoundPath") -> Path:
    return Path(*found[0], geodesic_tortuosity=found[1])


def cells_of(name: str, given: ArrayLike, width: int = 2) -> NDArray[np.int64]:
    cells = np.asarray(given)
    if cells.size == 0:
        return np.empty((0, width), np.int64)
    if cells.ndim != 2 or cells.shape[1] != width:
        form = "pairs of (row, col)" if width == 2 else "triples of (plane, row, col)"
        raise ValueError(f"{name} must be {form}, but its shape is {cells.shape}")
    if cells.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, not {cells.dtype}")
    return np.ascontiguousarray(cells, np.int64)


def end_of(name: str, end: End, view: _core.View) -> _core.End:
    if isinstance(end, str):
        return _core.End(index_of(name, end, SIDES))
    if isinstance(end, tuple) and len(end) in (2, 3) and isinstance(end[0], int):
        return _core.End(cell_of(name, end), view.shape, f"the {name.removesuffix('s')}")
    array = np.asarray(end)
    if array.ndim < 2 and array.size > 0:
        return _core.End(cell_of(name, end), view.shape, f"the {name.removesuffix('s')}")
    if array.ndim > 2 and array.size == math.prod(view.shape):
        array = grid_array(name, array, as_volume=len(view.shape) == 3)
    if array.shape == view.shape and (array.dtype == bool or array.shape[1:] != (2,)):
        mask = view_of(array, name, as_volume=array.ndim == 3)
        array = np.argwhere(mask.pack(1).unpack().reshape(view.shape))
    return _core.End(cells_of(name, array, len(view.shape)), view.shape)


def ends_of(start: End | None, goal: End | None, view: _core.View) -> Ends:
    return (
        _core.default_ends(view)[0] if start is None else end_of("start", start, view),
        _core.default_ends(view)[1] if goal is None else end_of("goal", goal, view),
    )


def path_options(
    moves: int,
    cut_corners: bool,
    radius: float,
    world_radius: float,
    threads: int | None,
    progress: Progress,
    widest: bool = False,
) -> _core.PathOptions:
    index_of("moves", moves, (4, 8, *IN_VOLUMES))
    return _core.PathOptions(
        int(moves),
        bool(cut_corners),
        float(radius),
        float(world_radius),
        thread_count(threads),
        progress,
        bool(widest),
    )


def view_and_moves(grid: GridLike, moves: int) -> tuple[_core.View, int]:
    view = view_of(grid, as_volume=moves in IN_VOLUMES)
    return view, 2 * len(view.shape) if isinstance(moves, UsualCount) else moves


def find_path(
    grid: GridLike,
    start: End | None = None,
    goal: End | None = None,
    *,
    moves: int = USUAL_MOVES,
    cut_corners: bool = False,
    radius: float = 0,
    world_radius: float = 0,
    threads: int | None = None,
    progress: Progress = None,
    widest: bool = False,
) -> Path:
    """Return a shortest path over selected cells.

    An end is a cell, a list or a mask of cells (any of them will do), or a side: "left", "right",
    "top" or "bottom". By default they are a map's markers, else the top-left cell and the
    bottom-right one. With 8 moves a diagonal costs √2 and needs both cells beside it open, unless
    `cut_corners` is true. `radius` keeps that far from every closed cell and from the edge, and
    `widest` finds the largest that passes.

    A volume also has the sides "front" and "back", and 6 (the default), 18 or 26 moves. If the size
    of its cells is known, the path is the shortest in the world.

    >>> find_path([[1, 1], [0, 1]], (0, 0), (1, 1))
    <Path from (0, 0) to (1, 1): length 2, 3 cells>
    """
    view, moves = view_and_moves(grid, moves)
    ends = ends_of(start, goal, view)
    options = path_options(moves, cut_corners, radius, world_radius, threads, progress, widest)
    return drawable(path_of(_core.find_path(view, *ends, options)), view, ends, options)


def distances(
    grid: GridLike,
    sources: End,
    *,
    moves: int = USUAL_MOVES,
    cut_corners: bool = False,
    radius: float = 0,
    world_radius: float = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> NDArray[np.float64]:
    """Return each cell's path length from the nearest source; inf where there is no path.

    In a volume whose cells have a size, the lengths are in world units.

    >>> distances([[1, 1, 0, 1]], [(0, 0)]).tolist()
    [[0.0, 1.0, inf, inf]]
    """
    view, moves = view_and_moves(grid, moves)
    options = path_options(moves, cut_corners, radius, world_radius, threads, progress)
    return shaped_like(_core.distances(view, end_of("sources", sources, view), options), grid)


class PathFinder:
    """Answers many queries on its own copy of a grid, from any number of threads at once.

    It builds its search graph once the queries repay it, or when `prepare` is called.

    >>> finder = PathFinder([[1, 1, 0, 1]])
    >>> finder.lengths([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
    [1.0, inf]
    """

    def __init__(
        self,
        grid: GridLike,
        *,
        moves: int = 4,
        cut_corners: bool = False,
        radius: float = 0,
        world_radius: float = 0,
        threads: int | None = None,
    ) -> None:
        self._options = path_options(moves, cut_corners, radius, world_radius, threads, None)
        self._view = view_of(grid if isinstance(grid, Map | Grid) else Grid(grid, threads=threads))
        self._finder = _core.PathFinder(self._view, self._options)
        self._moves = moves

    def prepare(self) -> None:
        """Build the search graph now, so that no later query has to."""
        self._finder.prepare()

    def find(self, start: End | None = None, goal: End | None = None) -> Path:
        """Like `find_path`, but a failure between two cells gives only its reason."""
        ends = ends_of(start, goal, self._view)
        return drawable(path_of(self._finder.find(*ends)), self._view, ends, self._options)

    def lengths(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """Return the length from each start to its goal; inf where there is no path."""
        return self._finder.lengths(cells_of("starts", starts), cells_of("goals", goals))

    def __repr__(self) -> str:
        rows, cols = self._view.shape
        return f"<PathFinder of {rows} rows and {cols} columns, {self._moves} moves>"


class Maze(NamedTuple):
    inside: Grid
    start: NDArray[np.int64]
    goal: NDArray[np.int64]


def find_maze(
    grid: GridLike,
    *,
    start: End | None = None,
    goal: End | None = None,
    radius: float = 0,
    threads: int | None = None,
) -> Maze:
    """Return a drawn maze's inside and its ends, ready for `find_path(*maze)`.

    Ends that are not given are a map's markers, else the two openings in the outer wall. If the
    search will have a `radius`, give it here too, to leave room at the openings.

    >>> find_path(*find_maze(generate("maze", (21, 21)))).found
    True
    """
    view = view_of(grid)
    inside, starts, goals = _core.find_maze(
        view,
        None if start is None else end_of("start", start, view),
        None if goal is None else end_of("goal", goal, view),
        path_options(4, False, radius, 0, threads, None),
    )
    return Maze(grid_of(inside, view.shape), starts, goals)
