"""Paths and routes against SciPy's graph algorithms."""

from concurrent.futures import ThreadPoolExecutor

import bitgrid
import numpy as np
import pytest
from helpers import noise
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph, csr_array

rules = st.sampled_from([(4, False), (8, False), (8, True)])
grids = st.builds(
    noise,
    st.integers(1, 30),
    st.integers(1, 70),
    st.sampled_from([0.6, 0.8, 0.95]),
    st.integers(0, 999),
)


def steps_of(grid, moves, cut_corners):
    """Each legal step, as (from, to, cost)."""
    padded, index = np.pad(grid, 1), np.arange(grid.size).reshape(grid.shape)

    def open_at(i, j):
        return padded[1 + i : 1 + i + grid.shape[0], 1 + j : 1 + j + grid.shape[1]]

    for i, j in ((i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j):
        if (moves == 4 and i and j) or (moves == "forward" and j != 1):
            continue
        legal = grid & open_at(i, j) & (cut_corners or open_at(i, 0) & open_at(0, j))
        yield from (
            (cell, cell + i * grid.shape[1] + j, np.hypot(i, j)) for cell in index[legal].tolist()
        )


def graph_of(edges, size, dtype):
    starts, stops, weights = np.array([*edges, (0, 0, 0)]).T
    return csr_array(
        (weights.astype(dtype), (starts.astype(np.int32), stops.astype(np.int32))),
        shape=(size, size),
    )


@given(grids, rules)
def test_lengths_equal_dijkstras(grid, rule):
    grid[0, 0] = True
    options = {"moves": rule[0], "cut_corners": rule[1]}
    expected = csgraph.dijkstra(graph_of(steps_of(grid, *rule), grid.size, float), indices=0)
    goals = np.argwhere(np.ones_like(grid))
    assert np.allclose(bitgrid.distances(grid, [(0, 0)], **options).ravel(), expected)
    assert np.allclose(bitgrid.PathFinder(grid, **options).lengths(goals * 0, goals), expected)
    path = bitgrid.find_path(grid, (0, 0), goals[-1], **options)
    assert path.length == pytest.approx(expected[-1]) and bool(path) == np.isfinite(expected[-1])


@given(grids, st.one_of(rules, st.just(("forward", True))), st.booleans())
def test_route_counts_equal_a_maximum_flow(grid, rule, masks):
    sources, targets = np.zeros((2, *grid.shape), bool)
    sources[:, 0] = targets[:, -1] = True
    options = {"moves": rule[0], "cut_corners": rule[1]}
    if masks:
        sources, targets = (
            sources ^ noise(*grid.shape, 0.05, 1),
            targets | noise(*grid.shape, 0.05, 2),
        )
        sources[0, 0] = True
        options |= {"sources": sources, "targets": targets}
    n = grid.size
    edges = [(a + n, b, 1) for a, b, _ in steps_of(grid, *rule)] + [
        (a, a + n, 1) for a in np.flatnonzero(grid)
    ]
    edges += [(2 * n, a, 1) for a in np.flatnonzero(sources)] + [
        (a + n, 2 * n + 1, 1) for a in np.flatnonzero(targets)
    ]
    expected = csgraph.maximum_flow(
        graph_of(edges, 2 * n + 2, np.int32), 2 * n, 2 * n + 1
    ).flow_value
    found = bitgrid.find_routes(grid, **options)
    assert (
        bitgrid.count_routes(grid, **options)
        == found.count
        == len(found.routes)
        == len(found.cut)
        == expected
    )


def test_one_finder_serves_many_threads():
    grid = bitgrid.generate("maze", (201, 201))
    finder = bitgrid.PathFinder(grid, moves=8)
    goals = np.argwhere(grid)[::40]
    with ThreadPoolExecutor(4) as pool:
        lengths = list(pool.map(lambda goal: finder.find((0, 0), goal).length, goals))
    assert lengths == bitgrid.distances(grid, (0, 0), moves=8)[tuple(goals.T)].tolist()


def test_a_short_query_reads_only_what_it_explores():
    trillion = np.broadcast_to(True, (10**6, 10**6))
    assert bitgrid.find_path(trillion, (500_000, 500_000), (500_003, 500_004)).length == 7


def test_a_mask_can_be_the_sources():
    assert bitgrid.distances(np.ones((1, 4)), np.array([[True, False, False, True]])).tolist() == [
        [0, 1, 1, 0]
    ]


def test_an_array_whose_corridors_are_zero_gets_a_hint():
    maze = np.array([[0, 0], [1, 0]])
    assert "if 0 is open" in bitgrid.find_path(maze).notes[0]
    assert bitgrid.find_path(maze == 0).notes == []
