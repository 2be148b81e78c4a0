"""Blobs by value and by label, against scikit-image."""

import pickle

import bitgrid
import numpy as np
import pytest
from helpers import EIGHT, classes
from oracles import expect_like_regionprops
from scipy import ndimage
from skimage import draw, measure


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("shape", "grain"), [((100, 8200), 1), ((700, 900), 5), ((1, 1), 1)])
def test_patches_are_numbered_as_scikit_image_does(shape, grain, connectivity, threads):
    values = classes(*shape, grain=grain)
    expected, count = measure.label(values, connectivity=connectivity // 4, return_num=True)
    found = bitgrid.label(values, by="value", connectivity=connectivity, threads=threads)
    assert np.array_equal(found[0], expected) and found[1] == count


@pytest.mark.parametrize("by", ["value", "label"])
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize(
    ("shape", "count", "grain"), [((30, 40), 4, 1), ((25, 30), 200, 2), ((140, 4100), 5, 60)]
)
def test_features_equal_scikit_images(shape, count, grain, connectivity, by):
    values = classes(*shape, count, grain)
    if grain > 2:
        values = ndimage.median_filter(values, 9)
    light = np.random.default_rng(0).normal(1e6, 1, shape)
    options = {"by": by, "connectivity": connectivity, "min_area": 40 if grain > 2 else 1}
    labels = values if by == "label" else bitgrid.label(values, **options)[0]
    table = bitgrid.measure(values, features="all", intensity=light, threads=2, **options)
    expect_like_regionprops(table, labels, light, connectivity)
    assert ("value" in table) == (by == "value")


@pytest.mark.parametrize(
    "change",
    [
        np.asfortranarray,
        lambda a: a.astype(">u2"),
        lambda a: np.repeat(a, 2, 1)[:, ::2],
        lambda a: a[::-1].copy()[::-1],
        lambda a: a.astype(np.float16),
        lambda a: a.astype(object),
        lambda a: np.where(a == 0, np.nan, a).astype(np.float32),
        lambda a: np.ma.masked_equal(np.where(a == 0, 9, a), 9),
        np.ndarray.tolist,
    ],
)
def test_any_array_of_the_same_numbers_gives_the_same(change):
    values = classes(70, 130, grain=3)
    for by in ("value", "label"):
        expected = bitgrid.measure(values, by=by, intensity=values, within=values)
        other = change(values)
        np.testing.assert_equal(
            bitgrid.measure(other, by=by, intensity=other, within=other), expected
        )


def test_labels_of_64_bits_are_exact():
    top = 2**64 - 1
    values = np.array([[top, top - 1, 0, 5, 2**63]], np.uint64)
    table = bitgrid.measure(values, by="label", within=values)
    assert table["label"].tolist() == table["parent"].tolist() == [5, 2**63, top - 1, top]
    for other in (values.tolist(), values.astype(object), values.astype(np.longdouble)):
        if np.array_equal(np.array(other, np.uint64), values):  # A long double may be a double.
            assert np.array_equal(bitgrid.measure(other, by="label")["label"], table["label"])
    by_value = bitgrid.measure(values, by="value")
    assert by_value["value"].tolist() == [top, top - 1, 5, 2**63]
    assert [row["value"] for row in by_value.classes] == table["label"].tolist()
    assert np.array_equal(bitgrid.label(values, by="label", dtype=np.uint64)[0], values)
    with pytest.raises(OverflowError, match=f"up to {top}.*uint64"):
        bitgrid.label(values, by="label")
    bitgrid.write_table("a.csv", table)
    assert np.loadtxt("a.csv", str, delimiter=",")[-1, 0] == str(top)
    for name in ("a.npy", "a.tif"):
        bitgrid.write_labels(name, values, by="label")
        assert np.array_equal(bitgrid.read(name).values, values)
    with pytest.raises(OverflowError, match="65535"):
        bitgrid.write_labels("a.png", values, by="label")


def test_negative_labels_come_first_and_minus_zero_is_zero():
    assert bitgrid.measure([[3, -1, 0]], by="label")["label"].tolist() == [-1, 3]
    everything = bitgrid.from_array([[0.0, -0.0, 1.0]], select=">=0")
    assert bitgrid.measure(everything, by="value")["area"].tolist() == [2, 1]
    assert bitgrid.filter_blobs(everything, by="label", min_area=2).tolist() == [
        [True, True, False]
    ]


def test_filters_keep_a_labels_number():
    values = np.array([[9, 9, 4, 0, 9], [0, 7, 7, 0, 0]])
    labels, count = bitgrid.label(values, by="label", min_area=2)
    assert labels.tolist() == [[9, 9, 0, 0, 9], [0, 7, 7, 0, 0]] and count == 2
    assert bitgrid.measure(values, by="label", largest=1)["label"].tolist() == [9]
    assert bitgrid.blob_area(values, (0, 4), by="label") == 3
    assert bitgrid.blob_area(values, (0, 4), by="value") == 1


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("seed", range(4))
def test_a_hole_takes_the_one_value_round_it(connectivity, seed):
    values = (classes(60, 80, 3, 8, seed) + 1) * (classes(60, 80, 7, 1, seed) != 0)
    other = None if connectivity == 8 else EIGHT
    spaces, count = ndimage.label(np.pad(values, 1) == 0, other)
    expected = np.pad(values, 1)
    for space in range(2, count + 1):
        shore = set(np.pad(values, 1)[ndimage.binary_dilation(spaces == space, other)]) - {0}
        expected[spaces == space] = shore.pop() if len(shore) == 1 else 0
    assert 0 < (expected[1:-1, 1:-1] != values).sum() < (values == 0).sum()
    filled = bitgrid.label(values, by="label", connectivity=connectivity, fill_holes=True)[0]
    assert np.array_equal(filled, expected[1:-1, 1:-1])


def test_touching_floods_and_asks_what_percolates():
    grid = np.array([[1, 1, 1, 1], [0, 0, 0, 0], [1, 1, 0, np.nan]])
    through = bitgrid.measure(grid, by="value", touching=["left", "right"])
    copy = pickle.loads(pickle.dumps(through))
    assert copy.fraction == 4 / 11 and copy.classes == [{"value": 1, "count": 1, "area": 4}]
    for one_cell in ((2, 1), [(2, 1)], np.array([[2, 1]]), ["bottom", (2, 0)], "bottom"):
        assert bitgrid.measure(grid, touching=one_cell)["area"].tolist() == [2]
    assert bitgrid.count_blobs(grid, touching=[(0, 0), (2, 0)]) == 0
    assert "1,1, is not selected" in bitgrid.measure(grid, touching=[(1, 1)]).notes[0]
    ring = np.pad([[0]], 1, constant_values=1)
    assert bitgrid.measure(ring, touching=[(1, 1)], fill_holes=True).fraction == 1
    with pytest.raises(ValueError, match="outside"):
        bitgrid.count_blobs(grid, touching=[(3, 0)])
    with pytest.raises(ValueError, match="'left'"):
        bitgrid.count_blobs(grid, touching=["west"])


def test_named_intensities_come_last_and_nodata_makes_them_nan():
    light = bitgrid.from_array([[1, 3, 5, 9]], nodata=9)
    table = bitgrid.measure([[1, 1, 2, 2]], by="value", intensity={"a b": light, "z": [[0] * 4]})
    ends = ("mean", "min", "max", "sum", "std")
    assert list(table)[-11:] == [
        "value",
        *(f"{name}_{end}" for name in ("a b", "z") for end in ends),
    ]
    np.testing.assert_equal(
        [table[f"a b_{end}"] for end in ends], [[value, np.nan] for value in (2, 1, 3, 4, 1)]
    )
    assert pickle.loads(pickle.dumps(table)).keys() == table.keys()


@pytest.mark.parametrize(
    "terms", [(0.5, 0, 0, 0, 2, 0), (0.8, 1.2, 5, 0.6, -1.6, 7), (1, 0.5, 0, 0, -1, 0)]
)
def test_lengths_in_the_world_are_right_for_any_cells(terms):
    """The shape is an ellipse in the world, with the half axes 300 and 200."""
    rows, cols = np.indices((900, 1500)) - np.reshape([450, 750], (2, 1, 1))
    x, y = terms[0] * cols + terms[1] * rows, terms[3] * cols + terms[4] * rows
    grid = ((0.6 * x + 0.8 * y) / 300) ** 2 + ((0.8 * x - 0.6 * y) / 200) ** 2 < 1
    table = bitgrid.measure(bitgrid.from_array(grid, transform=terms), features="all")
    expected = {"major_axis": 600, "minor_axis": 400, "eccentricity": 5**0.5 / 3, "feret": 601}
    assert {name: table[f"world_{name}"][0] for name in expected} == pytest.approx(expected, 3e-3)
    assert table["world_perimeter"][0] == pytest.approx(1586.5, 0.02)
    across, along = (np.diff(grid, axis=axis).sum() for axis in (0, 1))
    edges = across * np.hypot(terms[0], terms[3]) + along * np.hypot(terms[1], terms[4])
    assert table["world_edge_length"][0] == pytest.approx(edges)


def test_square_cells_only_scale_lengths_and_degrees_have_none():
    grid = np.zeros((40, 40), bool)
    grid[draw.ellipse(20, 20, 15, 9, rotation=1)] = True
    table = bitgrid.measure(bitgrid.from_array(grid, cell_size=3), features="all")
    for name in ("perimeter", "major_axis", "minor_axis", "feret"):
        assert table[f"world_{name}"] == pytest.approx(3 * table[name])
    globe = bitgrid.from_array(grid, transform=(1, 0, 0, 0, -1, 40), crs=4326)
    assert list(bitgrid.measure(globe, features="all"))[-2:] == ["feret", "world_unit"]


def test_mistakes():
    with pytest.raises(ValueError, match=r"cell at 1,0 holds 2\.5"):
        bitgrid.label([[1, 1], [2.5, 0]], by="label")
    with pytest.raises(ValueError, match="holds inf"):
        bitgrid.measure([[1]], within=[[np.inf]])
    with pytest.raises(ValueError, match="'value', 'label'"):
        bitgrid.label([[1]], by="class")
    with pytest.raises(ValueError, match=r"parents has 1 rows? and 2 columns"):
        bitgrid.measure([[1]], within=[[1, 2]])
    with pytest.raises(TypeError, match="must be text"):
        bitgrid.measure([[1]], intensity={0: [[1]]})
