"""The library decides, so Python and the command give the same ends, notes and files."""

import dataclasses
import pickle
from pathlib import Path

import bitgrid
import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, error, geotiff_tags, noise, run, written
from PIL import Image


def same_bytes(ours, theirs):
    return Path(ours).read_bytes() == Path(theirs).read_bytes()


@pytest.fixture
def placed():
    cells = noise(30, 40, 0.85, seed=3)
    cells[0, 0] = cells[-1, -1] = True
    tifffile.imwrite("a.tif", cells.astype(np.uint8), extratags=geotiff_tags())
    return bitgrid.read("a.tif")


@pytest.mark.parametrize(
    ("text", "select"),
    [("...\n.#.\n...\n", "open"), (".S.\n.#.\nE..\n", "open"), ("1 S 1\n1 0 1\nG 1 1\n", "1")],
)
def test_default_ends_and_markers(text, select):
    grid = bitgrid.read(written("a.txt", text), select=select)
    cells = answer("path", "a.txt", "--select", select)["cells"]
    assert bitgrid.find_path(grid).cells.tolist() == cells
    assert bitgrid.PathFinder(grid).find().length == len(cells) - 1
    assert bitgrid.distances(grid, tuple(cells[0]))[tuple(cells[-1])] == len(cells) - 1
    classic = answer("path", "a.txt", "--select", select, "--method", "dfs")
    assert bitgrid.textbook.solve_maze(grid).cells.tolist() == classic["cells"]


def test_markers_are_open_to_paths_alone():
    grid = bitgrid.read(written("a.txt", "1 S 1\n1 0 E\n"), select="1", cell_size=3)
    assert bitgrid.find_path(grid).length == 2
    assert bitgrid.find_path(grid).world_length == bitgrid.PathFinder(grid).find().world_length == 6
    assert bitgrid.find_path(pickle.loads(pickle.dumps(grid))).length == 2
    assert bitgrid.count_blobs(grid) == 2 and grid.grid.count() == 3


def test_a_marker_that_the_user_closes_stays_closed():
    grid = bitgrid.read(written("a.txt", "S..\n..E\n"), select="open")
    edited = dataclasses.replace(grid, grid=bitgrid.Grid([[1, 1, 1], [1, 1, 0]]))
    assert bitgrid.find_path(edited).reason == "goal_blocked"


def test_tables(placed):
    for result, job in (
        (bitgrid.measure(placed, features="all"), ("blobs", "--features", "all")),
        (pd.DataFrame(bitgrid.measure(placed, connectivity=4)), ("blobs", "--connectivity", 4)),
        (bitgrid.find_path(placed), ("path",)),
        (pickle.loads(pickle.dumps(bitgrid.find_path(placed))), ("path",)),
        (bitgrid.quadtree(placed), ("quadtree",)),
        (bitgrid.find_routes(placed), ("routes", "--cut", "cut.csv")),
    ):
        bitgrid.write_table("ours.csv", result)
        run(*job, "a.tif", "--table", "theirs.csv")
        assert same_bytes("ours.csv", "theirs.csv") and len(Path("ours.csv").read_text()) > 200
    bitgrid.write_cut("ours.csv", bitgrid.find_routes(placed))
    assert same_bytes("ours.csv", "cut.csv")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"a": [1], "b": [1, 2]}, "'b' has 2 entries"),
        ({"a": ["x"]}, "one number a row"),
        ({}, "no columns"),
        ([1], "has no table"),
    ],
)
def test_a_bad_table_writes_nothing(table, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        bitgrid.write_table("a.csv", table)
    assert not Path("a.csv").exists()


def test_distances_keep_the_place(placed):
    field = bitgrid.distances(placed, (0, 0))
    bitgrid.write_distances("ours.tif", field, like=placed)
    run("path", "a.tif", "--distances", "theirs.tif")
    assert same_bytes("ours.tif", "theirs.tif")
    assert bitgrid.info("ours.tif")["transform"].coefficients == placed.transform.coefficients
    with pytest.raises(ValueError, match="shape"):
        bitgrid.write_distances("ours.tif", field.T, like=placed)
    with pytest.raises(TypeError, match="real numbers"):
        bitgrid.write_distances("ours.tif", placed)


def test_scenario_scores():
    written("a.map", "type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n")
    queries = ("0 0 2 0 2", "0 1 2 1 3", "1 1 0 0 1")
    written("a.scen", "version 1\n" + "".join(f"0 a 3 2 {query}\n" for query in queries))
    score = bitgrid.score_scenario("a.scen", bitgrid.read("a.map"))
    assert (score.lengths.tolist(), score.skipped, score.mismatches) == ([2, 4, np.inf], 1, 1)
    done = run("path", "a.map", "--scen", "a.scen", "--table", "theirs.csv", status=1)
    assert done.stderr == f"bitgrid: a.map: warning: {score.notes[0]}\n"
    bitgrid.write_table("ours.csv", score)
    with pytest.raises(ValueError, match="3 starts, but 2 lengths"):
        bitgrid.write_table("ours.csv", dataclasses.replace(score, lengths=score.lengths[:2]))
    assert same_bytes("ours.csv", "theirs.csv")


def test_each_front_end_words_a_hint_in_its_own_way():
    picture = np.full((60, 60), 255, np.uint8)
    picture[15:45, 15:45] = 0
    picture[16:44, 16:44] = 255
    Image.fromarray(picture).save("a.png")
    light = bitgrid.read("a.png")
    assert bitgrid.measure(light).notes[0].endswith("try invert=True or select='dark'")
    assert run("blobs", "a.png").stderr.endswith("try --invert or --select dark\n")
    assert bitgrid.find_path(light).notes[0].endswith("add find_maze()")
    assert run("path", "a.png").stderr.endswith("add --maze\n")
    assert (
        "both ends are on walls" in bitgrid.find_path(bitgrid.read("a.png", invert=True)).notes[0]
    )
    assert bitgrid.find_routes(light, moves=4, cut_corners=True).notes == [
        "cut_corners=True does nothing with 4 moves; add moves=8"
    ]
    assert bitgrid.measure(picture).notes == bitgrid.find_path(picture).notes == []
    with pytest.raises(ValueError, match="0 openings; give start= and goal="):
        bitgrid.find_maze(light)


def test_a_users_text_is_never_taken_for_advice():
    name = written("a --page 1.txt", "try --invert here\n0 1 0\n1 1 0\n0 0 1\n")
    with pytest.raises(ValueError, match=r"^a --page 1\.txt: .* give select='open' "):
        bitgrid.read(name)
    assert "give --select open " in error("convert", name, "a.png")
    with pytest.warns(UserWarning, match="try --invert here"):
        bitgrid.read(name, select="open")


def test_an_array_is_written_in_the_shape_that_it_was_read_in():
    np.save("a.npy", noise(4, 5)[None])
    run("convert", "a.npy", "b.npy")
    bitgrid.write("c.npy", bitgrid.read("a.npy"))
    assert np.load("b.npy").shape == np.load("c.npy").shape == (1, 4, 5)
