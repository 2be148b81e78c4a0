"""A sieved file is like its source."""

import numpy as np
import pytest
import rasterio
import tifffile
from helpers import answer, classes, error, run, saved
from PIL import Image
from rasterio import features

VALUES = classes(40, 50, 5, 2)
PLACE = {"crs": "EPSG:5070", "transform": rasterio.Affine(30, 0, 1e6, 0, -30, 2e6)}


def geotiff(values, **profile):
    size = {"height": 40, "width": 50, "count": 1, "dtype": values.dtype}
    file = rasterio.open("a.tif", "w", **size, **PLACE, **profile)
    file.write(values, 1)
    return file


@pytest.mark.parametrize("dtype", ["uint8", "uint16", "int16", "int32", "float32"])
def test_a_geotiff_keeps_its_type_palette_nodata_and_place(dtype):
    with geotiff(VALUES.astype(dtype), nodata=4) as file:
        if dtype[0] == "u":
            file.write_colormap(1, {i: (50 * i, 9, 200 - i, 255) for i in range(5)})
    found = answer("sieve", "a.tif", "b.tif", "--world-min-area", 5400)
    expected = features.sieve(VALUES, 6, mask=VALUES != 4, connectivity=8)
    assert found["changed"] == (expected != VALUES).sum() > 0 and found["notes"] == []
    with rasterio.open("a.tif") as before, rasterio.open("b.tif") as after:
        assert np.array_equal(after.read(1), expected) and after.meta == before.meta
        assert dtype[0] != "u" or after.colormap(1) == before.colormap(1)


def test_a_mask_becomes_a_value_that_no_class_has():
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), geotiff(255 - VALUES.astype(np.uint8)) as file:
        file.write_mask(np.tri(40, 50, dtype=bool))
    assert "value 250" in run("sieve", "a.tif", "b.tif", "--min-area", 3).stderr
    with rasterio.open("b.tif") as after:
        assert np.array_equal(after.read_masks(1) > 0, np.tri(40, 50))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "I;16"])
@pytest.mark.parametrize("out", ["b.png", "b.tif"])
def test_a_picture_keeps_its_look(mode, out):
    def picture(values):
        if mode in ("1", "I;16"):
            return Image.fromarray(values > 0 if mode == "1" else values.astype(np.uint16) * 999)
        indexed = Image.fromarray(values.astype(np.uint8), "P")
        indexed.putpalette([0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 200, 200, 200])
        return indexed.convert(mode)

    values = VALUES % 2 if mode == "1" else VALUES
    picture(values).save("a.png")
    run("sieve", "a.png", out, "--min-area", 5, "--connectivity", 4)
    found, expected = Image.open(out), picture(features.sieve(values, 5, connectivity=4))
    assert found.mode == mode and np.array_equal(found, expected)
    assert mode != "P" or np.array_equal(found.convert("RGB"), expected.convert("RGB"))


def test_deep_colours_keep_all_their_bits():
    colours = np.random.default_rng(1).integers(0, 65536, (5, 3), np.uint16)
    tifffile.imwrite("a.tif", colours[VALUES], photometric="rgb")
    run("sieve", "a.tif", "b.tif", "--min-area", 5)
    expected = colours[features.sieve(VALUES, 5, connectivity=8)]
    assert np.array_equal(tifffile.imread("b.tif"), expected)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "uint64", "float64"])
def test_an_array_keeps_its_type(dtype):
    run("sieve", saved(np.array([[1, 1, 0]], dtype)), "b.npy", "--min-area", 2)
    assert np.load("b.npy").dtype == dtype and np.load("b.npy").all()


@pytest.mark.parametrize("out", ["b.png", "b.tif"])
def test_a_white_zero_stays_white(out):
    Image.fromarray(VALUES > 1).save("a.pbm")
    tifffile.imwrite("a.tif", VALUES.astype(np.uint8) * 60, photometric="miniswhite")
    for name in ("a.pbm", "a.tif"):
        run("sieve", name, out, "--min-area", 1)
        assert np.array_equal(Image.open(out).convert("L"), Image.open(name).convert("L"))


def test_limits_that_change_nothing_get_a_hint():
    geotiff(VALUES.astype(np.uint8)).close()
    assert "area of 900" in run("sieve", "a.tif", "b.tif", "--world-min-area", 1).stderr
    assert "every patch is small" in run("sieve", "a.tif", "b.tif", "--min-area", 9999).stderr


def test_what_a_format_cannot_hold_is_said():
    geotiff(VALUES.astype(np.uint8), nodata=4).close()
    notes = answer("sieve", "a.tif", "b.png", "--min-area", 2)["notes"]
    assert "no cell size or place" in notes[0] and "nodata" in notes[1]
    Image.new("RGBA", (2, 2)).save("clear.png")
    assert "transparency is not kept" in run("sieve", "clear.png", "b.png", "--min-area", 2).stderr
    Image.new("P", (2, 2)).save("indexed.png")
    assert "not their colours" in run("sieve", "indexed.png", "b.npy", "--min-area", 2).stderr
    tifffile.imwrite("c.tif", VALUES)
    assert "write a TIFF" in error("sieve", "c.tif", "c.png", "--min-area", 2)
    assert "--min-area or --world-min-area" in error("sieve", "c.tif", "d.tif")
    assert "is an input" in error("sieve", "c.tif", "c.tif", "--min-area", 2)
