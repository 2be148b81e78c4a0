"""Reading files."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _core
from ._arguments import file_name, thread_count, truth, whole_or_none
from ._grid import Map
from ._maps import CellSize, Ground, Select, map_of, preparation, sizes_of, spec_of
from ._scenarios import Scenario as Scenario  # Pickles of version 1 look for it here.
from ._types import FilePath


def yes_or_no(name: str, value: bool | None) -> bool | None:
    if value is not None and not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True, False or None, not {value!r}")
    return None if value is None else bool(value)


def named_slices(
    path: FilePath | Iterable[FilePath], stack: bool
) -> tuple[bytes, list[bytes] | None]:
    """The name of what is read, and the files or folders of a stack."""
    stack = truth("stack", stack)
    if isinstance(path, str | bytes | os.PathLike) or not isinstance(path, Iterable):
        return file_name(path), [file_name(path)] if stack else None
    slices = [file_name(name) for name in path]
    if not slices or not stack:
        raise ValueError("give one file, or with stack=True a folder or a list of slices")
    return os.path.dirname(slices[0]) or b".", slices


def time_and_raw(time: int | None, raw: str | None) -> tuple[int | None, str]:
    if isinstance(time, str):
        raise TypeError(f'time is {time!r}; read one at a time, from 0 up to info(path)["times"]')
    if not isinstance(raw, str | None):
        raise TypeError(f'raw is {raw!r}; give a text, such as "400,400,400:uint8"')
    return whole_or_none("time", time), raw or ""


def read(
    path: FilePath | Iterable[FilePath],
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
    time: int | None = None,
    stack: bool = False,
    raw: str | None = None,
    smooth: float | None = None,
    background: float | None = None,
    ground: Ground = None,
) -> Map:
    """Read a picture, a raster, an array, a text grid, or a Moving AI or ROS map.

    `select` is as for the command: "dark", "open", "41..43", ">128", or values. What had to be
    decided or skipped is given as a warning, and kept in `.notes`. `colour_markers` takes a drawn
    maze's green and red spots as its markers. `cell_size` is a side, (height, width), or text with
    a unit, such as "0.5um". `header` and `index` say whether a text table has names in its first
    row and column. A raster of several classes needs no `select` if only its values are used.

    `smooth` blurs a grey picture by a Gaussian of that sigma before its threshold, and `background`
    evens out light that varies more slowly than that radius. Both are in cells, and leave `.values`
    as they are stored. `ground` says whether the ground is dark or light, if the guess is wrong.

    A TIFF whose pages are depth and a 3D .npy are volumes, whose `cell_size` may be (depth, height,
    width). `time` and `channel` choose in an ImageJ or OME series. `stack` reads a folder or a list
    of slices as one volume, and `raw` reads bare numbers, such as "400,400,400:uint8".

    >>> from bitgrid import write
    >>> write("dot.png", [[0, 1, 0]])
    >>> read("dot.png", select="dark").grid
    <Grid of 1 rows and 3 columns, 2 selected>
    """
    name, slices = named_slices(path, stack)
    sigma, radius, shade = preparation(smooth, background, ground)
    options = _core.ReadOptions(
        spec_of(select),
        truth("invert", invert),
        whole_or_none("page", page),
        whole_or_none("channel", channel),
        *sizes_of(cell_size),
        whole_or_none("max_cells", max_cells),
        truth("colour_markers", colour_markers),
        thread_count(threads),
        yes_or_no("header", header),
        yes_or_no("index", index),
        *time_and_raw(time, raw),
        slices,
        sigma,
        radius,
        shade,
    )
    return map_of(_core.read(name, options), f"{os.fsdecode(name)}: ")


def info(
    path: FilePath | Iterable[FilePath],
    *,
    select: Select = None,
    page: int | None = None,
    channel: int | None = None,
    header: bool | None = None,
    index: bool | None = None,
    time: int | None = None,
    stack: bool = False,
    raw: str | None = None,
) -> dict[str, Any]:
    """Describe a file: its format, size, axes, values, place in the world and selection.

    For a volume, "volume" describes the whole, since the rest may be of its first page.

    >>> from bitgrid import write
    >>> write("dot.png", [[0, 1, 0]])
    >>> info("dot.png")["values"]
    {'0': 2, '1': 1}
    """
    name, slices = named_slices(path, stack)
    options = _core.ReadOptions(
        spec_of(select),
        False,
        whole_or_none("page", page),
        whole_or_none("channel", channel),
        None,
        "",
        None,
        False,
        0,
        yes_or_no("header", header),
        yes_or_no("index", index),
        *time_and_raw(time, raw),
        slices,
    )
    return _core.info(name, options)
