"""The three algorithms of the cosh unit, from their definition, in exact fractions."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from exact_mul import Core, built_in, exact
from exact_numbers import FP32, INEXACT, INVALID, OVERFLOW, Format, Kind, Mode, Number, power

FIRST_HIGH, LAST_HIGH = 0x42AEAC4E, 0x42B2D4FC
EXACT = built_in(exact, 23)
HUGE = Number(magnitude=power(200))
constant = FP32.read


@dataclass
class Kernel:
    """Intel's data flow in fp32. `outer` is the mode of the lines marked with a dagger."""

    core: Core
    inner: Mode
    outer: Mode
    flags: int = 0

    def rounded(self, number: Number, mode: Mode) -> Number:
        result, flags = FP32.round(number, mode)
        self.flags |= flags & OVERFLOW
        return FP32.read(FP32.bits_of(result), mode.denormals)

    def add(self, a: Number, b: Number, mode: Mode) -> Number:
        assert a.kind is b.kind is Kind.FINITE, "no core makes a step before the last overflow"
        total = a.value + b.value
        if total == 0:
            return Number(a.negative if a.negative == b.negative else mode.direction == "down")
        return self.rounded(Number(total < 0, abs(total)), mode)

    def fma(self, a: Number, b: Number, c: Number) -> Number:
        return self.add(EXACT.product(a, b), c, self.inner)

    def core_fma(self, a: Number, b: Number, c: Number, mode: Mode | None = None) -> Number:
        return self.add(self.core.product(a, b), c, mode or self.inner)

    def core_mul(self, a: Number, b: Number) -> Number:
        return self.rounded(self.core.product(a, b), self.inner)

    def low_range(self, x: Number) -> Number:
        s = self.fma(x, constant(0x3FB8AA3B), constant(0x4B400000))
        n = self.add(s, -constant(0x4B400000), self.inner)
        r = self.fma(-n, constant(0x3805FDF4), self.fma(-n, constant(0x3F317000), x))
        shifted = FP32.bits_of(s) << 23
        hi = constant((0x3F000000 + shifted) % 2**32, self.inner.denormals)
        lo = constant((0x3F000000 - shifted) % 2**32, self.inner.denormals)
        gs, gc = self.add(hi, -lo, self.inner), self.add(hi, lo, self.inner)
        q = self.core_mul(r, r)
        odd = self.core_mul(self.core_fma(constant(0x3E2CCD2E), q, constant(0x3F7FFBC9)), gs)
        even = self.core_mul(self.core_fma(constant(0x3D2CA395), q, constant(0x3EFFFB2F)), gc)
        return self.core_fma(r, self.core_fma(even, r, odd), gc, self.outer)

    def high_range(self, x: Number, h: int) -> Number:
        s = self.fma(x, constant(0x3FB8AA3B), constant(0x4AC000FE))
        n = self.add(s, -constant(0x4AC000FE), self.inner)
        r = self.fma(-n, constant(0xB102E308), self.fma(-n, constant(0x3F317218), x))
        root, low = (0x3F800000, 0) if n.value.denominator == 1 else (0x3FB504F3, 0x329302AE)
        p = self.core_fma(r, constant(0x3C08BA8B), constant(0x3D2AEC4E))
        for c in (0x3E2AAA9C, 0x3EFFFFE8, 0x3F800000, low):
            p = self.core_fma(r, p, constant(c))
        w = self.core_fma(p, constant(root), constant(root), self.outer)
        return self.rounded(Number(w.negative, w.magnitude * power(floor(n.value) - h)), self.outer)


def approximate(x: Number, is_intel: bool, core: Core, mode: Mode) -> tuple[Number, int]:
    bits = FP32.bits_of(x)
    if bits > LAST_HIGH:
        return (Number(kind=Kind.INFINITE), OVERFLOW) if is_intel else (HUGE, 0)
    kernel = Kernel(core, mode if is_intel else Mode("nearest", mode.denormals), mode)
    h = 0 if is_intel and bits in (FIRST_HIGH, FIRST_HIGH + 1) else 1
    y = kernel.low_range(x) if bits < FIRST_HIGH else kernel.high_range(x, h)
    return y, kernel.flags


def correctly_rounded(x: Fraction, form: Format, mode: Mode) -> tuple[Number, int]:
    if x > 100:
        return form.round(HUGE, mode)
    term = x * x / 2
    total, degree = 1 + term, 2
    # Past degree 2x a term is under a quarter of the one before, so the rest is below the last.
    while degree < 2 * x or term > total / 2**100:
        degree += 2
        term *= x * x / (degree * (degree - 1))
        total += term
    below, above = (form.round(Number(magnitude=y), mode) for y in (total, total + term))
    assert below == above, "the series needs more terms"
    return below


def cosh(operand: int, form: Format, algo: str, core: Core, mode: Mode) -> tuple[int, int]:
    x = form.read(operand % form.sign_bit, mode.denormals)
    if x.kind is not Kind.FINITE:
        return form.bits_of(x), INVALID if x.kind is Kind.SIGNALLING else 0
    if x.is_zero:
        return form.bits_of(Number(magnitude=Fraction(1))), 0
    if algo == "cr":
        result, flags = correctly_rounded(x.magnitude, form, mode)
    else:
        y, inner_flags = approximate(x, algo == "intel-ep", core, mode)
        result, flags = form.round(y, mode)
        flags |= inner_flags
    return form.bits_of(result), flags | INEXACT
