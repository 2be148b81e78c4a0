"""Runs the command under test, which BITGRID_COMMAND names, and makes small inputs."""

import json
import os
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = os.environ.get("BITGRID_COMMAND", str(ROOT / "build/release/bitgrid"))
EIGHT = np.ones((3, 3))

not_sanitized = pytest.mark.skipif(
    "release" not in Path(COMMAND).parent.name, reason="a sanitizer changes memory and time"
)


def run(*arguments, stdin="", status=0, limits=None, **options):
    def set_limits():
        for name, value in limits.items():
            resource.setrlimit(getattr(resource, name), (value, value))

    done = subprocess.run(
        [COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
        preexec_fn=set_limits if limits else None,
        **options,
    )
    assert done.returncode in ([status] if isinstance(status, int) else status), (
        done.stderr + done.stdout[:2000]
    )
    return done


def answer(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def error(*arguments, **options):
    """The one line of a run that must be refused."""
    done = run(*arguments, status=2, **options)
    assert done.stdout == ""
    assert done.stderr.startswith("bitgrid: ") and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def selected(path, *options):
    run("convert", path, "selected.npy", *options)
    return np.load("selected.npy")


def cells(text):
    """A grid from rows parted by /, in which 1 and . are selected."""
    return np.array([[symbol in "1." for symbol in row] for row in text.split("/")])


def noise(rows, cols, density=0.5, seed=0):
    return np.random.default_rng(seed).random((rows, cols)) < density


def classes(rows, cols, count=4, grain=1, seed=0):
    """Values from 0 below `count`, in patches of about `grain` cells across."""
    random = np.random.default_rng(seed)
    coarse = random.integers(0, count, (rows // grain + 2, cols // grain + 2), np.int32)
    r, c = np.indices((rows, cols)) + random.integers(0, (grain + 1) // 2, (2, rows, cols))
    return coarse[r // grain, c // grain]


def saved(array, name="grid.npy"):
    np.save(name, array)
    return name


def written(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def png(rows, cols, lines, colour_type=0):
    """An 8-bit PNG of lines that are already filtered."""

    def chunk(kind, data):
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", cols, rows, 8, colour_type, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(lines)) + chunk(b"IEND", b"")
    )


def peak_memory(*arguments):
    """The JSON answer, and the most MiB that the command held."""
    done = subprocess.run(
        ["time", "-f", "%M", COMMAND, *map(str, arguments), "--json"],
        capture_output=True,
        text=True,
        check=True,
    )
    return json.loads(done.stdout), int(done.stderr.split()[-1]) / 1024


def geotiff_tags(cell=(30, 30), corner=(1000, 9000), nodata=None, degrees=False):
    keys = [1024, 0, 1, 2, 2048, 0, 1, 4326] if degrees else [1024, 0, 1, 1, 3076, 0, 1, 9001]
    tags = [
        (33550, "d", 3, (*cell, 0)),
        (33922, "d", 6, (0, 0, 0, *corner, 0)),
        (34735, "H", 12, (1, 1, 0, 2, *keys)),
    ]
    return tags if nodata is None else [*tags, (42113, "s", 0, str(nodata))]


def discs(shape, centres, radius, sides=1):
    cells = np.moveaxis(np.indices(shape), 0, -1) * sides
    return np.any([np.linalg.norm(cells - centre, axis=-1) <= radius for centre in centres], axis=0)


def grain(shape, spread=3):
    return np.random.default_rng(1).normal(0, spread, shape)


PAIR = discs((40, 70), [(20, 20), (20, 42)], 13)
