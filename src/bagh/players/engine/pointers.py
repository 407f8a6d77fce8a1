"""Pointers for the engine's kernels, and the network's layers as portable vector code.

Passing an array between Numba functions costs seven words and a reference count, which would
be much of a node's time. A pointer costs one word. Nothing here checks bounds.
"""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function

from bagh.compiled.jit import primitive
from bagh.players.network import NARROW, SCALE_BITS, WIDTH

#: Inside a kernel: the address of an integer, indexed like an array.
Pointer = Any
#: The first layer is stored summed, with a row for each 7-point chunk of each view.
CHUNK_BITS, CHUNKS = 7, 4
_ROW = ir.VectorType(ir.IntType(16), WIDTH)
_INT = ir.IntType(32)


@primitive
def start_of(_typing: Any, array: Any) -> Any:
    """A pointer to the first item of a contiguous array, which the caller must keep alive."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(signature.args[0])(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), generate


@primitive
def ahead(_typing: Any, pointer: Any, _items: Any) -> Any:
    """A pointer some items further on."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(args[0], [args[1]])

    return pointer(pointer, types.int64), generate


@primitive
def as_shorts(_typing: Any, pointer: Any) -> Any:
    """The same address, as a pointer to int16."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(args[0], _ROW.element.as_pointer())

    return types.CPointer(types.int16)(pointer), generate


def _row(builder: Any, pointer: Any, number: Any) -> Any:
    at = builder.gep(pointer, [builder.mul(number, number.type(WIDTH))])
    return builder.bitcast(at, _ROW.as_pointer())


@primitive
def add_views(_typing: Any, out: Any, rows: Any, _phase: Any, views: Any) -> Any:
    """The first layer: write max(0, the phase's row plus the row of each chunk of each view)."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        word, zero = args[2].type, ir.Constant(_ROW, None)
        total = builder.load(_row(builder, args[1], args[2]), align=2)
        for n in range(len(views) * CHUNKS):
            view = builder.extract_value(args[3], n // CHUNKS)
            chunk = builder.lshr(view, word(n % CHUNKS * CHUNK_BITS))
            chunk = builder.and_(chunk, word((1 << CHUNK_BITS) - 1))
            row = _row(builder, args[1], builder.add(chunk, word(n << CHUNK_BITS)))
            total = builder.add(total, builder.load(row, align=2))
        total = builder.select(builder.icmp_signed(">", total, zero), total, zero)
        builder.store(total, builder.bitcast(args[0], _ROW.as_pointer()), align=2)

    return types.void(out, rows, types.int64, views), generate


def _pick(builder: Any, vector: Any, lanes: Iterable[int]) -> Any:
    numbers = list(lanes)
    mask = ir.Constant(ir.VectorType(_INT, len(numbers)), numbers)
    return builder.shuffle_vector(vector, vector, mask)


@primitive
def later_layers(_typing: Any, values: Any, head: Any) -> Any:
    """The sum of third * max(0, second . values + bias), with `head` laid out by `packed`.

    The products are summed in pairs, the form of the processors' multiply-add instructions.
    """

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        def weights(at: int, count: int) -> Any:
            kind = ir.VectorType(_ROW.element, count).as_pointer()
            shorts = builder.load(builder.bitcast(builder.gep(args[1], [_INT(at)]), kind), align=2)
            return builder.sext(shorts, ir.VectorType(_INT, count))

        sums = ir.VectorType(_INT, NARROW)
        total = builder.shl(weights(WIDTH * NARROW, NARROW), sums([SCALE_BITS] * NARROW))
        pairs = builder.bitcast(args[0], _INT.as_pointer())
        for n in range(WIDTH // 2):
            pair = builder.insert_element(
                sums(None), builder.load(builder.gep(pairs, [_INT(n)])), _INT(0)
            )
            spread = builder.bitcast(
                _pick(builder, pair, [0] * NARROW), ir.VectorType(_ROW.element, 2 * NARROW)
            )
            factors = weights(2 * NARROW * n, 2 * NARROW)
            products = builder.mul(builder.sext(spread, factors.type), factors)
            even, odd = (_pick(builder, products, range(first, 2 * NARROW, 2)) for first in (0, 1))
            total = builder.add(total, builder.add(even, odd))
        total = builder.select(builder.icmp_signed(">", total, sums(None)), total, sums(None))
        longs = ir.VectorType(ir.IntType(64), NARROW)
        third = builder.sext(weights((WIDTH + 1) * NARROW, NARROW), longs)
        kind = ir.FunctionType(longs.element, [longs])
        add = get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{NARROW}i64")
        return builder.call(add, [builder.mul(builder.sext(total, longs), third)])

    return types.int64(values, head), generate
