"""What is released stays. surface.txt lists it, and lines are only ever added to that file."""

import inspect
import re
from pathlib import Path
from typing import get_args

import bitgrid
import bitgrid.dask
import numpy as np
import tifffile
from helpers import EXAMPLES, answer, error, geotiff_tags, run, written

COMMANDS = [
    "path",
    "blobs",
    "quadtree",
    "routes",
    "sieve",
    "info",
    "convert",
    "generate",
    "judge",
    "stress",
]


def flags():
    for command in COMMANDS:
        for flag in re.findall(r"^ {2,10}(--[a-z-]+)", run(command, "--help").stdout, re.M):
            yield f"bitgrid {command} {flag}"


def choices():
    """The words that an option takes, as its help or its error lists them."""
    for command in COMMANDS:
        listed = re.findall(
            r"^ {2,10}(--[a-z-]+|[A-Z]+) ([a-z\d|-]+\|\S+)", run(command, "--help").stdout, re.M
        )
        yield from (
            f"bitgrid {command} {flag} {word}"
            for flag, words in listed
            for word in words.split("|")
        )
    exercises = error("judge", "?").split("one of ")[1].strip().split(", ")
    yield from (f"bitgrid judge {name}" for name in exercises)
    for kind in ("Side", "Direction", "Axis", "Feature", "BasicColumn"):
        yield from (f"{kind} {word}" for word in get_args(getattr(bitgrid._types, kind)))


def keys_and_columns_of(name, jobs):
    for command, *options in jobs:
        yield from (
            f"bitgrid {command} JSON {key}"
            for key in answer(command, name, *options, status=(0, 1))
        )
        for path in Path().glob("*.csv"):
            yield from (
                f"bitgrid {command} {path.stem} {name}"
                for name in path.read_text().split("\n")[0].split(",")
            )
            path.unlink()


def keys_and_columns_of_volumes():
    rock, table = EXAMPLES / "rock.tif", ("--table", "table.csv")
    jobs = (
        ("path", "--from", "front", "--to", "back", "--widest", *table),
        ("blobs", "--at", "0,0,0", "--features", "all", *table),
        ("quadtree", *table),
        ("routes", "--select", 0, "--cut", "cut.csv", *table),
        ("info",),
        ("convert", "b.npy"),
    )
    yield from keys_and_columns_of(rock, jobs)
    tifffile.imwrite("t.tif", np.ones((2, 5, 5), np.uint8), imagej=True, metadata={"axes": "TYX"})
    yield from keys_and_columns_of("t.tif", [("blobs", "--time", 0, *table)])
    yield from (f"bitgrid info JSON volume.{key}" for key in answer("info", rock)["volume"])
    totals = answer("blobs", rock, "--by", "value")["classes"][0]
    yield from (f"bitgrid blobs JSON classes.{key}" for key in totals)
    yield from (f"bitgrid.info()[{key}]" for key in bitgrid.info(rock))


def keys_and_columns():
    room = np.ones((9, 15), np.uint8)
    room[:4, 7] = room[5:, 7] = 0
    tifffile.imwrite("a.tif", room, extratags=geotiff_tags(nodata=9))
    written("a.scen", "version 1\n0 a 15 9 0 0 1 0 1\n")
    table = ("--table", "table.csv")
    jobs = (
        ("path", "--method", "dfs", *table),
        ("path", "--radius", 2),
        ("path", "--cost", "values", "--waypoints", "waypoints.csv"),
        ("path", "--from", "4,3", "--to", "4,11", "--radius", 2),
        ("path", "--scen", "a.scen", *table),
        ("blobs", "--at", "0,0", "--features", "all", "--intensity", "a.tif", *table),
        ("blobs", "--by", "value", "--within", "a.tif", "--intensity", "NAME=a.tif", *table),
        ("blobs", "--page", "all", *table),
        ("sieve", "c.tif", "--min-area", 2),
        ("quadtree", *table),
        ("routes", "--cut", "cut.csv", *table),
        ("info", "--page", 0, "--channel", 0),
        ("convert", "b.png"),
    )
    yield from keys_and_columns_of("a.tif", jobs)
    tifffile.imwrite(
        "b.tif", room, extratags=geotiff_tags(cell=(1, 1), corner=(0, 9), degrees=True)
    )
    yield from (f"bitgrid info JSON {key}" for key in answer("info", "b.tif"))
    totals = answer("blobs", "a.tif", "--by", "value")["classes"][0]
    yield from (f"bitgrid blobs JSON classes.{key}" for key in totals)
    tree = answer("quadtree", EXAMPLES / "maze.txt", "--code")
    yield from (f"bitgrid quadtree JSON {key}" for key in tree)
    yield from (f"bitgrid quadtree JSON levels.{key}" for key in tree["levels"][0])
    yield from (
        f"bitgrid stress JSON {key}"
        for key in re.findall(
            r'"(\w+)":', run("stress", "maze", "--json", "--", "true", status=1).stdout
        )
    )


def python_names(owner, name):
    yield name
    if inspect.isfunction(owner) or owner in (bitgrid.Grid, bitgrid.PathFinder):
        for argument in inspect.signature(owner).parameters.values():
            default = "" if argument.default is argument.empty else f"={argument.default!r}"
            keywords = (
                bitgrid._blob_options.Filters.__annotations__
                if argument.kind == argument.VAR_KEYWORD
                else [argument.name]
            )
            yield from (
                f"{name}({keyword}{default})"
                for keyword in keywords
                if keyword != "self" and keyword[0] != "_"
            )
        taken = inspect.signature(owner).parameters.values()
        in_order = [one.name for one in taken if one.kind == one.POSITIONAL_OR_KEYWORD]
        yield from (f"{name} takes {one} as argument {i}" for i, one in enumerate(in_order))
    if inspect.ismodule(owner):
        for member in owner.__all__:
            yield from python_names(getattr(owner, member), f"{name}.{member}")
    elif inspect.isclass(owner) and not issubclass(owner, Exception):
        for member in {*dir(owner), *getattr(owner, "__dataclass_fields__", ())}:
            if not member.startswith("_"):
                yield from python_names(getattr(owner, member, None), f"{name}.{member}")


def results():
    """The members of what is returned under no public name."""
    maze = bitgrid.generate("maze", (7, 7))
    written("a.scen", "0 a 7 7 0 0 1 0 1\n")
    for name, result, base in (
        ("label()", bitgrid.label(maze), tuple),
        ("measure()", bitgrid.measure(maze), dict),
        ("find_maze()", bitgrid.find_maze(maze), tuple),
        ("read_scenario()", bitgrid.read_scenario("a.scen", maze), tuple),
        ("Map.markers", bitgrid.from_array(maze).markers, tuple),
    ):
        own = set(dir(result)) - set(dir(base))
        yield from (f"bitgrid.{name}.{member}" for member in own if member[0] != "_")


def surface():
    tree = {f"bitgrid.Quadtree.{name}" for name in vars(bitgrid.quadtree([[1]])) if name[0] != "_"}
    return {
        *flags(),
        *keys_and_columns(),
        *keys_and_columns_of_volumes(),
        *choices(),
        *results(),
        *tree,
        *python_names(bitgrid, "bitgrid"),
        *python_names(bitgrid.dask, "bitgrid.dask"),
    }


def test_no_public_name_goes_and_none_comes_unlisted():
    promised, present = (
        set(Path(__file__).with_name("surface.txt").read_text().splitlines()),
        surface(),
    )
    # An argument that had to be given may gain a default.
    kept = present | {re.sub(r"=.*\)$", ")", name) for name in present}
    assert sorted(promised - kept) == [], "these are promised to users"
    assert sorted(present - promised) == [], "if these are meant to be public for good, list them"
