import bitgrid
import numpy as np
import pytest
from helpers import classes
from rasterio import features


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("nodata", [None, 2])
@pytest.mark.parametrize(
    ("shape", "count", "grain", "least"), [((50, 60), 6, 1, 5), ((100, 8200), 4, 3, 12)]
)
def test_the_sieve_equals_gdals(shape, count, grain, least, nodata, connectivity):
    values = classes(*shape, count, grain).astype(np.int16)
    expected = features.sieve(values, least, mask=values != nodata, connectivity=connectivity)
    given = bitgrid.from_array(values, nodata=nodata, cell_size=3)
    found = bitgrid.sieve(given, min_area=least, connectivity=connectivity)
    assert np.array_equal(found, expected) and found.dtype == values.dtype
    assert (found != values).any()
    by_world = bitgrid.sieve(given, world_min_area=9 * least, connectivity=connectivity)
    assert np.array_equal(by_world, found)


def test_types_masks_and_nan_stay():
    assert bitgrid.sieve(np.array([[1, 1, 0]], bool), min_area=2).tolist() == [[True] * 3]
    np.testing.assert_equal(
        bitgrid.sieve([[5, 5, 1, np.nan, 2]], min_area=2), [[5, 5, 5, np.nan, 2]]
    )
    masked = bitgrid.sieve(np.ma.masked_equal([[5, 5, 9, 2]], 9), min_area=2)
    assert masked.tolist() == [[5, 5, None, 2]] and masked.data[0, 2] == 9


def test_mistakes():
    with pytest.raises(ValueError, match="min_area= or world_min_area="):
        bitgrid.sieve([[1]])
    with pytest.raises(ValueError, match="size of a cell"):
        bitgrid.sieve([[1]], world_min_area=1)
    with pytest.raises(ValueError, match="whole numbers"):
        bitgrid.sieve([[0.5]], min_area=1)
