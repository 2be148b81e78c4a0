"""How deep inside its blob is each cell?"""

import warnings

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import callback, thread_count
from ._grid import GridLike, shaped_like, view_of
from ._types import Progress


def distance_transform(
    grid: GridLike, *, threads: int | None = None, progress: Progress = None
) -> NDArray[np.float32]:
    """Return each selected cell's exact distance to the centre of the nearest unselected one.

    It is in world units for a map with a cell size, and `inf` if every cell is selected.

    >>> distance_transform([[0, 1, 1, 1, 0, 1]]).tolist()
    [[0.0, 1.0, 2.0, 1.0, 0.0, 1.0]]
    """
    distances, notes = _core.distance_transform(
        view_of(grid), thread_count(threads), callback(progress)
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return shaped_like(distances, grid)
