import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import EXAMPLES, answer, error, noise, saved
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or shutil.which("chromium-browser")
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--lang=en"):
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        yield browser


@pytest.fixture
def page(chromium):
    class Page:
        def open(self, *arguments, **options):
            found = answer(*arguments, "--explain", "a.html", **options)
            chromium.get(Path("a.html").resolve().as_uri())
            return found

        def press(self, *keys):
            chromium.find_element("tag name", "body").send_keys(*keys)

        def text(self, name):
            return chromium.find_element("id", name).text

        def state(self):
            return chromium.execute_script(
                "return document.body.innerText + document.getElementById('board').toDataURL()"
            )

    yield Page()
    assert chromium.get_log("browser") == []


@pytest.mark.parametrize(
    ("arguments", "methods", "sentence"),
    [
        (("path", "maze.txt", "--method", "dfs"), 2, "so of length {length:g}."),
        (
            ("path", "pipes.txt", "--from", "left", "--to", "right"),
            2,
            "The shortest has length {length:g}.",
        ),
        (("path", "maze.txt", "--to", "7,1"), 2, "there is no path"),
        (
            ("blobs", "islands.txt", "--connectivity", "4"),
            1,
            "Blobs: {count}. The largest has area {largest_area}.",
        ),
        (("blobs", "islands.txt", "--at", "2,2"), 1, "has area {area_at}."),
        (
            ("quadtree", "islands.txt"),
            3,
            "{unselected_leaves} white (unselected) and {selected_leaves} dark",
        ),
        (("routes", "pipes.txt"), 1, "Routes: {count}."),
    ],
)
def test_the_end_is_the_answer_and_stepping_back_restores_the_start(
    page, arguments, methods, sentence
):
    found = page.open(arguments[0], EXAMPLES / arguments[1], *arguments[2:], status=(0, 1))
    for _ in range(methods):
        start = page.state()
        page.press(Keys.RIGHT * 3)
        third = page.state()
        page.press(Keys.END)
        assert sentence.format(**found) in page.text("sentence") and page.text("stack") == "(empty)"
        page.press(Keys.PAGE_UP * 20, Keys.RIGHT * 4, Keys.LEFT)
        assert page.state() == third != start
        page.press(Keys.LEFT * 3)
        assert page.state() == start
        page.press("m")


@pytest.mark.parametrize("job", ["path", "blobs", "quadtree", "routes"])
def test_every_step_has_a_sentence_and_a_lit_line_in_both_languages(page, chromium, job):
    page.open(job, saved(noise(4, 5, 0.8, seed=2)), status=(0, 1))
    steps = chromium.execute_script(
        """const seen = [];
        for (language of [0, 1]) for (const name of methodNames) {
          choose(name);
          for (let i = 1; i < run.end; i += 1) {
            go(i);
            const lit = document.querySelectorAll("#code .lit").length;
            seen.push([language, document.body.innerText, lit]);
          }
        }
        return seen;"""
    )
    assert steps
    for korean, sentence, lit in steps:
        assert lit == 1 and "undefined" not in sentence and ("니다" in sentence) == korean


def test_the_counters_of_one_blob_end_with_its_area(page):
    found = page.open("blobs", EXAMPLES / "islands.txt", "--at", "2,2")
    page.press(Keys.END)
    counters = dict(line.rsplit(" ", 1) for line in page.text("counters").splitlines())
    assert counters["Cells marked"] == str(found["area_at"]) and "0" not in counters.values()


@pytest.mark.parametrize("side", [8, 256])
def test_rows_and_columns_are_numbered_and_the_current_ones_always(page, chromium, side):
    page.open("routes", saved(np.ones((side, side))))
    assert "route being tried" in page.text("legend")
    drawn = chromium.execute_script(
        """const drawn = [];
        board.pen.fillText = (text, x, y) => drawn.push([text, x / board.size, y / board.size]);
        run.step = { row: 7, col: 3, size: 1 };
        board.draw(run);
        return drawn;"""
    )
    rows = {number: y - 0.5 for number, x, y in drawn if x < 0}
    cols = {number: x - 0.5 for number, x, y in drawn if y < 0}
    assert 7 in rows and 3 in cols and min(len(rows), len(cols)) >= 4
    assert all(number == place for number, place in (*rows.items(), *cols.items()))
    assert side > 8 or list(rows) == list(cols) == list(range(8))


@pytest.fixture
def phone(chromium):
    chromium.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": 360, "height": 640, "deviceScaleFactor": 2, "mobile": True},
    )
    yield
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.mark.parametrize("job", ["path", "blobs", "quadtree", "routes"])
def test_a_phone_shows_the_grid_the_stack_and_the_buttons_at_once(page, chromium, phone, job):
    page.open(job, EXAMPLES / "maze.txt")
    chromium.execute_script("go(40)")
    for name in ("board", "sentence", "stack", "next"):
        box = chromium.find_element("id", name).rect
        assert 0 < box["y"] < box["y"] + box["height"] <= 640, name


def test_the_largest_grid_plays_and_fits_a_phone(page, chromium, phone):
    found = page.open("routes", saved(noise(256, 256, 0.8), "<img src=x onerror=alert(1)>{x}.npy"))
    assert page.text("file") == found["file"]
    page.press(Keys.END, Keys.PAGE_UP, "+" * 14, " ", "l")
    WebDriverWait(chromium, 120).until(
        lambda _: f"경로는 {found['count']}개" in page.text("sentence")
    )
    assert chromium.execute_script("return document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("side", "arguments", "words"),
    [
        (257, ["blobs"], "256"),
        (4, ["path", "--moves", 8], "4 moves"),
        (4, ["blobs", "--fill-holes"], "filters"),
        (4, ["quadtree", "--min-size", 2], "--min-size"),
        (4, ["routes", "--moves", 4], "forward"),
    ],
)
def test_what_cannot_be_replayed_is_refused(side, arguments, words):
    assert words in error(*arguments, saved(np.ones((side, side))), "--explain", "a.html")
    assert not Path("a.html").exists()
