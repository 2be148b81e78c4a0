"""Checks of the arguments that several jobs share."""

import operator
import os
from collections.abc import Callable, Sequence
from typing import Any

Cell = tuple[int, int]
FilePath = str | bytes | os.PathLike[str]
Progress = Callable[[float], object] | None
SIDES = ("left", "right", "top", "bottom")


def thread_count(threads: int | None) -> int:
    if threads is None:
        return 0
    if operator.index(threads) < 0:
        raise ValueError(f"threads is {threads}; give a number from 1 up, or None for all")
    return min(threads, 2**16)


def index_of(name: str, value: object, choices: Sequence[object]) -> int:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}; give one of {', '.join(map(repr, choices))}")
    return choices.index(value)


def neighbours(connectivity: int | None) -> int:
    if connectivity in (1, 2):
        raise ValueError(
            f"connectivity counts a cell's neighbours, so it is 4 or 8; "
            f"scikit-image's {connectivity} is connectivity={4 * connectivity} here"
        )
    return (4, 8, 8)[index_of("connectivity", connectivity, (4, 8, None))]


def cell_of(name: str, cell: Any) -> Cell:
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise TypeError(f"{name} is {cell!r}; a cell is two whole numbers, (row, col)") from None
    if row < 0 or col < 0:
        raise ValueError(
            f"{name} {row, col} is negative; cells count from (0, 0) at the top left, "
            "never from the far end"
        )
    return (row, col) if row | col < 2**62 else (min(row, 2**62), min(col, 2**62))
