"""What scikit-image, or a plain count, says of labelled regions."""

import numpy as np
import pandas as pd
from helpers import EIGHT
from scipy import ndimage
from scipy.spatial import ConvexHull, distance
from skimage.measure import regionprops


def features_of(region, connectivity):
    image = np.pad(region.image, 1)
    corners = np.unique(np.concatenate([region.coords + step for step in np.ndindex(2, 2)]), axis=0)
    hull = ConvexHull(corners)
    values = region.image_intensity[region.image]
    return {
        "label": region.label,
        "area": region.area,
        **dict(zip(("row_start", "col_start", "row_stop", "col_stop"), region.bbox, strict=True)),
        "centroid_row": region.centroid[0],
        "centroid_col": region.centroid[1],
        "perimeter": region.perimeter_crofton,
        "edge_count": np.diff(image, axis=0).sum() + np.diff(image, axis=1).sum(),
        "holes": ndimage.label(~image, None if connectivity == 8 else EIGHT)[1] - 1,
        "major_axis": region.axis_major_length,
        "minor_axis": region.axis_minor_length,
        "eccentricity": region.eccentricity,
        "orientation": region.orientation,
        "circularity": min(1, 4 * np.pi * region.area / region.perimeter_crofton**2),
        "solidity": region.area / hull.volume,
        "feret": distance.pdist(corners[hull.vertices]).max(),
        **{
            f"intensity_{name}": getattr(values, name)()
            for name in ("mean", "min", "max", "sum", "std")
        },
    }


def expect_like_regionprops(table, labels, light, connectivity):
    table = pd.DataFrame(table)
    regions = regionprops(labels, light)
    expected = pd.DataFrame([features_of(region, connectivity) for region in regions])
    # The same axis may come as either of two angles, and rounding decides it for a round blob.
    turn = (table.orientation - expected.pop("orientation"))[expected.eccentricity > 1e-3]
    assert np.allclose(np.sin(turn), 0, atol=1e-6)
    pd.testing.assert_frame_equal(
        table[expected.columns], expected, check_dtype=False, atol=1e-3, rtol=1e-9
    )
