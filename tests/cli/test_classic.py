import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, error, not_sanitized, run, written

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
    assert run("judge", name, written("in.txt", "\ufeff" + given)).stdout == expected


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
    assert error("judge", "boj2630", written("in.txt", given)).startswith("bitgrid: in.txt:")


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
        "notes": [],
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


def reading(script):
    return "sh", "-c", f"read size; {script}"


def python(code):
    return sys.executable, "-S", "-c", code


@pytest.mark.parametrize(
    ("name", "command", "hints"),
    [
        ("maze", python("input('N? '); print('yes')"), ["also prints 'N?'"]),
        ("maze", reading("echo YES"), ["'yes' in lower case"]),
        ("maze", reading("echo True"), ["'yes' in lower case"]),
        ("maze", reading("echo Answer: Yes"), ["also prints 'Answer:'", "lower case"]),
        ("maze", reading("echo yes; echo took 1 ms"), ["also prints 'took 1 ms'"]),
        ("boj2630", reading("echo N: white: 1; echo blue: 0"), ["also prints 'N: white:'"]),
        ("boj2630", reading("echo 1 0"), ["spaces or lines"]),
        ("maze", reading("echo yes >&2"), ["not on standard error"]),
        ("maze", reading("true"), ["every case"]),
        ("maze", reading("echo yes; exit 1"), ["exit status 0"]),
        ("maze", ("echo", "no"), ["never read"]),
        ("maze", python("open('input.txt')"), ["not in a file"]),
        ("maze", python("f = lambda: f(); f()"), ["never ends"]),
        ("maze", reading("echo StackOverflowError >&2"), ["never ends"]),
        ("maze", reading("kill -SEGV $$"), ["index outside"]),
        ("maze", reading("kill -FPE $$"), ["by zero"]),
        ("maze", python("input(); open('data/log.txt', 'w')"), []),
        ("maze", reading("echo Exception in thread >&2"), []),
        ("maze", reading("echo no; echo yes"), []),
        ("maze", reading("echo yesterday"), []),
        ("blob", reading("echo 0.0"), []),
        ("blob", reading("echo size -0"), []),
        ("blob", reading("echo 7 0"), []),
    ],
)
def test_hints_name_the_usual_causes_and_no_others(name, command, hints):
    notes = stress(name, *command, options=("--runs", 1))["notes"]
    assert len(notes) == len(hints)
    assert all(words in note for words, note in zip(hints, notes, strict=True))
    shown = run("stress", name, "--runs", 1, "--", *command, status=1).stdout
    assert [line[6:] for line in shown.splitlines() if line.startswith("Hint: ")] == notes


@pytest.mark.parametrize(
    ("cause", "advice"), [("RecursionError", "setrecursionlimit"), ("StackOverflowError", "Thread")]
)
def test_a_stack_that_only_a_large_input_fills_is_too_small(cause, advice):
    script = (
        f'read n; [ "$n" != 128 ] || {{ echo {cause} >&2; exit 1; }}; {{ echo $n; cat; }} | "$0" '
    )
    script += "judge boj2630"
    found = stress("boj2630", "sh", "-c", script, COMMAND, options=("--runs", 6))
    assert advice in found["notes"][0] and "--save-input" in found["notes"][1]


@pytest.mark.parametrize(
    "lines",
    [
        "['the cause'] + [f'at line {i * i % 7}' for i in range(1024)]",
        "[f'tried {i}' for i in range(10**5)] + ['the cause']",
        "[*'abcdefg', 'SUMMARY: the cause', *map(str, range(40))]",
        "[*map(str, range(99)), 'the cause'] + [f'at line {i % 4}' for i in range(1024)]",
    ],
)
def test_the_messages_of_a_crash_are_short_and_keep_the_cause(lines):
    found = stress("maze", *python(f"import sys; sys.exit('\\n'.join({lines}))"))
    shown = found["messages"].splitlines()
    assert any("the cause" in line for line in shown) and len(shown) <= 12


def test_the_saved_input_replays_the_failure_and_replaces_no_program():
    save = ("--save-input", "it's in.txt")
    found = stress("boj2630", *LEARNER, "paper", "no_root", options=save)
    assert Path(save[1]).read_text() == found["input"] and "in.txt" in found["replay"]
    assert subprocess.check_output(found["replay"], shell=True, text=True) == found["got"]
    stress("maze", COMMAND, "judge", "maze", options=("--runs", 2, "--save-input", "a"), status=0)
    assert not Path("a").exists()
    written("mine.py", "pass")
    assert "is an input" in error(
        "stress", "maze", "--save-input", "mine.py", "--", "python3", "mine.py"
    )
    assert "a/b" in error("stress", "maze", "--save-input", "a/b", "--", "true")
    assert "needs a file" in error("stress", "maze", "--save-input", "-", "--", "true")
    assert Path("mine.py").read_text() == "pass"


@pytest.mark.parametrize(
    "name", ["a=b", "while", "it's $HOME; *", "~", "미로 1", "a\nb\t\x1b", "\udce9"]
)
def test_the_replay_is_quoted_for_any_name(name, monkeypatch):
    Path(written(name, '#!/bin/sh\nprintf "%s|" "${0##*/}" "$@" | od -c')).chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    found = stress("maze", name, name, "", "--x=1", options=("--runs", 1))
    assert "\x1b" not in found["replay"]
    for shell in ("sh", "bash"):
        assert subprocess.check_output([shell, "-c", found["replay"]], text=True) == found["got"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("prog", "write ./prog"),
        ("my prog.py", "write python3 'my prog.py'"),
        ("./prog.cpp", "compile it"),
        ("python3 prog.py", "no shell"),
    ],
)
def test_a_program_that_cannot_be_run_gets_advice(name, advice):
    shutil.copy(shutil.which("true"), "prog")
    written("my prog.py", "")
    written("prog.cpp", "")
    assert advice in error("stress", "maze", "--", name)


def test_a_program_that_the_path_hides_gets_a_hint():
    shutil.copy(shutil.which("true"), "test")
    assert "write ./test" in stress("maze", "test")["notes"][-1]
