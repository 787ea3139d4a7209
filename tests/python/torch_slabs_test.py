"""Large attentions and convolutions are computed a slab at a time."""

from collections.abc import Callable

import pytest
import torch
from torch import Tensor
from torch.nn import functional

import axfp
import axfp.torch
from axfp.torch import _slabs
from helpers import assert_same_bits

attention = functional.scaled_dot_product_attention
CALLS: dict[str, Callable[[Callable[..., Tensor]], Tensor]] = {
    "causal": lambda new: attention(
        new(2, 3, 41, 4), new(2, 3, 41, 4), new(2, 3, 41, 2), is_causal=True
    ),
    "masked": lambda new: attention(new(3, 50, 4), new(3, 33, 4), new(3, 33, 4), new(1, 33) > 0),
    "transposed": lambda new: functional.conv_transpose2d(
        new(2, 8, 9, 5), new(8, 1, 3, 2), new(2), (3, 2), (4, 0), (2, 1), 2, (2, 1)
    ),
    "3-D": lambda new: functional.conv3d(
        new(2, 4, 11, 5, 4), new(3, 4, 3, 2, 2), new(3), 2, (7, 1, 0), 2
    ),
}


@pytest.mark.parametrize("name", CALLS)
def test_slabs_change_no_bit(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    def run(dot: axfp.Dot | None) -> Tensor:
        torch.manual_seed(1)
        with axfp.torch.using(dot):
            return CALLS[name](torch.randn)

    dot = axfp.Dot("fp32", terms=4, align=22)
    whole = run(dot)
    torch.testing.assert_close(whole, run(None), atol=1e-3, rtol=0)
    monkeypatch.setattr(_slabs, "_LEAST_ELEMENTS", 1)
    assert_same_bits(run(dot), whole)
    assert axfp.torch.check(run, dot, engine="model").products > 2
