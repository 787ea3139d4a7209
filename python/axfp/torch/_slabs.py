"""Computes a large result a slab at a time, so that what it needs on the way stays small."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor

from axfp._core import Scaling
from axfp.torch._arithmetic import Arithmetic

#: Below so many elements, slabs would save little memory and cost time.
_LEAST_ELEMENTS = 2**22


def may_cut(on: Arithmetic, *operands: Tensor | None) -> bool:
    """Not if a scale depends on a whole operand, nor if autograd would keep every slab anyway."""
    if on.dot is None or on.scaling == Scaling.TENSOR or on.dot._design.has_tensor_scale:
        return False
    return not (
        torch.is_grad_enabled() and any(x is not None and x.requires_grad for x in operands)
    )


def in_slabs(
    compute: Callable[[int, int], Tensor], axis: int, count: int, needed: int, allowed: int
) -> Tensor:
    """`compute(first, end)` gives that part of the result along `axis`, which has `count` places.
    All at once would take `needed` elements, and a slab may take `allowed`."""
    step = max(1, count * max(allowed, _LEAST_ELEMENTS) // max(needed, 1))
    part = compute(0, min(step, count))
    if step >= count:
        return part
    shape = list(part.shape)
    shape[axis] = count
    whole = part.new_empty(shape)
    whole.narrow(axis, 0, step).copy_(part)
    for first in range(step, count, step):
        end = min(first + step, count)
        whole.narrow(axis, first, end - first).copy_(compute(first, end))
    return whole
