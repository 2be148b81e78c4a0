"""The options of a search, as the engine takes them."""

import math
from collections.abc import Mapping
from typing import Any, cast

from . import _core
from ._arguments import (
    COUNTS,
    UsualCount,
    callback,
    index_of,
    is_of_volumes,
    real,
    thread_count,
    truth,
)
from ._grid import GridLike, Map, view_of
from ._types import PathMoves, Progress

Cost = GridLike | str | Mapping[Any, float] | None
USUAL_MOVES = cast(PathMoves, UsualCount(4))


def path_options(
    moves: int,
    cut_corners: bool,
    radius: float,
    world_radius: float,
    threads: int | None,
    progress: Progress,
    widest: bool = False,
) -> _core.PathOptions:
    return _core.PathOptions(
        COUNTS[index_of("moves", moves, COUNTS)],
        truth("cut_corners", cut_corners),
        real("radius", radius),
        real("world_radius", world_radius),
        thread_count(threads),
        callback(progress),
        truth("widest", widest),
    )


def path_job(grid: GridLike, moves: PathMoves, cost: Cost) -> tuple[_core.View, PathMoves, Cost]:
    """The view, and what the moves and the costs mean for it."""
    cost = "values" if cost is grid and isinstance(grid, Map) else cost
    view = view_of(grid, "the grid", isinstance(cost, str | Mapping), is_of_volumes(moves))
    return view, 6 if len(view.shape) == 3 and isinstance(moves, UsualCount) else moves, cost


def add_costs(
    options: _core.PathOptions, view: _core.View, cost: Cost, max_cost: float | None
) -> None:
    options.max_cost = math.inf if max_cost is None else real("max_cost", max_cost)
    if isinstance(cost, Mapping):
        costs = {key: real(f"cost[{key!r}]", each) for key, each in cost.items()}
        cost = ",".join(f"{key}={each!r}" for key, each in costs.items())
    if isinstance(cost, str):
        options.take_own_costs(view, cost)
    elif cost is not None:
        options.take_costs(view_of(cost, "cost", True, len(view.shape) == 3))
