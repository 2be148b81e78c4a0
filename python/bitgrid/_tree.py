"""The tree of Dask tasks that finds the blobs of a chunked array."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, product
from operator import getitem
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._blob_options import Filters, blob_options
from ._grid import view_of
from ._types import By, Shape

FAN_IN = 4
REGION, PLAN, FINISHED, COUNT = range(4)

Key = tuple[str, int]
FirstLabels = NDArray[np.int64]


class Rule(NamedTuple):
    """What makes a blob, in a form that can travel to a worker. With no dtype it is for a table."""

    shape: Shape
    by: By
    connectivity: int | None
    filters: Filters
    dtype: np.dtype[Any] | None

    def job(self) -> _core.ChunkJob:
        options = blob_options(self.shape, self.connectivity, 1, None, self.filters, self.by)
        like = None if self.dtype is None else np.empty((0, 0), self.dtype)
        return _core.ChunkJob(self.shape, options, like)

    def view(self, chunk: Any, name: str = "the array") -> _core.View:
        return view_of(
            chunk, name, self.by is not None or name != "the array", len(self.shape) == 3
        )

    def summarise(self, origin: Shape, chunk: Any, *images: Any) -> object:
        views = [self.view(image, "intensity") for image in images]
        return self.job().summarise(self.view(chunk), origin, views)

    def join(self, is_last: bool, regions: list[bytes]) -> object:
        return self.job().join(regions, is_last)

    def paint(self, origin: Shape, chunk: Any, labels: FirstLabels) -> NDArray[Any]:
        return self.job().paint(self.view(chunk), origin, labels)

    def table(
        self, names: list[str], finished: list[bytes], labels: FirstLabels | None = None
    ) -> object:
        return self.job().table(finished, names, labels)


def hand_down(plan: bytes, labels: FirstLabels) -> list[FirstLabels]:
    return _core.hand_down(plan, labels)


class Tree:
    """Joins chunks along the columns first and the planes last, so that summaries stay short."""

    def __init__(
        self,
        rule: Rule,
        chunks: Sequence[Sequence[int]],
        names: list[str],
        token: str,
        gathers: bool,
    ) -> None:
        """The first of the named arrays has the blobs, and any others their intensities.

        If one task `gathers` every blob in the end, parts are not worth tasks of their own.
        """
        self.tasks: dict[Any, Any] = {}
        self.leaves: dict[Shape, tuple[int, Shape]] = {}  # By block: its node and its first cell.
        self._rule, self._token, self._gathers = rule, token, gathers
        self._below: list[list[int]] = []
        starts = [list(accumulate(sizes, initial=0)) for sizes in chunks]
        filled = [[i for i, size in enumerate(sizes) if size] for sizes in chunks]
        blocks = filled if all(filled) else [[0] for _ in chunks]
        for block in product(*blocks):
            origin = tuple(own[i] for own, i in zip(starts, block, strict=True))
            task = (partial(rule.summarise, origin), *((name, *block) for name in names))
            self.leaves[block] = self._add("summarise", task, []), origin
        nodes = [node for node, _ in self.leaves.values()]
        for count in reversed([len(own) for own in blocks]):
            nodes = [
                self._join_line(nodes[i : i + count], count == len(nodes))
                for i in range(0, len(nodes), count)
            ]
            if len(nodes) == 1:
                break
        self.root = nodes[0]

    @property
    def nodes(self) -> range:
        return range(len(self._below))

    def _key(self, name: str, node: int) -> Key:
        return f"bitgrid-{name}-{self._token}", node

    def _add(self, name: str, task: Any, below: list[int]) -> int:
        self.tasks[self._key(name, len(self._below))] = task
        self._below.append(below)
        return len(self._below) - 1

    def _join_line(self, nodes: list[int], is_whole: bool) -> int:
        def join(some: list[int], is_last: bool) -> int:
            if len(some) == 1 and not is_last:
                return some[0]
            regions = [self.part(node, REGION) for node in some]
            return self._add("join", (partial(self._rule.join, is_last), regions), some)

        while len(nodes) > FAN_IN:
            nodes = [join(nodes[i : i + FAN_IN], False) for i in range(0, len(nodes), FAN_IN)]
        return join(nodes, is_whole)

    def part(self, node: int, index: int) -> object:
        """A task of its own, so that the rest of what a node gives need not be kept or sent."""
        task = (getitem, self._key("join" if self._below[node] else "summarise", node), index)
        if self._gathers:
            return task
        key = self._key(("region", "plan", "finished", "count")[index], node)
        self.tasks[key] = task
        return key

    def add_labels(self) -> list[Key]:
        """Goes down the tree, and returns the key of each node's first labels."""
        keys = [self._key("labels", node) for node in self.nodes]
        self.tasks[keys[self.root]] = (partial(np.ones, 1, np.int64),)
        for node, below in enumerate(self._below):
            if below:
                self.tasks[self._key("down", node)] = (hand_down, self.part(node, PLAN), keys[node])
            for place, child in enumerate(below):
                self.tasks[keys[child]] = (getitem, self._key("down", node), place)
        return keys
