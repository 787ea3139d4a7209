"""Einstein sums and their relatives, as matrix products from left to right."""

from __future__ import annotations

import string
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from axfp.torch._arithmetic import Arithmetic, Declined
from axfp.torch._matmul import matmul


def _labelled(equation: str, operands: Sequence[Tensor]) -> tuple[list[str], str]:
    """A letter for each axis of each operand, and of the result."""
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    terms = inputs.split(",")
    hidden = [
        operand.dim() - len(term.replace("...", ""))
        for term, operand in zip(terms, operands, strict=True)
    ]
    spare = "".join(letter for letter in string.ascii_letters if letter not in equation)
    spare = spare[: max(hidden)]
    if not arrow:
        counts = Counter(filter(str.isalpha, inputs))
        output = "..." + "".join(sorted(label for label in counts if counts[label] == 1))
    terms = [
        term.replace("...", spare[len(spare) - count :])
        for term, count in zip(terms, hidden, strict=True)
    ]
    return terms, output.replace("...", spare)


def _is_summed(labels: str, terms: Sequence[str], operands: Sequence[Tensor]) -> bool:
    """Whether any of these labels has more than one value. If not, the product is an outer one."""
    return any(
        size != 1 and label in labels
        for term, operand in zip(terms, operands, strict=True)
        for label, size in zip(term, operand.shape, strict=True)
    )


def _contract(
    arithmetic: Arithmetic, a: Tensor, of_a: str, b: Tensor, of_b: str, kept: str
) -> tuple[Tensor, str]:
    def labels(of: str, *, shared: bool, keep: bool) -> str:
        return "".join(
            label
            for label in dict.fromkeys(of)
            if (label in of_a and label in of_b) == shared and (label in kept) == keep
        )

    batch, depth = labels(of_a, shared=True, keep=True), labels(of_a, shared=True, keep=False)
    rows, columns = labels(of_a, shared=False, keep=True), labels(of_b, shared=False, keep=True)
    output = batch + rows + columns
    if not _is_summed(depth, [of_a, of_b], [a, b]):
        return torch.einsum(f"{of_a},{of_b}->{output}", a, b), output
    a = torch.einsum(f"{of_a}->{batch}{rows}{depth}", a)
    b = torch.einsum(f"{of_b}->{batch}{columns}{depth}", b)
    first, last = len(batch), -len(depth)
    row_shape, column_shape = a.shape[first:last], b.shape[first:last]
    depth_shape = torch.broadcast_shapes(a.shape[last:], b.shape[last:])

    def as_matrices(x: Tensor, own: torch.Size) -> Tensor:
        whole = x.expand(*x.shape[:last], *depth_shape)
        return whole.reshape(*x.shape[:first], own.numel(), depth_shape.numel())

    product = matmul(arithmetic, as_matrices(a, row_shape), as_matrices(b, column_shape).mT)
    return product.reshape((*product.shape[:-2], *row_shape, *column_shape)), output


def _sum(arithmetic: Arithmetic, equation: str, operands: Sequence[Tensor]) -> Tensor:
    # PyTorch judges the equation, on operands that hold nothing.
    torch.einsum(equation, *(torch.empty(operand.shape, device="meta") for operand in operands))
    terms, output = _labelled(equation, operands)
    uses = Counter(label for term in terms for label in set(term) if label not in output)
    if not _is_summed("".join(label for label in uses if uses[label] > 1), terms, operands):
        raise Declined
    result, labels = operands[0], terms[0]
    for k in range(1, len(operands)):
        kept = output + "".join(terms[k + 1 :])
        result, labels = _contract(arithmetic, result, labels, operands[k], terms[k], kept)
    return torch.einsum(f"{labels}->{output}", result)


def _einsum(on: Arithmetic, equation: str, *operands: Any, path: object = None) -> Tensor:
    is_list = len(operands) == 1 and not isinstance(operands[0], Tensor)
    return _sum(on, equation, operands[0] if is_list else operands)


def _tensordot(
    on: Arithmetic, a: Tensor, b: Tensor, dims: Any = 2, dims_other: Any = None
) -> Tensor:
    dims = dims.tolist() if isinstance(dims, Tensor) else dims
    dims = dims if dims_other is None else (dims, dims_other)
    of_a, of_b = (range(-dims, 0), range(dims)) if isinstance(dims, int) else dims
    left, right = string.ascii_uppercase[: a.dim()], list(string.ascii_lowercase[: b.dim()])
    for in_a, in_b in zip(of_a, of_b, strict=True):
        right[in_b] = left[in_a]
    return _sum(on, f"{left},{''.join(right)}", [a, b])


def _inner(on: Arithmetic, input: Tensor, other: Tensor) -> Tensor:
    if input.dim() == 0 or other.dim() == 0:
        raise Declined
    return _tensordot(on, input, other, ([-1], [-1]))


def _bilinear(
    on: Arithmetic, input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None
) -> Tensor:
    by_output = matmul(on, input1, weight.transpose(0, 1).flatten(1))
    matrices = torch.unflatten(by_output, -1, (weight.shape[0], weight.shape[2]))
    sums = matmul(on, matrices, input2.unsqueeze(-1)).squeeze(-1)
    return sums if bias is None else sums + bias


BY_NAME: dict[str, Callable[..., Tensor]] = {
    "einsum": _einsum,
    "tensordot": _tensordot,
    "inner": _inner,
    "bilinear": _bilinear,
}
