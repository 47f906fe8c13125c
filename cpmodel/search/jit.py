"""How Numba compiles the kernels: its options, its cache on disk, and the machine code for `bits`.

This is the only file that imports Numba. The classic kernel is written for Numba alone, and uses the
decorators `compiled` and `inlined`. The general kernel and the minlex kernel also run as plain Python, and
must not import this file, so `make_compilable` registers their functions from outside.
"""

import hashlib
from collections.abc import Callable, Container, MutableSequence, Sequence
from contextlib import suppress
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.core import cgutils
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, overload, register_jitable, register_model, type_callable

from cpmodel.search import bits

Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS = {
    "nogil": True,  # Threads can search side by side.
    "error_model": "numpy",  # A division is not checked for zero.
    "_nrt": False,  # The kernels allocate nothing, so they need not count references to arrays.
}
# A helper that Python never calls needs no wrappers, which take time to compile.
_HELPER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Numba tests every signed index for being negative, as Python does. `array[unsigned(index)]` spares the test.
unsigned = cast(Callable[[int], int], numba.uint64)


def compiled(function: Function) -> Function:
    """Compile the function at its first call, and keep the code on disk if there is a folder to write to."""
    dispatcher = numba.njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # Numba has found no such folder.
        dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile a helper into each function that calls it. Python can't call the result."""
    return cast(Function, numba.njit(function, forceinline=True, **_HELPER_OPTIONS))


def make_compilable(module: ModuleType, not_inlined: Container[object] = ()) -> None:
    """Let compiled code call the functions that a module defines, which also remain plain Python."""
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__:
            register_jitable(forceinline=function not in not_inlined, **_HELPER_OPTIONS)(function)


# The cache on disk


def _digest_of_sources(folder: Path) -> str:
    """Return a short hash of all the Python files in a folder and below it."""
    files = sorted(folder.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


# All the code and the constants that are compiled in come from the folder of the search.
_SOURCES_DIGEST = _digest_of_sources(Path(__file__).parent)


class _FilesNamedBySources(CompileResultCacheImpl):  # type: ignore[misc]
    """Names the files of Numba's cache after the sources, so that no other version ever opens them.

    Numba only watches the file of the function itself, and not those of its helpers and constants. A key in
    its index would not do either. After a reinstall it uses the old names again, and writes the index before
    the code, so a run that ends in between would leave the new key pointing at the old code.
    """

    def get_filename_base(self, *arguments: str) -> str:
        return f"{super().get_filename_base(*arguments)}.{_SOURCES_DIGEST}"


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A cache in which a file that is damaged, or can't be written, only means compiling again.

    Numba's own cache ends the run.
    """

    _impl_class = _FilesNamedBySources

    def load_overload(self, *arguments: object) -> object:
        try:
            return super().load_overload(*arguments)
        except Exception:
            with suppress(OSError):
                self.flush()  # The next run then finds a sound index.
            return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


# The machine code for `bits`. A `builder` is LLVM's writer of instructions, and a `word` is a 64-bit value.


def _compile_as(function: Callable[[int], object], result_type: Any, emit: Callable[[Any, Any], Any]) -> None:
    """Have Numba replace each call of `function` by the instructions that `emit(builder, word)` writes."""

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.cast(builder, arguments[0], signature.args[0], numba.int64)
        return emit(builder, word)

    type_callable(function)(lambda context: lambda word: result_type)
    lower_builtin(function, numba.types.Integer)(lower)


def _emit_bit_count(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


def _emit_lowest_bit_index(builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.true_bit)  # The flag leaves the result for 0 undefined.


def _emit_highest_bit_index(builder: Any, word: Any) -> Any:
    return builder.sub(word.type(63), builder.ctlz(word, cgutils.true_bit))


class _BitIterator(numba.types.SimpleIteratorType):  # type: ignore[misc]
    """The type of a compiled `bit_indexes`: a pointer to a variable with the bits that are still to come."""


@register_model(_BitIterator)  # type: ignore[untyped-decorator]
def _model_bit_iterator(manager: Any, iterator_type: _BitIterator) -> Any:
    return models.PrimitiveModel(manager, iterator_type, manager[numba.int64].get_value_type().as_pointer())


def _emit_next_bit_index(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    """Write one turn of a loop over `bit_indexes`, which yields the lowest bit's index and clears the bit."""
    [variable] = arguments
    word = builder.load(variable)
    has_bits = cgutils.is_not_null(builder, word)
    result.set_valid(has_bits)
    with builder.if_then(has_bits):
        result.yield_(_emit_lowest_bit_index(builder, word))
        builder.store(builder.and_(word, builder.sub(word, word.type(1))), variable)


_compile_as(bits.bit_count, numba.int64, _emit_bit_count)
_compile_as(bits.lowest_bit_index, numba.int64, _emit_lowest_bit_index)
_compile_as(bits.highest_bit_index, numba.int64, _emit_highest_bit_index)
_compile_as(bits.bit_indexes, _BitIterator("bit_indexes", numba.int64), cgutils.alloca_once_value)
lower_builtin("iternext", _BitIterator)(iternext_impl(RefType.UNTRACKED)(_emit_next_bit_index))


def _copy_by_loop(source: Sequence[int], target: MutableSequence[int]) -> None:
    for index in range(len(source)):  # Compiled, assigning to a slice is several times slower.
        target[index] = source[index]


overload(bits.copy_masks, _HELPER_OPTIONS, strict=False)(lambda source, target: _copy_by_loop)
