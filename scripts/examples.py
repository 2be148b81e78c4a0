"""Makes the pictures and rasters in examples/. They are invented, from seeded noise and shapes."""

from pathlib import Path
from typing import Any

import bitgrid
import numpy as np
import rasterio
import tifffile
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
ROWS, COLS = 240, 320
COVER = {11: "#6a9bd1", 22: "#d1786a", 41: "#4f8a4f", 71: "#c9d98c", 82: "#e3c66b"}


def waves(seed: int, width: float, shape: tuple[int, ...] = (ROWS, COLS)) -> NDArray[Any]:
    """Smooth noise, whose standard deviation is 1."""
    smooth = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), width)
    return np.asarray((smooth - smooth.mean()) / smooth.std())


def save_picture(name: str, picture: Image.Image) -> None:
    (EXAMPLES / name).parent.mkdir(exist_ok=True)
    picture.save(EXAMPLES / name, optimize=True)


def nuclei(seed: int) -> None:
    """Ellipses, some of which touch, under a light that fades to one side; and their labels."""
    random = np.random.default_rng(seed)
    shape = height, width = 135, 180
    rows, cols = np.indices(shape)
    labels, light = np.zeros(shape, np.uint8), np.zeros(shape)
    while labels.max() < 22:
        down, across = rows - random.uniform(0, height), cols - random.uniform(0, width)
        turned = (across + 1j * down) * np.exp(1j * random.uniform(0, np.pi))
        inside = np.hypot(turned.real / 1.2, turned.imag) < random.uniform(9, 12)
        if np.mean(labels[inside] > 0) < 0.06:
            light[inside], labels[inside] = random.uniform(110, 170), labels.max() + 1
    glow = ndimage.gaussian_filter(light * (1 + 0.1 * waves(seed, 2, shape)), 1.2) + 50
    grey = glow * (1 - 0.55 * cols / width) + random.normal(0, 2, glow.shape)
    save_picture(f"nuclei/{seed}.png", Image.fromarray(grey.clip(0, 255).astype(np.uint8)))
    save_picture(f"masks/{seed}.png", Image.fromarray(labels))


def save_raster(name: str, values: NDArray[Any], colours: dict[int, str] | None = None) -> None:
    place = rasterio.Affine(30, 0, 500_000, 0, -30, 5_200_000)
    size = {"width": COLS, "height": ROWS, "count": 1, "dtype": values.dtype}
    with rasterio.open(
        EXAMPLES / name, "w", **size, crs="EPSG:32632", transform=place, compress="deflate"
    ) as file:
        if colours:
            file.write_colormap(
                1, {key: tuple(bytes.fromhex(rgb[1:])) for key, rgb in colours.items()}
            )
        file.write(values, 1)


def landscape() -> None:
    """Heights in metres, what covers them, and the minutes that a metre takes on foot."""
    heights = 600 + 60 * waves(3, 22) + 12 * waves(4, 7)
    save_raster("dem.tif", heights.round().astype(np.int16))
    patchy = waves(5, 9) + 0.35 * waves(6, 1.5)
    rules = [heights < 510, heights + 30 * patchy > 630, patchy < -1.3, patchy < 0.1]
    save_raster("landcover.tif", np.select(rules, [11, 41, 22, 82], 71).astype(np.uint8), COVER)
    slopes = np.hypot(*np.gradient(heights, 30))
    save_raster("friction.tif", (0.012 * np.exp(12 * slopes)).round(3).astype(np.float32))


def rock() -> None:
    """A stack as ImageJ saves it, whose pores are 0."""
    solid = (waves(7, 2.5, (80, 80, 80)) > -0.75).astype(np.uint8) * 255
    scale = {"axes": "ZYX", "spacing": 5, "unit": "um"}
    tifffile.imwrite(
        EXAMPLES / "rock.tif",
        solid,
        imagej=True,
        compression="zlib",
        resolution=(0.2, 0.2),
        metadata=scale,
    )


def warehouse() -> None:
    floor = Image.new("L", (COLS, ROWS), 254)
    pen = ImageDraw.Draw(floor)
    pen.rectangle((0, 0, COLS - 1, ROWS - 1), outline=0, width=3)
    for box in (60, 70, 80, 239), (130, 0, 150, 160), (200, 100, 280, 120), (215, 175, 228, 188):
        pen.rectangle(box, 0)
    save_picture("warehouse.png", floor)


def worksheet() -> None:
    maze = np.pad(np.asarray(bitgrid.generate("maze", (17, 33), seed=2))[1:-1, 1:-1], 1)
    maze[1, 0] = maze[-2, -1] = True
    down, across = (np.where(np.arange(side) % 2, 20, 3) for side in maze.shape)
    page = Image.new("RGB", (480, 280), "ivory")
    walls = Image.fromarray(~maze.repeat(down, 0).repeat(across, 1))
    page.paste("navy", (54, 70), walls)
    pen = ImageDraw.Draw(page)
    pen.text((240, 35), "Find the way", "navy", anchor="mm", font_size=32)
    for x, y in (14, 83), (432, 244):
        pen.line((x, y, x + 20, y), "navy", 6)
        pen.polygon([(x + 18, y - 10), (x + 34, y), (x + 18, y + 10)], "navy")
    save_picture("worksheet.png", page)


if __name__ == "__main__":
    nuclei(1)
    nuclei(2)
    landscape()
    rock()
    warehouse()
    worksheet()
    grains = bitgrid.generate("blobs", (280, 480), seed=8, density=0.35)
    bitgrid.write(EXAMPLES / "pores.png", ~ndimage.median_filter(np.asarray(grains), 3))
