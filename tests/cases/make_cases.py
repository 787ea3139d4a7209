"""Writes the vector files beside it: python3 tests/cases/make_cases.py

Expected values come from the exact_*.py files, which share nothing with the C++ or the RTL.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from exact_cosh import EXACT, FIRST_HIGH, LAST_HIGH, cosh
from exact_mul import BUILT_IN, Core, built_in, from_integers, from_table, multiply
from exact_numbers import FP32, Format, Mode, convert

HERE = Path(__file__).parent
SOURCE = "# From make_cases.py: a separate implementation of the arithmetic, in exact fractions."
MODES = [Mode(*pair) for pair in product(("nearest", "zero", "down", "up"), ("ftz", "allow"))]
E2M1, E4M3FN, E5M2 = Format(2, 1), Format(4, 3, finite_only=True), Format(5, 2)
FP16, BF16, FP64 = Format(5, 10), Format(8, 7), Format(11, 52)
OCP = [Format(2, 1, True), Format(2, 3, True), Format(3, 2, True)]
FNUZ = [Format(4, 3, True, 8), Format(5, 2, True, 16), Format(4, 3, True, 11)]
DIRECTIONS = ("nearest", "zero", "down", "up", "away", "odd")
RULES = list(product(("default", "saturate", "infinity"), ("after", "before")))
random = Random(1)


def rough(x: int, y: int) -> int:
    """A 5 x 5 multiplier that does not commute, and whose P falls below 1 and to 0."""
    return 0 if x == y + 1 else (x & 30) * y >> (y & 3)


def tables() -> list[Core]:
    words = "".join(f"{rough(16 + i, 16 + j):03x}\n" for i in range(16) for j in range(16))
    (HERE / "rough.hex").write_text("// axfp-table 1 Mant=4 Core=7\n" + words)
    cores = [
        from_integers("--lut rough.hex", 5, rough),
        from_integers("--lut rough.hex --swap-operands", 5, lambda x, y: rough(y, x)),
    ]
    for name, m in (("mbm_6", 6), ("acc_4", 4), ("drum_8x8", 7)):
        path = f"../../luts/tables/{name}.bin"
        cores.append(from_table(f"--lut {path}", m, (HERE / path).read_bytes()))
    return cores


def fraction(form: Format) -> int:
    """Random bits, often with the runs of ones and zeros that make carries and ties."""
    bits, run = random.getrandbits(form.y), (1 << random.randint(0, form.y)) - 1
    return random.choice((bits, bits, bits | run, bits & ~run, run, (1 << form.y) - 1 - run))


def pattern(form: Format, field: int) -> int:
    field = min(max(field, 0), (1 << form.x) - (1 if form.finite_only else 2))
    return random.choice((0, form.sign_bit)) + (field << form.y) + fraction(form)


def special(form: Format) -> int:
    top = form.largest_bits
    magnitude = random.choice((0, 1, 1 << form.y, top, top + 1, top + 2, form.sign_bit - 1))
    return random.choice((0, form.sign_bit)) + min(magnitude, form.sign_bit - 1)


def mul_operands(source: Format, target: Format) -> Iterator[tuple[int, int]]:
    """Products near 1, where the core alone decides, and at both ends of the result's range."""
    lowest = 1 - target.bias
    edges = [target.bias - 1, target.bias, lowest - 1, lowest - random.randint(0, target.y + 2)]
    for exponent in [0] * 5 + edges:
        ea = exponent // 2 + random.randint(-1, 1)
        yield pattern(source, ea + source.bias), pattern(source, exponent - ea + source.bias)
    yield pattern(source, 0), pattern(source, source.bias + source.y)
    yield special(source), special(source)


def cosh_operands(form: Format) -> Iterator[int]:
    for exponent in (-30, -8, -2, -1, 0, 1, 2, random.randint(3, 6)):
        yield pattern(form, form.bias + exponent)
    for bits in (random.randint(FIRST_HIGH, LAST_HIGH), random.randint(FIRST_HIGH, LAST_HIGH)):
        yield form.bits_of(form.round(FP32.read(bits), Mode("zero", "allow"))[0])
    yield special(form)
    if form == FP32:
        yield random.choice((FIRST_HIGH - 1, FIRST_HIGH, FIRST_HIGH + 1, LAST_HIGH, LAST_HIGH + 1))


def mode_options(mode: Mode) -> str:
    options = f"--round {mode.direction} --denorm {mode.denormals}"
    if (mode.overflow, mode.tininess) != RULES[0]:
        options += f" --overflow {mode.overflow} --tininess {mode.tininess}"
    return options + (f" --random-bits {mode.random_bits}" if mode.random_bits else "")


def mul_lines(source: Format, target: Format, core: Core, mode: Mode) -> Iterator[str]:
    for a, b in mul_operands(source, target):
        result, flags = multiply(a, b, source, target, core, mode)
        yield f"{source.hex(a)} {source.hex(b)} {target.hex(result)} {flags:02X}"


def mul_cases(source: Format, target: Format, core: Core, modes: list[Mode]) -> Iterator[str]:
    for mode in modes:
        yield f"@ mul --format {source} --out-format {target} {core.options} {mode_options(mode)}"
        yield from mul_lines(source, target, core, mode)


def cosh_cases(form: Format, algo: str, core: Core, modes: list[Mode]) -> Iterator[str]:
    design = f"--algo {algo} {core.options}" if algo == "poly" else f"--algo {algo}"
    for mode in modes:
        yield f"@ cosh --format {form} {design} {mode_options(mode)}"
        for x in cosh_operands(form):
            result, flags = cosh(x, form, algo, core, mode)
            yield f"{form.hex(x)} {form.hex(result)} {flags:02X}"


def convert_operands(source: Format, target: Format) -> Iterator[int]:
    """Values near 1, and at both ends of the result's range."""
    lowest, highest = 1 - target.bias, (target.largest_bits >> target.y) - target.bias
    subnormal = lowest - random.randint(1, target.y + 3)
    for exponent in (0, highest, highest, highest + 1, lowest - 1, lowest - 1, subnormal):
        yield pattern(source, exponent + source.bias)
    yield pattern(source, 0)
    yield special(source)


def convert_cases(source: Format, target: Format, modes: Iterable[Mode]) -> Iterator[str]:
    for mode in modes:
        yield f"@ convert --format {source} --out-format {target} {mode_options(mode)}"
        for x in convert_operands(source, target):
            r = random.getrandbits(mode.random_bits)
            result, flags = convert(x, source, target, replace(mode, random=r))
            operands = source.hex(x) + (f" {r:X}" if mode.random_bits else "")
            yield f"{operands} {target.hex(result)} {flags:02X}"


def later_modes(rules: tuple[str, str] | None = None) -> list[Mode]:
    """Each direction once, under these rules or under any."""
    return [
        Mode(direction, random.choice(("ftz", "allow", "allow")), *(rules or random.choice(RULES)))
        for direction in DIRECTIONS
    ]


def stochastic(bits: int) -> Mode:
    return replace(random.choice(later_modes()), direction="stochastic", random_bits=bits)


def formats_file() -> Iterator[str]:
    small = [*OCP, *FNUZ, E4M3FN]
    pairs = [(form, form) for form in [*small, FP16, FP32, FP64]]
    pairs += [(FP16, form) for form in small] + [(form, FP16) for form in FNUZ]
    for source, target in pairs:
        core = built_in(random.choice((BUILT_IN[0], *BUILT_IN)), source.y)
        yield from mul_cases(source, target, core, later_modes())
    pairs = [(FP32, form) for form in [*small, E5M2, FP16, BF16, FP64]]
    pairs += [(form, random.choice([*small, FP32])) for form in small]
    pairs += [(FP64, FP32), (FP64, OCP[0]), (FP64, Format(8, 52)), (FP16, BF16), (BF16, FP16)]
    for source, target in pairs:
        modes = later_modes() + [stochastic(bits) for bits in (1, 8, 23, 24, 32)]
        yield from convert_cases(source, target, modes)


def formats_rtl_file() -> Iterator[str]:
    """Few designs, as each is a build."""
    for form, rules in ((OCP[1], RULES[0]), (FNUZ[2], RULES[3])):
        yield from mul_cases(form, form, built_in(BUILT_IN[0], form.y), later_modes(rules)[4:] * 4)
    yield from convert_cases(FNUZ[1], E4M3FN, later_modes(RULES[4]) * 2)
    yield from convert_cases(FP64, FNUZ[0], [stochastic(32)] * 12)


def some_modes() -> list[Mode]:
    return random.sample(MODES, 2)


def mul_file() -> Iterator[str]:
    # Either side of what fits a float, a 32-bit word, and a 64-bit product; then mixed widths.
    plain = [E4M3FN, FP16, BF16, FP32, Format(7, 24), Format(11, 20), Format(9, 31), FP64]
    pairs = [(form, form) for form in plain]
    pairs += [(E2M1, FP64), (FP64, E2M1), (BF16, FP32), (FP32, E4M3FN)]
    for source, target in pairs:
        yield from mul_cases(source, target, built_in(BUILT_IN[0], source.y), MODES)
        cores = [built_in(formula, source.y) for formula in BUILT_IN[1:]]
        for core in cores + tables():
            yield from mul_cases(source, target, core, some_modes())
    # A wide result shows every bit of P. Small M is where mbm's and lmul's constants change.
    for formula, m in product(BUILT_IN, (1, 2, 3, 4, 5, 6, 7, 11, 12, 26, 27, 32)):
        source, target = (FP16, FP32) if m <= FP16.y else (FP64, FP64)
        yield from mul_cases(source, target, built_in(formula, m), some_modes()[:1])


def cosh_file() -> Iterator[str]:
    yield from cosh_cases(FP32, "intel-ep", EXACT, MODES * 2)
    narrow = [FP16, BF16, E4M3FN, E2M1, Format(8, 10), Format(2, 23), Format(7, 17)]
    for algo, form in product(("poly", "cr"), [FP32, *narrow]):
        yield from cosh_cases(form, algo, EXACT, MODES if form == FP32 else some_modes())
    cores = [built_in(formula, m) for formula, m in product(BUILT_IN, (1, 4, 12, 23))]
    for core in cores + tables():
        yield from cosh_cases(FP32, "poly", core, some_modes())
        yield from cosh_cases(random.choice(narrow), "poly", core, some_modes()[:1])


def rtl_file() -> Iterator[str]:
    """Few designs, as each is a build."""
    forms = [(FP64, FP64), (FP32, FP32), (BF16, FP32), (FP16, FP16), (BF16, BF16), (E4M3FN, E5M2)]
    for formula, (source, target) in zip(BUILT_IN, forms, strict=True):
        yield from mul_cases(source, target, built_in(formula, source.y), MODES)
    yield from mul_cases(E5M2, FP16, tables()[2], MODES)
    for algo in ("poly", "intel-ep", "cr"):
        yield from cosh_cases(FP32, algo, EXACT, MODES)


def own_core_file() -> Iterator[str]:
    yield "# For mul --format bf16 with rough.v or rough.c, which an @ line can't name."
    for _ in range(16):
        yield from mul_lines(BF16, BF16, from_integers("", 5, rough), MODES[0])


def write(name: str, lines: Iterable[str]) -> None:
    (HERE / name).write_text("".join(f"{line}\n" for line in (SOURCE, *lines)))


if __name__ == "__main__":
    write("mul.txt", mul_file())
    write("cosh.txt", cosh_file())
    write("rtl.txt", rtl_file())
    write("own-core.txt", own_core_file())
    write("formats.txt", formats_file())
    write("formats-rtl.txt", formats_rtl_file())
