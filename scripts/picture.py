"""Makes the README's picture of the four jobs from the files in examples/."""

from io import BytesIO
from pathlib import Path

import bitgrid
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
SIDE, GAP, CAPTION = 384, 24, 48


def main() -> None:
    maze = bitgrid.read(ROOT / "examples/maze.txt", select="open")
    islands = bitgrid.read(ROOT / "examples/islands.txt", select="filled")
    pipes = bitgrid.read(ROOT / "examples/pipes.txt", select="open")
    results = {
        "path": bitgrid.textbook.solve_maze(maze, (0, 0), (7, 7)),
        "blobs": bitgrid.measure(islands, min_area=3),
        "quadtree": bitgrid.quadtree(islands),
        "routes": bitgrid.find_routes(pipes),
    }
    sheet = Image.new("RGB", (4 * (SIDE + GAP) + GAP, GAP + SIDE + CAPTION), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(28)
    for index, (name, result) in enumerate(results.items()):
        left = GAP + index * (SIDE + GAP)
        picture = Image.open(BytesIO(result._repr_png_() or b""))
        sheet.paste(picture.resize((SIDE, SIDE), Image.Resampling.BOX), (left, GAP))
        pen.text((left + SIDE / 2, GAP + SIDE + CAPTION / 2), name, "#141820", font, "mm")
    sheet.save(ROOT / "docs/jobs.png", optimize=True)


if __name__ == "__main__":
    main()
