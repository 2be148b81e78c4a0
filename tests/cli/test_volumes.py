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
    both = ("blobs", "grid.npy", "--wrap", "cols", "--touching", "left", "--touching", "right")
    assert "without crossing" in answer(*both)["notes"][0]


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


def test_one_table_takes_the_flat_grids_unless_volumes_are_asked_for():
    run("blobs", saved(BARS), "--cell-size", "2mm", "--mask", "a.tif")
    run("blobs", saved(BARS), "--cell-size", "1cm", "--mask", "b.tif")
    options = ("--largest", 1, "--features", "all", "--table", "a.csv")
    every = ("blobs", "a.tif", "b.tif", saved(BARS[4]), *options)
    assert run(*every, status=2).stderr.count("both 2D grids and volumes") == 2
    assert pd.read_csv("a.csv")[["file", "area"]].values.tolist() == [["grid.npy", 2]]
    for arguments, status in (
        (("blobs", "a.tif", "b.tif", *options), 0),
        ((*every, "--min-volume", 1), 2),
    ):
        run(*arguments, status=status)
        table = pd.read_csv("a.csv")
        assert table.world_volume.tolist() == [64, 8000]
        assert table.world_face_area.tolist() == [136, 3400]


def test_the_features_of_a_few_blobs_are_printed():
    said = run("blobs", saved(BARS), "--largest", 1, "--features", "face_count,euler").stdout
    assert said.endswith("\n  face_count 34, euler 1\n")
    sieve = np.ones((2, 31, 31), bool)
    sieve[:, 1::2, 1::2] = False
    assert run("blobs", saved(sieve), "--features", "euler").stdout.endswith("  euler -224\n")


def test_a_radius_among_oblong_cells_is_told_in_its_own_unit():
    tube = np.pad(np.ones((6, 11, 11), bool), ((0, 0), (2, 2), (2, 2)))
    through = ("path", saved(tube), "--from", "front", "--to", "back", "--cell-size")
    assert "is 5.5 µm;" in run(*through, "4,1,1um", "--widest").stdout
    assert "is 5.5 cells;" in run(*through, "0.25,1,1um", "--radius", 6, status=1).stdout
    assert "is 5.5 cells (11 µm);" in run(*through, "2um", "--widest").stdout


@not_sanitized
def test_routes_from_most_of_a_volume_take_little_memory():
    sources, targets = np.zeros((2, 200, 200, 200), bool)
    sources[:190] = targets[-1] = True
    ends = ("--sources", saved(sources, "s.npy"), "--targets", saved(targets, "t.npy"))
    said, mebibytes = peak_memory("routes", saved(np.ones_like(sources)), *ends)
    assert said["count"] == 200 * 200 and mebibytes < 200


@pytest.mark.parametrize("axes", [(0, 1, 2), (0, 2, 1), (2, 0, 1)])
def test_thin_blobs_stay_visible_in_a_long_volume(axes):
    sheets = np.zeros((20, 20, 2500), bool)
    sheets[..., 25::100] = True
    run("blobs", saved(sheets.transpose(axes)), "--draw", "a.png")
    pixels = np.asarray(Image.open("a.png").convert("RGB")).astype(int)
    line = np.ptp(pixels[1] if axes == (0, 1, 2) else pixels[:, 1], axis=1)
    assert (line > 60).sum() == 25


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
