"""The options of a search, as the engine takes them."""

import math
from collections.abc import Mapping
from typing import Any

from . import _core
from ._arguments import IN_VOLUMES, Progress, UsualCount, index_of, thread_count
from ._grid import GridLike, view_of

Cost = GridLike | str | Mapping[Any, float] | None
USUAL_MOVES = UsualCount(4)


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


def view_and_moves(grid: GridLike, moves: int, cost: Cost = None) -> tuple[_core.View, int]:
    view = view_of(grid, with_values=isinstance(cost, str | Mapping), as_volume=moves in IN_VOLUMES)
    return view, 2 * len(view.shape) if isinstance(moves, UsualCount) else moves


def add_costs(
    options: _core.PathOptions, view: _core.View, cost: Cost, max_cost: float | None
) -> None:
    options.max_cost = math.inf if max_cost is None else float(max_cost)
    if isinstance(cost, Mapping):
        cost = ",".join(f"{key}={float(each)!r}" for key, each in cost.items())
    if isinstance(cost, str):
        options.take_own_costs(view, cost)
    elif cost is not None:
        options.take_costs(view_of(cost, "cost", True, len(view.shape) == 3))
