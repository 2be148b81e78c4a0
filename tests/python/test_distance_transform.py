import bitgrid
import numpy as np
import pytest
from helpers import PAIR, noise
from scipy import ndimage


@pytest.mark.parametrize("density", [0.5, 0.97, 0.9999])
@pytest.mark.parametrize(
    ("shape", "sides"),
    [
        ((150, 333), None),
        ((150, 333), (0.3, 1.7)),
        ((3, 100_000), None),
        ((100_000, 2), (0.1, 0.1)),
        ((20, 90, 70), None),
        ((20, 90, 70), (3.5, 0.1, 0.1)),
    ],
)
def test_the_transform_is_scipys(shape, sides, density):
    mask = noise(np.prod(shape[:-1]), shape[-1], density).reshape(shape)
    found = bitgrid.distance_transform(bitgrid.from_array(mask, cell_size=sides))
    assert found.dtype == np.float32
    assert np.array_equal(found, ndimage.distance_transform_edt(mask, sides).astype(np.float32))


def test_the_transform_of_odd_grids():
    row = np.arange(100_000, dtype=np.float32)[None]
    assert np.array_equal(bitgrid.distance_transform(row), row)
    assert np.isposinf(bitgrid.distance_transform(np.ones((2, 5, 6), bool))).all()
    assert bitgrid.distance_transform(np.ones((0, 5))).shape == (0, 5)
    assert bitgrid.distance_transform(PAIR[None]).shape == (1, 40, 70)
    globe = bitgrid.from_array([[0, 1, 1]], transform=(2, 0, 0, 0, -2, 9), crs=4326)
    with pytest.warns(UserWarning, match="in degrees, so its distances are in cells"):
        assert bitgrid.distance_transform(globe).tolist() == [[0, 1, 2]]
