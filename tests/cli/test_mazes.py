"""Drawn mazes, as worksheets, generators and cameras make them."""

import numpy as np
import pytest
from helpers import answer, error, run, saved, selected
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage

PITCH, MARGIN = 22, 120


def sheet(openings=((0, 1), (16, 19)), seed=1):
    """A maze of 8 by 10 rooms with thin walls, on a page."""
    run("generate", "maze", "m.npy", "--size", "17,21", "--seed", seed)
    maze = np.pad(np.load("m.npy")[1:-1, 1:-1], 1)
    for cell in openings:
        maze[cell] = True
    down, across = (np.where(np.arange(side) % 2, PITCH - 2, 2) for side in maze.shape)
    page = np.pad(maze.repeat(down, 0).repeat(across, 1), MARGIN, constant_values=True)
    return Image.fromarray(page).convert("RGB")


def middle_of(row, col):
    """The x and y of a room."""
    return MARGIN + col * PITCH + 12, MARGIN + row * PITCH + 12


def solved(image, *options, **expected):
    image.save("a.png")
    return answer("path", "a.png", "--maze", *options, **expected)


def colours(name):
    return np.asarray(Image.open(name).convert("RGB"))


@pytest.mark.parametrize(("name", "turn"), [("a.png", 0), ("a.jpg", 0), ("a.png", 30)])
def test_a_drawn_maze_is_solved_through_its_inside(name, turn):
    run("generate", "maze", "m.npy", "--size", "21,21", "--seed", 1)
    maze = np.load("m.npy")
    maze[0, 0] = maze[-1, -1] = False
    inner = answer("path", saved(maze), "--from", "top", "--to", "bottom")["length"]
    image = Image.fromarray(
        np.pad(np.kron(maze, np.ones((8, 8))), 40, constant_values=1).astype(np.uint8) * 255
    )
    image.rotate(turn, expand=True, fillcolor=255).save(name)
    assert "--maze" in run("path", name).stderr
    found = answer("path", name, "--maze")
    assert found["length"] > 0.7 * 8 * inner > 2 * 21 * 8


@pytest.mark.parametrize("frame", [False, True])
def test_a_title_and_a_frame_are_not_the_maze(frame):
    run("generate", "maze", "m.npy", "--size", "21,21", "--seed", 1)
    maze = np.load("m.npy")
    maze[0, 0] = maze[-1, -1] = False
    sides = np.where(np.arange(21) % 2, 20, 2)
    image = Image.fromarray(
        np.pad(maze.repeat(sides, 0).repeat(sides, 1), 70, constant_values=True)
    )
    image.save("plain.png")
    ImageDraw.Draw(image).text((70, 25), "My Maze Number 8", 0, font_size=26)
    if frame:
        ImageDraw.Draw(image).rectangle(
            (4, 4, image.width - 5, image.height - 5), outline=0, width=2
        )
    image.save("a.png")
    plain = answer("path", "plain.png", "--maze")["length"]
    assert answer("path", "a.png", "--maze")["length"] == pytest.approx(plain, abs=4)
    assert answer("path", "a.png", "--maze", "--radius", 5)["length"] > plain


def test_a_drawn_maze_with_markers_or_without_ends():
    image = Image.new("RGB", (100, 100), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((10, 10, 90, 90), outline="black", width=2)
    pen.line((50, 10, 50, 70), "black", 2)
    image.save("closed.png")
    assert "0 openings; give --from and --to" in error("path", "closed.png", "--maze")
    pen.rectangle((68, 18, 72, 22), "green")
    pen.rectangle((28, 18, 32, 22), "red")
    image.save("marked.png")
    path = answer("path", "marked.png", "--maze")["cells"]
    assert (path[0], path[-1]) == ([22, 68], [22, 32])


def test_the_real_mazes_are_solved_within_their_walls(real):
    for picture in (real / "mazes").glob("*.png"):
        path = np.array(answer("path", picture, "--maze")["cells"])
        walls = ~selected(picture)
        between = np.ones_like(walls)
        for axis in (0, 1):
            between &= np.maximum.accumulate(walls, axis) & np.flip(
                np.maximum.accumulate(np.flip(walls, axis), axis), axis
            )
        assert between[tuple(path.T)].mean() > 0.6, picture


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("to_centre", [False, True])
def test_arrows_and_art_beside_the_walls_are_no_openings(seed, to_centre):
    image = sheet([(0, 1)], seed) if to_centre else sheet(seed=seed)
    options = ["--to", "centre"] * to_centre
    plain = solved(image, *options)["length"]
    pen = ImageDraw.Draw(image)
    x, _ = middle_of(0, 0)
    tip = MARGIN + (10 if seed % 2 else -4)
    wing = 5 if seed % 2 else 18
    pen.polygon([(x, tip), (x - wing, tip - 25), (x + wing, tip - 25)], "black")
    pen.line((x, tip - 25, x, tip - 50), "black", 5)
    right = image.width - MARGIN + 6
    pen.arc((right, 150, right + 90, 240), 200, 160, "black", 6)
    pen.ellipse((20, 160, MARGIN - 5, 255), "black")
    pen.text((MARGIN, 20), "Help the mouse", "black", font_size=36)
    if seed > 1:
        pen.rectangle((4, 4, image.width - 5, image.height - 5), outline="black", width=6)
    assert solved(image, *options)["length"] == pytest.approx(plain, abs=PITCH / 2)


@pytest.mark.parametrize("ink", ["black", "navy", "white"])
@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_transparent_ground_is_the_corridors(ink, mode):
    image = sheet()
    plain = solved(image)
    clear = Image.new("RGBA", image.size, ink)
    clear.putalpha(ImageOps.invert(image.convert("L")))
    found = solved(clear.quantize() if mode == "P" else clear, "--draw", "b.png")
    assert (found["cells"], found["notes"]) == (plain["cells"], [])
    assert len(np.unique(colours("b.png")[:, :, 2][-400:, :400])) > 1


def test_light_walls_on_a_dark_ground_are_walls():
    image = sheet()
    found = solved(ImageOps.invert(image))
    assert (found["cells"], found["selection"]) == (solved(image)["cells"], "dark")


@pytest.mark.parametrize("margin", [0, 30])
@pytest.mark.parametrize("seed", range(4))
def test_without_an_outer_wall_the_whole_picture_is_the_maze(seed, margin):
    run("generate", "maze", "m.npy", "--size", "11,13", "--seed", seed)
    rooms = np.load("m.npy")[1:-1, 1:-1]
    page = np.pad(np.kron(rooms, np.ones((9, 9), bool)), margin, constant_values=True)
    start, goal = np.array([4, 4]) + margin, np.array(page.shape) - 5 - margin
    image = Image.fromarray(page).convert("RGB")
    for (row, col), colour in (start, "lime"), (goal, "red"):
        ImageDraw.Draw(image).rectangle((col - 4, row - 4, col + 4, row + 4), colour)
    ends = ["--from", "{},{}".format(*start), "--to", "{},{}".format(*goal)]
    found, plain = solved(image), answer("path", saved(page), *ends)
    # An inner wall may pass for the outer one. The path then starts at a spot's edge.
    assert found["length"] >= plain["length"] - 16
    assert margin or found["length"] <= plain["length"]


def test_the_way_round_one_wall_joins_the_middles_of_the_spots():
    image = Image.new("RGB", (36, 36), "white")
    for left, bottom, colour in (0, 11, "green"), (12, 23, "black"), (24, 11, "red"):
        ImageDraw.Draw(image).rectangle((left, 0, left + 11, bottom), colour)
    found = solved(image)
    assert found["length"] == 18 + 24 + 18 and "no outer wall" in found["notes"][0]


@pytest.mark.parametrize(("away", "third"), [(0, []), (5, []), (1, [(0, 11)])])
def test_a_maze_that_has_no_solution_is_not_walked_round(away, third):
    image = sheet([(0, 1), (16, 19), *third])
    pen = ImageDraw.Draw(image)
    pen.line((MARGIN, MARGIN + 4 * PITCH, image.width - MARGIN - 1, MARGIN + 4 * PITCH), "black", 2)
    start, goal = ("{1},{0}".format(*middle_of(*room)) for room in ((-away, 0), (7 + away, 9)))
    assert solved(image, "--from", start, "--to", goal, status=1)["reason"] == "disconnected"
    assert not solved(image, "--from", "top", "--to", "bottom", status=1)["found"]


def test_a_spot_outside_a_closed_maze_is_named():
    image = sheet([])
    for room, colour in ((0, 0), "green"), ((-2, 0), "red"):
        ImageDraw.Draw(image).circle(middle_of(*room), 4, colour)
    assert "if it is not the goal, give --to" in solved(image, status=1)["notes"][0]


def test_a_short_piece_of_the_outer_wall_is_no_art():
    image = sheet([(0, 19), (5, 20)])
    right = image.width - MARGIN - 3
    ImageDraw.Draw(image).rectangle(
        (right - PITCH + 3, MARGIN, right, MARGIN + 3 * PITCH - 1), "white"
    )
    ImageDraw.Draw(image).line(
        (right - PITCH + 2, MARGIN, right - PITCH + 2, MARGIN + PITCH), "black"
    )
    cells = np.array(solved(image)["cells"])
    assert (
        cells[0, 0] < MARGIN + 6
        and cells[-1, 0] >= MARGIN + 2 * PITCH
        and cells[:, 1].max() <= right + 2
    )


@pytest.mark.parametrize("ink", ["red", "green"])
def test_coloured_walls_and_art_are_no_ends(ink):
    page = Image.new("RGB", (900, 900), "white")
    page.paste(sheet())
    plain = solved(page)["cells"]
    assert solved(ImageOps.colorize(page.convert("L"), ink, "white"))["cells"] == plain
    ImageDraw.Draw(page).ellipse((700, 40, 760, 100), ink)
    found = solved(page)
    assert found["cells"] == plain and "far from the openings" in found["notes"][0]


@pytest.mark.parametrize("blurred", [False, True])
def test_a_spot_with_a_dark_rim_is_not_shut_in(blurred):
    image = sheet([])
    pen = ImageDraw.Draw(image)
    for room, colour in ((0, 0), (0, 140, 0)), ((7, 9), (190, 0, 0)):
        x, y = middle_of(*room)
        pen.ellipse((x - 7, y - 7, x + 7, y + 7), colour, "black", 2)
    cells = solved(image.filter(ImageFilter.GaussianBlur(0.7 * blurred)))["cells"]
    assert np.abs(np.subtract(cells[0], middle_of(0, 0)[::-1])).max() < 12
    assert len(cells) == pytest.approx(len(solved(sheet())["cells"]), abs=2 * PITCH)


def test_unclear_ends_are_numbered_in_the_message_and_the_picture():
    sheet([(0, 1), (7, 20), (16, 9)]).save("a.png")
    said = error("path", "a.png", "--maze", "--draw", "b.svg", "--table", "b.csv")
    assert "3 openings" in said and "(no. 3)" in said and "b.svg" in said
    with open("b.svg") as file:
        assert file.read().count("</text>") == 3
    first, _, third = (part.split()[-1] for part in said.split(" (no.")[:3])
    assert answer("path", "a.png", "--maze", "--from", first, "--to", third)["found"]


def test_the_centre_is_that_of_the_maze_and_not_of_its_page():
    page = Image.new("RGB", (800, 700), "white")
    page.paste(sheet([(0, 1)]))
    assert "--to centre" in (page.save("a.png") or error("path", "a.png", "--maze"))
    last = solved(page, "--to", "centre")["cells"][-1]
    assert last == pytest.approx([MARGIN + 4 * PITCH, MARGIN + 5 * PITCH], abs=4)


def test_the_path_is_drawn_over_the_original_and_can_keep_to_mid_corridor():
    image = ImageOps.colorize(sheet().convert("L"), "navy", "lightyellow")
    cells = np.array(solved(image, "--moves", 8, "--clearance", 50, "--draw", "b.png")["cells"])
    assert colours("b.png")[0, 0].tolist() == [255, 255, 224]
    assert (colours("b.png") == [0, 0, 128]).all(2).any()
    assert ndimage.distance_transform_edt(selected("a.png"))[tuple(cells[9:-9].T)].min() >= 9
