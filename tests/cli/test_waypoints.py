"""Paths for robots to follow, checked with shapely."""

import numpy as np
import pandas as pd
import pytest
import rasterio
import shapely
from helpers import answer, error, run, saved, selected, written
from PIL import Image
from scipy import ndimage


def walls_of(free):
    closed = ~np.pad(free, 1)
    rows, cols = np.nonzero(closed & ndimage.binary_dilation(~closed, np.ones((3, 3))))
    return shapely.STRtree(shapely.box(cols - 1.5, rows - 1.5, cols - 0.5, rows - 0.5))


def least_gap(walls, points):
    line = shapely.LineString(points[["col", "row"]])
    return walls.query_nearest(line, return_distance=True)[1].min()


def room_with_a_shelf(yaw=0):
    free = np.full((100, 160), 254, np.uint8)
    free[30:, 70:90] = 0
    Image.fromarray(free).save("room.pgm")
    return written(
        "room.yaml",
        f"image: room.pgm\nresolution: 0.05\norigin: [1, 2, {yaw}]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    )


ENDS = "--from", "80,20", "--to", "80,140", "--moves", 8, "--waypoints", "way.csv"


@pytest.mark.parametrize("yaw", [0, 0.7])
def test_each_waypoint_faces_the_next(yaw):
    found = answer("path", room_with_a_shelf(yaw), *ENDS, "--world-radius", 0.3, "--draw", "a.png")
    points = pd.read_csv("way.csv")
    assert list(points) == ["row", "col", "world_x", "world_y", "yaw"] and 4 <= len(points) <= 6
    dx, dy = np.diff(points.world_x), np.diff(points.world_y)
    assert points.yaw.tolist() == pytest.approx([*np.arctan2(dy, dx), np.arctan2(dy, dx)[-1]])
    assert found["world_waypoint_length"] == pytest.approx(np.hypot(dx, dy).sum())
    assert found["waypoint_length"] == pytest.approx(found["world_waypoint_length"] / 0.05)
    assert found["waypoint_length"] < 0.97 * found["length"]
    assert 6 - 1e-6 <= least_gap(walls_of(selected("room.yaml")), points) < 7


def test_a_clearance_and_the_widest_radius_hold_along_the_segments():
    walls = walls_of(selected(room_with_a_shelf()))
    run("path", "room.yaml", *ENDS, "--world-radius", 0.3, "--world-clearance", 0.6)
    assert 11.5 <= least_gap(walls, pd.read_csv("way.csv")) < 13
    radius = answer("path", "room.yaml", *ENDS, "--widest")["max_radius"]
    assert least_gap(walls, pd.read_csv("way.csv")) == pytest.approx(radius)


def test_a_side_that_is_an_end_takes_none_of_the_clearance():
    free = np.ones((60, 250), bool)
    free[:40, 60:64] = free[25:, 200:204] = False
    run("path", saved(free), "--from", "left", "--to", "right", "--clearance", 6, *ENDS[4:])
    points = pd.read_csv("way.csv").add([0, 50])
    assert least_gap(walls_of(np.pad(free, [(0, 0), (50, 50)], "edge")), points) >= 5.5 - 1e-6


def test_mistakes_with_a_robots_map_are_named():
    assert "not costs" in error("path", room_with_a_shelf(), "--cost", "values")
    assert "name it .csv" in error("path", "room.yaml", "--waypoints", "way.geojson")
    assert "--world-radius" in run("path", "room.yaml", "--radius", 0.3).stderr


def test_with_no_place_or_no_path_the_table_is_plain():
    run("path", saved(np.ones((5, 9))), "--waypoints", "way.csv")
    assert pd.read_csv("way.csv").to_dict("list") == {"row": [0, 4], "col": [0, 8]}
    assert "waypoint_length" not in answer(
        "path", saved([[1, 0, 1]]), "--waypoints", "way.csv", status=1
    )
    assert pd.read_csv("way.csv").empty


def test_what_cannot_be_pulled_taut_is_refused():
    assert "for 2D" in error("path", saved(np.ones((5, 5, 5))), "--waypoints", "way.csv")
    assert "--cut-corners" in error(
        "path", room_with_a_shelf(), *ENDS, "--radius", 2, "--cut-corners"
    )


def test_the_warehouse_takes_a_few_waypoints(real):
    ends = "--world-from", "-12,-22", "--world-to", "12,20", "--world-radius", 0.3
    found = answer("path", real / "ros/warehouse.yaml", *ends, *ENDS[4:])
    assert len(pd.read_csv("way.csv")) <= 12 and found["world_waypoint_length"] <= 53.8


def test_no_segment_on_a_real_map_comes_nearer_than_the_radius(real):
    random, checked = np.random.default_rng(0), 0
    for name in sorted((real / "ros").glob("*.yaml")):
        free = selected(name)
        walls = walls_of(free)
        for radius, clearance in (0, 0), (0.5, 0), (2.3, 0), (4, 9):
            labels, count = ndimage.label(
                ndimage.distance_transform_edt(np.pad(free, 1)) > radius + 0.8
            )
            if count == 0:
                continue
            cells = np.argwhere(labels == 1 + np.bincount(labels.flat)[1:].argmax()) - 1
            start, goal = ("{},{}".format(*cell) for cell in random.choice(cells, 2, False))
            sizes = "--radius", radius, "--clearance", clearance
            run("path", name, "--from", start, "--to", goal, *sizes, *ENDS[4:])
            assert least_gap(walls, pd.read_csv("way.csv")) > radius * (1 - 1e-8), name
            checked += 1
    assert checked >= 16


def test_a_rotated_raster_in_degrees_has_waypoints_but_no_world_length():
    place = rasterio.Affine(0.01, 0.002, 10, 0.002, -0.01, 50)
    with rasterio.open("a.tif", "w", "GTiff", 9, 5, 1, "EPSG:4326", place, "uint8") as file:
        file.write(np.ones((5, 9), np.uint8), 1)
    found = answer("path", "a.tif", "--clearance", 1, "--waypoints", "a.csv")
    assert found["waypoint_length"] > 0 and not {"world_length", "world_waypoint_length"} & {*found}
    assert np.isfinite(pd.read_csv("a.csv").to_numpy()).all()
