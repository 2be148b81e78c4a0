"""The grids that are timed."""

import csv
from collections.abc import Iterator
from itertools import chain
from typing import Any

import bitgrid
import numpy as np
from harness import Input, Setting
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage import data

Mask = NDArray[np.bool_]
Named = Iterator[tuple[Input, Mask]]


def tiled(array: NDArray[Any], side: int) -> NDArray[Any]:
    repeats = [-(-side // size) for size in array.shape]
    return np.ascontiguousarray(np.tile(array, repeats)[:side, :side])


def real_masks(setting: Setting, side: int) -> Named:
    """Those that an answers.csv lists, with columns file and select; or else every PNG and TIFF."""
    listed = [
        (answers.with_name(row["file"]), row["select"])
        for answers in setting.files("answers.csv")
        for row in csv.DictReader(answers.read_text().splitlines())
    ]
    for path, select in listed or [
        (path, "light") for path in setting.files("*.png") + setting.files("*.tif")
    ]:
        yield Input("real", path.stem), tiled(np.asarray(bitgrid.read(path, select=select)), side)


def noise(rows: int, cols: int, density: float) -> Mask:
    return np.asarray(bitgrid.generate("noise", (rows, cols), density=density, seed=1))


def smooth(side: int, density: float) -> Mask:
    """Shapes like the pores of a rock, some 20 cells across."""
    field = ndimage.gaussian_filter(
        np.random.default_rng(1).normal(size=(1024, 1024)), 6, mode="wrap"
    )
    return tiled(field > np.quantile(field, 1 - density), side)


def spiral(side: int) -> Mask:
    grid = np.zeros((side, side), bool)
    for low in range(0, side // 2, 2):
        high = side - 1 - low
        grid[low, max(low - 2, 0) : high + 1] = grid[low : high + 1, high] = True
        grid[high, low : high + 1] = grid[low + 2 : high + 1, low] = True
    return grid


def noises(side: int) -> Named:
    for density in (0.1, 0.3, 0.5):
        yield Input("noise", f"noise {density:.0%}"), noise(side, side, density)


def smooth_shapes(side: int) -> Named:
    yield Input("smooth", "smooth shapes"), smooth(side, 0.4)


def designed(side: int) -> Named:
    yield from smooth_shapes(side)
    yield Input("worst", "checkerboard"), tiled(np.eye(2, dtype=bool), side)
    yield Input("worst", "spiral"), spiral(side)
    comb = tiled(np.array([[True, False]]), side)
    comb[-1] = True
    yield Input("worst", "comb"), comb


def dithered(side: int) -> Named:
    """Two photographs, enlarged, by Floyd and Steinberg's method and by Bayer's."""
    order = np.zeros((1, 1))
    while len(order) < 8:
        order = np.block([[4 * order, 4 * order + 2], [4 * order + 3, 4 * order + 1]])
    for name in ("camera", "coins"):
        grey = Image.fromarray(getattr(data, name)()).resize((side, side))
        yield Input("dithered", f"{name}, diffused"), np.asarray(grey.convert("1").convert("L")) > 0
        yield Input("dithered", f"{name}, ordered"), np.asarray(grey) > tiled(4 * order + 2, side)


def all_masks(setting: Setting, side: int) -> Named:
    return chain(real_masks(setting, side), noises(side), designed(side), dithered(side))
