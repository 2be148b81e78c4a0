import math

import numpy as np
import pandas as pd
import pytest
from helpers import EXAMPLES, answer, cells, error, run, saved, written

MAZE = EXAMPLES / "maze.txt"
MAP = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n"


def test_the_classic_maze_gives_the_classic_marks():
    found = answer("path", MAZE, "--method", "dfs")
    assert (
        "/".join(found["marks"])
        == "32222221/31121121/32212221/31221122/31112211/31333121/33313331/01110133"
    )
    assert len(found["cells"]) == 17


def test_a_small_text_grid_is_printed_with_its_path():
    assert run("path", "-", stdin="S.#\n#.E\n").stdout.endswith("\nS * #\n# * E\n")


def test_corners_are_cut_only_on_request():
    assert answer("path", "-", "--moves", 8, stdin=".#\n#.\n", status=1)["reason"] == "disconnected"
    assert answer("path", "-", "--moves", 8, "--cut-corners", stdin=".#\n#.\n")[
        "length"
    ] == math.sqrt(2)


def test_lengths():
    name = saved(np.ones((5, 9)))
    assert answer("path", name, "--moves", 8)["length"] == 4 + 4 * math.sqrt(2)
    assert (
        answer("path", name, "--from", "left", "--to", "right", "--cell-size", 0.5)["world_length"]
        == 4
    )
    same = answer("path", name, "--from", "2,2", "--to", "2,2")
    assert (same["length"], same["cells"]) == (0, [[2, 2]])


def test_markers_are_open_under_any_selection():
    assert answer("path", "-", "--select", "chars:#", stdin="S##\n..E\n")["length"] == 3


def test_a_blocked_end_names_the_nearest_open_cell():
    found = answer("path", saved(cells("1110")), status=1)
    assert (found["reason"], found["nearest_open"]) == ("goal_blocked", [0, 2])
    assert "--invert" in run("path", saved(cells("010")), status=1).stderr


def test_a_radius_that_is_too_large_says_what_would_pass():
    ends = ("path", saved(np.ones((3, 9))), "--from", "left", "--to", "right", "--radius")
    assert answer(*ends, 1.5)["length"] == 8
    assert answer(*ends, 1.6, status=1)["max_radius"] == 1.5
    room = np.ones((9, 15))
    room[:3, 7] = room[6:, 7] = 0
    found = answer("path", saved(room), "--from", "4,3", "--to", "4,11", "--radius", 2, status=1)
    assert (found["max_radius"], found["gap"][0]) == (1.5, 4) and abs(found["gap"][1] - 7) <= 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--to", "8,2"], "--to 8,2 is outside the grid (8 rows, 8 columns)"),
        (["--from", "-1,0"], "never from the far end"),
        (["--from", "middle"], "--from: 'middle'"),
        (["--moves", "5"], "one of 4, 8"),
        (["--moves", "8", "--method", "dfs"], "4 moves"),
        (["--world-from", "1,1"], "place in the world"),
        (["--radius", "nan"], "--radius"),
        (["--speed"], "--speed"),
    ],
)
def test_bad_options(options, words):
    assert words in error("path", MAZE, *options)


def test_distances():
    run("path", saved(cells("1101")), "--distances", "d.npy")
    assert np.load("d.npy").tolist() == [[0, 1, math.inf, math.inf]]


def test_a_scenario_in_its_older_form():
    lines = [
        "version 1.0",
        "0 old maps/a.map 4 2 0 0 1 1 1.41",
        "0 a.map 4 2 0 0 3 0 0",
        "0 a.map 4 2 2 0 0 0 2.00",
    ]
    found = answer(
        "path",
        written("a.map", MAP),
        "--scen",
        written("a.scen", "\r\n".join(lines)),
        "--table",
        "a.csv",
    )
    assert (found["queries"], found["skipped"], found["mismatches"]) == (3, 1, 0)
    assert pd.read_csv("a.csv").length.tolist() == pytest.approx([math.sqrt(2), math.inf, math.inf])


def test_a_scenario_that_does_not_fit():
    command = ("path", written("a.map", MAP), "--scen", "a.scen")
    written("a.scen", "version 1\n0\ta.map\t4\t2\t0\t0\t1\t1\t1.5000\n")
    assert answer(*command, status=1)["mismatches"] == 1
    written("a.scen", "version 1\n0\ta.map\t9\t9\t0\t0\t1\t1\t1\n")
    assert "a.scen:2: this query is for a map of another size" in error(*command)
    written("a.scen", "version 1\n0\ta.map\t4\n")
    assert "a.scen:2" in error(*command)


def test_the_real_scenarios_have_no_mismatch(real):
    maps = sorted((real / "movingai").glob("*.map"))
    assert maps
    for path in maps:
        assert answer("path", path, "--scen", f"{path}.scen")["mismatches"] == 0
