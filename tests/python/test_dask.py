import os
import signal
import time

import bitgrid
import dask
import dask.array as da
import numpy as np
import pytest
import zarr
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


def test_mistakes():
    array = da.ones((4, 4), chunks=2)
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        bitgrid.dask.label(array[array[:, 0] > 0])
    with pytest.raises(ValueError, match="2D"):
        bitgrid.dask.measure(array[None])
    with pytest.raises(ValueError, match=r"intensity has the shape \(3, 4\)"):
        bitgrid.dask.measure(array, intensity=array[1:])
    with pytest.raises(ValueError, match="cell at 3,2 holds"):
        bitgrid.dask.measure(da.pad(da.full((1, 1), 0.5), ((3, 0), (2, 1))), by="label").compute()
    with pytest.raises(OverflowError, match="int64"):
        bitgrid.dask.label(da.from_array(noise(99, 99, 0.1), chunks=20), dtype=np.uint8)[
            0
        ].compute()


@pytest.mark.slow
def test_zarr_to_zarr_on_a_cluster_that_loses_a_worker():
    def slowly(chunk):
        time.sleep(0.03)
        return chunk

    grid = noise(1000, 1200, 0.4)
    da.from_array(grid, chunks=(100, 150)).to_zarr("in.zarr")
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
        labels, _ = bitgrid.dask.label(da.from_zarr("in.zarr").map_blocks(slowly))
        pids = client.run(os.getpid)
        job = client.compute(labels.to_zarr("out.zarr", compute=False))
        while not (
            holders := [
                worker for worker, keys in client.has_what().items() if "summarise" in str(keys)
            ]
        ):
            assert not job.done()
        os.kill(pids[holders[0]], signal.SIGKILL)
        job.result(timeout=120)
    assert np.array_equal(zarr.open("out.zarr")[:], bitgrid.label(grid)[0])
