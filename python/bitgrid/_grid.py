"""Packed grids, and maps: grids with what their files say beside the cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._arguments import cell_of, index_of, real, refuse, thread_count, whole
from ._arrays import new_bits, view_of_array
from ._pictured import Pictured
from ._types import Cell, Shape


class Grid(Pictured):
    """The non-zero cells of an array, packed to one bit each, for several jobs to share.

    >>> grid = Grid([[0, 5], [1, 0]])
    >>> grid
    <Grid of 2 rows and 2 columns, 2 selected>
    >>> np.asarray(grid).tolist()
    [[False, True], [True, False]]
    """

    _valid: Grid | None
    # If it was read: what View.describe takes after the markers. Older pickles have fewer.
    _origin: tuple[Any, ...] = (False, ())
    # Of the inside of a drawn maze: the picture that its paths are drawn over.
    _original: _core.View | None = None
    # Why its file has no default selection, and the hint that it looks like labels; or "".
    _doubts = ("", "")

    def __init__(self, array: GridLike, *, threads: int | None = None) -> None:
        view = view_of(array)
        self._bits, self._shape = view.pack(thread_count(threads)), view.shape
        valid = view.valid()
        self._valid = None if valid is None else grid_of(valid, view.shape)

    @property
    def shape(self) -> Shape:
        """(rows, cols), or (planes, rows, cols)."""
        return self._shape

    def count(self) -> int:
        """The number of selected cells."""
        return self._selected().count()

    def _selected(self) -> _core.Grid:
        if self._doubts[0]:
            raise ValueError(self._doubts[0])
        return self._bits

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid is packed, so an array of it is always a copy")
        return np.asarray(self._selected().unpack().reshape(self.shape), dtype)

    def __repr__(self) -> str:
        selected = "no selection" if self._doubts[0] else f"{self.count()} selected"
        *planes, rows, cols = self.shape
        depth = f"{planes[0]} planes, " if planes else ""
        return f"<Grid of {depth}{rows} rows and {cols} columns, {selected}>"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "shape": self.shape,
            "words": self._bits.words(),
            "valid": self._valid,
            "origin": self._origin,
            "doubts": self._doubts,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._shape = tuple(state["shape"])
        self._bits = new_bits(self._shape)
        self._bits.words()[...] = state["words"]
        self._valid = state["valid"]
        self._origin = state.get("origin", Grid._origin)
        self._doubts = state.get("doubts", Grid._doubts)

    def _view(self, transform: _core.Transform | None) -> _core.View:
        valid = None if self._valid is None else self._valid._bits
        return _core.View(self._bits, valid, transform, self._shape)

    def _picture(self) -> _core.Picture:
        return _core.draw_grid(self._view(None))


def grid_of(bits: _core.Grid, shape: Shape, valid: _core.Grid | None = None) -> Grid:
    grid = Grid.__new__(Grid)
    grid._bits, grid._shape = bits, shape
    grid._valid = None if valid is None else grid_of(valid, shape)
    return grid


class Markers(NamedTuple):
    """The cells of S, and of E or G, in a text grid; or those of a maze's coloured spots."""

    start: list[Cell]
    goal: list[Cell]


class ArrayValues(NamedTuple):
    array: NDArray[Any]
    nodata: str | None


@dataclass(frozen=True, eq=False)
class Map(Pictured):
    """What `read` and `from_array` return. Jobs that take it know its nodata and its units."""

    grid: Grid
    format: str
    selection: str
    transform: _core.Transform | None
    markers: Markers = field(repr=False)
    notes: list[str] = field(repr=False)
    _stored: _core.FileValues | ArrayValues | None = field(default=None, repr=False)

    @property
    def shape(self) -> Shape:
        return self.grid.shape

    @property
    def valid(self) -> Grid:
        """The cells that are not nodata."""
        return self.grid._valid or grid_of(new_bits(self.shape, True), self.shape)

    @property
    def values(self) -> NDArray[Any]:
        """The stored numbers; a colour is 0xRRGGBB. Those of a file cannot be changed."""
        if self._stored is None:
            return np.asarray(self.grid).view(np.uint8)
        if isinstance(self._stored, ArrayValues):
            return self._stored.array
        return self._stored.array().reshape(self.shape)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.grid.__array__(dtype, copy)

    def _picture(self) -> _core.Picture:
        return self.grid._picture()


GridLike = Map | Grid | ArrayLike


def view_of(
    grid: GridLike, name: str = "the grid", with_values: bool = False, as_volume: bool = False
) -> _core.View:
    if not isinstance(grid, Map | Grid):
        return view_of_array(name, grid, with_values, as_volume)
    cells = grid.grid if isinstance(grid, Map) else grid
    if not (with_values and isinstance(grid, Map)):
        cells._selected()
    if isinstance(grid, Grid):
        return grid._view(None)
    view = cells._view(grid.transform)
    starts, goals = grid.markers or ([], [])
    view.describe(str(grid.selection), starts, goals, *cells._origin)
    if isinstance(grid._stored, ArrayValues):
        view.take_values(*grid._stored)
    elif grid._stored is not None:
        view.take_values(grid._stored)
    return view


def shaped_like(result: NDArray[Any], grid: GridLike) -> NDArray[Any]:
    """With the axes of length 1 that were dropped from an array."""
    if isinstance(grid, Map | Grid) or getattr(grid, "ndim", None) == result.ndim:
        return result
    return result.reshape(np.shape(grid))


def placed_like(view: _core.View, like: GridLike | None) -> _core.View:
    """The view, with the place of the map `like`."""
    if like is None:
        return view
    if hasattr(like, "crs"):
        raise TypeError("like must be a map, from read or from_array")
    shape = (
        like.shape
        if isinstance(like, Map | Grid)
        else view_of(like, "like", False, len(view.shape) == 3).shape
    )
    if shape != view.shape:
        raise ValueError(f"the grid has the shape {view.shape}, but like has {shape}")
    if isinstance(like, Map) and like.transform is not None:
        view.take_place(like.transform)
    return view


def generate(
    pattern: Literal["maze", "noise", "blobs"],
    shape: tuple[int, int],
    *,
    seed: int = 0,
    density: float = 0.5,
) -> Grid:
    """A random grid, the same on every machine. A maze's corridors are its selected cells.

    >>> generate("noise", (10, 10), density=1).count()
    100
    """
    kind = index_of("pattern", pattern, ("maze", "noise", "blobs"))
    sides = cell_of("shape", shape)
    if len(sides) == 3:
        raise ValueError(f"shape is {sides}, but generated grids are 2D")
    if whole("seed", seed) < 0 or seed >= 2**64:
        refuse("seed", seed, "give a whole number from 0 to 2**64 - 1", ValueError)
    return grid_of(
        _core.generate(kind, (sides[0], sides[1]), seed, real("density", density)), sides
    )
