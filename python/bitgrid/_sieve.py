"""Takes small patches out of a map of classes."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import callback, neighbours, thread_count
from ._blob_options import filter_value
from ._grid import GridLike, Map, view_of
from ._types import FlatConnectivity, Progress


def sieve_options(
    min_area: int | None,
    world_min_area: float | None,
    connectivity: int | None,
    threads: int | None,
    progress: Progress,
) -> _core.SieveOptions:
    return _core.SieveOptions(
        filter_value("min_area", min_area),
        filter_value("world_min_area", world_min_area),
        neighbours(connectivity),
        thread_count(threads),
        callback(progress),
    )


def sieve(
    classes: GridLike,
    min_area: int | None = None,
    *,
    world_min_area: float | None = None,
    connectivity: FlatConnectivity = None,
    threads: int | None = None,
    progress: Progress = None,
) -> NDArray[Any]:
    """Give each smaller patch the value of its largest neighbour, as GDAL's sieve does.

    Zero is a class too, and nodata stays. The result is a new array of the values' own type.

    >>> sieve([[4, 4, 4], [4, 9, 0], [0, 0, 0]], min_area=2).tolist()
    [[4, 4, 4], [4, 4, 0], [0, 0, 0]]
    """
    options = sieve_options(min_area, world_min_area, connectivity, threads, progress)
    values, notes = _core.sieve(view_of(classes, "classes", True), options)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    like = classes.values if isinstance(classes, Map) else np.asanyarray(classes)
    values = values.astype(like.dtype, copy=False).reshape(like.shape)
    if isinstance(like, np.ma.MaskedArray):
        return np.ma.MaskedArray(values, like.mask.copy(), fill_value=like.fill_value)
    return values
