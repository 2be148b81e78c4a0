"""What is connected, and how big is it?"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import cell_of, expect_no_structure, refuse
from ._blob_options import (
    Filters,
    Intensity,
    blob_job,
    blob_options,
    hints_on_array,
    measurements,
    named_images,
)
from ._grid import GridLike, shaped_like, view_of
from ._html import table_in_html
from ._pictured import Noted, Pictured, with_picture
from ._types import By, Cell, Connectivity, Features, Progress

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Labels(Pictured, tuple[NDArray[Any], int]):
    """The tuple (labels, count)."""


class Table(Noted, dict[str, NDArray[Any]]):
    """A dict of columns, each with one entry a blob."""

    fraction: float | None = None
    """With `touching`: the cells of the kept blobs, over all that are not nodata."""

    @property
    def classes(self) -> list[dict[str, int]]:
        """With by="value": the value, count and area, or volume, of each class."""
        if "value" not in self:
            return []
        values, which, counts = np.unique(self["value"], return_inverse=True, return_counts=True)
        size = "volume" if "volume" in self else "area"
        areas = np.bincount(which, self[size]).astype(np.int64)
        rows = zip(values.tolist(), counts.tolist(), areas.tolist(), strict=True)
        return [{"value": value, "count": count, size: area} for value, count, area in rows]

    def _repr_html_(self) -> str | None:
        return table_in_html(self)


def label_type(dtype: DTypeLike) -> np.dtype[Any]:
    try:
        kind = np.dtype(dtype)
    except (TypeError, ValueError):
        refuse("dtype", dtype, "give a type of whole numbers, such as numpy.int32")
    if kind.kind not in "iu":
        raise TypeError(
            f"labels are whole numbers, so their dtype cannot be {kind}; try numpy.int32"
        )
    return kind


def label_into(out: NDArray[Any], view: _core.View, options: _core.BlobOptions) -> int:
    sides = [side for side in view.shape if side != 1]
    if (
        not isinstance(out, np.ndarray)
        or not out.flags.writeable
        or (
            out.shape != view.shape
            and (out.ndim <= len(view.shape) or list(out.squeeze().shape) != sides)
        )
    ):
        raise ValueError(f"out must be a writable array of the grid's shape, {view.shape}")
    out = out.reshape(view.shape)  # Only axes of length 1 differ, so this is no copy.
    if label_type(out.dtype).isnative and out.flags.c_contiguous and out.flags.aligned:
        return _core.label_into(view, options, _core.View(out))
    out[...], count = _core.label(view, options, np.empty((0, 0), out.dtype))
    return count


def label(
    grid: GridLike,
    *_structure: NoReturn,
    by: By = None,
    connectivity: Connectivity = None,
    dtype: DTypeLike = np.int32,
    out: NDArray[Any] | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> Labels:
    """Return each cell's label, and the number of blobs.

    Blobs are numbered from 1 in the reading order of their first cells. `connectivity` is 4 or 8
    (the default); in a volume, 6, 18 or 26 (the default). `wrap` names the axes whose edges meet:
    "rows", "cols" or "planes". Raises OverflowError if the labels do not fit `dtype`, or that of
    `out`.

    With by="value", a blob is a connected patch of one value. With by="label", it is all cells of
    one value, and keeps that as its label. `split` parts touching objects at their necks;
    `split_depth` says by how many cells a peak of the distances must stand above its saddle.

    >>> labels, count = label([[0, 0, 1], [1, 0, 0]])
    >>> labels.tolist(), count
    ([[0, 0, 1], [2, 0, 0]], 2)
    """
    expect_no_structure(_structure)
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    if out is None:
        kind = label_type(dtype)
        labels, count = _core.label(view, options, np.empty((0, 0), kind))
        labels = shaped_like(labels if kind.isnative else labels.astype(kind), grid)
    else:
        if (
            isinstance(grid, np.ndarray)
            and isinstance(out, np.ndarray)
            and np.may_share_memory(grid, out)
        ):
            view = view_of(grid.copy(), "the grid", bool(by), len(view.shape) == 3)
        labels, count = out, label_into(out, view, options)
    shape = view.shape
    may_touch = by or filters.get("split") or filters.get("split_depth") is not None
    rule: By = "label" if may_touch or filters.get("wrap") else None
    return with_picture(
        Labels((labels, count)),
        lambda: _core.draw_blobs(
            _core.View(labels.reshape(shape)),
            blob_options(shape, connectivity, threads, None, {}, rule),
        ),
    )


def measure(
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    features: Features = (),
    intensity: Intensity = None,
    within: GridLike | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> Table:
    """Return the table of blobs as a dict of arrays, which `pandas.DataFrame` takes.

    `features` is "all", or any of perimeter, edge_count, holes, major_axis, minor_axis,
    orientation, eccentricity, circularity, solidity and feret; in a volume, of surface, face_count,
    euler, major_axis, middle_axis, minor_axis and sphericity. The label, area, box and centroid are
    always there, so to name one of those changes nothing.

    An `intensity` image adds its mean, min, max, sum and std in each blob, and a dict of images
    does so under each name. `within` adds `parent`: its label that covers most of the blob. A map
    gives its stored values to both. The table's `draw` outlines the blobs over the first intensity
    image.

    >>> table = measure([[1, 1, 0, 1]], features=["edge_count"])
    >>> table["area"].tolist(), table["edge_count"].tolist()
    ([2, 1], [6, 4])
    >>> table = measure([[7, 3, 7]], by="label", intensity={"red": [[1, 5, 2]]})
    >>> table["label"].tolist(), table["red_mean"].tolist()
    ([3, 7], [5.0, 1.5])
    """
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    table = Table(
        _core.measure(view, options, measurements(view, options, features, intensity, within))
    )
    if filters.get("touching") is not None:
        valid = view.valid()
        cells = math.prod(view.shape) if valid is None else valid.count()
        table.fraction = (
            int(table["volume" if "volume" in table else "area"].sum()) / cells
            if cells
            else math.nan
        )

    def notes() -> list[str]:
        return _core.notes_on_blobs(view, options) + ([] if by else hints_on_array(grid))

    def picture() -> _core.Picture:
        image = next(iter(named_images(intensity).values()), None)
        under = None if image is None else view_of(image, "intensity", True, len(view.shape) == 3)
        return _core.draw_blobs(view, options, under)

    return with_picture(table, picture, notes)


def count_blobs(
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> int:
    """Return the number of blobs.

    >>> count_blobs([[1, 0], [0, 1]]), count_blobs([[1, 0], [0, 1]], connectivity=4)
    (1, 2)
    """
    return _core.count_blobs(*blob_job(grid, by, connectivity, threads, progress, filters))


def filter_blobs(
    grid: GridLike,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> NDArray[np.bool_]:
    """Return the cells of the blobs that the filters keep.

    >>> filter_blobs([[1, 1, 0, 1]], min_area=2).tolist()
    [[True, True, False, False]]
    """
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    return shaped_like(_core.filter_blobs(view, options).unpack().reshape(view.shape), grid)


def blob_area(
    grid: GridLike,
    cell: Cell,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    threads: int | None = None,
    progress: Progress = None,
    **filters: Unpack[Filters],
) -> int:
    """Return the cells in the blob at `cell`; 0 if that is unselected or past the grid.

    >>> blob_area([[1, 1], [0, 0]], (0, 0))
    2
    """
    view, options = blob_job(grid, by, connectivity, threads, progress, filters)
    return _core.blob_area(view, cell_of("the cell", cell), options, False)
