import os
import sys

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, cells, error, geotiff_tags, run, selected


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


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere PROJ is linked")
def test_proj_is_loaded_only_for_a_raster_with_a_place():
    def loads_proj(*arguments):
        return "libproj" in run(*arguments, env=os.environ | {"LD_DEBUG": "files"}).stderr

    tifffile.imwrite("plain.tif", np.eye(3, dtype=np.uint8))
    tifffile.imwrite("placed.tif", np.eye(3, dtype=np.uint8), extratags=geotiff_tags())
    assert not loads_proj("blobs", "plain.tif", "--mask", "a.tif", "--table", "a.csv")
    assert loads_proj("blobs", "placed.tif")
