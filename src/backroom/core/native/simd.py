"""A row of floats as one value, for compiled code.

LLVM keeps the row in registers and splits it to suit the processor, so one source serves AVX2, AVX-512 and ARM.
`Wide` rows carry a network's layers, `Medium` ones classes of poker hands, and `Narrow` ones a position's chances.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, TypeAlias, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from backroom.core.native.arrays import Floats

WIDE, MEDIUM, NARROW = 64, 16, 8


class Lanes(Protocol):
    def __add__(self, other: Self | float) -> Self: ...
    def __sub__(self, other: Self | float) -> Self: ...
    def __mul__(self, other: Self | float) -> Self: ...
    def __truediv__(self, other: Self | float) -> Self: ...


Wide: TypeAlias = Lanes
Medium: TypeAlias = Lanes
Narrow: TypeAlias = Lanes

Weights = NDArray[np.float32] | NDArray[np.uint16]
"""Numba has no float16, so an array of them is passed as their bits."""

_FLOAT, _INT32, _FAST = ir.FloatType(), ir.IntType(32), ("fast",)
_Function = TypeVar("_Function", bound=Callable[..., Any])


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        self.count = count
        super().__init__(f"lanes{count}")


_WIDE, _MEDIUM, _NARROW = _LanesType(WIDE), _LanesType(MEDIUM), _LanesType(NARROW)
register_model(_LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.VectorType(_FLOAT, kind.count))
)


def _shuffle(builder: Any, row: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(row, row, ir.VectorType(_INT32, len(order))(order))


def _arithmetic(symbol: Callable[[Any, Any], Any], instruction: str) -> None:
    """Lane by lane; a number on the right stands for a row full of it."""

    def result_type(left: Any, right: Any) -> Any:
        return left if isinstance(left, _LanesType) and (right == left or isinstance(right, types.Number)) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right = args
        if isinstance(signature.args[1], types.Number):
            number = context.cast(builder, right, signature.args[1], types.float32)
            right = _shuffle(builder, builder.insert_element(left, number, _INT32(0)), [0] * left.type.count)
        return getattr(builder, instruction)(left, right, flags=_FAST)

    type_callable(symbol)(lambda context: lambda left, right: result_type(left, right))
    lower_builtin(symbol, _LanesType, _LanesType)(emit)
    lower_builtin(symbol, _LanesType, types.Number)(emit)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")


def _lowered(signature_for: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[_Function], _Function]:
    """Gives a declaration its machine code. `emit` takes the builder and the arguments, an array as its address."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, args, strict=True)
        ]
        result = emit(builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else result

    typers: list[Callable[..., Any]] = [
        lambda context: (signature_for(), generate),
        lambda context, a: (signature_for(a), generate),
        lambda context, a, b: (signature_for(a, b), generate),
        lambda context, a, b, c: (signature_for(a, b, c), generate),
    ]

    def define(declaration: _Function) -> _Function:
        return cast(_Function, intrinsic(typers[declaration.__code__.co_argcount]))

    return define


def _address(builder: Any, data: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(data, [at]), kind.as_pointer())


def _loader(count: int) -> Callable[..., Any]:
    floats, halves = ir.VectorType(_FLOAT, count), ir.VectorType(ir.HalfType(), count)

    def emit(builder: Any, data: Any, at: Any) -> Any:
        if data.type == _FLOAT.as_pointer():
            return builder.load(_address(builder, data, at, floats), align=4, typ=floats)
        return builder.fpext(builder.load(_address(builder, data, at, halves), align=2, typ=halves), floats)

    return emit


def _full(row: Any, number: float) -> Any:
    return row.type([number] * row.type.count)


def _at_least(builder: Any, row: Any, floor: float) -> Any:
    return builder.select(builder.fcmp_ordered(">", row, _full(row, floor), flags=_FAST), row, _full(row, floor))


def _reduce(builder: Any, name: str, row: Any, *start: Any) -> Any:
    kind = ir.FunctionType(_FLOAT, [value.type for value in (*start, row)])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.{name}.v{row.type.count}f32")
    return builder.call(function, [*start, row], fastmath=_FAST)


def _exponential(builder: Any, row: Any) -> Any:
    """A whole power of two, put straight into the exponent's bits, times a series for the fraction that is left."""
    integers = ir.VectorType(_INT32, row.type.count)
    power = builder.fmul(_at_least(builder, row, -60.0), _full(row, 1.442695041))
    whole = builder.fptosi(builder.fsub(power, _full(row, 0.5)), integers)
    rest = builder.fmul(builder.fsub(power, builder.sitofp(whole, row.type)), _full(row, 0.693147181))
    series = _full(row, 1 / 120)
    for coefficient in (1 / 24, 1 / 6, 1 / 2, 1.0, 1.0):
        series = builder.fadd(builder.fmul(series, rest, flags=_FAST), _full(row, coefficient), flags=_FAST)
    exponent = builder.shl(builder.add(whole, integers([127] * integers.count)), integers([23] * integers.count))
    return builder.fmul(series, builder.bitcast(exponent, row.type))


@_lowered(lambda array, at: _WIDE(array, types.intp), _loader(WIDE))
def wide(array: Floats | Weights, at: int) -> Wide:
    """The row that begins `at` numbers into the array, whatever its shape."""
    raise NotImplementedError


@_lowered(lambda array, at: _MEDIUM(array, types.intp), _loader(MEDIUM))
def medium(array: Floats, at: int) -> Medium:
    raise NotImplementedError


@_lowered(lambda array, at: _NARROW(array, types.intp), _loader(NARROW))
def narrow(array: Floats, at: int) -> Narrow:
    raise NotImplementedError


@_lowered(
    lambda array, at, row: types.none(array, types.intp, row),
    lambda builder, data, at, row: builder.store(row, _address(builder, data, at, row.type), align=4),
)
def store(array: Floats, at: int, row: Lanes) -> None:
    raise NotImplementedError


@_lowered(_NARROW, lambda builder: ir.VectorType(_FLOAT, NARROW)([0.0] * NARROW))
def zeros() -> Narrow:
    raise NotImplementedError


@_lowered(lambda row, index: types.float32(row, types.intp), lambda builder, *args: builder.extract_element(*args))
def lane(row: Lanes, index: int) -> float:
    raise NotImplementedError


@_lowered(
    lambda row, index, number: row(row, types.intp, types.float32),
    lambda builder, row, index, number: builder.insert_element(row, number, index),
)
def with_lane(row: Lanes, index: int, number: float) -> Lanes:
    raise NotImplementedError


@_lowered(lambda row: row(row), lambda builder, row: _shuffle(builder, row, [1, 0, 3, 2, 5, 4, 6, 7]))
def swap_pairs(row: Narrow) -> Narrow:
    """Exchanges lanes 0 and 1, 2 and 3, 4 and 5."""
    raise NotImplementedError


@_lowered(lambda row: row(row), lambda builder, row: _at_least(builder, row, 0.0))
def relu(row: Lanes) -> Lanes:
    raise NotImplementedError


@_lowered(lambda row: row(row), _exponential)
def exp(row: Lanes) -> Lanes:
    """For lanes that are at most 0."""
    raise NotImplementedError


@_lowered(
    lambda row: types.int64(row),
    lambda builder, row: builder.bitcast(builder.fcmp_ordered("!=", row, _full(row, 0.0)), ir.IntType(WIDE)),
)
def nonzero(row: Wide) -> int:
    """One bit for each lane that is not zero."""
    raise NotImplementedError


@_lowered(lambda row: types.float32(row), lambda builder, row: _reduce(builder, "fadd", row, _FLOAT(0)))
def total(row: Lanes) -> float:
    raise NotImplementedError


@_lowered(lambda row: types.float32(row), lambda builder, row: _reduce(builder, "fmax", row))
def greatest(row: Lanes) -> float:
    raise NotImplementedError


@_lowered(
    lambda one, other: one(one, other),
    lambda builder, one, other: builder.select(builder.fcmp_ordered(">", one, other), one, other),
)
def larger(one: Lanes, other: Lanes) -> Lanes:
    """Lane by lane."""
    raise NotImplementedError
