"""Reading and writing files. A file that is written appears whole or not at all."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import FilePath, thread_count
from ._arrays import as_floats, is_plain, two_dimensional
from ._blobs import Filters, blob_options
from ._grid import GridLike, Map, Markers, grid_of, view_of
from ._scenarios import Scenario as Scenario  # Pickles of version 1 look for it here.

if TYPE_CHECKING:
    from typing_extensions import Unpack

Select = str | float | Iterable[float] | None
CellSize = float | tuple[float, float] | str | None


def spec_of(select: Select) -> str:
    if select is None or isinstance(select, str):
        return select or ""
    values = select if isinstance(select, Iterable) else [select]
    spec = ",".join(str(value + 0) for value in values)
    if not spec:
        raise ValueError("select is empty; give values, or None for the format's default")
    return spec


def sizes_of(cell_size: CellSize) -> tuple[float | None, str]:
    """As a number, or else as text."""
    if isinstance(cell_size, str):
        return None, cell_size or " "  # So that an empty one is refused.
    if cell_size is None or np.ndim(cell_size) == 0:
        return cast(float | None, cell_size), ""
    return None, ",".join(map(str, np.asarray(cell_size, float).tolist())) or " "


def yes_or_no(name: str, value: bool | None) -> bool | None:
    if value is not None and not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True, False or None, not {value!r}")
    return None if value is None else bool(value)


def read(
    path: FilePath,
    *,
    select: Select = None,
    invert: bool = False,
    page: int | None = None,
    channel: int | None = None,
    cell_size: CellSize = None,
    max_cells: int | None = None,
    colour_markers: bool = False,
    threads: int | None = None,
    header: bool | None = None,
    index: bool | None = None,
) -> Map:
    """Read a picture, a raster, an array, a text grid, or a Moving AI or ROS map.

    `select` is as for the command: "dark", "open", "41..43", ">128", or values. What had to be
    decided or skipped is given as a warning, and kept in `.notes`. `colour_markers` takes a drawn
    maze's green and red spots as its markers. `cell_size` is a side, (height, width), or text with
    a unit, such as "0.5um". `header` and `index` say whether a text table has names in its first
    row and column.

    >>> write("dot.png", [[0, 1, 0]])
    >>> read("dot.png", select="dark").grid
    <Grid of 1 rows and 3 columns, 2 selected>
    """
    options = _core.ReadOptions(
        spec_of(select),
        bool(invert),
        page,
        channel,
        *sizes_of(cell_size),
        max_cells,
        bool(colour_markers),
        thread_count(threads),
        yes_or_no("header", header),
        yes_or_no("index", index),
    )
    details, origin, to_warn_of, bits, valid, *marked = _core.read(os.fsencode(path), options)
    for note in to_warn_of:
        warnings.warn(f"{os.fsdecode(path)}: {note}", stacklevel=2)
    markers = Markers(*([(row, col) for row, col in cells.tolist()] for cells in marked))
    grid = grid_of(bits, valid)
    grid._origin = origin
    return Map(grid, markers=markers, **details)


def info(
    path: FilePath,
    *,
    select: Select = None,
    page: int | None = None,
    channel: int | None = None,
    header: bool | None = None,
    index: bool | None = None,
) -> dict[str, Any]:
    """Describe a file: its format, size, pages, values, place in the world and selection.

    >>> write("dot.png", [[0, 1, 0]])
    >>> info("dot.png")["values"]
    {'0': 2, '1': 1}
    """
    options = _core.ReadOptions(
        spec_of(select),
        False,
        page,
        channel,
        None,
        "",
        None,
        False,
        0,
        yes_or_no("header", header),
        yes_or_no("index", index),
    )
    return _core.info(os.fsencode(path), options)


def raster_name(path: FilePath) -> bytes:
    """The name to write to. It warns the writer's caller of sidecars that are there already."""
    if note := _core.note_on_old_sidecars(os.fsencode(path)):
        warnings.warn(note, stacklevel=3)
    return os.fsencode(path)


def write(path: FilePath, grid: GridLike) -> None:
    """Write the selected cells as .png, .tif, .pbm, .npy or .txt. A TIFF keeps a map's place."""
    _core.write(raster_name(path), view_of(grid))


def write_mask(
    path: FilePath,
    grid: GridLike,
    *,
    connectivity: int | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> None:
    """Like `write`, for the cells of the blobs that the filters keep."""
    options = blob_options(connectivity, threads, None, filters)
    _core.write_mask(raster_name(path), view_of(grid), options)


def write_labels(
    path: FilePath,
    grid: GridLike,
    *,
    connectivity: int | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> None:
    """Label the grid row by row into a .tif, a .npy, or a .png for up to 65,535 blobs."""
    options = blob_options(connectivity, threads, None, filters)
    _core.write_labels(raster_name(path), view_of(grid), options)


def write_distances(path: FilePath, distances: ArrayLike, *, like: GridLike | None = None) -> None:
    """Write what `distances` gave as .npy or .tif. A TIFF keeps the place of the map `like`."""
    numbers = two_dimensional("distances", distances)
    if numbers.dtype.kind not in "iuf":
        raise TypeError(
            f"distances must be real numbers, as distances() gives, not {numbers.dtype}"
        )
    numbers = np.ascontiguousarray(numbers if is_plain(numbers) else as_floats(numbers), np.float64)
    view = view_of(numbers if like is None else like, "like")
    if view.shape != numbers.shape:
        raise ValueError(f"the distances have the shape {numbers.shape}, but like has {view.shape}")
    _core.write_distances(raster_name(path), numbers, view)
