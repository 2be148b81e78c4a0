import bitgrid
import numpy as np
import pytest
from helpers import EIGHT, cells, noise
from hypothesis import given
from hypothesis import strategies as st
from oracles import expect_like_regionprops
from scipy import ndimage


def test_labels_follow_reading_order():
    assert bitgrid.label(cells("001/100"))[0].tolist() == [[0, 0, 1], [2, 0, 0]]
    assert bitgrid.count_blobs([np.arange(500) % 3 == 0]) == 167
    grid = np.zeros((26, 9), bool)
    grid[(7, 8, 25), (6, 5, 8)] = True
    labels, count = bitgrid.label(grid)
    assert count == 2 and np.array_equal(labels > 0, grid)
    assert np.array_equal(
        bitgrid.label(noise(4, 136), threads=16)[0], bitgrid.label(noise(4, 136), threads=1)[0]
    )


def test_a_hole_is_joined_by_the_other_connectivity():
    diamond = cells("010/101/010")
    assert bitgrid.measure(diamond, fill_holes=True)["area"].tolist() == [5]
    assert bitgrid.measure(diamond, fill_holes=True, connectivity=4)["area"].tolist() == [1] * 4


@given(
    st.integers(0, 999),
    st.sampled_from([4, 8]),
    st.booleans(),
    st.booleans(),
    st.integers(1, 4),
    st.integers(3, 90),
    st.integers(1, 30),
)
def test_filters_apply_in_order(seed, connectivity, fill, clear, least, most, largest):
    grid = noise(40, 70, 0.4, seed)
    own, other = (EIGHT, None) if connectivity == 8 else (None, EIGHT)
    labels, count = ndimage.label(ndimage.binary_fill_holes(grid, other) if fill else grid, own)
    areas = np.bincount(labels.ravel())
    border = {*labels[0], *labels[-1], *labels[:, 0], *labels[:, -1]} if clear else set()
    passing = [i for i in range(1, count + 1) if i not in border and least <= areas[i] <= most]
    expected = np.isin(labels, sorted(passing, key=lambda i: -areas[i])[:largest])
    options = {
        "connectivity": connectivity,
        "fill_holes": fill,
        "clear_border": clear,
        "min_area": least,
        "max_area": most,
        "largest": largest,
    }
    assert np.array_equal(bitgrid.filter_blobs(grid, **options), expected)
    assert np.array_equal(bitgrid.label(grid, **options)[0], ndimage.label(expected, own)[0])


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize(
    ("shape", "density"),
    [((1, 1), 1), ((2, 2), 1), ((50, 70), 0.3), ((60, 60), 0.55), ((300, 4000), 0)],
)
def test_features_equal_scikit_images_or_a_plain_count(shape, density, connectivity):
    grid = (
        noise(*shape, density)
        if density
        else ndimage.gaussian_filter(noise(*shape) - 0.5, 12) > 0.004
    )
    light = np.random.default_rng(0).normal(size=shape)
    table = bitgrid.measure(grid, connectivity=connectivity, features="all", intensity=light)
    labels = ndimage.label(grid, EIGHT if connectivity == 8 else None)[0]
    expect_like_regionprops(table, labels, light, connectivity)


def test_only_what_is_asked_for_is_measured():
    assert list(bitgrid.measure([[1]], features=["holes"]))[-2:] == ["touches_border", "holes"]


def test_maps_bring_their_world_units_and_files_their_advice():
    bitgrid.write("a.txt", cells("1101"))
    with pytest.raises(ValueError, match="select='open'"):
        bitgrid.read("a.txt")
    read = bitgrid.read("a.txt", select="filled", cell_size=3)
    assert bitgrid.measure(read, world_min_area=18)["world_area"].tolist() == [18]
    assert np.asarray(read.valid).all()
    bitgrid.write_labels("labels.npy", read)
    bitgrid.write_mask("mask.npy", read, largest=1)
    assert np.load("labels.npy").tolist() == [[1, 1, 0, 2]] and np.load("mask.npy").sum() == 2
