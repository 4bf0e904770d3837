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


def padded(factors: np.ndarray) -> np.ndarray:
    """A copy whose rows are whole blocks, each on a cache line."""
    rows, count = factors.shape
    width = -(-count // BLOCK) * BLOCK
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
        return builder.load(_row(context, builder, factors, *values[:2], vector), align=4)

    return vector(factors, types.int64, blocks), emit


@intrinsic
def store(typing: Any, factors: Any, row: Any, vector: Any) -> Any:
    """`factors[row] = vector`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _row(context, builder, factors, *values[:2], vector), align=4)

    return types.void(factors, types.int64, vector), emit


@intrinsic
def times(typing: Any, scale: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = builder.insert_element(values[1].type(None), values[0], INT(0))
        scales = builder.shuffle_vector(first, first, ir.VectorType(INT, vector.width)(None))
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


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any, vector: Vector) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    first = builder.gep(data, [builder.mul(row, row.type(vector.width))])
    return builder.bitcast(first, ir.VectorType(FLOAT, vector.width).as_pointer())
