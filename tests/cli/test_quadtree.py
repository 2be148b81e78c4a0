import numpy as np
import pandas as pd
import pytest
from helpers import answer, cells, error, noise, saved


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
