"""Quadtree counts beside one read of the array."""

from collections.abc import Iterator
from functools import partial

import bitgrid
import numpy as np
from harness import Setting, Table, agree, ms, race
from inputs import all_masks


def quadtrees(setting: Setting) -> Iterator[Table]:
    table = Table("quadtree")
    for given, grid in all_masks(setting, 4096):
        ours = partial(bitgrid.quadtree, grid, threads=1)
        agree(ours().levels == bitgrid.textbook.quadtree(grid, method="loop").levels, given.name)
        # On bool, max() stops at the first true cell; on bytes it reads them all.
        own, limit = race(ours, grid.view(np.uint8).max, rounds=21)
        table.add(given, {"ms": ms(own), "one read ms": ms(limit), "reads": own / limit})
    yield table
