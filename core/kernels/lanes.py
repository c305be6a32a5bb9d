"""Eight numbers side by side, as a Numba type: one vector instruction works on them all.

Arithmetic and comparisons act lane by lane, and a plain number stands for eight copies of itself.
So a formula written for a `float` compiles unchanged for lanes, and the type checker is told that
they are one. LLVM splits a vector to fit the processor, with the same results on any.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending
from numba.core import cgutils, types
from numba.core.datamodel.models import PrimitiveModel
from numba.core.typeconv.castgraph import Conversion

from .compiler import address_of, intrinsic

WIDTH = 8
Lanes = float

_numba: Any = extending


class _Vector(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"{WIDTH} x {element}")

    def can_convert_from(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Number) else None


@_numba.register_model(_Vector)
class _Model(PrimitiveModel):
    def __init__(self, models: Any, vector: _Vector) -> None:
        element = models.lookup(vector.element).get_value_type()
        super().__init__(models, vector, ir.VectorType(element, WIDTH))  # type: ignore[no-untyped-call]


LANES, _FLAGS = _Vector(types.float64), _Vector(types.boolean)
_DOUBLES, _INDEX = ir.VectorType(ir.DoubleType(), WIDTH), ir.IntType(32)


def _joined(builder: Any, numbers: list[Any]) -> Any:
    vector = _DOUBLES(ir.Undefined)
    for lane, number in enumerate(numbers):
        vector = builder.insert_element(vector, number, _INDEX(lane))
    return vector


def _copies(context: Any, builder: Any, source: Any, _: Any, number: Any) -> Any:
    return _joined(builder, [context.cast(builder, number, source, types.float64)] * WIDTH)


_numba.lower_cast(types.Number, _Vector)(_copies)


def _extend(function: Any, result: _Vector, count: int, emit: Callable[..., Any]) -> None:
    """Teach a Python function about lanes. `emit` takes LLVM's builder and the arguments."""
    signature = result(*[LANES] * count)

    def typed(*arguments: Any) -> Any:
        return signature if LANES in arguments else None

    typer = (lambda a: typed(a)) if count == 1 else (lambda a, b: typed(a, b))
    _numba.type_callable(function)(lambda _: typer)
    _numba.lower_builtin(function, *signature.args)(lambda _c, b, _s, values: emit(b, *values))


def _root(builder: Any, lanes: Any) -> Any:
    kind = ir.FunctionType(_DOUBLES, [_DOUBLES])
    root = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{WIDTH}f64")
    return builder.call(root, [lanes])


_extend(float, LANES, 1, lambda _, lanes: lanes)
_extend(math.sqrt, LANES, 1, _root)
_extend(operator.add, LANES, 2, ir.IRBuilder.fadd)
_extend(operator.sub, LANES, 2, ir.IRBuilder.fsub)
_extend(operator.mul, LANES, 2, ir.IRBuilder.fmul)
_extend(operator.truediv, LANES, 2, ir.IRBuilder.fdiv)
_extend(operator.lt, _FLAGS, 2, lambda builder, a, b: builder.fcmp_ordered("<", a, b))
_extend(operator.le, _FLAGS, 2, lambda builder, a, b: builder.fcmp_ordered("<=", a, b))


@intrinsic
def copies(_: Any, number: Any) -> Any:
    """The number in every lane."""
    return LANES(LANES), lambda _c, _b, _s, values: values[0]


@intrinsic
def where(_: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    """`if_so if condition else if_not`, for lanes and for plain numbers."""
    kind = LANES if condition == _FLAGS else types.float64
    return kind(condition, kind, kind), lambda _c, builder, _s, values: builder.select(*values)


def _line(context: Any, builder: Any, kind: Any, array: Any, line: Any) -> Any:
    first = address_of(context, builder, kind, array, builder.mul(line, line.type(WIDTH)))
    return builder.bitcast(first, _DOUBLES.as_pointer())


@intrinsic
def load(_: Any, array: Any, line: Any) -> Any:
    """A line of a contiguous (lines, WIDTH) array of floats."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_line(context, builder, array, *values), align=8)

    return LANES(array, types.int64), emit


@intrinsic
def store(_: Any, array: Any, line: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        builder.store(values[2], _line(context, builder, array, *values[:2]), align=8)

    return types.void(array, types.int64, LANES), emit


@intrinsic
def look_up(_: Any, table: Any, places: Any) -> Any:
    """`table[place]` for each lane, in a contiguous table of numbers."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        indexes = builder.fptosi(values[1], ir.VectorType(_INDEX, WIDTH))
        numbers = []
        for lane in range(WIDTH):
            index = builder.extract_element(indexes, _INDEX(lane))
            number = builder.load(address_of(context, builder, table, values[0], index))
            numbers.append(context.cast(builder, number, table.dtype, types.float64))
        return _joined(builder, numbers)

    return LANES(table, LANES), emit
