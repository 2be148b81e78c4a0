"""The outlines of blobs, as polygons."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._blob_options import Filters, blob_job
from ._grid import GridLike
from ._pictured import Pictured, with_picture
from ._types import By, Connectivity, Progress

if TYPE_CHECKING:
    from typing_extensions import Unpack

WKB_HEAD = struct.Struct("<BII")  # The byte order, the kind, and the number of members.
WKB_POLYGON = 3


def geometry_of(wkb: bytes) -> dict[str, Any]:
    _, kind, count = WKB_HEAD.unpack_from(wkb)
    parts, at = (1, 0) if kind == WKB_POLYGON else (count, WKB_HEAD.size)
    polygons: list[list[object]] = [[] for _ in range(parts)]
    for rings in polygons:
        count, at = WKB_HEAD.unpack_from(wkb, at)[2], at + WKB_HEAD.size
        for _ in range(count):
            (points,) = struct.unpack_from("<I", wkb, at)
            rings.append(np.frombuffer(wkb, "<f8", 2 * points, at + 4).reshape(-1, 2).tolist())
            at += 4 + 16 * points
    if kind == WKB_POLYGON:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}


class Outlines(Pictured):
    """One polygon or multipolygon a blob, in the map's own coordinates.

    Without a place, x is the column and y the row, from the grid's top-left corner.
    """

    def __init__(self, table: dict[str, NDArray[Any]], wkb: list[bytes]) -> None:
        self._table, self._wkb = table, wkb

    @property
    def label(self) -> NDArray[Any]:
        """As in the table of `measure`."""
        return self._table["label"]

    @property
    def wkb(self) -> list[bytes]:
        """Well-known binary, as `shapely.from_wkb` takes it."""
        return self._wkb

    def __len__(self) -> int:
        return len(self._wkb)

    def __repr__(self) -> str:
        return f"<Outlines of {len(self)} blob{'' if len(self) == 1 else 's'}>"

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        rows = zip(*(column.tolist() for column in self._table.values()), strict=True)
        features = [
            {
                "type": "Feature",
                "properties": dict(zip(self._table, row, strict=True)),
                "geometry": geometry_of(wkb),
            }
            for row, wkb in zip(rows, self._wkb, strict=True)
        ]
        return {"type": "FeatureCollection", "features": features}


def outlines(
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> Outlines:
    """Return the outline of each kept blob, along the edges of its cells and with its holes.

    >>> found = outlines([[0, 5, 5]], by="label")
    >>> found.label.tolist(), found.__geo_interface__["features"][0]["geometry"]["coordinates"]
    ([5], [[[1.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 0.0]]])
    """
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    found = Outlines(*_core.outlines(view, options))
    return with_picture(found, lambda: _core.draw_blobs(view, options))
