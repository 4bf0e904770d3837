"""What numba has no words for, in generic LLVM that any target, x86 or Arm, can lower.

The `lanes` functions work on a block of neighbouring elements at once, without a branch. None of
them checks that the block lies within its array.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from ..layout import OVERRUN

LANES = 64
RANKS = [8 * column + row for row in range(8) for column in range(8)]  # of `best_lanes`, by lane
intrinsic: Any = extending.intrinsic  # its type hints do not know that callers omit `typing`
INT = cgutils.int32_t


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. Harmless past the end."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        block = _block(context, builder, array, values[0], values[1])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT, INT, INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, keep_close, data = INT(0), INT(3), INT(1)
        builder.call(function, [builder.bitcast(block, cgutils.voidptr_t), read, keep_close, data])

    return types.void(array, types.int64), emit


@intrinsic
def copy_lanes(typing: Any, source: Any, start: Any, target: Any, at: Any) -> Any:
    """`target[at:at + OVERRUN] = source[start:start + OVERRUN]`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        block = builder.load(_block(context, builder, source, *values[:2], lanes=OVERRUN), align=1)
        builder.store(block, _block(context, builder, target, *values[2:], lanes=OVERRUN), align=1)

    return types.void(source, types.int64, target, types.int64), emit


@intrinsic
def clear_lanes(typing: Any, array: Any, start: Any) -> Any:
    """`array[start:start + LANES] = 0`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        zeros = ir.VectorType(context.get_data_type(array.dtype), LANES)(None)
        builder.store(zeros, _block(context, builder, array, *values), align=1)

    return types.void(array, types.int64), emit


@intrinsic
def lanes_above(typing: Any, array: Any, start: Any, threshold: Any) -> Any:
    """Bit `i` says whether `array[start + i]`, unsigned or float, is over `threshold`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        block = builder.load(_block(context, builder, array, *values[:2]), align=1)
        is_float = isinstance(array.dtype, types.Float)
        compare = builder.fcmp_ordered if is_float else builder.icmp_unsigned
        above = compare(">", block, _repeated(builder, values[2]))
        return builder.bitcast(above, ir.IntType(LANES))

    return types.int64(array, types.int64, array.dtype), emit


@intrinsic
def best_lanes(typing: Any, keys: Any, length: Any, best: Any) -> Any:
    """Insert the floats of `keys[:length]` into `best[:LANES]`, which is in descending order.

    It is an insertion sort whose whole list stays in vector registers. There it lies as a square,
    column by column, so that moving it one place down only renames all rows but one.
    """

    def transposed(builder: Any, block: Any) -> Any:
        return builder.shuffle_vector(block, block, ir.VectorType(INT, LANES)(RANKS))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(keys)(context, builder, values[0]).data
        target = _block(context, builder, best, values[2], values[1].type(0))
        kept = cgutils.alloca_once_value(
            builder, transposed(builder, builder.load(target, align=1))
        )
        earlier = [RANKS.index(rank - 1) if rank else LANES for rank in RANKS]
        one_later = ir.VectorType(INT, LANES)(earlier)
        with cgutils.for_range(builder, values[1]) as loop:
            old = builder.load(kept)
            new = _repeated(builder, builder.load(builder.gep(data, [loop.index])))
            moved = builder.shuffle_vector(old, new, one_later)
            offered = builder.select(builder.fcmp_ordered("<", moved, new), moved, new)
            builder.store(
                builder.select(builder.fcmp_ordered(">", old, offered), old, offered), kept
            )
        builder.store(transposed(builder, builder.load(kept)), target, align=1)

    return types.void(keys, types.int64, best), emit


@intrinsic
def add_four(typing: Any, array: Any, start: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """`array[start:start + 4] += a, b, c, d`, for floats."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        block = _block(context, builder, array, *values[:2], lanes=4)
        terms = ir.VectorType(values[2].type, 4)(None)
        for lane, term in enumerate(values[2:]):
            terms = builder.insert_element(terms, term, INT(lane))
        builder.store(builder.fadd(builder.load(block, align=1), terms), block, align=1)

    return types.void(array, types.int64, *[array.dtype] * 4), emit


@intrinsic
def lowest_bit(typing: Any, mask: Any) -> Any:
    """The position of the lowest set bit of a mask, or 64 if it has none."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@intrinsic
def bit_count(typing: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), emit


def _block(
    context: Any, builder: Any, kind: Any, array: Any, start: Any, *, lanes: int = LANES
) -> Any:
    """A pointer to `array[start:start + lanes]` as one vector."""
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [start])
    vector = ir.VectorType(context.get_data_type(kind.dtype), lanes)
    return builder.bitcast(first, vector.as_pointer())


def _repeated(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT, LANES)(None))
