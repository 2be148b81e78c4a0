"""Makes docs/pictures: each is what the command above it in the docs draws, made smaller."""

import os
import re
import shutil
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from selenium import webdriver

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 640
JOBS = {
    "path": "path examples/friction.tif --cost values --moves 8 --from 225,15 --to 15,305",
    "blobs": "blobs examples/nuclei/1.png --smooth 1 --background 50 --fill-holes --split",
    "quadtree": "quadtree examples/rock.tif --select 0",
    "routes": "routes examples/pipes.txt",
}


def screenshot(page: Path) -> Image.Image:
    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--lang=en", "--window-size=900,760"):
        options.add_argument(argument)
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        browser.get(page.as_uri())
        browser.execute_script("go(110)")
        return Image.open(BytesIO(browser.find_element("tag name", "main").screenshot_as_png))


def drawn_by(command: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "examples").symlink_to(ROOT / "examples")
        path = f"{ROOT / 'build/release'}{os.pathsep}{os.environ['PATH']}"
        subprocess.run(command, shell=True, cwd=scratch, env={"PATH": path}, check=True)
        made = sorted(Path(scratch).rglob("*.png"))
        picture = Image.open(made[0]) if made else screenshot(*Path(scratch).glob("*.html"))
        return picture.convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    few = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    few.save(ROOT / "docs/pictures" / name, optimize=True)


def four_jobs() -> Image.Image:
    height, gap, caption = 300, 20, 44
    pictures = [drawn_by(f"bitgrid {job} --draw a.png") for job in JOBS.values()]
    widths = [picture.width * height // picture.height for picture in pictures]
    sheet = Image.new("RGB", (sum(widths) + 5 * gap, gap + height + caption), "white")
    pen, font, left = ImageDraw.Draw(sheet), ImageFont.load_default(26), gap
    for name, picture, width in zip(JOBS, pictures, widths, strict=True):
        sheet.paste(picture.resize((width, height), Image.Resampling.BOX), (left, gap))
        pen.text((left + width / 2, gap + height + caption / 2), name, "#141820", font, "mm")
        left += width + gap
    return sheet


def main() -> None:
    for page in (ROOT / "docs").glob("*.md"):
        pattern = r"```sh\n(.*)\n```\n\n!\[.*\]\(pictures/(.*)\)"
        for command, name in re.findall(pattern, page.read_text()):
            picture = drawn_by(command)
            picture.thumbnail((WIDTH, WIDTH) if "--draw" in command else picture.size)
            save(picture, name)
    four_jobs().save(ROOT / "docs/pictures/jobs.png", optimize=True)


if __name__ == "__main__":
    main()
