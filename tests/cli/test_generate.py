import numpy as np
import pytest
from helpers import answer, error, run


@pytest.mark.parametrize("pattern", ["maze", "noise", "blobs"])
def test_generate_repeats_by_seed(pattern):
    for name, seed in (("a.npy", 1), ("b.npy", 1), ("c.npy", 2)):
        run("generate", pattern, name, "--size", "40,61", "--seed", seed)
    a, b, c = map(np.load, ("a.npy", "b.npy", "c.npy"))
    assert a.shape == (40, 61) and np.array_equal(a, b) and not np.array_equal(a, c)


@pytest.mark.parametrize("name", ["a.txt", "a.png"])
def test_a_generated_maze_can_be_solved(name):
    run("generate", "maze", name, "--size", "10,15")
    assert answer("path", name)["found"]


@pytest.mark.parametrize("size", ["21", "2,3,4", "2,", "a,b"])
def test_a_size_is_two_numbers(size):
    message = error("generate", "maze", "a.txt", "--size", size)
    assert "two whole numbers" in message and "three" not in message
