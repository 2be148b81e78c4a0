"""Quadtree counts beside one read of the array."""

from collections.abc import Iterator
from functools import partial

import bitgrid
import numpy as np
from harness import Ratio, Setting, Table, agree, ms, race
from inputs import designed, noises, real_masks


def quadtrees(setting: Setting) -> Iterator[Table]:
    table = Table("quadtree", ["input", "bitgrid", "one read", "ours over it"])
    for name, grid in (*real_masks(setting, 4096), *noises(4096), *designed(4096)):
        ours = partial(bitgrid.quadtree, grid, threads=1)
        agree(ours().levels == bitgrid.textbook.quadtree(grid, method="loop").levels, name)
        # On bool, max() stops at the first true cell; on bytes it reads them all.
        own, limit = race(ours, grid.view(np.uint8).max, rounds=100)
        table.add(name, ms(own), ms(limit), Ratio(own / limit))
    table.add_medians()
    yield table
