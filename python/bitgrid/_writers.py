"""Writing files. Each appears whole or not at all."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import file_name
from ._arrays import as_floats, grid_array, is_plain
from ._blob_options import Filters, Intensity, blob_job, hints_on_array, measurements
from ._grid import GridLike, placed_like, view_of
from ._sieve import sieve_options
from ._types import By, Connectivity, Features, FilePath, FlatConnectivity, Progress

if TYPE_CHECKING:
    from typing_extensions import Unpack


def raster_name(path: FilePath) -> bytes:
    """The name to write to. It warns the writer's caller of sidecars that are there already."""
    if note := _core.note_on_old_sidecars(file_name(path)):
        warnings.warn(note, stacklevel=3)
    return file_name(path)


def warn_of_labels(grid: GridLike) -> None:
    if hints_on_array(grid):
        warnings.warn(
            "the array looks like labels or classes, but only which cells are not zero is used; "
            "write_labels with by='label' keeps its numbers",
            stacklevel=3,
        )


def write(path: FilePath, grid: GridLike, *, like: GridLike | None = None) -> None:
    """Write the selected cells as .png, .tif, .pbm, .npy or .txt; a volume as .tif or .npy.

    A TIFF keeps a map's place, or that of the map `like`; so do the other writers.
    """
    view = placed_like(view_of(grid), like)
    warn_of_labels(grid)
    _core.write(raster_name(path), view)


def write_mask(
    path: FilePath,
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    like: GridLike | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> None:
    """Like `write`, for the cells of the blobs that the filters keep."""
    view, options = blob_job(grid, by, connectivity, threads, None, filters)
    _core.write_mask(raster_name(path), placed_like(view, like), options)


def write_labels(
    path: FilePath,
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    like: GridLike | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> None:
    """Label the grid row by row into a .tif, a .npy, or a .png for labels up to 65,535.

    With by="label", a label image keeps its numbers.
    """
    view, options = blob_job(grid, by, connectivity, threads, None, filters)
    if by is None:
        warn_of_labels(grid)
    _core.write_labels(raster_name(path), placed_like(view, like), options)


def write_outlines(
    path: FilePath,
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    features: Features = (),
    intensity: Intensity = None,
    within: GridLike | None = None,
    like: GridLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> None:
    """Write each blob's outline as GeoJSON, with its row of `measure`'s table.

    A map with a place is written in longitude and latitude, and any other in cells.
    """
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    wanted = measurements(placed_like(view, like), options, features, intensity, within)
    _core.write_outlines(file_name(path), view, options, wanted)


def write_sieved(
    path: FilePath,
    classes: GridLike,
    *,
    min_area: int | None = None,
    world_min_area: float | None = None,
    connectivity: FlatConnectivity = None,
    like: GridLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> None:
    """Write what `sieve` gives as .tif, .npy or .png. A TIFF keeps a map's palette and nodata."""
    view = placed_like(view_of(classes, "classes", True), like)
    options = sieve_options(min_area, world_min_area, connectivity, threads, progress)
    for note in _core.write_sieved(raster_name(path), view, options):
        warnings.warn(note, stacklevel=2)


def write_distances(path: FilePath, distances: ArrayLike, *, like: GridLike | None = None) -> None:
    """Write what `distances` or `distance_transform` gave, as float64 in a .npy or a .tif.

    A TIFF keeps the place of the map `like`.
    """
    numbers = grid_array("distances", distances)
    if numbers.dtype.kind not in "iuf":
        raise TypeError(
            f"distances must be real numbers, as distances() gives, not {numbers.dtype}"
        )
    numbers = np.ascontiguousarray(numbers if is_plain(numbers) else as_floats(numbers), np.float64)
    view = placed_like(view_of(numbers), like)
    _core.write_distances(raster_name(path), numbers, view)
