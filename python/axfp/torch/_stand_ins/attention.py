"""Scaled dot-product attention, as two matrix products around PyTorch's softmax."""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch.nn import functional

from axfp._core import Scaling
from axfp.torch._arithmetic import Arithmetic, result_type
from axfp.torch._matmul import matmul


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
) -> Tensor:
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

    may_hide_keys = attn_mask is not None or (is_causal and query.shape[-2] < key.shape[-2])
    if may_hide_keys and on.scaling != Scaling.NONE:
        # Padding and the unused part of a cache can hold anything, which must not set the scales.
        value = torch.where(weights.any(-2).unsqueeze(-1), value, 0)
    return matmul(on, functional.dropout(weights, dropout_p), value, dtype=result_type(query))


BY_NAME = {"scaled_dot_product_attention": _attention}
