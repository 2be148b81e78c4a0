"""Makes the pictures of docs/path.md, from inputs that it makes too."""

import subprocess
import tempfile
from pathlib import Path

import bitgrid
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT = 480, 280


def hills() -> Image.Image:
    bumps = np.random.default_rng(4).integers(0, 256, (8, 13), np.uint8)
    smooth = Image.fromarray(bumps).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)
    return smooth.point(lambda height: 1 + (height // 24) ** 2)


def shelves() -> Image.Image:
    floor = Image.new("L", (WIDTH, HEIGHT), 255)
    pen = ImageDraw.Draw(floor)
    for box in (90, 90, 120, 279), (200, 0, 230, 180), (300, 120, 420, 150), (330, 200, 345, 215):
        pen.rectangle(box, 0)
    return floor


def grains() -> Image.Image:
    solid = np.asarray(bitgrid.generate("blobs", (HEIGHT, WIDTH), seed=3, density=0.35))
    return Image.fromarray(~solid).convert("L").filter(ImageFilter.MedianFilter(3))


def worksheet() -> Image.Image:
    maze = np.pad(np.asarray(bitgrid.generate("maze", (17, 33), seed=2))[1:-1, 1:-1], 1)
    maze[1, 0] = maze[-2, -1] = True
    down, across = (np.where(np.arange(side) % 2, 20, 3) for side in maze.shape)
    page = Image.new("RGB", (WIDTH, HEIGHT), "ivory")
    walls = Image.fromarray(~maze.repeat(down, 0).repeat(across, 1))
    page.paste("navy", (54, 70), walls)
    pen = ImageDraw.Draw(page)
    pen.text((WIDTH / 2, 35), "Find the way", "navy", anchor="mm", font_size=32)
    for x, y in (14, 83), (432, 244):
        pen.line((x, y, x + 20, y), "navy", 6)
        pen.polygon([(x + 18, y - 10), (x + 34, y), (x + 18, y + 10)], "navy")
    return page


def main() -> None:
    jobs = {
        "costs": (hills(), "--cost values --from 250,20 --to 30,460"),
        "robot": (
            shelves(),
            "--from 240,40 --to 50,440 --radius 8 --clearance 16 --waypoints w.csv",
        ),
        "widest": (grains(), "--from left --to right --widest"),
        "maze": (worksheet(), "--maze --clearance 20"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, (image, options) in jobs.items():
            image.save(Path(scratch, "in.png"))
            out = ROOT / f"docs/path-{name}.png"
            command = [str(ROOT / "build/release/bitgrid"), "path", "in.png", "--moves", "8"]
            subprocess.run([*command, *options.split(), "--draw", out], cwd=scratch, check=True)
            with Image.open(out) as drawn:
                small = drawn.resize((WIDTH * 4 // 3, HEIGHT * 4 // 3), Image.Resampling.BOX)
            small.quantize(128, Image.Quantize.MAXCOVERAGE).save(out, optimize=True)


if __name__ == "__main__":
    main()
