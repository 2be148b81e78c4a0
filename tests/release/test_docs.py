"""The examples in the README and the docs run, and print what the pages show."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from helpers import COMMAND, EXAMPLES, ROOT, classes, geotiff_tags, noise, run, written
from PIL import Image

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def make_a_users_files():
    shutil.copytree(EXAMPLES, "examples")
    Path("images").mkdir()
    Image.fromarray(classes(200, 200, 256, 20).astype(np.uint8)).save("images/a.png")
    run("generate", "blobs", "rock.tif", "--size", "200,200", "--density", 0.2)
    run("generate", "maze", "maze.png", "--size", "41,41")
    place = geotiff_tags()
    place[2] = (34735, "H", 12, (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 5070))
    tifffile.imwrite("landcover.tif", noise(50, 50).astype(np.uint8) * 31 + 11, extratags=place)
    tifffile.imwrite("dem.tif", 1300 + 4 * np.indices((50, 50), np.float32)[0], extratags=place)
    tifffile.imwrite("friction.tif", 1 + classes(50, 50, 9) / 3, extratags=place)
    for folder, values in (("masks", classes(60, 60, 9, 12)), ("raw", classes(60, 60, 256))):
        Path(folder).mkdir()
        Image.fromarray(values.astype(np.uint8)).save(f"{folder}/a.png")
    shutil.copy("masks/a.png", "masks/a_cp_masks.png")
    shutil.copy("raw/a.png", "raw/a_cp_masks.png")
    rock = (np.random.default_rng(0).random((20, 20, 20)) < 0.3).astype(np.uint8) * 255
    tifffile.imwrite("sandstone.tif", rock)
    tifffile.imwrite(
        "embryo.tif",
        np.stack([rock // 2 + noise(20, 20), rock // 2], 1),
        imagej=True,
        metadata={"axes": "ZCYX"},
    )
    Path("slices").mkdir()
    for number, plane in enumerate(rock):
        Image.fromarray(plane).save(f"slices/{number}.png")
    Image.new("L", (240, 160), 254).save("warehouse.pgm")
    written(
        "warehouse.yaml",
        "image: warehouse.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
    )
    written("arena.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
    written("arena.map.scen", "version 1\n0 arena.map 2 1 0 0 1 0 1\n")


def shell(line):
    path = f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        line, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page):
    make_a_users_files()
    text = page.read_text()
    for line, shown in re.findall(r"```console\n\$ (.*?)\n(.*?)```", text, re.S):
        assert shell(line).stdout == shown
    for block in re.findall(r"```sh\n(.*?)```", text, re.S):
        for line in re.findall(r"^bitgrid .*", block, re.M):
            assert shell(line).returncode == 0, line
    python = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    assert (
        doctest.DocTestRunner()
        .run(doctest.DocTestParser().get_doctest(python, {}, page.name, None, 0))
        .failed
        == 0
    )
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower()
