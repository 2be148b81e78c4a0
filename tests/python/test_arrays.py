import multiprocessing
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import bitgrid
import numpy as np
import pytest
from helpers import EIGHT, cells, noise
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

LAYOUTS = {
    "plain": lambda a: a,
    "fortran": np.asfortranarray,
    "backwards": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda a: a.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned and read-only": lambda a: np.frombuffer(
        b"x" + a.tobytes(), a.dtype, offset=1
    ).reshape(a.shape),
    "masked": np.ma.masked_array,
    "objects": lambda a: a.real.astype(object),
}
sides = st.sampled_from([1, 2, 7, 63, 64, 65, 129])


@pytest.mark.parametrize("layout", LAYOUTS)
@given(
    sides, sides, st.sampled_from("?bBhHiIlLqefdgFD"), st.sampled_from([4, 8]), st.integers(0, 99)
)
def test_labels_equal_scipys_on_every_array_form(layout, rows, cols, dtype, connectivity, seed):
    grid = noise(rows, cols, seed=seed)
    array = LAYOUTS[layout](grid.astype(dtype))
    labels, count = bitgrid.label(array, connectivity=connectivity)
    expected, expected_count = ndimage.label(grid, EIGHT if connectivity == 8 else None)
    assert np.array_equal(labels, expected) and count == expected_count
    assert np.array_equal(array, grid)


def test_bool_stored_as_255_and_memory_maps():
    grid = noise(30, 70)
    np.save("a.npy", grid)
    for array in (
        (grid.astype(np.uint8) * 255).view(bool),
        np.load("a.npy", mmap_mode="r"),
        grid.tolist(),
    ):
        assert np.array_equal(bitgrid.Grid(array), grid)


@pytest.mark.parametrize("dtype", "efdg")
def test_nan_and_masked_cells_are_nodata(dtype):
    ring = cells("111/101/111").astype(dtype)
    assert bitgrid.filter_blobs(np.ma.masked_equal(ring, 0), fill_holes=True).sum() == 8
    ring[1, 1] = np.nan
    assert bitgrid.filter_blobs(bitgrid.Grid(ring), fill_holes=True).sum() == 8
    assert bitgrid.filter_blobs(ring, fill_holes=True).sum() == 8


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0)])
def test_arrays_with_no_cells(shape):
    empty = np.zeros(shape)
    labels, count = bitgrid.label(empty)
    assert (labels.shape, count, np.asarray(bitgrid.Grid(empty)).shape) == (shape, 0, shape)
    assert (
        len(bitgrid.measure(empty, features="all")["feret"])
        == len(bitgrid.quadtree(empty).leaves())
        == bitgrid.find_routes(empty).count
        == 0
    )


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: bitgrid.label(np.ones((4, 4, 3), np.uint8)), ValueError, "RGB"),
        (lambda: bitgrid.label(np.ones((4, 4, 9, 2))), ValueError, "2D or 3D"),
        (lambda: bitgrid.label("mask.png"), TypeError, "bitgrid.read"),
        (lambda: bitgrid.label([[".", "#"]]), TypeError, "numbers"),
        (lambda: bitgrid.label([[1]], connectivity=2), ValueError, "connectivity=8"),
        (lambda: bitgrid.label([[1]], 8), TypeError, "positional"),
        (lambda: bitgrid.label([[1]], min_size=2), TypeError, "min_area"),
        (lambda: bitgrid.label([[1]], dtype=float), TypeError, "int32"),
        (lambda: bitgrid.label([[1, 0] * 256], dtype=np.uint8), OverflowError, "256"),
        (lambda: bitgrid.label([[1]], out=np.zeros((2, 2), int)), ValueError, "shape"),
        (lambda: bitgrid.measure([[1]], intensity=[[1, 2]]), ValueError, "2 columns"),
        (lambda: bitgrid.blob_area([[1]], (-1, 0)), ValueError, "far end"),
        (lambda: bitgrid.find_path([[1]], (0, 0), (0, -1)), ValueError, "far end"),
        (lambda: bitgrid.find_path([[1]], (0, 0), (0.5, 0)), TypeError, "whole"),
        (lambda: bitgrid.PathFinder([[1]]).lengths([(0, 0)], [(1, 0)]), ValueError, "outside"),
        (lambda: bitgrid.count_routes([[1]], moves=6), ValueError, "forward"),
        (lambda: bitgrid.read("absent.png"), FileNotFoundError, "absent.png"),
    ],
)
def test_mistakes_say_the_way_out(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


@pytest.mark.parametrize("layout", ["plain", "fortran", "strided", "swapped"])
def test_labels_into_an_array_even_the_grid_itself(layout):
    grid = LAYOUTS[layout](noise(300, 300).astype(np.int32))
    expected, _ = ndimage.label(grid != 0, EIGHT)
    assert bitgrid.label(grid, out=grid)[0] is grid and np.array_equal(grid, expected)


def test_a_child_forked_by_a_progress_callback_can_use_threads():
    grid = np.zeros((4096, 4096), bool)
    grid[::512, ::512] = True
    statuses = []

    def fork(done):
        if done < 1:
            return
        child = multiprocessing.get_context("fork").Process(
            target=bitgrid.count_blobs, args=(grid,), kwargs={"threads": 2}
        )
        child.start()
        child.join(60)
        statuses.append(child.exitcode)
        child.kill()

    bitgrid.measure(grid, threads=2, progress=fork)
    assert set(statuses) == {0}


def test_threads_and_forked_workers():
    grids = [noise(1500, 1500, 0.3, seed) for seed in range(4)]
    expected = [ndimage.label(grid, EIGHT)[1] for grid in grids]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bitgrid.count_blobs, grids)) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(bitgrid.count_blobs, map(bitgrid.Grid, grids)) == expected


def maze_with_three_openings(scale):
    maze = np.asarray(bitgrid.generate("maze", (41, 41))).copy()
    maze[0, 21] = True
    return bitgrid.Grid(np.kron(maze, np.ones((scale, scale), bool)))


LONG_CALLS = {
    "count_blobs": lambda: partial(
        bitgrid.count_blobs, np.broadcast_to(np.zeros(10**6, bool), (10**6, 10**6))
    ),
    **{
        pattern: partial(partial, bitgrid.generate, pattern, (60000, 60000), density=0.3)
        for pattern in ("maze", "noise", "blobs")
    },
    "find_maze": lambda: partial(bitgrid.find_maze, maze_with_three_openings(200)),
    "leaves": lambda: bitgrid.quadtree(bitgrid.generate("noise", (6000, 6000))).leaves,
    "code": lambda: bitgrid.quadtree(bitgrid.generate("noise", (8192, 8192))).code,
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_signal_stops_a_long_call_before_it_ends(name):
    """A call that never looks for signals lets the handler run only once, when it has ended."""
    call, heard = LONG_CALLS[name](), []

    def handle(*_):
        heard.append(signal.setitimer(signal.ITIMER_REAL, 0.001))
        if len(heard) == 2:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, handle)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def test_progress_rises_and_can_cancel():
    grid, heard = noise(2000, 2000), []
    bitgrid.label(grid, progress=heard.append, threads=1)
    assert heard == sorted(heard) and heard[-1] == 1
    with pytest.raises(bitgrid.Cancelled):
        bitgrid.label(grid, progress=lambda _: False, threads=1)


def test_results_describe_draw_and_pickle_themselves():
    grid = noise(9, 9, 0.9)
    bitgrid.write("a.png", grid)
    results = [
        bitgrid.Grid(grid),
        bitgrid.read("a.png", cell_size=2),
        bitgrid.label(grid),
        bitgrid.measure(grid),
        bitgrid.find_routes(grid),
        bitgrid.find_path(grid, "left", "right"),
        bitgrid.find_path([[0]], (0, 0), (0, 0)),
        bitgrid.textbook.solve_maze(grid, "top", "bottom"),
    ]
    for result in [
        *results,
        bitgrid.quadtree(grid),
        bitgrid.PathFinder(grid).find("left", "right"),
    ]:
        assert result._repr_png_().startswith(b"\x89PNG") and "object at" not in repr(result)
    for result in results:
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
