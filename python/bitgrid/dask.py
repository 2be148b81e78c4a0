"""Blobs of a chunked Dask array, exactly as one machine would find them.

Each chunk is labelled where it lies. One task joins the chunks' seams and blob summaries, and for
labels each chunk is then read again and painted with its final numbers.
"""

from functools import partial
from itertools import accumulate, product
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from ._arguments import Cell, neighbours
from ._blobs import label_type
from ._grid import view_of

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


def _summarise(origin: Cell, connectivity: int, with_totals: bool, chunk: NDArray[Any]) -> object:
    return _core.summarise_chunk(view_of(chunk), origin, connectivity, with_totals)


def _join(connectivity: int, with_totals: bool, summaries: list[object]) -> object:
    return (_core.join_tables if with_totals else _core.join_labels)(list(summaries), connectivity)


def _joined(array: da.Array, connectivity: int, with_totals: bool) -> Delayed:
    token = tokenize(array, connectivity, with_totals)
    tops, lefts = (enumerate(accumulate(sizes[:-1], initial=0)) for sizes in array.chunks)
    tasks: dict[Any, Any] = {
        (f"bitgrid-summarise-{token}", i, j): (
            partial(_summarise, (top, left), connectivity, with_totals),
            (array.name, i, j),
        )
        for (i, top), (j, left) in product(tops, lefts)
    }
    name = f"bitgrid-join-{token}"
    tasks[name] = (partial(_join, connectivity, with_totals), list(tasks))
    return Delayed(name, HighLevelGraph.from_collections(name, tasks, [array]))


def _count(joined: _Joined) -> np.int64:
    return np.int64(joined[1])


def _numbers(index: int, dtype: np.dtype[Any], joined: _Joined) -> NDArray[Any]:
    numbers, count = joined
    if count > np.iinfo(dtype).max:
        raise OverflowError(
            f"there are {count} blobs, too many for {dtype}; give dtype=numpy.int64"
        )
    return numbers[index].astype(dtype)[None]


def _paint(connectivity: int, chunk: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
    return _core.paint_chunk(view_of(chunk), connectivity, numbers)


def label(
    array: Any, *, connectivity: int | None = None, dtype: DTypeLike = np.int32
) -> tuple[da.Array, da.Array]:
    """Return lazy labels, chunked like `array`, and their lazy count.

    >>> labels, count = label(da.from_array(np.eye(4), chunks=2))
    >>> int(count.compute()), int(labels.sum().compute())
    (1, 4)
    """
    chunked, steps = _checked(array), neighbours(connectivity)
    kind = label_type(dtype).newbyteorder("=")
    joined = _joined(chunked, steps, False)
    token = tokenize(joined.key, kind)
    # A copy of the array's graph that waits for the join, so that no chunk is held until then.
    again = bind(chunked, joined, seed=token)
    name = f"bitgrid-label-{token}"
    tasks: dict[Any, Any] = {}
    for index, (i, j) in enumerate(np.ndindex(*chunked.numblocks)):
        numbers = (f"bitgrid-numbers-{token}", i, j)
        tasks[numbers] = (partial(_numbers, index, kind), joined.key)
        tasks[name, i, j] = (partial(_paint, steps), (again.name, i, j), numbers)
    graph = HighLevelGraph.from_collections(name, tasks, [again, joined])
    total = f"bitgrid-count-{token}"
    count = HighLevelGraph.from_collections(total, {(total,): (_count, joined.key)}, [joined])
    return da.Array(graph, name, chunked.chunks, kind), da.Array(count, total, (), np.int64)


def measure(array: Any, *, connectivity: int | None = None) -> Delayed:
    """Return the basic table of `bitgrid.measure`, lazily. Each chunk is read once.

    >>> measure(da.from_array(np.eye(4), chunks=2)).compute()["area"].tolist()
    [4]
    """
    return _joined(_checked(array), neighbours(connectivity), True)
