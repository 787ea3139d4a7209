"""What the extension needs to know of an array, whichever library made it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from axfp._core import InputError, Scaling

Shape = tuple[int, ...]


class View(NamedTuple):
    address: int
    #: As NumPy or ml_dtypes names it.
    dtype: str
    itemsize: int
    shape: Shape
    #: In elements.
    strides: Shape
    #: The number of a CUDA device, or None for the host.
    device: int | None
    #: Keeps the memory alive.
    owner: object

    def broadcast_to(self, shape: Shape) -> View:
        """For a shape that `common_shape` gave."""
        if shape == self.shape:
            return self
        strides = (0 if n == 1 else s for n, s in zip(self.shape, self.strides, strict=True))
        return self._replace(
            shape=shape, strides=(0,) * (len(shape) - len(self.shape)) + (*strides,)
        )

    def with_last(self, axis: int) -> View:
        """The same array with that axis moved to the end."""
        shape, strides = list(self.shape), list(self.strides)
        shape.append(shape.pop(axis))
        strides.append(strides.pop(axis))
        return self._replace(shape=tuple(shape), strides=tuple(strides))

    def along_last_axis(self) -> list[View]:
        step = self.strides[-1] * self.itemsize
        rest = self._replace(shape=self.shape[:-1], strides=self.strides[:-1])
        return [rest._replace(address=self.address + k * step) for k in range(self.shape[-1])]


class ProductViews(NamedTuple):
    """results = c + a b."""

    a: View
    b: View
    c: View | None
    results: View
    scaling: Scaling = Scaling.NONE
    #: Exponents of two, as int32: one for each row of a, and then one for each column of b. With a
    #: `scaling` they are written; without, they are read.
    scales: View | None = None
    #: For a design with block scales: bytes, at first zeros, in which an operand stays quantised.
    kept_a: View | None = None
    kept_b: View | None = None


def common_shape(what: str, *shapes: Shape) -> Shape:
    if len(set(shapes)) == 1:
        return tuple(shapes[0])
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(map(str, dict.fromkeys(shapes)))
        raise InputError(f"{what} have the shapes {listed}, which do not broadcast") from None


def product_shapes(
    left: View, right: View, start: View | None
) -> tuple[Shape, Shape, Shape, Shape]:
    """For `numpy.matmul`'s rules: the batch, what a and b broadcast to, and the result's shape."""
    if not left.shape or not right.shape:
        raise InputError("matmul takes vectors and matrices, not single numbers")
    rows = left.shape[-2:-1]
    columns = right.shape[-1:] if len(right.shape) > 1 else ()
    depth = left.shape[-1]
    if depth != right.shape[-1 - len(columns)]:
        raise InputError(
            f"the shapes {left.shape} and {right.shape} do not fit: a's rows have {depth} "
            f"elements, and b's columns {right.shape[-1 - len(columns)]}"
        )
    batch = common_shape("the batches of a and b", left.shape[:-2], right.shape[:-2])
    shape = batch + rows + columns
    if start and common_shape("c and the product", start.shape, shape) != shape:
        raise InputError(f"c has the shape {start.shape}, but the product only {shape}")
    return batch, (*batch, *rows, depth), (*batch, depth, *columns), shape
