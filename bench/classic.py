"""Runs the Google Benchmark suite, which times each job beside its textbook method."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

import bitgrid
from harness import Ratio, Setting, Table, ms
from inputs import noises, real_masks

JOBS = ("blobs", "quadtree", "path", "routes")


def textbook(setting: Setting) -> Iterator[Table]:
    table = Table("textbook", ["input", *(column for job in JOBS for column in (job, "ratio"))])
    for name, grid in (*real_masks(setting, 4096), *noises(4096)):
        bitgrid.write(setting.scratch / "mask.pbm", grid)
        command: list[str | Path] = [
            setting.command.with_name("textbook_bench"),
            "--benchmark_format=json",
            "--benchmark_min_time=0.2",
            setting.scratch / "mask.pbm",
        ]
        runs = json.loads(subprocess.check_output(command))["benchmarks"]
        seconds = {run["name"]: run["real_time"] / 1000 for run in runs}
        pairs = [(seconds[f"repeat/{job}"], seconds[f"repeat/textbook_{job}"]) for job in JOBS]
        table.add(name, *(cell for own, other in pairs for cell in (ms(own), Ratio(other / own))))
    table.add_medians()
    yield table
