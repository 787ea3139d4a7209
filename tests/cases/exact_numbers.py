"""Formats, Read and Round, from their definition, in exact fractions."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

INEXACT, UNDERFLOW, OVERFLOW, INVALID = 0x01, 0x02, 0x04, 0x10


def power(exponent: int) -> Fraction:
    return Fraction(2) ** exponent


def exponent_of(magnitude: Fraction) -> int:
    guess = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    return guess if magnitude >= power(guess) else guess - 1


class Kind(Enum):
    FINITE = auto()
    INFINITE = auto()
    NAN = auto()
    SIGNALLING = auto()


@dataclass(frozen=True)
class Number:
    negative: bool = False
    magnitude: Fraction = Fraction(0)
    kind: Kind = Kind.FINITE

    @property
    def is_nan(self) -> bool:
        return self.kind in (Kind.NAN, Kind.SIGNALLING)

    @property
    def is_zero(self) -> bool:
        return self.kind is Kind.FINITE and self.magnitude == 0

    @property
    def value(self) -> Fraction:
        return -self.magnitude if self.negative else self.magnitude

    def __neg__(self) -> "Number":
        return Number(not self.negative, self.magnitude, self.kind)


@dataclass(frozen=True)
class Mode:
    direction: str
    denormals: str
    overflow: str = "default"
    tininess: str = "after"
    # Stochastic rounding's R and N.
    random: int = 0
    random_bits: int = 0

    def overflows_to_infinity(self, negative: bool) -> bool:
        always = self.direction in ("nearest", "away", "stochastic") or self.overflow == "infinity"
        return always or self.points_away(negative)

    def points_away(self, negative: bool) -> bool:
        return self.direction == ("down" if negative else "up")

    def to_multiple(self, number: Number, place: Fraction) -> Fraction:
        """The magnitude of the number, rounded to a multiple of the place."""
        count = number.magnitude / place
        if self.direction == "nearest":
            return round(count) * place  # Python's ties go to even.
        whole, discarded = divmod(count, 1)
        if self.direction == "away":
            return (whole + (discarded >= Fraction(1, 2))) * place
        if self.direction == "odd":
            return (whole | (discarded != 0)) * place
        if self.direction == "stochastic":
            one = 1 << self.random_bits
            return (whole + (discarded * one // 1 + self.random >= one)) * place
        return (-(-count // 1) if self.points_away(number.negative) else count // 1) * place


@dataclass(frozen=True)
class Format:
    x: int
    y: int
    finite_only: bool = False
    fnuz_bias: int = 0

    def __str__(self) -> str:
        ending = "b11fnuz" if self.fnuz_bias == 11 else "fnuz" if self.fnuz_bias else "fn"
        return f"e{self.x}m{self.y}" + (ending if self.finite_only else "")

    @property
    def has_nan(self) -> bool:
        return str(self) not in ("e2m1fn", "e2m3fn", "e3m2fn")

    @property
    def bias(self) -> int:
        return self.fnuz_bias or (1 << (self.x - 1)) - 1

    @property
    def sign_bit(self) -> int:
        return 1 << (self.x + self.y)

    @property
    def largest_bits(self) -> int:
        if self.finite_only:
            return 0x7E if str(self) == "e4m3fn" else self.sign_bit - 1
        return self.sign_bit - (1 << self.y) - 1

    def hex(self, bits: int) -> str:
        return f"{bits:0{(self.x + self.y + 4) // 4}X}"

    def read(self, bits: int, denormals: str = "allow") -> Number:
        negative, rest = bits >= self.sign_bit, bits % self.sign_bit
        field, fraction = divmod(rest, 1 << self.y)
        if self.fnuz_bias and bits == 0x80:
            return Number(kind=Kind.NAN)
        if rest > self.largest_bits:
            if fraction == 0:
                return Number(negative, kind=Kind.INFINITE)
            return Number(kind=Kind.NAN if fraction >> (self.y - 1) else Kind.SIGNALLING)
        if field == 0 and denormals == "ftz":
            return Number(negative)
        significand = fraction + (1 << self.y if field else 0)
        return Number(negative, significand * power(max(field, 1) - self.bias - self.y))

    def bits_of(self, number: Number) -> int:
        """The pattern of a number that the format holds."""
        sign = self.sign_bit if number.negative else 0
        if number.kind is not Kind.FINITE and self.finite_only:
            return 0 if not self.has_nan else 0x80 if self.fnuz_bias else 0x7F
        if number.is_nan:
            return self.largest_bits + 1 + (1 << (self.y - 1))
        if number.kind is Kind.INFINITE:
            return sign + self.largest_bits + 1
        if number.is_zero:
            return 0 if self.fnuz_bias else sign
        exponent = max(exponent_of(number.magnitude), 1 - self.bias)
        significand = int(number.magnitude / power(exponent - self.y))
        return sign + ((exponent + self.bias - 1) << self.y) + significand

    def round(self, number: Number, mode: Mode) -> tuple[Number, int]:
        """The result and its flags, with what the design or the format puts for an infinity."""
        result, flags = self.round_keeping_kinds(number, mode)
        if result.kind is Kind.INFINITE and (mode.overflow == "saturate" or not self.has_nan):
            return Number(result.negative, self.read(self.largest_bits).magnitude), flags
        return result, INVALID if result.is_nan and not self.has_nan else flags

    def round_keeping_kinds(self, number: Number, mode: Mode) -> tuple[Number, int]:
        if number.kind is not Kind.FINITE or number.is_zero:
            return number, 0
        negative, exponent = number.negative, exponent_of(number.magnitude)
        unlimited = mode.to_multiple(number, power(exponent - self.y))
        largest = self.read(self.largest_bits).magnitude
        if unlimited > largest:
            if mode.overflows_to_infinity(negative):
                return Number(negative, kind=Kind.INFINITE), OVERFLOW | INEXACT
            return Number(negative, largest), OVERFLOW | INEXACT
        tiny = (number.magnitude if mode.tininess == "before" else unlimited) < power(1 - self.bias)
        if tiny and mode.denormals == "ftz":
            return Number(negative), UNDERFLOW | INEXACT
        result = mode.to_multiple(number, power(max(exponent, 1 - self.bias) - self.y))
        if result == number.magnitude:
            return number, 0
        return Number(negative, result), INEXACT | (UNDERFLOW if tiny else 0)


def convert(x: int, source: Format, target: Format, mode: Mode) -> tuple[int, int]:
    number = source.read(x, mode.denormals)
    result, flags = target.round(number, mode)
    return target.bits_of(result), INVALID if number.kind is Kind.SIGNALLING else flags


FP32 = Format(8, 23)
