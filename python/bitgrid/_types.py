"""The words and numbers that arguments may be, so that a type checker catches a wrong one."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsFloat

Cell = tuple[int, ...]  # (row, col), or (plane, row, col)
Shape = tuple[int, ...]
FilePath = str | bytes | os.PathLike[str]
Progress = Callable[[float], object] | None

Connectivity = Literal[4, 8, 6, 18, 26] | None
FlatConnectivity = Literal[4, 8] | None
PathMoves = Literal[4, 8, 6, 18, 26]
RouteMoves = Literal["forward", 4, 8, 6]
By = Literal["value", "label"] | None

# These two are in the order of the engine's enums.
Side = Literal["left", "right", "top", "bottom", "front", "back"]
Direction = Literal["right", "down", "left", "up", "back", "front"]

Axis = Literal["rows", "cols", "planes"]
Axes = Axis | Iterable[Axis] | None

Feature = Literal[
    "all",
    "perimeter",
    "edge_count",
    "holes",
    "major_axis",
    "minor_axis",
    "orientation",
    "eccentricity",
    "circularity",
    "solidity",
    "feret",
    "surface",
    "face_count",
    "euler",
    "middle_axis",
    "sphericity",
]
# The table has these unasked.
BasicColumn = Literal[
    "label",
    "area",
    "volume",
    "world_area",
    "world_volume",
    "world_x",
    "world_y",
    "world_unit",
    "value",
    "bbox",
    "plane_start",
    "row_start",
    "col_start",
    "plane_stop",
    "row_stop",
    "col_stop",
    "centroid",
    "centroid_plane",
    "centroid_row",
    "centroid_col",
    "touches_border",
]
Features = Feature | BasicColumn | Iterable[Feature | BasicColumn]


class Array(Protocol):
    def __array__(self) -> Any: ...


# A cell, a list of cells or a mask. NumPy's ArrayLike would let any word through.
Cells = (
    Array
    | Sequence[SupportsFloat]
    | Sequence[Array | Sequence[SupportsFloat]]
    | Sequence[Sequence[Sequence[SupportsFloat]]]
)
End = Side | Literal["centre"] | Cells
