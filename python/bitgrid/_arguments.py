"""Checks of the arguments that several jobs share."""

import operator
import os
from collections.abc import Callable, Sequence
from typing import Any

Cell = tuple[int, ...]  # (row, col), or (plane, row, col)
Shape = tuple[int, ...]
FilePath = str | bytes | os.PathLike[str]
Progress = Callable[[float], object] | None
SIDES = ("left", "right", "top", "bottom", "front", "back")
IN_VOLUMES = (6, 18, 26)


class UsualCount(int):
    """A default for 2D grids, which can be told from the same number given for a volume."""


class UsualWord(str):
    """The same for a word."""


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


def neighbours(connectivity: int | None, dimensions: int = 2) -> int:
    counts = IN_VOLUMES if dimensions == 3 else (4, 8)
    if connectivity is None:
        return counts[-1]
    if connectivity in range(1, dimensions + 1):
        raise ValueError(
            f"connectivity counts a cell's neighbours, so it is "
            f"{', '.join(map(str, counts[:-1]))} or {counts[-1]}; "
            f"scikit-image's {connectivity} is connectivity={counts[int(connectivity) - 1]} here"
        )
    # The engine says why one of the other kind of grid will not do.
    if connectivity not in (4, 8, *IN_VOLUMES):
        index_of("connectivity", connectivity, (*counts, None))
    return int(connectivity)


def cell_of(name: str, cell: Any) -> tuple[int, ...]:
    try:
        numbers = tuple(map(operator.index, cell))
    except TypeError:
        numbers = ()
    if len(numbers) not in (2, 3):
        raise TypeError(
            f"{name} is {cell!r}; a cell is two whole numbers, (row, col), "
            "or in a volume three, (plane, row, col)"
        )
    if min(numbers) < 0:
        raise ValueError(
            f"{name} {numbers} is negative; cells count from {(0,) * len(numbers)} at the top "
            "left, never from the far end"
        )
    return numbers if max(numbers) < 2**62 else tuple(min(number, 2**62) for number in numbers)
