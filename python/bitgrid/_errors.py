"""The exceptions of our own; other mistakes raise Python's usual ones."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._pictured import Pictured


class FileError(OSError, ValueError):
    """A file whose content cannot be read. The message names the file, the place and the cause."""


class Cancelled(Exception):
    """A progress callback returned False."""


class UnclearMaze(ValueError, Pictured):
    """A maze's ends are not clear. It draws itself with its `openings` numbered from 1."""

    openings: NDArray[np.int64]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, self.__getstate__()
