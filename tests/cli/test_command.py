import os
import pty
import re
import subprocess

from helpers import COMMAND, EXAMPLES, error, not_sanitized, run, written


def test_each_help_lists_its_options_under_topics_of_a_readable_size():
    commands = re.findall(r"^  ([a-z]+)  ", run("--help").stdout, re.M)
    assert len(commands) == 10
    for command in commands:
        topics = re.findall(r"^(\S.*):\n((?: .*\n)+)", run(command, "--help").stdout, re.M)
        flags = {
            name.lower(): re.findall(r"^ {2,10}(--[a-z-]+)", text, re.M) for name, text in topics
        }
        assert flags["options"] == [] and max(map(len, flags.values())) <= 12, command


def test_version_names_the_target_and_a_lower_one_can_be_forced():
    assert run("--version", env={"BITGRID_TARGET": "scalar"}).stdout.endswith("(scalar)\n")
    assert "BITGRID_TARGET" in error("--version", env={"BITGRID_TARGET": "abacus"})


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    subprocess.run([COMMAND, *arguments], stdout=theirs, env=environment, check=True)
    return os.read(ours, 1 << 16)


def test_colour_on_a_terminal_unless_refused():
    assert b"\x1b[" in on_terminal("path", EXAMPLES / "maze.txt")
    assert b"\x1b[" not in on_terminal("path", EXAMPLES / "maze.txt", NO_COLOR="1")


@not_sanitized
def test_running_out_of_memory_is_a_message():
    limits = {"RLIMIT_AS": 2 << 30}
    assert "memory" in error("generate", "noise", "a.pbm", "--size", "200000,200000", limits=limits)
    assert "memory" not in error("path", written("a.pbm", "P4 200000 200000\n123"), limits=limits)
