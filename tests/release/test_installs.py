"""Each way to install, tried from outside the checkout in a clean environment."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import tifffile
from helpers import EXAMPLES, ROOT, answer, geotiff_tags

pytestmark = pytest.mark.slow

MAIN_JOB = "import bitgrid; print(bitgrid.label([[1, 0, 1]])[1], bitgrid.__file__)"

THREE_JOBS = """
import sys, bitgrid
read = lambda name, **options: bitgrid.read(f"{sys.argv[1]}/{name}.tif", **options)
print(bitgrid.count_blobs(read("rock", select=0), connectivity=6))
bitgrid.write_outlines("package.geojson", read("landcover"), by="value")
print(bitgrid.find_path(read("friction"), cost="values", moves=8).cost)
"""


def call(*command, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # Sources are then where build/release has them, as the compiler cache sees it.
    here = os.getcwd()
    environment |= {"TMPDIR": here, "CCACHE_BASEDIR": here, "SKBUILD_BUILD_DIR": "build/release"}
    environment.setdefault("CXX", "c++")  # CMake's own choice; pip would name it otherwise.
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    done = subprocess.run(
        list(map(str, command)), env=environment, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def run_a_volume_outlines_and_costs():
    """The installed command and package agree with the build under test."""
    rock = ("blobs", EXAMPLES / "rock.tif", "--select", 0, "--connectivity", 6)
    land = ("blobs", EXAMPLES / "landcover.tif", "--by", "value", "--outlines")
    way = ("path", EXAMPLES / "friction.tif", "--cost", "values", "--moves", 8)
    for job in (rock, (*land, "command.geojson"), way):
        assert answer(*job) == json.loads(call("clean/bin/bitgrid", *job, "--json"))
    answer(*land, "built.geojson")
    count, cost = call("clean/bin/python", "-c", THREE_JOBS, EXAMPLES).split()
    assert (int(count), float(cost)) == (answer(*rock)["count"], answer(*way)["cost"])
    for name in ("command", "package"):
        assert Path(f"{name}.geojson").read_bytes() == Path("built.geojson").read_bytes()


def install_and_use(what):
    """Returns the installed package's folder."""
    call(sys.executable, "-m", "venv", "--without-pip", "clean")
    call(sys.executable, "-m", "pip", "--python", "clean/bin/python", "install", what)
    count, where = call("clean/bin/python", "-c", MAIN_JOB).split()
    assert count == "2" and Path(where).is_relative_to(Path.cwd())
    assert "length 16" in call("clean/bin/bitgrid", "path", EXAMPLES / "maze.txt")
    run_a_volume_outlines_and_costs()
    return Path(where).parent


def test_the_source_distribution_and_a_repaired_wheel_from_it():
    call(sys.executable, "-m", "build", "--sdist", "--outdir", "dist", ROOT)
    (source,) = Path("dist").glob("*.tar.gz")
    with tarfile.open(source) as archive:
        assert not any("/build/" in name for name in archive.getnames())
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "plain", source)
    install_and_use(*Path("plain").glob("*.whl"))
    shutil.rmtree("clean")
    call(sys.executable, "-m", "auditwheel", "repair", *Path("plain").glob("*.whl"))
    package = install_and_use(*Path("wheelhouse").glob("*.whl"))
    assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
    for binary in (*package.glob("_core*.so"), package.with_name("bitgrid.scripts") / "bitgrid"):
        needed = re.findall(r"(lib[\w+]+)\S* => (\S+)", call("ldd", binary))
        outside = {name for name, path in needed if "bitgrid.libs" not in path}
        assert outside <= {"libc", "libm", "libstdc++", "libgcc_s", "libz", "libresolv"}
    # PROJ looks where this says, and so no longer at the system's database.
    without_database = ("env", "PROJ_DATA=nowhere", "PROJ_LIB=nowhere")
    tifffile.imwrite("a.tif", [[1]], extratags=geotiff_tags(degrees=True))
    assert "WGS 84" in call(*without_database, "clean/bin/bitgrid", "info", "a.tif")
    job = "import bitgrid; print(bitgrid.info('a.tif'))"
    assert "WGS 84" in call(*without_database, "clean/bin/python", "-c", job)


def test_pip_install_from_git():
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    install_and_use(f"git+{ROOT.as_uri()}")


def test_a_missing_library_is_named_with_its_install_command():
    done = subprocess.run(
        [
            "cmake",
            "-S",
            ROOT,
            "-B",
            "b",
            "-DCMAKE_FIND_ROOT_PATH=nowhere",
            "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY",
        ],
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0 and "apt-get install libhwy-dev" in done.stderr


def test_the_cpp_examples_of_the_docs_build_against_an_install():
    call("cmake", "--install", ROOT / "build/release", "--prefix", "prefix")
    pages = "".join(page.read_text() for page in (ROOT / "README.md", ROOT / "docs/cpp.md"))
    (project,) = re.findall(r"```cmake\n(.*?)```", pages, re.S)
    Path("CMakeLists.txt").write_text(project)
    examples = re.findall(r"```cpp\n(#include.*?)```", pages, re.S)
    assert len(examples) == 2
    shutil.copytree(EXAMPLES, "examples")
    for example in examples:
        Path("main.cpp").write_text(example)
        call(
            "cmake",
            "-S",
            ".",
            "-B",
            "b",
            "-G",
            "Ninja",
            f"-DCMAKE_PREFIX_PATH={Path('prefix').resolve()}",
        )
        call("cmake", "--build", "b")
        assert call("b/app").splitlines() == re.findall(r"// prints (.*)", example)
