"""Labels and classes beside cc3d, bioimage-cpp, scikit-image and rasterio."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import bioimage_cpp
import bitgrid
import cc3d
import crackle
import numpy as np
import shapely
import tifffile
from blobs import REGION_PROPERTIES, SIDE, agree_on_features
from harness import Input, Setting, Table, agree, contest, ms, race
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


def at(connectivity: int, name: str) -> Input:
    return Input("real", f"{name} at {connectivity}")


def patches(setting: Setting) -> Iterator[Table]:
    table = Table("by-value")
    for name, values in label_images(setting):
        for connectivity in (8, 4):
            ours = partial(bitgrid.label, values, by="value", connectivity=connectivity, threads=1)
            steps = connectivity // 4
            peers = {
                "cc3d": partial(cc3d.connected_components, values, connectivity=connectivity),
                "bioimage-cpp": partial(
                    bioimage_cpp.segmentation.label, values, connectivity=steps
                ),
                "scikit-image": partial(measure.label, values, connectivity=steps),
            }
            labels = ours()[0]
            agree(all(np.array_equal(labels, call()) for call in peers.values()), name)
            ways: dict[str, Any] = {peer: [call] for peer, call in peers.items()}
            table.add(at(connectivity, name), contest(ours, ways))
    yield table


def label_tables(setting: Setting) -> Iterator[Table]:
    light = np.random.default_rng(1).integers(0, 4096, (SIDE, SIDE), np.uint16)
    theirs: dict[str, Any] = {}

    def scikit(labels: Image) -> None:
        theirs.update(measure.regionprops_table(labels, light, REGION_PROPERTIES))

    plain, featured = Table("by-label"), Table("by-label-features")
    for name, labels in label_images(setting, renumbered=True):
        basic = partial(bitgrid.measure, labels, by="label", threads=1)
        full = partial(basic, features=["perimeter", "major_axis", "minor_axis"], intensity=light)
        statistics = partial(cc3d.statistics, labels, no_slice_conversion=True)
        found = basic()
        agree(np.array_equal(found["area"], statistics()["voxel_counts"][found["label"]]), name)
        given = Input("real", name)
        read = {"one read ms": ms(*race(labels.max))}
        plain.add(given, {**contest(basic, {"cc3d": [statistics]}), **read})
        featured.add(given, contest(full, {"scikit-image": [partial(scikit, labels)]}))
        agree_on_features(full(), theirs, name)
    yield from (plain, featured)


def for_gdal(values: Image) -> Image:
    return values.astype(np.int32) if values.itemsize > 2 else values


def outlines(setting: Setting) -> Iterator[Table]:
    def shapes(values: Image, mask: Image, connectivity: int) -> int:
        return sum(1 for _ in features.shapes(values, mask, connectivity))

    table = Table("outlines")
    for connectivity in (8, 4):
        for name, given in label_images(setting):
            values = for_gdal(given)
            ours = partial(
                bitgrid.outlines, values, by="value", connectivity=connectivity, threads=1
            )
            theirs = partial(shapes, values, values != 0, connectivity)
            areas = shapely.area(shapely.from_wkb(ours().wkb))
            agree(len(areas) == theirs() and areas.sum() == np.count_nonzero(values), name)
            figures = contest(ours, {"rasterio": [theirs]})
            table.add(at(connectivity, name), {**figures, "outlines": len(areas)})
    yield table


def sieve(setting: Setting) -> Iterator[Table]:
    table = Table("sieve")
    for connectivity in (8, 4):
        for name, given in label_images(setting):
            values = for_gdal(given)
            ours = partial(bitgrid.sieve, values, min_area=12, connectivity=connectivity, threads=1)
            theirs = partial(features.sieve, values, 12, connectivity=connectivity)
            agree(np.array_equal(ours(), theirs()), name)
            table.add(at(connectivity, name), contest(ours, {"rasterio": [theirs]}))
    yield table
