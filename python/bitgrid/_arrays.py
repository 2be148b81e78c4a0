"""Brings any 2D or 3D array to the engine, without a copy of it."""

import contextlib
import math
import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._types import Shape

BAND_CELLS = 1 << 20


def is_beyond_floats(array: NDArray[Any]) -> bool:
    """Whether whole numbers may have lost digits on their way into it."""
    return array.dtype == np.float64 and bool((abs(array) >= 2**53).any())


def kept_axes(name: str, array: Any, as_volume: bool) -> list[int]:
    axes = _core.grid_axes(array.shape, array.dtype == np.uint8, as_volume, name)
    if (
        len(axes) == 3
        and not as_volume
        and (doubt := _core.doubt_on_colours([array.shape[axis] for axis in axes]))
    ):
        warnings.warn(doubt, stacklevel=2)
    return axes


def as_array(name: str, given: object) -> NDArray[Any]:
    try:
        return np.asanyarray(given)
    except ValueError as error:
        if isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], int):
            raise ValueError(f"{name} is (labels, count); give the labels alone") from None
        raise ValueError(f"{name} is no array: {error}") from None


def grid_array(
    name: str, given: object, of_values: bool = False, as_volume: bool = False
) -> NDArray[Any]:
    """As an array of two or three axes, without any others of length 1."""
    if type(given) is not np.ndarray and isinstance(given, str | bytes | os.PathLike):
        raise TypeError(f"{name} must be an array; read a file with bitgrid.read(path)")
    if hasattr(given, "toarray"):
        raise TypeError(f"{name} must be dense; call its toarray()")
    array = as_array(name, given)
    if of_values and isinstance(given, list | tuple) and is_beyond_floats(array):
        array = np.array(given, object)
    if array.ndim != 2:
        axes = kept_axes(name, array, as_volume)
        array = array.squeeze(tuple(axis for axis in range(array.ndim) if axis not in axes))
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


def new_bits(shape: Shape, selected: bool = False) -> _core.Grid:
    """The planes of a volume follow each other as rows."""
    return _core.Grid(math.prod(shape[:-1]), shape[-1], selected)


def view_of_array(
    name: str, given: object, with_values: bool = False, as_volume: bool = False
) -> _core.View:
    array = grid_array(name, given, with_values, as_volume)
    if is_plain(array):
        return _core.View(array)
    # NumPy reads the rarer types a band at a time. NaN and masked cells are nodata.
    selected, valid = new_bits(array.shape), new_bits(array.shape)
    step = max(1, BAND_CELLS // max(math.prod(array.shape[1:]), 1))
    rows = math.prod(array.shape[1:-1])
    for top in range(0, len(array), step):
        band = array[top : top + step]
        values = as_floats(band) if band.dtype.kind == "O" else np.asarray(band)
        known = ~(np.isnan(values) | np.ma.getmaskarray(band))
        place = slice(top * rows, (top + step) * rows)
        valid.words()[place] = _core.View(known).pack(1).words()
        selected.words()[place] = _core.View(known & (values != 0)).pack(1).words()
    view = _core.View(selected, valid, None, array.shape)
    if with_values:
        view.take_values(plain_numbers(array), None)
    return view
