"""Reading files."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from . import _core
from ._arguments import FilePath, thread_count
from ._grid import Map
from ._maps import CellSize, Select, map_of, sizes_of, spec_of
from ._scenarios import Scenario as Scenario  # Pickles of version 1 look for it here.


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
    row and column. A raster of several classes needs no `select` if only its values are used.

    >>> from bitgrid import write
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
    return map_of(_core.read(os.fsencode(path), options), f"{os.fsdecode(path)}: ")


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

    >>> from bitgrid import write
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
