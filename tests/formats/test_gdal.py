"""Nodata, places and coordinate systems, against GDAL and PROJ on seeded files."""

import pickle
import warnings
from pathlib import Path

import bitgrid
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import tifffile
from helpers import answer, error, geotiff_tags, noise, run, selected, written
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from rasterio import Affine
from rasterio.control import GroundControlPoint

GRID, VALID = noise(45, 70), noise(45, 70, 0.8, seed=1)
ONES = GRID.astype(np.uint8)
PLACE = Affine(30, 0, 500000, 0, -20, 4000000)


def raster(data, name="a.tif", driver="GTiff", mask=None, **options):
    bands = data.reshape(-1, *data.shape[-2:])
    options = {"transform": PLACE, "crs": "EPSG:32633", "dtype": data.dtype} | options
    with rasterio.open(
        name, "w", driver, bands.shape[2], bands.shape[1], len(bands), **options
    ) as out:
        out.write(bands)
        if mask is not None:
            out.write_mask(mask)
    return name


def assert_like_gdal(name, band=1):
    """In its nodata, its place and its selected cells. Returns the cells that are not nodata."""
    with warnings.catch_warnings(), rasterio.open(name) as theirs:
        warnings.simplefilter("ignore")
        channel = None if band is None else band - 1
        ours = bitgrid.read(name, select="nonzero", channel=channel)
        values = theirs.read(band or [1, 2, 3]).reshape(-1, *theirs.shape)
        masks = theirs.read_masks(band or [1, 2, 3]).reshape(values.shape)
        valid = masks.any(0) & ~np.isnan(values[0])
        assert np.array_equal(ours.valid, valid)
        assert np.array_equal(ours, valid & (values != 0).any(0))
        assert ours.transform.coefficients == pytest.approx(theirs.transform[:6], rel=1e-12)
    return valid


@given(
    st.sampled_from(["f4", "f8"]),
    st.sampled_from([-9999, 0, 1e-5, 0.1, 1e20, -1e38, -3.4e38, 3.4028234663852886e38, np.inf]),
    st.sampled_from([".6g", ".7g", ".12g", ".17g"]),
)
def test_floats_near_a_rounded_tag(dtype, nodata, digits):
    with np.errstate(all="ignore"):
        near = nodata * (1 + np.arange(-40, 41) * 3e-8)
        data = np.r_[near, 0, 1, np.nan, np.inf, -np.inf, 3.3e38, -3.3e38].astype(dtype)[None]
    tifffile.imwrite("a.tif", data, extratags=geotiff_tags(nodata=format(nodata, digits)))
    assert_like_gdal("a.tif")


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"])
def test_whole_numbers_at_the_ends_of_their_type(dtype):
    ends = np.iinfo(dtype)
    data = np.array([[ends.min, ends.min + 1, 1, 2, ends.max - 1, ends.max]], dtype)
    for nodata in (ends.min, ends.max, ends.max - 1):
        tifffile.imwrite("a.tif", data, extratags=geotiff_tags(nodata=nodata))
        assert assert_like_gdal("a.tif").sum() == 5


@pytest.mark.parametrize(
    ("dtype", "tag"),
    [("f8", "-1.79769313486232e+308"), ("f4", "-3.40283e+38"), ("f4", "-3.40282e+38")],
)
def test_the_lowest_float_is_nodata_however_it_is_rounded(dtype, tag):
    tifffile.imwrite(
        "a.tif", np.array([[1, np.finfo(dtype).min]], dtype), extratags=geotiff_tags(nodata=tag)
    )
    assert selected("a.tif").tolist() == [[True, False]]


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize("nodata", [None, 0])
def test_a_mask_inside_or_beside_goes_before_a_value(inside, nodata):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=inside):
        raster(ONES, mask=VALID, nodata=nodata, tiled=True, blockxsize=16, blockysize=16)
        with rasterio.open("a.tif", "r+") as tiff:
            tiff.build_overviews([2])
    assert Path("a.tif.msk").exists() != inside
    assert np.array_equal(assert_like_gdal("a.tif"), VALID)
    run("blobs", "a.tif", "--mask", "b.tif")
    assert np.array_equal(assert_like_gdal("b.tif"), VALID)


@pytest.mark.parametrize("dtype", ["u1", "u2"])
@pytest.mark.parametrize("nodata", [None, 1])
@pytest.mark.parametrize(("colours", "band"), [(1, 1), (3, 2), (3, None)])
def test_alpha_marks_nodata_unless_a_value_does(dtype, nodata, colours, band):
    data = np.stack([noise(45, 70, seed=i) for i in range(colours)] + [VALID * 7]).astype(dtype)
    raster(data, nodata=nodata, alpha="yes", photometric="rgb" if colours == 3 else "minisblack")
    assert np.array_equal(assert_like_gdal("a.tif", band), VALID) == (nodata is None)


@pytest.mark.parametrize("mode", ["LA", "RGBA", "L", "RGB", "P"])
def test_transparency_is_nodata_only_in_a_picture_that_has_a_place(mode):
    grey = Image.fromarray(np.where(VALID, ONES * 255, 51).astype(np.uint8))
    picture = grey.convert(mode)
    if "A" in mode:
        picture.putalpha(Image.fromarray(VALID))
    picture.save(
        "a.png", **({} if "A" in mode else {"transparency": (51,) * 3 if mode == "RGB" else 51})
    )
    assert np.asarray(bitgrid.read("a.png", select="nonzero").valid).all()
    written("a.pgw", "1\n0\n0\n-1\n5\n9\n")
    assert np.array_equal(assert_like_gdal("a.png", None if "RGB" in mode else 1), VALID)


@pytest.mark.parametrize(
    ("name", "sidecar"),
    [
        ("a.tif", "a.tfw"),
        ("a.tiff", "a.tiffw"),
        ("A.PNG", "A.PGW"),
        ("a.jpg", "a.jgw"),
        ("a.bmp", "a.wld"),
        ("a.gif", "a.gfw"),
    ],
)
def test_world_files(name, sidecar):
    Image.fromarray(ONES * 255).save(name, quality=100) if "jpg" in name else Image.fromarray(
        ONES * 255
    ).save(name)
    written(sidecar, "2,5\r\n0.5\r\n\r\n0.25\r\n-3\r\n1000.5\r\n9000\r\n")
    with rasterio.open(name) as theirs:
        assert answer("info", name)["transform"] == list(theirs.transform[:6]) != [1, 0, 0, 0, 1, 0]
    assert np.array_equal(selected(name), GRID)


def test_aux_xml_goes_before_the_tags_and_they_before_a_world_file():
    raster(ONES, nodata=0)
    written("a.tfw", "1\n0\n0\n-1\n5\n9\n")
    assert np.array_equal(assert_like_gdal("a.tif"), GRID)
    written(
        "a.tif.aux.xml",
        f"<PAMDataset><SRS>{pyproj.CRS(2263).to_wkt('WKT1_GDAL')}</SRS>"
        "<GeoTransform> 1e6, 2, 0.5, 2e5, 0.25, -3</GeoTransform><PAMRasterBand band='1'>"
        "<NoDataValue>1.0E+00</NoDataValue><Scale>0.5</Scale></PAMRasterBand></PAMDataset>",
    )
    assert np.array_equal(assert_like_gdal("a.tif"), ~GRID)
    found = answer("convert", "a.tif", "b.tif")
    assert found["unit"] == "US ft" and "stored × 0.5" in found["notes"][0]
    with rasterio.open("b.tif") as mask:
        assert mask.crs.to_epsg() == 2263


@pytest.mark.parametrize("sidecar", ["a.pgw", "a.png.aux.xml", "a.png.msk"])
def test_a_broken_sidecar_is_named(sidecar):
    Image.fromarray(GRID).save("a.png")
    written(sidecar, "<1 2 3")
    assert answer("blobs", "a.png")["notes"][0].startswith(f"ignored {sidecar}")


def test_a_file_that_is_written_beside_an_old_sidecar_gets_a_warning():
    written("b.tif.aux.xml", "<PAMDataset/>")
    assert "overridden by b.tif.aux.xml" in run("convert", raster(ONES), "b.tif").stderr
    with pytest.warns(match="overridden by b.tif.aux.xml"):
        bitgrid.write("b.tif", GRID)


def test_one_table_keeps_each_files_coordinates_and_says_so():
    raster(ONES[:1, :1] | 1, "feet.tif", crs="EPSG:2263")
    done = run("blobs", raster(ONES[:1, :1] | 1), "feet.tif", "--table", "a.csv")
    table = pd.read_csv("a.csv")
    assert table.world_area.tolist() == pytest.approx([600, 600 * (1200 / 3937) ** 2])
    assert table.world_x.tolist() == [500015] * 2 and "world_y are in NAD83" in done.stderr


def test_centres_and_a_negative_height_are_placed_as_gdal_does():
    with rasterio.open(raster(ONES), "r+") as tiff:
        tiff.update_tags(AREA_OR_POINT="Point")
    run("convert", "a.tif", "b.tif")
    tifffile.imwrite("c.tif", ONES, extratags=geotiff_tags(cell=(30, -30)))
    for name in ("a.tif", "b.tif", "c.tif"):
        assert_like_gdal(name)


@pytest.mark.parametrize(
    ("dtype", "nodata"),
    [("i2", -9999), ("f4", -9999), ("f4", np.nan), ("f4", np.finfo("f4").min), ("u1", None)],
)
def test_esri_ascii_grids_with_lines_of_any_length(dtype, nodata):
    data = np.where(VALID, GRID * 2.5, nodata or 0).astype(dtype)
    raster(data, "a.asc", "AAIGrid", nodata=nodata)
    valid = assert_like_gdal("a.asc")
    lines = Path("a.asc").read_text().upper().splitlines()
    words = " ".join(lines[-45:]).split()
    wrapped = [" ".join(words[i : i + 11]) for i in range(0, len(words), 11)]
    written("a.asc", "\ufeff" + "\r\n".join(lines[:-45] + wrapped))
    ours = bitgrid.read("a.asc")
    assert np.array_equal(ours.valid, valid) and np.array_equal(ours, GRID & VALID)
    assert (
        ours.transform.coefficients == PLACE[:6] and "UTM zone 33N" in bitgrid.info("a.asc")["crs"]
    )


HEADER = "ncols 3\nnrows 2\nxllcenter 10\nyllcenter 20\ncellsize 4\n"


def test_esri_ascii_with_centres_and_an_old_prj():
    assert_like_gdal(written("a.asc", HEADER + "0 1 0\n1 0 0\n"))
    written("a.prj", "Projection    GEOGRAPHIC\nDatum WGS84\nUnits DD\nParameters\n")
    assert answer("info", "a.asc")["unit"] == "degrees"
    written("a.prj", "Projection UTM\nZone 33\nDatum WGS84\nUnits METERS\n")
    assert answer("info", "a.asc")["unit"] == "m"
    written("a.prj", "Projection ALBERS\n")
    assert "ALBERS" in answer("info", "a.asc")["notes"][0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "0 1 0\n1 0\n", "end in row 1"),
        (HEADER + "0 1 0\n1 0 0\n1\n", "a.asc:8: there are more values"),
        (HEADER + "0 1 0\n1 x 0\n", "a.asc:7: 'x' is not a number"),
        (HEADER.replace("cellsize 4\n", "") + "0 1 0\n1 0 0\n", "no 'cellsize'"),
        (HEADER.replace("3", "30000") + "0 1 0\n", "too short"),
    ],
)
def test_a_bad_esri_ascii_grid_is_refused(text, words):
    assert words in error("blobs", written("a.asc", text))


SYSTEMS = [
    # The system, a corner and the side of a cell in it, and its unit.
    ("EPSG:4326", (10, 50, 0.01), "degrees"),
    ("EPSG:4267", (-100, 40, 0.01), "degrees"),
    ("EPSG:4807", (0, 54, 0.01), "grad"),
    ("+proj=longlat +a=3396190 +b=3376200", (0, 30, 0.01), "degrees"),
    ("EPSG:2263", (1e6, 2e5, 10), "US ft"),
    ("EPSG:2222", (7e5, 9e5, 10), "ft"),
    ("EPSG:3857", (1e6, 8.4e6, 10), "m"),
    ("EPSG:3413", (0, 0, 10), "m"),
    ("EPSG:3035", (4e6, 3e6, 10), "m"),
    ("EPSG:32633+5773", (5e5, 4e6, 10), "m"),
    ("ESRI:54009", (1e6, 6e6, 10), "m"),
    ("+proj=merc +lon_0=9 +y_0=3000000 +ellps=GRS80 +units=ft", (0, 3e7, 10), "ft"),
    ("+proj=eqc +datum=WGS84", (0, 5e6, 10), "m"),
]


def ground_area(crs, x, y, side):
    """Of one cell, in square metres."""
    corners = [x, x + side, x + side, x], [y, y, y - side, y - side]
    base = crs.geodetic_crs.to_2d()
    angles = pyproj.Transformer.from_crs(crs.to_2d(), base, always_xy=True).transform(*corners)
    degrees = np.degrees(np.array(angles) * base.axis_info[0].unit_conversion_factor)
    return abs(crs.get_geod().polygon_area_perimeter(*degrees)[0])


@pytest.mark.parametrize(("system", "cell", "unit"), SYSTEMS, ids=[row[0] for row in SYSTEMS])
@pytest.mark.parametrize("form", ["1.0", "1.1", "ESRI_PE", "prj"])
def test_units_ellipsoids_and_distortion(system, cell, unit, form):
    x, y, side = cell
    options = {"crs": system, "transform": Affine(side, 0, x, 0, -side, y)}
    if form == "prj":
        name = raster(np.ones((1, 1), np.uint8), "a.asc", "AAIGrid", **options)
    else:
        flavour = {"geotiff_keys_flavor" if form == "ESRI_PE" else "geotiff_version": form}
        name = raster(np.ones((1, 1), np.uint8), **options, **flavour)
    crs = pyproj.CRS(system)
    ground = ground_area(crs, *cell)
    factor = (
        1 if crs.is_geographic else ground / (side * crs.axis_info[0].unit_conversion_factor) ** 2
    )
    for source, mask in ((name, "b.tif"), ("b.tif", "c.tif")):
        found = answer("blobs", source, "--table", "a.csv", "--mask", mask)
        assert found["unit"].lower() == unit.lower()
        assert pd.read_csv("a.csv").world_area[0] == pytest.approx(
            ground if crs.is_geographic else side**2, rel=1e-6
        )
        said = [float(note.split(" times")[0].split()[-1]) for note in found["notes"]]
        assert said == ([] if abs(factor - 1) < 0.05 else [pytest.approx(factor, rel=0.01)])
    with rasterio.open("b.tif") as mask:
        assert ground_area(pyproj.CRS(mask.crs.to_wkt()), *cell) == pytest.approx(ground, rel=1e-6)


@pytest.mark.parametrize("value", [1e300, -1e300, 9e14, np.inf, np.nan, 1e-300, 0])
def test_damaged_numbers_in_a_systems_keys_leave_the_cells_readable(value):
    raster(ONES, crs="+proj=lcc +lat_1=40 +lat_2=50 +lon_0=9 +a=6000000 +rf=300")
    whole = Path("a.tif").read_bytes()
    with tifffile.TiffFile("a.tif") as tiff:
        tag = tiff.pages[0].tags["GeoDoubleParamsTag"]
    for start, count in ((i, n) for i in range(tag.count) for n in {1, tag.count - i}):
        damaged = bytearray(whole)
        np.frombuffer(damaged, "<f8", count, tag.valueoffset + 8 * start)[:] = value
        assert answer("blobs", written("b.tif", bytes(damaged)))["selected"] == GRID.sum()


def test_info_names_the_system_and_a_pickle_keeps_it():
    raster(ONES, crs="EPSG:4807", transform=Affine(0.01, 0, 0, 0, -0.01, 54))
    assert "system:    NTF (Paris) (EPSG:4807)\n" in run("info", "a.tif").stdout
    assert bitgrid.info("a.tif")["crs"] == answer("info", "a.tif")["crs"]
    first = bitgrid.read("a.tif")
    areas = [
        bitgrid.measure(m)["world_area"].tolist()
        for m in (first, pickle.loads(pickle.dumps(first)))
    ]
    assert areas[0] == areas[1]


def test_what_is_not_applied_gets_a_note():
    points = [GroundControlPoint(r, c, 10 * c, -10 * r) for r, c in ((0, 0), (0, 9), (9, 0))]
    found = answer("info", raster(ONES, "points.tif", transform=None, gcps=points))
    assert "control points" in found["notes"][0] and "transform" not in found
    with rasterio.open(raster(np.stack([ONES] * 2), "scaled.tif"), "r+") as tiff:
        tiff.scales, tiff.offsets = (1, 0.01), (0, -3)
    assert answer("info", "scaled.tif")["notes"] == []
    (note,) = answer(
        "blobs",
        raster(ONES),
        "--intensity",
        "scaled.tif",
        "--channel",
        0,
        "--intensity-channel",
        1,
        "--table",
        "a.csv",
    )["notes"]
    assert note.startswith("scaled.tif: its values stand for stored × 0.01 - 3")


@pytest.mark.slow
def test_a_streamed_raster_has_its_mask_on_every_pass():
    data = np.zeros((16500, 16500), np.uint8)
    data[-45:, -70:] = ONES
    valid = np.ones(data.shape, bool)
    valid[-45:, -70:] = VALID
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        raster(data, mask=valid, compress="deflate", zlevel=1)
    found = answer("blobs", "a.tif", "--min-area", 2, "--features", "holes", "--table", "a.csv")
    assert (
        pd.read_csv("a.csv").area.tolist()
        == bitgrid.measure(GRID & VALID, min_area=2)["area"].tolist()
    )
    assert found["selected"] == (GRID & VALID).sum()


def test_a_sidecars_nodata_that_is_no_number_leaves_the_files_own():
    band = "<PAMRasterBand band='1'><NoDataValue>none</NoDataValue></PAMRasterBand>"
    written("a.tif.aux.xml", f"<PAMDataset>{band}</PAMDataset>")
    tifffile.imwrite("a.tif", ONES, extratags=[(42113, "s", 0, "7")])
    found = answer("info", "a.tif")
    assert found["nodata"] == 7 and "is ignored" in found["notes"][0]
