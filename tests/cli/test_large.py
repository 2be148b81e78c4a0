"""Files of billions of cells, in bounded memory."""

import zlib

import numpy as np
import pytest
import tifffile
from helpers import answer, cells, not_sanitized, peak_memory, run, written

pytestmark = [pytest.mark.slow, not_sanitized]


def tiled(name, side, tile):
    """A square TIFF of one tile repeated, which is packed and compressed only once."""
    data = zlib.compress((np.packbits(tile) if tile.dtype == bool else tile).tobytes())
    tiles = (data for _ in range((side // len(tile)) ** 2))
    tifffile.imwrite(
        name,
        tiles,
        shape=(side, side),
        dtype=tile.dtype,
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


def test_a_million_round_patches_in_one_that_holds_them_all():
    tile = np.where(np.hypot(*(np.indices((50, 50)) - 25)) < 12, 2, 1).astype(np.uint8)
    name = tiled("a.tif", 50_000, np.tile(tile, (8, 8)))
    outputs = ("--features", "perimeter", "--table", "a.csv", "--outlines", "a.geojson")
    found, peak = peak_memory("blobs", name, "--by", "value", *outputs)
    assert [total["count"] for total in found["classes"]] == [1, 10**6] and peak <= 512
    found, peak = peak_memory("sieve", name, "b.tif", "--min-area", 500)
    assert found["changed"] == (tile == 2).sum() * 10**6 and peak <= 512


def test_splitting_takes_the_memory_of_a_box_and_not_of_the_grid():
    rows, cols = np.indices((400, 400))
    name = tiled("a.tif", 40_000, np.hypot(rows - 200, abs(cols - 200) - 30) < 36)
    found, peak = peak_memory("blobs", name, "--split", "--table", "a.csv")
    assert found["count"] == 20_000 and peak <= 128
    comb = np.zeros((1104, 1104), bool)
    comb[1, 1:-3] = comb[1:-3, 1:-3:4] = True
    found, peak = peak_memory("blobs", tiled("a.tif", 5 * 1104, comb), "--split")
    assert found["count"] == 25 and peak <= 160


def test_more_than_two_to_the_32_cells_in_one_blob():
    found, peak = peak_memory(
        "blobs", tiled("a.tif", 66_048, np.ones((512, 512), bool)), "--draw", "a.png"
    )
    assert (found["count"], found["largest_area"]) == (1, 66_048**2) and peak <= 256


def repeated(period, rows):
    """A PBM file of 16,384 columns."""
    packed = np.resize(np.packbits(~period, axis=1), (rows, 2048))
    return written("a.pbm", b"P4 16384 %d\n" % rows + packed.tobytes())


@pytest.mark.parametrize("rows", [16_417, 32_834])
@pytest.mark.parametrize("extra", [(), ("--table", "a.csv", "--features", "all")])
def test_memory_does_not_grow_with_provisional_labels(rows, extra):
    period = np.zeros((32, 16_384), bool)
    period[0] = period[:, 0] = period[-1, ::2] = True
    found, peak = peak_memory("blobs", repeated(period, rows), *extra)
    assert found["count"] == 1 and peak <= 64


def test_nor_when_the_teeth_of_two_blobs_alternate_at_every_seam():
    period = np.zeros((32, 16_384), bool)
    period[:5, :-8] = np.tile(cells("11111000/10001000/10101010/10101111/00100000"), 2047)
    period[5, 2:] = period[:, [0, -1]] = True
    name = repeated(np.roll(period, -3, axis=0), 65_600 - 8)
    found, peak = peak_memory("blobs", name, "--min-area", 100, "--table", "a.csv")
    assert found["count"] == 2 and peak <= 64


def test_quadtree_counts_stream():
    tile = np.zeros((512, 512), bool)
    tile[0, 0] = True
    found, peak = peak_memory("quadtree", tiled("a.tif", 65_536, tile))
    assert (found["selected_leaves"], found["unselected_leaves"]) == (
        128**2,
        27 * 128**2,
    ) and peak <= 256


@pytest.mark.parametrize("kind", [np.uint16, np.float64])
def test_a_field_of_costs_takes_14_bytes_a_cell(kind):
    name = tiled("a.tif", 6400, np.random.default_rng(0).integers(1, 9, (400, 400)).astype(kind))
    found, peak = peak_memory("path", name, "--cost", "values", "--distances", "d.npy")
    assert found["cost"] == np.load("d.npy", "r")[-1, -1] and peak * 2**20 <= 14 * 6400**2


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
