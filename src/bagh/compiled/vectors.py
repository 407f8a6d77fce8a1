"""Short vectors of int64 for kernels, with `&`, `|`, `^`, `<<` and a logical `>>`.

LLVM maps them to whatever registers the processor has, so nothing here is specific to one.
Indexes count int64 items of a contiguous array, and are not checked.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from bagh.compiled.jit import primitive

_WORD = ir.IntType(64)
_INDEX = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        self.llvm = ir.VectorType(_WORD, lanes)
        super().__init__(name=f"bagh.Vector{lanes}")


def _model(manager: Any, vector: _Vector) -> Any:
    return models.PrimitiveModel(manager, vector, vector.llvm)


register_model(_Vector)(_model)
_PAIR = _Vector(2)


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: _Vector) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), vector.llvm.as_pointer())


@primitive
def load4(_typing: Any, array: Any, _index: Any) -> Any:
    """Read four items as a vector."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args, _Vector(4)), align=8)

    return _Vector(4)(array, types.int64), generate


def _interleaver(lanes: list[int]) -> Any:
    def interleave(_typing: Any, first: Any, second: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return builder.shuffle_vector(*args, ir.VectorType(_INDEX, 4)(lanes))

        return first(first, second), generate

    return primitive(interleave)


#: The even or the odd items of two vectors of four, taken from each in turn.
evens, odds = _interleaver([0, 4, 2, 6]), _interleaver([1, 5, 3, 7])


@primitive
def store(_typing: Any, array: Any, _index: Any, vector: Any) -> Any:
    """Write a vector into an array."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=8)

    return types.void(array, types.int64, vector), generate


@primitive
def gather(_typing: Any, array: Any, _first: Any, _second: Any) -> Any:
    """Two pairs of items, from two places, as one vector of four."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = [_address(context, builder, signature, (args[0], at), _PAIR) for at in args[1:]]
        low, high = (builder.load(place, align=8) for place in places)
        return builder.shuffle_vector(low, high, ir.VectorType(_INDEX, 4)([0, 1, 2, 3]))

    return _Vector(4)(array, types.int64, types.int64), generate


@primitive
def scatter_or(_typing: Any, array: Any, _first: Any, _second: Any, vector: Any) -> Any:
    """OR the two halves of a vector of four into two places."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for at, lanes in ((args[1], [0, 1]), (args[2], [2, 3])):
            place = _address(context, builder, signature, (args[0], at), _PAIR)
            half = builder.shuffle_vector(args[3], args[3], ir.VectorType(_INDEX, 2)(lanes))
            builder.store(builder.or_(builder.load(place, align=8), half), place, align=8)

    return types.void(array, types.int64, types.int64, vector), generate


@primitive
def all_set(_typing: Any, vector: Any) -> Any:
    """Whether every bit of a vector is set."""

    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bits = ir.IntType(64 * vector.lanes)
        return builder.icmp_signed("==", builder.bitcast(args[0], bits), bits(-1))

    return types.boolean(vector), generate


def _define(operation: Any, instruction: str) -> None:
    """Let an operator take a vector, and a vector or an integer that goes to every lane."""

    def result_type(left: Any, right: Any) -> Any:
        fits = isinstance(left, _Vector) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args
        vector, kind = signature.args
        if kind != vector:
            word = context.cast(builder, right, kind, types.int64)
            right = builder.insert_element(vector.llvm(None), word, _INDEX(0))
            right = builder.shuffle_vector(right, right, ir.VectorType(_INDEX, vector.lanes)(None))
        return getattr(builder, instruction)(left, right)

    type_callable(operation)(lambda _context: result_type)
    lower_builtin(operation, _Vector, _Vector)(generate)
    lower_builtin(operation, _Vector, types.Integer)(generate)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
