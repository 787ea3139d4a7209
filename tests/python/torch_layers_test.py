"""The bits of each layer and of its gradients."""

from typing import Any

import pytest
import torch
from torch import Tensor, nn
from torch.nn import functional

import axfp
import axfp.torch
from helpers import assert_same_bits, lopsided_dot, python

pytestmark = pytest.mark.filterwarnings("error::axfp.torch.MissedProductWarning")

#: On small whole numbers every sum is exact, so any order must give PyTorch's results.
EXACT = axfp.Dot("fp16")

CONVOLUTIONS: list[dict[str, Any]] = [
    {},
    {"stride": 2, "padding": 1},
    {"stride": (3, 2), "padding": (4, 0), "dilation": (2, 2), "groups": 2},
    {"stride": (4, 1), "dilation": (3, 1), "groups": 4, "bias": False},
]


def whole(*shape: int) -> Tensor:
    return torch.randint(-4, 5, shape).float().requires_grad_()


def results_and_gradients(layer: Any, x: Tensor) -> list[Tensor]:
    y = layer(x)
    upstream = (torch.arange(y.numel()) % 7 - 3.0).view(y.shape)
    return [y, *torch.autograd.grad(y, [x, *layer.parameters()], upstream)]


@pytest.mark.parametrize("backward", ["exact", "approximate"])
@pytest.mark.parametrize(
    ("layer", "shape"),
    [
        *((nn.Conv2d(4, 8, (3, 2), **options), (3, 4, 11, 9)) for options in CONVOLUTIONS),
        (nn.Conv2d(2, 3, (4, 3), padding="same", dilation=(1, 2)), (2, 2, 6, 7)),
        (nn.Conv2d(2, 3, 3, padding=2, padding_mode="reflect"), (2, 6, 7)),
        (nn.Conv1d(4, 6, 3, stride=2, padding=3, dilation=2, groups=2), (2, 4, 12)),
        (nn.Conv3d(4, 2, (2, 3, 2), stride=(2, 1, 2), padding=1, groups=2), (2, 4, 5, 4, 5)),
        (nn.ConvTranspose1d(2, 3, 3, stride=2, padding=3), (2, 2, 7)),
        (nn.ConvTranspose2d(4, 6, 3, 2, 1, 1, groups=2, dilation=2), (2, 4, 5, 4)),
        (nn.Linear(5, 3), (5,)),
        (nn.Linear(5, 3), (0, 5)),
        (nn.Linear(5, 3, bias=False), (2, 4, 5)),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("ignore:Using padding='same'")
def test_an_exact_design_gives_pytorchs_numbers(
    layer: nn.Module, shape: tuple[int, ...], backward: Any
) -> None:
    for parameter in layer.parameters():
        parameter.data = whole(*parameter.shape).data
    x = whole(*shape)
    converted = axfp.torch.convert(layer, EXACT, backward=backward)
    with axfp.torch.watching() as products:
        got = results_and_gradients(converted, x)
    assert products.taken.total() == 1
    torch.testing.assert_close(got, results_and_gradients(layer, x), rtol=0, atol=0)


def test_a_linear_layer_has_the_activation_as_a_and_starts_from_the_bias() -> None:
    dot, of_gradients = lopsided_dot(), lopsided_dot(swap_operands=True)
    layer, x, upstream = nn.Linear(9, 4), torch.randn(5, 9, requires_grad=True), torch.randn(5, 4)
    y = axfp.torch.convert(layer, dot, backward=of_gradients)(x)
    assert_same_bits(y, dot.matmul(x, layer.weight.T, layer.bias))

    of_x, of_weight = torch.autograd.grad(y, [x, layer.weight], upstream)
    assert_same_bits(of_x, of_gradients.matmul(upstream, layer.weight))
    assert_same_bits(of_weight, of_gradients.matmul(x.T, upstream).T)


@pytest.mark.parametrize("options", CONVOLUTIONS, ids=str)
def test_a_convolution_is_a_product_with_the_unfolded_input(options: dict[str, Any]) -> None:
    dot = lopsided_dot(terms=4)
    layer = nn.Conv2d(4, 8, (3, 2), **options)
    x = torch.randn(3, 4, 11, 9).contiguous(memory_format=torch.channels_last)
    y = axfp.torch.convert(layer, dot, backward="approximate")(x)

    groups, sliding = layer.groups, {k: options[k] for k in options.keys() - {"groups", "bias"}}
    windows = functional.unfold(x, (3, 2), **sliding).unflatten(1, (groups, -1)).mT
    filters = layer.weight.view(groups, 8 // groups, -1).mT
    bias = None if layer.bias is None else layer.bias.view(groups, 1, -1)
    assert_same_bits(y, dot.matmul(windows, filters, bias).mT.reshape(y.shape))

    upstream = torch.randn_like(y)
    rows = windows.permute(1, 3, 0, 2).flatten(2)
    columns = upstream.flatten(2).unflatten(1, (groups, -1)).permute(1, 0, 3, 2).flatten(1, 2)
    (of_weight,) = torch.autograd.grad(y, layer.weight, upstream)
    assert_same_bits(of_weight, dot.matmul(rows, columns).mT.reshape(of_weight.shape))


def test_exact_gradients_are_those_of_the_plain_layer() -> None:
    layer, x = nn.Conv2d(2, 3, 3), torch.randn(2, 2, 6, 6, requires_grad=True)
    plain = results_and_gradients(layer, x)
    exact = results_and_gradients(axfp.torch.convert(layer, lopsided_dot()), x)
    rough = results_and_gradients(
        axfp.torch.convert(layer, lopsided_dot(), backward="approximate"), x
    )
    torch.testing.assert_close(exact[1:], plain[1:])
    assert not any(map(torch.allclose, [exact[0], *rough[:3]], [plain[0], *plain[:3]]))


CALLS = [
    "a @ b",
    "a[0, 0] @ b",
    "a @ b[0, :, 0]",
    "a[:, None] @ b",
    "b.__rmatmul__(a)",
    "torch.linalg.matmul(a, b)",
    "torch.mm(input=a[0], mat2=b[0])",
    "torch.mm(a[0].detach(), b[0].detach(), out=torch.empty(0))",
    "a.bmm(b)",
    "torch.mv(a[0], a[1, 0])",
    "torch.dot(a[0, 0], a[1, 0])",
    "torch.inner(a, a)",
    "torch.addmm(b[0, 0], a[0], b[0])",
    "torch.addmm(b[0, 0], mat2=b[0], mat1=a[0], beta=2, alpha=3)",
    "torch.baddbmm(torch.tensor(torch.nan), a, b, beta=0)",
    "torch.addmv(a[0, :, 0], a[0], a[1, 0])",
    "(a[0] * 1)[:, :3].addmm_(a[0], b[0, :, :3], beta=2)",
    "torch.ones(2, 3, 5).baddbmm_(a, b, alpha=2)",
    "torch.ones(3).addmv_(a[0], a[1, 0])",
    "torch.ones(3, 5).addmm_(2, -3, a[0], b[0])",
    "torch.addbmm(b[0, 0], a, b)",
    "torch.ops.aten.mm(a[0], b[0])",
    "torch.ops.aten.linear.default(a, b[0].T)",
    "torch.ops.aten.convolution.default(a, b[:, :3], None, [1], [1], [1], False, [0], 1)",
    "torch.conv_tbc(a, b, b[0, 0], 1)",
    "torch.linalg.vecdot(a, a[0], dim=1)",
    "torch.linalg.matrix_power(a[..., :3].sign(), 5)",
    "torch.einsum('bij,bjk->kbi', a, b)",
    "torch.einsum('...ij, ...jk', [a, b[0]])",
    "torch.einsum('bii,bij,ljm->mb', a[:, :, :3], a, b)",
    "torch.einsum('bij,bjk->', a[:, :, :1], b)",
    "torch.tensordot(a, b, ([0, 2], [0, 1]))",
    "torch.tensordot(a, b[0], 1)",
    "torch.linalg.multi_dot([a[0], b[0], b[1].T])",
    "functional.bilinear(a[0], a[1], b[:, :, :4])",
]


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.filterwarnings("ignore:This overload of addmm_")
def test_using_takes_every_way_to_write_a_product(call: str) -> None:
    a, b = whole(2, 3, 4), whole(2, 4, 5)

    def run() -> list[Any]:
        y = eval(call, globals(), {"a": a, "b": b})
        gradients = torch.autograd.grad(y.sum(), [a, b], allow_unused=True) if y.grad_fn else ()
        return [y, *gradients]

    with axfp.torch.using(EXACT, backward="approximate") as products:
        got = run()
    assert (products.taken.total(), products.missed) == (1, {})
    torch.testing.assert_close(got, run(), rtol=0, atol=0)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"is_causal": True, "scale": 0.3},
        {"attn_mask": torch.arange(20).view(4, 5) > 6},
        {"attn_mask": torch.arange(20.0).view(4, 5) % 3},
    ],
    ids=lambda options: " ".join(options),
)
def test_attention_is_two_products_on_the_unit(options: dict[str, Any]) -> None:
    inputs = [
        torch.randn(2, *shape, requires_grad=True) for shape in [(4, 4, 8), (2, 5, 8), (2, 5, 3)]
    ]
    options = {**options, "enable_gqa": True}

    def run(dot: axfp.Dot | None) -> list[Tensor]:
        with axfp.torch.using(dot):
            y = functional.scaled_dot_product_attention(inputs[0], inputs[1], inputs[2], **options)
        return [y, *torch.autograd.grad(y.square().sum(), inputs)]

    torch.testing.assert_close(run(axfp.Dot("fp32")), run(None), rtol=1e-4, atol=1e-4)
    assert not torch.allclose(run(lopsided_dot())[0], run(None)[0], atol=1e-2)


@pytest.mark.parametrize("size", [1e-20, 1, 1e20])
@pytest.mark.parametrize(
    "dot",
    [axfp.Dot("e4m3fn"), axfp.Dot("bf16"), axfp.Dot("fp16", out_format="fp16")],
    ids=str,
)
def test_scaling_makes_any_size_fit(dot: axfp.Dot, size: float) -> None:
    torch.manual_seed(1)
    for layer, shape in [(nn.Linear(300, 8), (9, 300)), (nn.Conv2d(8, 4, 3), (2, 8, 7, 7))]:
        x = (torch.randn(shape) * size).requires_grad_()
        converted = axfp.torch.convert(layer, dot, scale=True, backward="approximate")
        for got, exact in zip(
            *(results_and_gradients(m, x) for m in (converted, layer)), strict=True
        ):
            assert (got - exact).abs().max() < 0.1 * exact.abs().max()


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64])
def test_results_have_the_type_of_the_input(dtype: torch.dtype) -> None:
    dot = lopsided_dot()
    layer, x = nn.Linear(6, 4, dtype=dtype), torch.randn(3, 6, dtype=dtype, requires_grad=True)
    y, of_x, *_ = results_and_gradients(axfp.torch.convert(layer, dot), x)
    assert torch.equal(y, dot.matmul(x, layer.weight.T, layer.bias).to(dtype))
    assert (y.dtype, of_x.dtype) == (dtype, dtype)


def test_autocast_decides_the_type() -> None:
    model = axfp.torch.convert(nn.Sequential(nn.Conv1d(2, 2, 1), nn.Linear(3, 2)), EXACT)
    with torch.autocast("cpu", torch.bfloat16):
        y, *gradients = results_and_gradients(model, whole(4, 2, 3))
    assert y.dtype == torch.bfloat16
    assert {gradient.dtype for gradient in gradients} == {torch.float32}


def test_pytorchs_flushing_does_not_reach_the_unit() -> None:
    dot, a = axfp.Dot("bf16", denorm="allow"), torch.full((70, 70), 2.0**-70)
    expected = torch.full((70, 70), 70 * 2.0**-140)
    torch.set_flush_denormal(True)
    try:
        large, small = dot.matmul(a, a), dot.matmul(a[0], a[0])
    finally:
        torch.set_flush_denormal(False)
    assert_same_bits(large, expected)
    assert_same_bits(small, expected[0, 0])


def test_a_convolution_takes_less_than_twice_its_size_again() -> None:
    script = """
import re, torch, axfp.torch
def kilobytes(field): return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
layer = torch.nn.Conv2d(2, 2, 7, padding=3)
layer = axfp.torch.convert(layer, axfp.Dot("bf16", jobs=2), backward="approximate")
for images in (1, 32):
    x = torch.ones(images, 2, 128, 128, requires_grad=True)
    open("/proc/self/clear_refs", "w").write("5")
    before = kilobytes("VmRSS")
    y = layer(x)
    torch.autograd.grad(y, [x, layer.weight], y.detach())
print(1024 * (kilobytes("VmHWM") - before) / x.nbytes)"""
    run = python("-c", script)
    assert run.returncode == 0, run.stderr
    # In sizes of x, of which the unfolded input has 49. The output and x's gradient take one each.
    assert 1 < float(run.stdout) < 2 + 2 * 2
