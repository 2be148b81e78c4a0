"""bitgrid.dask beside dask-image, and on a cluster with little memory."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import bitgrid
import bitgrid.dask
import dask
import dask.array as da
import numpy as np
from bitgrid._tree import REGION, Rule
from dask_image import ndmeasure
from distributed import Client, LocalCluster
from harness import Input, Setting, Table, agree, beside, ms, once, peak, race, resident
from inputs import smooth

CHUNK = 2048


def computed(label: Any, array: da.Array) -> int:
    """Every chunk of labels is made and dropped, as when they are stored."""
    labels, count = label(array)
    corners = labels.map_blocks(lambda chunk: chunk[:1, :1].copy(), chunks=(1, 1))
    return int(dask.compute(corners, count)[1])


def chunked(setting: Setting) -> Iterator[Table]:
    table = Table("dask")
    grid = smooth(16384, 0.4)
    array = da.from_array(grid, chunks=CHUNK)
    ours = partial(computed, bitgrid.dask.label, array)
    theirs = partial(computed, partial(ndmeasure.label, structure=np.ones((3, 3))), array)
    other, memory, count = once(lambda: theirs)
    agree(ours() == count == bitgrid.count_blobs(grid), "the count")
    (own,) = race(ours, seconds=2)
    figures = {**beside(own, {"dask-image": other}), "MiB": peak(ours), "dask-image MiB": memory}
    table.add(Input("smooth", "smooth shapes"), figures)
    yield table


def count_and_area(table: dict[str, Any]) -> tuple[int, int]:
    return len(table["area"]), int(table["area"].sum())


def cluster(setting: Setting) -> Iterator[Table]:
    side, tile = 65536, smooth(CHUNK, 0.4)
    bitgrid.write(setting.scratch / "tile.pbm", tile)
    array = da.empty((side, side), chunks=CHUNK, dtype=bool).map_blocks(
        lambda _: np.asarray(bitgrid.read(setting.scratch / "tile.pbm")), dtype=bool
    )
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "memory_limit": "1GiB",
        "dashboard_address": None,
    }
    with LocalCluster(host="127.0.0.1", **options) as local, Client(local) as client:
        began = time.perf_counter()
        parts = bitgrid.dask.measure(array, in_parts=True)
        counts, areas = zip(*dask.compute(*map(dask.delayed(count_and_area), parts)), strict=True)
        seconds = time.perf_counter() - began
        most = max(client.run(resident, "VmHWM").values())
    agree(sum(areas) == tile.sum() * array.npartitions, "the area")
    rule = Rule((side, side), None, 8, {}, None)
    summarise = partial(rule.summarise, (CHUNK, CHUNK), tile)
    (one,) = race(summarise)
    region: Any = summarise()
    table = Table("cluster")
    figures = {
        "blobs": sum(counts),
        "blobs in the largest part": max(counts),
        "seconds": seconds,
        "worker MiB": most,
        "chunk ms": ms(one),
        "chunk KiB": len(region[REGION]) / 1024,
    }
    table.add(Input("smooth", "smooth shapes"), figures)
    yield table
