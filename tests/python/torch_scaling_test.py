"""Scales: what they are, and what must not spoil them."""

import math
from typing import Any

import pytest
import torch
from torch import Tensor, nn
from torch.nn import functional

import axfp
from axfp.torch import check, convert, record, using
from helpers import assert_same_bits, relative_error

FP8 = axfp.Dot("e4m3fn", core="mitchell")
SMALL_FORMATS = ["e4m3fn", "e5m2", "e4m3fnuz", "e3m2fn", "e2m3fn", "e2m1fn"]


def spread(*shape: int, axis: int) -> Tensor:
    """Normal values, with a different size from 2^-20 to 2^20 at each index of the axis."""
    sizes = 2.0 ** torch.linspace(-20, 20, shape[axis])
    return (torch.randn(shape).movedim(axis, -1) * sizes).movedim(-1, axis)


def factor(x: Tensor, largest: float, axes: Any) -> Tensor:
    """The power of two that takes the largest magnitude along the axes to the top of a format."""
    return (largest / x.double().abs().amax(axes, keepdim=True)).log2().floor().exp2()


@pytest.mark.parametrize("name", SMALL_FORMATS)
@pytest.mark.parametrize("scale", ["auto", "row", "tensor", True])
def test_scales_are_the_powers_of_two_that_fill_the_format(name: str, scale: Any) -> None:
    dot = axfp.Dot(name, core="mitchell")
    a, b = spread(2, 70, 300, axis=1), spread(2, 300, 5, axis=2)
    a[0, 0, 0] = dot.format.largest * 2**-18
    by_row = scale in ("auto", "row")
    up_a = factor(a, dot.format.largest, -1 if by_row else (0, 1, 2))
    up_b = factor(b, dot.format.largest, -2 if by_row else (0, 1, 2))
    c = (a @ b).roll(1, 0)
    with using(dot, scale=scale):
        y = torch.baddbmm(c, a, b)
    assert_same_bits(y, (dot.matmul(a * up_a, b * up_b, c * up_a * up_b) / up_a / up_b).float())


def test_wider_formats_and_none_are_not_scaled() -> None:
    x = torch.full((1, 4), 2.0**-30)
    for dot, options in [(axfp.Dot("fp16"), {}), (FP8, {"scale": None}), (FP8, {"scale": False})]:
        with using(dot, **options):  # type: ignore[arg-type]
            assert (x @ x.T).item() == 0


@pytest.mark.parametrize("scale", ["rows", "", 1, 0.5, ["row"]])
def test_other_scales_are_refused(scale: Any) -> None:
    with pytest.raises(axfp.InputError, match="scale is"):
        convert(nn.Linear(2, 2), FP8, scale=scale)


def test_each_design_has_its_own_default() -> None:
    layer, x = nn.Linear(16, 4), torch.randn(3, 16, requires_grad=True)
    upstream = 1e-12 * torch.randn(3, 4)
    y = convert(layer, axfp.Dot("bf16"), backward=axfp.Dot("e5m2"))(x)
    assert relative_error(torch.autograd.grad(y, x, upstream)[0], upstream @ layer.weight) < 0.2


def test_a_convolution_is_scaled_as_its_unfolded_product() -> None:
    layer = nn.Conv2d(4, 6, 3, stride=2, padding=1, groups=2)
    x = spread(3, 4, 9, 9, axis=2).requires_grad_()
    y = convert(layer, FP8, backward="approximate")(x)
    windows = functional.unfold(x, 3, stride=2, padding=1).unflatten(1, (2, -1))
    rows, filters = windows.permute(1, 0, 3, 2).flatten(1, 2), layer.weight.view(2, 3, -1).mT
    assert layer.bias is not None
    with using(FP8, backward="approximate"):
        sums = torch.baddbmm(layer.bias.view(2, 1, 3), rows, filters)
    expected = sums.view(2, 3, 5, 5, 3).permute(1, 0, 4, 2, 3).flatten(1, 2)
    assert_same_bits(y, expected)

    upstream = spread(*y.shape, axis=0)
    got, wanted = (torch.autograd.grad(z, [x, layer.weight], upstream) for z in (y, expected))
    assert_same_bits(got[1], wanted[1])
    assert all(relative_error(*images) < 0.05 for images in zip(got[0], wanted[0], strict=True))


@pytest.mark.parametrize("scale", ["row", "tensor"])
@pytest.mark.parametrize("name", ["e4m3fn", "e5m2", "fp16"])
def test_narrow_sums_neither_overflow_nor_waste_the_format(name: str, scale: Any) -> None:
    dot = axfp.Dot(name, out_format="fp16", terms=32, denorm="allow")
    x, weight = torch.randn(8, 4096), 0.02 * torch.randn(16, 4096)
    x[0, 0] = 300
    ones = torch.full((2, 4096), 1e9)
    with using(dot, scale=scale):
        y, squares, largest_sums = functional.linear(x, weight), x @ x.T, ones @ ones.T
    by_hand = dot.matmul(x, weight.T * 64) / 64
    exact = x @ weight.T
    assert relative_error(y[1:], exact[1:]) < 1.2 * relative_error(by_hand[1:], exact[1:])
    assert relative_error(squares.diag(), x.square().sum(1)) < 0.2
    assert relative_error(largest_sums, torch.full((2, 2), 4096e18)) < 0.2


@pytest.mark.parametrize("hidden", [-1e4, -1e9, torch.finfo(torch.float32).min, -math.inf])
@pytest.mark.parametrize("scale", ["row", "tensor"])
@pytest.mark.parametrize("dot", [FP8, axfp.Dot("fp16", out_format="fp16")], ids=str)
def test_a_mask_changes_no_other_score(dot: axfp.Dot, scale: Any, hidden: float) -> None:
    query, key = torch.randn(2, 1, 6, 16)
    is_hidden = torch.ones(6, 6, dtype=torch.bool).triu(1)
    is_hidden[3] = True
    mask = torch.zeros(6, 6).masked_fill(is_hidden, hidden)
    with using(dot, scale=scale):
        masked, unmasked = torch.baddbmm(mask, query, key.mT), query @ key.mT
    assert_same_bits(masked[:, ~is_hidden], unmasked[:, ~is_hidden])
    torch.testing.assert_close(masked, unmasked + mask, rtol=1e-3, atol=0)


def test_values_that_attention_hides_change_nothing() -> None:
    query, key, value = torch.randn(3, 1, 2, 6, 8)
    padding = torch.zeros(6, 1)
    padding[4:] = 1e12
    is_seen = (padding == 0).T
    with using(FP8):
        clean, padded = (
            functional.scaled_dot_product_attention(query, key + extra, value + extra, is_seen)
            for extra in (0, padding)
        )
    assert_same_bits(padded, clean)


@pytest.mark.parametrize("dot", [FP8, axfp.Dot("e4m3fn", out_format="fp16")], ids=str)
def test_a_bias_survives_inputs_of_any_size(dot: axfp.Dot) -> None:
    layer, x = nn.Linear(32, 6), torch.randn(3, 32) * torch.tensor([[0], [1e-38], [1e30]])
    with torch.no_grad():
        layer.weight *= 1e6
        layer.weight[0] = 0
        y = convert(layer, dot)(x)
        assert_same_bits(y[:2], layer.bias.expand(2, -1))
        assert_same_bits(y[:, 0], layer.bias[0].expand(3))
        assert relative_error(y[2], layer(x)[2]) < 0.2


@pytest.mark.parametrize("odd", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("scale", ["row", "tensor"])
@pytest.mark.parametrize("name", ["e4m3fn", "e5m2", "e2m1fn"])
def test_an_infinity_or_a_nan_shows_in_its_row_alone(name: str, scale: Any, odd: float) -> None:
    a, b = 1e-9 * torch.randn(4, 8), torch.randn(8, 3)
    a[0] = 0
    with using(axfp.Dot(name), scale=scale):
        clean = a @ b
        a[0, 1] = odd
        spoilt = a @ b
    assert not spoilt[0].isfinite().any()
    assert_same_bits(spoilt[1:], clean[1:])


def test_a_saturating_design_saturates_an_infinity() -> None:
    with using(axfp.Dot("e4m3fn", overflow="saturate")):
        y = torch.tensor([[math.inf, 0], [-math.inf, 7]]) @ torch.eye(2)
    assert y.tolist() == [[448, 0], [-7, 7]]


@pytest.mark.parametrize("scale", ["row", "tensor"])
def test_samples_have_their_own_rows_scales(scale: Any) -> None:
    model = nn.Sequential(nn.Conv1d(4, 6, 3, groups=2), nn.Linear(5, 3))
    twin, x = convert(model, FP8, scale=scale), spread(7, 4, 7, axis=0)
    assert check(twin, x, samples=1000, engine="model")
    activations = abs(record(twin, x, pairs=4000)[:, 0])
    assert 224 < activations.max() <= 448
    assert (sorted(activations)[1000] > 10) == (scale == "row")
