"""Routes beside the maximum flows of OR-tools and SciPy."""

import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import bitgrid
import numpy as np
from harness import Call, Input, Setting, Table, agree, beside, contest, ms, once, peak, race
from inputs import Mask, noise, smooth, spiral
from numpy.typing import NDArray
from ortools.graph.python import max_flow
from scipy.sparse import csgraph, csr_array

STEPS: dict[object, list[tuple[int, ...]]] = {
    4: [(0, 1), (1, 0), (0, -1), (-1, 0)],
    "forward": [(-1, 1), (0, 1), (1, 1)],
}
Arcs = tuple[NDArray[np.int32], NDArray[np.int32], int]
STEPS[6] = [tuple(step) for step in (*np.eye(3, dtype=int), *-np.eye(3, dtype=int))]
Solver = Callable[[Arcs], Callable[[], int]]


def arcs_of(grid: Mask, moves: object, sources: Mask, targets: Mask) -> Arcs:
    """Each open cell is two nodes. The source is the node returned, and the sink the next."""
    count = int(grid.sum())
    number = np.full(grid.shape, -1)
    number[grid] = np.arange(count)
    padded = np.pad(number, 1, constant_values=-1)
    tails, heads = [2 * number[grid]], [2 * number[grid] + 1]
    for step in STEPS[moves]:
        beside = padded[
            tuple(slice(1 + by, 1 + by + side) for by, side in zip(step, grid.shape, strict=True))
        ]
        tails.append(2 * number[grid & (beside >= 0)] + 1)
        heads.append(2 * beside[grid & (beside >= 0)])
    first, last = number[grid & sources], number[grid & targets]
    tails += [np.full(len(first), 2 * count), 2 * last + 1]
    heads += [2 * first, np.full(len(last), 2 * count + 1)]
    return np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32), 2 * count


def or_tools(arcs: Arcs) -> Callable[[], int]:
    tails, heads, source = arcs
    flow = max_flow.SimpleMaxFlow()
    flow.add_arcs_with_capacity(tails, heads, np.ones(len(tails), np.int64))

    def solve() -> int:
        flow.solve(source, source + 1)
        return int(flow.optimal_flow())

    return solve


def scipy(arcs: Arcs) -> Callable[[], int]:
    tails, heads, source = arcs
    graph = csr_array((np.ones(len(tails), np.int32), (tails, heads)), shape=(source + 2,) * 2)
    return lambda: int(csgraph.maximum_flow(graph, source, source + 1, method="dinic").flow_value)


def route_rows(
    tables: tuple[Table, Table], given: Input, grid: Mask, peers: dict[str, Solver], **options: Any
) -> None:
    sides = np.zeros((2, *grid.shape), bool)
    sides[0, :, 0] = sides[1, :, -1] = True
    arcs = arcs_of(
        grid, options["moves"], options.get("sources", sides[0]), options.get("targets", sides[1])
    )
    count = partial(bitgrid.count_routes, grid, threads=1, **options)
    find = partial(bitgrid.find_routes, grid, threads=1, **options)
    times, memory = {}, {}
    for peer, solver in peers.items():
        times[peer], memory[f"{peer} MiB"], answer = once(partial(solver, arcs))
        agree(answer == count() == find().count, given.name)
    counting, finding = race(count, find)
    tables[0].add(given, {**beside(counting, times), "routes": count()})
    tables[1].add(given, {**beside(finding, times), "MiB": peak(find), **memory})


def shapes(side: int) -> Iterator[tuple[str, Mask]]:
    yield "noise, 80% open", noise(side, side, 0.8)
    yield "pores, 70% open", smooth(side, 0.7)
    yield "all open", np.ones((side, side), bool)
    yield "late wall", np.tile(np.arange(side) != side - 2, (side, 1))
    yield "spiral", spiral(side)


def routes(setting: Setting) -> Iterator[Table]:
    tables = Table("routes"), Table("routes-found")
    for name, grid in shapes(1000):
        route_rows(tables, Input("sides", name), grid, {"OR-tools": or_tools}, moves=4)
    tall = Input("sides", "forward, 10,000×500")
    route_rows(tables, tall, noise(10000, 500, 0.8), {"SciPy": scipy}, moves="forward")
    rows, cols = np.ogrid[:1000, :1000]
    discs = {
        end: np.hypot(rows - at, cols - at) < 100
        for end, at in (("sources", 200), ("targets", 800))
    }
    both: dict[str, Solver] = {"OR-tools": or_tools, "SciPy": scipy}
    for name, grid in islice(shapes(1000), 2):
        route_rows(tables, Input("masks", name), grid, both, moves=4, **discs)
    yield from tables


Centres = list[tuple[float, float]]
LAYOUTS: dict[Input, tuple[Centres, Centres]] = {
    Input("masks", "level"): ([(0.5, 0.25)], [(0.5, 0.75)]),
    Input("masks", "slanted"): ([(0.2, 0.2)], [(0.8, 0.8)]),
    Input("patches", "five"): ([(0.2, 0.2), (0.8, 0.15)], [(0.3, 0.7), (0.55, 0.45), (0.8, 0.8)]),
}


def squares(side: int, centres: Centres) -> Mask:
    """Each is a fifth of the side across."""
    rows, cols = np.ogrid[:side, :side]
    away = [np.maximum(abs(rows - row * side), abs(cols - col * side)) for row, col in centres]
    return np.asarray(np.min(away, axis=0) < side / 10)


def route_growth(setting: Setting) -> Iterator[Table]:
    table = Table("route-growth")
    count: Any = partial(bitgrid.count_routes, moves=4, threads=1)

    def add(given: Input, *calls: Call) -> None:
        less, more = race(*calls, seconds=2)
        table.add(given, {"ms": ms(more), "growth": more / less})

    for (name, small), (_, large) in zip(shapes(3162), shapes(10000), strict=True):
        add(Input("sides", name), partial(count, small), partial(count, large))
    for (name, small), (_, large) in islice(zip(shapes(633), shapes(2001), strict=True), 3):
        for layout, (sources, targets) in LAYOUTS.items():
            calls = (
                partial(count, grid, sources=squares(side, sources), targets=squares(side, targets))
                for grid, side in ((small, len(small)), (large, len(large)))
            )
            add(Input(layout.kind, f"{name}, {layout.name}"), *calls)
    yield table


def judge(setting: Setting) -> Iterator[Table]:
    table = Table("judge")
    path = setting.scratch / "pipes.txt"

    def run(*command: object) -> bytes:
        with path.open() as given:
            return subprocess.check_output(list(map(str, command)), stdin=given)

    for density in (0.8, 1):
        grid = noise(10000, 500, density)
        grid[:, [0, -1]] = True
        path.write_text(
            "10000 500\n" + "".join("".join(row) + "\n" for row in np.where(grid, ".", "x"))
        )
        ours, plain = (
            partial(run, setting.command, "judge", "boj3109"),
            partial(run, setting.command.with_name("plain_pipes")),
        )
        agree(ours() == plain(), "boj3109")
        given = Input("noise", f"10,000×500, {density:.0%} open")
        table.add(given, contest(ours, {"plain C++": [plain]}))
    yield table
