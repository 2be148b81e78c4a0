import xml.etree.ElementTree as ET

import numpy as np
import pytest
from helpers import EXAMPLES, cells, classes, noise, run, saved, written
from PIL import Image
from scipy import ndimage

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


def test_objects_in_a_dim_picture_are_outlined_and_stay_in_sight():
    rows, cols = np.indices((100, 100))
    disc = np.hypot(rows - 50, cols - 50) < 30
    picture = (1000 + disc * (60 + cols % 2 * 20)).astype(np.uint16)
    picture[0, 0] = 65535
    Image.fromarray(picture).save("dim.png")
    row = drawn("blobs", "dim.png", "--select", ">1030")[12 * 40 + 6]
    assert row[::12][:20].max() < 40 and row[6::12][[40, 41]].min(1).tolist() == [196, 255]
    assert np.flatnonzero(np.ptp(row, axis=1) > 50).tolist() == [264, 265, 946, 947]


def test_a_robots_map_is_filled_over_its_picture():
    Image.fromarray(np.uint8([[0, 205, 254]])).save("a.pgm")
    yaml = "image: a.pgm\nresolution: 1\norigin: [0, 0, 0]\n"
    yaml += "occupied_thresh: 0.65\nfree_thresh: 0.196\nnegate: 0\n"
    wall, unknown, free = drawn("blobs", written("a.yaml", yaml))[8, 8::48]
    assert wall.max() < 40 and 190 < unknown.min() < 230 and np.ptp(free) > 50


def test_a_label_image_is_outlined_over_its_intensity():
    labels = saved(np.repeat([[1, 1, 8, 8]], 4, 0), "labels.npy")
    image = saved(np.arange(16).reshape(4, 4), "image.npy")
    picture = drawn("blobs", labels, "--by", "label", "--intensity", image)
    assert (np.diff(picture[10::48, 10::48, 0].ravel()) > 0).all()
    assert np.ptp(picture[10, 95]) > 50 and tuple(picture[10, 95]) != tuple(picture[10, 96])


@pytest.mark.parametrize("options", [("--by", "label"), ("--split",)])
def test_neighbours_never_share_a_colour(options):
    shapes = ndimage.gaussian_filter(noise(1300, 90) * 1.0, 2) > 0.49
    name = saved(classes(1300, 90, 60, 6) if "--by" in options else shapes)
    picture = drawn("blobs", name, *options, "--labels", "labels.npy") @ [1 << 16, 1 << 8, 1]
    labels = np.load("labels.npy")
    # Numbers cover some cells.
    colours = np.array(ndimage.median(picture, labels, range(labels.max() + 1)))
    for one, other in (labels[1:], labels[:-1]), (labels[1:, 1:], labels[:-1, :-1]):
        assert (one != other).sum() > 1000 and (colours[one] != colours[other])[one != other].all()


@pytest.mark.parametrize(
    ("size", "words", "cells"),
    [("0.3um", "10 µm", 33.3), ("30m", "1 km", 33.3), ("0.002mm", "50 µm", 25), ("2", "50", 25)],
)
def test_a_scale_bar_has_a_round_length(size, words, cells):
    name = saved(np.zeros((100, 200)))
    dark = drawn("blobs", name, "--cell-size", size).max(2) < 50
    assert dark.sum(1).max() == round(6 * cells) + 2 and drawn("blobs", name).min() == 255
    run("blobs", name, "--cell-size", size, "--draw", "a.svg")
    assert ET.parse("a.svg").find(".//{*}text").text == words
