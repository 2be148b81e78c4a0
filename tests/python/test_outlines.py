"""Outlines are valid for shapely, and burn back to their cells with rasterio."""

import json
import pickle
from pathlib import Path

import bitgrid
import numpy as np
import pyproj
import pytest
import shapely
from helpers import classes
from rasterio import Affine, features
from shapely.geometry import shape


def expect_cells(geometries, names, labels, transform=None):
    assert shapely.is_valid(geometries).all()
    pairs = list(zip(geometries, names, strict=True))
    burnt = features.rasterize(
        pairs, labels.shape, transform=transform or Affine.identity(), dtype="int32"
    )
    assert np.array_equal(burnt, labels)
    for polygon in shapely.get_parts(geometries):
        assert polygon.exterior.is_ccw and not any(hole.is_ccw for hole in polygon.interiors)


def features_in(name):
    collection = json.loads(Path(name).read_text())
    return [shape(each["geometry"]) for each in collection["features"]], [
        each["properties"] for each in collection["features"]
    ]


@pytest.mark.parametrize("by", [None, "value", "label"])
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize(
    ("size", "count", "grain"), [((40, 50), 2, 1), ((40, 50), 3, 1), ((140, 4100), 3, 24)]
)
def test_outlines_are_valid_and_exact(size, count, grain, connectivity, by):
    values = classes(*size, count, grain)
    options = {"by": by, "connectivity": connectivity, "min_area": 1 if grain == 1 else 30}
    if grain > 1:
        values = values[:, ::41].repeat(41, 1)
    found = bitgrid.outlines(values, **options)
    geometries = shapely.from_wkb(found.wkb)
    labels, count = bitgrid.label(values, **options)
    assert len(found) == count
    expect_cells(geometries, found.label, labels)
    points = shapely.get_num_coordinates(geometries)
    assert np.array_equal(points, shapely.get_num_coordinates(shapely.simplify(geometries, 0)))


def test_every_form_has_the_same_outlines():
    values = classes(30, 30, grain=2)
    found = pickle.loads(pickle.dumps(bitgrid.outlines(values, by="value")))
    bitgrid.write_outlines("a.geojson", values, by="value")
    assert json.loads(Path("a.geojson").read_text()) == found.__geo_interface__
    assert features_in("a.geojson")[0] == list(shapely.from_wkb(found.wkb))


def test_nothing_gives_an_empty_collection():
    bitgrid.write_outlines("a.geojson", [[0]])
    assert features_in("a.geojson") == ([], []) and len(bitgrid.outlines([[0]])) == 0


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (32633, Affine(30, 0, 400_000, 0, -30, 6_600_000)),
        (2263, Affine(50, 20, 1_000_000, 20, -50, 200_000)),
        (27700, Affine(10, 0, 300_000, 0, 10, 500_000)),
        (32760, Affine(1000, 0, 800_000, 0, -1000, 8_100_000)),  # Across 180°.
        (3857, Affine(20037508.342789244 / 30, 0, -20037508.342789244, 0, -1e5, 2e6)),
        (3031, Affine(25_000, 0, -750_000, 0, -25_000, -500_000)),
        (4326, Affine(6, 0, 0, 0, -1, 20)),
        (4807, Affine(0.1, 0, 0, 0, -0.1, 54)),
    ],
)
@pytest.mark.filterwarnings("ignore:its projection distorts")
def test_a_place_is_written_in_longitude_and_latitude(crs, transform):
    values = classes(40, 60, 3, 4)
    values[0] = 1
    placed = bitgrid.from_array(values, transform=transform, crs=crs)
    labels = bitgrid.label(values, by="value")[0]
    own = bitgrid.outlines(placed, by="value")
    expect_cells(shapely.from_wkb(own.wkb), own.label, labels, transform)

    bitgrid.write_outlines("a.geojson", placed, by="value")
    geometries, rows = features_in("a.geojson")
    assert shapely.is_valid(geometries).all()
    assert all(part.exterior.is_ccw for part in shapely.get_parts(geometries))
    assert all(
        abs(sum(first.bounds[::2])) <= 360.001 for first in shapely.get_geometry(geometries, 0)
    )
    # The centre of each cell lies in its own blob's outline, give or take a turn of the globe.
    centres = placed.transform.to_world(*np.indices(values.shape))
    lon, lat = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*centres)
    for geometry, row in zip(geometries, rows, strict=True):
        inside = sum(shapely.contains_xy(geometry, lon + turn, lat) for turn in (-360, 0, 360))
        assert np.array_equal(inside, labels == row["label"])


@pytest.mark.filterwarnings("ignore:its projection distorts")
@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        (4326, (10, 0, 0, 0, -10, 90)),
        (3832, (20037508.342789244 / 18, 0, -20037508.342789244, 0, -1e5, 0)),
    ],
)
def test_parts_at_both_ends_of_the_globe_stay_apart(crs, transform):
    ends = np.zeros((18, 36), int)
    ends[5:8, :3] = ends[5:8, -3:] = 1
    bitgrid.write_outlines(
        "a.geojson", bitgrid.from_array(ends, transform=transform, crs=crs), by="label"
    )
    (both,), _ = features_in("a.geojson")
    assert both.is_valid and both.bounds[2] - both.bounds[0] == pytest.approx(360)


def test_a_long_side_bends_with_its_projection():
    strip = np.ones((3, 6000), bool)
    strip[1, 3000] = False
    transform = (30, 0, 410_000, 0, -30, 6_600_000)
    bitgrid.write_outlines("a.geojson", bitgrid.from_array(strip, transform=transform, crs=32633))
    (polygon,), _ = features_in("a.geojson")
    assert polygon.is_valid and 5 < len(polygon.exterior.coords) < 100


@pytest.mark.parametrize(
    ("crs", "transform", "cause"),
    [
        (None, (1, 0, 0, 0, -1, 0), "no coordinate system"),
        (3031, (1000, 0, -1500, 0, -1000, 1500), "round a pole"),
        (4326, (1, 0, 0, 0, -1, 99), "not on the globe"),
        (pyproj.CRS("+proj=ortho"), (9e6, 0, 0, 0, -9e6, 0), "not on the globe"),
        (pyproj.CRS("+proj=longlat +R=3396190"), (1, 0, 0, 0, -1, 0), "knows no way"),
    ],
)
def test_a_place_that_cannot_be_converted_writes_nothing(crs, transform, cause, recwarn):
    placed = bitgrid.from_array(np.ones((3, 3)), transform=transform, crs=crs)
    with pytest.raises(ValueError, match=cause):
        bitgrid.write_outlines("a.geojson", placed)
    assert list(Path().iterdir()) == [] and len(bitgrid.outlines(placed)) == 1
