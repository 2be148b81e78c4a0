"""Times bitgrid and its peers in turn on the same inputs, and checks that the answers agree."""

import argparse
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import blobs
import chunked
import classes
import classic
import costs
import files
import paths
import quadtrees
import report
import routes
import touching
import volumes
from harness import Setting

SECTIONS = [
    blobs.labels,
    blobs.small_labels,
    blobs.measurements,
    blobs.features,
    blobs.threads,
    blobs.growth,
    touching.distance_transforms,
    touching.splits,
    touching.accuracy,
    classes.patches,
    classes.label_tables,
    classes.outlines,
    classes.sieve,
    paths.single_paths,
    paths.scenarios,
    costs.cost_fields,
    costs.cost_paths,
    routes.routes,
    routes.route_growth,
    routes.judge,
    quadtrees.quadtrees,
    volumes.volume_labels,
    volumes.volume_tables,
    volumes.volume_distances,
    volumes.volume_routes,
    volumes.volume_growth,
    files.reading,
    files.file_to_table,
    chunked.chunked,
    chunked.cluster,
    classic.textbook,
]


def main() -> None:
    sections = {section.__name__: section for section in SECTIONS}
    parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="of real masks, labels, costs and volumes, and Moving AI maps with their scenarios",
    )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=sections,
        default=list(sections),
        metavar="SECTION",
        help=", ".join(sections),
    )
    parser.add_argument(
        "--jps2", type=Path, help="a warthog-jps program, to time beside the scenarios"
    )
    parser.add_argument(
        "--write",
        action="store_true",
        help="put the figures, their summaries and the chart in docs/ and the README",
    )
    arguments = parser.parse_args()
    if arguments.folder and not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    command = Path(__file__).resolve().parent.parent / "build" / "release" / "bitgrid"
    run = f"{datetime.now(UTC):%Y-%m-%d %H:%M}"
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(arguments.folder, arguments.jps2, Path(scratch), command)
        for name in arguments.only:
            for table in sections[name](setting):
                if arguments.write and table.rows:
                    report.store(table, run)
    if arguments.write:
        report.publish_summaries()


if __name__ == "__main__":
    main()
