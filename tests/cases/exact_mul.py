"""The cores and the multiplier, from their definition, in exact fractions."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from exact_numbers import INVALID, Format, Kind, Mode, Number, exponent_of, power


def exact(m: int, i: int, j: int) -> Fraction:
    w = 1 << m
    return Fraction((w + i) * (w + j), w * w)


def acc(m: int, i: int, j: int) -> Fraction:
    product = exact(m, i, j)
    place = power(exponent_of(product) - m)
    return product // place * place


def drum(m: int, i: int, j: int) -> Fraction:
    return exact(m, i | 1, j | 1)


def mitchell(m: int, i: int, j: int) -> Fraction:
    w, s = 1 << m, i + j
    return Fraction(w + s if s < w else 2 * s, w)


def mbm(m: int, i: int, j: int) -> Fraction:
    w, s = 1 << m, (i | 1) + (j | 1)
    c = s >> m
    t = s + ((5 * w // 64) >> c)
    if t >= 2 * w:
        t = s
    if t < w:
        return Fraction(w + t, w)
    return Fraction(2 * t if c == 1 else (w + t) & ~1, w)


def lmul(m: int, i: int, j: int) -> Fraction:
    w = 1 << m
    offset_place = m if m <= 3 else 3 if m == 4 else 4
    t = i + j + (1 << (m - offset_place))
    return power(t >> m) * Fraction(w + t % w, w)


BUILT_IN = (exact, acc, drum, mitchell, mbm, lmul)


@dataclass(frozen=True)
class Core:
    options: str
    m: int
    formula: Callable[[int, int, int], Fraction]

    def product(self, a: Number, b: Number) -> Number:
        """The multiplier's product before it is rounded."""
        negative = a.negative != b.negative
        if a.is_nan or b.is_nan:
            signals = Kind.SIGNALLING in (a.kind, b.kind)
            return Number(kind=Kind.SIGNALLING if signals else Kind.NAN)
        if Kind.INFINITE in (a.kind, b.kind):
            return Number(
                negative, kind=Kind.SIGNALLING if a.is_zero or b.is_zero else Kind.INFINITE
            )
        if a.is_zero or b.is_zero:
            return Number(negative)
        ea, eb = exponent_of(a.magnitude), exponent_of(b.magnitude)
        i = (a.magnitude / power(ea) - 1) * power(self.m) // 1
        j = (b.magnitude / power(eb) - 1) * power(self.m) // 1
        return Number(negative, self.formula(self.m, i, j) * power(ea + eb))


def built_in(formula: Callable[[int, int, int], Fraction], m: int) -> Core:
    return Core(f"--core {formula.__name__} --mant {m}", m, formula)


def from_integers(options: str, bits: int, g: Callable[[int, int], int]) -> Core:
    w = 1 << (bits - 1)
    return Core(options, bits - 1, lambda _, i, j: Fraction(g(w + i, w + j), w * w))


def from_table(options: str, m: int, data: bytes) -> Core:
    """A table file of ApproxTrain's two kinds or TFApprox's, as its size says."""
    w = 1 << m

    def word(number: int, size: int) -> int:
        return int.from_bytes(data[number * size : (number + 1) * size], "little")

    def entry(_: int, i: int, j: int) -> Fraction:
        if len(data) == w * w:
            c, r = divmod(word(i * w + j, 1), 1 << 7)
        else:
            c, r = divmod(word(i * w + j, 4) >> (23 - m), 1 << (8 + m))
        return power(c) * Fraction(w + r, w)

    if len(data) == 131_072:
        return from_integers(options, 8, lambda x, y: word(x * 256 + y, 2))
    return Core(options, m, entry)


def multiply(
    a: int, b: int, source: Format, target: Format, core: Core, mode: Mode
) -> tuple[int, int]:
    product = core.product(source.read(a, mode.denormals), source.read(b, mode.denormals))
    result, flags = target.round(product, mode)
    return target.bits_of(result), INVALID if product.kind is Kind.SIGNALLING else flags
