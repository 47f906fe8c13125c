"""How Numba compiles the kernel, and the machine instructions that it lacks a name for."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}


def compiled(function: Function) -> Function:
    """Compiled at its first call, and kept on disk if Numba finds a folder that it may write to."""
    try:
        return cast(Function, numba.njit(function, cache=True, **_OPTIONS))
    except RuntimeError:
        return cast(Function, numba.njit(function, **_OPTIONS))


def inlined(function: Function) -> Function:
    """For a part of the kernel, which Python never calls."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, forceinline=True, **options))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: object, word: object) -> object:
        return numba.int64(numba.int64), lambda context, builder, signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


bit_count = _instruction(lambda builder, word: builder.ctpop(word))
trailing_zeros = _instruction(lambda builder, word: builder.cttz(word, numba.core.cgutils.true_bit))
at = cast(Callable[[int], int], numba.uint64)  # an index that needs no test for being negative
