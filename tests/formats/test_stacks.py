"""Volumes and series as microscopes, scanners and NumPy store them."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, error, run, saved, selected
from PIL import Image

SERIES = np.random.default_rng(0).integers(0, 200, (3, 5, 2, 9, 70), np.uint16)  # TZCYX
CUBE = SERIES[0, :, 0]
BRIGHT = ("--select", ">150")


def grey(name, array, **options):
    tifffile.imwrite(name, array, photometric="minisblack", **options)
    return name


@pytest.mark.parametrize(
    ("axes", "options"),
    [
        ("TZCYX", {"imagej": True}),
        ("TZCYX", {"imagej": True, "truncate": True, "byteorder": ">"}),
        ("CTZYX", {"ome": True, "compression": "zlib"}),
        ("ZCTYX", {"ome": True, "tile": (16, 16)}),
        ("ZTCYX", {}),
        ("TCZYX", {"truncate": True}),
    ],
)
def test_a_time_and_a_channel_are_chosen(axes, options):
    stored = SERIES.transpose(["TZCYX".index(axis) for axis in axes])
    grey("a.tif", stored, metadata={"axes": axes}, **options)
    assert "time series of 3" in error("blobs", "a.tif")
    assert "2 channels" in error("blobs", "a.tif", "--time", 2)
    assert "no time 3" in error("blobs", "a.tif", "--time", 3, "--channel", 0)
    assert np.array_equal(
        selected("a.tif", *BRIGHT, "--time", 2, "--channel", 1), SERIES[2, :, 1] > 150
    )
    assert np.array_equal(
        selected("a.tif", *BRIGHT, "--page", 7), stored.reshape(-1, 9, 70)[7] > 150
    )
    said = answer("info", "a.tif")
    assert [said[key] for key in ("axes", "times", "planes", "channels")] == [axes, 3, 5, 2]
    assert (said["max"], said["volume"]["max"]) == (SERIES[0, 0, 0].max(), CUBE.max())
    every = ("--time", "all", "--channel", 0, "--intensity-channel", "all")
    run("blobs", "a.tif", *BRIGHT, *every, "--table", "a.csv")
    sums = pd.read_csv("a.csv").groupby("time").channel1_sum.sum()
    assert sums.tolist() == [time[:, 1][time[:, 0] > 150].sum() for time in SERIES]


def test_ome_may_store_its_planes_in_any_order():
    data = "".join(f'<TiffData IFD="{4 - z}" FirstZ="{z}"/>' for z in range(5))
    sizes = 'PhysicalSizeX="2" PhysicalSizeZ="500" PhysicalSizeZUnit="nm"'
    text = (
        f'<OME><Image><Pixels SizeZ="5" DimensionOrder="XYZCT" {sizes}>{{}}</Pixels></Image></OME>'
    )
    grey("a.tif", CUBE[::-1], description=text.format(data), metadata=None)
    assert np.array_equal(selected("a.tif", *BRIGHT), CUBE > 150)
    assert answer("info", "a.tif")["cell_depth"] == 0.5
    grey(
        "a.tif", CUBE, description=text.format('<TiffData IFD="0" PlaneCount="3"/>'), metadata=None
    )
    assert "leaves out some planes" in error("blobs", "a.tif")


def test_time_is_never_depth_and_unnamed_axes_are_not_guessed():
    grey("a.tif", CUBE, imagej=True, metadata={"axes": "TYX", "spacing": 3, "unit": "um"})
    said = answer("blobs", "a.tif", "--time", 4, *BRIGHT)
    assert (said["time"], said["area"]) == (4, (CUBE[4] > 150).sum()) and "planes" not in said
    assert "does not name the axes" in error("blobs", grey("a.tif", SERIES[0]))
    assert "its axes are 'YXZ'" in error("blobs", grey("a.tif", CUBE, metadata={"axes": "YXZ"}))
    assert "does not name the axes" in answer("info", grey("a.tif", SERIES[0]))["notes"][0]


def test_arrays_that_follow_each_other_are_not_one_volume():
    for time in SERIES:
        grey("a.tif", time[:, 0], append=True, metadata={"axes": "ZYX"})
        grey("b.tif", time[:, 0], append=True, metadata={"axes": "TYX"})
    for plane in CUBE:
        grey("c.tif", plane, append=True)
    assert "several arrays" in answer("blobs", "a.tif", *BRIGHT)["notes"][0]
    assert "time series of 5" in error("blobs", "b.tif")
    for name in ("a.tif", "c.tif"):
        assert np.array_equal(selected(name, *BRIGHT), CUBE > 150)


def test_what_tifffile_makes_of_a_volume_by_default_is_named():
    assert "'axes': 'ZYX'" in error("blobs", grey("a.tif", CUBE, imagej=True))
    as_colours = {"photometric": "rgb", "planarconfig": "separate"}
    tifffile.imwrite("a.tif", CUBE[:3], metadata={"axes": "ZYX"}, **as_colours)
    assert "colours of one picture" in answer("blobs", "a.tif")["notes"][0]
    tifffile.imwrite("a.tif", CUBE > 150)
    assert "saves True as black" in run("quadtree", "a.tif").stderr
    assert np.array_equal(selected("a.tif", "--select", "dark"), CUBE > 150)


def test_ome_need_not_list_every_channel():
    text = """<OME><Image><Pixels SizeZ="5" SizeC="2" DimensionOrder="XYCZT">
        <Channel SamplesPerPixel="1"/></Pixels></Image></OME>"""
    grey("a.tif", SERIES[0], description=text, metadata=None)
    assert np.array_equal(selected("a.tif", *BRIGHT, "--channel", 1), SERIES[0, :, 1] > 150)
    said = answer("info", "a.tif", *BRIGHT, "--channel", 1)
    assert said["volume"]["selected"] == (SERIES[0, :, 1] > 150).sum()


def test_a_depth_that_is_not_given_gets_a_note():
    grey("a.tif", CUBE, ome=True, metadata={"axes": "ZYX", "PhysicalSizeX": 2})
    assert "as deep as they are wide" in answer("blobs", "a.tif", *BRIGHT)["notes"][0]
    grey("a.tif", CUBE, imagej=True, resolution=(4, 4), metadata={"axes": "ZYX", "unit": "um"})
    assert "no spacing" in answer("blobs", "a.tif", *BRIGHT)["notes"][0]
    assert "--cell-size" in error("blobs", "a.tif", "--cell-size", "1,2")


def test_pages_that_differ_make_no_volume_but_run_alone():
    with tifffile.TiffWriter("a.tif") as tiff:
        for page in (CUBE[0], CUBE[1], CUBE[2, 1:]):
            tiff.write(page, metadata=None)
    assert "page 2 has 8 rows and 70 columns" in error("blobs", "a.tif", "--mask", "b.tif")
    assert not Path("b.tif").exists()
    assert "no volume" in answer("info", "a.tif")["notes"][0]
    every = ("a.tif", "--page", "all", *BRIGHT)
    assert "{page}" in error("blobs", *every, "--mask", "b.npy")
    run("blobs", *every, "--mask", "{page}.npy", "--table", "a.csv")
    assert np.array_equal(np.load("2.npy"), CUBE[2, 1:] > 150)
    assert pd.read_csv("a.csv").groupby("page").area.sum()[1] == (CUBE[1] > 150).sum()
    for job in ("quadtree", "routes", "info"):
        lines = run(job, *every, "--json").stdout.splitlines()
        assert [(said["page"], said["rows"]) for said in map(json.loads, lines)] == [
            (0, 9),
            (1, 9),
            (2, 8),
        ]


def test_a_stack_of_one_directory_that_is_cut_off():
    grey("a.tif", CUBE, imagej=True, truncate=True, metadata={"axes": "ZYX"})
    Path("a.tif").write_bytes(Path("a.tif").read_bytes()[:-99])
    assert "cut off" in error("blobs", "a.tif")


def test_slices_go_by_number_and_must_be_alike():
    planes = SERIES.reshape(-1, 9, 70)[:12].astype(np.uint8)
    Path("scan").mkdir()
    for i, plane in enumerate(planes):
        Image.fromarray(plane).save(f"scan/s{i}.png")
    Path("scan/log.txt").write_text("kV=80")
    assert np.array_equal(selected("scan/", "--stack", *BRIGHT), planes > 150)
    names = sorted(Path("scan").glob("*.png"))
    run(
        "blobs",
        *names,
        "--stack",
        *BRIGHT,
        "--intensity",
        "scan",
        "--mask",
        "{name}.npy",
        "--table",
        "a.csv",
    )
    assert np.array_equal(np.load("scan.npy"), planes > 150)
    assert pd.read_csv("a.csv").intensity_sum.sum() == planes[planes > 150].sum()
    assert "--stack" in error("path", *names)
    Path("scan/s4.png").unlink()
    assert "'s5.png' follows 's3.png'" in run("quadtree", "scan", "--stack").stderr
    Image.fromarray(planes[0, :, 1:]).save("scan/s4.png")
    assert "'s4.png' has 9 rows and 69 columns" in error("blobs", "scan", "--stack")
    Image.fromarray(CUBE[0]).save("scan/s4.png")
    assert "uint16, not the uint8 of 's0.png'" in error("blobs", "scan", "--stack")


@pytest.mark.parametrize(
    ("names", "gap"),
    [
        ("z0.0 z0.25 z0.5 z0.75 z1.0", False),
        ("z-2um z-1um z0um z1um z2um", False),
        ("z-1.5 z-0.5 z0.5 z1.5 z10.5", True),
        ("s-1 s-2 s-3 s-4 s-5", False),
        ("s1.8 s1.9 s1.10 s1.11 s1.12", False),
        ("S1 s2 S3 s4 S5", False),
        ("a_z0_ch00 a_z1_ch00 a_z2_ch00 a_z7_ch00 a_z8_ch00", True),
        ("a b c d e", False),
    ],
)
def test_slices_go_as_people_name_them(names, gap):
    Path("scan").mkdir()
    for name, plane in zip(names.split(), CUBE, strict=True):
        grey(f"scan/{name}.tif", plane)
        Path(f"scan/{name}.csv").write_text("kV,80")
    assert np.array_equal(selected("scan", "--stack", *BRIGHT), CUBE > 150)
    assert ("not evenly" in run("quadtree", "scan", "--stack").stderr) == gap


def test_slices_give_their_cell_size_and_must_agree_on_it():
    Path("scan").mkdir()
    sizes = {"imagej": True, "metadata": {"spacing": 3, "unit": "um"}}
    for i, plane in enumerate(CUBE):
        grey(f"scan/{i}.tif", plane, resolution=(2, 2), **sizes)
    said = answer("info", "scan", "--stack", *BRIGHT)
    assert (said["cell_depth"], said["cell_width"], said["notes"]) == (3, 0.5, [])
    assert "cell_depth" not in answer("info", "scan/0.tif")
    grey("scan/4.tif", CUBE[4], resolution=(1, 1), **sizes)
    assert "'4.tif' has another cell size" in error("blobs", "scan", "--stack")
    assert answer("blobs", "scan", "--stack", "--cell-size", 1)["planes"] == 5


def test_mistakes_with_slices_and_bare_numbers_say_the_way_out():
    Path("scan").mkdir()
    names = [grey(f"scan/{i}.tif", plane) for i, plane in enumerate(CUBE)]
    assert "add --stack" in error("path", "scan")
    assert "add --stack" in error("blobs", "scan", "--connectivity", 6, "--draw", "a.png")
    assert "one folder" in error("blobs", "scan", "scan", "--stack")
    some = ("blobs", *names[:2], "--stack", "--table", "a.csv")
    assert "has 5 planes" in error(*some, "--intensity", "scan")
    run("blobs", "scan", "--stack", "--mask", "scan/mask.tif")
    assert "mask.tif: a slice must be flat" in error("blobs", "scan", "--stack")
    CUBE.tofile("a.raw")
    assert "--raw" in error("blobs", "a.raw")


def test_no_output_replaces_a_slice():
    Path("scan").mkdir()
    for i, plane in enumerate(CUBE):
        grey(f"scan/{i}.tif", plane)
    assert "scan/3.tif" in error("blobs", "scan", "--stack", "--mask", "scan/3.tif")


def test_raw_numbers_must_fill_the_file():
    CUBE.astype(">u2").tofile("a.raw")
    assert np.array_equal(selected("a.raw", "--raw", "5,9,70:uint16be", *BRIGHT), CUBE > 150)
    assert "has 6300 bytes, but 5 planes" in error("blobs", "a.raw", "--raw", "5,9,70:uint8")
    assert "PLANES,ROWS,COLS:TYPE" in error("blobs", "a.raw", "--raw", "5,9,70")


@pytest.mark.parametrize("order", "CF")
def test_npy_volumes_and_their_axes_of_length_one(order):
    for array in (CUBE, CUBE[None, :, None], CUBE[0, ..., None], CUBE.astype(">f8")):
        assert np.array_equal(selected(saved(np.asarray(array, order=order)), *BRIGHT), array > 150)
    assert "planes" not in answer("blobs", saved(CUBE[:1]))
    assert answer("blobs", saved(CUBE[:1]), "--connectivity", 6)["planes"] == 1
    assert "RGB" in error("blobs", saved(np.ones((5, 5, 3), np.uint8)))


def test_a_large_npy_in_fortran_order_is_turned_in_blocks():
    cells = np.random.default_rng(0).integers(0, 256, (300, 500, 470), np.uint8)
    assert np.array_equal(selected(saved(np.asfortranarray(cells)), *BRIGHT), cells > 150)


def test_raw_numbers_from_a_pipe_may_start_with_zeros():
    blobs = ("blobs", "-", "--raw", "2,10,10:uint8")
    assert answer(*blobs, stdin="\0" * 199 + "\1")["volume"] == 1
    assert "more than the 200 bytes" in error(*blobs, stdin="\0" * 1000)
    assert "zero bytes" in error("blobs", "-", stdin="\0" * 1000)


@pytest.mark.parametrize("option", ["--intensity", "--within"])
def test_no_output_replaces_a_slice_of_another_image(option):
    for folder in map(Path, ("cells", "other")):
        folder.mkdir()
        for number in range(2):
            tifffile.imwrite(folder / f"{number}.tif", np.ones((3, 5), np.uint8))
    before = Path("other/0.tif").read_bytes()
    blobs = ("blobs", "cells", "--stack", option, "other", "--table", "a.csv")
    assert "is an input" in error(*blobs, "--labels", "other/0.tif")
    assert Path("other/0.tif").read_bytes() == before
