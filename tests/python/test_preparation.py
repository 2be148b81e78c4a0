"""What prepares a picture for its threshold: smoothing, and evening out its light."""

import pickle

import bitgrid
import numpy as np
import pytest
from helpers import PAIR, discs, grain, saved
from PIL import Image
from scipy import ndimage


def light(shape):
    """From 1 in one corner down to a quarter."""
    rows, cols = np.indices(shape) / np.reshape(shape, (2, 1, 1))
    return 0.2 + 0.8 * np.exp(-1.5 * (rows**2 + cols**2))


SPOTS = discs((200, 260), [(r, c) for r in range(25, 200, 50) for c in range(30, 260, 50)], 9)
ROWS, COLS = np.indices((300, 300))
PACKED = np.hypot(ROWS % 20 - 10, COLS % 20 - 10) < 9
MAZE = np.kron(np.asarray(bitgrid.generate("maze", (31, 31))), np.ones((8, 8), bool))


@pytest.mark.parametrize("sigma", [0.6, 2, 40])
@pytest.mark.parametrize(("shape", "sides"), [((90, 70), None), ((9, 40, 50), (3, 1, 1))])
def test_smoothing_is_a_gaussian_over_the_cells_that_have_values(sigma, shape, sides):
    picture = grain(shape, 100) + np.indices(shape)[-1]
    valid = grain(shape[::-1]).T < 4
    sigmas = sigma / np.array(sides or 1)
    expected = ndimage.gaussian_filter(picture * valid, sigmas, mode="constant")
    expected /= ndimage.gaussian_filter(valid * 1.0, sigmas, mode="constant")
    level = np.median(expected)
    stored = np.where(valid, picture, -9999)
    found = bitgrid.from_array(stored, f">{level}", sides, nodata=-9999, smooth=sigma)
    clear = abs(expected - level) > 0.01 * expected.std()
    assert np.array_equal(np.asarray(found)[clear], (valid & (expected > level))[clear])
    assert np.array_equal(found.valid, valid) and found.values is stored


def test_a_given_threshold_is_a_height_above_a_dark_ground():
    picture = (SPOTS * 60 + 150 * light(SPOTS.shape) + grain(SPOTS.shape) + 20).astype(np.uint8)
    for threshold, expected in (">35", SPOTS), (">80", SPOTS & False):
        assert np.array_equal(bitgrid.from_array(picture, threshold, background=15), expected)


@pytest.mark.parametrize("threads", [1, 7])
@pytest.mark.parametrize(("shape", "radius"), [((450, 333), 3), ((150, 151, 152), 1)])
def test_with_no_trend_the_ground_is_an_opening_along_each_axis(shape, radius, threads):
    picture = ground = np.random.default_rng(2).integers(0, 999, shape, np.uint16)
    for axis in range(len(shape)):
        ground = ndimage.minimum_filter1d(ground, 2 * radius + 1, axis)
        ground = ndimage.maximum_filter1d(ground, 2 * radius + 1, axis)
    found = bitgrid.read(
        saved(picture), select=">300", background=radius, ground="dark", threads=threads
    )
    inner = (slice(radius, -radius),) * len(shape)
    assert np.array_equal(np.asarray(found)[inner], (picture - ground > 300)[inner])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_slope_is_followed_to_the_edge_and_to_nodata_and_a_dead_pixel_is_not(sign):
    rows, cols = np.indices(SPOTS.shape)
    slope = SPOTS * 40.0 + 3 * cols - 2 * rows
    bowl = SPOTS * 40.0 + ((rows - 100) ** 2 + (cols - 130) ** 2) / 300
    round_field = np.where(np.hypot(rows - 100, cols - 130) < 120, slope, np.nan)
    dead = SPOTS * 40.0
    dead[150, 215] = -3000
    for picture in slope, bowl, SPOTS * 80 - bowl, round_field, dead:
        found = bitgrid.from_array(sign * picture, "light" if sign > 0 else "dark", background=30)
        assert (np.asarray(found) != SPOTS & ~np.isnan(picture)).sum() < 100


def test_what_is_flat_stays_so_and_nothing_leaves_its_range():
    picture = np.full((100, 100), 12, np.float32)
    picture[40:60, 40:60] += abs(grain((20, 20))) + 1
    near = ndimage.maximum_filter(picture > 12, 17)
    assert not np.asarray(bitgrid.from_array(picture, ">12", smooth=2))[~near].any()
    assert bitgrid.from_array(picture, "<12", smooth=2).grid.count() == 0
    lone = np.where((COLS < 100) | (ROWS % 50 + COLS % 50 == 0), 10 + ROWS % 90, np.nan)
    found = bitgrid.from_array(lone, "10..99", smooth=40)
    assert np.array_equal(found, ~np.isnan(lone))


def test_an_empty_field_and_a_label_image_get_a_note():
    empty = np.random.default_rng(0).poisson(3, (200, 200)).astype(np.uint8)
    for options in {"smooth": 1}, {"smooth": 1, "background": 50}:
        with pytest.warns(UserWarning, match="probably splits noise"):
            bitgrid.from_array(empty, **options)
    assert "looks like labels" in bitgrid.from_array(bitgrid.label(SPOTS)[0], smooth=1).notes[0]


@pytest.mark.parametrize(
    ("objects", "how", "ground"),
    [
        (SPOTS, "added", "dark"),
        (SPOTS, "times", "dark"),
        (~SPOTS, "added", "light"),
        (~SPOTS, "times", "light"),
        (MAZE, "times", "light"),
        (np.pad(MAZE, 60, constant_values=True), "times", "light"),
        (PACKED & (np.hypot(ROWS - 150, COLS - 150) < 90), "added", "dark"),
    ],
)
@pytest.mark.parametrize("kind", [np.uint8, np.float32])
def test_uneven_light_is_evened_out(objects, how, ground, kind):
    lit = light(objects.shape)
    picture = objects * 70 + 160 * lit if how == "added" else (60 + objects * 180) * lit
    picture = (picture + grain(objects.shape, 1)).astype(kind)
    assert (np.asarray(bitgrid.from_array(picture, "light")) != objects).mean() > 0.01
    found = bitgrid.from_array(picture, background=25)
    assert f"{ground} ground" in found.selection and (np.asarray(found) != objects).mean() < 0.002
    assert np.array_equal(bitgrid.from_array(picture, "dark", background=25), ~np.asarray(found))


@pytest.mark.parametrize("gap", [np.nan, np.inf, 0, 65535])
def test_nodata_and_infinity_do_not_spread(gap):
    picture = SPOTS * 300 + 1000 * light(SPOTS.shape) + grain(SPOTS.shape)
    picture[90:112] = gap
    whole = np.isfinite(gap)
    picture = picture.astype(np.uint16 if whole else float)
    found = bitgrid.from_array(picture, nodata=gap if whole else None, smooth=1, background=20)
    assert np.asarray(found.valid).sum() == picture.size - (0 if gap == np.inf else 22 * 260)
    assert bitgrid.count_blobs(found) == 20 + (gap == np.inf)


def test_intensities_and_pickles_have_the_stored_values():
    picture = (SPOTS * 90 + 30 + grain(SPOTS.shape)).astype(np.uint8)
    Image.fromarray(picture).save("a.png")
    found = pickle.loads(pickle.dumps(bitgrid.read("a.png", smooth=2, background=20)))
    assert np.array_equal(found.values, picture)
    labels, count = bitgrid.label(found)
    sums = ndimage.sum_labels(picture, labels, range(1, count + 1))
    assert bitgrid.measure(found, intensity=found)["intensity_sum"].tolist() == sums.tolist()


def test_mistakes_name_their_argument():
    with pytest.raises(ValueError, match=r"smooth= prepares a grey picture .* only two values"):
        bitgrid.from_array(PAIR, smooth=1)
    with pytest.raises(ValueError, match="background= cannot be -3"):
        bitgrid.from_array(grain((5, 5)), background=-3)
    with pytest.raises(ValueError, match="ground= says what background= evens out"):
        bitgrid.from_array(grain((5, 5)), ground="dark")
    with pytest.raises(TypeError, match="background is True; give a size"):
        bitgrid.from_array(grain((5, 5)), background=True)
    with pytest.raises(TypeError, match="'smooth'; give it to read or from_array"):
        bitgrid.label(PAIR, smooth=1)
    with pytest.raises(ValueError, match="split_depth= cannot be nan"):
        bitgrid.label(PAIR, split_depth=np.nan)
    for other in ({"by": "label"}, {"wrap": "cols"}):
        with pytest.raises(ValueError, match=f"cannot go with {next(iter(other))}"):
            bitgrid.label(PAIR, split=True, **other)
