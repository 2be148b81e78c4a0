"""Makes maps, of what the engine has read and of arrays."""

from __future__ import annotations

import numbers
import warnings
from collections.abc import Iterable
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._arguments import index_of, real, refuse
from ._arrays import grid_array, plain_numbers
from ._grid import ArrayValues, Map, Markers, grid_of

Select = str | float | Iterable[float] | None
CellSize = float | tuple[float, float] | tuple[float, float, float] | str | None
Ground = Literal["dark", "light"] | None


def spec_of(select: Select) -> str:
    if select is None or isinstance(select, str):
        return select or ""
    values = select if isinstance(select, Iterable) else [select]
    try:
        spec = ",".join(str(value + 0) for value in values)
    except TypeError:
        refuse("select", select, 'give numbers, or a text such as "dark" or ">128"')
    if not spec:
        raise ValueError("select is empty; give values, or None for the format's default")
    return spec


def sizes_of(cell_size: CellSize) -> tuple[float | None, str]:
    """As a number, or else as text."""
    if isinstance(cell_size, str):
        return None, cell_size or " "  # So that an empty one is refused.
    if cell_size is None:
        return None, ""
    if not isinstance(cell_size, list | tuple) and np.ndim(cell_size) == 0:
        return real("cell_size", cell_size), ""
    return None, ",".join(
        str(real("a side in cell_size", side)) for side in cast(Any, cell_size)
    ) or " "


def preparation(
    smooth: float | None, background: float | None, ground: Ground
) -> tuple[float, float, int]:
    for name, size in ("smooth", smooth), ("background", background):
        if isinstance(size, bool) or not isinstance(size, numbers.Real | None):
            raise TypeError(f"{name} is {size!r}; give a size in cells")
    shade = index_of("ground", ground, (None, "dark", "light"))
    return float(smooth or 0), float(background or 0), shade


def map_of(fields: _core._MapFields, prefix: str, array: ArrayValues | None = None) -> Map:
    """It warns the caller's caller of the notes."""
    details, origin, (refusal, hint), to_warn_of, file, bits, valid, *marked = fields
    for note in to_warn_of:
        warnings.warn(prefix + note, stacklevel=3)
    markers = Markers(*(list(map(tuple, cells.tolist())) for cells in marked))
    grid = grid_of(bits, details.pop("shape"), valid)
    grid._origin, grid._doubts = origin, (refusal, hint and prefix + hint)
    return Map(grid, markers=markers, _stored=array or file, **details)


def transform_of(given: object) -> _core.Transform | None:
    if given is None or isinstance(given, _core.Transform):
        return given
    try:
        terms = np.ravel(np.asarray(tuple(cast(Any, given)), float)).tolist()
    except (TypeError, ValueError):
        terms = []
    if len(terms) != 6 and terms[6:] != [0, 0, 1]:
        raise ValueError(
            f"transform is {given!r}; give rasterio's, a map's, or (a, b, c, d, e, f), where "
            "x = a*col + b*row + c and y = d*col + e*row + f"
        )
    if len(terms) == 6 and terms[2] == terms[4] == 0 != terms[0]:
        raise ValueError(
            f"transform {given!r} is in GDAL's order; give Affine.from_gdal(*transform)"
        )
    return _core.placed_by(terms[:6])


def system_of(crs: object) -> str:
    if isinstance(crs, numbers.Integral):
        return f"EPSG:{crs}"
    if hasattr(crs, "to_wkt"):
        return str(crs.to_wkt())
    if crs is not None and not isinstance(crs, str):
        raise TypeError(f"crs is {crs!r}; give rasterio's or pyproj's, an EPSG code, or WKT")
    return "" if crs is None else crs.upper() if crs.startswith("epsg:") else crs


def from_array(
    array: ArrayLike,
    select: Select = None,
    cell_size: CellSize = None,
    transform: Any = None,
    crs: Any = None,
    nodata: float | None = None,
    *,
    smooth: float | None = None,
    background: float | None = None,
    ground: Ground = None,
) -> Map:
    """Make a map of an array, with a selection and a cell size as for `read`, or a 2D place.

    `transform` is rasterio's, a map's, or its (a, b, c, d, e, f). `crs` is rasterio's or pyproj's,
    an EPSG code, or WKT. Cells that equal `nodata`, are NaN or are masked are nodata. The map's
    `.values` are the array itself, so change it no more. `smooth`, `background` and `ground`
    prepare a grey picture for its threshold, as in `read`.

    >>> from bitgrid import measure
    >>> measure(from_array([[3, 9, 9]], select=">5", cell_size="2um"))["world_area"].tolist()
    [8.0]
    """
    if isinstance(array, Map):
        raise TypeError("this is a map already; give its .values, or its .grid")
    given = grid_array("the array", array, True)
    if nodata is not None:
        nodata = int(nodata) if isinstance(nodata, numbers.Integral) else real("nodata", nodata)
    stored = ArrayValues(plain_numbers(given), None if nodata is None else repr(nodata))
    valid = _core.View(~np.ma.getmaskarray(given)) if np.ma.is_masked(given) else None
    side, sizes = sizes_of(cell_size)
    fields = _core.from_array(
        _core.View(stored.array),
        valid,
        spec_of(select),
        sizes if side is None else repr(float(side)),
        transform_of(transform),
        system_of(crs),
        stored.nodata,
        *preparation(smooth, background, ground),
    )
    return map_of(fields, "", stored)
