"""A map's stored values, and maps that are made of arrays."""

import dataclasses
import os
import pickle
from pathlib import Path

import bitgrid
import numpy as np
import pyproj
import pytest
import rasterio
import tifffile
from helpers import classes, geotiff_tags, written
from PIL import Image

GREYS = np.random.default_rng(0).integers(0, 256, (20, 30), np.uint8)


def test_intensity_is_the_stored_values_and_not_their_mask():
    Image.fromarray(GREYS).save("a.png")
    picture = bitgrid.read("a.png")
    table = bitgrid.measure(np.ones(GREYS.shape), intensity=picture)
    assert table["intensity_sum"] == GREYS.sum() and np.array_equal(picture.values, GREYS)
    assert not picture.values.flags.writeable


def test_a_colour_is_a_code_but_its_intensity_is_its_luma():
    colours = np.random.default_rng(0).integers(0, 256, (5, 7, 3), np.uint8)
    Image.fromarray(colours).save("a.png")
    picture = bitgrid.read("a.png", select="nonzero")
    assert np.array_equal(picture.values, colours @ [1 << 16, 1 << 8, 1])
    total = bitgrid.measure(np.ones((5, 7)), intensity=picture)["intensity_sum"]
    assert total == np.asarray(Image.open("a.png").convert("L")).sum()
    assert np.array_equal(
        bitgrid.read("a.png", channel=1, select="nonzero").values, colours[..., 1]
    )


def test_values_of_bits_text_pages_and_robot_maps():
    Image.fromarray(GREYS > 99).save("a.png")
    assert np.array_equal(bitgrid.read("a.png", select="dark").values, GREYS > 99)
    assert bitgrid.read(written("a.txt", "#.\n.3\n"), select="open").values.tolist() == [
        [35, 0],
        [0, 3],
    ]
    table = bitgrid.read(written("a.csv", f"0,{2**64 - 1}\n1,2\n"), select="nonzero")
    assert table.values.tolist() == [[0, 2**64 - 1], [1, 2]]
    tifffile.imwrite("a.tif", np.stack([GREYS, GREYS // 2]), photometric="minisblack")
    assert np.array_equal(bitgrid.read("a.tif", page=1, select=">3").values, GREYS // 2)
    Image.fromarray(GREYS).save("b.pgm")
    yaml = "image: b.pgm\nresolution: 1\norigin: [0, 0, 0]\n"
    yaml += "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    robot = bitgrid.read(written("b.yaml", yaml))
    os.remove("b.pgm")
    assert np.array_equal(robot.values, GREYS)


def test_values_outlive_their_file_and_travel_in_a_pickle():
    np.save("a.npy", GREYS)
    first = bitgrid.read("a.npy")
    np.save("a.npy", GREYS * 0)
    for kept in (first, bitgrid.from_array(GREYS), dataclasses.replace(first, notes=[])):
        assert np.array_equal(pickle.loads(pickle.dumps(kept)).values, GREYS)
    values = first.values
    del first
    assert np.array_equal(values, GREYS)


def test_a_large_file_is_read_again_unless_it_has_changed():
    np.save("a.npy", np.full((2100, 2100), 7, np.uint8))
    early, late = bitgrid.read("a.npy"), bitgrid.read("a.npy")
    name = Path("a.npy").resolve()
    os.chdir("..")
    assert early.values.min() == 7
    pickled = pickle.dumps(late)
    np.save(name, np.ones((2100, 2101), np.uint8))
    with pytest.raises(bitgrid.FileError, match="has changed"):
        bitgrid.count_blobs(late, by="label")
    assert pickle.loads(pickled).values.min() == 7


def test_by_sets_a_default_selection_aside_but_not_a_given_one():
    labels = np.kron([[0, 1, 2], [200, 0, 250]], np.ones((9, 9))).astype(np.uint8)
    Image.fromarray(labels).save("a.png")
    picture = bitgrid.read("a.png")
    assert "by='label'" in picture.notes[0]
    with pytest.warns(UserWarning, match="a.png: it looks like labels"):
        assert bitgrid.count_blobs(picture) == 2
    assert np.array_equal(bitgrid.label(picture, by="label")[0], labels)
    ground = bitgrid.measure(bitgrid.read("a.png", invert=True), by="value")
    assert ground.classes == [{"value": 0, "count": 1, "area": 162}]
    some = bitgrid.read("a.png", select="2..200")
    assert bitgrid.measure(some, by="label")["label"].tolist() == [2, 200] and some.notes == []
    bitgrid.write_labels("b.png", picture, by="label")
    assert np.array_equal(Image.open("b.png"), labels)


def test_an_array_that_looks_like_labels_is_noticed():
    labels = np.kron([[0, 1, 2]], np.ones((9, 9), int))
    assert "by='label'" in bitgrid.measure(labels).notes[0]
    assert bitgrid.measure(labels, by="label").notes == bitgrid.measure(labels > 0).notes == []
    for write in (bitgrid.write, bitgrid.write_labels):
        with pytest.warns(UserWarning, match="keeps its numbers"):
            write("a.tif", labels)


def test_an_intensity_from_elsewhere_gets_a_warning():
    here, there = (bitgrid.from_array(GREYS, transform=(1, 0, x, 0, -1, 0)) for x in (0, 9))
    with pytest.warns(UserWarning, match="a_mean has another place"):
        bitgrid.measure(here, intensity={"a": there})


def test_classes_need_no_selection_until_a_job_needs_one():
    values = classes(9, 9, 5).astype(np.uint8)
    tifffile.imwrite("a.tif", values, extratags=geotiff_tags(nodata=4))
    land = pickle.loads(pickle.dumps(bitgrid.read("a.tif")))
    assert bitgrid.measure(land, by="label")["label"].tolist() == [1, 2, 3]
    assert np.array_equal(land.values, values) and "no selection" in repr(land)
    for job in (bitgrid.count_blobs, bitgrid.quadtree, np.asarray, lambda m: m.grid.count()):
        with pytest.raises(ValueError, match=r"classes 0, 1, 2, 3.*select='3'.*by='value'"):
            job(land)


@pytest.mark.parametrize(
    "crs", [32633, "EPSG:32633", rasterio.CRS.from_epsg(32633), pyproj.CRS(32633)]
)
def test_an_array_with_a_place_is_like_its_geotiff(crs):
    transform = rasterio.Affine(30, 0, 500_000, 0, -20, 4_000_000)
    profile = {"width": 30, "height": 20, "count": 1, "dtype": "uint8", "nodata": GREYS[0, 0]}
    with rasterio.open("a.tif", "w", crs=crs, transform=transform, **profile) as file:
        file.write(GREYS, 1)
    made = bitgrid.from_array(GREYS, ">100", transform=transform, crs=crs, nodata=GREYS[0, 0])
    read = bitgrid.read("a.tif", select=">100")
    np.testing.assert_equal(
        bitgrid.measure(made, features="all"), bitgrid.measure(read, features="all")
    )
    assert made.values is GREYS and np.array_equal(made.valid, read.valid)
    for write in (bitgrid.write, bitgrid.write_mask, bitgrid.write_labels, bitgrid.write_distances):
        write("b.tif", GREYS, like=made)
        with rasterio.open("b.tif") as file:
            assert file.crs.to_epsg() == 32633 and file.transform == transform
    assert bitgrid.from_array(GREYS, transform=read.transform).transform.unit == "m"


def test_cell_sizes_masks_and_thresholds_of_arrays():
    made = bitgrid.from_array(np.ma.masked_equal([[1, 9, 200, 1]], 9), "light", (2, 0.5))
    assert np.asarray(made).tolist() == [[False, False, True, False]]
    assert made.valid.count() == 3 and made.transform.cell_height == 2
    big = np.array([[2**64 - 1, 2**64 - 2]], np.uint64)
    assert bitgrid.from_array(big, nodata=2**64 - 1).valid.count() == 1
    assert bitgrid.from_array([[np.nan, 1]], nodata=np.nan).valid.count() == 1


def test_transforms_take_arrays():
    place = bitgrid.from_array(GREYS, transform=(30, 0, 1000, 0, -20, 9000)).transform
    rows, cols = np.arange(3)[:, None], [0, 5]
    x, y = place.to_world(rows, cols)
    assert x.tolist() == [[1015, 1165]] * 3 and y[:, 0].tolist() == [8990, 8970, 8950]
    np.testing.assert_equal(place.to_cell(x, y), np.broadcast_arrays(rows, cols))
    assert place.to_world(0, np.int64(5)) == (1165, 8990) and place.to_cell(1015, 8990) == (0, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"crs": 4326}, "needs transform="),
        ({"transform": (1, 0, 0, 0, 1, 0), "crs": "Mars"}, "not one that PROJ reads"),
        ({"transform": (1, 0, 0, 0, 1, 0), "cell_size": 2}, "not both"),
        ({"transform": (0, 0, 0, 0, 1, 0)}, "zero"),
        ({"transform": (1, 2)}, "rasterio's"),
        ({"transform": (5e5, 30, 0, 4e6, 0, -30)}, "from_gdal"),
        ({"cell_size": -1}, "above zero"),
    ],
)
def test_mistakes(options, cause):
    with pytest.raises(ValueError, match=cause):
        bitgrid.from_array(GREYS, **options)
