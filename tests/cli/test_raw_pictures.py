"""From raw pictures to a table, with the command."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import EXAMPLES, answer, error, geotiff_tags, noise, run, saved, selected
from PIL import Image
from scipy import ndimage

ROWS, COLS = np.indices((80, 120))
PAIR = np.hypot(ROWS - 40, abs(COLS - 50) - 11) < 13
GREY = (PAIR * 60 + COLS + noise(80, 120) * 8).astype(np.uint8)
RECIPE = ("--smooth", 1, "--background", 30, "--fill-holes", "--split", "--min-area", 15)


def test_a_folder_of_pictures_in_one_command():
    Path("images").mkdir()
    Image.fromarray(GREY).save("images/a.png")
    tifffile.imwrite("images/b.tif", GREY.astype(np.uint16) * 16)
    Image.fromarray(GREY * 0).save("images/blank.png")
    outputs = (
        "--table",
        "checks/all.csv",
        "--draw",
        "checks/{name}.png",
        "--labels",
        "a/b/{name}.npy",
    )
    said = run("blobs", "images/", *RECIPE, *outputs).stdout
    assert said.count("dark ground evened out; 2 blobs") == 2 and "cell" not in said
    assert pd.read_csv("checks/all.csv")["centroid_col"].round(-1).tolist() == [40, 60, 40, 60]
    assert np.load("a/b/a.npy")[40, [40, 60]].tolist() == [1, 2]
    assert sorted(path.stem for path in Path("checks").iterdir()) == ["a", "all", "b", "blank"]


def test_a_folder_is_made_only_for_a_name_and_only_if_it_is_filled():
    assert "cannot write in its folder" in error("blobs", saved(PAIR), "--draw", "new/a.png")
    error("blobs", "grid.npy", "--smooth", 1, "--draw", "new/{name}/a.png")
    assert not Path("new").exists()


def test_every_form_of_a_picture_is_prepared_alike():
    Image.fromarray(GREY).save("grey.png")
    Image.fromarray(GREY).convert("RGBA").save("colour.png")
    indexed = Image.fromarray(255 - GREY, "P")
    indexed.putpalette(np.repeat(np.arange(255, -1, -1), 3).tolist())
    indexed.save("palette.png")
    tifffile.imwrite("white.tif", 255 - GREY, photometric="miniswhite")
    np.savetxt("table.csv", GREY, "%d", ",")
    expected = selected("grey.png", *RECIPE[:4])
    assert (expected != PAIR).sum() < 30
    for name in "colour.png", "palette.png", "white.tif", saved(GREY), "table.csv":
        assert np.array_equal(selected(name, *RECIPE[:4]), expected), name
    Image.fromarray(np.dstack([GREY * 0, GREY * 0, GREY // 6])).save("blue.png")
    assert (selected("blue.png", *RECIPE[:4]) != expected).sum() < 20
    Image.fromarray(np.dstack([GREY, np.uint8(PAIR) * 255])).save("clear.png")
    assert "transparent ground" in answer("blobs", "clear.png", "--smooth", 1)["notes"][0]


def test_a_maze_in_a_shadow_is_solved():
    run("generate", "maze", "a.npy", "--size", "21,21")
    maze = np.kron(np.load("a.npy"), np.ones((9, 9)))
    photo = (50 + 190 * maze) * np.linspace(1, 0.25, len(maze)) + noise(*maze.shape) * 6
    Image.fromarray(photo.astype(np.uint8)).save("a.png")
    ends = ("--from", "13,13", "--to", "175,175")
    assert not answer("path", "a.png", *ends, status=1)["found"]
    assert (
        answer("path", "a.png", *ends, "--background", 20)["length"]
        == answer("path", saved(maze), *ends)["length"]
    )


def test_the_transform_keeps_the_place_and_is_in_its_unit():
    tifffile.imwrite("a.tif", PAIR.astype(np.uint8), extratags=geotiff_tags((30, 20), nodata=9))
    run("convert", "a.tif", "b.tif", "--distance-transform")
    expected = ndimage.distance_transform_edt(PAIR, (20, 30)).astype(np.float32)
    assert np.array_equal(tifffile.imread("b.tif"), expected)
    said = answer("info", "b.tif", "--select", "nonzero")
    assert said["transform"] == answer("info", "a.tif")["transform"] and "nodata" not in said
    volume = noise(60, 11, 0.9).reshape(6, 10, 11)
    run("convert", saved(volume), "c.tif", "--distance-transform", "--cell-size", "2,1,1um")
    expected = ndimage.distance_transform_edt(volume, (2, 1, 1)).astype(np.float32)
    assert np.array_equal(tifffile.imread("c.tif"), expected)
    assert ".tif" in error("convert", "a.tif", "b.png", "--distance-transform")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("blobs", "mask.npy", "--smooth", 1), "mask.npy: --smooth prepares a grey picture"),
        (("info", "mask.npy", "--background", 9), "it has only two values"),
        (("path", EXAMPLES / "islands.txt", "--smooth", 1), "--smooth prepares a grey picture"),
        (("path", "grey.npy", "--smooth", -1), "--smooth: '-1' is not a number from 0 up"),
        (("blobs", "grey.npy", "--background", -2), "from 0 up"),
        (("blobs", "grey.npy", "--smooth", 1, "--by", "label"), "cannot go with --by"),
        (("blobs", "grey.npy", "--smooth", 1, "--select", "#ff0000"), "as light, dark or values"),
        (("blobs", "mask.npy", "--split-depth", -1), "from 0 up"),
        (("blobs", "mask.npy", "--split", "--by", "value"), "cannot go with --by"),
        (("blobs", "mask.npy", "--split", "--explain", "a.html"), "has no filters"),
    ],
)
def test_mistakes(arguments, said):
    saved(PAIR, "mask.npy")
    saved(GREY, "grey.npy")
    assert said in error(*arguments)


def test_a_ground_that_is_split_is_still_pointed_out():
    Image.fromarray(~PAIR).save("a.png")
    assert "if that is the background" in answer("blobs", "a.png", "--split")["notes"][0]


def test_a_network_that_crosses_is_pointed_out_when_no_part_does():
    sides = ("--touching", "left", "--touching", "right")
    said = answer("blobs", saved(PAIR[:, 30:70]), "--split", *sides)
    assert said["count"] == 0 and "none of its parts does" in said["notes"][0]


def test_a_wrong_guess_at_the_ground_is_pointed_out_and_can_be_set_right():
    picture = np.uint16(GREY) + 2000
    picture[:6] = picture[:, :6] = 0
    assert "give --ground dark" in answer("blobs", saved(picture), *RECIPE)["notes"][0]
    said = answer("blobs", "grid.npy", *RECIPE, "--ground", "dark")
    assert (said["count"], said["notes"]) == (2, [])
