"""The distance transform beside OpenCV and edt, and splitting beside scikit-image."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

import bitgrid
import cv2
import edt
import numpy as np
from harness import Input, Setting, Table, agree, contest, ms, peak, race
from inputs import Mask, Named, designed, noises, real_masks, smooth_shapes
from numpy.typing import NDArray
from scipy import ndimage
from skimage import feature, filters, morphology, segmentation
from volumes import real_volumes

SIDE = 4096
SPACINGS = (3, 5, 7, 10, 14)
Labels = NDArray[Any]


def far_cells() -> Named:
    one = np.ones((SIDE, SIDE), bool)
    one[SIDE // 3, SIDE // 5] = False
    yield Input("far", "one unselected cell"), one
    yield Input("far", "200 unselected cells"), np.random.default_rng(1).random(one.shape) > 12e-6
    yield Input("far", "one disc"), np.hypot(*(np.indices(one.shape) - SIDE // 2)) < SIDE // 2


def transform_row(mask: Mask) -> dict[str, float]:
    ours = partial(bitgrid.distance_transform, mask)
    peers: dict[str, list[Any]] = {"edt": [partial(edt.edt, mask, parallel=1)]}
    if mask.ndim == 2:
        peers["OpenCV"] = [
            partial(cv2.distanceTransform, mask.view(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
        ]
    found = ours()
    agree(np.array_equal(found, ndimage.distance_transform_edt(mask).astype(np.float32)), "SciPy")
    for peer, ways in peers.items():
        agree(np.allclose(found, ways[0](), rtol=1e-2), peer)  # They square in float32.
    del found
    return {**contest(partial(ours, threads=1), peers), "all threads ms": ms(race(ours)[0])}


def distance_transforms(setting: Setting) -> Iterator[Table]:
    cv2.setNumThreads(1)
    flat, solid = Table("transform"), Table("volume-transform")
    for given, mask in chain(real_masks(setting, SIDE), noises(SIDE), designed(SIDE), far_cells()):
        flat.add(given, transform_row(mask))
    for given, volume in real_volumes(setting):
        solid.add(given, transform_row(volume))
    yield from (flat, solid)


def usual_watershed(mask: Mask, spacing: int = 7) -> Labels:
    """The recipe of scikit-image's gallery. Peaks are at least `spacing` cells apart."""
    distances = ndimage.distance_transform_edt(mask)
    peaks = feature.peak_local_max(distances, min_distance=spacing, exclude_border=False)
    markers = np.zeros(mask.shape, np.int32)
    markers[tuple(peaks.T)] = np.arange(1, len(peaks) + 1)
    return np.asarray(segmentation.watershed(-distances, markers, mask=mask))


def annotated(setting: Setting) -> list[tuple[bitgrid.Map, Labels]]:
    """Pictures of nuclei, each with its true labels."""
    labels = {path.stem: path for path in setting.files("nuclei/labels/*")}
    return [
        (bitgrid.read(path), bitgrid.read(labels[path.stem], select="nonzero").values)
        for path in setting.files("nuclei/images/*")
    ]


def split_row(mask: Mask) -> dict[str, float]:
    ours = partial(bitgrid.label, mask, split=True)
    agree(np.array_equal(ours()[0] > 0, mask), "the cells of the parts")
    return {
        **contest(partial(ours, threads=1), {"scikit-image": [partial(usual_watershed, mask)]}),
        "all threads ms": ms(race(ours)[0]),
        "MiB": peak(ours),
    }


def splits(setting: Setting) -> Iterator[Table]:
    flat, solid = Table("split"), Table("volume-split")
    for given, mask in chain(real_masks(setting, SIDE), smooth_shapes(SIDE)):
        flat.add(given, split_row(mask))
    for given, volume in real_volumes(setting):
        solid.add(given, split_row(volume))
    yield from (flat, solid)


def f1(found: Iterable[Labels], truths: Iterable[Labels], least_area: int) -> float:
    """Over all pictures, in per cent. A pair matches if it shares over half of its union."""
    matches = objects = 0
    for ours, truth in zip(found, truths, strict=True):
        areas, true_areas = np.bincount(ours.ravel()), np.bincount(truth.ravel())
        both = (ours > 0) & (truth > 0) & (areas[ours] >= least_area)
        (own, true), shared = np.unique([ours[both], truth[both]], axis=1, return_counts=True)
        matches += int(np.sum(2 * shared > areas[own] + true_areas[true] - shared))
        objects += int(np.sum(areas[1:] >= least_area) + np.sum(true_areas[1:] > 0))
    return 200 * matches / objects


def usual_mask(picture: NDArray[Any]) -> Mask:
    smoothed = filters.gaussian(picture, 1)
    box = morphology.footprint_rectangle((101, 101), decomposition="separable")
    even = morphology.white_tophat(smoothed, box)
    return np.asarray(ndimage.binary_fill_holes(even > filters.threshold_otsu(even)))


def accuracy(setting: Setting) -> Iterator[Table]:
    table = Table("accuracy")
    pairs = annotated(setting)
    truths = [truth for _, truth in pairs]

    def row(ours: Callable[..., list[Labels]], masks: list[Mask], least: int) -> dict[str, float]:
        theirs = ([usual_watershed(mask, spacing) for mask in masks] for spacing in SPACINGS)
        return {
            "F1": f1(ours(split=True), truths, least),
            "F1 unsplit": f1(ours(), truths, least),
            "F1 of scikit-image": max(f1(labels, truths, least) for labels in theirs),
        }

    def labels_of(grids: list[Any], **options: Any) -> list[Labels]:
        return [bitgrid.label(grid, **options)[0] for grid in grids]

    if pairs:
        masks = [truth > 0 for truth in truths]
        table.add(
            Input("masks", "the true masks, merged"), row(partial(labels_of, masks), masks, 1)
        )
        prepared = [bitgrid.from_array(m.values, smooth=1, background=50) for m, _ in pairs]
        table.add(
            Input("pictures", "the pictures"),
            row(
                partial(labels_of, prepared, fill_holes=True),
                [usual_mask(picture.values) for picture, _ in pairs],
                15,
            ),
        )
    yield table
