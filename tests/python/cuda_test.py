"""What needs a GPU."""

from typing import Any

import pytest
import torch
from torch import Tensor, nn

import axfp
import axfp.torch
from helpers import assert_same_bits, lopsided_dot

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch finds no GPU")

MITCHELL = axfp.Dot("bf16", core="mitchell")


def any_floats(*shape: int) -> Tensor:
    return torch.randint(-(2**31), 2**31, shape, dtype=torch.int32).view(torch.float32)


@pytest.mark.parametrize("engine", [None, "cpu"])
def test_single_operations_stay_on_the_device_with_the_hosts_bits(engine: str | None) -> None:
    a, b = any_floats(1100, 1000), any_floats(1000, 1).bfloat16()
    random = torch.randint(256, (1000,))
    calls: list[tuple[Any, ...]] = [
        (axfp.Mul("bf16", core="mbm", denorm="allow"), a.T, b),
        (axfp.Mul("fp64"), a[::2], 1.1),
        (axfp.Cosh("fp16"), b),
        (axfp.Convert(out_format="e4m3fn", round="stochastic"), a, random),
        (lopsided_dot(terms=4), a.view(-1, 4), b[:4, 0], 1),
        (axfp.Mul("bf16").bits, b.view(torch.int16), random),
    ]
    for unit, *operands in calls:
        got = unit(*(x.cuda() if isinstance(x, Tensor) else x for x in operands), engine=engine)
        expected = unit(*operands)
        for pair in (
            zip(got, expected, strict=True) if isinstance(got, tuple) else [(got, expected)]
        ):
            assert pair[0].is_cuda
            assert_same_bits(*pair)


def test_mistakes_are_refused() -> None:
    with pytest.raises(axfp.InputError, match="0x10000"):
        axfp.Mul("bf16").bits(torch.arange(65537).cuda(), 0)
    with pytest.raises(axfp.InputError, match="cuda:0 and the CPU"):
        MITCHELL.matmul(torch.ones(2, 2).cuda(), torch.ones(2, 2))
    with pytest.raises(axfp.InputError, match="two devices"):
        axfp.torch.convert(nn.Linear(2, 2), MITCHELL)(torch.ones(2).cuda())


def test_matmul_has_the_same_bits_everywhere() -> None:
    dot, a, b = lopsided_dot(), torch.randn(2, 150, 70), torch.randn(90, 70).half().T
    expected = dot.matmul(a, b, 0.5)
    assert_same_bits(dot.matmul(a, b, 0.5, engine="gpu"), expected)
    for engine in (None, "model"):
        got = dot.matmul(a.cuda(), b.cuda(), 0.5, engine=engine)
        assert got.is_cuda
        assert_same_bits(got, expected)


def test_work_joins_the_callers_stream_and_is_not_waited_for() -> None:
    mul = axfp.Mul("bf16")
    layer = axfp.torch.convert(nn.Linear(256, 8, bias=False).cuda(), MITCHELL, scale=True)
    nn.init.ones_(layer.weight)
    x = torch.zeros(256, 256, device="cuda")
    stream = torch.cuda.Stream()
    # The first round loads the kernels and takes memory, which waits for the card.
    for value in (1, 2):
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            torch.cuda._sleep(2 * 10**9)
            x.fill_(value)
            least = [y.min() for y in (mul(x, x), mul(x, 3), MITCHELL.matmul(x, x), layer(x))]
            was_busy = not stream.query()
    stream.synchronize()
    assert was_busy
    assert [y.item() for y in least] == [4, 6, 1024, 512]


def test_other_libraries_get_their_own_arrays() -> None:
    cupy = pytest.importorskip("cupy")
    with cupy.cuda.Stream(non_blocking=True):
        x = cupy.arange(6, dtype="float32").reshape(2, 3)[:, ::-1]
        squares, product = axfp.Mul("bf16")(x, x), axfp.Dot("bf16").matmul(x, x.T)
        assert isinstance(squares, cupy.ndarray)
        assert (squares == x * x).all()
        assert product.tolist() == [[5, 14], [14, 50]]


@pytest.mark.parametrize("scale", [False, True])
def test_a_network_has_the_hosts_bits(scale: bool) -> None:
    model = nn.Sequential(
        *(nn.Conv2d(3, 16, 5, stride=2, padding=2), nn.ReLU()),
        *(nn.Conv2d(16, 8, 3, dilation=2, groups=4), nn.Flatten(), nn.Linear(8 * 36, 5)),
    )
    model = axfp.torch.convert(model, lopsided_dot(), backward="approximate", scale=scale)
    x = torch.randn(6, 3, 20, 20, requires_grad=True)

    def run(device: str) -> list[Tensor]:
        y = model.to(device)(x.to(device))
        weights = [p for p in model.parameters() if p.dim() > 1]
        return [y, *torch.autograd.grad(y, [x, *weights], y)]

    for on_host, on_card in zip(run("cpu"), run("cuda"), strict=True):
        assert_same_bits(on_card, on_host)
    assert axfp.torch.check(model, x.cuda(), engine="model")
    assert axfp.torch.record(model, x.cuda(), pairs=100).any()


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("size", [64, 256, 1024])
def test_like_hopper_on_the_cpu_gives_the_cards_own_product(dtype: torch.dtype, size: int) -> None:
    if torch.cuda.get_device_capability() != (9, 0):
        pytest.skip("this is no Hopper")
    a, b = torch.randn(2, size, size).to(dtype)
    expected = torch.mm(a.cuda(), b.cuda(), out_dtype=torch.float32)
    assert_same_bits(axfp.Dot(dtype, like="hopper").matmul(a, b, engine="cpu"), expected)
