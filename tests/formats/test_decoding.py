"""Forms of BMP, GIF, PNG and TIFF that decoders get wrong."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import rasterio
import tifffile
from helpers import answer, error, geotiff_tags, noise, png, run, selected, written
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, PngImagePlugin

GRID = noise(9, 13)
BYTES = GRID.astype(np.uint8) * 255


def bmp(bits, pixels, header=40, coding=0, masks=(), palette=b"", gap=0):
    if header == 12:
        fields = struct.pack("<IHHHH", 12, 13, 9, 1, bits)
    else:
        fields = struct.pack("<IiiHHI20x", header, 13, 9, 1, bits, coding)[:header]
        fields = (fields + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    start = 14 + len(fields) + len(palette) + gap
    return b"BM" + struct.pack("<I4xI", 0, start) + fields + palette + bytes(gap) + pixels


def padded_rows(array):
    return b"".join(row.tobytes() + bytes(-row.nbytes % 4) for row in array[::-1])


def runs(white):
    """Each row as three plain cells, and then runs of one."""
    rows = []
    for row in GRID[::-1].astype(np.uint8):
        plain = bytes([*row[:3], 0]) if white == 1 else bytes([row[0] << 4 | row[1], row[2] << 4])
        rows.append(b"\0\3" + plain + b"".join(bytes([1, cell * white]) for cell in row[3:]))
    return b"\0\0".join(rows) + b"\0\1"


BITS, TWO_COLOURS = padded_rows(np.packbits(GRID, axis=1)), bytes(4) + b"\xff\xff\xff\0"
WORDS = padded_rows(GRID.astype("<u4") * 0xFFFFFF)
BMPS = {
    "OS/2": bmp(1, BITS, header=12, palette=bytes(3) + b"\xff" * 3),
    "OS/2, version 2": bmp(1, BITS, header=16, palette=TWO_COLOURS),
    "a gap before the cells": bmp(1, BITS, palette=TWO_COLOURS, gap=2000),
    "a palette beside colours": bmp(24, padded_rows(BYTES.repeat(3, 1)), palette=bytes(64)),
    "fields in the header": bmp(32, WORDS, 56, 3, (0xFF0000, 0xFF00, 0xFF, 0)),
    "fields after it": bmp(
        16, padded_rows(GRID.astype("<u2") * 0xFFFF), 40, 3, (0xF800, 0x7E0, 31)
    ),
    "alpha that is unused": bmp(32, WORDS, 124, 3, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
    "a fourth byte that is no alpha": bmp(32, padded_rows(GRID.astype("<u4") * 0x80FFFFFF)),
    "runs of bytes": bmp(8, runs(1), coding=1, palette=TWO_COLOURS),
    "runs of half bytes": bmp(4, runs(0x11), coding=2, palette=TWO_COLOURS),
}


@pytest.mark.parametrize("form", BMPS)
def test_every_bmp_header_and_coding(form):
    assert np.array_equal(selected(written("a.bmp", BMPS[form])), GRID)
    assert "cut off" in error("info", written("a.bmp", BMPS[form][:-9]))


@pytest.mark.parametrize("disposal", [1, 2, 3])
@pytest.mark.parametrize("interlace", [False, True])
def test_gif_frames_leave_behind_what_they_say(disposal, interlace):
    frames = np.zeros((5, 30, 40), np.uint8)
    for i, frame in enumerate(frames):
        frame[2 * i : 2 * i + 20, 5 * i : 5 * i + 17] = noise(20, 17, seed=i) * 255
    first, *rest = map(Image.fromarray, frames)
    first.save("a.gif", save_all=True, append_images=rest, disposal=disposal, interlace=interlace)
    with Image.open("a.gif") as theirs:
        for page in range(5):
            theirs.seek(page)
            shown = np.asarray(theirs.convert("RGBA"))
            white = (shown[..., 0] == 255) & (shown[..., 3] == 255)
            assert np.array_equal(selected("a.gif", "--page", page, "--select", "#ffffff"), white)


def test_a_gif_that_is_cut_off_in_a_later_frame_gives_the_earlier_ones():
    Image.fromarray(BYTES).save("a.gif", save_all=True, append_images=[Image.fromarray(~BYTES)])
    written("a.gif", Path("a.gif").read_bytes()[:-9])
    assert np.array_equal(selected("a.gif"), GRID)
    assert "pages from 1 on" in run("info", "a.gif").stderr
    assert "cut off" in error("info", "a.gif", "--page", 1)


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize("cols", [1, 7, 8, 9, 10, 16, 17, 26, 301])
def test_png_filters_on_flat_and_busy_rows(channels, cols):
    rng = np.random.default_rng(cols)
    shape = (600, 1 + cols * channels)
    busy = rng.choice([0, 0.01, 0.05, 0.3, 1], (600, 1))
    lines = rng.integers(0, 256, shape, np.uint8) * (rng.random(shape) < busy)
    lines[:, 0] = rng.choice(5, 600, p=[0.2, 0.1, 0.1, 0.1, 0.5])
    written("a.png", png(600, cols, lines.tobytes(), colour_type=channels - 1))
    with Image.open("a.png") as theirs:
        values = np.atleast_3d(theirs)
    for channel in range(channels):
        ours = selected("a.png", "--channel", channel, "--select", "<128")
        assert np.array_equal(ours, values[..., channel] < 128)


def test_a_png_may_have_any_number_of_texts():
    texts = PngImagePlugin.PngInfo()
    for i in range(3000):
        texts.add_text(f"key{i}", "value")
    Image.fromarray(BYTES).save("a.png", pnginfo=texts)
    assert np.array_equal(selected("a.png"), GRID)


@given(
    st.sampled_from(["u1", "i2", "u4", "i8", "f2", "f4", "f8"]),
    st.booleans(),
    st.sampled_from("<>"),
    st.sampled_from([{}, {"tile": (16, 32)}, {"rowsperstrip": 7}]),
    st.sampled_from(["contig", "separate"]),
)
def test_deflate_with_each_predictor(dtype, predictor, order, layout, planes):
    data = np.random.default_rng(0).integers(0, 120, (45, 70, 3)).astype(dtype)
    tifffile.imwrite(
        "a.tif",
        data if planes == "contig" else np.moveaxis(data, 2, 0),
        compression="zlib",
        predictor=2 if predictor and dtype == "i8" else predictor,
        byteorder=order,
        photometric="rgb",
        planarconfig=planes,
        **layout,
    )
    assert np.array_equal(selected("a.tif", "--channel", 1, "--select", "<60"), data[..., 1] < 60)


def tiff_of_strip(strip, shape):
    tifffile.imwrite(
        "a.tif", iter([strip]), shape=shape, dtype="u1", compression="zlib", rowsperstrip=shape[0]
    )
    return "a.tif"


@pytest.mark.parametrize("shape", [(60, 70), (4200, 4200)], ids=["whole", "row by row"])
def test_damaged_deflate_is_refused(shape):
    data = np.zeros(shape, np.uint8)
    data[-9:, -13:] = GRID
    sound, longer = zlib.compress(data), zlib.compress(b"\0" + data.tobytes())
    assert answer("info", tiff_of_strip(sound, shape))["selected"] == GRID.sum()
    for damaged in (longer[:-4] + sound[-4:], sound[:-1] + bytes([sound[-1] ^ 1]), sound[:-6]):
        assert "corrupt in row" in error("blobs", tiff_of_strip(damaged, shape))


def test_deflate_that_lacks_only_a_zero_byte_is_refused():
    sound = zlib.compress(bytes([255, 0, 0, 0]))
    assert sound[-1] == 0 and answer("info", tiff_of_strip(sound, (2, 2)))["selected"] == 1
    assert "corrupt in row" in error("blobs", tiff_of_strip(sound[:-1], (2, 2)))


def write_with_gdal(data, **options):
    rows, cols = data.shape
    with rasterio.open("a.tif", "w", "GTiff", cols, rows, 1, dtype=data.dtype, **options) as out:
        out.write(data, 1)


@pytest.mark.parametrize("bits", [2, 7, 12, 17, 24, 31])
@pytest.mark.parametrize("order", ["little", "big"])
def test_odd_widths_as_gdal_writes_them(bits, order):
    data = GRID.astype(np.min_scalar_type(2**bits - 1)) * 2
    write_with_gdal(data, nbits=bits, endianness=order, transform=rasterio.Affine.scale(2, -2))
    assert np.array_equal(selected("a.tif", "--select", 2), GRID)


def test_blocks_that_are_left_out_are_zero_but_a_short_list_is_damage():
    data = np.zeros((64, 64), np.uint8)
    data[:9, :13] = GRID
    write_with_gdal(data, sparse_ok=True, tiled=True, blockxsize=16, blockysize=16)
    assert np.array_equal(selected("a.tif"), data != 0)
    assert "15 of its blocks" in run("info", "a.tif").stderr

    tifffile.imwrite("a.tif", data, rowsperstrip=8, extratags=geotiff_tags())
    with tifffile.TiffFile("a.tif") as tiff:
        places = [
            tiff.pages[0].tags[name].offset + 4 for name in ("StripOffsets", "StripByteCounts")
        ]
    content = bytearray(Path("a.tif").read_bytes())
    for place in places:
        content[place] -= 1
    assert "block 7" in error("blobs", written("a.tif", bytes(content)))
