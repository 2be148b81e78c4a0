import numpy as np
import pandas as pd
import pytest
from helpers import answer, cells, error, noise, run, saved


@pytest.mark.parametrize("method", ["packed", "top-down", "bottom-up", "loop"])
def test_leaves_repaint_the_grid(method):
    grid = np.kron(noise(7, 10), np.ones((3, 2), bool))
    found = answer("quadtree", saved(grid), "--method", method, "--table", "a.csv")
    painted = np.zeros(grid.shape, int)
    leaves = pd.read_csv("a.csv")
    for row, col, size, value in leaves.to_numpy():
        painted[row : row + size, col : col + size] += value + 1
    assert np.array_equal(painted, grid + 1)
    assert found["selected_leaves"] == leaves.value.sum()
    assert [level["size"] for level in found["levels"]] == [32, 16, 8, 4, 2, 1]


def test_code_and_limits():
    name = saved(cells("0000/0011/0011/0011"))
    assert answer("quadtree", name, "--code")["code"] == "(0(0011)01)"
    assert answer("quadtree", name, "--min-size", 2)["mixed_leaves"] == 1
    assert answer("quadtree", name, "--max-size", 1)["selected_leaves"] == 6
    assert "power" in error("quadtree", name, "--min-size", 3)
    assert "power" in error("quadtree", saved(cells("011")), "--code")


def test_a_closed_cell_starts_no_route():
    assert answer("routes", "-", stdin="x.\n")["count"] == 0
    assert answer("routes", "-", stdin="..x..\n.....\n...x.\n")["count"] == 2


@pytest.mark.parametrize("moves", ["forward", "4", "8"])
@pytest.mark.parametrize("direction", ["right", "down", "left", "up"])
def test_closing_the_cut_stops_every_route(moves, direction):
    grid = noise(30, 40, 0.8)
    rules = ("--moves", moves, "--direction", direction)
    found = answer("routes", saved(grid), *rules, "--cut", "cut.csv", "--table", "routes.csv")
    cut, routes = pd.read_csv("cut.csv"), pd.read_csv("routes.csv")
    assert (
        found["count"] == len(cut) == routes.route.max() > 0
        and found["throats"] == cut.throat.max()
    )
    assert not routes.duplicated(["row", "col"]).any()
    grid[cut.row, cut.col] = False
    assert answer("routes", saved(grid), *rules)["count"] == 0


def test_masks():
    command = (
        "routes",
        saved(cells("111/111")),
        "--moves",
        4,
        "--sources",
        saved(cells("100/100"), "s.npy"),
        "--targets",
    )
    assert answer(*command, saved(cells("001/000"), "t.npy"))["count"] == 1
    assert "t.npy: this mask has 1 rows" in error(*command, saved(cells("001"), "t.npy"))
    assert "t.npy: this mask is empty" in error(*command, saved(cells("000/000"), "t.npy"))
    assert "--targets" in error(*command[:-1])


def test_the_summary_gives_the_cut_in_world_units():
    summary = run("routes", saved(cells("111/000/111")), "--cell-size", 2.5).stdout
    assert "2 cells wide (5), in 2 throats" in summary
