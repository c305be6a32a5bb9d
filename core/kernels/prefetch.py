"""Asking for memory before it is needed, so that a loop over scattered items need not wait."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from .compiler import address_of, intrinsic

#: How many turns of such a loop the memory takes to arrive.
AHEAD = 8
_INDEX = ir.IntType(32)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start bringing 128 bytes from `array[index]` into the cache. No index can do harm."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.bitcast(address_of(context, builder, array, *values), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, keep_close, as_data = _INDEX(0), _INDEX(3), _INDEX(1)
        for offset in (0, 64):
            builder.call(
                hint, [builder.gep(address, [_INDEX(offset)]), to_read, keep_close, as_data]
            )

    return types.void(array, types.int64), emit
