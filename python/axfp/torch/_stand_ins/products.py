"""Linear layers, `matmul` and its many relatives."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from axfp.torch._arithmetic import Arithmetic, Declined
from axfp.torch._matmul import matmul


def _linear(on: Arithmetic, input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return matmul(on, input, weight.t(), bias)


def is_nested_batch(x: Tensor) -> bool:
    """Whether it holds sequences of different lengths, as TransformerEncoder makes them."""
    return x.is_nested and x.layout == torch.strided and x.dim() > 2


def for_each_sequence(batch: Tensor, layer: Callable[[Tensor], Tensor]) -> Tensor:
    return torch.nested.as_nested_tensor([layer(sequence) for sequence in batch.unbind()])


def _is_outer(a: Tensor) -> bool:
    """A product that sums nothing is elementwise work, such as a rotary embedding's angles."""
    return a.shape[-1:] == (1,)


def _unless_outer(
    on: Arithmetic, a: Tensor, b: Tensor, c: Tensor | None = None, dtype: torch.dtype | None = None
) -> Tensor:
    if _is_outer(a):
        raise Declined
    return matmul(on, a, b, c, dtype)


def _matmul(on: Arithmetic, input: object, other: object) -> Tensor:
    if not (isinstance(input, Tensor) and isinstance(other, Tensor)):
        raise Declined
    return _unless_outer(on, input, other)


def _require_ranks(ranks: tuple[int, int], a: Tensor, b: Tensor) -> None:
    if (a.dim(), b.dim()) != ranks or a.shape[:-2] != b.shape[:-2]:
        raise Declined


def _in_order(args: Sequence[Any], named: dict[str, Any]) -> list[Any]:
    """The operands in order. Their keywords vary, but after the first they sort alphabetically."""
    return [
        *args,
        *(named[n] for n in sorted(named, key=lambda n: (n not in ("input", "self"), n))),
    ]


def _product(
    ranks: tuple[int, int], on: Arithmetic, /, *args: Any, out_dtype: Any = None, **named: Tensor
) -> Tensor:
    """mm, bmm, mv and dot."""
    a, b, dtype, *_ = *_in_order(args, named), out_dtype
    _require_ranks(ranks, a, b)
    return _unless_outer(on, a, b, dtype=dtype)


def _added_product(
    ranks: tuple[int, int],
    sums_batch: bool,
    on: Arithmetic,
    /,
    *args: Any,
    beta: float = 1,
    alpha: float = 1,
    out_dtype: Any = None,
    **named: Tensor,
) -> Tensor:
    """addmm, baddbmm, addbmm and addmv. The addend is the first c, unless alpha scales the product."""
    given = _in_order(args, named)
    operands = [x for x in given if isinstance(x, Tensor)]
    dtype = next((x for x in given if isinstance(x, torch.dtype)), out_dtype)
    # An old form of these has beta, or beta and alpha, among the operands.
    factors = [x for x in given if isinstance(x, int | float)]
    beta = factors[0] if factors else beta
    alpha = factors[1] if len(factors) > 1 else alpha
    if len(operands) != 3:
        raise Declined
    addend, a, b = operands
    _require_ranks(ranks, a, b)
    if sums_batch:
        a, b = a.transpose(0, 1).flatten(1), b.flatten(0, 1)
    c = None if beta == 0 else addend if beta == 1 else beta * addend
    if alpha == 1:
        return _unless_outer(on, a, b, c, dtype)
    product = alpha * _unless_outer(on, a, b, dtype=dtype)
    return product if c is None else product + c


def _vecdot(on: Arithmetic, x: Tensor, y: Tensor, *, dim: int = -1) -> Tensor:
    x, y = (each.movedim(dim, -1) for each in torch.broadcast_tensors(x, y))
    return _unless_outer(on, x.unsqueeze(-2), y.unsqueeze(-1))[..., 0, 0]


def _multi_dot(on: Arithmetic, tensors: Sequence[Tensor]) -> Tensor:
    return functools.reduce(lambda a, b: a @ b if _is_outer(a) else matmul(on, a, b), tensors)


def _chain_matmul(on: Arithmetic, *matrices: Any) -> Tensor:
    return _multi_dot(on, matrices if isinstance(matrices[0], Tensor) else matrices[0])


def _matrix_power(on: Arithmetic, input: Tensor, n: int) -> Tensor:
    if n < 2 or input.dim() < 2:
        raise Declined
    root = input if n < 4 else _matrix_power(on, input, n // 2)
    square = _unless_outer(on, root, root)
    return matmul(on, square, input) if n % 2 else square


_RANKS_WITH_ADDEND = {"addmm": (2, 2), "baddbmm": (3, 3), "addbmm": (3, 3), "addmv": (2, 1)}

BY_NAME: dict[str, Callable[..., Tensor]] = {
    "linear": _linear,
    "matmul": _matmul,
    "__matmul__": _matmul,
    "__rmatmul__": lambda on, input, other: _matmul(on, other, input),
    "mm": functools.partial(_product, (2, 2)),
    "bmm": functools.partial(_product, (3, 3)),
    "mv": functools.partial(_product, (2, 1)),
    "dot": functools.partial(_product, (1, 1)),
    "vdot": functools.partial(_product, (1, 1)),
    "vecdot": _vecdot,
    "multi_dot": _multi_dot,
    "chain_matmul": _chain_matmul,
    "matrix_power": _matrix_power,
    **{
        name + in_place: functools.partial(_added_product, ranks, name == "addbmm")
        for name, ranks in _RANKS_WITH_ADDEND.items()
        for in_place in ("", "_")
    },
}
