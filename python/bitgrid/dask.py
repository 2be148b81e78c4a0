"""Blobs of a chunked Dask array, exactly as one machine would find them.

Each chunk is labelled where it lies. One task joins the chunks' seams and blob summaries, and for
labels each chunk is then read again and painted with its final numbers.
"""

from functools import partial
from itertools import accumulate, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import Cell
from ._blob_options import By, Filters, blob_options, named_images
from ._blobs import label_type
from ._grid import Map, view_of

try:
    import dask.array as da
    from dask.base import tokenize
    from dask.delayed import Delayed
    from dask.graph_manipulation import bind
    from dask.highlevelgraph import HighLevelGraph
except ImportError as error:
    raise ImportError("bitgrid.dask needs Dask: pip install 'bitgrid[dask]'") from error

__all__ = ["label", "measure"]

_Joined = tuple[list[NDArray[np.int64]], int]


def _checked(array: Any) -> da.Array:
    if isinstance(array, Map):
        raise TypeError("give an array, such as a map's .values, and not the map itself")
    chunked: da.Array = (
        array
        if isinstance(array, da.Array)
        else da.from_array(array, chunks=getattr(array, "chunks", None) or "auto")
    )
    if chunked.ndim != 2:
        raise ValueError(
            f"the array must be 2D, but its shape is {chunked.shape}; take one plane, such as a[0]"
        )
    if np.isnan(chunked.shape).any():
        raise ValueError(
            "the array's chunk sizes are unknown; call its compute_chunk_sizes() first"
        )
    return chunked


class _Rule(NamedTuple):
    """What makes a blob, in a form that can travel to a worker."""

    by: By
    connectivity: int | None
    filters: Filters

    def options(self) -> _core.BlobOptions:
        return blob_options((0, 0), self.connectivity, 1, None, self.filters, self.by)

    def view(self, chunk: NDArray[Any]) -> _core.View:
        return view_of(chunk, "the array", self.by is not None)


def _summarise(origin: Cell, rule: _Rule, for_table: bool, chunk: Any, *images: Any) -> object:
    views = [view_of(image, "intensity", True) for image in images]
    return _core.summarise_chunk(rule.view(chunk), origin, rule.options(), for_table, views)


def _join_labels(rule: _Rule, dtype: np.dtype[Any], summaries: list[object]) -> _Joined:
    return _core.join_labels(list(summaries), rule.options(), np.empty((0, 0), dtype))


def _join_tables(rule: _Rule, names: list[str], summaries: list[object]) -> object:
    return _core.join_tables(list(summaries), rule.options(), names)


def _joined(rule: _Rule, arrays: list[da.Array], join: "partial[Any]") -> Delayed:
    """The first of the arrays has the blobs, and any others their intensities."""
    rule.options()  # So that a mistake shows now, and not on a worker.
    token = tokenize(arrays, join.func.__name__, join.args)
    tops, lefts = (enumerate(accumulate(sizes[:-1], initial=0)) for sizes in arrays[0].chunks)
    tasks: dict[Any, Any] = {
        (f"bitgrid-summarise-{token}", i, j): (
            partial(_summarise, (top, left), rule, join.func is _join_tables),
            *((array.name, i, j) for array in arrays),
        )
        for (i, top), (j, left) in product(tops, lefts)
    }
    name = f"bitgrid-join-{token}"
    tasks[name] = (join, list(tasks))
    return Delayed(name, HighLevelGraph.from_collections(name, tasks, arrays))


def _count(joined: _Joined) -> np.int64:
    return np.int64(joined[1])


def _numbers(index: int, joined: _Joined) -> NDArray[np.int64]:
    return joined[0][index]


def _paint(rule: _Rule, dtype: np.dtype[Any], chunk: Any, numbers: NDArray[np.int64]) -> Any:
    return _core.paint_chunk(rule.view(chunk), rule.options(), numbers, np.empty((0, 0), dtype))


def label(
    array: Any,
    *,
    by: By = None,
    connectivity: int | None = None,
    dtype: DTypeLike = np.int32,
    min_area: int | None = None,
    max_area: int | None = None,
    largest: int | None = None,
) -> tuple[da.Array, da.Array]:
    """Return lazy labels, chunked like `array`, and their lazy count.

    >>> labels, count = label(da.from_array(np.eye(4), chunks=2))
    >>> int(count.compute()), int(labels.sum().compute())
    (1, 4)
    """
    chunked = _checked(array)
    rule = _Rule(by, connectivity, {"min_area": min_area, "max_area": max_area, "largest": largest})
    kind = label_type(dtype).newbyteorder("=")
    joined = _joined(rule, [chunked], partial(_join_labels, rule, kind))
    token = tokenize(joined.key)
    # A copy of the array's graph that waits for the join, so that no chunk is held until then.
    again = bind(chunked, joined, seed=token)
    name = f"bitgrid-label-{token}"
    tasks: dict[Any, Any] = {}
    for index, (i, j) in enumerate(np.ndindex(*chunked.numblocks)):
        numbers = (f"bitgrid-numbers-{token}", i, j)
        tasks[numbers] = (partial(_numbers, index), joined.key)
        tasks[name, i, j] = (partial(_paint, rule, kind), (again.name, i, j), numbers)
    graph = HighLevelGraph.from_collections(name, tasks, [again, joined])
    total = f"bitgrid-count-{token}"
    count = HighLevelGraph.from_collections(total, {(total,): (_count, joined.key)}, [joined])
    return da.Array(graph, name, chunked.chunks, kind), da.Array(count, total, (), np.int64)


def measure(
    array: Any,
    *,
    by: By = None,
    connectivity: int | None = None,
    intensity: Any = None,
    min_area: int | None = None,
    max_area: int | None = None,
    largest: int | None = None,
) -> Delayed:
    """Return the table of `bitgrid.measure`, without features, lazily. Each chunk is read once.

    >>> measure(da.from_array(np.eye(4), chunks=2)).compute()["area"].tolist()
    [4]
    """
    chunked = _checked(array)
    rule = _Rule(by, connectivity, {"min_area": min_area, "max_area": max_area, "largest": largest})
    images = {name: _checked(image) for name, image in named_images(intensity).items()}
    for name, image in images.items():
        if image.shape != chunked.shape:
            raise ValueError(f"{name} has the shape {image.shape}, but the array {chunked.shape}")
    arrays = [chunked, *(image.rechunk(chunked.chunks) for image in images.values())]
    return _joined(rule, arrays, partial(_join_tables, rule, list(images)))
