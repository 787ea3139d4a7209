"""Scaled dot-product attention, as two matrix products around PyTorch's softmax."""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch.nn import functional

from axfp._core import Scaling
from axfp.torch._arithmetic import Arithmetic, result_type
from axfp.torch._matmul import matmul
from axfp.torch._slabs import in_slabs, may_cut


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
    factor = 1 / math.sqrt(query.shape[-1]) if scale is None else scale
    queries, keys = query.shape[-2], key.shape[-2]
    # Padding and the unused part of a cache can hold anything, which must not set the scales.
    clears_hidden_values = (attn_mask is not None or (is_causal and queries < keys)) and (
        on.scaling != Scaling.NONE or bool(on.dot and on.dot.block)
    )

    def attend(first: int, end: int) -> Tensor:
        scores = matmul(on, query[..., first:end, :], key.mT, dtype=torch.float32)
        scores = scores * factor if scores.requires_grad else scores.mul_(factor)
        if is_causal:
            rest = scores[..., first:] if first > 0 else scores
            later = torch.ones(rest.shape[-2:], dtype=torch.bool, device=scores.device)
            rest.masked_fill_(later.triu_(1), -math.inf)
        if attn_mask is None:
            weights = scores.softmax(-1)
        else:
            mask = attn_mask.expand(*attn_mask.shape[:-2], queries, keys)[..., first:end, :]
            is_boolean = mask.dtype == torch.bool
            scores = torch.where(mask, scores, -math.inf) if is_boolean else scores + mask
            # A query that may see nothing gives zeros, as in PyTorch, and no NaN in any gradient.
            is_blind = scores.isneginf().all(-1, keepdim=True)
            weights = scores.masked_fill_(is_blind, 0).softmax(-1).masked_fill(is_blind, 0)
        del scores
        seen = value
        if clears_hidden_values:
            seen = torch.where(weights.any(-2).unsqueeze(-1), value, 0)
        return matmul(on, functional.dropout(weights, dropout_p), seen, dtype=result_type(query))

    if clears_hidden_values or not may_cut(on, query, key, value, attn_mask):
        return attend(0, queries)
    # The scores, their weights and the library's panels of those are alive together.
    allowed = (2 * query.numel() + key.numel() + value.numel()) * 7 // 16
    return in_slabs(attend, -2, queries, query.shape[:-1].numel() * keys, allowed)


BY_NAME = {"scaled_dot_product_attention": _attention}
