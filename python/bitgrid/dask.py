"""Blobs of a chunked Dask array, exactly as one machine would find them.

Each chunk is labelled where it lies. A tree of tasks joins the seams, and finishes each blob where
it stops reaching one. For labels, each chunk is then read again and painted with its final numbers.
"""

from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from ._arguments import expect_no_structure, is_of_volumes, refuse, truth
from ._arrays import kept_axes
from ._blob_options import Filters, axes_to_wrap, named_images
from ._blobs import label_type
from ._grid import Map
from ._tree import COUNT, FINISHED, Rule, Tree
from ._types import Axes, By, Connectivity

try:
    import dask.array as da
    from dask.base import tokenize
    from dask.delayed import Delayed
    from dask.graph_manipulation import bind
    from dask.highlevelgraph import HighLevelGraph
except ImportError as error:
    raise ImportError("bitgrid.dask needs Dask: pip install 'bitgrid[dask]'") from error

__all__ = ["label", "measure"]


def _checked(
    array: Any, as_volume: bool, name: str = "the array"
) -> tuple[da.Array, tuple[int, ...]]:
    """Without the axes of length 1 that it need not have, and the places of those."""
    if isinstance(array, Map):
        raise TypeError("give an array, such as a map's .values, and not the map itself")
    if not hasattr(array, "shape") and not isinstance(array, list | tuple):
        refuse(name, array, "give a Dask array, or any other")
    chunked: da.Array = (
        array
        if isinstance(array, da.Array)
        else da.from_array(array, chunks=getattr(array, "chunks", None) or "auto")
    )
    if np.isnan(chunked.shape).any():
        raise ValueError(
            "the array's chunk sizes are unknown; call its compute_chunk_sizes() first"
        )
    axes = kept_axes(name, chunked, as_volume)
    dropped = tuple(axis for axis in range(chunked.ndim) if axis not in axes)
    return chunked.squeeze(dropped) if dropped else chunked, dropped


def _tree(rule: Rule, arrays: list[da.Array], gathers: bool = False) -> tuple[Tree, str]:
    rule.job()  # So that a mistake shows now, and not on a worker.
    token = tokenize(arrays, tuple(rule), gathers)
    return Tree(rule, arrays[0].chunks, [array.name for array in arrays], token, gathers), token


def label(
    array: Any,
    *_structure: NoReturn,
    by: By = None,
    connectivity: Connectivity = None,
    dtype: DTypeLike = np.int32,
    min_area: int | None = None,
    max_area: int | None = None,
    largest: int | None = None,
    min_volume: int | None = None,
    max_volume: int | None = None,
    wrap: Axes = None,
) -> tuple[da.Array, da.Array]:
    """Return lazy labels, chunked like `array`, and their lazy count.

    >>> labels, count = label(da.from_array(np.eye(4), chunks=2))
    >>> int(count.compute()), int(labels.sum().compute())
    (1, 4)
    """
    expect_no_structure(_structure)
    chunked, dropped = _checked(array, is_of_volumes(connectivity))
    kind = label_type(dtype).newbyteorder("=")
    filters = Filters(
        min_area=min_area,
        max_area=max_area,
        min_volume=min_volume,
        max_volume=max_volume,
        largest=largest,
        wrap=axes_to_wrap(wrap),
    )
    rule = Rule(chunked.shape, by, connectivity, filters, kind)
    tree, token = _tree(rule, [chunked])
    firsts = tree.add_labels()
    total = f"bitgrid-total-{token}"
    tree.tasks[(total,)] = (np.int64, tree.part(tree.root, COUNT))
    count = da.Array(
        HighLevelGraph.from_collections(total, tree.tasks, [chunked]), total, (), np.int64
    )
    # A copy of the array's graph that waits for the joins, so that no chunk is held until then.
    again = bind(chunked, count, seed=token)
    name = f"bitgrid-label-{token}"
    tasks: dict[Any, Any] = {}
    for block in np.ndindex(*chunked.numblocks):
        if block in tree.leaves:
            node, origin = tree.leaves[block]
            tasks[(name, *block)] = (
                partial(rule.paint, origin),
                (again.name, *block),
                firsts[node],
            )
        else:
            tasks[(name, *block)] = (
                partial(
                    np.zeros,
                    [sizes[i] for sizes, i in zip(chunked.chunks, block, strict=True)],
                    kind,
                ),
            )
    labels = da.Array(
        HighLevelGraph.from_collections(name, tasks, [again, count]), name, chunked.chunks, kind
    )
    return da.expand_dims(labels, dropped) if dropped else labels, count


def measure(
    array: Any,
    *,
    by: By = None,
    connectivity: Connectivity = None,
    intensity: Any = None,
    min_area: int | None = None,
    max_area: int | None = None,
    largest: int | None = None,
    min_volume: int | None = None,
    max_volume: int | None = None,
    wrap: Axes = None,
    in_parts: bool = False,
) -> Any:
    """Return the table of `bitgrid.measure`, without features, lazily. Each chunk is read once.

    With `in_parts`, it returns a list of lazy tables that have each blob once, so that no task has
    to hold them all.

    >>> measure(da.from_array(np.eye(4), chunks=2)).compute()["area"].tolist()
    [4]
    """
    chunked, _ = _checked(array, is_of_volumes(connectivity))
    filters = Filters(
        min_area=min_area,
        max_area=max_area,
        min_volume=min_volume,
        max_volume=max_volume,
        largest=largest,
        wrap=axes_to_wrap(wrap),
    )
    rule = Rule(chunked.shape, by, connectivity, filters, None)
    images = {
        name: _checked(image, chunked.ndim == 3, name)[0]
        for name, image in named_images(intensity).items()
    }
    for name, image in images.items():
        if image.shape != chunked.shape:
            raise ValueError(f"{name} has the shape {image.shape}, but the array {chunked.shape}")
    arrays = [chunked, *(image.rechunk(chunked.chunks) for image in images.values())]
    # A label may come again anywhere, so all are finished together.
    gathers = not truth("in_parts", in_parts) or by == "label"
    tree, token = _tree(rule, arrays, gathers)
    name = f"bitgrid-table-{tokenize(token, list(images), in_parts)}"
    table = partial(rule.table, list(images))
    finished = [tree.part(node, FINISHED) for node in tree.nodes]
    tables: dict[Any, Any] = {name: (table, finished)}
    if not gathers:
        firsts = tree.add_labels()
        tables = {(name, node): (table, [finished[node]], firsts[node]) for node in tree.nodes}
    graph = HighLevelGraph.from_collections(name, tree.tasks | tables, arrays)
    lazy = [Delayed(key, graph, layer=name) for key in tables]
    return lazy if in_parts else lazy[0]
