"""Files of billions of cells, in bounded memory."""

import zlib

import numpy as np
import pytest
import tifffile
from helpers import answer, not_sanitized, peak_memory, run

pytestmark = [pytest.mark.slow, not_sanitized]


def tiled(name, side, tile):
    """A square TIFF of one tile repeated, which is packed and compressed only once."""
    data = zlib.compress(np.packbits(tile).tobytes())
    tiles = (data for _ in range((side // len(tile)) ** 2))
    tifffile.imwrite(
        name,
        tiles,
        shape=(side, side),
        dtype=bool,
        tile=tile.shape,
        compression="zlib",
        photometric="minisblack",
    )
    return name


def test_a_million_blobs_in_ten_billion_cells():
    tile = np.zeros((100, 100), bool)
    tile[20:50, 30:70] = True
    name = tiled("a.tif", 100_000, np.tile(tile, (4, 4)))
    found, peak = peak_memory("blobs", name, "--min-area", 5, "--table", "a.csv")
    assert (found["count"], found["area"]) == (10**6, 1200 * 10**6) and peak <= 256


def test_more_than_two_to_the_32_cells_in_one_blob():
    found, peak = peak_memory(
        "blobs", tiled("a.tif", 66_048, np.ones((512, 512), bool)), "--draw", "a.png"
    )
    assert (found["count"], found["largest_area"]) == (1, 66_048**2) and peak <= 256


def test_quadtree_counts_stream():
    tile = np.zeros((512, 512), bool)
    tile[0, 0] = True
    found, peak = peak_memory("quadtree", tiled("a.tif", 65_536, tile))
    assert (found["selected_leaves"], found["unselected_leaves"]) == (
        128**2,
        27 * 128**2,
    ) and peak <= 256


def test_a_maze_of_400_million_cells():
    run("generate", "maze", "a.pbm", "--size", "20001,20001")
    found, peak = peak_memory("path", "a.pbm")
    assert found["cells"][-1] == [20000, 20000] and peak < 1024


@pytest.mark.parametrize(
    "job",
    [("path",), ("path", "--method", "dfs"), ("blobs", "--at", "0,0"), ("routes", "--moves", "4")],
)
def test_a_long_corridor_needs_no_stack(job):
    grid = np.ones((4095, 4096), bool)
    grid[1::4, :-1] = grid[3::4, 1:] = False
    np.save("a.npy", grid)
    found = answer(
        job[0],
        "a.npy",
        *job[1:],
        *(["--to", "2000,0"] if job[0] == "path" else []),
        limits={"RLIMIT_STACK": 1 << 20},
    )
    assert (
        found.get("length") == 1000 * 4097
        or found.get("area_at") == grid.sum()
        or found["count"] == 2048
    )
