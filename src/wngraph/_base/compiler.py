"""Numba, with what wngraph teaches it. Importing this module is what is slow."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from wngraph._base.prefetch import prefetch


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        return numba.njit(nogil=True, cache=True)(function)
    except RuntimeError:  # there is nowhere to write a cache
        return numba.njit(nogil=True)(function)


def register(function: Callable[..., Any]) -> None:
    register_jitable(function)


@intrinsic
def _prefetch(_typing: Any, array: Any, _place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        builder.call(function, [address, word(0), word(3), word(1)])  # read, keep close, data

    return numba.types.void(array, numba.types.intp), generate


@overload(prefetch, inline="always")
def _compiled_prefetch(array, place):  # type: ignore[no-untyped-def]
    return lambda array, place: _prefetch(array, place)  # type: ignore[call-arg]
