"""bitgrid.dask beside dask-image, and on a cluster with little memory."""

import pickle
import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import bitgrid
import bitgrid.dask
import dask
import dask.array as da
import numpy as np
from dask_image import ndmeasure
from distributed import Client, LocalCluster
from harness import Ratio, Setting, Table, agree, figure, ms, once, peak, race, resident
from inputs import smooth

CHUNK = 2048


def computed(label: Any, array: da.Array) -> int:
    """Every chunk of labels is made and dropped, as when they are stored."""
    labels, count = label(array)
    corners = labels.map_blocks(lambda chunk: chunk[:1, :1].copy(), chunks=(1, 1))
    return int(dask.compute(corners, count)[1])


def chunked(setting: Setting) -> Iterator[Table]:
    table = Table("dask", ["16,384×16,384", "bitgrid", "dask-image", "ratio", "MiB, ours / its"])
    grid = smooth(16384, 0.4)
    array = da.from_array(grid, chunks=CHUNK)
    ours = partial(computed, bitgrid.dask.label, array)
    theirs = partial(computed, partial(ndmeasure.label, structure=np.ones((3, 3))), array)
    other, memory, count = once(lambda: theirs)
    agree(ours() == count == bitgrid.count_blobs(grid), "the count")
    (own,) = race(ours, seconds=2)
    table.add(
        "smooth shapes", ms(own), ms(other), Ratio(other / own), f"{peak(ours):.0f} / {memory:.0f}"
    )
    yield table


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
        blobs = bitgrid.dask.measure(array).compute()
        seconds = time.perf_counter() - began
        most = max(client.run(resident, "VmHWM").values())
    agree(blobs["area"].sum() == tile.sum() * array.npartitions, "the area")
    rule = bitgrid.dask._Rule(None, 8, {})
    summarise = partial(bitgrid.dask._summarise, (0, 0), rule, True, tile)
    summaries = [
        bitgrid.dask._summarise((top, 0), rule, True, tile) for top in range(0, 256 * CHUNK, CHUNK)
    ]
    one, join = race(summarise, partial(bitgrid.dask._join_tables, rule, [], summaries))
    table = Table("cluster", ["65,536×65,536 on two workers of 1 GiB", "measured"])
    table.add("blobs", f"{len(blobs['area']):,}")
    table.add("seconds in all", figure(seconds))
    table.add("peak MiB of a worker", figure(most))
    table.add("ms to summarise a chunk", ms(one))
    table.add("ms a chunk in the join", ms(join / len(summaries)))
    table.add("KiB in a chunk's summary", figure(len(pickle.dumps(summarise())) / 1024))
    yield table
