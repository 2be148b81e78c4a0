import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import COMMAND, EXAMPLES, answer, error, noise, not_sanitized, run, saved, written


def test_a_failed_write_leaves_the_old_file():
    name = saved(noise(300, 300, 0.2))
    for option, out in (("--table", "old.csv"), ("--labels", "old.tif"), ("--draw", "old.png")):
        assert out in error(
            "blobs", name, option, written(out, "old"), limits={"RLIMIT_FSIZE": 2000}
        )
        assert Path(out).read_text() == "old"
    assert len(os.listdir()) == 4


def test_an_output_never_replaces_an_input():
    name = saved(noise(3, 3))
    os.symlink(name, "link.npy")
    assert "input" in error("convert", name, "./link.npy")
    assert "input" in error("blobs", name, "--table", name)
    assert "two outputs" in error("blobs", name, "--mask", "a.png", "--draw", "a.png")


def test_outputs_are_checked_before_the_input_is_read():
    assert "nowhere/a.csv" in error("blobs", "missing.png", "--table", "nowhere/a.csv")
    assert ".svg" in error("path", "missing.png", "--draw", "a.jpg")
    assert "missing.png" in error("routes", "missing.png")


def test_version_names_the_target_and_a_lower_one_can_be_forced():
    assert run("--version", env={"BITGRID_TARGET": "scalar"}).stdout.endswith("(scalar)\n")
    assert "BITGRID_TARGET" in error("--version", env={"BITGRID_TARGET": "abacus"})


@pytest.mark.parametrize("pattern", ["maze", "noise", "blobs"])
def test_generate_repeats_by_seed(pattern):
    for name, seed in (("a.npy", 1), ("b.npy", 1), ("c.npy", 2)):
        run("generate", pattern, name, "--size", "40,61", "--seed", seed)
    a, b, c = map(np.load, ("a.npy", "b.npy", "c.npy"))
    assert a.shape == (40, 61) and np.array_equal(a, b) and not np.array_equal(a, c)


@pytest.mark.parametrize("name", ["a.txt", "a.png"])
def test_a_generated_maze_can_be_solved(name):
    run("generate", "maze", name, "--size", "10,15")
    assert answer("path", name)["found"]


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    subprocess.run([COMMAND, *arguments], stdout=theirs, env=environment, check=True)
    return os.read(ours, 1 << 16)


def test_colour_on_a_terminal_unless_refused():
    assert b"\x1b[" in on_terminal("path", EXAMPLES / "maze.txt")
    assert b"\x1b[" not in on_terminal("path", EXAMPLES / "maze.txt", NO_COLOR="1")


@not_sanitized
def test_running_out_of_memory_is_a_message():
    limits = {"RLIMIT_AS": 2 << 30}
    assert "memory" in error("generate", "noise", "a.pbm", "--size", "200000,200000", limits=limits)
    assert "memory" not in error("path", written("a.pbm", "P4 200000 200000\n123"), limits=limits)
