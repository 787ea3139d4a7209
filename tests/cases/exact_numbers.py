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

    def points_away(self, negative: bool) -> bool:
        return self.direction == ("down" if negative else "up")

    def to_multiple(self, number: Number, place: Fraction) -> Fraction:
        """The magnitude of the number, rounded to a multiple of the place."""
        count = number.magnitude / place
        if self.direction == "nearest":
            return round(count) * place  # Python's ties go to even.
        return (-(-count // 1) if self.points_away(number.negative) else count // 1) * place


@dataclass(frozen=True)
class Format:
    x: int
    y: int
    finite_only: bool = False

    def __str__(self) -> str:
        return f"e{self.x}m{self.y}" + ("fn" if self.finite_only else "")

    @property
    def bias(self) -> int:
        return (1 << (self.x - 1)) - 1

    @property
    def sign_bit(self) -> int:
        return 1 << (self.x + self.y)

    @property
    def largest_bits(self) -> int:
        return 0x7E if self.finite_only else self.sign_bit - (1 << self.y) - 1

    def hex(self, bits: int) -> str:
        return f"{bits:0{(self.x + self.y + 4) // 4}X}"

    def read(self, bits: int, denormals: str = "allow") -> Number:
        negative, rest = bits >= self.sign_bit, bits % self.sign_bit
        field, fraction = divmod(rest, 1 << self.y)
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
            return 0x7F
        if number.is_nan:
            return self.largest_bits + 1 + (1 << (self.y - 1))
        if number.kind is Kind.INFINITE:
            return sign + self.largest_bits + 1
        if number.is_zero:
            return sign
        exponent = max(exponent_of(number.magnitude), 1 - self.bias)
        significand = int(number.magnitude / power(exponent - self.y))
        return sign + ((exponent + self.bias - 1) << self.y) + significand

    def round(self, number: Number, mode: Mode) -> tuple[Number, int]:
        """The result and its flags. Zeros, infinities and NaNs keep their kind."""
        if number.kind is not Kind.FINITE or number.is_zero:
            return number, 0
        negative, exponent = number.negative, exponent_of(number.magnitude)
        unlimited = mode.to_multiple(number, power(exponent - self.y))
        largest = self.read(self.largest_bits).magnitude
        if unlimited > largest:
            if mode.direction == "nearest" or mode.points_away(negative):
                return Number(negative, kind=Kind.INFINITE), OVERFLOW | INEXACT
            return Number(negative, largest), OVERFLOW | INEXACT
        tiny = unlimited < power(1 - self.bias)
        if tiny and mode.denormals == "ftz":
            return Number(negative), UNDERFLOW | INEXACT
        result = mode.to_multiple(number, power(max(exponent, 1 - self.bias) - self.y))
        if result == number.magnitude:
            return number, 0
        return Number(negative, result), INEXACT | (UNDERFLOW if tiny else 0)


FP32 = Format(8, 23)
