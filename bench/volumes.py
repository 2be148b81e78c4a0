"""Volumes beside cc3d, bioimage-cpp, DIPlib, dijkstra3d and OR-tools."""

import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import bioimage_cpp
import bitgrid
import cc3d
import crackle
import dijkstra3d
import diplib
import numpy as np
from blobs import forms_for_cc3d
from harness import Input, Setting, Table, agree, beside, contest, ms, once, peak, race
from inputs import Mask, Named
from numpy.typing import NDArray
from routes import arcs_of, or_tools

SIDE = 256
# How each is read. The first three are large enough to have a piece of 100³ cut out.
REAL: dict[str, tuple[str, dict[str, Any]]] = {
    "berea": ("berea.zip", {"select": 0}),
    "electrode": ("electrode.tiff", {"select": 0}),
    "bone": ("bone_slices", {"select": ">63", "stack": True}),
    "nuclei": ("xyz_8bit__nuclei_autothresh.tif", {}),
}


def real_volumes(setting: Setting) -> Named:
    for name, (file, options) in REAL.items():
        for path in setting.files(f"volumes/{file}"):
            if zipfile.is_zipfile(path):
                path = setting.scratch / zipfile.ZipFile(path).extract(
                    f"{name}.tif", setting.scratch
                )
            yield Input("real", name), np.asarray(bitgrid.read(path, **options))


def noise_cubes() -> Named:
    for share in (10, 50):
        given = Input("noise", f"noise {share}%")
        yield given, np.random.default_rng(share).random((SIDE,) * 3) < share / 100


def same_blobs(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    """cc3d numbers an array in Fortran order by its memory."""
    renumbered = np.zeros(int(theirs.max()) + 1, ours.dtype)
    renumbered[theirs] = ours
    return np.array_equal(renumbered[theirs], ours) and ours.max() == theirs.max()


def segmentations(setting: Setting) -> Iterator[tuple[Input, NDArray[Any]]]:
    for path in setting.files("labels/*.ckl*"):
        name = path.name.split(".")[0]
        yield Input("values", name), np.ascontiguousarray(crackle.load(str(path)))


def label_row(volume: NDArray[Any], connectivity: Any, others: bool) -> dict[str, float]:
    by: Any = None if volume.dtype == bool else "value"
    ours = partial(bitgrid.label, volume, by=by, connectivity=connectivity)
    peers: dict[str, list[Any]] = {
        "cc3d": [
            partial(cc3d.connected_components, form, connectivity=connectivity)
            for form in forms_for_cc3d(volume)
        ]
    }
    steps = 1 if connectivity == 6 else 3
    if others:
        peers["bioimage-cpp"] = [
            partial(bioimage_cpp.segmentation.label, volume, connectivity=steps)
        ]
    # At 26, DIPlib 3.6.1 finds more blobs than the other three.
    if others and not by and connectivity == 6:
        peers["DIPlib"] = [partial(diplib.Label, diplib.Image(volume, None), steps)]
    labels = ours()[0]
    for peer, ways in peers.items():
        agree(same_blobs(labels, np.asarray(ways[0]())), f"{peer} at {connectivity}")
    del labels
    many, limit = race(ours, partial(volume.astype, np.int32))
    return {
        **contest(partial(ours, threads=1), peers),
        "all threads ms": ms(many),
        "memory limit ms": ms(limit),
    }


def volume_labels(setting: Setting) -> Iterator[Table]:
    tables = {connectivity: Table(f"volume-{connectivity}") for connectivity in (26, 6)}
    turned = Table("volume-fortran")
    for given, volume in chain(real_volumes(setting), noise_cubes(), segmentations(setting)):
        by_columns = np.asfortranarray(volume)
        for connectivity, table in tables.items():
            table.add(given, label_row(volume, connectivity, others=True))
            turned.add(
                Input(given.kind, f"{given.name} at {connectivity}"),
                label_row(by_columns, connectivity, others=False),
            )
    yield from (*tables.values(), turned)


def statistics(volume: Mask) -> Any:
    return cc3d.statistics(cc3d.connected_components(volume), no_slice_conversion=True)


def measure_row(volume: Mask) -> dict[str, float]:
    ours, theirs = bitgrid.measure(volume), statistics(volume)
    agree(np.array_equal(ours["volume"], theirs["voxel_counts"][1:]), "volumes")
    agree(np.allclose(ours["centroid_plane"], theirs["centroids"][1:, 0]), "centroids")
    one, many, features, *peer = race(
        partial(bitgrid.measure, volume, threads=1),
        partial(bitgrid.measure, volume),
        partial(bitgrid.measure, volume, features="all", threads=1),
        *(partial(statistics, form) for form in forms_for_cc3d(volume)),
    )
    return {
        **beside(one, {"cc3d": min(peer)}),
        "all threads ms": ms(many),
        "all features ms": ms(features),
    }


def volume_tables(setting: Setting) -> Iterator[Table]:
    table = Table("volume-measure")
    for given, volume in chain(real_volumes(setting), noise_cubes()):
        table.add(given, measure_row(volume))
    yield table


def seed_in(volume: Mask) -> tuple[int, int, int]:
    """The first cell of the largest blob."""
    first = int(bitgrid.filter_blobs(volume, largest=1).argmax())
    plane, row, col = map(int, np.unravel_index(first, volume.shape))
    return plane, row, col


def field(volume: Mask, seed: tuple[int, int, int]) -> NDArray[np.float64]:
    return bitgrid.distances(volume, seed, moves=26, cut_corners=True, threads=1)


def volume_distances(setting: Setting) -> Iterator[Table]:
    table = Table("volume-distances")
    for given, volume in chain(real_volumes(setting), noise_cubes()):
        seed = seed_in(volume)
        ours = partial(field, volume, seed)
        peer = partial(dijkstra3d.euclidean_distance_field, np.asfortranarray(volume), seed)
        agree(np.allclose(ours(), peer(), rtol=1e-4), given.name)
        table.add(given, contest(ours, {"dijkstra3d": [peer]}, seconds=3))
    yield table


def volume_routes(setting: Setting) -> Iterator[Table]:
    table = Table("volume-routes")
    for given, whole in chain(real_volumes(setting), noise_cubes()):
        pores = np.ascontiguousarray(whole[:100, :100, :100])
        ours = partial(bitgrid.find_routes, pores, threads=1)
        if pores.size < 100**3 or not (count := ours().count):
            continue
        sources, targets = np.zeros((2, *pores.shape), bool)
        sources[..., 0] = targets[..., -1] = True
        other, memory, answer = once(partial(or_tools, arcs_of(pores, 6, sources, targets)))
        agree(answer == count, given.name)
        (own,) = race(ours)
        figures = beside(own, {"OR-tools": other})
        table.add(given, {**figures, "routes": count, "MiB": peak(ours), "OR-tools MiB": memory})
    yield table


def volume_growth(setting: Setting) -> Iterator[Table]:
    table = Table("volume-growth")
    for given, whole in real_volumes(setting):
        if given.name != "berea":
            continue
        both = np.ascontiguousarray(whole[:185, :185, :185]), whole
        kinds = {"label": "scan", "measure": "scan", "quadtree": "scan", "count_routes": "routes"}
        calls = {
            Input(kind, job): [partial(getattr(bitgrid, job), own, threads=1) for own in both]
            for job, kind in kinds.items()
        }
        calls[Input("distances", "distances")] = [partial(field, own, seed_in(own)) for own in both]
        for job, pair in calls.items():
            less, more = race(*pair, seconds=2)
            table.add(job, {"ms": ms(more), "growth": more / less})
    yield table
