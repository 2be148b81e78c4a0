"""Is there a way through?"""

import math
import warnings
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import SIDES, cell_of, file_name, index_of, real
from ._arrays import as_array, grid_array
from ._errors import UnclearMaze
from ._grid import Grid, GridLike, Map, grid_of, shaped_like, view_of
from ._path_options import USUAL_MOVES, Cost, add_costs, path_job, path_options
from ._pictured import Noted, with_picture
from ._types import Cell, End, FilePath, PathMoves, Progress


@dataclass(frozen=True, eq=False, repr=False)
class Path(Noted):
    """A path, which is false if there is none. `cells` has a row of numbers for each of its cells.

    A failure has a `reason`: "start_blocked", "goal_blocked", "disconnected" or "too_costly". For
    a blocked end it gives the `nearest_open` cell; if only the radius is in the way, the
    `max_radius` that passes and the tightest `gap`, as `widest` does. Between opposite sides,
    `geodesic_tortuosity` is its length over the distance between them. It has a `cost` if it was
    found with costs.
    """

    found: bool
    reason: Literal["start_blocked", "goal_blocked", "disconnected", "too_costly"] | None
    length: float
    cells: NDArray[np.int64]
    world_length: float | None
    nearest_open: Cell | None
    max_radius: float | None
    world_max_radius: float | None
    gap: Cell | None
    geodesic_tortuosity: float | None = field(default=None, kw_only=True)
    cost: float | None = field(default=None, kw_only=True)

    @property
    def world_points(self) -> NDArray[np.float64] | None:
        """The x and y of each cell's centre; None unless the grid is flat and has a transform."""
        place = vars(self).get("_place")
        if place is None or self.cells.shape[1] != 2:
            return None
        return np.column_stack(place.to_world(*self.cells.T))

    def waypoints(self, *, world: bool = False) -> NDArray[Any]:
        """Return the ends of a few straight segments that replace the path, as rows of `cells`.

        No segment crosses a closed cell, comes nearer to one than the radius, or costs more than
        the cells that it replaces. With `world`, each row is x, y and the yaw of the next segment.
        It looks at the grid and the costs as they are now, so call it before an array changes.

        >>> find_path(np.ones((3, 9))).waypoints().tolist()
        [[0, 0], [2, 8]]
        """
        own = vars(self)
        cells = _core.waypoints(*search_of(self))
        if not world:
            return cells
        if "_place" not in own:
            raise ValueError("the grid has no place in the world; give it one with from_array")
        return np.column_stack(
            [*own["_place"].to_world(*cells.T), _core.yaws(cells, own["_place"])]
        )

    def draw(self, path: FilePath, *, waypoints: bool = False) -> None:
        """Write a picture of this as .png or .svg, over the grid's cells as they are now."""
        if not waypoints:
            return super().draw(path)
        points = self.waypoints()
        vars(self)["_picture"](points).save(file_name(path))

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        if self.found:
            start, goal = (tuple(self.cells[i].tolist()) for i in (0, -1))
            cost = "" if self.cost is None else f"cost {self.cost:g}, "
            size = f"length {self.length:g}, {len(self.cells)} cells"
            return f"<Path from {start} to {goal}: {cost}{size}>"
        known = [(name, getattr(self, name)) for name in ("nearest_open", "max_radius", "gap")]
        more = "".join(f", {name}={value}" for name, value in known if value is not None)
        return f"<Path not found: {self.reason}{more}>"


AnyPath = TypeVar("AnyPath", bound=Path)


Ends = tuple[_core.End, _core.End]


def search_of(path: Path) -> tuple[dict[str, Any], _core.View, _core.PathOptions]:
    """Its fields, and what it was found on and with."""
    if "_search" not in vars(path):
        raise ValueError("a copy of a result does not hold the grid, so it has no waypoints")
    view, options = vars(path)["_search"]
    return vars(path), view, options


def drawable(
    path: AnyPath,
    view: _core.View,
    ends: Ends,
    options: _core.PathOptions,
    original: _core.View | None = None,
) -> AnyPath:
    fields = vars(path).copy()  # The picture must not hold the result that holds it.
    if (place := view.transform) is not None:
        vars(path)["_place"] = place  # For the world columns of its table.
    vars(path)["_search"] = view, options

    def picture(waypoints: NDArray[np.int64] | None = None) -> _core.Picture:
        return _core.draw_path(view, *ends, fields, options, original, waypoints)

    return with_picture(
        path,
        picture,
        lambda: _core.notes_on_path(fields, view, *ends, options),
    )


def path_of(found: "_core._FoundPath") -> Path:
    return Path(*found[0], geodesic_tortuosity=found[1], cost=found[2])


def cells_of(name: str, given: ArrayLike, width: int = 2) -> NDArray[np.int64]:
    cells = as_array(name, given)
    if cells.size == 0:
        return np.empty((0, width), np.int64)
    if cells.ndim != 2 or cells.shape[1] != width:
        form = "pairs of (row, col)" if width == 2 else "triples of (plane, row, col)"
        raise ValueError(f"{name} must be {form}, but its shape is {cells.shape}")
    if cells.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, not {cells.dtype}")
    return np.ascontiguousarray(cells, np.int64)


def end_of(
    name: str, end: End, view: _core.View, options: _core.PathOptions, of_maze: bool = False
) -> _core.End:
    if isinstance(end, str):
        side = index_of(name, end, (*SIDES, "centre"))
        return _core.End(side) if side < len(SIDES) else _core.centre_of(view, options, of_maze)
    if isinstance(end, tuple) and len(end) in (2, 3) and isinstance(end[0], int):
        return _core.End(cell_of(name, end), view.shape, f"the {name.removesuffix('s')}")
    array = np.asarray(as_array(name, end))
    if array.ndim < 2 and array.size > 0:
        return _core.End(cell_of(name, end), view.shape, f"the {name.removesuffix('s')}")
    if array.ndim > 2 and array.size == math.prod(view.shape):
        array = grid_array(name, array, as_volume=len(view.shape) == 3)
    if array.shape == view.shape and (array.dtype == bool or array.shape[1:] != (2,)):
        mask = view_of(array, name, as_volume=array.ndim == 3)
        array = np.argwhere(mask.pack(1).unpack().reshape(view.shape))
    return _core.End(cells_of(name, array, len(view.shape)), view.shape)


def ends_of(
    start: End | None, goal: End | None, view: _core.View, options: _core.PathOptions
) -> Ends:
    return (
        _core.default_ends(view)[0] if start is None else end_of("start", start, view, options),
        _core.default_ends(view)[1] if goal is None else end_of("goal", goal, view, options),
    )


def find_path(
    grid: GridLike,
    start: End | None = None,
    goal: End | None = None,
    *,
    moves: PathMoves = USUAL_MOVES,
    cut_corners: bool = False,
    radius: float = 0,
    world_radius: float = 0,
    threads: int | None = None,
    progress: Progress = None,
    widest: bool = False,
    cost: Cost = None,
    max_cost: float | None = None,
    clearance: float = 0,
    world_clearance: float = 0,
) -> Path:
    """Return a shortest path over selected cells.

    An end is a cell, a list or a mask of cells (any of them will do), a side ("left", "right",
    "top" or "bottom") or "centre". By default they are a map's markers, else the top-left cell and
    the bottom-right one. With 8 moves a diagonal costs √2 and needs both cells beside it open,
    unless `cut_corners` is true. `radius` keeps that far from every closed cell and from the edge,
    and `widest` finds the largest that passes. `clearance` is a distance that is only preferred.

    With `cost`, it is the cheapest path: a step costs its length times the mean of its two cells.
    Give an array or a map of costs; "values", for the grid's own; or a table of what those stand
    for, such as {".": 1, "S": 3}. Nodata, NaN and infinity are closed. The search goes no further
    than `max_cost`.

    A volume also has the sides "front" and "back", and 6 (the default), 18 or 26 moves. If the size
    of its cells is known, the path is the shortest in the world.

    >>> find_path([[1, 1], [0, 1]], (0, 0), (1, 1))
    <Path from (0, 0) to (1, 1): length 2, 3 cells>
    >>> find_path([[1, 9], [2, 1]], cost="values")
    <Path from (0, 0) to (1, 1): cost 3, length 2, 3 cells>
    """
    view, moves, cost = path_job(grid, moves, cost)
    options = path_options(moves, cut_corners, radius, world_radius, threads, progress, widest)
    options.clearance = real("clearance", clearance)
    options.world_clearance = real("world_clearance", world_clearance)
    add_costs(options, view, cost, max_cost)
    ends = ends_of(start, goal, view, options)
    original = grid._original if isinstance(grid, Grid) else None
    return drawable(path_of(_core.find_path(view, *ends, options)), view, ends, options, original)


def distances(
    grid: GridLike,
    sources: End,
    *,
    moves: PathMoves = USUAL_MOVES,
    cut_corners: bool = False,
    radius: float = 0,
    world_radius: float = 0,
    threads: int | None = None,
    progress: Progress = None,
    cost: Cost = None,
    max_cost: float | None = None,
) -> NDArray[np.float64]:
    """Return each cell's path length from the nearest source; inf where there is no path.

    In a volume whose cells have a size, the lengths are in world units. With `cost` and
    `max_cost`, as in `find_path`, it gives the cost of the cheapest path to each cell.

    >>> distances([[1, 1, 0, 1]], [(0, 0)]).tolist()
    [[0.0, 1.0, inf, inf]]
    """
    view, moves, cost = path_job(grid, moves, cost)
    options = path_options(moves, cut_corners, radius, world_radius, threads, progress)
    add_costs(options, view, cost, max_cost)
    return shaped_like(
        _core.distances(view, end_of("sources", sources, view, options), options), grid
    )


class PathFinder:
    """Answers many queries on its own copy of a grid, from any number of threads at once.

    Later changes to the array do not reach it; for a grid that changes, call `find_path`.
    It builds its search graph once the queries repay it, or when `prepare` is called.

    >>> finder = PathFinder([[1, 1, 0, 1]])
    >>> finder.lengths([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
    [1.0, inf]
    """

    def __init__(
        self,
        grid: GridLike,
        *,
        moves: PathMoves = 4,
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
        ends = ends_of(start, goal, self._view, self._options)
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
    search will have a `radius`, give it here too, to leave room at the openings. Ends that are
    not clear raise `UnclearMaze`.

    >>> find_path(*find_maze(generate("maze", (21, 21)))).found
    True
    """
    view = view_of(grid)
    options = path_options(4, False, radius, 0, threads, None)
    original = view if isinstance(grid, Map) and grid.grid._origin[0] else None
    try:
        bits, starts, goals, notes = _core.find_maze(
            view,
            None if start is None else end_of("start", start, view, options, True),
            None if goal is None else end_of("goal", goal, view, options, True),
            options,
        )
    except UnclearMaze as unclear:
        openings = unclear.openings
        with_picture(unclear, lambda: _core.draw_openings(view, openings, original))
        raise
    for note in notes:
        warnings.warn(note, stacklevel=2)
    inside = grid_of(bits, view.shape)
    inside._original = original
    return Maze(inside, starts, goals)
