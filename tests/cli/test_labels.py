"""The command on labels and classes."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, classes, error, geotiff_tags, run, saved, written
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import measure

TOUCHING = np.kron([[0, 1, 2, 0], [0, 0, 900, 1]], np.ones((6, 6))).astype(np.uint16)


def test_a_folder_of_masks_with_their_pictures():
    for folder in ("masks", "raw"):
        Path(folder).mkdir()
    light = np.arange(TOUCHING.size, dtype=np.uint16).reshape(TOUCHING.shape)
    for name in ("a", "b"):
        Image.fromarray(TOUCHING).save(f"masks/{name}.png")
        Image.fromarray(light).save(f"raw/{name}.png")
        saved(TOUCHING, f"raw/{name}.npy")
    images = ("--intensity", "dapi=raw/{name}.png", "--intensity", '"x"=raw/{name}.npy')
    outputs = ("--table", "all.csv", "--outlines", "{name}.geojson", "--labels", "{name}.tif")
    done = run("blobs", *images, "masks", "--by", "label", "--features", "all", *outputs)
    table = pd.read_csv("all.csv")
    assert (
        table.label.tolist() == table['"x"_max'].tolist() == [1, 2, 900] * 2 and done.stderr == ""
    )
    assert np.allclose(table.dapi_std[:3], ndimage.standard_deviation(light, TOUCHING, [1, 2, 900]))
    features = json.loads(Path("b.geojson").read_text())["features"]
    rows = table[3:].iloc[:, 1:].to_dict("records")
    assert [each["properties"] for each in features] == [pytest.approx(row) for row in rows]
    assert [each["geometry"]["type"] for each in features] == ["MultiPolygon", "Polygon", "Polygon"]
    assert np.array_equal(tifffile.imread("a.tif"), TOUCHING)


def test_classes_with_their_totals_and_units():
    values = classes(40, 50, 5, 3).astype(np.uint8)
    tifffile.imwrite("a.tif", values, extratags=geotiff_tags(nodata=4))
    assert "--by value" in error("blobs", "a.tif")
    options = ("--world-min-area", 4500, "--features", "perimeter", "--table", "a.csv")
    found = answer("blobs", "a.tif", "--by", "value", *options)
    table = pd.read_csv("a.csv")
    areas = np.bincount(measure.label(values * (values != 4)).ravel())[1:]
    assert table.area.tolist() == areas[areas >= 5].tolist()
    totals = table.groupby("value").area.agg(count="size", area="sum").reset_index()
    assert found["classes"] == totals.to_dict("records")
    assert found["fraction"] == table.area.sum() / (values != 4).sum()
    assert np.allclose(table.world_perimeter, 30 * table.perimeter)
    assert list(table)[-4:] == ["perimeter", "world_unit", "value", "world_perimeter"]
    assert [
        row["value"]
        for row in answer("blobs", "a.tif", "--by", "value", "--select", "0..1")["classes"]
    ] == [0, 1]


def test_colours_palettes_and_letters_have_values():
    def values_in(name):
        return [row["value"] for row in answer("blobs", name, "--by", "value")["classes"]]

    Image.fromarray(np.array([[[1, 0, 0], [0, 0, 1], [0, 0, 0]]], np.uint8)).save("a.png")
    assert values_in("a.png") == [1, 0x010000]
    indexed = Image.fromarray(np.array([[0, 1, 3]], np.uint8), "P")
    indexed.putpalette([255, 255, 255, 0, 0, 0, 9, 9, 9, 0, 0, 0])
    indexed.save("b.png")
    assert values_in("b.png") == [1, 3]
    assert values_in(written("c.txt", "RRGB\nRG.B\n")) == list(map(ord, "BGR"))
    assert answer("blobs", "c.txt", "--by", "value", "--select", "0..66")["area"] == 3
    assert values_in(written("d.csv", f"0,{2**64 - 1}\n{2**64 - 2},0\n")) == [2**64 - 2, 2**64 - 1]


def test_a_file_that_streams_gives_the_same_as_its_array():
    values = np.tile(classes(150, 1000, 5, 40).astype(np.int64), (8, 8))
    assert values.nbytes > 1 << 26
    options = (
        "--by",
        "value",
        "--fill-holes",
        "--min-area",
        9,
        "--features",
        "holes,feret",
        "--table",
    )
    run("blobs", saved(values, "wide.npy"), "--intensity", "wide.npy", *options, "a.csv")
    run("blobs", saved(values.astype(np.uint8)), "--intensity", "grid.npy", *options, "b.csv")
    pd.testing.assert_frame_equal(pd.read_csv("a.csv"), pd.read_csv("b.csv"), rtol=1e-12)
    for name in ("wide", "grid"):
        run("sieve", f"{name}.npy", f"{name}-out.npy", "--min-area", 9)
    assert np.array_equal(np.load("wide-out.npy"), np.load("grid-out.npy"))


def test_a_flood_from_a_point_in_the_world():
    heights = np.array([[5, 9, 1], [2, 9, 1], [3, 9, 9]], np.float32)
    tifffile.imwrite("dem.tif", heights, extratags=geotiff_tags())
    flood = ("blobs", "dem.tif", "--select", "<4")
    assert answer(*flood, "--world-touching", "1010,8950", "--mask", "a.npy")["fraction"] == 2 / 9
    assert np.argwhere(np.load("a.npy")).tolist() == [[1, 0], [2, 0]]
    assert answer(*flood, "--touching", "top", "--touching", "1,2")["count"] == 1
    assert answer(*flood, "--touching", "top", "--touching", "bottom")["count"] == 0
    assert "is not selected" in run(*flood, "--touching", "0,0").stderr
    assert "off the map" in error(*flood, "--world-touching", "-5,0")
    assert "outside the grid" in error(*flood, "--touching", "0,3")


def test_parents_and_every_channel():
    colours = np.dstack([TOUCHING % 256, TOUCHING * 0 + 7, TOUCHING * 0, TOUCHING * 0 + 255])
    Image.fromarray(colours.astype(np.uint8)).save("x=1.png")
    saved(np.ones_like(TOUCHING))
    within = ("--within", saved(TOUCHING, "cells.npy"), "--intensity-channel", "all")
    run(
        "blobs",
        "grid.npy",
        *within,
        "--intensity",
        "x=1.png",
        "--intensity",
        "b=x=1.png",
        "--table",
        "a.csv",
    )
    row = pd.read_csv("a.csv").iloc[0]
    assert (row.parent, row.channel0_max, row.b_channel1_mean) == (1, 132, 7)
    assert row.index[-1] == "b_channel2_std"
    run("blobs", "x=1.png", "--select", "nonzero", "--intensity-channel", "all", "--table", "b.csv")
    assert pd.read_csv("b.csv").channel1_min.tolist() == [7]
    run("blobs", "x=1.png", "--channel", 1, "--within", "x=1.png", "--table", "c.csv")
    assert pd.read_csv("c.csv").parent.tolist() == [0x000700]


def test_images_that_are_probably_the_wrong_ones():
    Image.fromarray(TOUCHING).save("a_masks.png")
    Image.fromarray(classes(*TOUCHING.shape, 4000).astype(np.uint16)).save("a.png")
    job = (
        "blobs",
        "a_masks.png",
        "--by",
        "label",
        "--table",
        "{name%_masks}{name%x}{names}.csv",
        "--intensity",
    )
    assert "{name%_masks}" in run(*job, "{name}.png").stderr
    assert run(*job, "{name%_masks}.png").stderr == "" and Path("aa_masks{names}.csv").exists()
    assert "as in a photograph" in run("blobs", "a.png", "--by", "label").stderr
    assert "'./{name}.tif'" in error(*job, ".")
    tifffile.imwrite("pages.tif", np.stack([TOUCHING] * 2))
    assert "--intensity-page" in error(*job, "pages.tif")
    for name, east in (("here.tif", 0), ("near.tif", 10), ("far.tif", 20)):
        tifffile.imwrite(name, TOUCHING, extratags=geotiff_tags(corner=(east, 0)))
    job = ("blobs", "here.tif", "--by", "label", "--table", "a.csv")
    assert run(*job, "--within", "near.tif").stderr == ""
    assert (
        run(*job, "--within", "far.tif", "--intensity", "far.tif").stderr.count("another place")
        == 2
    )


def test_lengths_in_one_table_have_one_unit():
    for name, unit in (("a.tif", "mm"), ("b.tif", "um")):
        tifffile.imwrite(
            name,
            np.ones((2, 3), np.uint8),
            imagej=True,
            resolution=(0.5, 0.5),
            metadata={"unit": unit},
        )
    run("blobs", "a.tif", "b.tif", "--features", "edge_count", "--table", "a.csv")
    assert pd.read_csv("a.csv").world_edge_length.tolist() == pytest.approx([20, 0.02])


def drawing():
    large = Image.new("L", (800, 800))
    for i in range(5):
        ImageDraw.Draw(large).ellipse((150 * i, 100 * i, 150 * i + 140, 100 * i + 300), 255)
    return np.asarray(large.resize((200, 200), Image.LANCZOS))


@pytest.mark.parametrize(
    ("values", "like_labels"),
    [
        (TOUCHING, True),
        (np.pad(TOUCHING, 1500), True),
        (np.where(TOUCHING > 2, 255, TOUCHING).astype(np.uint8), True),
        (
            measure.label(classes(300, 300, 9, 2).repeat(5, 0).repeat(5, 1)[:600, :600]).astype(
                np.uint16
            ),
            True,
        ),
        ((TOUCHING > 0).astype(np.uint8) * 255, False),
        (classes(99, 99, 3).astype(np.uint8), False),
        (classes(99, 99, 4000).astype(np.uint16), False),
        ((np.indices((99, 800))[1] // 4).astype(np.uint8), False),
        (drawing(), False),
    ],
)
@pytest.mark.parametrize("options", [(), ("--select", "nonzero")])
def test_only_what_looks_like_labels_gets_the_hint(values, like_labels, options):
    Image.fromarray(values).save("a.png")
    assert ("--by label" in str(answer("blobs", "a.png", *options)["notes"])) == like_labels
    assert not like_labels or answer("blobs", "a.png", "--by", "label")["notes"] == []


def test_real_masks_get_the_hint_and_real_pictures_do_not(real):
    def hinted(folder):
        lines = run("blobs", real / folder, "--json", status=(0, 2)).stdout.splitlines()
        return {"--by label" in str(json.loads(line)["notes"]) for line in lines}

    assert hinted("nuclei/labels") == {True} and hinted("nuclei/images") == hinted("masks") == {
        False
    }
    lines = run("blobs", real / "nuclei/labels", "--by", "label", "--json").stdout.splitlines()
    assert sum(json.loads(line)["count"] for line in lines) == 2329


def test_mistakes_name_their_file_and_write_nothing():
    saved(np.array([[1, 0.25]]))
    assert "grid.npy: the cell at 0,1 holds 0.25" in error("blobs", "grid.npy", "--by", "label")
    saved(np.ones((2, 2)), "other.npy")
    for option in ("--within", "--intensity"):
        assert "other.npy: the " in error(
            "blobs", "grid.npy", option, "other.npy", "--table", "a.csv"
        )
        assert "is an input" in error(
            "blobs", "grid.npy", option, "other.npy", "--labels", "other.npy"
        )
    twice = ("--intensity", "a=grid.npy") * 2
    assert "both give a_mean" in error("blobs", "grid.npy", *twice, "--table", "a.csv")
    assert ".geojson" in error("blobs", "grid.npy", "--outlines", "a.shp")
    assert "no labels" in error("blobs", "grid.npy", "--by", "value", "--explain", "a.html")
    tifffile.imwrite("a.tif", np.ones((2, 2), np.uint8), extratags=geotiff_tags())
    outputs = ("--outlines", "a.geojson", "--table", "a.csv")
    assert "a.tif: its outlines cannot" in error("blobs", "a.tif", *outputs)
    assert {path.name for path in Path().iterdir()} == {"grid.npy", "other.npy", "a.tif"}
    run("blobs", "a.tif", *outputs, "--cell-size", 1)
