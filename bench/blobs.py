"""Labels and measurements beside OpenCV, cc3d, SciPy and scikit-image."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import bitgrid
import cc3d
import cv2
import numpy as np
from harness import Call, Ratio, Setting, Table, agree, figure, ms, peak, race
from inputs import Mask, designed, noise, noises, real_masks, smooth
from scipy import ndimage
from skimage import measure

SIDE = 4096
CORES = len(os.sched_getaffinity(0))
STRUCTURES = {4: None, 8: np.ones((3, 3))}
REGION_PROPERTIES = [
    "area",
    "bbox",
    "centroid",
    "perimeter_crofton",
    "axis_major_length",
    "axis_minor_length",
    "intensity_mean",
    "intensity_min",
    "intensity_max",
]


def read_and_write(grid: Mask) -> object:
    return grid.view(np.uint8).max(), np.full(grid.shape, 1, np.int32)


def opencv(grid: Mask, connectivity: int, threads: int, stats: bool) -> list[Call]:
    """Its algorithms, of which the fastest counts."""

    def call(algorithm: int) -> object:
        cv2.setNumThreads(threads)
        run = (
            cv2.connectedComponentsWithStatsWithAlgorithm
            if stats
            else cv2.connectedComponentsWithAlgorithm
        )
        return run(grid.view(np.uint8), connectivity, cv2.CV_32S, algorithm)

    return [
        partial(call, algorithm) for algorithm in (cv2.CCL_SPAGHETTI, cv2.CCL_GRANA, cv2.CCL_WU)
    ]


def label_row(table: Table, name: str, grid: Mask, connectivity: int) -> None:
    ours = partial(bitgrid.label, grid, connectivity=connectivity, threads=1)
    scipy = partial(ndimage.label, grid, STRUCTURES[connectivity])
    third = partial(cc3d.connected_components, grid, connectivity=connectivity, return_N=True)
    rivals = opencv(grid, connectivity, 1, False)
    labels, count = ours()
    counted: Any = rivals[0]()
    agree(np.array_equal(labels, scipy()[0]) and count == counted[0] - 1 == third()[1], name)
    own, limit, other, cc, *cv = race(ours, partial(read_and_write, grid), scipy, third, *rivals)
    table.add(
        name,
        ms(own),
        ms(min(cv)),
        ms(cc),
        ms(other),
        Ratio(min(cc, *cv) / own),
        ms(limit),
        f"{peak(ours):.0f} / {peak(rivals[0]):.0f}",
    )


def labels(setting: Setting) -> Iterator[Table]:
    columns = ["bitgrid", "OpenCV", "cc3d", "SciPy", "ratio", "memory limit", "MiB, ours / OpenCV"]
    for connectivity in (8, 4):
        table = Table(f"label-{connectivity}", ["input", *columns])
        small = [("smooth, 512×512", smooth(512, 0.4))]
        for name, grid in chain(real_masks(setting, SIDE), noises(SIDE), designed(SIDE), small):
            label_row(table, name, grid, connectivity)
        table.add_medians()
        yield table


def measurements(setting: Setting) -> Iterator[Table]:
    table = Table(
        "measure", ["input", "bitgrid", "OpenCV", "ratio", "one read", "MiB, ours / OpenCV"]
    )
    for name, grid in chain(real_masks(setting, SIDE), noises(SIDE), designed(SIDE)):
        ours = partial(bitgrid.measure, grid, threads=1)
        rivals = opencv(grid, 8, 1, True)
        stats: Any = rivals[0]()
        agree(
            np.array_equal(np.sort(ours()["area"]), np.sort(stats[2][1:, cv2.CC_STAT_AREA])),
            name,
        )
        own, limit, *cv = race(ours, grid.view(np.uint8).max, *rivals)
        table.add(
            name,
            ms(own),
            ms(min(cv)),
            Ratio(min(cv) / own),
            ms(limit),
            f"{peak(ours):.0f} / {peak(rivals[0]):.0f}",
        )
    table.add_medians()
    yield table


def agree_on_features(ours: dict[str, Any], theirs: dict[str, Any], name: str) -> None:
    for mine, its in (
        ("perimeter", "perimeter_crofton"),
        ("major_axis", "axis_major_length"),
        ("intensity_mean", "intensity_mean"),
    ):
        agree(np.allclose(ours[mine], theirs[its]), f"{name}: {mine}")


def features(setting: Setting) -> Iterator[Table]:
    light = np.random.default_rng(1).integers(0, 4096, (SIDE, SIDE), np.uint16)
    theirs: dict[str, Any] = {}

    def scikit(grid: Mask) -> None:
        theirs.update(measure.regionprops_table(measure.label(grid), light, REGION_PROPERTIES))

    table = Table("features", ["input", "bitgrid", "scikit-image", "ratio"])
    for name, grid in (*real_masks(setting, SIDE), ("smooth shapes", smooth(SIDE, 0.4))):
        ours = partial(
            bitgrid.measure,
            grid,
            features=["perimeter", "major_axis", "minor_axis"],
            intensity=light,
            threads=1,
        )
        own, other = race(ours, partial(scikit, grid))
        agree_on_features(ours(), theirs, name)
        table.add(name, ms(own), ms(other), Ratio(other / own))
    table.add_medians()
    yield table


def threads(setting: Setting) -> Iterator[Table]:
    table = Table(
        "threads",
        [
            "input",
            "label",
            "over one thread",
            "over OpenCV",
            "measure",
            "over one thread",
            "over OpenCV",
        ],
    )
    for name, grid in (*real_masks(setting, SIDE), *noises(SIDE)):
        cells: list[object] = []
        for job in (bitgrid.label, bitgrid.measure):
            one, every = race(partial(job, grid, threads=1), partial(job, grid))
            cv = min(race(*opencv(grid, 8, CORES, job is bitgrid.measure)))
            cells += [ms(every), Ratio(one / every), Ratio(cv / every)]
        table.add(name, *cells)
    table.add_medians()
    yield table


def growth(setting: Setting) -> Iterator[Table]:
    table = Table("growth", ["input", "label", "at 10× the cells", "measure", "at 10× the cells"])
    large = round(SIDE * 10**0.5)
    for (name, small), (_, big) in zip(
        (*noises(SIDE), *designed(SIDE)), (*noises(large), *designed(large)), strict=True
    ):
        times = race(
            *(
                partial(job, grid, threads=1)
                for job in (bitgrid.label, bitgrid.measure)
                for grid in (small, big)
            ),
            seconds=2.5,
        )
        table.add(
            name, ms(times[0]), Ratio(times[1] / times[0]), ms(times[2]), Ratio(times[3] / times[2])
        )
    yield table

    tiny = noise(8, 8, 0.5)
    own, other = race(
        partial(bitgrid.label, tiny), partial(ndimage.label, tiny, STRUCTURES[8]), rounds=5000
    )
    table = Table("call", ["call", "bitgrid, µs", "SciPy, µs", "ratio"])
    table.add("label, 8×8", figure(own * 1e6), figure(other * 1e6), Ratio(other / own))
    yield table
