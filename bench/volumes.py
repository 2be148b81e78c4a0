"""Volumes beside cc3d, dijkstra3d and OR-tools."""

import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

import bitgrid
import cc3d
import crackle
import dijkstra3d
import numpy as np
from harness import Ratio, Setting, Table, agree, figure, ms, once, peak, race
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
            yield name, np.asarray(bitgrid.read(path, **options))


def noise_cubes() -> Named:
    for share in (10, 50):
        yield f"noise {share}%", np.random.default_rng(share).random((SIDE,) * 3) < share / 100


def same_blobs(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    """cc3d numbers an array in Fortran order by its memory."""
    renumbered = np.zeros(int(theirs.max()) + 1, ours.dtype)
    renumbered[theirs] = ours
    return np.array_equal(renumbered[theirs], ours) and ours.max() == theirs.max()


def label_row(volume: NDArray[Any], connectivity: int, by: Any = None) -> list[object]:
    ours = partial(bitgrid.label, by=by, connectivity=connectivity)
    peer = partial(cc3d.connected_components, connectivity=connectivity)
    turned = np.asfortranarray(volume)
    # cc3d has a method of its own for bool, which is not always its faster one.
    forms = [[own] if by else [own, own.view(np.uint8)] for own in (volume, turned)]
    for own in (volume, turned):
        agree(same_blobs(ours(own)[0], peer(own)), f"labels at {connectivity}")
    one, many, fortran, limit, *others = race(
        partial(ours, volume, threads=1),
        partial(ours, volume),
        partial(ours, turned, threads=1),
        partial(volume.astype, np.int32),
        *(partial(peer, form) for own in forms for form in own),
        seconds=1,
    )
    best, best_turned = min(others[: len(forms[0])]), min(others[len(forms[0]) :])
    return [ms(one), ms(best), Ratio(best / one), ms(limit), ms(many), Ratio(best_turned / fortran)]


def volume_labels(setting: Setting) -> Iterator[Table]:
    columns = ["bitgrid", "cc3d", "ratio", "memory limit", "all threads", "ratio in Fortran order"]
    for connectivity in (26, 6):
        table = Table(f"volume-{connectivity}", [f"connectivity {connectivity}", *columns])
        for name, volume in real_volumes(setting):
            table.add(name, *label_row(volume, connectivity))
        table.add_medians()
        for name, volume in noise_cubes():
            table.add(name, *label_row(volume, connectivity))
        yield table
    table = Table("volume-values", ["by value", *columns])
    for path in setting.files("labels/*.ckl*"):
        values = np.ascontiguousarray(crackle.load(str(path)))
        for connectivity in (26, 6):
            table.add(
                f"{path.name.split('.')[0]}, {connectivity}",
                *label_row(values, connectivity, "value"),
            )
    yield table


def statistics(volume: Mask) -> Any:
    return cc3d.statistics(cc3d.connected_components(volume), no_slice_conversion=True)


def measure_row(volume: Mask) -> list[object]:
    ours, theirs = bitgrid.measure(volume), statistics(volume)
    agree(np.array_equal(ours["volume"], theirs["voxel_counts"][1:]), "volumes")
    agree(np.allclose(ours["centroid_plane"], theirs["centroids"][1:, 0]), "centroids")
    one, many, features, peer = race(
        partial(bitgrid.measure, volume, threads=1),
        partial(bitgrid.measure, volume),
        partial(bitgrid.measure, volume, features="all", threads=1),
        partial(statistics, volume),
        seconds=1,
    )
    return [ms(one), ms(peer), Ratio(peer / one), ms(many), ms(features)]


def volume_tables(setting: Setting) -> Iterator[Table]:
    table = Table(
        "volume-measure", ["input", "bitgrid", "cc3d", "ratio", "all threads", "with all features"]
    )
    for name, volume in real_volumes(setting):
        table.add(name, *measure_row(volume))
    table.add_medians()
    for name, volume in noise_cubes():
        table.add(name, *measure_row(volume))
    yield table


def seed_in(volume: Mask) -> tuple[int, int, int]:
    """The first cell of the largest blob."""
    first = int(bitgrid.filter_blobs(volume, largest=1).argmax())
    plane, row, col = map(int, np.unravel_index(first, volume.shape))
    return plane, row, col


def field(volume: Mask, seed: tuple[int, int, int]) -> NDArray[np.float64]:
    return bitgrid.distances(volume, seed, moves=26, cut_corners=True, threads=1)


def volume_distances(setting: Setting) -> Iterator[Table]:
    table = Table("volume-distances", ["input", "bitgrid", "dijkstra3d", "ratio"])
    for name, volume in (*real_volumes(setting), *noise_cubes()):
        seed = seed_in(volume)
        ours = partial(field, volume, seed)
        peer = partial(dijkstra3d.euclidean_distance_field, np.asfortranarray(volume), seed)
        agree(np.allclose(ours(), peer(), rtol=1e-4), name)
        own, other = race(ours, peer, seconds=3)
        table.add(name, ms(own), ms(other), Ratio(other / own))
    table.add_medians()
    yield table


def volume_routes(setting: Setting) -> Iterator[Table]:
    table = Table(
        "volume-routes", ["100³ of", "routes", "bitgrid", "OR-tools", "ratio", "MiB, ours / its"]
    )
    for name, whole in (*real_volumes(setting), *noise_cubes()):
        pores = np.ascontiguousarray(whole[:100, :100, :100])
        ours = partial(bitgrid.find_routes, pores, threads=1)
        if pores.size < 100**3 or not (count := ours().count):
            continue
        sources, targets = np.zeros((2, *pores.shape), bool)
        sources[..., 0] = targets[..., -1] = True
        other, memory, answer = once(partial(or_tools, arcs_of(pores, 6, sources, targets)))
        agree(answer == count, name)
        (own,) = race(ours, seconds=1)
        table.add(
            name,
            f"{count:,}",
            ms(own),
            ms(other),
            Ratio(other / own),
            f"{figure(peak(ours))} / {figure(memory)}",
        )
    table.add_medians()
    yield table


def volume_growth(setting: Setting) -> Iterator[Table]:
    table = Table("volume-growth", ["berea", "185³", "400³", "times as long"])
    for name, whole in real_volumes(setting):
        if name != "berea":
            continue
        part = np.ascontiguousarray(whole[:185, :185, :185])
        calls = {
            job: [partial(getattr(bitgrid, job), own, threads=1) for own in (part, whole)]
            for job in ("label", "measure", "quadtree", "count_routes")
        }
        calls["distances"] = [partial(field, own, seed_in(own)) for own in (part, whole)]
        for job, both in calls.items():
            small, large = race(*both, seconds=2)
            table.add(f"`{job}`", ms(small), ms(large), figure(large / small))
    yield table
