"""The arguments that the jobs on blobs share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np

from . import _core
from ._arguments import (
    SIDES,
    advice_on_structure,
    callback,
    cell_of,
    index_of,
    is_of_volumes,
    neighbours,
    real,
    refuse,
    thread_count,
    truth,
    whole,
)
from ._arrays import grid_array, is_plain
from ._grid import GridLike, Map, view_of
from ._maps import from_array
from ._types import Axes, By, Cell, Features, Progress, Shape, Side

Intensity = GridLike | Mapping[str, GridLike] | None
ELSEWHERE = {
    "select": "give it to read or from_array",
    "cell_size": "give it to read or from_array",
    "smooth": "give it to read or from_array",
    "background": "give it to read or from_array",
    "ground": "give it to read or from_array",
    "properties": "give features= to measure",
    "output": "give out= or dtype= to label",
    "world_touching": "give touching=[m.transform.to_cell(x, y)]",
}


class Filters(TypedDict, total=False):
    """They apply in this order, limits included. What they keep is numbered anew, except labels."""

    wrap: Axes
    fill_holes: bool
    split: bool
    split_depth: float | None
    touching: Side | Cell | Iterable[Side | Cell] | None
    clear_border: bool
    min_area: int | None
    max_area: int | None
    world_min_area: float | None
    world_max_area: float | None
    min_volume: int | None
    max_volume: int | None
    world_min_volume: float | None
    world_max_volume: float | None
    largest: int | None


def words_in(name: str, given: Any, example: str) -> list[str]:
    if isinstance(given, str):
        return given.replace(",", " ").split()
    words = list(given) if isinstance(given, Iterable) else [] if given is None else [given]
    if not all(isinstance(word, str) for word in words):
        refuse(name, given, example)
    return words


def axes_to_wrap(given: Any) -> list[Any]:
    return words_in("wrap", given, 'name its axes, as in ("rows", "cols", "planes")')


def ends_to_touch(given: Any, shape: Shape) -> list[_core.End]:
    if not isinstance(given, Iterable | None):
        refuse("touching", given, 'give a cell, a side such as "left", or a list of them')
    places: list[Any] = [] if given is None else [given] if isinstance(given, str) else list(given)
    if places and not any(isinstance(part, Sequence) or np.ndim(part) for part in places):
        places = [given]
    return [
        _core.End(index_of("a side in touching", place, SIDES))
        if isinstance(place, str)
        else _core.End(cell_of("a cell in touching", place), shape, "touching")
        for place in places
    ]


def filter_value(name: str, value: Any, shape: Shape = ()) -> Any:
    if name not in Filters.__annotations__:
        known = ", ".join(Filters.__annotations__)
        advice = ELSEWHERE.get(name, f"the filters are {known}")
        if name == "structure":
            advice = advice_on_structure(value)
        raise TypeError(f"unexpected keyword argument {name!r}; {advice}")
    if name in ("fill_holes", "split", "clear_border"):
        return truth(name, value)
    if name == "touching":
        return ends_to_touch(value, shape)
    if name == "wrap":
        return axes_to_wrap(value)
    if value is None:
        return None
    return real(name, value) if name.startswith(("world", "split")) else whole(name, value)


def blob_options(
    shape: Shape,
    connectivity: int | None,
    threads: int | None,
    progress: Progress,
    filters: Filters,
    by: By = None,
) -> _core.BlobOptions:
    checked = {name: filter_value(name, value, shape) for name, value in filters.items()}
    rule = index_of("by", by, (None, "value", "label"))
    return _core.BlobOptions(
        neighbours(connectivity, len(shape)),
        thread_count(threads),
        callback(progress),
        rule,
        shape,
        **checked,
    )


def blob_job(
    grid: GridLike,
    by: By,
    connectivity: int | None,
    threads: int | None,
    progress: Progress,
    filters: Filters,
) -> tuple[_core.View, _core.BlobOptions]:
    """It warns the job's caller of a map that looks like labels."""
    view = view_of(grid, "the grid", by is not None, is_of_volumes(connectivity))
    options = blob_options(view.shape, connectivity, threads, progress, filters, by)
    if by is None and isinstance(grid, Map) and grid.grid._doubts[1]:
        warnings.warn(grid.grid._doubts[1], stacklevel=3)
    return view, options


def hints_on_array(grid: GridLike) -> list[str]:
    """That it looks like labels, for a job that takes it as a mask."""
    if not isinstance(grid, np.ndarray) or not is_plain(grid):
        return []
    cells = grid_array("the grid", grid, as_volume=grid.ndim > 2)
    return from_array(cells[len(cells) // 2] if cells.ndim == 3 and len(cells) else cells).notes


def named_images(intensity: Any) -> dict[str, Any]:
    if not isinstance(intensity, Mapping):
        return {} if intensity is None else {"intensity": intensity}
    for name in intensity:
        if not isinstance(name, str) or not name:
            raise TypeError(f"the name of an intensity image must be text, not {name!r}")
    return dict(intensity)


def measurements(
    view: _core.View,
    options: _core.BlobOptions,
    features: Features,
    intensity: Intensity,
    within: GridLike | None,
) -> _core.Measurements:
    """It warns the job's caller of an image that lies elsewhere."""
    as_volume = len(view.shape) == 3
    images = {
        name: view_of(image, "intensity", True, as_volume)
        for name, image in named_images(intensity).items()
    }
    parents = None if within is None else view_of(within, "within", True, as_volume)
    names = words_in("features", features, 'give names, as in ["perimeter", "feret"], or "all"')
    wanted = _core.Measurements(names, images, parents, options)
    for note in _core.notes_on_images(view, wanted):
        warnings.warn(note, stacklevel=3)
    return wanted
