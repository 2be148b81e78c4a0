"""Pickles of version 1 load whole, and work as they did.

version1.pickle was written by the first release, from the calls in `made_today`.
"""

import dataclasses
import pickle
from pathlib import Path

import bitgrid
import numpy as np
import pytest
import tifffile
from helpers import ROOT, cells, geotiff_tags, written


def made_today():
    values = cells("1101/0111/1101").astype(np.uint8)
    values[0, 2] = 9
    tifffile.imwrite("a.tif", values, extratags=geotiff_tags(nodata=9))
    placed = bitgrid.read("a.tif")
    return {
        "grid": placed.grid,
        "map": placed,
        "marked": bitgrid.read(written("a.txt", "S.#\n..E\n"), select="open"),
        "transform": placed.transform,
        "path": bitgrid.find_path(placed, (0, 0), (2, 3)),
        "classic": bitgrid.textbook.solve_maze(placed, (0, 0), (2, 3)),
        "maze": bitgrid.find_maze(bitgrid.generate("maze", (7, 7))),
        "scenario": bitgrid.read_scenario(written("a.scen", "0 a 4 3 0 0 1 0 1\n"), placed),
        "routes": bitgrid.find_routes(placed),
        "table": bitgrid.measure(placed, features="all"),
        "labels": bitgrid.label(placed),
    }


def plain(thing):
    """All that an object holds, as values that compare."""
    if isinstance(thing, bitgrid.Grid):
        return np.asarray(thing).tolist(), plain(thing._valid)
    if isinstance(thing, bitgrid.Transform):
        return thing.__getstate__()
    if isinstance(thing, np.ndarray):
        return thing.dtype, thing.tolist()
    if dataclasses.is_dataclass(thing):
        # A map of version 1 has no stored values.
        names = [field.name for field in dataclasses.fields(thing) if field.name != "_stored"]
        return type(thing), [plain(getattr(thing, name)) for name in names]
    if isinstance(thing, dict):
        return type(thing), [(key, plain(value)) for key, value in thing.items()]
    return (type(thing), list(map(plain, thing))) if isinstance(thing, tuple | list) else thing


def test_every_kind_of_object_loads_as_it_is_made_today():
    stored = pickle.loads(Path(__file__).with_name("version1.pickle").read_bytes())
    today = made_today()
    assert list(today["table"])[: len(stored["table"])] == list(stored["table"])
    for column in list(today["table"])[len(stored["table"]) :]:  # Version 1 did not have these.
        stored["table"][column] = today["table"][column]
    for name, fresh in today.items():
        assert plain(stored[name]) == plain(fresh), name
        assert plain(pickle.loads(pickle.dumps(fresh))) == plain(fresh), name
    assert plain(bitgrid.measure(stored["map"], features="all")) == plain(stored["table"])
    assert np.array_equal(stored["map"].values, stored["map"])
    assert bitgrid.count_blobs(stored["map"], by="label") == 1
    assert bitgrid.find_path(stored["marked"]).length == 3
    assert stored["path"].notes == stored["table"].notes == stored["routes"].notes == []
    bitgrid.write_table("a.csv", stored["path"])
    assert Path("a.csv").read_text().startswith("row,col\n0,0\n")


def test_the_sample_of_the_first_release():
    sample = ROOT.parent / "shared" / "release" / "bf25236.pickle"
    if not sample.exists():
        pytest.skip("the sample in ../shared/release is absent")
    stored = pickle.loads(sample.read_bytes())
    grid = cells("11101/01111/11011")
    assert np.array_equal(stored["grid"], grid) and np.array_equal(stored["map"], grid)
    assert np.argwhere(~np.asarray(stored["map"].valid)).tolist() == [[0, 3]]
    assert stored["transform"].cell_width == stored["map"].transform.cell_height == 30
    assert stored["table"]["area"].tolist() == [grid.sum()]
    assert np.array_equal(stored["labels"][0], grid) and stored["labels"][1] == 1
    assert grid[tuple(stored["path"].cells.T)].all() and stored["path"].found
    assert stored["routes"].count == len(stored["routes"].routes) == bitgrid.count_routes(grid)
