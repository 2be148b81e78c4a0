"""Includes point one way."""

import re

import pytest
from helpers import ROOT

CORE = "base simd grid morphology generate blobs path quadtree routes textbook"
LAYERS = [*CORE.split(), "files", "formats", "select", "map", "export", "draw"]


def includes(folder):
    """Each source under a folder, with each header that it names."""
    found = [
        (source, header)
        for source in (ROOT / folder).rglob("*.[ch]pp")
        for header in re.findall(r'^#include ["<](.+)[">]', source.read_text(), re.M)
    ]
    assert found
    return found


def test_every_folder_of_src_has_its_place_in_the_order():
    assert {folder.name for folder in (ROOT / "src").iterdir()} == set(LAYERS)


def test_a_layer_includes_only_itself_and_those_below():
    for place, layer in enumerate(LAYERS):
        for source, header in includes(f"src/{layer}"):
            assert not header.startswith((*(f"{up}/" for up in LAYERS[place + 1 :]), "../")), source


@pytest.mark.parametrize("folder", ["include", "cli", "python/src"])
def test_the_public_headers_and_the_front_ends_never_reach_into_src(folder):
    for source, header in includes(folder):
        assert not header.startswith(tuple(f"{part}/" for part in [*LAYERS, "src", ".."])), source
