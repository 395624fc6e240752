"""Single instructions on 64-bit integers, for compiled code."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_DEFINED_AT_ZERO = ir.IntType(1)(0)
_TOP_BIT = ir.IntType(64)(63)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing_context: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


lowest = _instruction(lambda builder, bits: builder.cttz(bits, _DEFINED_AT_ZERO))
"""The number of the lowest set bit; 64 if there is none."""

highest = _instruction(lambda builder, bits: builder.sub(_TOP_BIT, builder.ctlz(bits, _DEFINED_AT_ZERO)))
"""The number of the highest set bit; -1 if there is none."""

ones = _instruction(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""

reverse = _instruction(lambda builder, bits: builder.bitreverse(bits))
"""Bit 0 becomes bit 63, and so on."""
