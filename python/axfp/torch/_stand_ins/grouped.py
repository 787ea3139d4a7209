"""The products that mixtures of experts and FP8 layers call: `_grouped_mm` and `_scaled_mm`."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from axfp.torch._arithmetic import Arithmetic, Declined
from axfp.torch._matmul import matmul

# PyTorch's ScalingType.TensorWise and RowWise. The others have a scale for each block along k.
_WHOLE_LINE_RECIPES = {0, 1}


def _grouped_mm(
    on: Arithmetic,
    input: Tensor,
    mat2: Tensor,
    offs: Tensor | None = None,
    bias: Tensor | None = None,
    out_dtype: torch.dtype | None = None,
) -> Tensor:
    """An operand of three dimensions has a matrix for each group. `offs` has the groups' ends in
    one of two: along a's rows, along b's columns, or along k if it is both."""
    a, b, dtype = input, mat2, out_dtype or input.dtype
    if bias is not None or not {a.dim(), b.dim()} <= {2, 3}:
        raise Declined
    if offs is None and a.dim() == b.dim() == 3:
        return matmul(on, a, b, dtype=dtype)
    if offs is None or any(x.dim() == 3 and len(x) != len(offs) for x in (a, b)):
        raise Declined
    parts = [slice(*ends) for ends in itertools.pairwise([0, *offs.tolist()])]
    if a.dim() == b.dim():
        if a.dim() == 3:
            raise Declined
        return torch.stack([matmul(on, a[:, part], b[part], dtype=dtype) for part in parts])

    # PyTorch leaves what lies beyond the last group unwritten. Here it is zero.
    if a.dim() == 2:
        rows = torch.cat([matmul(on, a[p], x, dtype=dtype) for p, x in zip(parts, b, strict=True)])
        return functional.pad(rows, [0, 0, 0, len(a) - len(rows)])
    groups = [matmul(on, x, b[:, p], dtype=dtype) for p, x in zip(parts, a, strict=True)]
    columns = torch.cat(groups, 1)
    return functional.pad(columns, [0, b.shape[1] - columns.shape[1]])


def _scaled_mm(
    on: Arithmetic,
    input: Tensor,
    mat2: Tensor,
    scale_a: Tensor,
    scale_b: Tensor,
    bias: Tensor | None = None,
    scale_result: Tensor | None = None,
    out_dtype: torch.dtype | None = None,
    use_fast_accum: bool = False,
) -> Tensor:
    """As on a GPU, the unit multiplies the stored values, and the scales and the bias come after.
    The design says how sums are made, so `use_fast_accum` has no say."""
    dtype = out_dtype or input.dtype
    is_narrow = dtype.itemsize == 1
    has_line_scales = all(
        scale.dtype == torch.float32 and (scale.numel() == 1 or scale.shape == shape)
        for scale, shape in [(scale_a, (len(input), 1)), (scale_b, (1, mat2.shape[-1]))]
    )
    # PyTorch's devices disagree on what scale_result does to an 8-bit result.
    if not has_line_scales or (is_narrow and scale_result is not None):
        raise Declined
    sums = matmul(on, input, mat2, dtype=torch.float32) * scale_a.view(-1, 1) * scale_b.view(1, -1)
    sums = sums if bias is None else sums + bias
    largest = torch.finfo(dtype).max
    return (sums.clamp(-largest, largest) if is_narrow else sums).to(dtype)


def _scaled_mm_v2(
    on: Arithmetic,
    input: Tensor,
    mat2: Tensor,
    scale_a: Sequence[Tensor],
    recipe_a: Sequence[int],
    swizzle_a: Sequence[int],
    scale_b: Sequence[Tensor],
    recipe_b: Sequence[int],
    swizzle_b: Sequence[int],
    bias: Tensor | None,
    out_dtype: torch.dtype | None,
    contraction_dim: Sequence[int] = (),
    use_fast_accum: bool = False,
) -> Tensor:
    """What `functional.scaled_mm` calls."""
    if not {*recipe_a, *recipe_b} <= _WHOLE_LINE_RECIPES or list(contraction_dim) not in (
        [],
        [1, 0],
    ):
        raise Declined
    return _scaled_mm(on, input, mat2, scale_a[0], scale_b[0], bias, out_dtype=out_dtype)


BY_NAME: dict[str, Callable[..., Tensor]] = {
    "_grouped_mm": _grouped_mm,
    "_scaled_mm": _scaled_mm,
    "_scaled_mm_v2": _scaled_mm_v2,
}
