"""Single queries beside pyastar2d and tcod, and whole scenarios beside JPS2."""

import csv
import math
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import bitgrid
import numpy as np
import pyastar2d
import tcod.path
from harness import Ratio, Setting, Table, agree, figure, ms, peak, race
from inputs import Mask, smooth

Query = tuple[tuple[int, int], tuple[int, int]]


def maps(setting: Setting) -> list[Path]:
    return [path.with_suffix("") for path in setting.files("*.map.scen")]


def samples(setting: Setting) -> Iterator[tuple[str, Mask, list[Query]]]:
    """Thirty queries from each scenario, spread evenly over its lengths."""
    for path in maps(setting):
        grid = np.asarray(bitgrid.read(path))
        starts, goals, lengths = bitgrid.read_scenario(f"{path}.scen", grid)
        usable = np.flatnonzero(np.isfinite(lengths) & (lengths > 0))
        chosen = usable[np.linspace(0, len(usable) - 1, 30).astype(int)]
        yield (
            path.stem,
            grid,
            [(tuple(starts[i].tolist()), tuple(goals[i].tolist())) for i in chosen],
        )
    if not maps(setting):
        grid = bitgrid.filter_blobs(smooth(1024, 0.7), connectivity=4, largest=1)
        ends = np.random.default_rng(1).choice(np.argwhere(grid), (30, 2)).tolist()
        yield "smooth shapes", grid, [(tuple(start), tuple(goal)) for start, goal in ends]


def single_times(name: str, grid: Mask, queries: list[Query], moves: int) -> list[object]:
    weights = np.where(grid, 1, np.inf).astype(np.float32)
    searcher = tcod.path.AStar(grid.astype(np.int8), diagonal=math.sqrt(2) if moves == 8 else 0)
    # Both peers cut corners, so we do too, in the check and in the race alike.
    ours = partial(bitgrid.find_path, grid, moves=moves, cut_corners=True, threads=1)
    for start, goal in queries[::5]:
        length = ours(start, goal).length
        steps = np.diff([start, *searcher.get_path(*start, *goal)], axis=0)
        # tcod's search is not quite optimal, and pyastar2d's diagonal costs 1.
        agree(length - 1e-6 <= np.hypot(*steps.T).sum() <= 1.1 * length, f"{name}: tcod")
        count = len(pyastar2d.astar_path(weights, start, goal, allow_diagonal=moves == 8)) - 1
        agree(count == length if moves == 4 else count <= length, f"{name}: pyastar2d")
    own, *others = race(
        lambda: [ours(*query) for query in queries],
        lambda: [
            pyastar2d.astar_path(weights, *query, allow_diagonal=moves == 8) for query in queries
        ],
        lambda: [searcher.get_path(*start, *goal) for start, goal in queries],
    )
    return [
        *(figure(time / len(queries) * 1e6) for time in (own, *others)),
        Ratio(min(others) / own),
    ]


def single_paths(setting: Setting) -> Iterator[Table]:
    columns = ["pyastar2d", "tcod", "ratio"]
    table = Table("find-path", ["map", "8 moves", *columns, "4 moves", *columns])
    for name, grid, queries in samples(setting):
        table.add(
            name, *single_times(name, grid, queries, 8), *single_times(name, grid, queries, 4)
        )
    table.add_medians()
    yield table


def jps2_seconds(program: Path, path: Path) -> float:
    """The search time that it reports itself; --checkopt makes it check each length."""
    command = [
        str(program),
        "--alg",
        "jps2",
        "--scen",
        f"{path}.scen",
        "--map",
        str(path),
        "--checkopt",
    ]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return sum(float(row["nanos"]) for row in csv.DictReader(lines, delimiter="\t")) / 1e9


def scenario_row(table: Table, path: Path, jps2: Path | None) -> None:
    grid = bitgrid.read(path)
    starts, goals, expected = bitgrid.read_scenario(f"{path}.scen", grid)
    fresh = partial(bitgrid.PathFinder, grid, moves=8, threads=1)
    ready = fresh()
    memory = peak(ready.prepare)
    agree(np.allclose(fresh().lengths(starts, goals), expected, rtol=1e-5, atol=0.0051), path.stem)
    whole, preparing, asking = race(
        lambda: fresh().lengths(starts, goals),
        lambda: fresh().prepare(),
        lambda: ready.lengths(starts, goals),
    )
    beside: list[object] = ["", ""]
    if jps2:
        theirs = min(jps2_seconds(jps2, path) for _ in range(2))
        beside = [ms(theirs), Ratio(theirs / whole)]
    table.add(
        path.stem,
        f"{len(starts):,}",
        ms(whole),
        *beside,
        ms(preparing),
        figure(memory),
        figure(asking / len(starts) * 1e6),
    )


def scenarios(setting: Setting) -> Iterator[Table]:
    table = Table(
        "scenarios",
        [
            "map",
            "queries",
            "bitgrid",
            "JPS2",
            "ratio",
            "full preparation",
            "its peak MiB",
            "µs a query after it",
        ],
    )
    for path in maps(setting):
        scenario_row(table, path, setting.jps2)
    table.add_medians()
    yield table
