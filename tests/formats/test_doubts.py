"""Default selections that may not be what the user means."""

import re
import shlex

import numpy as np
import pytest
import tifffile
from helpers import answer, noise, run, saved, selected
from PIL import Image
from scipy import ndimage

RANDOM = np.random.default_rng(0)
SPOTS = ndimage.gaussian_filter(RANDOM.normal(size=(120, 150)), 5) > 0.05
SHADES = (SPOTS * 120 + RANDOM.normal(60, 12, SPOTS.shape)).clip(1, 255).astype(np.uint8)
RAMP = np.arange(256, dtype=np.uint16) * 257


def picture(array, name="a.png", mode=None, **options):
    Image.fromarray(np.asarray(array, np.uint8)).convert(mode).save(name, **options)
    return name


def tiff(array, **options):
    tifffile.imwrite("a.tif", array, **options)
    return "a.tif"


def notes_of(*arguments):
    return answer("info", *arguments)["notes"]


def advice_in(note):
    return shlex.split(note[note.index("--") :])


def test_an_ordinary_grey_picture_gets_no_note():
    gradient = np.add.outer(np.arange(128), np.arange(128))
    sparse = np.pad(SHADES[:9, :9] * 0 + 250, 200) + RANDOM.poisson(2, (409, 409)).clip(0, 5)
    for shades in (SHADES, gradient, sparse):
        assert notes_of(picture(shades)) == []
    assert notes_of(picture(SHADES, "a.jpg")) == notes_of(picture(SHADES, "a.gif")) == []


PICTURES = {
    "grey": lambda: picture(SHADES),
    "colour": lambda: picture(np.dstack([SHADES, SHADES // 2, 255 - SHADES])),
    "palette": lambda: picture(np.dstack([SHADES] * 3), mode="P"),
    "alpha": lambda: picture(np.dstack([SHADES, SHADES[::-1]])),
    "only alpha": lambda: picture(np.dstack([SHADES * 0, SHADES])),
    "one clear shade": lambda: picture(SHADES, transparency=60),
    "min-is-white": lambda: tiff(SHADES, photometric="miniswhite"),
    "float": lambda: tiff(SHADES / np.float32(7) + RANDOM.random(SPOTS.shape, np.float32)),
    "float, min-is-white": lambda: tiff(SHADES / np.float32(255), photometric="miniswhite"),
    "wide and signed": lambda: tiff(
        SHADES * np.int32(-999) + RANDOM.integers(9, size=SPOTS.shape, dtype="i4")
    ),
}


@pytest.mark.parametrize("kind", PICTURES)
@pytest.mark.parametrize("side", ["light", "dark"])
def test_a_reported_threshold_can_be_typed_back(kind, side):
    name = PICTURES[kind]()
    (typed,) = re.findall(r"\((.*), Otsu", answer("info", name, "--select", side)["selection"])
    cells = selected(name, "--select", side)
    assert 0 < cells.mean() < 1 and np.array_equal(selected(name, "--select", typed), cells)


def test_what_is_white_on_a_clear_ground_or_nearly_black_is_found():
    white = SPOTS * 255
    for make in (
        lambda: picture(np.dstack([white] * 4)),
        lambda: picture(np.dstack([white] * 2)),
        lambda: picture(white, transparency=0),
        lambda: picture(white, mode="1", transparency=0),
        lambda: picture(white, mode="P", transparency=0),
        lambda: picture(white, mode="RGB", transparency=(0, 0, 0)),
        lambda: picture(np.dstack([SPOTS, SPOTS * 0, SPOTS * 0])),
    ):
        assert np.array_equal(selected(make()), SPOTS)


def test_equally_light_colours_get_a_note():
    name = picture(np.where(SPOTS[..., None], [255, 0, 0], [0, 130, 0]))
    assert "equally light" in notes_of(name)[0]


@pytest.mark.parametrize(
    ("make", "word"),
    [
        (lambda: picture(SPOTS[..., None] * [255, 0, 0, 255]), "transparent"),
        (lambda: picture(np.where(SPOTS, 254, 205 * noise(*SPOTS.shape))), "ROS"),
        (
            lambda: tiff(np.where(SPOTS & noise(*SPOTS.shape, 0.02), 65535, SHADES.astype("u2"))),
            "outliers",
        ),
        (lambda: picture(SPOTS * 90, mode="P", transparency=0), "transparent"),
        (
            lambda: tiff(
                SPOTS * np.uint8(255), photometric="miniswhite", description="ImageJ=1.54f"
            ),
            "ImageJ",
        ),
        (
            lambda: tiff(
                SPOTS * np.uint8(255),
                colormap=np.stack([RAMP[::-1]] * 3),
                description="ImageJ=1.54f",
            ),
            "ImageJ",
        ),
        (lambda: tiff(SHADES, colormap=np.stack([RAMP * 0, RAMP[::-1], RAMP])), "palette"),
        (
            lambda: tiff(
                np.where(
                    np.arange(SPOTS.size).reshape(SPOTS.shape) == 7, 65535, SHADES.astype("u2")
                )
            ),
            "outlier",
        ),
    ],
)
def test_a_doubtful_default_gets_a_note_whose_advice_works(make, word):
    name = make()
    (note,) = notes_of(name)
    assert word in note and (selected(name) != SPOTS).mean() > 0.1
    assert (selected(name, *advice_in(note)) != SPOTS).sum() < 3
    assert notes_of(name, *advice_in(note)) == []


def test_an_outlier_among_floats_gets_a_note():
    shades = SHADES + RANDOM.random(SPOTS.shape)
    shades[:2, :5] = -1e30
    assert "10 outliers" in notes_of(tiff(shades))[0]


@pytest.mark.parametrize("blur", [0, 1.5])
@pytest.mark.parametrize("level", [1, 100])
def test_noise_alone_gets_a_note(blur, level):
    shades = ndimage.gaussian_filter(RANDOM.poisson(level, (200, 200)) * 20.0, blur)
    assert "noise" in notes_of(tiff(shades.astype("u2")))[0]


@pytest.mark.parametrize("command", ["blobs", "path"])
def test_no_hint_advises_what_was_given(command):
    frame = np.pad(noise(9, 9), 20, constant_values=command == "blobs")
    for given, shades, advice in (
        ((), frame, "try --invert or --select dark"),
        (("--select", "dark"), ~frame, "try --invert"),
        (("--invert",), ~frame, "try without --invert"),
    ):
        (hint,) = answer(command, picture(shades * 255), *given, status=(0, 1))["notes"]
        assert re.search("try [^;]*", hint)[0] == advice


def test_the_hint_of_a_maze_is_only_for_a_way_round_one():
    run("generate", "maze", "maze.npy", "--size", "41,41")
    maze = np.pad(np.load("maze.npy"), 4, constant_values=True)
    for page in (maze, np.pad(maze, 25, constant_values=True)):
        assert "margin" in run("path", picture(page * 255)).stderr
    lake, channel = np.ones((2, 60, 60), bool)
    lake[9:50, 9:50] = channel[:20] = channel[30:] = False
    rocks = np.pad(noise(50, 50, 0.9), 2, constant_values=True)
    for grid, ends in (
        (lake, ()),
        (rocks, ("--to", "0,53")),
        (channel, ("--from", "25,0", "--to", "25,59")),
        (maze, ("--from", "top", "--to", "bottom")),
    ):
        assert run("path", picture(grid * 255), *ends).stderr == ""


def test_notes_are_in_the_json_even_when_quiet():
    done = run("path", saved(SPOTS | True), "--cut-corners", "--quiet", "--json")
    assert done.stderr == "" and '"notes":["--cut-corners does nothing' in done.stdout


@pytest.mark.parametrize(("compression", "is_doubted"), [("tiff_lzw", True), ("jpeg", False)])
def test_the_flat_blocks_of_a_jpeg_in_a_tiff_are_no_labels(compression, is_doubted):
    blocks = np.kron(np.random.default_rng(0).integers(0, 256, (12, 12)), np.ones((16, 16)))
    Image.fromarray(blocks.astype(np.uint8)).save("a.tif", compression=compression)
    assert any("--by" in note for note in answer("blobs", "a.tif")["notes"]) == is_doubted
