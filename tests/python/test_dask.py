import os
import signal
import time

import bitgrid
import dask
import dask.array as da
import numpy as np
import pytest
import zarr
from dask.callbacks import Callback
from distributed import Client, LocalCluster
from helpers import classes, noise
from hypothesis import given
from hypothesis import strategies as st

chunk_sizes = st.lists(st.sampled_from([0, 1, 1, 2, 5, 17, 64]), min_size=1, max_size=5).map(tuple)


@given(
    chunk_sizes,
    chunk_sizes,
    st.sampled_from([0.2, 0.45, 0.6]),
    st.sampled_from([4, 8]),
    st.integers(0, 99),
)
def test_any_chunking_gives_the_one_machine_result(heights, widths, density, connectivity, seed):
    grid = noise(sum(heights), sum(widths), density, seed)
    array = da.from_array(grid, chunks=(heights, widths))
    (labels, count), table = dask.compute(
        bitgrid.dask.label(array, connectivity=connectivity),
        bitgrid.dask.measure(array, connectivity=connectivity),
    )
    expected, expected_count = bitgrid.label(grid, connectivity=connectivity)
    assert (
        np.array_equal(labels, expected)
        and labels.dtype == expected.dtype
        and count == expected_count
    )
    np.testing.assert_equal(table, dict(bitgrid.measure(grid, connectivity=connectivity)))


@given(
    chunk_sizes,
    chunk_sizes,
    st.sampled_from([None, "value", "label"]),
    st.sampled_from([4, 8]),
    st.sampled_from([{}, {"min_area": 3}, {"max_area": 20, "largest": 2}]),
    st.integers(0, 99),
)
def test_so_with_values_filters_and_intensities(heights, widths, by, connectivity, filters, seed):
    values = classes(sum(heights), sum(widths), 3 + seed % 9, 2, seed).astype(np.uint64) << 60
    light = np.random.default_rng(seed).normal(size=values.shape)
    images = {"a": light, "b": (light * 99).astype(np.int16)}
    array = da.from_array(values, chunks=(heights, widths))
    options = {"by": by, "connectivity": connectivity, **filters}
    (labels, count), table = dask.compute(
        bitgrid.dask.label(array, dtype=np.uint64, **options),
        bitgrid.dask.measure(array, intensity=images, **options),
    )
    np.testing.assert_equal(
        (labels, count), tuple(bitgrid.label(values, dtype=np.uint64, **options))
    )
    expected = bitgrid.measure(values, intensity=images, **options)
    assert list(table) == list(expected)
    for name, column in expected.items():
        assert table[name].dtype == column.dtype
        assert (
            np.allclose(table[name], column, 1e-12, 1e-12)
            if name[:2] == "a_"
            else np.array_equal(table[name], column)
        )


@pytest.mark.parametrize("grid", [np.eye(4), np.eye(4)[::-1]])
def test_blobs_that_touch_at_a_corner_of_four_chunks(grid):
    array = da.from_array(grid, chunks=2)
    assert [bitgrid.dask.label(array, connectivity=n)[1].compute() for n in (8, 4)] == [1, 4]


def test_the_graph_grows_linearly():
    def edges(side):
        graph = bitgrid.dask.label(da.ones((side, side), chunks=1))[0].dask
        return sum(1 + len(needs) for needs in graph.get_all_dependencies().values())

    assert edges(32) < 4.2 * edges(16)


@given(
    st.lists(
        chunk_sizes.map(lambda sizes: tuple(min(size, 6) for size in sizes)), min_size=2, max_size=3
    ),
    st.sampled_from([None, "value", "label"]),
    st.sets(st.sampled_from(["planes", "rows", "cols"])),
    st.sampled_from([{}, {"min": 3}, {"max": 20, "largest": 2}]),
    st.integers(0, 999),
)
def test_so_in_volumes_across_edges_and_in_parts(chunks, by, wrap, limits, seed):
    shape, rng = tuple(map(sum, chunks)), np.random.default_rng(seed)
    values = rng.integers(1, 4, shape) * (rng.random(shape) < rng.choice([0.12, 0.3, 0.7]))
    size = "_volume" if len(shape) == 3 else "_area"
    options = {name if name == "largest" else name + size: limit for name, limit in limits.items()}
    options["connectivity"] = (6, 18, 26)[seed % 3] if len(shape) == 3 else (4, 8)[seed % 2]
    options |= {"by": by, "wrap": wrap if len(shape) == 3 else wrap - {"planes"}}
    array, light = da.from_array(values, chunks=tuple(chunks)), rng.integers(0, 99, shape, np.uint8)
    labels, table, parts = dask.compute(
        bitgrid.dask.label(array, **options),
        bitgrid.dask.measure(array, intensity=light, **options),
        bitgrid.dask.measure(array, intensity=light, in_parts=True, **options),
        scheduler="sync",
    )
    np.testing.assert_equal(labels, tuple(bitgrid.label(values, **options)))
    np.testing.assert_equal(table, dict(bitgrid.measure(values, intensity=light, **options)))
    order = np.argsort(np.concatenate([part["label"] for part in parts]))
    np.testing.assert_equal(
        table, {name: np.concatenate([part[name] for part in parts])[order] for name in table}
    )


def test_no_task_holds_every_blob():
    dots = np.zeros((128, 128, 128), bool)
    dots[1::4, 1::4, 1::4] = True
    sizes = []

    def weigh(key, result, *_):
        if isinstance(result, tuple):
            sizes.append(sum(map(len, result[:3])))

    with Callback(posttask=weigh), dask.config.set({"optimization.fuse.active": False}):
        _, count = bitgrid.dask.label(da.from_array(dots, chunks=32))
        assert count.compute() == 32**3
    assert len(sizes) > 64 and max(sizes) < 32**3


def test_axes_of_length_one_are_kept():
    labels, count = bitgrid.dask.label(da.from_array(np.eye(4)[None, :, :, None], chunks=2))
    assert np.array_equal(labels.compute(), np.eye(4)[None, :, :, None]) and count.compute() == 1


def test_mistakes():
    array = da.ones((4, 4), chunks=2)
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        bitgrid.dask.label(array[array[:, 0] > 0])
    with pytest.raises(ValueError, match="2D"):
        bitgrid.dask.measure(array[0])
    with pytest.raises(TypeError, match="name its axes"):
        bitgrid.dask.label(array, wrap=True)
    with pytest.raises(ValueError, match=r"intensity has the shape \(3, 4\)"):
        bitgrid.dask.measure(array, intensity=array[1:])
    with pytest.raises(ValueError, match="cell at 3,2 holds"):
        bitgrid.dask.measure(da.pad(da.full((1, 1), 0.5), ((3, 0), (2, 1))), by="label").compute()
    with pytest.raises(OverflowError, match="int64"):
        bitgrid.dask.label(da.from_array(noise(99, 99, 0.1), chunks=20), dtype=np.uint8)[
            0
        ].compute()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "chunks", "wrap"),
    [((1000, 1200), (100, 150), None), ((90, 100, 120), (20, 25, 30), "planes,cols")],
)
def test_zarr_to_zarr_on_a_cluster_that_loses_a_worker(shape, chunks, wrap):
    def slowly(chunk):
        time.sleep(0.03)
        return chunk

    grid = np.random.default_rng(0).random(shape) < (0.1 if wrap else 0.4)
    da.from_array(grid, chunks=chunks).to_zarr("in.zarr")
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        Client(cluster) as client,
    ):
        labels, _ = bitgrid.dask.label(da.from_zarr("in.zarr").map_blocks(slowly), wrap=wrap)
        pids = client.run(os.getpid)
        job = client.compute(labels.to_zarr("out.zarr", compute=False))
        while not (
            holders := [
                worker
                for worker, keys in client.has_what().items()
                if "bitgrid-region" in str(keys)
            ]
        ):
            assert not job.done()
        os.kill(pids[holders[0]], signal.SIGKILL)
        job.result(timeout=120)
    assert np.array_equal(zarr.open("out.zarr")[:], bitgrid.label(grid, wrap=wrap)[0])
