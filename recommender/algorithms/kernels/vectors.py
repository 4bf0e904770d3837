"""A row of float32 factors as one value that stays in vector registers, in generic LLVM.

Its width is part of its type. A kernel learns it from a tuple with an element per `BLOCK` factors,
and so is compiled once for each width. Nothing here checks bounds.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from .intrinsics import INT, intrinsic
from .running import aligned_zeros

BLOCK = 16
FLOAT = ir.FloatType()
ANY_ORDER = ("reassoc", "contract", "nsz")


def whole_blocks(count: int) -> int:
    return -(-count // BLOCK) * BLOCK


def padded(factors: np.ndarray) -> np.ndarray:
    """A copy whose rows are whole blocks, each on a cache line."""
    rows, count = factors.shape
    width = whole_blocks(count)
    copy = aligned_zeros(rows * width, np.float32).reshape(rows, width)
    copy[:, :count] = factors
    return copy


def blocks_of(factors: np.ndarray) -> tuple[int, ...]:
    return tuple(range(0, factors.shape[1], BLOCK))


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector({width})")


@extending.register_model(Vector)
class _Model(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, ir.VectorType(FLOAT, kind.width))


@intrinsic
def load(typing: Any, factors: Any, row: Any, blocks: Any) -> Any:
    """`factors[row]`."""
    vector = Vector(len(blocks) * BLOCK)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        at = _row(context, builder, factors, values[0], values[1], vector.width)
        return builder.load(at, align=4)

    return vector(factors, types.int64, blocks), emit


@intrinsic
def store(typing: Any, factors: Any, row: Any, vector: Any) -> Any:
    """`factors[row] = vector`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        at = _row(context, builder, factors, values[0], values[1], vector.width)
        builder.store(values[2], at, align=4)

    return types.void(factors, types.int64, vector), emit


@intrinsic
def times(typing: Any, scale: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scales = _repeated(builder, values[0], vector.width)
        return builder.fmul(scales, values[1], flags=ANY_ORDER)

    return vector(types.float32, vector), emit


@intrinsic
def plus(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.fadd(*values, flags=ANY_ORDER)

    return left(left, left), emit


@intrinsic
def dot(typing: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.fmul(*values, flags=ANY_ORDER)
        kind = ir.FunctionType(FLOAT, [FLOAT, products.type])
        name = f"llvm.vector.reduce.fadd.v{left.width}f32"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [FLOAT(0), products], fastmath=ANY_ORDER)

    return types.float32(left, left), emit


@intrinsic
def insert_in_block(
    typing: Any, scores: Any, places: Any, block: Any, new: Any, previous: Any
) -> Any:
    """One block's part, without a branch, in inserting a (score, place) into a descending list.

    `previous` is the (score, place) just before the block, which moves in if the new one beats it.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        one_later = ir.VectorType(INT, BLOCK)([BLOCK, *range(BLOCK - 1)])
        for side, kind in enumerate((scores, places)):
            at = _row(context, builder, kind, values[side], values[2], BLOCK)
            old = builder.load(at, align=4)
            offered, carried = (
                _repeated(builder, builder.extract_value(pair, side), BLOCK) for pair in values[3:]
            )
            moved = builder.shuffle_vector(old, carried, one_later)
            if not side:
                gives_way, follows = (builder.fcmp_ordered("<", s, offered) for s in (old, moved))
            taken = builder.select(follows, moved, offered)
            builder.store(builder.select(gives_way, taken, old), at, align=4)

    pair = types.Tuple((scores.dtype, places.dtype))
    return types.void(scores, places, types.int64, pair, pair), emit


def _repeated(builder: Any, value: Any, width: int) -> Any:
    first = builder.insert_element(ir.VectorType(value.type, width)(None), value, INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT, width)(None))


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any, width: int) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    first = builder.gep(data, [builder.mul(row, row.type(width))])
    return builder.bitcast(
        first, ir.VectorType(context.get_data_type(kind.dtype), width).as_pointer()
    )
