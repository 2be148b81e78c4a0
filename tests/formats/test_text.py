import json

import bitgrid
import numpy as np
import pandas as pd
import pytest
from helpers import answer, cells, error, noise, run, selected, written
from hypothesis import given
from hypothesis import strategies as st

GRID = cells("01101/10001/00110/11010")


def joined(grid=GRID, between=" ", end="\n", symbols="01"):
    return "".join(between.join(symbols[int(cell)] for cell in row) + end for row in grid)


def braces(grid):
    return json.dumps(grid.astype(int).tolist()).replace("[", "{").replace("]", "}")


FRAME = pd.DataFrame(GRID.astype(int))
FORMS = {
    "spaced": joined(),
    "unspaced": joined(between=""),
    "tabs": joined(between="\t"),
    "commas": joined(between=","),
    "commas and spaces": joined(between=", "),
    "decimal commas": joined(between=";", symbols=["0,0", "0,5"]),
    "quotes": joined(between=",", symbols=['"0"', '"1"']),
    "crlf": joined(end="\r\n"),
    "cr": joined(end="\r"),
    "no last line end": joined().rstrip(),
    "byte-order mark": "\ufeff" + joined(between=","),
    "utf-16": joined(between="\t", end="\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + joined()).encode("utf-16-be"),
    "title": "미로 찾기 예제\n# a comment\n\n" + joined(),
    "title over characters": "Level one\n" + joined(between="", symbols=".#"),
    "blank lines": "\n" + joined(end="\n\n"),
    "size header": "4 5\n" + joined(),
    "size header, unspaced": "4 5\n" + joined(between=""),
    "last field empty": joined(between=",", end=",\n"),
    "pandas": FRAME.to_csv(),
    "spreadsheet": "Report,,,,,\n,,,,,\n" + FRAME.set_axis(list("abcde"), axis=1).to_csv(),
    "pandas without index": FRAME.to_csv(index=False),
    "pandas printed": str(FRAME),
    "r": '"","V1","V2","V3","V4","V5"\n'
    + "".join(f'"{i + 1}",{row}\n' for i, row in enumerate(joined(between=",").split())),
    "r printed": "     [,1] [,2] [,3] [,4] [,5]\n"
    + "".join(f"[{i + 1},] {row}\n" for i, row in enumerate(joined(between="    ").splitlines())),
    "empty cells": joined(between=",", symbols=["", "1"]),
    "true and false": joined(between=",", symbols=["FALSE", "True"]),
    "savetxt": joined(symbols=[f"{0:.18e}", f"{1:.18e}"]),
    "json": json.dumps(GRID.tolist()),
    "json, indented": json.dumps(GRID.astype(int).tolist(), indent=2),
    "python": f"maze = {GRID.astype(int).tolist()}  # a [comment]",
    "python strings": "maze = " + repr(joined(between="", symbols=".#").split()),
    "numpy str": str(GRID.astype(float)),
    "numpy repr": repr(GRID.astype(np.uint8)),
    "c": f"int maze[4][5] = {braces(GRID)}; /* {{1}} */",
    "java": f"private static int[][] maze = new int[][] {braces(GRID)}; // walls",
    "c in hex": braces(GRID).replace("1", "0xFF").replace("0,", "0x00,"),
    "remarks": joined(end="  # one row\n"),
    "markdown": "```text\n" + joined(between="") + "```\n",
    "matlab": "A = [" + joined(end="; ")[:-2] + "];\n",
    "matlab over lines": "A = [ " + joined(between=", ", end=";  % a row\n") + "];\n",
    "matlab rows": joined(between=",", end=";\n"),
    "row letters": "".join(
        f"{name},{row}\n" for name, row in zip("ABCD", joined(between=",").split(), strict=True)
    ),
    "markdown table": "A plate\n\n| a | b | c | d | e |\n|:-:|---|---|---|---|\n"
    + "".join(f"| {row} |\n" for row in joined(between=" | ").splitlines()),
    "size and query": "4 5\n" + joined() + "2 3\n",
    "size and query, unspaced": "4 5\n" + joined(between="") + "2 3\n",
    "a smaller array after it": f"g = {braces(GRID)};\nd = {braces(GRID[:2, :2])};",
    "a title in another encoding": "미로 찾기 예제\n".encode("cp949") + joined().encode(),
    "a range in a comment": "# values in [0; 1]\n" + joined(between=",") + "# to [0; 1]\n",
    "a range in a title": "depth = [0;100]\n" + joined(),
    "steps after it": f"g = {braces(GRID)};\nd = {braces(np.eye(8) * -1)};",
    "size and many queries": "4 5\n" + joined() + "2 3\n" * 9,
    "digits with a comma": joined(between="", end=",\n"),
    "digits in brackets": "".join(f"[{row}]\n" for row in joined(between="").split()),
    "strings without brackets": "".join(
        f'"{row}",\n' for row in joined(between="", symbols=".#").split()
    ),
    "dots": joined(between="", symbols=".#"),
    "blocks with trimmed ends": "".join(
        row.rstrip() + "\n" for row in joined(between="", symbols=" █").splitlines()
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_one_grid_in_every_form(form):
    assert (
        selected(written("격자 é.dat", FORMS[form]), "--select", "filled").tolist() == GRID.tolist()
    )


@given(
    st.integers(3, 70),
    st.integers(3, 140),
    st.sampled_from(["", " ", ",", ";", "\t"]),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(0, 99),
)
def test_random_grids_round_trip(rows, cols, between, end, seed):
    grid = noise(rows, cols, seed=seed)
    assert np.array_equal(
        selected(written("a.txt", joined(grid, between, end)), "--select", "open"), ~grid
    )


@pytest.mark.parametrize("post", "o+*")
def test_a_drawn_maze_may_have_any_posts(post):
    maze = "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o\n".replace("o", post)
    assert answer("path", "-", stdin=maze)["length"] == 8


@pytest.mark.parametrize("between", ["", " ", ",", "\t"])
@pytest.mark.parametrize("stranger", ["O", "l", "-", "?", "×"])
def test_what_is_no_number_among_numbers_is_announced(between, stranger):
    rows = joined(between=between).splitlines()
    rows[2] = rows[2][:-1] + stranger
    (note,) = answer("blobs", "-", stdin="\n".join(rows))["notes"]
    assert note == f"'{stranger}' in line 3 is not a number; it is a filled cell"


@pytest.mark.parametrize("header", ["yes", "no"])
@pytest.mark.parametrize("index", ["yes", "no"])
@pytest.mark.parametrize(
    "text", [joined(between=","), "0,1,2,3\n1,0,0,1\n2,0,1,1\n3,1,1,0\n4,0,0,0\n"]
)
def test_header_and_index_can_be_settled(header, index, text):
    values = np.loadtxt(written("a.csv", text), delimiter=",")
    expected = values[int(header == "yes") :, int(index == "yes") :] != 0
    options = ("--select", "filled", "--header", header, "--index", index)
    assert np.array_equal(selected("a.csv", *options), expected)
    assert answer("info", "a.csv", *options)["notes"] == []
    ours = bitgrid.read("a.csv", select="filled", header=header == "yes", index=index == "yes")
    assert np.array_equal(ours, expected)


def test_a_guess_at_numbered_rows_or_columns_names_its_option():
    assert "--header no" in run("blobs", "-", stdin="0,1,2\n0,1,1\n0,1,1\n").stderr
    assert "--index no" in run("blobs", "-", stdin="1,0,0\n2,0,0\n3,0,0\n4,0,0\n").stderr
    assert answer("blobs", "-", "--header", "yes", stdin="a,b\n0,1\n1,0\n")["rows"] == 2
    assert answer("blobs", "-", "--header", "no", stdin="aa,bb\n0,1\n1,0\n")["rows"] == 3
    assert "for a table" in error("blobs", "-", "--index", "yes", stdin="[[0, 1], [1, 0]]")


def test_a_drawn_maze_keeps_its_spaces():
    maze = "+--+--+\nS     |\n+--+  +\n|     E\n+--+--+\n"
    found = answer("path", "-", stdin=maze)
    assert (found["cells"][0], found["cells"][-1], found["length"]) == ([1, 0], [3, 6], 8)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("0,1\n0,0\n", "01/00"),
        ("1,0\n0,1\n1,1\n", "10/01/11"),
        ("0\n255\n0\n", "0/1/0"),
        ("S 0 E\n", "000"),
        ("S 0 0\nX 1 0\nG 0 0\n", "000/110/000"),
        ("0,5;\n1,5;\n0,0;\n", "1/1/0"),
        ("   \n # \n   \n", "000/010/000"),
        ("# 0 0\n0 1 0\n0 0 0\n", "100/010/000"),
        ("#,#,#\n0,0,0\n1,1,0\n", "111/000/110"),
        ("미로\n01\n10\n", "01/10"),
    ],
)
def test_small_grids(text, grid):
    assert selected(written("a.txt", text), "--select", "filled").tolist() == cells(grid).tolist()


def test_doubtful_readings_get_a_word():
    assert "second column" in run("blobs", "-", stdin="# # # #\n#   # #\n# # # #\n").stderr
    assert "--select" in run("blobs", "-", stdin="■□\n□■\n").stderr
    ruled = "+---+---+\n| 0 | 1 |\n+---+---+\n| 0 | 0 |\n+---+---+\n"
    assert "'+' in line 1" in run("blobs", "-", stdin=ruled).stderr
    assert "'x' in line 1" in run("blobs", "-", stdin=("," * 300 + "0,1,0,1,x\n") * 3).stderr
    assert "web page" in error("blobs", "-", stdin="<html>404</html>")


def test_a_wall_of_symbols_is_no_rule():
    assert answer("blobs", "-", stdin="* * * *\n0 0 0 0\n0 * 0 0\n0 0 0 0\n")["rows"] == 4


def test_what_is_skipped_is_reported():
    notes = run("blobs", written("a.csv", "My plate\n" + FRAME.to_csv())).stderr
    assert "My plate" in notes and "header" in notes and "index" in notes


def test_a_first_line_that_fits_both_ways_is_data():
    done = run("blobs", "-", "--json", stdin="2 2\n0 1\n1 0\n")
    assert json.loads(done.stdout)["rows"] == 3 and done.stderr


def test_values_and_characters_can_be_selected():
    assert selected(written("a.txt", "1 20 3\n4 5 60\n7 8 9\n"), "--select", "4..20").sum() == 6
    assert selected(written("b.txt", "~~T\n.T~\n"), "--select", "chars:~").sum() == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "a.txt: "),
        ("ty@pepoctile\nieigth 3m\nip\n.Geigth 3", "a.txt"),
        ("0,1,0\n1,1,0\n0,1\n1,1,1\n", "a.txt:3: this row has 2 cells"),
        ("5 3\n0 1 0\n1 1 0\n", "a.txt:1:"),
        ("[[0, 1], [1, 0]", "a.txt:1:"),
        ("[" * 100000 + "0, 1" + "]" * 100000, "a.txt"),
        ("[[[0, 1], [1, 0]], [[0, 1], [1, 0]]]", "a.txt"),
        (str(np.zeros((50, 50), int)), "..."),
        (b"\x00\x01\x02\xff" * 50, "a.txt"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..\n", "height of 3"),
        (
            "WAHR;FALSCH\nFALSCH;FALSCH\nWAHR;WAHR\n",
            "a.txt:1: it holds no grid, only words such as 'WAHR'",
        ),
        (
            "..■\n■.■\n".encode("cp949").replace(b"..", b"...", 1),
            "a.txt:1: a cell of this row is not UTF-8",
        ),
        ("d = [[0, 1], [1, 0]]\ng = [[0, 1, 0], [1, 0, 0]]\n", "a.txt:2: this array is larger"),
        ("A = [0 1 0; 1 0]", "has 2 cells"),
        ("#DIV/0!,1,0\n0,1,0\n1,1,0\n", "a.txt:1: '#DIV/0!' is a spreadsheet's error"),
        ("[0 1\n 1 0]\n\n[0 1 0\n 1 1 1]\n", "a.txt:4: this array is larger"),
    ],
    ids=range(16),
)
def test_bad_text_is_refused(content, words):
    assert words in error("blobs", written("a.txt", content))


def test_convert_asks_which_cells_are_meant():
    assert "--select open" in error("convert", written("a.txt", joined()), "a.png")


def test_moving_ai_maps_open_dots_g_and_s():
    written("a.map", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GS\r\n@TW\r\n")
    assert selected("a.map").tolist() == cells("111/000").tolist()
