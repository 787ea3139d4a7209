"""How one matrix product is computed: on which design, and with what scaling."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import torch
from torch import Tensor

from axfp._core import InputError
from axfp._libraries import Torch, tensor_view
from axfp._units import Dot
from axfp._views import ProductViews

Backward = Literal["exact", "approximate"] | Dot


class Operands(NamedTuple):
    """results = c + a b, as the library takes them."""

    a: Tensor
    b: Tensor
    c: Tensor | None
    results: Tensor
    #: The exponents of the powers of two by which a and b are scaled.
    scales: tuple[Tensor, Tensor] | None = None

    def views(self) -> ProductViews:
        a, b, c, results, scales = self
        for other in (b, c):
            if other is not None and other.device != a.device:
                raise InputError(f"the operands are on two devices: {a.device} and {other.device}")
        return ProductViews(
            tensor_view(a),
            tensor_view(b),
            None if c is None else tensor_view(c),
            tensor_view(results),
            scales and (tensor_view(scales[0]), tensor_view(scales[1])),
        )

    @property
    def stream(self) -> int:
        return Torch(self.a.device).stream


class Product(NamedTuple):
    """A batch of matrix products to take samples of, in which each index may have several axes.

    a has the batch, the rows and the depth; b the batch, the depth and the columns; c and the
    results the batch, the rows and the columns.
    """

    operands: Operands
    batch_axes: int
    row_axes: int

    @property
    def depth_shape(self) -> torch.Size:
        return self.operands.a.shape[self.batch_axes + self.row_axes :]


@dataclasses.dataclass(frozen=True)
class Arithmetic:
    #: None stands for PyTorch's own arithmetic, here and for gradients.
    dot: Dot | None
    gradient_dot: Dot | None = None
    scale: bool = False
    #: Sees each product of a forward pass once it is computed.
    observer: Callable[[Product, Dot | None], None] | None = None

    @staticmethod
    def of(dot: Dot | None, backward: Backward, scale: bool) -> Arithmetic:
        if not isinstance(dot, Dot | None):
            raise TypeError(f"a network runs on an axfp.Dot, not on {dot!r}")
        if not isinstance(backward, Dot) and backward not in ("exact", "approximate"):
            raise InputError(f"backward is 'exact', 'approximate' or an axfp.Dot, not {backward!r}")
        if dot is None:
            return Arithmetic(None)
        if isinstance(backward, Dot):
            return Arithmetic(dot, backward, scale)
        return Arithmetic(dot, dot if backward == "approximate" else None, scale)

    def for_gradients(self) -> Arithmetic:
        return Arithmetic(self.gradient_dot, self.gradient_dot, self.scale)

    def scales(
        self, a: Tensor, b: Tensor, c: Tensor | None, depth: int
    ) -> tuple[Tensor, Tensor] | None:
        """Powers of two that take a and b as high in the format as they can go while no sum of c
        and `depth` products overflows. They stay on the device, so nothing waits for it."""
        if not self.scale or self.dot is None or a.numel() == 0 or b.numel() == 0:
            return None
        # A quarter of the range is for c. The products get one too, since a core can double them.
        room = self.dot.out_format.largest / 4
        limit = min(self.dot.format.largest, math.sqrt(room / depth))
        up_a, up_b = _headroom(a, limit), _headroom(b, limit)
        if c is None:
            return up_a, up_b
        excess = (up_a + up_b - _headroom(c, room, of_zeros=1 << 20)).clamp(min=0)
        return up_a - excess // 2, up_b - (excess + 1) // 2

    def finish(self, product: Callable[[], Product]) -> None:
        """Shows the product to the observer; with no design, computes it first."""
        if self.observer:
            views = product()
            if self.dot is None:
                _compute_natively(views)
            self.observer(views, self.dot)


def _headroom(tensor: Tensor, limit: float, of_zeros: int = 0) -> Tensor:
    """The most places that its finite elements can go up without passing `limit`."""
    magnitudes = tensor.abs() if tensor.element_size() > 1 else tensor.bfloat16().abs_()
    largest = magnitudes.nan_to_num_(0, 0).amax().double()
    fraction, exponent = torch.frexp(largest)
    limit_fraction, limit_exponent = math.frexp(limit)
    places = limit_exponent - exponent - (fraction > limit_fraction).int()
    return places.masked_fill(largest == 0, of_zeros)


def _compute_natively(product: Product) -> None:
    (a, b, c, results, _), batch_axes, row_axes = product
    count, depth = a.shape[:batch_axes].numel(), product.depth_shape.numel()
    rows = a.shape[batch_axes : batch_axes + row_axes].numel()
    columns = results.shape[batch_axes + row_axes :].numel()
    sums = a.float().reshape(count, rows, depth) @ b.float().reshape(count, depth, columns)
    results.copy_(sums.view(results.shape))
    if c is not None:
        results.add_(c)


def result_type(first: Tensor) -> torch.dtype:
    """What PyTorch's own product would have."""
    kind = first.device.type
    if torch.is_autocast_enabled(kind) and first.dtype != torch.float64:
        return torch.get_autocast_dtype(kind)
    return first.dtype
