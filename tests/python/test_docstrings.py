import doctest
import importlib
import pkgutil

import bitgrid


def test_the_examples_in_docstrings():
    tried = 0
    for module in pkgutil.iter_modules(bitgrid.__path__):
        results = doctest.testmod(
            importlib.import_module(f"bitgrid.{module.name}"),
            extraglobs={"generate": bitgrid.generate},
        )
        assert results.failed == 0
        tried += results.attempted
    assert tried > 20
