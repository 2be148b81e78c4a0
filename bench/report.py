"""Puts the tables of a run into docs/performance.md, and draws its chart."""

import importlib.metadata
import os
import platform
import re
from pathlib import Path

import bitgrid
import matplotlib.pyplot as plt
from harness import Table

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"
PEERS = [
    "numpy",
    "opencv-python-headless",
    "connected-components-3d",
    "scipy",
    "scikit-image",
    "pyastar2d",
    "tcod",
    "ortools",
    "dask",
    "dask-image",
]
# The table, the row that starts so, which of its ratios, and the bar's name.
BARS = [
    ("label-8", "**geo", 0, "label, beside OpenCV or cc3d"),
    ("measure", "**geo", 0, "measure, beside OpenCV"),
    ("features", "**geo", 0, "shape and intensity, beside scikit-image"),
    ("find-path", "**geo", 0, "one path, beside pyastar2d or tcod"),
    ("scenarios", "**geo", 0, "a scenario, beside JPS2"),
    ("routes", "noise", 0, "route count, beside OR-tools"),
    ("dask", "smooth", 0, "chunked labels, beside dask-image"),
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


def publish(table: Table) -> None:
    page, found = pattern_of(table.name).subn(
        lambda old: old[1] + table.markdown(), PAGE.read_text()
    )
    if not found:
        raise SystemExit(f"{PAGE} has no place marked <!-- {table.name} -->")
    PAGE.write_text(page)


def draw_chart() -> None:
    bars = {}
    for name, start, index, title in BARS:
        rows = pattern_of(name).findall(PAGE.read_text())[0][1].splitlines()
        row = next((row for row in rows if row.startswith(f"| {start}")), "")
        if found := re.findall(r"([\d.,]+)×", row):
            bars[title] = found[index]
    chart, axes = plt.subplots(figsize=(8, 3), layout="constrained")
    drawn = axes.barh(
        list(bars),
        [float(text.replace(",", "")) - 1 for text in bars.values()],
        left=1,
        color="#0072b2",
    )
    axes.bar_label(drawn, [f"{text}×" for text in bars.values()], padding=3)
    axes.set(xscale="log", xlim=(1, 6000), xlabel="times as fast as the peer")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    chart.savefig(PAGE.with_name("performance.png"), dpi=110)
