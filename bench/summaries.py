"""Which figures are summed up in each table of docs/performance.md, and in the README."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    work: str
    peer: str
    tables: str  # Like `kinds`, names with spaces between them.
    kinds: str = ""  # Of input; by default, all.
    figure: str = "ratio"
    time: str = "ms"
    unit: str = "×"


FIVE = "the fastest of five"
GROWN = "a tenth of the cells; lower is better"
IN_VOLUMES = "cc3d, bioimage-cpp or, at 6, DIPlib"
EDT = "the faster of OpenCV and edt"
STARS = "the faster of pyastar2d and tcod"
SCIKIT = "ratio to scikit-image"
ONE_THREAD = "one thread"

JOBS = {
    "blobs": [
        Line("`label`, real masks", FIVE, "label-8 label-4", "real"),
        Line("`label`, noise", FIVE, "label-8 label-4", "noise"),
        Line("`label`, dithered pictures", FIVE, "label-8 label-4", "dithered"),
        Line("`label`, checkerboard, comb and spiral", FIVE, "label-8 label-4", "worst"),
        Line("`label`, 512×512", FIVE, "label-small"),
        Line("`label`, 512×512, held to AVX2", FIVE, "label-small-avx2"),
        Line("`label`, 8×8", "SciPy", "label-tiny"),
        Line("`label(out=)`, all of 4096×4096", "OpenCV with a reused array", "label-out"),
        Line("`measure`, real masks", "the faster of OpenCV and DIPlib", "measure", "real"),
        Line("`measure`, noise", "the faster of OpenCV and DIPlib", "measure", "noise"),
        Line(
            "`measure`, dithered pictures", "the faster of OpenCV and DIPlib", "measure", "dithered"
        ),
        Line(
            "`measure`, checkerboard, comb and spiral",
            "the faster of OpenCV and DIPlib",
            "measure",
            "worst",
        ),
        Line("with perimeter, axes and intensity", "DIPlib", "features"),
        Line(
            "with perimeter, axes and intensity",
            "scikit-image",
            "features",
            figure=SCIKIT,
        ),
        Line("two threads, calls of 5 ms or more", ONE_THREAD, "threads", "long", "gain"),
        Line("two threads, shorter calls", ONE_THREAD, "threads", "short", "gain"),
        Line("two threads, NumPy filling new arrays", ONE_THREAD, "threads", "control", "gain"),
        Line("two threads, all calls", "OpenCV with two", "threads"),
        Line("`label` and `measure` of 12,953²", GROWN, "growth", figure="growth"),
        Line("`count_blobs` of a packed grid", "the textbook's flood fill", "textbook-blobs"),
    ],
    "touching": [
        Line("`distance_transform`", EDT, "transform", "real noise smooth worst"),
        Line("the same, with cells far from any unselected one", EDT, "transform", "far"),
        Line("the same of volumes", "edt", "volume-transform"),
        Line("`label(split=True)`", "scikit-image's recipe", "split"),
        Line("the same of volumes", "scikit-image's recipe", "volume-split"),
    ],
    "classes": [
        Line('`label(by="value")`', "cc3d, bioimage-cpp or scikit-image", "by-value"),
        Line('`measure(by="label")`', "`cc3d.statistics`", "by-label"),
        Line("with perimeter, axes and intensity", "scikit-image", "by-label-features"),
        Line('`outlines(by="value")`, with all WKB', "rasterio's `shapes`, not kept", "outlines"),
        Line("`sieve` below 12 cells", "rasterio", "sieve"),
    ],
    "paths": [
        Line("one `find_path`, 8 moves", STARS, "find-path-8"),
        Line("one `find_path`, 4 moves", STARS, "find-path-4"),
        Line("500 queries or more, on game and street maps", "JPS2", "scenarios", "world"),
        Line("the same on mazes, rooms and noise", "JPS2", "scenarios", "made"),
        Line("under 500 queries", "JPS2", "scenarios", "few"),
        Line("from side to side", "the textbook's search for any path", "textbook-path"),
    ],
    "costs": [
        Line(
            "a whole field, real and noise", "`MCP_Geometric`", "cost-field", "real noise", SCIKIT
        ),
        Line("the same", "dijkstra3d", "cost-field", "real noise"),
        Line("hills, patches and one cost", "dijkstra3d", "cost-field", "made"),
        Line("noise over twelve powers of ten", "dijkstra3d", "cost-field", "wide"),
        Line("one path, real and noise", STARS, "cost-path", "real noise"),
        Line("hills, patches and one cost", STARS, "cost-path", "made"),
    ],
    "routes": [
        Line("the count, from side to side", "OR-tools or SciPy", "routes", "sides"),
        Line("with routes and cut", "OR-tools or SciPy", "routes-found", "sides"),
        Line("the count between two discs", "the faster of OR-tools and SciPy", "routes", "masks"),
        Line("the forward count", "the textbook's greedy search", "textbook-routes"),
        Line("from side to side of 10,000²", GROWN, "route-growth", "sides", "growth"),
        Line("between two squares in 2001²", GROWN, "route-growth", "masks", "growth"),
        Line("from two squares to three", GROWN, "route-growth", "patches", "growth"),
        Line("`judge boj3109`, the whole process", "a plain C++ solution", "judge"),
    ],
    "quadtree": [
        Line("`quadtree`", "one read of the array; lower is better", "quadtree", figure="reads"),
        Line("counts of a packed grid", "the textbook's loop", "textbook-quadtree"),
    ],
    "volumes": [
        Line("`label` at 26, real", "cc3d or bioimage-cpp", "volume-26", "real"),
        Line("`label` at 6, real", "cc3d, bioimage-cpp or DIPlib", "volume-6", "real"),
        Line("`label` at both, noise", IN_VOLUMES, "volume-26 volume-6", "noise"),
        Line('`label(by="value")` of 512³', "cc3d or bioimage-cpp", "volume-26 volume-6", "values"),
        Line("all of those in Fortran order", "cc3d", "volume-fortran"),
        Line("`measure`, real", "cc3d's labels and `statistics`", "volume-measure", "real"),
        Line("`measure`, noise", "cc3d's labels and `statistics`", "volume-measure", "noise"),
        Line("`distances`, 26 moves that cut corners", "dijkstra3d", "volume-distances"),
        Line("`find_routes` in the first 100³", "OR-tools", "volume-routes"),
        Line("`label`, `measure`, `quadtree` of `berea`", GROWN, "volume-growth", "scan", "growth"),
        Line("its `distances`", GROWN, "volume-growth", "distances", "growth"),
        Line("its routes", GROWN, "volume-growth", "routes", "growth"),
    ],
    "files": [
        Line("`read` of PNG and TIFF, 8192×8192", "`cv2.imread`", "reading", "picture"),
        Line("`read` of text, 2048×2048", "`numpy.loadtxt`", "reading", "text"),
        Line("from a file to a table, whole processes", "tifffile and SciPy", "file-to-table"),
    ],
    "dask": [
        Line("`label` of 16,384², on all cores", "dask-image", "dask"),
        Line("`measure(in_parts=True)` of 65,536²", "", "cluster", "", "seconds", "", " s"),
        Line("the peak of one of its two workers", "", "cluster", "", "worker MiB", "", " MiB"),
        Line("summing up a chunk", "", "cluster", "", "chunk ms", "", " ms"),
        Line("what a chunk sends up the tree", "", "cluster", "", "chunk KiB", "", " KiB"),
    ],
}

HEADLINES = [
    Line("labels", "the fastest of OpenCV and four more", "label-8 label-4"),
    Line("areas, boxes and centroids", "the faster of OpenCV and DIPlib", "measure"),
    Line("with perimeter, axes and intensity", "DIPlib", "features"),
    Line("the distance transform", "OpenCV or edt", "transform volume-transform"),
    Line("splitting touching objects", "scikit-image", "split volume-split"),
    Line("patches of every class", "cc3d, bioimage-cpp or scikit-image", "by-value"),
    Line("a label image's table", "cc3d", "by-label"),
    Line("outlines", "rasterio", "outlines"),
    Line("the sieve", "rasterio", "sieve"),
    Line("one path, 8 moves", STARS, "find-path-8"),
    Line("a field of costs", "dijkstra3d", "cost-field"),
    Line("a scenario on a game or street map", "JPS2", "scenarios", "world few"),
    Line("the route count", "OR-tools or SciPy", "routes"),
    Line("labels of a volume", IN_VOLUMES, "volume-26 volume-6"),
    Line("a volume's table", "cc3d", "volume-measure"),
    Line("distances in a volume", "dijkstra3d", "volume-distances"),
    Line("routes through a volume", "OR-tools", "volume-routes"),
]
