"""Keeps every figure in docs/performance.csv, and sums it up in the docs, a chart and README.md."""

import csv
import importlib.metadata
import os
import platform
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from statistics import median

import bitgrid
import matplotlib.pyplot as plt
from harness import Table, figure
from summaries import HEADLINES, JOBS, Line

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"
FIGURES = PAGE.with_suffix(".csv")
RECIPE = PAGE.with_name("blobs.md")
README = PAGE.parent.parent / "README.md"
COLUMNS = ["run", "table", "kind", "input", "figure", "value"]
PEERS = [
    "numpy",
    "opencv-python-headless",
    "connected-components-3d",
    "bioimage-cpp",
    "diplib",
    "edt",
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
Records = list[dict[str, str]]


def stored() -> Records:
    with FIGURES.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def store(table: Table, run: str) -> None:
    """It takes the place of the figures that an earlier run gave that table."""
    kept = [record.values() for record in stored() if record["table"] != table.name]
    with FIGURES.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows([COLUMNS, *kept])
        writer.writerows(
            [run, table.name, given.kind, given.name, name, as_text(value)]
            for given, figures in table.rows
            for name, value in figures.items()
        )


def as_text(value: float) -> str:
    return f"{value:.0f}" if value >= 1000 else f"{value:.4g}"


def values_of(line: Line, records: Records, name: str) -> list[float]:
    return [
        float(record["value"])
        for record in records
        if record["table"] in line.tables.split()
        and record["figure"] == name
        and (not line.kinds or record["kind"] in line.kinds.split())
    ]


def spread(values: list[float], unit: str) -> str:
    middle = f"**{figure(median(values))}{unit}**"
    if len(values) == 1:
        return middle
    return f"{middle} ({figure(min(values))} to {figure(max(values))})"


def publish(
    page: Path, name: str, columns: list[str], rows: Iterable[list[str]], words: int = 2
) -> None:
    """Replaces the table after the comment of this name. Its first `words` columns are words."""
    rule = ["---"] * words + ["--:"] * (len(columns) - words)
    table = "".join(f"| {' | '.join(row)} |\n" for row in [columns, rule, *rows])
    text, found = re.subn(
        rf"(<!-- {name} -->\n)(?:\|.*\n)*", lambda old: old[1] + table, page.read_text("utf-8")
    )
    if not found:
        raise SystemExit(f"{page} has no place marked <!-- {name} -->")
    page.write_text(text, "utf-8")


def publish_machine(records: Records) -> None:
    cpus = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cpu = cpus[0] if cpus else platform.machine()
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    runs = [run for run, _ in groupby(sorted(record["run"] for record in records))]
    rows = [
        ["run" if len(runs) == 1 else "runs (the versions are those of the last)", ", ".join(runs)],
        ["CPU", f"{cpu}, {len(os.sched_getaffinity(0))} cores, {bitgrid.vector_target()}"],
        ["system", f"{system}, Python {platform.python_version()}"],
        ["peers", ", ".join(f"{name} {importlib.metadata.version(name)}" for name in PEERS)],
    ]
    publish(PAGE, "machine", ["Part", "Version"], rows)


def publish_accuracy(records: Records) -> None:
    own = [record for record in records if record["table"] == "accuracy"]
    columns = ["F1 unsplit", "F1 of scikit-image", "F1"]
    rows = []
    for name, group in groupby(own, lambda record: record["input"]):
        shares = {record["figure"]: float(record["value"]) / 100 for record in group}
        rows.append([name, *(f"{shares[column]:.3f}" for column in columns)])
    publish(RECIPE, "accuracy", ["From", "Unsplit", "scikit-image", "bitgrid"], rows, words=1)


def publish_summaries() -> None:
    records = stored()
    publish_machine(records)
    publish_accuracy(records)
    for job, lines in JOBS.items():
        rows = []
        for line in lines:
            if values := values_of(line, records, line.figure):
                times = values_of(line, records, line.time)
                own = figure(median(times)) if times else ""
                rows.append(
                    [line.work, line.peer, str(len(values)), own, spread(values, line.unit)]
                )
        publish(PAGE, job, ["Work", "Beside", "Inputs", "Our ms", "Median (range)"], rows)
    ratios = {line: values_of(line, records, line.figure) for line in HEADLINES}
    ratios = {line: values for line, values in ratios.items() if values}
    publish(
        README,
        "headlines",
        ["Work", "Beside", "Times as fast: median (range)"],
        ([line.work, line.peer, spread(values, "×")] for line, values in ratios.items()),
    )
    draw_chart(ratios)


def draw_chart(ratios: dict[Line, list[float]]) -> None:
    chart, axes = plt.subplots(figsize=(9, 0.6 + len(ratios) / 2), layout="constrained")
    for place, values in enumerate(ratios.values()):
        middle = median(values)
        axes.plot(values, [place] * len(values), "|", color="#6baed6", markersize=9)
        axes.plot(middle, place, "o", color="#0072b2")
        axes.annotate(
            f"{figure(middle)}×", (middle, place), (0, 7), textcoords="offset points", ha="center"
        )
    axes.axvline(1, color="grey", linewidth=0.8)
    axes.set_yticks(range(len(ratios)), [f"{line.work}\nbeside {line.peer}" for line in ratios])
    axes.set(
        xscale="log",
        ylim=(len(ratios) - 0.5, -0.7),
        xlabel="times as fast: each input, and the median",
    )
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.spines[["top", "right"]].set_visible(False)
    chart.savefig(PAGE.with_suffix(".png"), dpi=110)
