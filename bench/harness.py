"""Times calls side by side, and collects the results as tables."""

import ctypes
import gc
import multiprocessing
import os
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TypeVar
from unittest import mock

Call = Callable[[], object]
T = TypeVar("T")


@dataclass
class Setting:
    folder: Path | None
    jps2: Path | None
    scratch: Path
    command: Path

    def files(self, pattern: str) -> list[Path]:
        return sorted(self.folder.rglob(pattern)) if self.folder else []


def burst(call: Call) -> list[float]:
    """The times of a call that is repeated for a fiftieth of a second.

    Unless it takes ten seconds, it runs twice at least: a virtual machine's host takes back the
    pages that lay free during the others' turns, and the first to touch them pays many times over.
    """
    times: list[float] = []
    spent = 0.0
    while spent < (0.02 if len(times) > 1 else 10):
        began = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - began)
        spent += times[-1]
        del result
    return times


def take_turns(*turns: Callable[[], float], seconds: float = 1, rounds: int = 7) -> list[float]:
    """The median of each one's times. One stops early once it has had its seconds."""
    times: list[list[float]] = [[] for _ in turns]
    for _ in range(rounds):
        for turn, own in zip(turns, times, strict=True):
            if sum(own) < seconds:
                own.append(turn())
    return [median(own) for own in times]


def turn_of(call: Call) -> Callable[[], float]:
    return lambda: min(burst(call))


def race(*calls: Call, seconds: float = 1, rounds: int = 7) -> list[float]:
    """The time of each call: the median over its turns of the best in a burst."""
    return take_turns(*map(turn_of, calls), seconds=seconds, rounds=rounds)


def on_vector_target(target: str, call: Callable[[], T]) -> T:
    """A process chooses its target once, so the call is made in a new one."""
    with (
        mock.patch.dict(os.environ, BITGRID_TARGET=target),
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        return pool.submit(call).result()


def resident(name: str) -> float:
    return int(re.findall(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def peak(call: Call) -> float:
    """The most MiB that the call adds to the process."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    before = resident("VmRSS")
    result = call()
    added = resident("VmHWM") - before
    del result
    return max(added, 0)


def once(prepare: Callable[[], Callable[[], int]]) -> tuple[float, float, int]:
    """The time of the slow call that `prepare` makes, the peak of both, and the answer."""
    times: list[float] = []
    answers: list[int] = []

    def both() -> None:
        call = prepare()
        times.extend(race(lambda: answers.append(call())))

    memory = peak(both)
    return times[0], memory, answers[0]


def agree(same: object, what: str) -> None:
    if not same:
        raise SystemExit(f"the answers differ: {what}")


def figure(value: float) -> str:
    return (
        f"{value:,.0f}" if value >= 99.5 else f"{value:.1f}" if value >= 0.995 else f"{value:.2f}"
    )


def ms(seconds: float) -> float:
    return seconds * 1000


@dataclass(frozen=True)
class Input:
    """A summary is over the inputs of some kinds."""

    kind: str
    name: str


@dataclass
class Table:
    name: str
    rows: list[tuple[Input, dict[str, float]]] = field(default_factory=list)

    def add(self, given: Input, figures: dict[str, float]) -> None:
        self.rows.append((given, figures))
        cells = ", ".join(f"{column} {figure(value)}" for column, value in figures.items())
        print(f"{self.name}, {given.name}: {cells}", flush=True)


def beside(own: float, peers: dict[str, float]) -> dict[str, float]:
    """The usual figures from times in seconds. The ratio is to the fastest peer."""
    return {
        "ms": ms(own),
        **{f"{peer} ms": ms(seconds) for peer, seconds in peers.items()},
        "ratio": min(peers.values()) / own,
    }


def contest(ours: Call, peers: dict[str, list[Call]], seconds: float = 1) -> dict[str, float]:
    """The usual figures from a race, in which each peer counts with the fastest of its ways."""
    own, *others = race(ours, *(way for ways in peers.values() for way in ways), seconds=seconds)
    times = iter(others)
    return beside(own, {peer: min(next(times) for _ in ways) for peer, ways in peers.items()})
