"""Checks of the arguments that several jobs share. Each error names its argument."""

import operator
import os
import reprlib
from collections.abc import Sequence
from typing import Any, NoReturn, get_args

import numpy as np

from ._types import FilePath, Progress, Side

SIDES = get_args(Side)
IN_VOLUMES = (6, 18, 26)
COUNTS = (4, 8, *IN_VOLUMES)  # Of neighbours, and of moves.
BEYOND_ANY_GRID = 2**62


class UsualCount(int):
    """A default for 2D grids, which can be told from the same number given for a volume."""


class UsualWord(str):
    """The same for a word."""


def refuse(name: str, value: object, advice: str, kind: type[Exception] = TypeError) -> NoReturn:
    shape = getattr(value, "shape", ())
    shown = f"an array of the shape {shape}" if shape else reprlib.repr(value)
    raise kind(f"{name} is {shown}; {advice}") from None


def whole(name: str, value: Any) -> int:
    try:
        return max(-BEYOND_ANY_GRID, min(operator.index(value), BEYOND_ANY_GRID))
    except TypeError:
        refuse(name, value, "give a whole number, as an int")


def whole_or_none(name: str, value: Any) -> int | None:
    return None if value is None else whole(name, value)


def real(name: str, value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError) as error:
        refuse(name, value, "give a number", type(error))


def truth(name: str, value: object) -> bool:
    try:
        return bool(value)
    except ValueError:
        refuse(name, value, "give True or False", ValueError)


def file_name(path: FilePath) -> bytes:
    try:
        return os.fsencode(path)
    except TypeError:
        refuse("path", path, "give the name of a file")


def thread_count(threads: int | None) -> int:
    if threads is None:
        return 0
    if whole("threads", threads) < 0:
        refuse("threads", threads, "give a number from 1 up, or None for all", ValueError)
    return min(threads, 2**16)


def callback(progress: Progress) -> Progress:
    if is_among(progress, (None, False)):
        return None
    if not callable(progress):
        refuse("progress", progress, "give a function that takes the share done, or None")
    return progress


def is_among(value: object, choices: Sequence[object]) -> bool:
    return getattr(value, "size", 1) == 1 and value in choices


def index_of(name: str, value: object, choices: Sequence[object]) -> int:
    if not is_among(value, choices):
        refuse(name, value, f"give one of {', '.join(map(repr, choices))}", ValueError)
    return choices.index(value)


def is_of_volumes(count: object) -> bool:
    """Whether this connectivity, or these moves, ask for a volume."""
    return is_among(count, IN_VOLUMES)


def advice_on_structure(structure: object) -> str:
    """What to give in place of SciPy's structuring element."""
    element = np.asarray(structure, object).astype(bool)
    if element.shape in ((3, 3), (3, 3, 3)):
        steps = abs(np.indices(element.shape) - 1).sum(0)
        for most in range(1, element.ndim + 1):
            if (element == (steps <= most)).all():
                return f"for this structuring element, give connectivity={element.sum() - 1}"
    return (
        "in place of a structuring element, give a count of neighbours: connectivity=4 or 8, "
        "and in a volume 6, 18 or 26"
    )


def expect_no_structure(positional: tuple[object, ...]) -> None:
    """SciPy's label takes a structuring element after the array."""
    if positional:
        raise TypeError(f"label takes 1 positional argument; {advice_on_structure(positional[0])}")


def neighbours(connectivity: int | None, dimensions: int = 2) -> int:
    counts = IN_VOLUMES if dimensions == 3 else (4, 8)
    if connectivity is None:
        return counts[-1]
    # The engine says why one of the other kind of grid will not do.
    if is_among(connectivity, COUNTS):
        return COUNTS[COUNTS.index(connectivity)]
    if is_among(connectivity, range(1, dimensions + 1)):
        ours = counts[(1, 2, 3).index(connectivity)]
        raise ValueError(
            f"connectivity counts a cell's neighbours, so it is "
            f"{', '.join(map(str, counts[:-1]))} or {counts[-1]}; "
            f"scikit-image's {connectivity} is connectivity={ours} here"
        )
    if np.asarray(connectivity, object).ndim > 1:
        refuse("connectivity", connectivity, advice_on_structure(connectivity), ValueError)
    return counts[index_of("connectivity", connectivity, (*counts, None))]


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
    if max(numbers) < BEYOND_ANY_GRID:
        return numbers
    return tuple(min(number, BEYOND_ANY_GRID) for number in numbers)
