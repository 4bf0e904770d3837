"""What numba has no words for, in generic LLVM that every target, x86 or Arm, can lower."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64
"""How many neighbouring counters `lanes_above` and `clear_lanes` handle at once."""


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of `array[index]`, where these are the first two arguments."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. Harmless past the end."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, signature, arguments), cgutils.voidptr_t
        )
        flag = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, keep_close, data = flag(0), flag(3), flag(1)
        builder.call(function, [address, read, keep_close, data])

    return types.void(array, types.int64), emit


@intrinsic
def lanes_above(typing: Any, array: Any, index: Any, threshold: Any) -> Any:
    """A mask whose bit `i` says whether the unsigned `array[index + i]` exceeds `threshold`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(arguments[2].type, LANES)
        address = _address(context, builder, signature, arguments)
        values = builder.load(builder.bitcast(address, vector.as_pointer()), align=1)
        first = builder.insert_element(vector(None), arguments[2], cgutils.int32_t(0))
        spread = builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))
        return builder.bitcast(builder.icmp_unsigned(">", values, spread), ir.IntType(LANES))

    return types.int64(array, types.int64, array.dtype), emit


@intrinsic
def clear_lanes(typing: Any, array: Any, index: Any) -> Any:
    """Set `array[index:index + LANES]` to zero."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(context.get_data_type(array.dtype), LANES)
        address = _address(context, builder, signature, arguments)
        builder.store(vector(None), builder.bitcast(address, vector.as_pointer()), align=1)

    return types.void(array, types.int64), emit


@intrinsic
def lowest_bit(typing: Any, mask: Any) -> Any:
    """The position of the lowest set bit of a mask that has one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.true_bit)

    return types.int64(types.int64), emit
