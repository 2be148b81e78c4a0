"""Brings any 2D array to the engine, without a copy of it."""

import contextlib
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

BAND_CELLS = 1 << 20


def is_beyond_floats(array: NDArray[Any]) -> bool:
    """Whether whole numbers may have lost digits on their way into it."""
    return array.dtype == np.float64 and bool((abs(array) >= 2**53).any())


def two_dimensional(name: str, given: object, of_values: bool = False) -> NDArray[Any]:
    if type(given) is not np.ndarray and isinstance(given, str | bytes | os.PathLike):
        raise TypeError(f"{name} must be an array; read a file with bitgrid.read(path)")
    if hasattr(given, "toarray"):
        raise TypeError(f"{name} must be dense; call its toarray()")
    array = np.asanyarray(given)
    if of_values and isinstance(given, list | tuple) and is_beyond_floats(array):
        array = np.array(given, object)
    if array.ndim != 2:
        advice = (
            "take one plane, such as a[0]" if array.ndim > 2 else "give it rows, as a[None] does"
        )
        if array.ndim == 3 and array.shape[2] in (3, 4):
            advice = "for an RGB picture, threshold one channel, such as a[..., 0] > 127"
            if of_values:
                advice = "for an RGB picture, take one channel, such as a[..., 0]"
        raise ValueError(f"{name} must be 2D, but its shape is {array.shape}; {advice}")
    if array.dtype.kind not in "biufcO":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}; compare it, as in a == '.'")
    return array


def is_plain(array: NDArray[Any]) -> bool:
    """Whether the engine reads this array as it is."""
    masked = type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray)
    return array.dtype.char in "?bBhHiIlLqQfd" and not masked


def as_floats(array: NDArray[Any]) -> NDArray[np.float64]:
    try:
        return np.asarray(np.ma.filled(array.astype(np.float64), np.nan))
    except TypeError as error:
        raise TypeError(f"every cell must be a number, or NaN for nodata: {error}") from None


def plain_numbers(array: NDArray[Any]) -> NDArray[Any]:
    """Its numbers in a type that the engine reads, with no regard to a mask."""
    numbers = np.asarray(array)
    if numbers.dtype.kind == "c":
        raise TypeError("the values must be real numbers; take abs() or .real of these")
    if is_plain(numbers):
        return numbers
    floats = as_floats(numbers)
    if is_beyond_floats(floats):
        for kind in (np.int64, np.uint64):
            with contextlib.suppress(OverflowError, ValueError), np.errstate(invalid="ignore"):
                if ((whole := numbers.astype(kind)) == numbers).all():
                    return whole
    return floats


def view_of_array(name: str, given: object, with_values: bool = False) -> _core.View:
    array = two_dimensional(name, given, with_values)
    if is_plain(array):
        return _core.View(array)
    # NumPy reads the rarer types a band at a time. NaN and masked cells are nodata.
    rows, cols = array.shape
    selected, valid = _core.Grid(rows, cols, False), _core.Grid(rows, cols, False)
    step = max(1, BAND_CELLS // max(cols, 1))
    for top in range(0, rows, step):
        band = array[top : top + step]
        values = as_floats(band) if band.dtype.kind == "O" else np.asarray(band)
        known = ~(np.isnan(values) | np.ma.getmaskarray(band))
        valid.words()[top : top + step] = _core.View(known).pack(1).words()
        selected.words()[top : top + step] = _core.View(known & (values != 0)).pack(1).words()
    view = _core.View(selected, valid, None)
    if with_values:
        view.take_values(plain_numbers(array), None)
    return view
