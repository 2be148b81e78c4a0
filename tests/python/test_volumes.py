import pickle

import bitgrid
import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, saved
from scipy import ndimage
from skimage import measure as peer
from skimage.graph import MCP_Geometric


def pores(shape=(20, 30, 70), share=0.5, seed=0):
    smooth = ndimage.gaussian_filter(np.random.default_rng(seed).random(shape), 1.2)
    return smooth < np.quantile(smooth, share)


@pytest.mark.parametrize(("connectivity", "rank"), [(6, 1), (18, 2), (26, 3)])
@pytest.mark.parametrize("order", "CF")
def test_labels_equal_scipys_across_bands(connectivity, rank, order):
    rng = np.random.default_rng(rank)
    values = np.asarray(rng.integers(0, 30, (70, 260, 270), np.uint8) // 9 % 3, order=order)
    mask = np.asarray(rng.random(values.shape) < 0.33 / rank, order=order)
    expected = ndimage.label(mask, ndimage.generate_binary_structure(3, rank))
    patches = peer.label(values, connectivity=rank, return_num=True)
    for threads in (1, 3):
        options = {"connectivity": connectivity, "threads": threads}
        np.testing.assert_equal(tuple(bitgrid.label(mask, **options)), expected)
        np.testing.assert_equal(tuple(bitgrid.label(values, by="value", **options)), patches)


@pytest.mark.parametrize(("connectivity", "rank"), [(6, 1), (26, 3)])
def test_features_equal_scikit_images(connectivity, rank):
    mask, sizes = pores(share=0.25), (2, 0.5, 0.75)
    light = np.random.default_rng(1).random(mask.shape)
    options = {"connectivity": connectivity, "min_volume": 30}
    table = bitgrid.measure(
        bitgrid.from_array(mask, cell_size=sizes), features="all", intensity=light, **options
    )
    labels, count = bitgrid.label(mask, **options)
    assert count >= 5
    for i, blob in enumerate(peer.regionprops(labels, light, spacing=sizes)):
        row = {name: column[i] for name, column in table.items()}
        assert row["euler"] == peer.euler_number(blob.image, rank)
        assert row["world_volume"] == pytest.approx(blob.area)
        assert row["intensity_mean"] == pytest.approx(blob.intensity_mean)
        assert row["centroid_plane"] * 2 == pytest.approx(blob.centroid[0])
        assert (row["plane_start"], row["plane_stop"]) == blob.bbox[::3]
        spread = np.linalg.eigvalsh(np.cov(blob.coords_scaled.T, bias=True))
        axes = [row[f"world_{name}_axis"] for name in ("minor", "middle", "major")]
        assert axes == pytest.approx(np.sqrt(20 * spread.clip(0)), abs=1e-6)
        assert axes[2] == pytest.approx(blob.axis_major_length)
        faces = [np.diff(np.pad(blob.image, 1), axis=axis).sum() for axis in range(3)]
        assert row["world_face_area"] == pytest.approx(np.dot(faces, 0.75 / np.array(sizes)))
        assert 0 < row["sphericity"] <= 1


def test_axes_of_length_one_are_dropped_and_given_back():
    flat = np.eye(5, 6, dtype=bool)
    for array in (flat[None], flat[..., None], flat[None, :, None]):
        assert bitgrid.label(array)[0].shape == bitgrid.filter_blobs(array).shape == array.shape
        assert bitgrid.distances(array, (0, 0)).shape == array.shape
        assert "area" in bitgrid.measure(array, intensity=array)
        assert "volume" in bitgrid.measure(array, connectivity=26, intensity=array)
        out = np.ones(array.shape, np.int16)
        assert bitgrid.label(array, out=out)[1] == 1 and np.array_equal(out, array)
    assert bitgrid.find_path(flat[None], moves=26, goal=(0, 4, 4), cut_corners=True)


def test_colours_are_told_from_volumes():
    with pytest.raises(ValueError, match=r"RGB.*connectivity=26"):
        bitgrid.label(np.ones((5, 5, 3), np.uint8))
    assert bitgrid.label(np.ones((5, 5, 3), np.uint8), connectivity=6)[1] == 1
    assert bitgrid.count_routes(np.ones((5, 5, 4), np.uint8), moves=6) == 25
    with pytest.warns(UserWarning, match="RGB"):
        bitgrid.label(np.ones((50, 50, 3)))


def test_rare_types_masks_and_packed_volumes():
    mask = pores()
    expected = bitgrid.label(mask)[0]
    grid = pickle.loads(pickle.dumps(bitgrid.Grid(mask)))
    assert grid.shape == mask.shape and "20 planes" in repr(grid)
    hidden = np.ma.masked_array(np.ones(mask.shape), ~mask)
    for form in (mask.astype(np.float16), hidden, mask.tolist(), grid, mask.astype(">u2")):
        assert np.array_equal(bitgrid.label(form)[0], expected)


def test_maps_keep_their_values_and_sizes_through_files_and_pickles(tmp_path):
    values = (pores() * np.arange(1, 21)[:, None, None]).astype(np.uint16)
    volume = bitgrid.from_array(np.asfortranarray(values), ">3", "2,0.5,0.25um")
    bitgrid.write_labels("a.tif", values, by="label", like=volume)
    (tmp_path / "slices").mkdir()
    for i, plane in enumerate(values):
        tifffile.imwrite(f"slices/{i}.tif", plane)
    values.tofile("a.raw")
    size = {"select": ">3", "cell_size": "2,0.5,0.25um"}
    for found in (
        volume,
        bitgrid.read("a.tif", select=">3"),
        bitgrid.read("slices", stack=True, **size),
        bitgrid.read(sorted(tmp_path.glob("slices/*")), stack=True, **size),
        bitgrid.read("a.raw", raw="20,30,70:uint16", **size),
    ):
        copy = pickle.loads(pickle.dumps(found))
        assert np.array_equal(copy.values, values) and np.array_equal(copy, values > 3)
        assert bitgrid.measure(copy)["world_volume"].sum() == (values > 3).sum() / 4
        assert copy.transform.cell_depth == 2


def test_paths_routes_and_leaves_are_those_of_the_command():
    mask = pores(share=0.7)
    volume, file = (
        bitgrid.from_array(mask, cell_size=(2, 1, 1)),
        [saved(mask), "--cell-size", "2,1,1"],
    )

    def same_table(result):
        bitgrid.write_table("own.csv", result)
        result.draw("a.png")
        return pd.read_csv("own.csv").equals(table := pd.read_csv("a.csv")) and "plane" in table

    path = bitgrid.find_path(volume, "front", "back", moves=18, widest=True)
    said = answer(
        "path",
        *file,
        "--from",
        "front",
        "--to",
        "back",
        "--moves",
        18,
        "--widest",
        "--table",
        "a.csv",
    )
    assert said["cells"] == path.cells.tolist() and same_table(path)
    assert said["geodesic_tortuosity"] == path.geodesic_tortuosity == path.world_length / 38
    assert (said["gap"], said["world_max_radius"]) == (list(path.gap), path.world_max_radius)
    field = bitgrid.distances(volume, "front", moves=18)
    assert field[-1].min() == pytest.approx(
        bitgrid.find_path(volume, "front", "back", moves=18).world_length
    )

    routes = bitgrid.find_routes(volume, direction="down")
    said = answer("routes", *file, "--direction", "down", "--table", "a.csv", "--cut", "cut.csv")
    assert (said["count"], said["world_area"]) == (routes.count, 2 * routes.count) and same_table(
        routes
    )
    assert (
        pd.read_csv("cut.csv")[["plane", "row", "col"]].to_numpy().tolist() == routes.cut.tolist()
    )

    tree = bitgrid.quadtree(volume, min_size=2)
    assert answer("quadtree", *file, "--min-size", 2, "--table", "a.csv")["levels"] == tree.levels
    assert same_table(tree) and pd.DataFrame(tree.leaves()).equals(pd.read_csv("a.csv"))


@pytest.mark.parametrize("sides", [(1, 1, 1), (2.5, 1, 0.7)])
def test_wide_fronts_give_scikit_images_distances(sides):
    cube = pores((6, 330, 340), 0.7)
    starts = np.argwhere(cube[:1])
    assert len(starts) > 1 << 16
    search = MCP_Geometric(np.where(cube, 1.0, -1), sampling=sides)
    expected, _ = search.find_costs(starts.tolist())
    volume = bitgrid.from_array(cube, cell_size=sides)
    rules = {"moves": 26, "cut_corners": True}
    np.testing.assert_allclose(bitgrid.distances(volume, "front", **rules), expected, rtol=1e-12)
    path = bitgrid.find_path(volume, "front", "back", **rules)
    assert path.world_length == pytest.approx(expected[-1].min())


def test_a_mask_is_an_end_in_a_volume_of_one_plane():
    cube = np.ones((1, 4, 3), np.uint8)
    ends = np.zeros_like(cube)
    ends[0, 1, 1] = 7
    assert bitgrid.distances(cube, ends, moves=6)[0, 3].tolist() == [3, 2, 3]


def test_the_widest_disc_in_a_flat_grid():
    room = np.ones((21, 30), bool)
    room[:8, 15] = room[13:, 15] = False
    path = bitgrid.find_path(room, "left", "right", widest=True)
    assert (path.max_radius, path.gap[0], path.length) == (2.5, 10, 29)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda cube: bitgrid.label(cube, connectivity=8), "for 2D grids.*6, 18 or 26"),
        (lambda cube: bitgrid.label(cube, connectivity=3), "connectivity=26"),
        (lambda cube: bitgrid.label(cube, min_area=2), "min_volume="),
        (lambda cube: bitgrid.label(cube[0], min_volume=2), "min_area="),
        (lambda cube: bitgrid.label(cube, wrap="x"), "rows, cols or planes"),
        (lambda cube: bitgrid.label(cube, touching=(0, 0)), "PLANE,ROW,COL"),
        (lambda cube: bitgrid.measure(cube, features="perimeter"), "for 2D grids"),
        (lambda cube: bitgrid.measure(cube, features="all", wrap="cols"), "wrap="),
        (lambda cube: bitgrid.measure(cube, intensity=cube[0]), "but the volume has"),
        (lambda cube: bitgrid.find_path(cube, moves=4), "for 2D grids"),
        (lambda cube: bitgrid.find_path(cube, (0, 0, 5)), "outside the volume"),
        (lambda cube: bitgrid.find_path(cube[0], "front"), "no front"),
        (lambda cube: bitgrid.count_routes(cube, moves="forward"), "for 2D grids"),
        (lambda cube: bitgrid.from_array(cube, cell_size=(1, 2)), "the depth"),
        (lambda cube: bitgrid.from_array(cube, transform=(1, 0, 0, 0, -1, 0)), "no place"),
        (lambda cube: bitgrid.write("a.png", cube), "holds no volume"),
        (lambda cube: bitgrid.sieve(cube, 2), "for 2D grids"),
        (bitgrid.outlines, "for 2D grids"),
        (bitgrid.PathFinder, "for 2D grids"),
        (bitgrid.find_maze, "for 2D grids"),
        (bitgrid.textbook.solve_maze, "for 2D grids"),
        (bitgrid.textbook.quadtree, "for 2D grids"),
        (bitgrid.textbook.explain_routes, "for 2D grids"),
        (bitgrid.textbook.explain_blobs, "for 2D grids"),
    ],
)
def test_mistakes_say_the_way_out(call, words):
    with pytest.raises(ValueError, match=words):
        call(np.ones((5, 5, 5), bool))


def test_arguments_of_the_wrong_type_are_named():
    for wrap in (True, (0, 1)):
        with pytest.raises(TypeError, match="name its axes"):
            bitgrid.label(np.ones((5, 5, 5)), wrap=wrap)
    with pytest.raises(TypeError, match="one at a time"):
        bitgrid.read("a.tif", time="all")
    with pytest.raises(TypeError, match="400,400,400:uint8"):
        bitgrid.info("a.raw", raw=((2, 2), "uint8"))
