"""How many separate routes cross it?"""

from dataclasses import dataclass
from typing import cast, get_args

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import UsualWord, callback, index_of, is_of_volumes, thread_count, truth
from ._grid import GridLike, view_of
from ._pictured import Noted, with_picture
from ._types import Direction, Progress, RouteMoves

USUAL_MOVES = cast(RouteMoves, UsualWord("forward"))
DIRECTIONS = get_args(Direction)
FORWARD = 3  # The engine counts each kind of moves by the neighbours that it reaches.


@dataclass(frozen=True, eq=False, repr=False)
class Routes(Noted):
    """Routes that share no cell, and as many `cut` cells, whose closing stops every route.

    `throat` numbers each cut cell's 8-connected group, from 1 to `throats`. In a volume the groups
    are 26-connected, and the cut has a `world_area` in place of a `world_width`.
    """

    count: int
    routes: list[NDArray[np.int64]]
    cut: NDArray[np.int64]
    throat: NDArray[np.int64]
    throats: int
    world_width: float | None
    world_area: float | None = None

    def __repr__(self) -> str:
        return f"<Routes: count {self.count}, throats {self.throats}>"


def route_job(
    grid: GridLike,
    moves: RouteMoves,
    cut_corners: bool,
    direction: Direction,
    sources: GridLike | None,
    targets: GridLike | None,
    threads: int | None,
    progress: Progress,
) -> tuple[_core.View, _core.RouteOptions]:
    view = view_of(grid, as_volume=is_of_volumes(moves))
    as_volume = len(view.shape) == 3
    moves = 6 if as_volume and isinstance(moves, UsualWord) else moves
    return view, _core.RouteOptions(
        (FORWARD, 4, 8, 6)[index_of("moves", moves, ("forward", 4, 8, 6))],
        truth("cut_corners", cut_corners),
        index_of("direction", direction, DIRECTIONS),
        None if sources is None else view_of(sources, "the mask of sources", False, as_volume),
        None if targets is None else view_of(targets, "the mask of targets", False, as_volume),
        thread_count(threads),
        callback(progress),
    )


def count_routes(
    grid: GridLike,
    *,
    moves: RouteMoves = USUAL_MOVES,
    cut_corners: bool = False,
    direction: Direction = "right",
    sources: GridLike | None = None,
    targets: GridLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> int:
    """Return the most routes over selected cells, from side to side, that share no cell.

    A forward move, the default, is one step on, straight or diagonal; 4 and 8 are as for
    `find_path`. A volume has 6 moves, and also the directions "back" and "front". The masks
    `sources` and `targets` replace the two sides.

    >>> count_routes([[1, 0, 1], [1, 1, 1], [1, 0, 1]])
    1
    """
    job = route_job(grid, moves, cut_corners, direction, sources, targets, threads, progress)
    return _core.count_routes(*job)


def find_routes(
    grid: GridLike,
    *,
    moves: RouteMoves = USUAL_MOVES,
    cut_corners: bool = False,
    direction: Direction = "right",
    sources: GridLike | None = None,
    targets: GridLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Routes:
    """Return the routes that `count_routes` counts, and the cut that proves there are no more.

    >>> find_routes([[1, 0, 1], [1, 1, 1], [1, 0, 1]]).cut.tolist()
    [[1, 1]]
    """
    view, options = route_job(
        grid, moves, cut_corners, direction, sources, targets, threads, progress
    )
    found = Routes(*_core.find_routes(view, options))
    fields, notes = vars(found).copy(), _core.notes_on_routes(options)
    return with_picture(found, lambda: _core.draw_routes(view, fields), notes.copy)
