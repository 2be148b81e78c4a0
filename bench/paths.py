"""Single queries beside pyastar2d and tcod, and whole scenarios beside JPS2."""

import csv
import math
import re
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import bitgrid
import numpy as np
import pyastar2d
import tcod.path
from harness import Input, Setting, Table, agree, beside, ms, peak, race, take_turns, turn_of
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


def single_times(name: str, grid: Mask, queries: list[Query], moves: Any) -> dict[str, float]:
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
    times = race(
        lambda: [ours(*query) for query in queries],
        lambda: [
            pyastar2d.astar_path(weights, *query, allow_diagonal=moves == 8) for query in queries
        ],
        lambda: [searcher.get_path(*start, *goal) for start, goal in queries],
    )
    own, first, second = (time / len(queries) for time in times)
    return beside(own, {"pyastar2d": first, "tcod": second})


def single_paths(setting: Setting) -> Iterator[Table]:
    tables = {moves: Table(f"find-path-{moves}") for moves in (8, 4)}
    for name, grid, queries in samples(setting):
        for moves, table in tables.items():
            table.add(Input("map", name), single_times(name, grid, queries, moves))
    yield from tables.values()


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
    for finder in (fresh(), ready):
        lengths = finder.lengths(starts, goals)
        agree(np.allclose(lengths, expected, rtol=1e-5, atol=0.0051), path.stem)
    whole = turn_of(lambda: fresh().lengths(starts, goals))
    if jps2:
        theirs = partial(jps2_seconds, jps2, path)
        own, other = take_turns(whole, lambda: min(theirs(), theirs()), seconds=3)
        figures = beside(own, {"JPS2": other})
    else:
        figures = {"ms": ms(*take_turns(whole))}
    preparing, asking = race(lambda: fresh().prepare(), lambda: ready.lengths(starts, goals))
    # Moving AI names the maps that a program made by their kind.
    is_made = re.match(r"maze|random|\d+room", path.stem)
    table.add(
        Input("few" if len(starts) < 500 else "made" if is_made else "world", path.stem),
        {
            **figures,
            "queries": len(starts),
            "preparation ms": ms(preparing),
            "preparation MiB": memory,
            "µs a query after it": asking / len(starts) * 1e6,
        },
    )


def scenarios(setting: Setting) -> Iterator[Table]:
    table = Table("scenarios")
    for path in maps(setting):
        scenario_row(table, path, setting.jps2)
    yield table
