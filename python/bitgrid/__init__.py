"""Paths, blobs, quadtrees and routes in grids of open and filled cells.

Every job takes a `Map`, a `Grid` or any 2D or 3D array, whose non-zero cells are the selected
ones. A cell is `(row, col)`, from `(0, 0)` at the top left; in a volume, `(plane, row, col)`.

>>> import bitgrid
>>> bitgrid.count_blobs([[1, 0, 1], [1, 0, 0]])
2
"""

import importlib
from typing import TYPE_CHECKING

from . import _core, textbook
from ._blobs import blob_area, count_blobs, filter_blobs, label, measure
from ._core import Transform, vector_target
from ._distance_transform import distance_transform
from ._errors import Cancelled, FileError, UnclearMaze
from ._files import info, read
from ._grid import Grid, Map, generate
from ._maps import from_array
from ._outlines import Outlines, outlines
from ._paths import Path, PathFinder, distances, find_maze, find_path
from ._quadtree import Quadtree, quadtree
from ._routes import Routes, count_routes, find_routes
from ._scenarios import ScenarioScore, read_scenario, score_scenario
from ._sieve import sieve
from ._tables import write_cut, write_table, write_waypoints
from ._writers import write, write_distances, write_labels, write_mask, write_outlines, write_sieved

__version__ = _core.version()
__all__ = [
    "Cancelled",
    "FileError",
    "Grid",
    "Map",
    "Outlines",
    "Path",
    "PathFinder",
    "Quadtree",
    "Routes",
    "ScenarioScore",
    "Transform",
    "UnclearMaze",
    "blob_area",
    "count_blobs",
    "count_routes",
    "distance_transform",
    "distances",
    "filter_blobs",
    "find_maze",
    "find_path",
    "find_routes",
    "from_array",
    "generate",
    "info",
    "label",
    "measure",
    "outlines",
    "quadtree",
    "read",
    "read_scenario",
    "score_scenario",
    "sieve",
    "textbook",
    "vector_target",
    "write",
    "write_cut",
    "write_distances",
    "write_labels",
    "write_mask",
    "write_outlines",
    "write_sieved",
    "write_table",
    "write_waypoints",
]

if TYPE_CHECKING:
    from . import dask as dask
else:

    def __getattr__(name: str) -> object:
        # Dask is an extra, so its module is imported only when it is asked for.
        if name == "dask":
            return importlib.import_module(".dask", __name__)
        raise AttributeError(f"module 'bitgrid' has no attribute {name!r}")
