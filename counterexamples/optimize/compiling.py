"""The search and a formula's program as machine code, if Numba is installed, and as plain Python otherwise."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib.util import find_spec
from typing import Any

import numpy as np

from counterexamples.optimize import leiden


def has_numba() -> bool:
    return find_spec("numba") is not None


@lru_cache(maxsize=64)
def load(source: str, compiled: bool) -> Callable[..., tuple[float, float]]:
    """`leiden.improve`, given the two functions that `source` defines."""
    functions: dict[str, Any] = {"np": np, "gather_links": leiden.gather_links, "weight_of": leiden.weight_of}
    exec(source, functions)  # written by `programs`, and free of users' text
    if not compiled:
        return partial(leiden.improve, functions["terms"], functions["outer"])
    from numba import cfunc

    improve, signatures = _compiled_search()
    return partial(
        improve, *(cfunc(signatures[key], **_OPTIONS)(functions[key]) for key in ("terms", "outer"))
    )


_OPTIONS = {"error_model": "numpy"}


@cache
def _compiled_search() -> tuple[Any, dict[str, Any]]:
    """The search takes the formula as function pointers, so it is compiled once and then kept on disk."""
    from numba import njit, types
    from numba.extending import register_jitable

    for function in vars(leiden).values():
        if inspect.isfunction(function) and function.__module__ == leiden.__name__:
            register_jitable(**_OPTIONS)(function)
    whole, wholes, columns = types.int64, types.int64[::1], types.int32[::1]
    reals, table, flags = types.float64[::1], types.float64[:, ::1], types.boolean[::1]
    level = types.NamedTuple([wholes, columns, table, table], leiden.Level)
    formula = types.NamedTuple([whole, whole, reals, flags, flags], leiden.Formula)
    members = types.NamedTuple(
        [wholes, columns, *[reals] * 3, *[wholes] * 4, reals, *[wholes] * 3], leiden.Members
    )
    signatures = {
        "terms": whole(whole, whole, whole, table, table, reals, reals, members),
        "outer": types.void(whole, table, reals, reals),
    }
    arguments = (*map(types.FunctionType, signatures.values()), level, formula, wholes, wholes, wholes)
    return njit(arguments, cache=True, **_OPTIONS)(leiden.improve), signatures
