import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import EIGHT, answer, cells, error, geotiff_tags, noise, run, saved, written
from PIL import Image
from scipy import ndimage

HEADER = (
    "label,area,row_start,col_start,row_stop,col_stop,centroid_row,centroid_col,touches_border\n"
)


def test_the_table():
    assert (
        run("blobs", saved(cells("111/111")), "--table", "-").stdout
        == HEADER + "1,6,0,0,2,3,0.5,1,1\n"
    )
    assert run("blobs", saved(cells("000")), "--table", "/dev/stdout").stdout == HEADER
    assert answer("blobs", saved(np.zeros((0, 5))))["count"] == 0


def test_at():
    name = saved(cells("1101"))
    assert [answer("blobs", name, "--at", at)["area_at"] for at in ("0,1", "0,2", "0,3")] == [
        2,
        0,
        1,
    ]
    assert answer("blobs", name, "--at", "0,3", "--min-area", 2)["area_at"] == 0
    outside = run("blobs", name, "--at", "3,0", "--json")
    assert json.loads(outside.stdout)["area_at"] == 0 and "warning" in outside.stderr


@pytest.mark.parametrize("name", ["a.tif", "a.npy", "a.png"])
def test_labels_and_mask_equal_scipys(name):
    grid = noise(70, 90, 0.3)
    run("blobs", saved(grid), "--labels", name, "--mask", "mask.npy")
    labels = np.load(name) if name == "a.npy" else np.asarray(Image.open(name))
    assert np.array_equal(labels, ndimage.label(grid, EIGHT)[0])
    assert np.array_equal(np.load("mask.npy"), grid)


def test_too_many_labels_for_png_write_nothing():
    grid = np.zeros((600, 600), bool)
    grid[::2, ::2] = True
    assert "TIFF" in error("blobs", saved(grid), "--labels", "a.png", "--table", "a.csv")
    assert [path.name for path in Path().iterdir()] == ["grid.npy"]
    assert (
        answer("blobs", "grid.npy", "--labels", "a.tif")["count"]
        == tifffile.imread("a.tif").max()
        == 90000
    )


def test_a_folder_goes_on_past_a_bad_file():
    Path("in").mkdir()
    saved(cells("101"), "in/a.npy")
    written("in/b.png", b"\x89PNG\r\n\x1a\nbroken")
    saved(cells("000"), "in/c.npy")
    tifffile.imwrite("in/d.tif", np.ones((1, 2), np.uint8), extratags=geotiff_tags())
    written("in/notes.md", "not a grid")
    done = run(
        "blobs",
        "in",
        "--json",
        "--table",
        "all.csv",
        "--mask",
        "{name}.pbm",
        "--threads",
        3,
        status=2,
    )
    assert [
        (line["file"], line["count"]) for line in map(json.loads, done.stdout.splitlines())
    ] == [("in/a.npy", 2), ("in/c.npy", 0), ("in/d.tif", 1)]
    assert "in/b.png" in done.stderr
    table = pd.read_csv("all.csv")
    assert table.columns[0] == "file" and table.world_area.fillna(0).tolist() == [0, 0, 1800]
    assert sorted(path.name for path in Path().glob("*.pbm")) == ["a.pbm", "c.pbm", "d.pbm"]
    assert "{name}" in error("blobs", "in", "--mask", "one.png")


def test_a_file_name_stays_text_in_a_spreadsheet():
    run("blobs", saved(cells("1"), '=1+1,"x".npy'), saved(cells("1")), "--table", "a.csv")
    assert pd.read_csv("a.csv").file[0] == '\'=1+1,"x".npy'


def test_intensity():
    saved(np.array([[1.5, 4.5, 9, 7]]), "grid-light.npy")
    run(
        "blobs",
        saved(cells("1101")),
        "--intensity",
        "{name}-light.npy",
        "--features",
        "holes,feret",
        "--table",
        "a.csv",
    )
    assert pd.read_csv("a.csv").iloc[0].tolist()[-7:] == pytest.approx(
        [0, 5**0.5, 3, 1.5, 4.5, 6, 1.5]
    )
    assert "2 rows" in error(
        "blobs", "grid.npy", "--intensity", saved(np.ones((2, 4)), "other.npy"), "--table", "b.csv"
    )
    assert "circularity" in error("blobs", "grid.npy", "--features", "roundness")


def test_a_selected_background_gets_a_hint():
    Image.fromarray(cells("1111/1011/1111")).save("a.png")
    assert "--invert" in run("blobs", "a.png").stderr
    assert run("blobs", "a.png", "--quiet").stderr == run("blobs", "a.png", "--invert").stderr == ""


def test_sieving_real_land_cover(real):
    source = real / "masks/nlcd2011.tif"
    found = answer(
        "blobs", source, "--select", "41..43", "--world-min-area", 10000, "--mask", "forest.tif"
    )
    labels, _ = ndimage.label(np.isin(tifffile.imread(source), (41, 42, 43)), EIGHT)
    kept = np.bincount(labels.ravel()) >= 11
    kept[0] = False
    assert found["count"] == kept.sum()
    assert np.array_equal(tifffile.imread("forest.tif") == 1, kept[labels])


def test_one_page_is_measured_in_the_blobs_of_another():
    tifffile.imwrite("a.tif", np.array([[[9, 0]], [[5, 7]]], np.uint8), photometric="minisblack")
    run(
        "blobs",
        "a.tif",
        "--page",
        0,
        "--intensity",
        "a.tif",
        "--intensity-page",
        1,
        "--table",
        "a.csv",
    )
    assert pd.read_csv("a.csv").intensity_sum.tolist() == [5]
