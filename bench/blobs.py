"""Labels and measurements beside OpenCV, cc3d, SciPy, bioimage-cpp, DIPlib and scikit-image."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from typing import Any

import bioimage_cpp
import bitgrid
import cc3d
import cv2
import diplib
import numpy as np
from harness import (
    Call,
    Input,
    Setting,
    Table,
    agree,
    beside,
    contest,
    ms,
    on_vector_target,
    peak,
    race,
)
from inputs import Mask, all_masks, designed, noise, noises, real_masks, smooth_shapes
from scipy import ndimage
from skimage import measure

SIDE = 4096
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
DIP_BASICS = ["Size", "Minimum", "Maximum", "Center"]
DIP_FEATURES = [*DIP_BASICS, "Perimeter", "DimensionsEllipsoid", "Mean", "MinVal", "MaxVal"]

diplib.SetNumberOfThreads(1)


def read_and_write(grid: Mask) -> object:
    return grid.view(np.uint8).max(), np.full(grid.shape, 1, np.int32)


def opencv(
    grid: Mask, connectivity: int, threads: int = 1, stats: bool = False, out: Any = None
) -> list[Call]:
    """Its algorithms, of which the fastest counts."""

    def call(algorithm: int) -> object:
        cv2.setNumThreads(threads)
        run = (
            cv2.connectedComponentsWithStatsWithAlgorithm
            if stats
            else cv2.connectedComponentsWithAlgorithm
        )
        return run(grid.view(np.uint8), connectivity, cv2.CV_32S, algorithm, out)

    return [
        partial(call, algorithm) for algorithm in (cv2.CCL_SPAGHETTI, cv2.CCL_GRANA, cv2.CCL_WU)
    ]


def forms_for_cc3d(array: Any) -> list[Any]:
    """It has a method of its own for bool, which is not always its faster one."""
    return [array, array.view(np.uint8)] if array.dtype == bool else [array]


def label_row(name: str, grid: Mask, connectivity: Any) -> dict[str, float]:
    ours = partial(bitgrid.label, grid, connectivity=connectivity, threads=1)
    peers: dict[str, list[Any]] = {
        "OpenCV": opencv(grid, connectivity),
        "cc3d": [
            partial(cc3d.connected_components, form, connectivity=connectivity)
            for form in forms_for_cc3d(grid)
        ],
        "SciPy": [partial(ndimage.label, grid, STRUCTURES[connectivity])],
        "bioimage-cpp": [
            partial(bioimage_cpp.segmentation.label, grid, connectivity=connectivity // 4)
        ],
        "DIPlib": [partial(diplib.Label, grid, connectivity // 4)],
    }
    labels, count = ours()
    agree(np.array_equal(labels, peers["SciPy"][0]()[0]), f"{name}: SciPy")
    agree(count == peers["OpenCV"][0]()[0] - 1, f"{name}: OpenCV")
    for peer in ("cc3d", "bioimage-cpp", "DIPlib"):
        agree(count == np.asarray(peers[peer][0]()).max(), f"{name}: {peer}")
    return {
        **contest(ours, peers, seconds=0.5),
        "memory limit ms": ms(*race(partial(read_and_write, grid))),
        "MiB": peak(ours),
        "OpenCV MiB": peak(peers["OpenCV"][0]),
    }


def labels(setting: Setting) -> Iterator[Table]:
    tables = {connectivity: Table(f"label-{connectivity}") for connectivity in (8, 4)}
    reused = Table("label-out")
    ours, theirs = np.ones((2, SIDE, SIDE), np.int32)
    for given, grid in all_masks(setting, SIDE):
        for connectivity, table in tables.items():
            table.add(given, label_row(given.name, grid, connectivity))
        into = partial(bitgrid.label, grid, out=ours, threads=1)
        reused.add(given, contest(into, {"OpenCV": opencv(grid, 8, out=theirs)}))
        # The last of its algorithms numbers blobs as we do.
        opencv(grid, 8, out=theirs)[-1]()
        agree(np.array_equal(ours, theirs), given.name)
    yield from (*tables.values(), reused)


def small_table(setting: Setting, name: str) -> Table:
    table = Table(name)
    for given, grid in chain(real_masks(setting, 512), smooth_shapes(512)):
        table.add(given, label_row(given.name, grid, 8))
    return table


def small_labels(setting: Setting) -> Iterator[Table]:
    yield small_table(setting, "label-small")
    if bitgrid.vector_target().startswith("avx"):
        yield on_vector_target("avx2", partial(small_table, setting, "label-small-avx2"))
    tiny = noise(8, 8, 0.5)
    table = Table("label-tiny")
    agree(np.array_equal(bitgrid.label(tiny)[0], ndimage.label(tiny, STRUCTURES[8])[0]), "8×8")
    scipy = partial(ndimage.label, tiny, STRUCTURES[8])
    table.add(
        Input("noise", "noise 50%"), contest(partial(bitgrid.label, tiny), {"SciPy": [scipy]})
    )
    yield table


def dip_table(grid: Mask, features: list[str], *grey: object) -> Any:
    return diplib.MeasurementTool.Measure(diplib.Label(grid, 2), *grey, features=features)


def dip_column(table: Any, name: str) -> Any:
    """A copy, since a column does not keep its table alive."""
    return np.array(table[name]).ravel()


def same_in_any_order(ours: Any, theirs: Any) -> bool:
    return np.allclose(np.sort(ours), np.sort(theirs), rtol=1e-9)


def agree_with_opencv(ours: Any, theirs: Any, name: str) -> None:
    """`theirs` is from the last of its algorithms, which numbers blobs as we do."""
    left, top, width, height, area, col, row = np.hstack(theirs[2:])[1:].T
    columns = {
        "area": area,
        "row_start": top,
        "col_start": left,
        "row_stop": top + height,
        "col_stop": left + width,
        "centroid_row": row,
        "centroid_col": col,
    }
    for column, values in columns.items():
        agree(np.allclose(ours[column], values, rtol=1e-12), f"{name}: {column}")


def measurements(setting: Setting) -> Iterator[Table]:
    table = Table("measure")
    for given, grid in all_masks(setting, SIDE):
        ours = partial(bitgrid.measure, grid, threads=1)
        rivals: list[Any] = opencv(grid, 8, stats=True)
        dip = partial(dip_table, grid, DIP_BASICS)
        found = ours()
        agree_with_opencv(found, rivals[-1](), given.name)
        agree(same_in_any_order(found["area"], dip_column(dip(), "Size")), f"{given.name}: DIPlib")
        table.add(
            given,
            {
                **contest(ours, {"OpenCV": rivals, "DIPlib": [dip]}),
                "one read ms": ms(*race(grid.view(np.uint8).max)),
                "MiB": peak(ours),
                "OpenCV MiB": peak(rivals[0]),
            },
        )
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

    table = Table("features")
    for given, grid in chain(real_masks(setting, SIDE), smooth_shapes(SIDE)):
        ours = partial(
            bitgrid.measure,
            grid,
            features=["perimeter", "major_axis", "minor_axis"],
            intensity=light,
            threads=1,
        )
        dip = partial(dip_table, grid, DIP_FEATURES, light)
        own, fast, slow = race(ours, dip, partial(scikit, grid))
        agree_on_features(ours(), theirs, given.name)
        means = dip_column(dip(), "Mean")
        agree(same_in_any_order(ours()["intensity_mean"], means), f"{given.name}: DIPlib")
        figures = beside(own, {"DIPlib": fast, "scikit-image": slow})
        table.add(given, {**figures, "ratio to scikit-image": slow / own})
    yield table


def threads(setting: Setting) -> Iterator[Table]:
    table = Table("threads")
    for given, grid in chain(real_masks(setting, SIDE), noises(SIDE)):
        for job in (bitgrid.label, bitgrid.measure):
            calls: list[Any] = [partial(job, grid, threads=count) for count in (1, 2)]
            rivals: list[Any] = opencv(grid, 8, 2, job is bitgrid.measure)
            found = calls[1]()
            count = found[1] if job is bitgrid.label else len(found["area"])
            agree(count == rivals[0]()[0] - 1, given.name)
            one, two, *others = race(*calls, *rivals, seconds=0.3, rounds=21)
            table.add(
                Input("long" if one >= 0.005 else "short", f"{job.__name__} of {given.name}"),
                {**beside(two, {"OpenCV": min(others)}), "gain": one / two},
            )
    with ThreadPoolExecutor(1) as helper:
        half = partial(np.full, (SIDE // 2, SIDE), 1, np.int32)

        def together() -> object:
            other = helper.submit(half)
            return half(), other.result()

        one, two = race(lambda: (half(), half()), together, rounds=51)
    table.add(Input("control", "numpy.full"), {"ms": ms(two), "gain": one / two})
    yield table


def growth(setting: Setting) -> Iterator[Table]:
    table = Table("growth")
    grids = (chain(noises(side), designed(side)) for side in (SIDE, round(SIDE * 10**0.5)))
    for (given, small), (_, large) in zip(*grids, strict=True):
        for job in (bitgrid.label, bitgrid.measure):
            less, more = race(
                *(partial(job, grid, threads=1) for grid in (small, large)), seconds=2
            )
            table.add(
                Input(given.kind, f"{job.__name__} of {given.name}"),
                {"ms": ms(more), "growth": more / less},
            )
    yield table
