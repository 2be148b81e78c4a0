"""Times calls side by side, and lays the results out as tables."""

import ctypes
import gc
import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

Call = Callable[[], object]
MEDIANS = "**median** (range)"


@dataclass
class Setting:
    folder: Path | None
    jps2: Path | None
    scratch: Path
    command: Path

    def files(self, pattern: str) -> list[Path]:
        return sorted(self.folder.rglob(pattern)) if self.folder else []


def race(*calls: Call, seconds: float = 0.3, rounds: int = 25) -> list[float]:
    """The best time of each call. They take turns, and each stops once it has had its seconds."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds):
        for call, own in zip(calls, times, strict=True):
            if sum(own) < seconds or (len(own) < 3 and sum(own) < 5 * seconds):
                began = time.perf_counter()
                result = call()
                own.append(time.perf_counter() - began)
                del result
    return [min(own) for own in times]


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


def ms(seconds: float) -> str:
    return figure(seconds * 1000)


class Ratio(float):
    def __str__(self) -> str:
        return f"{figure(self)}×"


@dataclass
class Table:
    """It replaces the table after the comment of its name in a page."""

    name: str
    columns: list[str]
    rows: list[list[object]] = field(default_factory=list)
    word_columns: int = 1

    def add(self, *cells: object) -> None:
        if not self.rows:
            print(f"\n{self.name}: " + " | ".join(self.columns))
        self.rows.append(list(cells))
        print("  " + " | ".join(map(str, cells)), flush=True)

    def add_medians(self) -> None:
        """Adds the median and the range of each column of ratios, over all rows."""
        columns = list(zip(*self.rows, strict=True))[1:]
        if columns:
            self.add(
                MEDIANS, *(spread(own) if (own := ratios(column)) else "" for column in columns)
            )

    def markdown(self) -> str:
        rule = ["---"] * self.word_columns + ["--:"] * (len(self.columns) - self.word_columns)
        lines: list[Iterable[object]] = [self.columns, rule, *self.rows]
        return "".join(f"| {' | '.join(map(str, row))} |\n" for row in lines)


def ratios(cells: Iterable[object]) -> list[float]:
    return [cell for cell in cells if isinstance(cell, Ratio)]


def spread(values: list[float]) -> str:
    return f"**{Ratio(median(values))}** ({figure(min(values))} to {figure(max(values))})"
