import zipfile

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, error, not_sanitized, peak_memory, run, saved
from PIL import Image

BARS = np.zeros((8, 10, 12), np.uint8)
BARS[:, 5, 6] = 1
BARS[4, 1, [0, 1, 11]] = 2


def test_volumes_speak_of_volume():
    said = answer("blobs", saved(BARS), "--by", "value", "--at", "4,1,0", "--min-volume", 2)
    assert [said[key] for key in ("planes", "count", "volume", "largest_volume", "volume_at")] == [
        8,
        2,
        10,
        8,
        2,
    ]
    assert said["classes"][1] == {"value": 2, "count": 1, "volume": 2} and "area" not in said
    assert answer("blobs", "grid.npy", "--cell-size", 2, "--world-max-volume", 16)["count"] == 2


def test_edges_wrap():
    run("blobs", saved(BARS), "--wrap", "planes,cols", "--table", "a.csv")
    table = pd.read_csv("a.csv")
    assert table.volume.tolist() == [8, 3] and table.touches_border.tolist() == [0, 0]
    assert np.isnan(table.centroid_plane[0]) and table.centroid_col[1] == 0
    assert answer("blobs", saved(BARS[4]), "--wrap", "cols")["count"] == 2


def test_written_stacks_keep_their_cells_and_sizes():
    run("blobs", saved(BARS), "--cell-size", "3,2,0.5um", "--mask", "a.tif", "--labels", "b.tif")
    assert np.array_equal(tifffile.imread("a.tif"), 255 * (BARS > 0))
    assert tifffile.imread("b.tif").max(axis=(0, 2)).tolist() == [0, 3, 0, 0, 0, 1, 0, 0, 0, 0]
    said = answer("info", "a.tif")
    assert [said[key] for key in ("cell_depth", "cell_height", "cell_width", "unit")] == [
        3,
        2,
        0.5,
        "µm",
    ]
    assert said["volume"]["selected"] == 11


def test_one_table_takes_several_volumes_but_no_flat_grid():
    run("blobs", saved(BARS), "--cell-size", "2mm", "--mask", "a.tif")
    run("blobs", saved(BARS), "--cell-size", "1cm", "--mask", "b.tif")
    flat = saved(BARS[4])
    done = run(
        "blobs",
        "a.tif",
        "b.tif",
        flat,
        "--largest",
        1,
        "--features",
        "all",
        "--table",
        "a.csv",
        status=2,
    )
    table = pd.read_csv("a.csv")
    assert table.world_volume.tolist() == [64, 8000] and table.world_face_area.tolist() == [
        136,
        3400,
    ]
    assert "both 2D grids and volumes" in done.stderr


@pytest.mark.parametrize(
    "job",
    [
        ["blobs"],
        ["quadtree"],
        ["routes", "--direction", "back"],
        ["path", "--from", "front", "--to", "back"],
    ],
)
def test_pictures_have_three_views_to_scale(job):
    run(*job, saved(BARS), "--cell-size", "2,1,1", "--draw", "a.png")
    run(*job, "grid.npy", "--draw", "a.svg")
    pixels = np.asarray(Image.open("a.png").convert("RGB"))
    zoom = len(pixels) // 27
    assert pixels.shape[:2] == (27 * zoom, 29 * zoom)
    tiles = pixels[zoom // 2 :: zoom, zoom // 2 :: zoom].tolist()
    # The long bar, end on and from two sides, and a cell beside it in each view.
    for row, col in ((5, 6), (5, 20), (18, 6)):
        assert tiles[row][col] != tiles[row + 2][col + 2]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("blobs --connectivity 8", "6, 18 or 26"),
        ("blobs --features feret --table a.csv", "feret is for 2D"),
        ("blobs --min-area 2", "--min-volume"),
        ("blobs --touching 1,2", "PLANE,ROW,COL"),
        ("blobs --labels a.png", "holds no volume"),
        ("blobs --outlines a.geojson", "for 2D"),
        ("blobs --time 1", "no time 1"),
        ("path --from 11,0,0", "did you mean 0,0,11"),
        ("path --moves 8", "6, 18 or 26"),
        ("path --method dfs", "for 2D"),
        ("path --maze", "for 2D"),
        ("quadtree --code", "a cube"),
        ("quadtree --method loop", "for 2D"),
        ("routes --moves 4", "for 2D"),
        *(
            (f"{job} --explain a.html", "--explain is for 2D")
            for job in ("blobs", "path", "quadtree", "routes")
        ),
    ],
)
def test_what_is_for_flat_grids_says_so(arguments, words):
    assert words in error(*arguments.split(), saved(BARS))


@pytest.mark.slow
@not_sanitized
def test_eight_billion_cells_with_a_million_blobs_take_little_memory():
    side, step = 2048, np.arange(2048) % 20
    room = ((step >= 2) & (step < 11)) & (np.arange(side) < 2040)
    gaps, cores = room[:, None] & room, (room & (step == 6))[:, None] & (room & (step == 6))
    planes = [np.ones((side, side), bool), ~gaps, ~gaps | cores]
    with tifffile.TiffWriter("a.tif", bigtiff=True) as tiff:
        for z in range(side):
            plane = planes[int(room[z]) + int(room[z] and step[z] == 6)]
            tiff.write(
                plane,
                compression="zlib",
                compressionargs={"level": 1},
                photometric="minisblack",
                metadata=None,
            )
    said, mebibytes = peak_memory("blobs", "a.tif", "--table", "a.csv")
    assert said["count"] == 102**3 + 1 and mebibytes < 512
    assert (
        pd.read_csv("a.csv").volume[0] == said["largest_volume"] == side**3 - (9 * 102) ** 3 > 2**32
    )


def test_berea_percolates_but_no_slice_does(real):
    zipfile.ZipFile(real / "volumes/berea.zip").extract("berea.tif")
    pores = ("blobs", "berea.tif", "--select", 0)
    assert [answer(*pores, "--connectivity", count)["count"] for count in (6, 26)] == [2741, 2251]
    said = answer(*pores, "--connectivity", 6, "--touching", "front", "--touching", "back")
    assert round(100 * said["fraction"], 2) == 19.52
    lines = run(*pores, "--page", "all", "--touching", "left", "--touching", "right").stdout
    assert lines.count("; 0 blobs") == 400
