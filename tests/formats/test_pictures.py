import csv

import numpy as np
import pytest
import tifffile
from helpers import answer, error, noise, png, run, saved, selected, written
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps
from skimage.filters import threshold_otsu

GRID = noise(45, 70)
BYTES = GRID.astype(np.uint8) * 255


@pytest.mark.parametrize(
    "form",
    [
        "1.png",
        "L.png",
        "P.png",
        "LA.png",
        "RGB.png",
        "RGBA.png",
        "I;16.png",
        "1.pbm",
        "L.pgm",
        "RGB.ppm",
        "1.bmp",
        "P.bmp",
        "RGB.bmp",
        "P.gif",
        "1.tif",
        "P.tif",
        "RGBA.tif",
        "CMYK.tif",
        "F.tif",
        "L.jpg",
        "RGB.jpg",
        "CMYK.jpg",
    ],
)
def test_one_grid_in_every_picture_format(form, tmp_path):
    options = {"quality": 100} if form.endswith("jpg") else {}
    Image.fromarray(BYTES).convert(form.split(".")[0]).save(form, **options)
    (tmp_path / form).rename("no extension")
    assert np.array_equal(selected("no extension"), GRID)


@pytest.mark.parametrize("compression", ["group3", "group4", "packbits", "tiff_lzw"])
def test_fax_tiffs(compression):
    Image.fromarray(GRID).save("a.tif", compression=compression)
    assert np.array_equal(selected("a.tif"), GRID)


@given(
    st.sampled_from(["?", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8"]),
    st.sampled_from([None, "lzw", "zlib", "zstd"]),
    st.sampled_from([{}, {"tile": (16, 32)}, {"rowsperstrip": 7}]),
    st.sampled_from("<>"),
    st.booleans(),
    st.booleans(),
    st.sampled_from([1, 3]),
)
def test_tiff_layouts(dtype, compression, layout, order, big, white, threads):
    data = (white != GRID).astype(dtype)
    photometric = "miniswhite" if white else "minisblack"
    tifffile.imwrite(
        "a.tif",
        data,
        compression=compression,
        byteorder=order,
        bigtiff=big,
        photometric=photometric,
        **layout,
    )
    assert np.array_equal(selected("a.tif", "--threads", threads), GRID)
    assert np.array_equal(selected("a.tif", "--select", "1"), data != 0)


@pytest.mark.parametrize(
    "options",
    [{"planarconfig": "separate"}, {"compression": "jpeg", "compressionargs": {"level": 100}}],
)
def test_rgb_tiffs(options):
    tifffile.imwrite(
        "a.tif",
        np.stack([BYTES] * 3, 0 if "planarconfig" in options else 2),
        photometric="rgb",
        **options,
    )
    assert np.array_equal(selected("a.tif"), GRID)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_orientation_applies(name, orientation):
    image = Image.fromarray(BYTES)
    image.getexif()[274] = orientation
    if name == "a.jpg":
        image.save(name, exif=image.getexif(), quality=100)
    else:
        tifffile.imwrite(name, BYTES, extratags=[(274, "H", 1, orientation)])
    assert np.array_equal(selected(name), np.asarray(ImageOps.exif_transpose(image)) > 127)


def test_plain_pnm():
    text = " ".join(str(int(cell)) for cell in GRID.flat)
    assert np.array_equal(
        selected(written("a", f"P1 # wide\n70 45\n{text.replace(' ', '')}")), ~GRID
    )
    assert np.array_equal(selected(written("a", f"P2\n70 45\n1\n{text}")), GRID)
    assert np.array_equal(
        selected(written("a", f"P3 70 45 9 {text.replace('0', '0 0 0').replace('1', '9 9 9')}")),
        GRID,
    )


@given(
    st.sampled_from(["?", "u1", "i2", "u4", "i8", "f2", "f4", "f8", "g", "c8", "c16"]),
    st.sampled_from("<>"),
    st.sampled_from("CF"),
)
def test_npy_of_any_type_and_order(dtype, order, memory):
    assert np.array_equal(selected(saved(GRID.astype(order + dtype, order=memory))), GRID)


@given(
    st.integers(1, 70),
    st.integers(1, 140),
    st.sampled_from([".png", ".tif", ".pbm"]),
    st.integers(0, 99),
)
def test_what_is_written_reads_back_here_and_in_pillow(rows, cols, extension, seed):
    grid = noise(rows, cols, seed=seed)
    run("convert", saved(grid), "a" + extension)
    assert np.array_equal(np.asarray(Image.open("a" + extension)), grid)
    assert np.array_equal(selected("a" + extension), grid)


def test_selections():
    values = np.arange(256, dtype=np.uint8).reshape(16, 16)
    Image.fromarray(values).save("a.png")
    expected = {
        "0": 1,
        "41,42": 2,
        "10..20": 11,
        ">128": 127,
        ">=128": 128,
        "<3": 3,
        "<=3": 4,
        "nonzero": 255,
        "#070707": 1,
    }
    assert {spec: selected("a.png", "--select", spec).sum() for spec in expected} == expected
    assert np.array_equal(selected("a.png", "--select", "dark"), values <= threshold_otsu(values))
    assert answer("blobs", "a.png")["selection"] == "light (> 127, Otsu's threshold)"
    assert "--select" in error("blobs", "a.png", "--select", "bright")


@pytest.mark.parametrize(("shade", "count"), [(0, 0), (1, 4), (255, 4)])
def test_a_lone_shade_is_selected_unless_it_is_black(shade, count):
    Image.new("L", (2, 2), shade).save("a.png")
    assert selected("a.png").sum() == count


def test_opaque_is_light_where_only_alpha_varies():
    Image.fromarray(np.dstack([BYTES * 0] * 3 + [BYTES])).save("a.png")
    assert np.array_equal(selected("a.png"), GRID)


def test_nan_is_never_selected():
    name = saved(np.array([[np.nan, 0, 2]]))
    assert selected(name).tolist() == [[False, False, True]]
    assert selected(name, "--invert").tolist() == [[False, True, False]]


def test_a_page_can_be_chosen():
    tifffile.imwrite("a.tif", np.stack([GRID, ~GRID]), photometric="minisblack")
    assert "--page" in error("sieve", "a.tif", "b.tif", "--min-area", 2)
    assert np.array_equal(selected("a.tif", "--page", 1), ~GRID)
    assert "2D or 3D" in error("blobs", saved(np.zeros((2, 2, 2, 2))))
    assert "pickle" in error("blobs", saved(np.array([[None]])))


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.pgm", "a.jpg", "a.bmp", "a.gif", "a.npy"])
def test_a_cut_off_file_is_refused(name, tmp_path):
    saved(GRID, name) if name == "a.npy" else Image.fromarray(BYTES).save(name)
    whole = (tmp_path / name).read_bytes()
    for size in (12, len(whole) // 2, len(whole) * 9 // 10):
        assert name in error("blobs", written(name, whole[:size]))


def test_limits_are_checked_before_any_work():
    assert "--max-cells" in error("blobs", written("a.png", png(10**6, 10**6, bytes(99))))
    assert "a.png" in error("blobs", written("a.png", png(200000, 200000, bytes(99))))
    assert "--max-cells" in error("blobs", saved(GRID), "--max-cells", 100)


def samples_of(path):
    if path.suffix.startswith(".tif"):
        with tifffile.TiffFile(path) as tiff:
            page = tiff.pages[0]
            data = page.asarray()
            return np.moveaxis(data, 0, -1) if page.axes.startswith("S") else data
    return np.asarray(ImageOps.exif_transpose(Image.open(path)))


def test_the_formats_own_files_match_pillow_and_tifffile(real):
    paths = [path for path in (real / "formats").glob("*/*") if path.parent.name != "licences"]
    assert paths
    for path in paths:
        theirs = samples_of(path)
        ours = answer("info", path)
        shade = theirs[..., 0] if theirs.ndim == 3 else theirs
        low = ours["min"] if ours["channels"] == 1 else 0
        stored = (
            ours["channels"] == (theirs.shape[2] if theirs.ndim == 3 else 1)
            and answer("info", path, "--channel", 0)["max"] == shade.max()
        )
        if stored and theirs.dtype != bool:
            threshold = (low + float(shade.max())) // 2 if shade.max() > 1 else shade.mean()
            got, expected = (
                selected(path, "--page", 0, "--channel", 0, "--select", f">{threshold}"),
                shade > threshold,
            )
        else:
            image = ImageOps.exif_transpose(Image.open(path))
            grey = (
                np.asarray(image)
                if image.mode.startswith("I")
                else np.asarray(
                    Image.alpha_composite(
                        Image.new("RGBA", image.size, "white"), image.convert("RGBA")
                    ).convert("L")
                )
            )
            got = selected(path, "--page", 0, "--select", "light")
            expected = grey >= grey[got].min()
        assert (got != expected).mean() <= (
            0.02 if ours["channels"] > 1 or "jp" in path.name else 0
        ), path


def test_the_real_masks_give_their_known_answers(real):
    for row in csv.DictReader((real / "masks/answers.csv").read_text().splitlines()):
        for connectivity in (4, 8):
            found = answer(
                "blobs",
                real / "masks" / row["file"],
                "--select",
                row["select"],
                "--connectivity",
                connectivity,
            )
            expected = [
                "rows",
                "cols",
                "selected",
                f"count_{connectivity}",
                f"largest_{connectivity}",
            ]
            assert [
                found[key] for key in ("rows", "cols", "selected", "count", "largest_area")
            ] == [int(row[key]) for key in expected]


@pytest.mark.parametrize("photometric", ["minisblack", "miniswhite"])
@pytest.mark.parametrize(("kind", "white"), [("u4", 2**32 - 1), ("i2", 32767), ("f4", 1)])
def test_a_colour_selects_the_same_greys_in_wide_types(kind, white, photometric):
    greys = np.arange(256).reshape(16, 16)
    tifffile.imwrite("a.tif", (greys / 255 * white).astype(kind), photometric=photometric)
    shades = greys if photometric == "minisblack" else 255 - greys
    for colour, grey in ("#000000", 0), ("#808080", 128), ("#ffffff", 255), ("#ff0000", -1):
        assert np.array_equal(selected("a.tif", "--select", colour), shades == grey)
