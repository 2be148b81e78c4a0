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
from helpers import COMMAND, EXAMPLES, ROOT, noise, written
from PIL import Image

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def make_a_users_files():
    shutil.copytree(EXAMPLES, "examples")
    Path("masks").mkdir()
    shutil.copy("examples/masks/1.png", "masks/a_cp_masks.png")
    shutil.copy("examples/nuclei/1.png", "masks/a.png")
    shutil.copy("examples/nuclei/2.png", "spots.png")
    rock = (np.random.default_rng(0).random((20, 20, 20)) < 0.3).astype(np.uint8) * 255
    tifffile.imwrite(
        "embryo.tif",
        np.stack([rock // 2 + noise(20, 20), rock // 2], 1),
        imagej=True,
        metadata={"axes": "ZCYX"},
    )
    Path("slices").mkdir()
    for number, plane in enumerate(rock):
        Image.fromarray(plane).save(f"slices/{number}.png")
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
            done = shell(line)
            assert done.returncode == 0, line
            assert page.name != "recipes.md" or done.stderr == "", line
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
        headings = linked.read_text().lower().replace("'", "") if anchor else ""
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in headings.replace("-", " ")
