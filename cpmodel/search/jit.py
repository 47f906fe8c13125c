"""How Numba compiles the kernels, and the machine instructions that it lacks a name for."""

from collections.abc import Callable
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_FOR_PARTS = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


class _OnlyACache(FunctionCache):  # type: ignore[misc]
    """Numba's own ends the run if a file is damaged, or can't be written."""

    def load_overload(self, *arguments: object) -> object:
        try:
            return super().load_overload(*arguments)
        except Exception:
            with suppress(OSError):
                self.flush()  # so that the next run finds a sound index
            return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def compiled(function: Function) -> Function:
    """Compiled at its first call, and kept on disk if Numba finds a folder that it may write to."""
    dispatcher = numba.njit(function, **_OPTIONS)
    with suppress(RuntimeError):
        dispatcher._cache = _OnlyACache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a part of the kernel, which Python never calls."""
    return cast(Function, numba.njit(function, forceinline=True, **_FOR_PARTS))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: object, word: object) -> object:
        return numba.int64(numba.int64), lambda context, builder, signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


bit_count = _instruction(lambda builder, word: builder.ctpop(word))
trailing_zeros = _instruction(lambda builder, word: builder.cttz(word, numba.core.cgutils.true_bit))
leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, numba.core.cgutils.true_bit))
at = cast(Callable[[int], int], numba.uint64)  # an index that needs no test for being negative


def make_compilable(kernel: ModuleType) -> None:
    """Let compiled code call the functions of the general kernel, which stay plain Python too."""

    def copy(source: Any, target: Any, length: int) -> None:
        for index in range(length):  # assigning to a slice is several times slower
            target[index] = source[index]

    replaced: dict[str, Callable[..., object]] = {
        "bit_count": lambda bits: bit_count(bits),
        "lowest_bit": lambda bits: trailing_zeros(bits),
        "highest_bit": lambda bits: 63 - leading_zeros(bits),
        "copy": copy,
    }
    for name, function in vars(kernel).items():
        if name in replaced:
            overload(function, _FOR_PARTS, strict=False)(lambda *_, own=replaced[name]: own)
        elif isinstance(function, FunctionType) and function.__module__ == kernel.__name__:
            register_jitable(forceinline=name.startswith("_"), **_FOR_PARTS)(function)
