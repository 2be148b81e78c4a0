import xml.etree.ElementTree as ET

import numpy as np
import pytest
from helpers import EXAMPLES, cells, run, saved
from PIL import Image

VERMILION = (213, 94, 0)


def drawn(*arguments, **options):
    run(*arguments, "--draw", "a.png", **options)
    return np.asarray(Image.open("a.png").convert("RGB")).astype(int)


def test_a_tiny_grid_is_scaled_up_with_its_path_and_dead_ends():
    picture = drawn("path", EXAMPLES / "maze.txt", "--method", "dfs")
    centres = picture[24::48, 24::48]
    assert picture.shape == (384, 384, 3) and tuple(centres[3, 0]) == VERMILION
    assert (
        len({tuple(centres[cell]) for cell in ((0, 0), (7, 7), (3, 0), (0, 3), (1, 1), (7, 0))})
        == 6
    )


def test_a_path_stays_visible_on_a_large_grid():
    picture = drawn(
        "path", saved(np.ones((300, 20000), bool)), "--from", "150,0", "--to", "150,19999"
    )
    assert picture.shape[1] <= 2048 and (picture == VERMILION).all(2).any(0)[20:-20].all()


def test_blobs_differ_in_colour_and_filtered_ones_are_grey():
    corners = drawn("blobs", saved(cells("1101101")), "--min-area", 2)[3, 3::48]
    assert tuple(corners[0]) == tuple(corners[1]) != tuple(corners[3])
    assert np.ptp(corners[0]) > 50 and np.ptp(corners[6]) < 20 and corners[6].max() < 255


def test_a_quadtree_shows_selected_cells_dark_and_outlines_leaves_only():
    picture = drawn("quadtree", saved(cells("1100/1100/0001/0000")))
    assert picture[24, 24].max() < 100 and picture[24, 120].min() == 255
    assert tuple(picture[48, 24]) == tuple(picture[24, 24]) and picture[144, 120].min() < 255


def test_the_cut_is_drawn():
    assert tuple(drawn("routes", saved(cells("101/111/101")))[72, 72]) == VERMILION


@pytest.mark.parametrize("job", ["path", "blobs", "quadtree", "routes"])
@pytest.mark.parametrize("side", [4, 300])
def test_a_file_name_stays_text_in_svg(job, side):
    name = saved(np.ones((side, side)), "<script>&.npy")
    run(job, name, "--draw", "a.svg")
    assert ET.parse("a.svg").find("{*}title").text == name
