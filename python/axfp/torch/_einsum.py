"""Einstein sums, as matrix products from left to right."""

from __future__ import annotations

import string
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from axfp.torch._arithmetic import Arithmetic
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
    if not depth:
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


def einsum(arithmetic: Arithmetic, equation: str, operands: Sequence[Tensor]) -> Tensor:
    # PyTorch judges the equation, on operands that hold nothing.
    torch.einsum(equation, *(torch.empty(operand.shape, device="meta") for operand in operands))
    terms, output = _labelled(equation, operands)
    result, labels = operands[0], terms[0]
    for k in range(1, len(operands)):
        kept = output + "".join(terms[k + 1 :])
        result, labels = _contract(arithmetic, result, labels, operands[k], terms[k], kept)
    return torch.einsum(f"{labels}->{output}", result)
