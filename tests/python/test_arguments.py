"""A wrong argument is caught by mypy where it can be, and is named when the call runs."""

import inspect
import subprocess
import sys
from typing import get_args

import bitgrid
import numpy as np
import pytest
from bitgrid import _types
from bitgrid._blob_options import Filters
from helpers import EXAMPLES, ROOT, answer, noise, run, saved, written
from scipy import ndimage

GRID = np.ones((5, 6), np.uint8)
NEEDED = {"grid": GRID, "array": GRID, "classes": GRID, "cell": (0, 0), "sources": (0, 0)}
NEEDED |= {"pattern": "noise", "shape": (4, 4), "path": "a.tif"}

RIGHT = """
bitgrid.label(a, connectivity=4, wrap=("rows", "cols"), touching=["left", (1, 2)])
bitgrid.measure(a, by="label", features=["area", "feret"], touching="back", wrap="planes")
bitgrid.measure(a, features="all", connectivity=None)
bitgrid.find_path(a, (0, 0), "centre", moves=26).reason == "too_costly"
bitgrid.find_path(a, [(0, 0), (1, 1)], np.argwhere(a))
bitgrid.find_path(a, [[True, False]], bitgrid.Grid(a))
bitgrid.find_path(*bitgrid.find_maze(a))
bitgrid.distances(a, (np.int64(1), np.int64(2)))
bitgrid.dask.label(a, connectivity=18, wrap=["rows"])
"""
WRONG = """
bitgrid.label(a, connectivity=2)
bitgrid.label(a, np.ones((3, 3)))
bitgrid.label(a, touching="lft")
bitgrid.label(a, touching=["left", "rigth"])
bitgrid.label(a, wrap="columns")
bitgrid.measure(a, features="perimiter")
bitgrid.measure(a, features=["feret", "perimiter"])
bitgrid.measure(a, min_area=30.0)
bitgrid.sieve(a, 2, connectivity=6)
bitgrid.find_path(a, "lft", "right")
bitgrid.find_path(a, moves=5)
bitgrid.find_path(a).reason == "blocked"
bitgrid.distances(a, "center")
bitgrid.PathFinder(a).find("left", "rigth")
bitgrid.count_routes(a, direction="top")
bitgrid.dask.label(a, connectivity=2)
bitgrid.textbook.blob_area(a, (0, 0), connectivity=1)
"""


@pytest.mark.slow
def test_mypy_catches_each_wrong_word_and_no_right_one(monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT / "python"))
    lines = f"import bitgrid, numpy as np\na = np.ones((3, 3)){RIGHT}{WRONG}".splitlines()
    command = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml"]
    said = subprocess.run(
        [*command, written("user.py", "\n".join(lines))], capture_output=True, text=True
    ).stdout
    errors = [line.split(":") for line in said.splitlines() if ": error:" in line]
    assert {name for name, *_ in errors} == {"user.py"}
    assert {lines[int(number) - 1] for _, number, *_ in errors} == set(WRONG.split("\n")) - {""}


def test_the_types_list_the_features_that_the_engine_has():
    with pytest.raises(ValueError, match="choose from") as flat:
        bitgrid.measure(GRID, features="x")
    with pytest.raises(ValueError, match="choose from") as solid:
        bitgrid.measure(np.ones((2, 2, 2)), features="x")
    lists = (str(error.value).split("choose from ")[1].split(", ") for error in (flat, solid))
    assert set().union(*lists) == set(get_args(_types.Feature))


@pytest.mark.parametrize("grid", [noise(9, 9), noise(9, 9).reshape(3, 3, 9) * 1.0])
def test_a_basic_column_as_a_feature_changes_nothing(grid):
    cells = bitgrid.from_array(grid, cell_size=2)
    plain = bitgrid.measure(cells)
    placed = bitgrid.measure(bitgrid.read(EXAMPLES / "landcover.tif"), by="value")
    assert {*plain, *placed} < set(get_args(_types.BasicColumn))
    assert list(bitgrid.measure(cells, features=get_args(_types.BasicColumn))) == list(plain)
    assert "major_axis" in bitgrid.measure(cells, features=["label", "major_axis"])
    table = ("blobs", saved(grid), "--table", "-")
    assert run(*table, "--features", "area,centroid").stdout == run(*table).stdout
    assert answer("blobs", "grid.npy", "--features", "label")["count"] == len(plain["label"])


@pytest.mark.parametrize(
    "name",
    [
        *("label", "measure", "blob_area", "outlines", "sieve", "distance_transform", "quadtree"),
        *("find_path", "distances", "PathFinder", "find_routes", "read", "from_array", "generate"),
        *("write_mask", "write_sieved"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(name):
    call = getattr(bitgrid, name)
    bitgrid.write("a.tif", GRID)
    taken = inspect.signature(call).parameters
    needed = {
        key: NEEDED[key] for key in taken if key in NEEDED and name + key != "find_routessources"
    }
    needed |= {"min_area": 2} if "siev" in name else {}
    keys = [key for key in taken if key not in ("filters", "_structure")]
    for key in [*keys, *(Filters.__annotations__ if "filters" in taken else ())]:
        refused = 0
        for wrong in (object(), np.ones((2, 2, 2, 2)), [[2.5], []]):
            try:
                call(**needed | {key: wrong})
            except (TypeError, ValueError) as error:
                refused += 1
                assert key in str(error) and "_core" not in str(error), (key, wrong)
        assert refused > 0, key


@pytest.mark.parametrize(
    ("call", "key", "value"),
    [
        (bitgrid.label, "min_area", 30.0),
        (bitgrid.label, "max_area", -1),
        (bitgrid.label, "world_min_area", float("nan")),
        (bitgrid.label, "world_max_area", 1),
        (bitgrid.label, "largest", -1),
        (bitgrid.label, "threads", 2.0),
        (bitgrid.quadtree, "min_size", 3),
        (bitgrid.quadtree, "max_size", 4.0),
        (bitgrid.find_path, "world_radius", -1),
        (bitgrid.find_path, "world_clearance", 1),
    ],
)
def test_a_number_that_makes_no_sense_is_named(call, key, value):
    with pytest.raises((TypeError, ValueError), match=key):
        call(GRID, **{key: value})


@pytest.mark.parametrize(
    ("dimensions", "rank", "count"), [(2, 1, 4), (2, 2, 8), (3, 1, 6), (3, 2, 18), (3, 3, 26)]
)
def test_a_structuring_element_is_told_its_connectivity(dimensions, rank, count):
    grid = noise(8, 64, 0.3).reshape((8, 64) if dimensions == 2 else (8, 8, 8))
    element = ndimage.generate_binary_structure(dimensions, rank)
    for call in (
        lambda: bitgrid.label(grid, element),
        lambda: bitgrid.label(grid, structure=element.astype(int).tolist()),
        lambda: bitgrid.measure(grid, connectivity=element),
        lambda: bitgrid.dask.label(grid, element),
    ):
        with pytest.raises((TypeError, ValueError), match=f"connectivity={count}$"):
            call()
    assert np.array_equal(
        bitgrid.label(grid, connectivity=count)[0], ndimage.label(grid, element)[0]
    )
    with pytest.raises(TypeError, match="count of neighbours"):
        bitgrid.label(grid, np.eye(3))


def test_what_the_first_release_took_for_a_choice_or_for_no_callback_still_goes():
    assert bitgrid.count_blobs(np.eye(3), connectivity=np.array([4])) == 3
    assert bitgrid.find_path(GRID, moves=np.array([8]), progress=False).cells.shape == (6, 2)
