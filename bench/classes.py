"""Labels and classes beside cc3d, bioimage-cpp, scikit-image and rasterio."""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import bioimage_cpp
import bitgrid
import cc3d
import crackle
import numpy as np
import shapely
import tifffile
from blobs import REGION_PROPERTIES, SIDE, agree_on_features
from harness import Ratio, Setting, Table, agree, ms, race, ratios
from inputs import tiled
from numpy.typing import NDArray
from rasterio import features
from skimage import measure

Image = NDArray[Any]


def mosaic(images: list[Image], renumbered: bool) -> Image:
    """The images in turn, row after row. If `renumbered`, no two copies share a label."""
    rows, cols = images[0].shape
    tiles = []
    offset = 0
    for i in range(-(-SIDE // rows) * -(-SIDE // cols)):
        tile = images[i % len(images)]
        if renumbered:
            dense = np.unique(np.append(tile, 0), return_inverse=True)[1][:-1].reshape(tile.shape)
            tile = np.where(dense > 0, dense + offset, 0)
            offset += int(dense.max())
        tiles.append(tile)
    across = -(-SIDE // cols)
    whole = tiled(np.block([tiles[i : i + across] for i in range(0, len(tiles), across)]), SIDE)
    return whole.astype(np.promote_types(images[0].dtype, np.min_scalar_type(offset)))


def label_images(setting: Setting, renumbered: bool = False) -> Iterator[tuple[str, Image]]:
    """Slices of the volumes in a folder `labels`, its class rasters, and `nuclei/labels`."""
    for path in setting.files("labels/*"):
        if path.parent.parent.name == "nuclei":
            continue
        values = crackle.load(str(path)).T if ".ckl" in path.name else tifffile.imread(path)
        is_volume = values.ndim == 3
        slices = list(values[:: max(1, len(values) // 32)]) if is_volume else [values]
        yield path.name.split(".")[0].split("_")[0], mosaic(slices, renumbered and is_volume)
    if masks := [tifffile.imread(path) for path in setting.files("nuclei/labels/*.tif")]:
        yield "nuclei", mosaic([mask[:256, :256] for mask in masks], renumbered)


def patches(setting: Setting) -> Iterator[Table]:
    table = Table("by-value", ["input", "bitgrid", "cc3d", "bioimage-cpp", "scikit-image", "ratio"])
    for connectivity in (8, 4):
        for name, values in label_images(setting):
            ours = partial(bitgrid.label, values, by="value", connectivity=connectivity, threads=1)
            first = partial(cc3d.connected_components, values, connectivity=connectivity)
            second = partial(
                bioimage_cpp.segmentation.label, values, connectivity=connectivity // 4
            )
            third = partial(measure.label, values, connectivity=connectivity // 4)
            labels = ours()[0]
            agree(all(np.array_equal(labels, peer()) for peer in (first, second, third)), name)
            own, *others = race(ours, first, second, third)
            table.add(
                f"{name}, {connectivity}", ms(own), *map(ms, others), Ratio(min(others) / own)
            )
    found = ratios(row[-1] for row in table.rows)
    table.add_medians()
    if found:
        table.add("geometric mean", "", "", "", "", Ratio(geometric_mean(found)))
    yield table


def label_tables(setting: Setting) -> Iterator[Table]:
    light = np.random.default_rng(1).integers(0, 4096, (SIDE, SIDE), np.uint16)
    theirs: dict[str, Any] = {}

    def scikit(labels: Image) -> None:
        theirs.update(measure.regionprops_table(labels, light, REGION_PROPERTIES))

    columns = ["bitgrid", "cc3d", "ratio", "one read", "with features", "scikit-image", "ratio"]
    table = Table("by-label", ["input", *columns])
    for name, labels in label_images(setting, renumbered=True):
        basic = partial(bitgrid.measure, labels, by="label", threads=1)
        full = partial(basic, features=["perimeter", "major_axis", "minor_axis"], intensity=light)
        statistics = partial(cc3d.statistics, labels, no_slice_conversion=True)
        found = basic()
        agree(np.array_equal(found["area"], statistics()["voxel_counts"][found["label"]]), name)
        own, other, limit = race(basic, statistics, labels.max)
        own_full, other_full = race(full, partial(scikit, labels))
        agree_on_features(full(), theirs, name)
        table.add(
            name,
            *(ms(own), ms(other), Ratio(other / own), ms(limit)),
            *(ms(own_full), ms(other_full), Ratio(other_full / own_full)),
        )
    table.add_medians()
    yield table


def for_gdal(values: Image) -> Image:
    return values.astype(np.int32) if values.itemsize > 2 else values


def outlines(setting: Setting) -> Iterator[Table]:
    def shapes(values: Image, mask: Image, connectivity: int) -> int:
        return sum(1 for _ in features.shapes(values, mask, connectivity))

    table = Table("outlines", ["input", "outlines", "bitgrid", "rasterio", "ratio"])
    for connectivity in (8, 4):
        for name, given in label_images(setting):
            values = for_gdal(given)
            ours = partial(
                bitgrid.outlines, values, by="value", connectivity=connectivity, threads=1
            )
            theirs = partial(shapes, values, values != 0, connectivity)
            areas = shapely.area(shapely.from_wkb(ours().wkb))
            agree(len(areas) == theirs() and areas.sum() == np.count_nonzero(values), name)
            own, other = race(ours, theirs)
            table.add(
                f"{name}, {connectivity}",
                f"{len(areas):,}",
                ms(own),
                ms(other),
                Ratio(other / own),
            )
    table.add_medians()
    yield table


def sieve(setting: Setting) -> Iterator[Table]:
    table = Table("sieve", ["input", "bitgrid", "rasterio", "ratio"])
    for connectivity in (8, 4):
        for name, given in label_images(setting):
            values = for_gdal(given)
            ours = partial(bitgrid.sieve, values, min_area=12, connectivity=connectivity, threads=1)
            theirs = partial(features.sieve, values, 12, connectivity=connectivity)
            agree(np.array_equal(ours(), theirs()), name)
            own, other = race(ours, theirs)
            table.add(f"{name}, {connectivity}", ms(own), ms(other), Ratio(other / own))
    table.add_medians()
    yield table
