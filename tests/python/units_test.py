"""Single operations, keywords and reports."""

import copy
import fcntl
import json
import pickle
import shutil
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import pytest

import axfp
from axfp import _core
from axfp._options import DesignOptions
from helpers import ROOT, assert_same_bits, python


def test_values_are_rounded_to_the_format_first() -> None:
    assert axfp.Mul("bf16", core="mitchell")(1.5, 1.75) == 2.5
    # A tie, and a value just above one that rounding twice would miss.
    assert axfp.Mul("bf16", round="up")([1 + 2**-8, 1 + 2**-8 + 2**-40], 1).tolist() == [
        1,
        1 + 2**-7,
    ]
    assert axfp.Mul("fp16", denorm="allow")(2**-24, 1) == 2**-24
    assert axfp.Mul("fp16")(2**-24, 2**10) == 0
    assert axfp.Mul("fp64")(0.1, 3) == 0.1 * 3


def test_a_shipped_core_goes_by_its_name() -> None:
    mul = axfp.Mul("bf16", out_format="fp32", core="bf16_11000")
    values = 1 + np.arange(128) / 128
    errors = mul(values[:, None], values) / np.outer(values, values) - 1
    assert 0.01 < np.abs(errors).mean() <= 0.011


@pytest.mark.parametrize(
    "unit",
    [
        axfp.Mul("e5m2", core="mbm", round="up", denorm="allow"),
        axfp.Mul("bf16", out_format="fp32", lut=ROOT / "luts/tables/mbm_6.bin"),
        axfp.Mul("fp64"),
        axfp.Cosh("fp16", algo="cr"),
        axfp.Convert("fp16", out_format="e4m3fn", overflow="saturate"),
        axfp.Convert("bf16", out_format="e2m1fn", round="stochastic", random_bits=5),
        axfp.Dot("fp16", like="volta"),
    ],
    ids=str,
)
def test_bits_are_those_of_the_command(unit: Any) -> None:
    def patterns(width: int, *shape: int) -> Any:
        return random.integers(2**width, size=(300, *shape), dtype=np.uint64)

    random = np.random.default_rng(1)
    width = unit.format.width
    if isinstance(unit, axfp.Dot):
        operands = [patterns(width, unit.terms), patterns(width, unit.terms), patterns(32)]
    else:
        operands = [patterns(5 if role == "random" else width) for role, _ in unit._design.ports]
    lines = "".join(" ".join(f"{x:X}" for x in row) + "\n" for row in np.column_stack(operands))
    run = python("-m", "axfp", "eval", *str(unit).split(), "--vectors", "-", stdin=lines)
    expected = [tuple(int(x, 16) for x in line.split()[-2:]) for line in run.stdout.splitlines()]
    for engine in (None, "model"):
        result, flags = unit.bits(*operands, engine=engine)
        assert list(zip(result.tolist(), flags.tolist(), strict=True)) == expected


@pytest.mark.parametrize(
    "name", ["bfloat16", "float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float6_e2m3fn"]
)
def test_conversions_are_those_of_ml_dtypes(name: str) -> None:
    dtype = getattr(ml_dtypes, name)
    values = np.arange(2**16, dtype=np.uint16).view(np.float16)
    values = values[np.isfinite(values)]
    converted = axfp.Convert(np.float16, out_format=dtype, denorm="allow")(values)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(converted, values.astype(dtype).astype(np.float32))


@pytest.mark.parametrize(("name", "largest"), [("e4m3fn", 448), ("e5m2", 57344), ("fp16", 65504)])
def test_values_saturate_if_the_design_does(name: str, largest: float) -> None:
    options: Any = {"format": name, "out_format": "fp32", "overflow": "saturate"}
    values, expected = np.array([1e6, -1e300]), [largest, -largest]
    assert axfp.Mul(**options)(values, 1).tolist() == expected
    assert axfp.Convert(**options)(values).tolist() == expected
    assert axfp.Dot(**options)(values[:, None], 1).tolist() == expected
    assert axfp.Dot(**options).matmul(values[:, None], [1]).tolist() == expected
    assert not np.isfinite(axfp.Mul(name, out_format="fp32")(values, 1)).any()


@pytest.mark.parametrize(
    "options",
    [
        {"format": "e4m3fn", "round": "zero"},
        {"round": "stochastic", "random_bits": 4},
        {"format": "bf16", "out_format": "fp32", "fp_control": 0x02},
        {"format": "e2m1fn", "out_format": "e4m3fn", "tininess": "before"},
        {"format": "fp16", "overflow": "infinity"},
    ],
    ids=str,
)
def test_a_converter_that_never_rounds_refuses_rules_of_rounding(options: Any) -> None:
    with pytest.raises(axfp.InputError, match="no effect"):
        axfp.Convert(**options)


def test_a_converter_may_round_for_want_of_range_alone() -> None:
    assert axfp.Convert("e4m3fn", out_format="e4m3", round="zero")(448) == 240
    assert axfp.Convert("e4m3fnuz", out_format="e4m3fn", round="up")(2**-10) == 2**-9


def test_an_array_serves_as_a_table() -> None:
    table = np.outer(np.arange(16), np.arange(16) | 1)
    np.save("table.npy", table)
    values = 1 + np.arange(8) / 8
    expected = axfp.Mul("bf16", lut="table.npy")(values[:, None], values)
    products = table[8:, 8:] / 64
    units = [axfp.Mul("bf16", lut=x, cache="cache") for x in (table, table.tolist(), products)]
    table[:] = 0
    for mul in (*units, pickle.loads(pickle.dumps(units[0])), units[0].replace(stages=1)):
        assert_same_bits(mul(values[:, None], values), expected)
    assert python("-m", "axfp", "eval", *str(units[0]).split(), "1", "1").returncode == 0


def test_a_proof_covers_every_input() -> None:
    verdict = axfp.Mul("bf16").prove(time=600)
    assert verdict
    assert (verdict.schema, verdict.complete) == ("axfp-prove", True)
    assert {each.status for each in verdict.proofs[0].obligations} == {"proved"}
    with pytest.raises(axfp.InputError, match="no proof"):
        axfp.Cosh().prove()


def test_coverage_needs_its_folder_to_itself() -> None:
    mul, options = axfp.Mul("e2m1"), {"coverage": True, "engines": ["model", "cpu"], "random": 9}
    assert mul.verify(out="covered", **options)
    with open("covered/.axfp-lock", "w") as other_run:
        fcntl.flock(other_run, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(axfp.InputError, match="another run"):
            mul.verify(out="covered", **options)


def test_an_array_serves_as_operands() -> None:
    mul, pairs = axfp.Mul("bf16", core="mitchell"), np.array([[1.5, 1.5], [3, 1]])
    for operands in (pairs, pairs.tolist(), pairs.T.copy().T, pairs.astype(ml_dtypes.bfloat16)):
        assert mul.error(operands=operands).mred == pytest.approx(1 / 18)
    assert mul.error(operands=[3]).mred == pytest.approx(1 / 9)


@pytest.mark.parametrize(
    "call",
    [
        lambda: axfp.Mul(lut=np.ones((4, 4), complex)),
        lambda: axfp.Mul(lut=7),
        lambda: axfp.Mul().error(operands=(np.ones(3), np.ones(3))),
        lambda: axfp.Mul().error(operands=np.array([0x3F80], np.uint16)),
        lambda: axfp.Mul("bf16").error(operands=np.array([0x3F80], np.int16)),
        lambda: axfp.Mul().verify(vectors=np.ones((2, 4))),
    ],
)
def test_arrays_that_could_be_misread_are_refused(call: Any) -> None:
    with pytest.raises(TypeError):
        call()


def test_flags_have_names() -> None:
    result, flags = axfp.Mul("fp16").bits([0x7BFF, 0x7C00, 0x3C00], [0x4000, 0, 0x3C00])
    assert (result.dtype, result.tolist()) == (np.uint16, [0x7C00, 0x7E00, 0x3C00])
    assert flags.tolist() == [axfp.Flag.OVERFLOW | axfp.Flag.INEXACT, axfp.Flag.INVALID, 0]


def test_a_signalling_nan_keeps_its_kind_in_its_own_format() -> None:
    nan = np.array(0x7C01, np.uint16).view(np.float16)
    assert axfp.Mul("fp16").bits(nan, 0x3C00).flags == axfp.Flag.INVALID


def test_stochastic_rounding_takes_its_random_operand() -> None:
    convert = axfp.Convert("fp32", out_format="e5m2", round="stochastic", random_bits=4)
    assert convert(1.0625, np.arange(16)).mean() == 1.0625
    with pytest.raises(axfp.InputError, match="needs `random`"):
        convert(1.0625)
    with pytest.raises(axfp.InputError, match="0x10, which is no pattern of 4 bits"):
        convert(1.0625, 16)
    with pytest.raises(TypeError, match="integers"):
        convert(1.0625, 0.5)


def test_a_dot_takes_its_terms_from_the_last_axis() -> None:
    dot = axfp.Dot("bf16", terms=2)
    assert dot([[1, 2], [3, 4]], [5, 6], [100, 200]).tolist() == [117, 239]
    with pytest.raises(axfp.InputError, match="must be 2, not 3"):
        dot([1, 2, 3], [1, 2, 3])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: axfp.Mul("fp17"), "unknown format 'fp17'"),
        (lambda: axfp.Mul("bf16", mant=9), "--mant 9 is out of range"),
        (lambda: axfp.Mul(algo="cr"), "--algo does not apply to mul"),
        (lambda: axfp.Mul(core="mbm", lut="x.bin"), "contradict"),
        (lambda: axfp.Mul(lut="missing_7.bin"), "missing_7.bin"),
        (lambda: axfp.Mul(core=""), "--core needs a value"),
        (lambda: axfp.Mul().replace(cores="mbm"), "unrecognised option '--cores"),
        (lambda: axfp.Mul(engine="fpga"), "fpga"),
        (lambda: axfp.Mul()(1, 2, engine="fpga"), "fpga"),
        (lambda: axfp.Mul().verify(core="mbm"), "--core is part of the design"),
        (lambda: axfp.Mul().verify(exhaustive=True), r"2\^64"),
        (lambda: axfp.Mul().error(json="x.json"), "the report is returned"),
        (lambda: axfp.Mul("bf16").bits(0x10000, 0), "A holds 0x10000"),
        (lambda: axfp.Mul("bf16").bits(0, -1), "B holds a negative number"),
        (lambda: axfp.Mul("bf16").bits(0, np.int8(-1)), "B holds a negative number"),
    ],
)
def test_errors_name_the_cause(make: Any, cause: str) -> None:
    with pytest.raises(axfp.InputError, match=cause):
        make()


def test_a_unit_prints_as_its_options() -> None:
    assert str(axfp.Mul("e2m1fn")).endswith("--denorm allow")
    assert str(axfp.Mul("e5m2")).endswith("--denorm ftz")
    assert "--align-floor -20" in str(axfp.Dot("fp16", align=24, align_floor=-20))


def test_every_option_is_typed() -> None:
    typed = {name.replace("_", "-") for name in DesignOptions.__annotations__}
    assert typed | {"format"} == set(_core.UnitRequest.options())


def test_units_can_be_pickled_and_replaced() -> None:
    mul = axfp.Mul(ml_dtypes.bfloat16, core="mitchell", engine="model")
    assert repr(pickle.loads(pickle.dumps(mul))) == repr(mul)
    assert copy.deepcopy(mul)(1.5, 1.75) == 2.5
    assert mul.replace(core=None)(1.5, 1.75) == 2.625
    assert (str(mul.format), mul.format.width, axfp.Format("e4m3fn").largest) == ("bf16", 16, 448)


def test_reports_are_those_of_the_commands() -> None:
    mul = axfp.Mul("e4m3fn", core="mitchell")
    python("-m", "axfp", "error", *str(mul).split(), "--json", "error.json")
    assert mul.error() == json.loads(Path("error.json").read_text())

    verdict = mul.verify(exhaustive=True)
    assert verdict and verdict.engines[:2] == ["model", "rtl"]
    assert verdict.designs[0].operations == 8 * 2**16
    assert str(verdict).splitlines()[-1].startswith("PASS")
    with pytest.raises(AttributeError, match="no 'pased', only .*passed"):
        _ = verdict.pased


def test_a_failed_verdict_is_false() -> None:
    Path("cases.txt").write_text("3C00 4000 4001 00\n")
    verdict = axfp.Mul("fp16").verify(vectors="cases.txt", engines=["model", "cpu"])
    assert not verdict
    assert verdict.mismatches == 1


def test_a_unit_keeps_the_core_that_it_read(caplog: pytest.LogCaptureFixture) -> None:
    core = Path(shutil.copy(ROOT / "examples/core/notch8.c", "mine.c"))
    mul = axfp.Mul("bf16", out_format="fp32", core_c=core, core_bits=8)
    assert "mine.c" in caplog.text
    before = mul.error()
    core.write_text("unsigned mine(unsigned char a, unsigned char b) { return a * b; }")
    assert mul.error() == before
    assert before.mred > 0
    assert_same_bits(mul(1, 1), np.float32(1 + 64 / 128**2))
