"""Cheapest paths through the command, against scikit-image and pyproj."""

import json
from pathlib import Path

import numpy as np
import pyproj
import pytest
import rasterio
import shapely
import tifffile
from helpers import answer, classes, error, geotiff_tags, run, saved, written
from PIL import Image
from skimage.graph import MCP_Geometric

COSTS = classes(30, 40, 9, 3) + 1
EIGHT = "--moves", 8, "--cut-corners"


def field(costs, source=(0, 0), **options):
    return MCP_Geometric(costs.astype(float), **options).find_costs([source])[0]


def geotiff(name, values, crs, cell, corner, nodata=None):
    place = rasterio.Affine(cell[0], 0, corner[0], 0, -cell[1], corner[1])
    with rasterio.open(
        name, "w", "GTiff", *values.shape[::-1], 1, crs, place, values.dtype, nodata
    ) as file:
        file.write(values, 1)
    return name


@pytest.mark.parametrize("kind", ["u1", ">i2", "i8", "f4", "f8"])
def test_any_type_gives_scikit_images_field_in_2d_and_3d(kind):
    for costs, moves in (COSTS - 1, 8), (COSTS.reshape(6, 5, 40), 26):
        costs = (costs / 7 if kind[0] == "f" else costs).astype(kind)
        options = "--moves", moves, "--cut-corners", "--distances", "d.npy"
        found = answer("path", saved(costs), "--cost", "values", *options)
        expected = field(costs, (0,) * costs.ndim)
        assert np.load("d.npy") == pytest.approx(expected, rel=1e-12)
        assert found["cost"] == np.load("d.npy").flat[-1] and found["selected"] == costs.size


def test_a_route_is_in_world_units_and_goes_round_nodata():
    costs = COSTS.astype(np.int16)
    costs[:25, 20] = -9999
    geotiff("a.tif", costs, "EPSG:32633", (30, 10), (500_000, 5_000_000), -9999)
    ends = "--world-from", "500015,4999995", "--world-to", "501185,4999995"
    outputs = "--table", "a.geojson", "--distances", "d.tif"
    found = answer("path", "a.tif", "--cost", "values", *EIGHT, *ends, *outputs)
    expected = field(costs, sampling=(10, 30))
    assert found["cost"] == pytest.approx(expected[0, -1])
    with rasterio.open("d.tif") as file:
        assert file.crs == "EPSG:32633" and file.read(1) == pytest.approx(expected)
    (feature,) = json.loads(Path("a.geojson").read_text())["features"]
    assert feature["properties"] == {
        **{key: found[key] for key in ("length", "world_length", "cost")},
        "world_unit": "m",
    }
    back = pyproj.Transformer.from_crs(4326, 32633, always_xy=True)
    line = shapely.LineString(back.itransform(feature["geometry"]["coordinates"]))
    rows, cols = np.transpose(found["cells"])
    centres = shapely.points(500_015 + 30 * cols, 4_999_995 - 10 * rows)
    assert shapely.distance(line, centres).max() < 1e-3 and len(line.coords) < len(centres)
    assert line.length == pytest.approx(found["world_length"])


@pytest.mark.parametrize("top", [3, 71, -40])
def test_degrees_give_metres_on_the_ellipsoid(top):
    geotiff("a.tif", np.full((60, 80), 2, np.uint8), "EPSG:4326", (0.02, 0.01), (179.5, top))
    for options in [], ["--cost", "values"]:
        found = answer("path", "a.tif", *EIGHT, *options, "--table", "a.geojson")
        rows, cols = np.transpose(found["cells"]) + 0.5
        metres = pyproj.Geod(ellps="WGS84").line_length(179.5 + 0.02 * cols, top - 0.01 * rows)
        assert found["world_length"] == pytest.approx(metres, rel=1e-6)
    assert found["cost"] == pytest.approx(2 * metres, rel=1e-6)
    line = shapely.from_geojson(Path("a.geojson").read_text())
    assert line.bounds == pytest.approx((-180.49, top - 0.595, -178.91, top - 0.005))


def test_a_line_with_no_place_is_in_cells():
    def geometries(*options, status=0):
        run("path", saved([[1, 1, 1], [1, 0, 1]]), "--table", "a.geojson", *options, status=status)
        return [each["geometry"] for each in json.loads(Path("a.geojson").read_text())["features"]]

    corners = [[0.5, 0.5], [2.5, 0.5], [2.5, 1.5]]
    assert geometries() == [{"type": "LineString", "coordinates": corners}]
    assert geometries("--to", "0,0") == [{"type": "Point", "coordinates": [0.5, 0.5]}]
    assert geometries("--to", "1,1", status=1) == []
    tifffile.imwrite("a.tif", np.ones((3, 3), np.uint8), extratags=geotiff_tags())
    assert "--cell-size 1" in error("path", "a.tif", "--table", "b.geojson")
    assert "for 2D" in error("path", saved(np.ones((5, 5, 5))), "--table", "b.geojson")
    assert not Path("b.geojson").exists()


def test_a_table_gives_costs_to_symbols_values_and_colours():
    written("a.map", "type octile\nheight 2\nwidth 3\nmap\n.S.\n.T.\n")
    found = answer("path", "a.map", "--cost", ".=1,S=3")
    assert (found["cost"], found["selected"]) == (5, 5)
    written("a.txt", "S~~G\n.==.\n")
    assert answer("path", "a.txt", "--cost", "~=9,==2,,=8, .=1")["cost"] == 7
    written("a.txt", "Sé.G\n")
    assert answer("path", "a.txt", "--cost", "é=5,.=1")["cost"] == 7
    assert answer("path", saved(np.float32([[0.1, 41]])), "--cost", "0.1=2,41=4")["cost"] == 3
    picture = Image.fromarray(np.uint8([[[0, 255, 0], [0, 0, 255], [9, 9, 9]]]))
    for image in picture, picture.quantize():
        image.save("a.png")
        found = answer("path", "a.png", "--cost", "#00ff00=1,#0000FF=6", "--to", "0,1")
        assert (found["cost"], found["selected"]) == (3.5, 2)


def test_another_file_gives_costs_to_the_selected_cells():
    mask = np.ones(COSTS.shape, bool)
    mask[5:, 10] = False
    np.savetxt("a=b.csv", COSTS, "%d", ",")
    found = answer("path", saved(mask), "--cost", "a=b.csv", *EIGHT, "--draw", "a.png")
    assert found["cost"] == pytest.approx(field(np.where(mask, COSTS, -1))[-1, -1])
    assert "an input" in error("path", "grid.npy", "--cost", "a=b.csv", "--table", "a=b.csv")


@pytest.mark.parametrize("field_too", [[], ["--distances", "d.npy"]])
def test_cells_that_are_no_number_are_closed_with_a_note(field_too):
    for text in "1,,2\n3,4,5\n", "1,#,2\n3,4,5\n", "1#2\n345\n":
        found = answer(
            "path", written("a.csv", text), "--cost", "values", "--to", "0,2", *field_too
        )
        assert found["cost"] == 13.5 and ["no number" in note for note in found["notes"]] == [True]
    found = answer("path", written("a.txt", "S92\n34E\n"), "--cost", "values", *field_too)
    assert (found["cost"], found["notes"]) == (9, [])


def test_a_thousands_separator_is_not_taken_for_a_decimal_one():
    for text in '1,2\n"1,200",4\n', "1;2,5\n1.200;4\n", "1\t2.5\n1,200\t4\n":
        assert "a.csv:2: '1" in error("path", written("a.csv", text), "--cost", "values")
    for text in "1;9\n1,200;4\n", "1,9\n1.200,4\n", '1,"9,5"\n"1,200",4\n':
        assert answer("path", written("a.csv", text), "--cost", "values")["cost"] == pytest.approx(
            3.7
        )


def test_costs_that_lie_elsewhere_get_a_warning():
    def notes(name):
        return " ".join(answer("path", name, "--select", "all", "--cost", "costs.tif")["notes"])

    geotiff("costs.tif", COSTS, "EPSG:32633", (30, 30), (500_000, 5_000_000))
    assert notes("costs.tif") == ""
    assert "elsewhere" in notes(
        geotiff("a.tif", COSTS, "EPSG:32633", (30, 30), (500_060, 5_000_000))
    )
    assert "--cell-size" in notes(saved(COSTS))


def test_the_channel_is_of_the_file_that_has_several():
    Image.fromarray(np.dstack([COSTS + 5, COSTS, COSTS * 2]).astype(np.uint8)).save("costs.png")
    found = answer("path", saved(COSTS > 0), "--cost", "costs.png", "--channel", 1, *EIGHT)
    assert found["cost"] == pytest.approx(field(COSTS)[-1, -1])


def test_the_search_stops_at_the_greatest_cost():
    options = saved(COSTS), "--cost", "values", *EIGHT, "--max-cost", 40
    assert answer("path", *options, "--to", "29,39", status=1)["reason"] == "too_costly"
    run("path", *options, "--distances", "d.npy")
    assert np.load("d.npy") == pytest.approx(np.where(field(COSTS) > 40, np.inf, field(COSTS)))


def test_many_values_without_costs_get_a_note():
    def is_noted(*arguments):
        return "--cost values" in run("path", *arguments, status=(0, 1, 2)).stderr

    assert is_noted(saved(COSTS)) and is_noted(saved(COSTS / 7))
    assert is_noted(geotiff("a.tif", COSTS, "EPSG:32633", (1, 1), (0, 9)))
    assert is_noted(written("a.csv", "0,2,3\n4,5,6\n")) and not is_noted(
        written("a.csv", "0,1\n0,0\n")
    )
    assert not is_noted("grid.npy", "--cost", "values")
    assert not is_noted("grid.npy", "--select", ">0")
    assert not is_noted(saved((COSTS > 2) * 255))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--cost small.npy", "small.npy: the cost image has 2 rows"),
        ("--cost negative.npy", "negative.npy: the cost at 29,3 is -2"),
        ("--cost value", "--cost: there is no file value"),
        ("--cost 1=2,3", "'3' is not a symbol or a value with its cost"),
        ("--cost 1=-2", "below 0"),
        ("--cost 1=2,1=3", "second cost"),
        ("--cost grass=2", "'grass' is not a number"),
        ("--cost #00ff00=2", "holds numbers"),
        ("--cost values --method dfs", "dfs"),
        ("--clearance 2 --method dfs", "dfs"),
        ("--cost values --scen a.scen", "--scen"),
        ("--cost values --explain a.html", "--explain"),
        ("--max-cost 5", "--max-cost needs --cost"),
        ("--cost values --max-cost 5 --clearance 1", "not the cheapest"),
    ],
)
def test_bad_costs_are_refused_with_their_cause(options, words):
    saved(np.ones((2, 2)), "small.npy")
    negative = COSTS.copy()
    negative[29, 3] = -2
    saved(negative, "negative.npy")
    assert words in error("path", saved(COSTS), "--to", "0,1", *options.split())


def test_the_real_raster_costs_about_what_it_would_on_a_flat_earth(real):
    name = real / "costs/gridfinder_costs.tif"
    found = answer("path", name, "--cost", "values", *EIGHT)
    flat = field(tifffile.imread(name), sampling=(460.75, 463.0))[-1, -1]
    assert found["cost"] == pytest.approx(flat, rel=2e-3)
