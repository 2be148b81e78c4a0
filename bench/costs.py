"""Fields and single paths over costs, beside scikit-image, dijkstra3d, pyastar2d and tcod."""

import math
from collections.abc import Iterator
from functools import partial

import bitgrid
import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from harness import Input, Setting, Table, agree, beside, peak, race
from numpy.typing import ArrayLike, NDArray
from scipy import ndimage
from skimage.graph import MCP_Geometric

SIDE = 2048
Costs = NDArray[np.float32]
Cell = tuple[int, int]


def terrains(setting: Setting) -> Iterator[tuple[Input, Costs]]:
    def made() -> Iterator[tuple[Input, NDArray[np.float64]]]:
        for path in setting.files("costs/*.tif"):
            values = bitgrid.read(path).values[:SIDE, :SIDE]
            missing = [(0, SIDE - side) for side in values.shape]
            yield Input("real", path.stem), np.pad(values, missing, "symmetric")
        random = np.random.default_rng(0)
        shape = SIDE, SIDE
        yield Input("noise", "noise from 1 to 10"), random.uniform(1, 10, shape)
        yield Input("noise", "noise from 1 to 1,000"), random.uniform(1, 1000, shape)
        hills = ndimage.gaussian_filter(random.random(shape), 20)
        yield Input("made", "hills from 1 to 10"), 1 + 9 * (hills - hills.min()) / np.ptp(hills)
        classes = random.choice([1.0, 2, 5, 1000], (SIDE // 32, SIDE // 32))
        yield Input("made", "patches of four classes"), np.kron(classes, np.ones((32, 32)))
        yield Input("made", "all the same"), np.ones(shape)
        yield Input("wide", "noise over twelve powers of ten"), 10 ** random.uniform(0, 12, shape)

    return ((given, costs.astype(np.float32)) for given, costs in made())


def field_figures(name: str, costs: Costs) -> dict[str, float]:
    middle = SIDE // 2, SIDE // 2
    doubles = costs.astype(np.float64)
    ours = partial(
        bitgrid.distances, costs, middle, cost="values", moves=8, cut_corners=True, threads=1
    )
    other = partial(dijkstra3d.distance_field, np.asfortranarray(costs), middle, connectivity=8)

    def scikit() -> NDArray[np.float64]:
        return np.asarray(MCP_Geometric(doubles).find_costs([middle])[0])

    field = ours()
    agree(np.allclose(field, scikit(), rtol=1e-12), f"{name}: scikit-image")
    # dijkstra3d charges the cell that a step enters, whatever the step's length.
    slack = costs + costs[middle]
    agree((other() <= 1.001 * field + slack).all(), f"{name}: dijkstra3d")
    own, first, second = race(ours, scikit, other, seconds=6)
    figures = beside(own, {"dijkstra3d": second})
    to_scikit = {"scikit-image ms": 1000 * first, "ratio to scikit-image": first / own}
    return {**figures, **to_scikit, "MiB": peak(ours)}


def cost_along(costs: Costs, cells: ArrayLike) -> float:
    way = np.asarray(cells)
    met = costs[tuple(way.T)].astype(np.float64)
    return float((np.hypot(*np.diff(way, axis=0).T) * (met[1:] + met[:-1]) / 2).sum())


def path_figures(name: str, costs: Costs) -> dict[str, float]:
    ends = np.random.default_rng(1).integers(0, SIDE, (8, 2, 2)).tolist()
    queries: list[tuple[Cell, Cell]] = [(tuple(start), tuple(goal)) for start, goal in ends]
    # The peers' estimates are at their best where the least cost is 1.
    weights = costs / costs.min()
    searcher = tcod.path.AStar(weights, diagonal=math.sqrt(2))
    ours = partial(bitgrid.find_path, costs, cost="values", moves=8, cut_corners=True, threads=1)
    star = partial(pyastar2d.astar_path, weights, allow_diagonal=True)
    start, goal = queries[0]
    least = ours(start, goal).cost or 0
    for way in star(start, goal), [start, *searcher.get_path(*start, *goal)]:
        agree(least * (1 - 1e-9) <= cost_along(costs, way) <= 1.5 * least, name)
    times = race(
        lambda: [ours(*query) for query in queries],
        lambda: [star(*query) for query in queries],
        lambda: [searcher.get_path(*start, *goal) for start, goal in queries],
        seconds=8,
    )
    own, first, second = (time / len(queries) for time in times)
    return beside(own, {"pyastar2d": first, "tcod": second})


def cost_fields(setting: Setting) -> Iterator[Table]:
    table = Table("cost-field")
    for given, costs in terrains(setting):
        table.add(given, field_figures(given.name, costs))
    yield table


def cost_paths(setting: Setting) -> Iterator[Table]:
    table = Table("cost-path")
    for given, costs in terrains(setting):
        # The peers sum in float32, which loses the small steps of the widest range.
        if given.kind != "wide":
            table.add(given, path_figures(given.name, costs))
    yield table
