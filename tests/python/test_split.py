import bitgrid
import numpy as np
import pytest
import shapely
from helpers import PAIR, discs, grain, noise
from PIL import Image
from scipy import ndimage

ROWS, COLS = np.indices((300, 300))


def test_only_a_neck_is_split():
    labels, count = bitgrid.label(PAIR, split=True)
    assert count == 2 and np.array_equal(labels > 0, PAIR)
    assert (labels[:, :31] < 2).all() and (labels[:, 32:] != 1).all()
    assert [bitgrid.count_blobs(PAIR, split_depth=depth) for depth in (5, 7)] == [2, 1]
    for angle in np.arange(0, 1.6, 0.1):
        along = (ROWS - 150) * np.cos(angle) + (COLS - 150) * np.sin(angle)
        across = (ROWS - 150) * np.sin(angle) - (COLS - 150) * np.cos(angle)
        ellipse = np.hypot(along / 40, across / 14) < 1
        assert [bitgrid.count_blobs(ellipse, split=True, connectivity=n) for n in (4, 8)] == [1, 1]
    assert bitgrid.count_blobs(np.ones((9, 9)), split=True) == 1


def test_oblong_cells_are_split_as_they_lie_in_the_world():
    sides = (4, 1, 1)
    balls = discs((16, 40, 40), [(20, 20, 20), (40, 20, 20)], 14, sides)
    table = bitgrid.measure(bitgrid.from_array(balls, cell_size=sides), split=True)
    assert table["centroid_plane"].round().tolist() == [5, 10]
    assert bitgrid.count_blobs(balls, split=True, split_depth=2) == 1


def test_cells_in_degrees_and_of_any_shape_are_split_too():
    pair = discs((60, 120), [(20, 30), (40, 30)], 14, (1, 0.5))
    north = bitgrid.from_array(pair, transform=(0.001, 0, 9, 0, -0.001, 60), crs=4326)
    assert [bitgrid.count_blobs(grid, split_depth=2) for grid in (north, pair)] == [2, 1]
    mask = noise(60, 60, 0.8)
    counts = [
        bitgrid.count_blobs(bitgrid.from_array(mask, cell_size=(side, 1)), split=True)
        for side in (1e9, 1e46)
    ]
    assert counts[0] == counts[1] > 1


@pytest.mark.parametrize("connectivity", [4, 8])
def test_parts_are_measured_like_the_labels_of_them(connectivity):
    mask = ndimage.gaussian_filter(grain((150, 700)), 2.5) > 0.05
    options = {"connectivity": connectivity, "fill_holes": True, "split": True}
    parts, count = bitgrid.label(mask, **options)
    filled = bitgrid.filter_blobs(mask, connectivity=connectivity, fill_holes=True)
    assert np.array_equal(parts, bitgrid.label(filled, split=True, connectivity=connectivity)[0])
    assert count > 2 * bitgrid.count_blobs(filled)
    images = {"features": "all", "intensity": grain(mask.shape), "within": parts // 7}
    for filters in (
        {"min_area": 30, "max_area": 200, "clear_border": True},
        {"largest": 9, "touching": "top"},
        {"touching": tuple(np.argwhere(parts == 40)[0])},
    ):
        ours = bitgrid.measure(mask, **options, **filters, **images)
        rule = {"by": "label", "connectivity": connectivity}
        theirs = bitgrid.measure(parts, **rule, **filters, **images)
        assert list(ours) == list(theirs) and ours["label"].tolist() == list(
            range(1, len(theirs["label"]) + 1)
        )
        for name in list(ours)[1:]:
            np.testing.assert_allclose(ours[name], theirs[name], atol=1e-9, err_msg=name)
    shapes = shapely.from_wkb(bitgrid.outlines(mask, **options).wkb)
    assert shapely.is_valid(shapes).all()
    assert shapely.area(shapes).tolist() == np.bincount(parts.ravel())[1:].tolist()


def test_a_table_is_drawn_over_its_intensity_and_shown_as_a_table():
    table = bitgrid.measure(PAIR, split=True, intensity={"<b>": COLS[:40, :70]})
    table.draw("a.png")
    middles = np.asarray(Image.open("a.png"))[9::18, 9::18]
    assert (np.diff(middles[2, :, 0].astype(int)) > 0).all()
    assert np.array_equal(middles[12, 20], middles[2, 20])
    assert "<th>&lt;b&gt;_mean</th>" in table._repr_html_() and "2 blobs" in table._repr_html_()
    assert bitgrid.measure(noise(99, 99, 0.1))._repr_html_().count("<tr>") == 22


def test_the_annotated_nuclei(real):
    matches = objects = 0
    for path in (real / "nuclei/images").iterdir():
        picture = bitgrid.read(path, smooth=1, background=50)
        found, count = bitgrid.label(picture, fill_holes=True, split=True, min_area=15)
        truth = np.asarray(Image.open(real / f"nuclei/labels/{path.stem}.tif"))
        shared = np.zeros((count + 1, truth.max() + 1))
        np.add.at(shared, (found, truth), 1)
        union = shared.sum(0) + shared.sum(1)[:, None] - shared
        matches += np.sum((2 * shared > union)[1:, 1:])
        objects += count + len(np.unique(truth)) - 1
    assert 2 * matches / objects > 0.78


@pytest.mark.parametrize(("depth", "holes"), [(0.5, [0, 0]), (50, [0])])
def test_nodata_between_two_parts_takes_no_hole_from_either(depth, holes):
    cells = PAIR.astype(np.float32)
    cells[20, 31] = np.nan
    assert bitgrid.measure(cells, split_depth=depth, features="holes")["holes"].tolist() == holes
    cells[20, 15], cells[20, 47] = 0, np.nan
    table = bitgrid.measure(cells, split_depth=depth * 3, features="holes")
    parts = bitgrid.label(cells, split_depth=depth * 3)[0]
    alone = bitgrid.measure(np.where(np.isnan(cells), np.nan, parts), by="label", features="holes")
    assert table["holes"].tolist() == alone["holes"].tolist()
