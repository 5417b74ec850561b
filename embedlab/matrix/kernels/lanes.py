"""Sixteen floats as one value in a kernel, held in vector registers.

numba vectorises only long loops, and half the words of a text have about ten contexts. LLVM splits
these operations into whatever width the processor has. No index is checked.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_PICKS = ir.VectorType(ir.IntType(32), LANES)


class _Lanes(types.Type):
    pass


@register_model(_Lanes)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


_lanes = _Lanes("lanes")


def _address(context: Any, builder: Any, kind: Any, array: Any, *index: Any) -> Any:
    proxy = context.make_array(kind)(context, builder, array)
    return builder.bitcast(
        cgutils.get_item_pointer(context, builder, kind, proxy, index), _FLOATS.as_pointer()
    )


@intrinsic
def load(typing: Any, matrix: Any, row: Any, first: Any) -> Any:
    """`matrix[row, first : first + LANES]`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *arguments), align=4)

    return _lanes(matrix, types.intp, types.intp), build


@intrinsic
def store(typing: Any, matrix: Any, row: Any, first: Any, value: Any) -> Any:
    """`matrix[row, first : first + LANES] = value`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[3], _address(context, builder, matrix, *arguments[:3]), align=4)

    return types.void(matrix, types.intp, types.intp, _lanes), build


@intrinsic
def spread(typing: Any, number: Any) -> Any:
    """One number in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, _PICKS(None))

    return _lanes(types.float32), build


@intrinsic
def times(typing: Any, a: Any, b: Any) -> Any:
    """`a * b`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fmul(*arguments)

    return _lanes(_lanes, _lanes), build


@intrinsic
def add_product(typing: Any, base: Any, a: Any, b: Any) -> Any:
    """`base + a * b`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        product = builder.fmul(*arguments[1:], flags=["contract"])
        return builder.fadd(arguments[0], product, flags=["contract"])

    return _lanes(_lanes, _lanes, _lanes), build


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """`value.sum()`, by folding it in half."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        folded, half = arguments[0], LANES // 2
        while half > 0:
            partners = _PICKS([lane ^ half for lane in range(LANES)])
            folded = builder.fadd(folded, builder.shuffle_vector(folded, folded, partners))
            half //= 2
        return builder.extract_element(folded, ir.IntType(32)(0))

    return types.float32(_lanes), build


@intrinsic
def transpose_tile(typing: Any, source: Any, rows: Any, j: Any, t: Any, out: Any) -> Any:
    """`out[t : t + LANES, j : j + LANES] = source[rows[j : j + LANES], t : t + LANES].T`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        j, t, half = arguments[2], arguments[3], LANES // 2
        numbers = context.make_array(rows)(context, builder, arguments[1]).data

        def piece(n: int) -> Any:
            row = builder.load(builder.gep(numbers, [builder.add(j, j.type(n))]))
            return builder.load(_address(context, builder, source, arguments[0], row, t), align=4)

        def interleaved(a: Any, b: Any, first: int) -> Any:
            picks = [first + lane // 2 + lane % 2 * LANES for lane in range(LANES)]
            return builder.shuffle_vector(a, b, _PICKS(picks))

        tile = [piece(n) for n in range(LANES)]
        for _ in range(half.bit_length()):  # log₂ LANES perfect shuffles are a transposition.
            tile = [interleaved(tile[n], tile[n + half], k) for n in range(half) for k in (0, half)]
        for n, column in enumerate(tile):
            place = _address(context, builder, out, arguments[4], builder.add(t, t.type(n)), j)
            builder.store(column, place, align=4)

    return types.void(source, types.intp[::1], types.intp, types.intp, out), build


@intrinsic
def prefetch(typing: Any, matrix: Any, row: Any, first: Any) -> Any:
    """Start to bring `matrix[row, first : first + LANES]` into the cache, without waiting."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, matrix, *arguments)
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, number(0), number(2), number(1)])  # Read, L2, data.

    return types.void(matrix, types.intp, types.intp), build
