"""The units. They arrange arrays and keywords; the library does all the arithmetic."""

from __future__ import annotations

import enum
import functools
from typing import Any, NamedTuple, Self, Unpack, cast

from axfp import _core
from axfp._array_options import copied_table, is_array, operand_file, table_file
from axfp._core import Format, InputError
from axfp._integer_operands import IntegerFormat, refuse_integer_factors
from axfp._libraries import as_integers, has_gradient, library_of
from axfp._options import DesignOptions, request_of, words_of
from axfp._program import sweep_row
from axfp._reports import Report, Verdict
from axfp._views import ProductViews, View, common_shape, product_shapes

#: A number, a list, or an array of NumPy, PyTorch or any library with DLPack. Results follow it.
Array = Any


#: Rules of a converter that matter only when it has to round.
_RULES_OF_ROUNDING = [("overflow", "infinity"), ("tininess", "before")]

_NOT_OF_HARDWARE = ("name", "promote", "scale_rule")


class Flag(enum.IntFlag):
    """The bits of `Bits.flags`."""

    INEXACT = 0x01
    UNDERFLOW = 0x02
    OVERFLOW = 0x04
    DIVIDE_BY_ZERO = 0x08
    INVALID = 0x10


class Bits(NamedTuple):
    """Bit patterns, in the narrowest unsigned type that holds them, and each one's flags."""

    result: Array
    flags: Array


def _joined(result: Array, operation: str, operands: list[Array], **options: int) -> Array:
    """The result, with a gradient if an operand has one."""
    if not any(map(has_gradient, operands)):
        return result
    from axfp._gradients import with_gradient

    return with_gradient(result, operation, operands, **options)


class Unit:
    """One design of one unit. It never changes, and threads may share it."""

    _name: str

    def __init__(
        self, format: Any = None, *, engine: str | None = None, **options: Unpack[DesignOptions]
    ) -> None:
        """`format` is a name or a dtype. `engine` computes wherever a call names none."""
        self._keywords: dict[str, Any] = {"format": format, **options}
        self._engine = engine
        self._files: dict[str, Any] = {}
        if is_array(options.get("lut")):
            self._keywords["lut"] = copied_table(options["lut"])
            self._files["lut"] = table_file(self._keywords["lut"], options.get("cache"))
        request = request_of(_core.UnitRequest, self._name, self._keywords | self._files)
        self._design = _core.Design(request, _core.__file__, engine)

    @property
    def format(self) -> Format:
        return self._design.format

    @property
    def format_b(self) -> Format:
        return self._design.format_b

    @property
    def out_format(self) -> Format:
        return self._design.out_format

    def replace(self, **options: Any) -> Self:
        """The same unit with some options changed. None takes one away."""
        return type(self)(**{**self._keywords, "engine": self._engine, **options})

    def verify(self, **options: Any) -> Verdict:
        """`axfp verify`, with such options as `exhaustive=True`, `random=N` and `engines=[...]`."""
        request = request_of(_core.VerifyRequest, self._name, options)
        return Verdict._parse(*self._design.verify(request))

    def prove(self, **options: Any) -> Verdict:
        """`axfp prove`, with such options as `time=SECONDS`. An undecided proof is false too."""
        request = request_of(_core.ProveRequest, self._name, options)
        return Verdict._parse(*self._design.prove(request))

    def error(self, **options: Any) -> Report:
        """`axfp error`, with such options as `samples=N`, and `operands=` for a file or an array."""
        with operand_file(options.get("operands"), self.format) as file:
            request = request_of(_core.ErrorRequest, self._name, options | {"operands": file})
            return Report._parse(*self._design.error(request))

    def cost(self, **options: Any) -> Report:
        """The design's row of `axfp sweep`, with such options as `liberty=` and `power=True`."""
        of_hardware = {k: v for k, v in self._keywords.items() if k not in _NOT_OF_HARDWARE}
        with operand_file(options.get("operands"), self.format) as file:
            keywords = of_hardware | self._files | options | {"operands": file}
            return sweep_row([self._name, *words_of(_core.UnitRequest, keywords)])

    def __str__(self) -> str:
        """The unit and its options, as the command line takes them."""
        return str(self._design)

    def __repr__(self) -> str:
        given = {**self._keywords, "engine": self._engine}.items()
        keywords = ", ".join(f"{name}={value!r}" for name, value in given if value is not None)
        return f"axfp.{type(self).__name__}({keywords})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), engine=self._engine, **self._keywords), ()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _columns(self, operands: list[View]) -> list[View]:
        return operands

    def _evaluate(self, operands: list[Array], engine: str | None, *, as_values: bool) -> Any:
        library = library_of(operands)
        # An integer's value is its bit pattern.
        reads_values = as_values and not self.format.is_integer
        views = []
        for operand, (role, _) in zip(operands, self._design.ports, strict=True):
            view = library.view(operand, as_values=reads_values and role != "random")
            if (role == "random" or not as_values) and "float" in view.dtype:
                self._require_own_format(role, view.dtype)
            views.append(view)
        columns = self._columns(views)
        shape = common_shape("the operands", *[column.shape for column in columns])
        columns = [column.broadcast_to(shape) for column in columns]

        out = self.out_format
        if as_values:
            fits_float32 = out.exponent_bits <= 8 and out.fraction_bits <= 23
            floats = "float32" if fits_float32 else "float64"
            results = library.empty(shape, str(out) if out.is_integer else floats)
            self._design.evaluate(columns, results, None, library.stream, engine)
            return library.finish(results)
        results = library.empty(shape, f"uint{max(8, 1 << (out.width - 1).bit_length())}")
        flags = library.empty(shape, "uint8")
        self._design.evaluate(columns, results, flags, library.stream, engine)
        return Bits(library.finish(results), library.finish(flags))

    def _require_own_format(self, role: str, dtype: str) -> None:
        """Floats count as bit patterns only if they are in the port's very format."""
        if Format(dtype) != {"a": self.format, "b": self.format_b, "c": self.out_format}.get(role):
            raise TypeError(f"bit patterns are integers, but '{role}' holds {dtype}")

    def _values(self, operands: list[Array], engine: str | None) -> Array:
        return _joined(self._evaluate(operands, engine, as_values=True), self._name, operands)

    def _bits(self, operands: list[Array], engine: str | None) -> Bits:
        bits: Bits = self._evaluate(operands, engine, as_values=False)
        return bits


class _UnitOfTwo(Unit):
    def __call__(self, a: Array, b: Array, *, engine: str | None = None) -> Array:
        """The unit's results for values, which are first rounded to the nearest of its format."""
        refuse_integer_factors(self._keywords, [a, b])
        return self._values([a, b], engine)

    def bits(self, a: Array, b: Array, *, engine: str | None = None) -> Bits:
        """Like a call, but takes and returns bit patterns, and returns the flags too."""
        return self._bits([a, b], engine)


class _UnitOfOne(Unit):
    def __call__(self, x: Array, *, engine: str | None = None) -> Array:
        """The unit's results for values, which are first rounded to the nearest of its format."""
        return self._values([x], engine)

    def bits(self, x: Array, *, engine: str | None = None) -> Bits:
        """Like a call, but takes and returns bit patterns, and returns the flags too."""
        return self._bits([x], engine)


class Mul(_UnitOfTwo):
    """The multiplier."""

    _name = "mul"


class Add(_UnitOfTwo):
    """The adder."""

    _name = "add"


class Sub(_UnitOfTwo):
    """The subtracter, a - b."""

    _name = "sub"


class Div(_UnitOfTwo):
    """The divider, a / b."""

    _name = "div"


class Sqrt(_UnitOfOne):
    """The square root."""

    _name = "sqrt"


class Cosh(_UnitOfOne):
    """The hyperbolic cosine."""

    _name = "cosh"


class Function(_UnitOfOne):
    """A correctly rounded function, such as "exp", "tanh" or "gelu", or your `dut` for one."""

    def __init__(
        self,
        name: str,
        format: Any = None,
        *,
        engine: str | None = None,
        **options: Unpack[DesignOptions],
    ) -> None:
        if name not in _core.function_names:
            raise InputError(f"unknown function {name!r}: use {', '.join(_core.function_names)}")
        self._name = name
        super().__init__(format, engine=engine, **options)
        self._keywords = {"name": name, **self._keywords}

    @property
    def name(self) -> str:
        return self._name

    @property
    def has_dut(self) -> bool:
        return bool(self._keywords.get("dut"))


class Convert(Unit):
    """The converter from `format` to `out_format`. Either may be an integer, such as "int32"."""

    _name = "convert"

    def __init__(
        self, format: Any = None, *, engine: str | None = None, **options: Unpack[DesignOptions]
    ) -> None:
        super().__init__(format, engine=engine, **options)
        source, result = self.format, self.out_format
        is_exact = (
            result.is_integer == source.is_integer
            and result.fraction_bits >= source.fraction_bits
            and result.largest >= source.largest
            and result.smallest <= source.smallest
        )
        rounding = self._design.rounding
        idle = [] if rounding == "nearest" else [f"round={rounding!r}"]
        idle += [
            f"{name}={value!r}" for name, value in _RULES_OF_ROUNDING if options.get(name) == value
        ]
        # The user's RTL may act on these options even where axfp's converter would not.
        if is_exact and idle and not (options.get("dut") or options.get("rtl_dir")):
            raise InputError(
                f"{' and '.join(idle)} can have no effect, since {result} holds every value of "
                f"{source}. The first argument is the format to convert from; to round values "
                f"to {source}, write axfp.Convert(out_format='{source}', ...)"
            )

    def __call__(self, x: Array, random: Array = None, *, engine: str | None = None) -> Array:
        """Converts values. Stochastic rounding takes `random`: integers below 2**random_bits."""
        if self.format.is_integer:
            x = as_integers(x, str(self.format))
        operands = self._operands(x, random)
        if self.out_format.is_integer:  # Integers have no gradient.
            return self._evaluate(operands, engine, as_values=True)
        return self._values(operands, engine)

    def bits(self, x: Array, random: Array = None, *, engine: str | None = None) -> Bits:
        """Like a call, but takes and returns bit patterns, and returns the flags too."""
        return self._bits(self._operands(x, random), engine)

    def _operands(self, x: Array, random: Array) -> list[Array]:
        is_stochastic = len(self._design.ports) > 1
        if is_stochastic and random is None:
            raise InputError("stochastic rounding needs `random`: integers below 2**random_bits")
        if random is not None and not is_stochastic:
            raise InputError("`random` applies only to round='stochastic'")
        return [x, random] if is_stochastic else [x]


class Dot(Unit):
    """The dot unit, c + a[0] b[0] + ... + a[K-1] b[K-1], and matrix products that chain it."""

    _name = "dot"

    def __new__(cls, format: Any = None, **_: Any) -> Self:
        if cls is Dot and IntegerFormat.named(format):
            from axfp._integer import IntegerDot

            return cast("Self", super().__new__(IntegerDot))
        return super().__new__(cls)

    @property
    def terms(self) -> int:
        return self._design.ports[0][1]

    @property
    def block(self) -> int | None:
        """How many terms share a scale, if there are block scales."""
        return self._design.block or None

    def __call__(
        self,
        a: Array,
        b: Array,
        c: Array = 0,
        *,
        scale_a: Array = None,
        scale_b: Array = None,
        engine: str | None = None,
    ) -> Array:
        """Single operations on values. The last axis of `a` and of `b` holds the K terms, and that
        of a scale the blocks."""
        refuse_integer_factors(self._keywords, [a, b])
        operands = self._operands(a, b, scale_a, scale_b, c)
        result = self._evaluate(operands, engine, as_values=True)
        if self.block:
            return _joined(result, "scaled dot", operands, terms=self.terms, block=self.block)
        return _joined(result, "dot", operands, terms=self.terms)

    def bits(
        self,
        a: Array,
        b: Array,
        c: Array = 0,
        *,
        scale_a: Array = None,
        scale_b: Array = None,
        engine: str | None = None,
    ) -> Bits:
        """Like a call, but takes and returns bit patterns, and returns the flags too."""
        return self._bits(self._operands(a, b, scale_a, scale_b, c), engine)

    def _operands(
        self, a: Array, b: Array, scale_a: Array, scale_b: Array, c: Array
    ) -> list[Array]:
        scales = [scale for scale in (scale_a, scale_b) if scale is not None]
        if self.block and len(scales) < 2:
            raise InputError(
                "one operation of a unit with block scales needs scale_a= and scale_b=, as "
                "axfp.quantize gives them; matmul() finds them itself"
            )
        if scales and not self.block:
            raise InputError("scale_a= and scale_b= need a unit with block scales")
        return [a, b, *scales, c]

    def matmul(self, a: Array, b: Array, c: Array = None, *, engine: str | None = None) -> Array:
        """`a @ b + c` as float32, in the shapes of `numpy.matmul`.

        Each element is a chain of the unit's operations that starts from `c`, or from +0.
        """
        refuse_integer_factors(self._keywords, [a, b])
        library = library_of([a, b, c])
        left, right = (library.view(operand, as_values=True) for operand in (a, b))
        start = None if c is None else library.view(c, as_values=True)
        batch, of_a, of_b, shape = product_shapes(left, right, start)
        results = library.empty(shape, "float32")
        views = ProductViews(
            left.broadcast_to(of_a),
            right.broadcast_to(of_b),
            start.broadcast_to(shape) if start else None,
            results,
        )
        self._design.multiply(views, len(batch), library.stream, engine)
        return _joined(library.finish(results), "matmul", [a, b] if c is None else [a, b, c])

    def _columns(self, operands: list[View]) -> list[View]:
        *factors, c = operands
        columns = []
        for (name, count), factor in zip(self._design.ports[:-1], factors, strict=True):
            if factor.shape[-1:] not in ((), (count,)):
                parts = "blocks" if name.startswith("scale") else "terms"
                raise InputError(
                    f"the last axis of {name} holds the unit's {parts}, so its length must be "
                    f"{count}, not {factor.shape[-1]}; matmul() takes any length"
                )
            columns += factor.broadcast_to((*factor.shape[:-1], count)).along_last_axis()
        return [*columns, c]
