import json
import subprocess
from pathlib import Path

import bitgrid
import numpy as np
import pandas as pd
import pytest
import tifffile
from helpers import answer, error, noise, run, saved, written

ONES = np.ones((2, 2), np.uint8)


def test_microscope_files_give_a_cell_size_and_print_resolution_does_not():
    ones = np.ones((2, 2), np.uint8)
    tifffile.imwrite("imagej.tif", ones, imagej=True, resolution=(4, 2), metadata={"unit": "um"})
    tifffile.imwrite(
        "ome.tif", ones, ome=True, metadata={"PhysicalSizeX": 0.25, "PhysicalSizeY": 0.5}
    )
    tifffile.imwrite("print.tif", ones, resolution=(300, 300))
    for name in ("imagej.tif", "ome.tif"):
        assert [answer("info", name)[key] for key in ("cell_width", "cell_height")] == [0.25, 0.5]
    assert "cell_width" not in answer("info", "print.tif")


def test_each_axis_has_its_own_unit():
    sizes = {"PhysicalSizeX": 500, "PhysicalSizeXUnit": "nm", "PhysicalSizeY": 0.25}
    tifffile.imwrite("a.tif", np.ones((2, 2), np.uint8), ome=True, metadata=sizes)
    assert answer("info", "a.tif")["cell_height"] == pytest.approx(250)


def test_an_ome_description_that_is_not_xml_gets_a_note():
    description = '<OME><Description>x < 5</Description><Pixels PhysicalSizeX="0.5"/></OME>'
    tifffile.imwrite("a.tif", np.ones((2, 2), np.uint8), description=description, metadata=None)
    assert "not valid XML at byte" in run("info", "a.tif").stderr


def imagej_file(properties, resolution=(2, 2), unit=1, name="a.tif"):
    description = f"ImageJ=1.54f\n{properties}\n"
    tifffile.imwrite(
        name,
        ONES,
        description=description,
        metadata=None,
        resolution=resolution,
        resolutionunit=unit,
    )
    return name


def cell_of(*arguments):
    found = answer("info", *arguments)
    return found.get("cell_height"), found.get("cell_width"), found.get("unit")


@pytest.mark.parametrize(
    ("tags", "cell"),
    [
        (("unit=um", (20000, 10000), 3), (1, 0.5, "µm")),
        (("unit=cm", (2, 2), 3), (0.5, 0.5, "cm")),
        ((r"unit=\u00C5",), (0.5, 0.5, "Å")),
        (("unit=A",), (0.5, 0.5, "Å")),
        ((r"unit=\u03BCm",), (0.5, 0.5, "µm")),
        (("unit=microns\nyunit=mm",), (500, 0.5, "µm")),
        (("unit=pixel",), (None, None, None)),
    ],
)
def test_units_as_imagej_means_them_here_and_in_a_mask(tags, cell):
    run("convert", imagej_file(*tags), "mask.tif")
    assert cell_of("a.tif") == cell_of("mask.tif") == cell


def test_a_calibration_of_values_gets_a_note():
    (signed,) = answer("info", imagej_file("cf=0\nc0=-32768.0\nc1=1.0\nvunit=Gray Value"))["notes"]
    assert "stored × 1 - 32768" in signed
    assert "stored" in answer("info", imagej_file("cf=21\nvunit=OD"))["notes"][0]


def test_each_ome_image_has_its_own_cell_size():
    with tifffile.TiffWriter("a.tif", ome=True) as tiff:
        tiff.write(
            np.stack([ONES] * 2), metadata={"axes": "ZYX", "PhysicalSizeX": 2, "PhysicalSizeY": 3}
        )
        tiff.write(ONES)
        tiff.write(ONES, metadata={"PhysicalSizeX": 4, "PhysicalSizeXUnit": "nm"})
    sizes = [cell_of("a.tif", "--page", page) for page in range(4)]
    assert sizes == [(3, 2, "µm"), (3, 2, "µm"), (None, None, None), (4, 4, "nm")]


def test_an_ome_file_of_a_set_takes_the_image_that_it_holds():
    images = "".join(
        f'<o:Image><o:Pixels PhysicalSizeX="{i}"><o:TiffData IFD="0"><o:UUID>id{i}</o:UUID>'
        "</o:TiffData></o:Pixels></o:Image>"
        for i in (1, 2, 3)
    )
    tifffile.imwrite(
        "a.tif", ONES, description=f'<o:OME UUID="id2">{images}</o:OME>', metadata=None
    )
    assert cell_of("a.tif") == (2, 2, "µm")


@pytest.mark.parametrize(
    ("text", "cell"),
    [("0.5", (0.5, 0.5, "")), ("5e-1um", (0.5, 0.5, "µm")), ("2,0.5 mm", (2, 0.5, "mm"))],
)
def test_a_given_cell_size_may_be_oblong_and_have_a_unit(text, cell):
    assert cell_of(saved(ONES), "--cell-size", text) == cell
    place = bitgrid.read("grid.npy", cell_size=text).transform
    assert (place.cell_height, place.cell_width, place.unit) == cell
    assert bitgrid.read("grid.npy", cell_size=cell[:2]).transform.coefficients == place.coefficients


@pytest.mark.parametrize("text", ["0", "-1um", "um", "2,0.5,0.5um", "1,", "3 furlongs", "nan"])
def test_a_bad_cell_size_is_refused(text):
    assert "--cell-size" in error("blobs", saved(ONES), f"--cell-size={text}")
    with pytest.raises(ValueError, match="not a cell size"):
        bitgrid.read("grid.npy", cell_size=text)


def test_one_table_has_the_first_files_unit():
    Path("in").mkdir()
    for name, unit, cells_in_it in (("a", "um", 2), ("b", "nm", 0.002), ("c", "furlong", 1)):
        imagej_file(f"unit={unit}", (cells_in_it, cells_in_it), name=f"in/{name}.tif")
    done = run("blobs", "in", "--table", "a.csv", "--json")
    table = pd.read_csv("a.csv", dtype=str, keep_default_na=False)
    assert table.world_area.tolist() == ["1", "1", ""]
    assert table.world_unit.tolist() == ["µm", "µm", ""]
    assert "c.tif: warning: its unit, furlong, cannot be converted" in done.stderr
    counts = run("blobs", "in", "--world-min-area", 2, "--json").stdout.splitlines()
    assert [json.loads(line)["count"] for line in counts] == [0, 0, 1]


IMAGEJ = Path("/usr/share/java/ij.jar")
OPEN_IN_IMAGEJ = """
public class Open {
  public static void main(String[] names) {
    for (String name : names) {
      ij.ImagePlus image = new ij.io.Opener().openImage(name);
      ij.measure.Calibration cell = image.getCalibration();
      StringBuilder line = new StringBuilder();
      for (int plane = 1; plane <= image.getNSlices(); ++plane) {
        ij.process.ImageProcessor cells = image.getStack().getProcessor(plane);
        for (int i = 0; i < cells.getPixelCount(); ++i) line.append(cells.getf(i)).append(' ');
      }
      line.append(cell.pixelDepth + " " + cell.pixelHeight + " " + cell.getUnit());
      System.out.println(line);
    }
  }
}
"""


@pytest.mark.slow
def test_imagej_opens_masks_and_labels():
    if not IMAGEJ.exists():
        pytest.skip("ImageJ is not installed")
    dots = np.zeros((1501, 1403), bool)
    dots[::4, ::4] = True
    size = ("--cell-size", "2,0.5nm")
    run("blobs", saved(dots), *size, "--mask", "mask.tif", "--labels", "wide.tif")
    run("blobs", saved(noise(45, 70, 0.2)), *size, "--labels", "labels.tif")
    dots = dots[:1500].reshape(5, 300, -1)
    size = ("--cell-size", "7,2,0.5nm")
    run(
        "blobs",
        saved(dots),
        *size,
        "--by",
        "label",
        "--mask",
        "3D mask.tif",
        "--labels",
        "3D labels.tif",
    )
    dots[1::2] = False
    run("blobs", saved(dots), *size, "--labels", "3D wide.tif")
    run("path", saved(np.ones((3, 4, 5))), *size, "--distances", "3D distances.tif")
    names = ["mask.tif", "wide.tif", "labels.tif"]
    names += [f"3D {name}" for name in [*names, "distances.tif"]]
    command = [
        "java",
        "-Djava.awt.headless=true",
        "-cp",
        IMAGEJ,
        written("Open.java", OPEN_IN_IMAGEJ),
    ]
    lines = subprocess.check_output([*command, *names], text=True).splitlines()
    assert [tifffile.imread(name).dtype for name in names] == [
        bool,
        np.int32,
        np.uint16,
        np.uint8,
        np.int32,
        np.uint16,
        np.float32,
    ]
    for name, line in zip(names, lines, strict=True):
        *values, depth, height, unit = line.split()
        expected = tifffile.imread(name).ravel() * (255 if name == "mask.tif" else 1)
        assert np.array_equal(np.array(values, np.float32), expected.astype(np.float32))
        assert (depth, height, unit) == ("7.0" if "3D" in name else "1.0", "2.0", "nm")
