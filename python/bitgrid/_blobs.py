"""What is connected, and how big is it?"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arguments import Cell, Progress, cell_of, neighbours, thread_count
from ._arrays import as_floats, is_plain, two_dimensional
from ._grid import GridLike, Map, view_of
from ._pictured import Noted, Pictured, with_picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Filters(TypedDict, total=False):
    """They apply in this order, limits included. What they keep is numbered anew."""

    fill_holes: bool
    clear_border: bool
    min_area: int | None
    max_area: int | None
    world_min_area: float | None
    world_max_area: float | None
    largest: int | None


class Labels(Pictured, tuple[NDArray[Any], int]):
    """The tuple (labels, count)."""


class Table(Noted, dict[str, NDArray[Any]]):
    """A dict of columns, each with one entry a blob."""


def filter_value(name: str, value: Any) -> object:
    if name not in Filters.__annotations__:
        known = ", ".join(Filters.__annotations__)
        raise TypeError(f"unexpected keyword argument {name!r}; the filters are {known}")
    if name in ("fill_holes", "clear_border"):
        return bool(value)
    if value is None:
        return None
    return float(value) if name.startswith("world") else operator.index(value)


def blob_options(
    connectivity: int | None, threads: int | None, progress: Progress, filters: Filters
) -> _core.BlobOptions:
    checked = {name: filter_value(name, value) for name, value in filters.items()}
    return _core.BlobOptions(neighbours(connectivity), thread_count(threads), progress, **checked)


def label_type(dtype: DTypeLike) -> np.dtype[Any]:
    kind = np.dtype(dtype)
    if kind.kind not in "iu":
        raise TypeError(
            f"labels are whole numbers, so their dtype cannot be {kind}; try numpy.int32"
        )
    return kind


def label_into(out: NDArray[Any], view: _core.View, options: _core.BlobOptions) -> int:
    if not isinstance(out, np.ndarray) or out.shape != view.shape or not out.flags.writeable:
        raise ValueError(f"out must be a writable array of the grid's shape, {view.shape}")
    if label_type(out.dtype).isnative and out.flags.c_contiguous and out.flags.aligned:
        return _core.label_into(view, options, _core.View(out))
    out[...], count = _core.label(view, options, np.empty((0, 0), out.dtype))
    return count


def label(
    grid: GridLike,
    *,
    connectivity: int | None = None,
    dtype: DTypeLike = np.int32,
    out: NDArray[Any] | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> Labels:
    """Return each cell's label, and the number of blobs.

    Blobs are numbered from 1 in the reading order of their first cells. `connectivity` is 4 or 8
    (the default). Raises OverflowError if the labels do not fit `dtype`, or that of `out`.

    >>> labels, count = label([[0, 0, 1], [1, 0, 0]])
    >>> labels.tolist(), count
    ([[0, 0, 1], [2, 0, 0]], 2)
    """
    view = view_of(grid)
    options = blob_options(connectivity, threads, progress, filters)
    if out is None:
        kind = label_type(dtype)
        labels, count = _core.label(view, options, np.empty((0, 0), kind))
        labels = labels if kind.isnative else labels.astype(kind)
    else:
        shared = isinstance(grid, np.ndarray) and np.may_share_memory(grid, out)
        labels, count = out, label_into(out, view_of(np.copy(grid)) if shared else view, options)
    return with_picture(
        Labels((labels, count)),
        lambda: _core.draw_blobs(view_of(labels), blob_options(connectivity, threads, None, {})),
    )


def measure(
    grid: GridLike,
    *,
    connectivity: int | None = None,
    features: str | Iterable[str] = (),
    intensity: ArrayLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> Table:
    """Return the table of blobs as a dict of arrays, which `pandas.DataFrame` takes.

    `features` is "all", or any of perimeter, edge_count, holes, major_axis, minor_axis,
    orientation, eccentricity, circularity, solidity and feret. An `intensity` image adds its mean,
    min, max and sum in each blob.

    >>> table = measure([[1, 1, 0, 1]], features=["edge_count"])
    >>> table["area"].tolist(), table["edge_count"].tolist()
    ([2, 1], [6, 4])
    """
    view = view_of(grid)
    options = blob_options(connectivity, threads, progress, filters)
    names = features.replace(",", " ").split() if isinstance(features, str) else list(features)
    image = None
    if intensity is not None:
        values = two_dimensional("intensity", intensity)
        image = _core.View(values if is_plain(values) else as_floats(values))
    table = Table(_core.measure(view, options, names, image))
    notes = partial(_core.notes_on_blobs, view, options) if isinstance(grid, Map) else None
    return with_picture(table, lambda: _core.draw_blobs(view, options), notes)


def count_blobs(
    grid: GridLike,
    *,
    connectivity: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> int:
    """Return the number of blobs.

    >>> count_blobs([[1, 0], [0, 1]]), count_blobs([[1, 0], [0, 1]], connectivity=4)
    (1, 2)
    """
    return _core.count_blobs(view_of(grid), blob_options(connectivity, threads, progress, filters))


def filter_blobs(
    grid: GridLike,
    *,
    connectivity: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> NDArray[np.bool_]:
    """Return the cells of the blobs that the filters keep.

    >>> filter_blobs([[1, 1, 0, 1]], min_area=2).tolist()
    [[True, True, False, False]]
    """
    options = blob_options(connectivity, threads, progress, filters)
    return _core.filter_blobs(view_of(grid), options).unpack()


def blob_area(
    grid: GridLike,
    cell: Cell,
    *,
    connectivity: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> int:
    """Return the cells in the blob at `cell`; 0 if that is unselected or past the grid.

    >>> blob_area([[1, 1], [0, 0]], (0, 0))
    2
    """
    options = blob_options(connectivity, threads, progress, filters)
    return _core.blob_area(view_of(grid), cell_of("the cell", cell), options, False)
