"""Units that are called on PyTorch's tensors directly."""

from typing import Any

import numpy as np
import pytest
import torch
from torch._subclasses import FakeTensorMode
from torch.autograd import forward_ad

import axfp
from helpers import assert_same_bits

MUL = axfp.Mul("bf16", core="mitchell")
DOT = axfp.Dot("bf16", core="mitchell", terms=3)


@pytest.mark.filterwarnings("ignore:.*torch.jit", "ignore::torch.jit.TracerWarning")
def test_a_trace_that_would_lack_the_unit_is_refused() -> None:
    with pytest.raises(TypeError, match="trace"):
        torch.jit.trace(lambda x: MUL(x, x), torch.ones(2))


def test_tensors_give_tensors() -> None:
    x = torch.tensor([[1.5, -1.75]], dtype=torch.bfloat16)
    mul = axfp.Mul(torch.bfloat16, core="mitchell")
    assert_same_bits(mul(x.T, x), torch.tensor([[2, -2.5], [-2.5, 3]]))
    assert mul(x.to(torch.float8_e4m3fn), torch.tensor(2)).tolist() == [[3, -3.5]]
    assert mul.bits(x.view(torch.int16), 0x4000).result.tolist() == [[0x4040, 0xC060]]
    assert mul(torch._efficientzerotensor(2), torch._neg_view(x)).tolist() == [[0, 0]]


def freed() -> Any:
    x = torch.ones(4, 4)[1:]
    x.untyped_storage().resize_(0)
    return x


@pytest.mark.parametrize(
    "make",
    [
        lambda: torch.eye(4).to_sparse(),
        lambda: torch.eye(4).to_sparse_csr(),
        lambda: torch.eye(4, device="meta"),
        lambda: torch.nested.as_nested_tensor([torch.eye(4)]),
        lambda: torch.nested.as_nested_tensor([torch.eye(4)], layout=torch.jagged),
        lambda: FakeTensorMode().from_tensor(torch.eye(4)),
        lambda: torch._to_functional_tensor(torch.eye(4)),
        freed,
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_tensors_whose_values_are_not_in_memory_are_refused(make: Any) -> None:
    tensor = make()
    for call in (MUL, DOT.matmul):
        with pytest.raises(TypeError):
            call(tensor, torch.eye(4))


@pytest.mark.parametrize(
    ("unit", "exact", "shapes"),
    [
        (MUL, torch.mul, [(4, 1), (3,)]),
        (lambda x: MUL(x, np.arange(3)), lambda x: x * torch.arange(3), [(2, 3)]),
        (axfp.Cosh("bf16"), torch.cosh, [(5,)]),
        (axfp.Convert(out_format="e2m1fn"), torch.clone, [(5,)]),
        (DOT, lambda a, b, c: (a * b).sum(-1) + c, [(2, 3), (3,), (4, 1)]),
        (DOT.matmul, lambda a, b, c: a @ b + c, [(2, 1, 4, 3), (5, 3, 2), (2,)]),
        *((DOT.matmul, torch.matmul, [a, b]) for a in [(3,), (2, 4, 3)] for b in [(3,), (2, 3, 5)]),
    ],
)
def test_results_have_the_exact_operations_gradients(unit: Any, exact: Any, shapes: Any) -> None:
    operands = [torch.randn(shape, requires_grad=True) for shape in shapes]
    result = unit(*operands)
    assert_same_bits(result, unit(*(operand.detach() for operand in operands)))
    upstream = torch.randn(result.shape)
    got, wanted = (torch.autograd.grad(y, operands, upstream) for y in (result, exact(*operands)))
    torch.testing.assert_close(got, wanted)


def test_a_forward_mode_gradient_is_refused() -> None:
    with forward_ad.dual_level(), pytest.raises(NotImplementedError):
        MUL(forward_ad.make_dual(torch.ones(2), torch.ones(2)), 2)


def test_tensors_serve_as_tables_and_operands() -> None:
    exact = axfp.Mul("bf16", out_format="fp32", lut=torch.outer(*torch.arange(256).expand(2, -1)))
    assert exact(1.75, 1.75) == 1.75**2
    pairs = torch.tensor([[1.5, 1.5]], dtype=torch.bfloat16, requires_grad=True)
    assert MUL.error(operands=pairs).mred == pytest.approx(1 / 9)
