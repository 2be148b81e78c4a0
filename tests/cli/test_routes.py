import pandas as pd
import pytest
from helpers import answer, cells, error, noise, run, saved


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
