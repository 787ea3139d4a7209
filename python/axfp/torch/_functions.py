"""PyTorch's functions that hold matrix products, each rewritten on a given arithmetic.

A stand-in has PyTorch's own parameters. It returns None for a call that it leaves to PyTorch, which
then either refuses it in its own words, or computes it and is reported.
"""

from __future__ import annotations

import functools
import math
import string
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from axfp.torch._arithmetic import Arithmetic, result_type
from axfp.torch._convolution import Axis, convolution
from axfp.torch._einsum import einsum
from axfp.torch._matmul import matmul

Sizes = int | Sequence[int]


def _linear(on: Arithmetic, input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return matmul(on, input, weight.t(), bias)


def _matmul(on: Arithmetic, input: Tensor, other: object) -> Tensor | None:
    return matmul(on, input, other) if isinstance(other, Tensor) else None


def _reflected_matmul(on: Arithmetic, input: Tensor, other: object) -> Tensor | None:
    return matmul(on, other, input) if isinstance(other, Tensor) else None


def _has_ranks(ranks: tuple[int, int], a: Tensor, b: Tensor) -> bool:
    return (a.dim(), b.dim()) == ranks and a.shape[:-2] == b.shape[:-2]


def _product(
    ranks: tuple[int, int], on: Arithmetic, *args: Any, out_dtype: Any = None, **named: Tensor
) -> Tensor | None:
    """mm, bmm, mv and dot, which name their second operand in four ways."""
    a, b, *rest = args + tuple(named[name] for name in sorted(named))
    dtype = rest[0] if rest else out_dtype
    return matmul(on, a, b, dtype=dtype) if _has_ranks(ranks, a, b) else None


def _added_product(
    ranks: tuple[int, int],
    on: Arithmetic,
    *args: Any,
    beta: float = 1,
    alpha: float = 1,
    out_dtype: Any = None,
    **named: Tensor,
) -> Tensor | None:
    """addmm, baddbmm and addmv. The addend is the first c, unless the product is to be scaled."""
    operands = [*args, *(named[name] for name in sorted(named, key=lambda n: (n != "input", n)))]
    if len(operands) != 3 or not _has_ranks(ranks, *operands[1:]):
        return None
    addend, a, b = operands
    c = None if beta == 0 else addend if beta == 1 else beta * addend
    if alpha == 1:
        return matmul(on, a, b, c, out_dtype)
    product = alpha * matmul(on, a, b, dtype=out_dtype)
    return product if c is None else product + c


def _einsum(on: Arithmetic, equation: str, *operands: Any) -> Tensor | None:
    if len(operands) == 1 and not isinstance(operands[0], Tensor):
        operands = operands[0]
    return einsum(on, equation, operands) if len(operands) > 1 else None


def _tensordot(on: Arithmetic, a: Tensor, b: Tensor, dims: Any = 2) -> Tensor:
    dims = dims.tolist() if isinstance(dims, Tensor) else dims
    of_a, of_b = (range(-dims, 0), range(dims)) if isinstance(dims, int) else dims
    left, right = string.ascii_uppercase[: a.dim()], list(string.ascii_lowercase[: b.dim()])
    for in_a, in_b in zip(of_a, of_b, strict=True):
        right[in_b] = left[in_a]
    return einsum(on, f"{left},{''.join(right)}", [a, b])


def _inner(on: Arithmetic, input: Tensor, other: Tensor) -> Tensor | None:
    return _tensordot(on, input, other, ([-1], [-1])) if input.dim() and other.dim() else None


def _multi_dot(on: Arithmetic, tensors: Sequence[Tensor]) -> Tensor:
    return functools.reduce(functools.partial(matmul, on), tensors)


def _bilinear(
    on: Arithmetic, input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Tensor:
    sums = einsum(on, "...i,oij,...j->...o", [input1, weight, input2])
    return sums if bias is None else sums + bias


def _each(sizes: Sizes, rank: int) -> list[int]:
    listed = list(sizes) if isinstance(sizes, Sequence) else [sizes]
    return listed * rank if len(listed) == 1 else listed


def _checked_convolution(
    on: Arithmetic,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    axes: Sequence[Axis],
    groups: int,
) -> Tensor | None:
    fits = (
        len(axes) == x.dim() - 2
        and all(min(axis.stride, axis.dilation) > 0 and axis.before >= 0 for axis in axes)
        and min(x.numel(), weight.numel(), *map(Axis.places, axes, x.shape[2:], weight.shape[2:]))
        > 0
        and x.shape[1] == weight.shape[1] * groups
        and weight.shape[0] % groups == 0
        and (bias is None or bias.shape == weight.shape[:1])
    )
    return convolution(on, x, weight, bias, axes, groups) if fits else None


def _batched(function: Callable[..., Tensor | None]) -> Callable[..., Tensor | None]:
    """Lets a convolution take a single image too."""

    def with_batch(
        rank: int, on: Arithmetic, input: Tensor, weight: Tensor, *args: Any, **named: Any
    ) -> Tensor | None:
        if weight.dim() != rank + 2 or input.dim() not in (rank + 1, rank + 2):
            return None
        if input.dim() == rank + 2:
            return function(rank, on, input, weight, *args, **named)
        result = function(rank, on, input.unsqueeze(0), weight, *args, **named)
        return None if result is None else result.squeeze(0)

    return with_batch


@_batched
def _conv(
    rank: int,
    on: Arithmetic,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes | str = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor | None:
    strides, dilations = _each(stride, rank), _each(dilation, rank)
    if not isinstance(padding, str):
        both_ends = [2 * places for places in _each(padding, rank)]
    elif padding == "valid":
        both_ends = [0] * rank
    elif padding == "same" and set(strides) == {1}:
        both_ends = [(n - 1) * step for n, step in zip(weight.shape[2:], dilations, strict=True)]
    else:
        return None
    axes = [
        Axis(step, spread, both // 2, both - both // 2)
        for step, spread, both in zip(strides, dilations, both_ends, strict=True)
    ]
    return _checked_convolution(on, x, weight, bias, axes, groups)


@_batched
def _conv_transpose(
    rank: int,
    on: Arithmetic,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> Tensor | None:
    """The convolution of x, with zeros between its elements, and the reversed filters."""
    if groups < 1 or x.shape[1] != weight.shape[0] or weight.shape[0] % groups != 0:
        return None
    strides = _each(stride, rank)
    sizes = [(size - 1) * step + 1 for size, step in zip(x.shape[2:], strides, strict=True)]
    spread = x.new_zeros((*x.shape[:2], *sizes))
    spread[:, :, *(slice(None, None, step) for step in strides)] = x
    filters = weight.flip(list(range(2, 2 + rank))).unflatten(0, (groups, -1)).transpose(1, 2)
    dilations = _each(dilation, rank)
    margins: list[int] = []
    for taps, step, cut, extra in zip(
        weight.shape[2:], dilations, _each(padding, rank), _each(output_padding, rank), strict=True
    ):
        margin = (taps - 1) * step - cut
        margins = [margin, margin + extra, *margins]
    axes = [Axis(1, step, 0, 0) for step in dilations]
    padded = functional.pad(spread, margins)
    return _checked_convolution(on, padded, filters.flatten(0, 1), bias, axes, groups)


def _attention(
    on: Arithmetic,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor | None:
    if attn_mask is not None and type(attn_mask) not in (Tensor, torch.nn.Parameter):
        return None
    if enable_gqa:
        key, value = (
            heads.repeat_interleave(query.shape[-3] // heads.shape[-3], -3)
            for heads in (key, value)
        )
    scores = matmul(on, query, key.mT, dtype=torch.float32)
    scores = scores * (1 / math.sqrt(query.shape[-1]) if scale is None else scale)
    if is_causal:
        later = torch.ones(scores.shape[-2:], dtype=torch.bool, device=scores.device).triu(1)
        scores = scores.masked_fill(later, -math.inf)
    if attn_mask is None:
        weights = scores.softmax(-1)
    else:
        is_boolean = attn_mask.dtype == torch.bool
        scores = torch.where(attn_mask, scores, -math.inf) if is_boolean else scores + attn_mask
        # A query that may see nothing gives zeros, as in PyTorch, and no NaN in any gradient.
        is_blind = scores.isneginf().all(-1, keepdim=True)
        weights = scores.masked_fill(is_blind, 0).softmax(-1).masked_fill(is_blind, 0)
    return matmul(on, functional.dropout(weights, dropout_p), value, dtype=result_type(query))


def _stand_ins() -> dict[Any, Callable[..., Tensor | None]]:
    table: dict[Any, Callable[..., Tensor | None]] = {
        functional.linear: _linear,
        functional.bilinear: _bilinear,
        functional.scaled_dot_product_attention: _attention,
        torch.linalg.matmul: _matmul,
        torch.linalg.multi_dot: _multi_dot,
        torch.einsum: _einsum,
        torch.tensordot: _tensordot,
        Tensor.__matmul__: _matmul,
        Tensor.__rmatmul__: _reflected_matmul,
    }
    also_methods: dict[str, Callable[..., Tensor | None]] = {"matmul": _matmul, "inner": _inner}
    for names, ranks in [("mm", (2, 2)), ("bmm", (3, 3)), ("mv", (2, 1)), ("dot vdot", (1, 1))]:
        also_methods |= dict.fromkeys(names.split(), functools.partial(_product, ranks))
    for name, ranks in [("addmm", (2, 2)), ("baddbmm", (3, 3)), ("addmv", (2, 1))]:
        also_methods[name] = functools.partial(_added_product, ranks)
    for name, stand_in in also_methods.items():
        table[getattr(torch, name)] = table[getattr(Tensor, name)] = stand_in
    for rank in (1, 2, 3):
        table[getattr(torch, f"conv{rank}d")] = functools.partial(_conv, rank)
        table[getattr(torch, f"conv_transpose{rank}d")] = functools.partial(_conv_transpose, rank)
    return table


STAND_INS = _stand_ins()
