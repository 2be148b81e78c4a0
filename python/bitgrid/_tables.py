"""The CSV tables that the command writes."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import file_name
from ._arrays import as_floats
from ._paths import Path, search_of
from ._quadtree import Quadtree
from ._routes import Routes
from ._scenarios import ScenarioScore
from ._types import FilePath

COLUMN_TYPES = {"b": np.bool_, "i": np.int64, "u": np.uint64, "f": np.float64}


def column_of(name: str, given: ArrayLike) -> NDArray[Any] | str:
    if name == "world_unit" and np.asarray(given).dtype.kind in "UO":
        units = np.unique(np.asarray(given, str))
        if len(units) > 1:
            raise ValueError(f"one table has one world_unit, but this has {', '.join(units)}")
        return "".join(units)
    values = as_floats(np.asanyarray(given)) if np.ma.is_masked(given) else np.asarray(given)
    kind = COLUMN_TYPES.get(values.dtype.kind)
    if values.ndim != 1 or kind is None or not np.can_cast(values.dtype, kind):
        raise TypeError(
            f"the column {name!r} has the shape {values.shape} and the type {values.dtype}; "
            "give one number a row, of a type that fits 64 bits"
        )
    return np.ascontiguousarray(values, kind)


def write_table(
    path: FilePath, result: Mapping[str, ArrayLike] | Path | Quadtree | Routes | ScenarioScore
) -> None:
    """Write a result of `measure`, or of another job, as the command's --table does.

    A DataFrame of numbers will do for the table of `measure`.

    >>> write_table("way.csv", {"label": [1], "area": [2.5]})
    >>> np.loadtxt("way.csv", str, delimiter=",").tolist()
    [['label', 'area'], ['1', '2.5']]
    """
    name = file_name(path)
    if isinstance(result, Mapping) or hasattr(result, "columns"):
        _core.write_columns(
            name, {str(key): column_of(key, values) for key, values in cast(Any, result).items()}
        )
    elif isinstance(result, Path):
        _core.write_path(name, vars(result), vars(result).get("_place"))
    elif isinstance(result, Quadtree):
        _core.write_leaves(name, result._tree)
    elif isinstance(result, Routes):
        _core.write_routes(name, vars(result))
    elif isinstance(result, ScenarioScore):
        _core.write_score(name, *result.scenario, result.lengths)
    else:
        raise TypeError(
            f"{type(result).__name__} has no table; give a result of measure, find_path, "
            "quadtree, find_routes or score_scenario"
        )


def write_waypoints(path: FilePath, found: Path) -> None:
    """Write the waypoints of a path as the command's --waypoints does."""
    if not isinstance(found, Path):
        raise TypeError(f"{type(found).__name__} has no waypoints; give a result of find_path")
    _core.write_waypoints(file_name(path), *search_of(found))


def write_cut(path: FilePath, routes: Routes) -> None:
    """Write the cut of `find_routes` as the command's --cut does."""
    if not isinstance(routes, Routes):
        raise TypeError(f"{type(routes).__name__} has no cut; give a result of find_routes")
    _core.write_cut(file_name(path), vars(routes))
