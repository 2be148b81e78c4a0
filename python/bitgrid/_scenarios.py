"""The path queries of the Moving AI benchmarks."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import callback, file_name, thread_count, truth
from ._grid import GridLike, view_of
from ._types import FilePath, Progress


class Scenario(NamedTuple):
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    lengths: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class ScenarioScore:
    """Our `lengths` beside a scenario's. A query with an end on a closed cell is `skipped`."""

    scenario: Scenario = field(repr=False)
    lengths: NDArray[np.float64] = field(repr=False)
    skipped: int
    mismatches: int
    notes: list[str] = field(repr=False)


def read_scenario(path: FilePath, grid: GridLike) -> Scenario:
    """Read the queries of a Moving AI scenario for this grid; inf marks an unreachable goal."""
    return Scenario(*_core.read_scenario(file_name(path), view_of(grid)))


def score_scenario(
    path: FilePath,
    grid: GridLike,
    *,
    cut_corners: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> ScenarioScore:
    """Answer a scenario's queries with 8 moves, and compare the lengths as far as its digits go."""
    queries, lengths, skipped, mismatches, notes = _core.score_scenario(
        file_name(path),
        view_of(grid),
        truth("cut_corners", cut_corners),
        thread_count(threads),
        callback(progress),
    )
    return ScenarioScore(Scenario(*queries), lengths, skipped, mismatches, notes)
