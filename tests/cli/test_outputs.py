import os
import subprocess
from pathlib import Path

import bitgrid
import numpy as np
import pytest
import rasterio
from helpers import COMMAND, answer, error, noise, run, saved, written
from PIL import Image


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


def test_no_output_replaces_a_file_that_any_input_reads():
    for name in ("map.png", "grid.png"):
        Image.fromarray(noise(5, 5)).save(name)
    written(
        "map.yaml",
        "image: map.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.6\nfree_thresh: 0.1\n",
    )
    written("map.pgw", "1 0 0 -1 0 0")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for command in (
        "routes grid.png --sources map.yaml --targets grid.png --draw map.png",
        "blobs grid.png --intensity map.yaml --mask map.png",
        "blobs grid.png map.png --table map.pgw",
        "blobs grid.png --intensity map.png --table map.pgw",
        "convert map.yaml map.png",
    ):
        assert "this is an input" in error(*command.split())
    assert "this is an input" in error(
        "path", "-", "--draw", "map.png", stdin=Path("map.yaml").read_text()
    )
    assert before == {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "command",
    [
        "blobs --mask old.pbm",
        "path --table old.csv",
        "routes --cut old.csv",
        "quadtree --table old.csv",
    ],
)
def test_the_outputs_of_an_input_appear_together_or_not_at_all(command):
    job, option, old = command.split()
    os.symlink("/dev/full", "full.png")
    assert "full.png" in error(
        job,
        saved(noise(9, 9)),
        option,
        written(old, "old"),
        "--explain",
        "new.html",
        "--draw",
        "full.png",
    )
    assert Path(old).read_text() == "old" and sorted(os.listdir()) == ["full.png", "grid.npy", old]


def test_a_replaced_file_keeps_its_rights_and_its_owner():
    owner = (1234, 4321) if os.getuid() == 0 else (os.getuid(), os.getgid())
    os.chown(written("a.csv", "old"), *owner)
    os.chmod("a.csv", 0o640)
    run("blobs", saved(noise(3, 3)), "--table", "a.csv")
    after = os.stat("a.csv")
    assert (after.st_uid, after.st_gid, after.st_mode & 0o777) == (
        *owner,
        0o640,
    ) and after.st_size > 3


def folder_of_grids():
    Path("in").mkdir()
    for i in range(3):
        written(f"in/{i}.txt", "A title here\n0 1 0\n1 0 0\n0 0 1\n")
    run("blobs", "in", "--table", "right.csv")
    return Path("right.csv").read_text()


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_leave_the_table_clean(closed):
    right = folder_of_grids()
    subprocess.run(["sh", "-c", f'"$0" blobs in --table a.csv {closed}', COMMAND], check=True)
    assert Path("a.csv").read_text() == right


def test_files_are_written_though_the_reader_of_standard_output_has_left():
    right = folder_of_grids()
    reader, writer = os.pipe()
    os.close(reader)
    for outputs in ("--table a.csv", "--table - --mask {name}.npy"):
        subprocess.run(
            [COMMAND, "blobs", "in", *outputs.split()], stdout=writer, stderr=writer, check=True
        )
    assert Path("a.csv").read_text() == right and np.load("2.npy").sum() == 3


def test_a_folder_run_names_what_it_skips():
    Path("in/more").mkdir(parents=True)
    Image.fromarray(noise(5, 5, 0.1)).save("in/a.png")
    os.mkfifo("in/pipe.png")
    for name in ("a.pgw", "b.czi", ".hidden"):
        written(f"in/{name}", "1 0 0 -1 0 0")
    (note,) = answer("blobs", "in", "--table", "a.csv")["notes"]
    assert note.startswith("in: skipped") and note.endswith(": 'b.czi', 'more/', 'pipe.png'")


@pytest.mark.parametrize("name", ["a.xlsx", "a.GPKG", "a.shp", "a.parquet"])
def test_a_table_named_as_another_format_is_refused(name):
    for command in ("blobs --table", "path --table", "routes --cut"):
        job, option = command.split()
        assert "written as CSV" in error(job, "missing.png", option, name)
    with pytest.raises(ValueError, match="written as CSV"):
        bitgrid.write_table(name, {"area": [1]})
    assert os.listdir() == []


def test_a_tsv_has_tabs():
    run("path", saved([[1, 1]]), "--table", "a.tsv")
    assert Path("a.tsv").read_text() == "row\tcol\n0\t0\n0\t1\n"


def test_distances_need_no_goal_and_mark_what_is_out_of_reach():
    name = saved([[1, 1, 0, 1]])
    assert "2 cells within reach" in run("path", name, "--distances", "a.tif").stdout
    with rasterio.open("a.tif") as field:
        assert field.read(1, masked=True).tolist() == [[0, 1, None, None]]
    run("path", name, "--distances", "a.tif", "--to", "0,3", status=1)
    run("path", name, "--distances", "a.tif", "--from", "0,2", status=1)


def test_outputs_are_checked_before_the_input_is_read():
    assert "nowhere/a.csv" in error("blobs", "missing.png", "--table", "nowhere/a.csv")
    assert ".svg" in error("path", "missing.png", "--draw", "a.jpg")
    assert "missing.png" in error("routes", "missing.png")
