"""Arrays of any type and stride, and matrix products."""

from typing import Any

import ml_dtypes
import numpy as np
import pytest

import axfp
from helpers import assert_same_bits, chained, lopsided_dot

MUL = axfp.Mul("fp32", denorm="allow")
RANDOM = np.random.default_rng(1)


class Foreign:
    """An array of some other library, which offers DLPack and nothing else."""

    def __init__(self, array: Any) -> None:
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def layouts(x: Any) -> dict[str, Any]:
    """The same matrix, stored in many ways."""
    packed = np.zeros(x.shape, [("tag", "u1"), ("value", "f4")])
    packed["value"] = x
    read_only = x.copy()
    read_only.flags.writeable = False
    return {
        "transposed": np.asfortranarray(x),
        "reversed": x[::-1, ::-1].copy()[::-1, ::-1],
        "spread": np.repeat(x, 3, 1)[:, ::3],
        "unaligned": packed["value"],
        "unaligned DLPack": Foreign(
            np.frombuffer(b" " + x.tobytes(), "f4", offset=1).reshape(x.shape)
        ),
        "big-endian": x.astype(">f4"),
        "double": x.astype(np.float64),
        "list": x.tolist(),
        "read-only DLPack": Foreign(read_only.T.T),
        "strided DLPack": Foreign(np.repeat(x, 2, 0)[::2]),
    }


@pytest.mark.parametrize("layout", layouts(np.zeros((1, 1), np.float32)))
def test_any_layout_gives_the_same_results(layout: str) -> None:
    a, b = RANDOM.normal(size=(2, 7, 7)).astype(np.float32)
    assert_same_bits(MUL(layouts(a)[layout], layouts(b)[layout]), a * b)
    dot = lopsided_dot()
    assert_same_bits(dot.matmul(layouts(a)[layout], layouts(b)[layout]), chained(dot, a, b))


@pytest.mark.parametrize(
    "dtype",
    [np.float16, np.int8, np.uint64, bool, ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn,
     ml_dtypes.float8_e5m2fnuz, ml_dtypes.float4_e2m1fn, ml_dtypes.int4],
)  # fmt: skip
def test_any_real_type_counts_by_its_values(dtype: Any) -> None:
    x = np.array([[0, 1, 1.5], [2, 3, 6]]).astype(dtype)
    wide = x.astype(np.float32)
    assert_same_bits(MUL(x, 3), wide * 3)
    assert_same_bits(axfp.Dot("bf16").matmul(x, x.T), wide @ wide.T)


@pytest.mark.parametrize("operand", [1j, "1.5", None, np.longdouble(1), np.ma.masked_array([1.0])])
def test_other_types_are_refused(operand: Any) -> None:
    with pytest.raises(TypeError):
        MUL(operand, 1)


def test_bit_patterns_are_integers() -> None:
    mul = axfp.Mul("bf16")
    assert mul.bits(np.int16(-0x4080), np.uint64(0x4000)).result == 0xC000
    with pytest.raises(TypeError, match="'a' holds float32"):
        mul.bits(np.float32(1), 0)


@pytest.mark.parametrize(
    ("of_a", "of_b"),
    [((), ()), ((5, 1), (4,)), ((0, 3), (3,)), ((2, 1) * 5, (1, 2) * 5), ((100_001,), ())],
)
def test_operands_broadcast(of_a: tuple[int, ...], of_b: tuple[int, ...]) -> None:
    a, b = (RANDOM.normal(size=shape).astype(np.float32) for shape in (of_a, of_b))
    assert_same_bits(MUL(a, b), a * b)


@pytest.mark.parametrize(
    ("of_a", "of_b"),
    [((3,), (3,)), ((3,), (2, 3, 4)), ((2, 4, 3), (3,)), ((2, 1, 4, 3), (5, 3, 2)),
     ((0, 3), (3, 2)), ((2, 0), (0, 2)), ((0, 2, 3), (3, 1))],
)  # fmt: skip
def test_matmul_has_numpys_shapes(of_a: tuple[int, ...], of_b: tuple[int, ...]) -> None:
    a, b = (RANDOM.integers(-9, 9, shape).astype(np.float32) for shape in (of_a, of_b))
    np.testing.assert_array_equal(axfp.Dot("bf16").matmul(a, b, 7), a @ b + 7, strict=True)


@pytest.mark.parametrize("engine", ["cpu", "model", "rtl"])
def test_matmul_is_a_chain_of_operations(engine: str) -> None:
    dot = axfp.Dot("bf16", core="mitchell")
    a, b, c = (RANDOM.normal(size=shape) for shape in [(2, 5, 19), (19, 6), (6,)])
    a[0, 0, :4] = [0, np.inf, 1e-39, -0.0]
    b[3, 2] = np.nan
    assert_same_bits(dot.matmul(a, b, c, engine=engine), chained(dot, a, b, c))


def test_matmul_fills_up_the_last_operation() -> None:
    dot = axfp.Dot("fp16", like="hopper")
    a, b = RANDOM.normal(size=(4, 37)), RANDOM.normal(size=(37, 3))
    assert_same_bits(dot.matmul(a, b), chained(dot, a, b))


@pytest.mark.parametrize(
    ("shapes", "cause"),
    [
        ([(2, 3), (4, 5)], "a's rows have 3 elements, and b's columns 4"),
        ([(), (3,)], "not single numbers"),
        ([(2, 1, 1), (3, 1, 1)], r"batches of a and b have the shapes \(2,\) and \(3,\)"),
        ([(2, 3), (3, 2), (3,)], "c and the product"),
        ([(2, 3), (3, 2), (5, 2, 2)], "c has the shape"),
    ],
)
def test_bad_shapes_are_named(shapes: list[tuple[int, ...]], cause: str) -> None:
    with pytest.raises(axfp.InputError, match=cause):
        axfp.Dot("bf16").matmul(*map(np.ones, shapes))
