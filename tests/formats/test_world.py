import math

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, cells, error, geotiff_tags, run, selected, written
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


def test_a_geotiff_of_classes_asks_which():
    tifffile.imwrite(
        "a.tif", np.array([[0, 41, 42, 255]], np.uint8), extratags=geotiff_tags(nodata=255)
    )
    assert "41, 42" in error("blobs", "a.tif")
    assert answer("info", "a.tif")["transform"] == [30, 0, 1000, 0, -30, 9000]


def test_nodata_and_the_place_survive_in_a_mask():
    data = cells("11111/10101/11111").astype(np.uint8)
    data[1, 1] = 255
    tifffile.imwrite("a.tif", data, extratags=geotiff_tags((30, 20), nodata=255))
    run("blobs", "a.tif", "--fill-holes", "--mask", "mask.tif", "--table", "a.csv")
    assert tifffile.imread("mask.tif")[1].tolist() == [1, 255, 1, 1, 1]
    with tifffile.TiffFile("a.tif") as source, tifffile.TiffFile("mask.tif") as mask:
        assert mask.geotiff_metadata == source.geotiff_metadata and mask.pages[0].nodata == 255
    blob = pd.read_csv("a.csv").iloc[0]
    assert (blob.world_area, blob.world_y) == (14 * 600, 9000 - 30)
    assert selected("a.tif", "--invert").sum() == 1


def test_degrees_give_square_metres_on_the_ellipsoid():
    tifffile.imwrite(
        "a.tif",
        np.ones((18, 36), np.uint8),
        extratags=geotiff_tags((10, 10), (-180, 90), degrees=True),
    )
    run("blobs", "a.tif", "--table", "a.csv")
    assert pd.read_csv("a.csv").world_area[0] == pytest.approx(510_065_621.724e6, rel=1e-9)
    assert "world_length" not in answer("path", "a.tif")


def test_microscope_files_give_a_cell_size_and_print_resolution_does_not():
    ones = np.ones((2, 2), np.uint8)
    tifffile.imwrite("imagej.tif", ones, imagej=True, resolution=(4, 2), metadata={"unit": "um"})
    tifffile.imwrite(
        "ome.tif", ones, ome=True, metadata={"PhysicalSizeX": 0.25, "PhysicalSizeY": 0.5}
    )
    tifffile.imwrite("print.tif", ones, resolution=(300, 300))
    for name in ("imagej.tif", "ome.tif"):
        assert [answer("info", name)[key] for key in ("cell_width", "cell_height")] == [0.25, 0.5]
    assert "cell_width" not in answer("info", "print.tif")


def test_each_axis_has_its_own_unit():
    sizes = {"PhysicalSizeX": 500, "PhysicalSizeXUnit": "nm", "PhysicalSizeY": 0.25}
    tifffile.imwrite("a.tif", np.ones((2, 2), np.uint8), ome=True, metadata=sizes)
    assert answer("info", "a.tif")["cell_height"] == pytest.approx(250)


def test_the_lowest_float_is_nodata_even_with_few_digits():
    data = np.array([[1, np.finfo(np.float32).min]], np.float32)
    tifffile.imwrite("a.tif", data, extratags=geotiff_tags(nodata="-3.40282e+38"))
    assert selected("a.tif").tolist() == [[True, False]]


def test_an_imagej_stack_with_one_directory_still_asks_for_a_page():
    tifffile.imwrite("a.tif", np.ones((5, 2, 2), np.uint8), imagej=True, truncate=True)
    assert "--page" in error("blobs", "a.tif")
    assert selected("a.tif", "--page", 0).all()


def test_an_ome_description_that_is_not_xml_gets_a_note():
    description = '<OME><Description>x < 5</Description><Pixels PhysicalSizeX="0.5"/></OME>'
    tifffile.imwrite("a.tif", np.ones((2, 2), np.uint8), description=description, metadata=None)
    assert "not valid XML at byte" in run("info", "a.tif").stderr
