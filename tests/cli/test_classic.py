import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, error, not_sanitized, run

LEARNER = [sys.executable, "-S", Path(__file__).with_name("learner.py")]


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("maze", "2\n0 1\n0 0\n", "yes\n"),
        ("maze", "2\r\n1 0\r\n0 0", "no\n"),
        ("blob", "2\n1 1\n0 0\n0 0\n", "2\n"),
        ("boj2630", "2\n1 1\n1 1\n", "0\n1\n"),
        ("jungol1335", "2\n0 1\n1 1\n", "1\n3\n"),
        ("boj3109", "3 5\n..x..\n.....\n...x.\n", "2\n"),
        ("boj1992", "2\n01\n11\n", "(0111)\n"),
        ("boj2178", "2 3\n110\n011\n", "4\n"),
        ("boj2667", "3\n110\n001\n100\n", "3\n1\n1\n2\n"),
        ("uva871", "2\n\n10\n01\n\n000\n", "2\n\n0\n"),
    ],
)
def test_judge(name, given, expected):
    assert run("judge", name, stdin=given).stdout == expected


def test_the_real_samples(real):
    samples = list((real / "judge").glob("*/*.in"))
    assert samples
    for sample in samples:
        assert (
            run("judge", sample.parent.name, stdin=sample.read_text()).stdout
            == sample.with_suffix(".out").read_text()
        )


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("", "ends"),
        ("two", ":1:"),
        ("2\n0 1\n", "1 of its 2"),
        ("2\n0 1\n1\n", ":3:"),
        ("2\n0 1\n1 7\n", ":3:"),
        ("3\n", "power"),
        ("1073741824\n", "too short"),
    ],
)
def test_judge_refuses_bad_input(given, words):
    assert words in error("judge", "boj2630", stdin=given)


def stress(name, *command, options=(), status=1):
    done = run("stress", name, "--json", *options, "--", *command, status=status)
    return json.loads(done.stdout)


def test_the_forgotten_root_shrinks_to_two_by_two():
    found = stress("boj2630", *LEARNER, "paper", "no_root")
    assert (found["verdict"], found["input"], found["expected"], found["got"]) == (
        "wrong",
        "2\n0 0\n0 0\n",
        "1\n0\n",
        "0\n0\n",
    )
    assert subprocess.check_output(found["replay"], shell=True, text=True) == found["got"]


@not_sanitized
@pytest.mark.parametrize(
    ("name", "program", "mistake"),
    [
        *(("blob", "blob", f"miss_{i}") for i in range(8)),
        ("blob", "blob", "same_value"),
        ("boj3109", "pipes", "straight_first"),
        ("maze", "maze", "no_start_check"),
    ],
)
def test_common_mistakes_are_caught_and_shrunk(name, program, mistake):
    found = stress(name, *LEARNER, program, mistake)
    assert found["verdict"] == "wrong" and len(found["input"]) < 50
    assert run("judge", name, stdin=found["input"]).stdout == found["expected"] != found["got"]


@not_sanitized
def test_unmarking_dead_ends_times_out():
    assert (
        stress("boj3109", *LEARNER, "pipes", "unmark", options=("--timeout", 1, "--runs", 12))[
            "verdict"
        ]
        == "timeout"
    )


@pytest.mark.parametrize(
    ("name", "program"), [("boj2630", "paper"), ("blob", "blob"), ("maze", "maze")]
)
def test_a_right_program_passes(name, program):
    assert stress(name, *LEARNER, program, "none", options=("--runs", 40), status=0) == {
        "verdict": "ok",
        "runs": 40,
    }


@not_sanitized
@pytest.mark.parametrize("name", ["boj3109", "boj1992", "boj2178", "boj2667", "uva871"])
def test_every_input_is_one_that_the_judge_takes(name):
    assert stress(name, COMMAND, "judge", name, status=0)["verdict"] == "ok"


def test_crashes_floods_and_missing_programs():
    assert stress("maze", "sh", "-c", "kill -SEGV $$")["verdict"] == "crash"
    assert stress("maze", "false")["verdict"] == "crash"
    flood = stress("maze", "yes")
    assert flood["verdict"] == "wrong" and len(flood["got"]) < 10000
    assert "./absent" in error("stress", "maze", "--", "./absent")


def test_no_child_is_left_running():
    script = "setsid sleep 600 & echo $! >> pids; sleep 600 & echo $! >> pids; wait"
    assert stress("maze", "sh", "-c", script, options=("--timeout", 0.3))["verdict"] == "timeout"
    pids = Path("pids").read_text().split()
    assert pids and not any(Path("/proc", pid).exists() for pid in pids)
