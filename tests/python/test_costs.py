"""Costs, waypoints and world points in the package."""

import pickle
from pathlib import Path

import bitgrid
import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, classes, error, geotiff_tags, written
from skimage.graph import MCP_Geometric

COSTS = classes(40, 70, 9, 3) / 7
EIGHT = {"moves": 8, "cut_corners": True}


@pytest.mark.parametrize(
    "costs",
    [
        COSTS,
        np.asfortranarray(COSTS),
        COSTS[::-1, ::2],
        COSTS.astype(">f4"),
        COSTS.astype(np.float16),
        np.ma.masked_equal(COSTS, 1),
        COSTS.reshape(5, 8, 70),
        np.asfortranarray(COSTS.reshape(5, 8, 70)),
    ],
)
def test_costs_of_any_layout_give_scikit_images_field(costs):
    source = np.unravel_index(np.ma.argmax(costs), costs.shape)
    expected = MCP_Geometric(np.ma.filled(costs.astype(float), -1)).find_costs([source])[0]
    options = {"moves": 3**costs.ndim - 1, "cut_corners": True}
    for grid, cost in (
        (costs, "values"),
        (np.ones(costs.shape), costs),
        (bitgrid.from_array(costs), "values"),
        (np.ones(costs.shape), bitgrid.from_array(costs)),
    ):
        assert bitgrid.distances(grid, source, cost=cost, **options) == pytest.approx(expected)


def test_a_map_gives_what_the_command_does():
    place = geotiff_tags(cell=(0.1, 0.1), corner=(10, 60), nodata=0, degrees=True)
    tifffile.imwrite("a.tif", COSTS, extratags=place)
    friction = bitgrid.read("a.tif")
    path = bitgrid.find_path(friction, "left", "centre", cost=friction, **EIGHT)
    ends = "--from", "left", "--to", "centre", "--moves", 8, "--cut-corners"
    outputs = "--table", "a.geojson", "--waypoints", "a.csv"
    found = answer("path", "a.tif", "--cost", "values", *ends, *outputs)
    assert (path.cost, path.cells.tolist()) == (found["cost"], found["cells"])
    points = pd.read_csv("a.csv").to_numpy()
    assert np.hstack([path.waypoints(), path.waypoints(world=True)]) == pytest.approx(points)
    copy = pickle.loads(pickle.dumps(path))
    bitgrid.write_table("b.geojson", copy)
    with open("a.geojson") as first, open("b.geojson") as second:
        assert first.read() == second.read()
    assert copy.world_points[-1] == pytest.approx(points[-1, 2:4])
    with pytest.raises(ValueError, match="does not hold the grid"):
        copy.waypoints()


def test_a_table_is_a_mapping_or_the_commands_text():
    arena = bitgrid.read(written("a.map", "type octile\nheight 2\nwidth 3\nmap\n.S.\n.T.\n"))
    for table in {".": 1, "S": 3}, ".=1,S=3":
        assert bitgrid.find_path(arena, cost=table).cost == 5
    assert bitgrid.find_path([[0, 41, 7]], cost={0: 1, 41: 3}).reason == "goal_blocked"
    assert bitgrid.find_path(arena, cost=".=1,S=3", max_cost=4).reason == "too_costly"


def test_a_selection_of_its_own_stays_with_the_maps_values():
    values = [[1, 9, 1], [20, 20, 20]]
    assert bitgrid.find_path(bitgrid.from_array(values), goal=(0, 2), cost="values").cost == 10
    chosen = bitgrid.from_array(values, select=[1, 20])
    assert bitgrid.find_path(chosen, goal=(0, 2), cost="values").cost == 61


def test_a_live_array_is_read_anew_for_each_map():
    occupancy = np.zeros((60, 80), np.int8)
    place = 0.05, 0, -1, 0, 0.05, -2

    def plan():
        now = bitgrid.from_array(occupancy, select=0, transform=place)
        ends = now.transform.to_cell(-0.5, -0.5), now.transform.to_cell(2.5, -0.5)
        return bitgrid.find_path(now, *ends, moves=8, world_radius=0.2)

    finder = bitgrid.PathFinder(occupancy == 0)
    assert plan().world_length == pytest.approx(3)
    occupancy[:45, 40] = 100
    assert plan().world_points[:, 1].max() == pytest.approx(0.475)
    assert plan().world_points[0] == pytest.approx([-0.475, -0.475])
    assert finder.find((30, 10), (30, 70)).length == 60
    assert bitgrid.find_path([[1]]).world_points is None


def test_many_values_get_a_note_and_bad_costs_an_error():
    for grid in COSTS + 1, bitgrid.from_array(COSTS + 1):
        assert "cost='values'" in bitgrid.find_path(grid).notes[0]
    assert bitgrid.find_path(COSTS + 1 > 0).notes == []
    with pytest.raises(ValueError, match="the cost at 1,0 is -3"):
        bitgrid.find_path(np.ones((2, 2)), cost=[[1, 1], [-3, 1]])
    with pytest.raises(ValueError, match="cost image has 2 rows"):
        bitgrid.distances(COSTS, (0, 0), cost=np.ones((2, 2)))


def test_waypoints_are_written_and_drawn_as_by_the_command():
    tifffile.imwrite("a.tif", COSTS, extratags=geotiff_tags((0.1, 0.1), (10, 60), degrees=True))
    path = bitgrid.find_path(bitgrid.read("a.tif"), cost="values")
    for name in "way.csv", "way.geojson":
        answer("path", "a.tif", "--cost", "values", "--waypoints", name, "--draw", "a.png")
        bitgrid.write_waypoints(f"own_{name}", path)
        assert Path(f"own_{name}").read_text() == Path(name).read_text()
    path.draw("b.png", waypoints=True)
    path.draw("c.png")
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes() != Path("c.png").read_bytes()


def test_an_unclear_maze_draws_its_openings_as_the_command_does():
    maze = np.asarray(bitgrid.generate("maze", (21, 21))).copy()
    maze[0, 11] = True
    bitgrid.write("a.png", np.pad(np.kron(maze, np.ones((8, 8))), 20, constant_values=1))
    with pytest.raises(bitgrid.UnclearMaze, match="3 openings") as caught:
        bitgrid.find_maze(bitgrid.read("a.png", colour_markers=True))
    caught.value.draw("b.png")
    said = error("path", "a.png", "--maze", "--draw", "c.png")
    assert Path("b.png").read_bytes() == Path("c.png").read_bytes()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert "{},{} (no. 3)".format(*copy.openings[2]) in said


def test_a_picture_shades_the_costs_where_the_selection_has_closed_the_markers():
    pictures = []
    for select in ("chars:.w", "chars:.wSE"):
        ground = bitgrid.read(written("a.txt", "S.w#\n.ww.\n#..E\n"), select=select)
        pictures.append(bitgrid.find_path(ground, cost={".": 1, "w": 5})._repr_png_())
    assert pictures[0] == pictures[1]


def test_a_path_that_is_only_too_costly_is_not_told_of_closed_values():
    assert bitgrid.find_path([[1, 1, 1]], cost={1: 5}, max_cost=1).notes == []
    assert "does not list" in bitgrid.find_path([[1, 2, 1]], cost={1: 5}).notes[0]
