"""Runs the Google Benchmark suite, which times each job beside its textbook method."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import bitgrid
from harness import Setting, Table, beside
from inputs import all_masks

JOBS = ("blobs", "quadtree", "path", "routes")


def textbook(setting: Setting) -> Iterator[Table]:
    tables = {job: Table(f"textbook-{job}") for job in JOBS}
    for given, grid in all_masks(setting, 4096):
        bitgrid.write(setting.scratch / "mask.pbm", grid)
        command: list[str | Path] = [
            setting.command.with_name("textbook_bench"),
            "--benchmark_format=json",
            "--benchmark_min_time=0.2",
            setting.scratch / "mask.pbm",
        ]
        runs = json.loads(subprocess.check_output(command))["benchmarks"]
        seconds = {run["name"]: run["real_time"] / 1000 for run in runs}
        for job, table in tables.items():
            other = {"textbook": seconds[f"repeat/textbook_{job}"]}
            table.add(given, beside(seconds[f"repeat/{job}"], other))
    yield from tables.values()
