"""Puts a run's tables into docs/performance.md, and their medians into a chart and the README."""

import importlib.metadata
import os
import platform
import re
from pathlib import Path

import bitgrid
import matplotlib.pyplot as plt
from harness import MEDIANS, Table

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"
PEERS = [
    "numpy",
    "opencv-python-headless",
    "connected-components-3d",
    "bioimage-cpp",
    "rasterio",
    "scipy",
    "scikit-image",
    "pyastar2d",
    "tcod",
    "ortools",
    "dijkstra3d",
    "dask",
    "dask-image",
]
README = PAGE.parent.parent / "README.md"
# The table whose first column of ratios is meant, the work, and the peer.
HEADLINES = [
    ("label-8", "labels", "the faster of OpenCV and cc3d"),
    ("measure", "areas, boxes and centroids", "OpenCV"),
    ("features", "with perimeter, axes and intensity", "scikit-image"),
    ("by-value", "patches of every class", "cc3d, the fastest of three peers"),
    ("by-label", "a label image's table", "cc3d"),
    ("outlines", "outlines", "rasterio"),
    ("sieve", "the sieve", "rasterio"),
    ("find-path", "one path, 8 moves", "the faster of pyastar2d and tcod"),
    ("scenarios", "a Moving AI scenario, with preparation", "JPS2"),
    ("routes", "the route count", "OR-tools or SciPy"),
    ("volume-26", "labels of a volume", "cc3d"),
    ("volume-measure", "a volume's table", "cc3d"),
    ("volume-distances", "distances in a volume", "dijkstra3d"),
    ("volume-routes", "routes through a volume", "OR-tools"),
]


def machine() -> Table:
    table = Table("machine", ["part", "version"])
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [
        platform.machine()
    ]
    table.add("CPU", f"{cpu[0]}, {len(os.sched_getaffinity(0))} cores, {bitgrid.vector_target()}")
    table.add(
        "system",
        f"{platform.freedesktop_os_release()['PRETTY_NAME']}, Python {platform.python_version()}",
    )
    table.add("peers", ", ".join(f"{name} {importlib.metadata.version(name)}" for name in PEERS))
    return table


def pattern_of(name: str) -> re.Pattern[str]:
    return re.compile(rf"(<!-- {name} -->\n)((?:\|.*\n)*)")


def publish(table: Table, page: Path = PAGE) -> None:
    text, found = pattern_of(table.name).subn(
        lambda old: old[1] + table.markdown(), page.read_text()
    )
    if not found:
        raise SystemExit(f"{page} has no place marked <!-- {table.name} -->")
    page.write_text(text)


def publish_headlines() -> None:
    """They are read from the page, since a run may have rewritten only some of its tables."""
    table = Table("headlines", ["Work", "Beside", "Times as fast", "Least", "Most"], word_columns=2)
    for name, work, peer in HEADLINES:
        medians = pattern_of(name).findall(PAGE.read_text())[0][1].partition(MEDIANS)[2]
        if found := re.search(r"([\d.,]+)×\*\* \(([\d.,]+) to ([\d.,]+)\)", medians):
            table.add(work, peer, *found.groups())
    publish(table, README)
    draw_chart([list(map(str, row)) for row in table.rows])


def draw_chart(rows: list[list[str]]) -> None:
    chart, axes = plt.subplots(figsize=(9, 0.6 + len(rows) / 2), layout="constrained")
    for place, (_, _, *texts) in enumerate(rows):
        middle, least, most = (float(text.replace(",", "")) for text in texts)
        axes.plot(
            [least, most], [place, place], color="#9ecae1", linewidth=5, solid_capstyle="butt"
        )
        axes.plot(middle, place, "o", color="#0072b2")
        axes.annotate(
            f"{texts[0]}×", (middle, place), (0, 6), textcoords="offset points", ha="center"
        )
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set_yticks(range(len(rows)), [f"{work}\nbeside {peer}" for work, peer, *_ in rows])
    axes.set(xscale="log", ylim=(len(rows) - 0.5, -0.7), xlabel="times as fast: median and range")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.spines[["top", "right"]].set_visible(False)
    chart.savefig(PAGE.with_name("performance.png"), dpi=110)
