"""Reading files beside OpenCV and NumPy, and a whole job beside tifffile with SciPy."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import bitgrid
import cv2
import numpy as np
import tifffile
from harness import Input, Setting, Table, agree, beside, ms, race
from inputs import smooth
from PIL import Image

SCIPY_JOB = """
import sys, numpy as np, tifffile
from scipy import ndimage
labels, count = ndimage.label(tifffile.imread(sys.argv[1]) == int(sys.argv[2]), np.ones((3, 3)))
rows, cols = np.nonzero(labels)
own = labels[rows, cols]
area = np.bincount(own)[1:]
boxes = [(r.start, c.start, r.stop, c.stop) for r, c in ndimage.find_objects(labels)]
centres = [np.bincount(own, places)[1:] / area for places in (rows, cols)]
table = np.c_[np.arange(count) + 1, area, boxes, centres[0], centres[1]]
np.savetxt(sys.argv[3], table, "%.10g", ",")
"""


def reading(setting: Setting) -> Iterator[Table]:
    table = Table("reading")
    grid = smooth(8192, 0.4)
    grey = grid.astype(np.uint8) * 255
    Image.fromarray(grid).save(setting.scratch / "1-bit.png")
    Image.fromarray(grey).save(setting.scratch / "8-bit.png")
    Image.fromarray(grid).save(setting.scratch / "G4.tif", compression="group4")
    tifffile.imwrite(setting.scratch / "plain.tif", grey)
    tifffile.imwrite(setting.scratch / "LZW.tif", grey, compression="lzw")
    tifffile.imwrite(setting.scratch / "Deflate.tif", grey, compression="zlib", tile=(512, 512))
    np.savetxt(setting.scratch / "spaced.txt", grid[:2048, :2048], "%d")
    cv2.setNumThreads(1)
    for name in (
        "1-bit.png",
        "8-bit.png",
        "G4.tif",
        "plain.tif",
        "LZW.tif",
        "Deflate.tif",
        "spaced.txt",
    ):
        path, text = str(setting.scratch / name), name.endswith(".txt")
        ours = partial(bitgrid.read, path, select="filled" if text else None)
        theirs = (
            partial(np.loadtxt, path, np.uint8)
            if text
            else partial(cv2.imread, path, cv2.IMREAD_UNCHANGED)
        )
        agree(np.array_equal(ours(), theirs() != 0), name)
        own, other, every = race(partial(ours, threads=1), theirs, ours)
        figures = {
            **beside(own, {"NumPy" if text else "OpenCV": other}),
            "all threads ms": ms(every),
        }
        table.add(Input("text" if text else "picture", name), figures)
    yield table


def file_to_table(setting: Setting) -> Iterator[Table]:
    table = Table("file-to-table")

    def run(*command: object) -> float:
        done = subprocess.run(
            ["time", "-f", "%M", *map(str, command)], capture_output=True, check=True
        )
        return int(done.stderr.split()[-1]) / 1024

    for path in setting.files("landcover*.tif"):
        values = bitgrid.info(path)["values"]
        commonest = max(values, key=values.get)
        mine, its = setting.scratch / "ours.csv", setting.scratch / "theirs.csv"
        ours = partial(
            run,
            setting.command,
            "blobs",
            path,
            "--select",
            commonest,
            "--table",
            mine,
            "--threads",
            1,
        )
        theirs = partial(run, sys.executable, "-c", SCIPY_JOB, path, commonest, its)
        own, other = race(ours, theirs, seconds=5)
        agree(
            np.allclose(
                np.loadtxt(mine, delimiter=",", skiprows=1, usecols=range(8)),
                np.loadtxt(its, delimiter=","),
            ),
            path.name,
        )
        figures = {**beside(own, {"SciPy": other}), "MiB": ours(), "SciPy MiB": theirs()}
        table.add(Input("real", path.name), figures)
    yield table
