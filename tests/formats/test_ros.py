import math
import pickle

import bitgrid
import numpy as np
import pandas as pd
import pytest
from helpers import answer, cells, error, run, selected, written
from PIL import Image


def ros_map(pixels, origin="[1.0, 2.0, 0]", **more):
    Image.fromarray(np.array(pixels, np.uint8)).save("map.png")
    fields = {
        "image": "map.png",
        "resolution": 0.5,
        "origin": origin,
        "negate": 0,
        "occupied_thresh": 0.65,
        "free_thresh": 0.196,
    } | more
    return written("map.yaml", "".join(f"{key}: {value}\n" for key, value in fields.items()))


def test_ros_selects_free_cells():
    assert selected(ros_map([[0, 205, 254]])).tolist() == [[False, False, True]]
    assert selected(ros_map([[0, 205, 254]], negate=1)).tolist() == [[True, False, False]]


def test_a_free_thresh_that_frees_unknown_grey_is_followed_with_a_warning():
    name = ros_map([[0, 205, 254]], free_thresh=0.25)
    assert selected(name).tolist() == [[False, True, True]]
    assert "205" in run("path", name, "--from", "0,1").stderr


def test_a_yaw_applies_to_world_points_in_and_out():
    name = ros_map(np.full((2, 4), 254), origin=f"[1.0, 2.0, {math.pi / 2}]")
    found = answer(
        "path", name, "--world-from", "0.75,2.25", "--world-to", "0.25,3.75", "--table", "a.csv"
    )
    assert (found["cells"][0], found["cells"][-1], found["world_length"]) == ([1, 0], [0, 3], 2)
    assert pd.read_csv("a.csv").iloc[-1].tolist() == pytest.approx([0, 3, 0.25, 3.75])
    assert "off the map" in error("path", name, "--world-from", "-5,1")


def test_a_ros_map_names_what_it_lacks():
    assert "gone.pgm" in error("path", ros_map([[0]], image="gone.pgm"))
    assert "resolution" in error("path", ros_map([[0]], resolution="fine"))
    assert "input" in error("path", ros_map([[254]]), "--draw", "map.png")


def free_in_nav2(grey, alpha, mode, negate, free):
    """Where the map server's message holds 0, for an occupied_thresh of 0.65."""
    shade = grey.astype(np.float32) / np.float32(255)
    occupancy, free = (shade if negate else 1 - shade), np.float32(free)
    value = np.where(occupancy <= free, 0, -1)
    if mode == "scale":
        between = np.floor((occupancy - free) / (np.float32(0.65) - free) * 100 + 0.5)
        value = np.where(occupancy > free, between, value)
    return (value == 0) & (alpha == 255)


@pytest.mark.parametrize("mode", ["trinary", "scale"])
@pytest.mark.parametrize("negate", [0, 1])
@pytest.mark.parametrize("free", [0, 0.196, 0.2, 0.25])
def test_every_shade_and_opacity_by_nav2(mode, negate, free):
    grey, alpha = np.meshgrid(np.arange(256), [255, 254, 128, 0])
    expected = free_in_nav2(grey, alpha, mode, negate, free)
    for channels in ([grey, alpha], [grey, grey, grey, alpha]):
        name = ros_map(np.dstack(channels), mode=mode, negate=negate, free_thresh=free)
        assert np.array_equal(selected(name), expected)


def test_colours_count_by_their_luma_and_raw_values_are_percent():
    assert selected(ros_map([[[255, 255, 0], [255, 100, 255]]])).tolist() == [[True, False]]
    assert selected(ros_map([[0, 19, 20, 255]], mode="raw")).tolist() == cells("1100").tolist()


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".nan"])
def test_a_yaw_that_is_no_number_is_zero(yaw):
    found = answer("info", ros_map([[254]], origin=f"[1, 2, {yaw}]"))
    assert found["transform"] == [0.5, 0, 1, 0, -0.5, 2.5] and "yaw" in found["notes"][0]
    assert "origin" in error("info", ros_map([[254]], origin=f"[{yaw}, 2, 0]"))


def test_its_values_lie_as_its_cells_do_whatever_its_picture_says_of_turning():
    pixels = np.array([[0, 254, 254], [0, 0, 254]], np.uint8)
    name = ros_map(pixels, image="map.tif")
    Image.fromarray(pixels).save("map.tif", tiffinfo={274: 6})
    found = bitgrid.read(name)
    assert np.array_equal(found, pixels > 0)
    assert np.array_equal(pickle.loads(pickle.dumps(found)).values, pixels)
    assert np.array_equal(found.values, pixels)


def test_ends_in_unknown_space_are_not_told_to_invert():
    (hint,) = answer("path", ros_map([[205, 254, 205]]), status=1)["notes"]
    assert "unknown space" in hint and "invert" not in hint
