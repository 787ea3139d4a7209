"""Samples of a forward pass: its operands for `--operands`, and its results to check on the RTL."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from axfp._core import InputError
from axfp._options import Path
from axfp._units import Dot
from axfp.torch._arithmetic import Arithmetic, Operands, Product
from axfp.torch._takeover import Products, current_scope, scope_with


def _draw(
    random: np.random.Generator, shape: Sequence[int], count: int, on: Tensor
) -> list[Tensor]:
    """The indices, for each axis, of `count` elements."""
    return [torch.from_numpy(random.integers(size, size=count)).to(on.device) for size in shape]


def _require_positive(name: str, count: int) -> None:
    if count < 1:
        raise InputError(f"{name} must be 1 or more, not {count}")


class _Recorder:
    """A reservoir, in which every multiplication so far is equally likely to be."""

    def __init__(self, count: int, seed: int) -> None:
        self.pairs = np.zeros((count, 2), np.float32)
        self.seen = 0
        self._random = np.random.default_rng(seed)

    def __call__(self, _name: str, product: Product, _dot: Dot | None) -> None:
        (a, b, _, results, scales), batch_axes, row_axes = product
        multiplications = results.numel() * product.depth_shape.numel()
        if multiplications == 0:
            return
        self.seen += multiplications
        slots = np.flatnonzero(self._random.random(len(self.pairs)) < multiplications / self.seen)
        result = _draw(self._random, results.shape, len(slots), a)
        term = _draw(self._random, product.depth_shape, len(slots), a)
        of_a = a[*result[: batch_axes + row_axes], *term]
        of_b = b[*result[:batch_axes], *term, *result[batch_axes + row_axes :]]
        pairs = torch.stack([of_a.double(), of_b.double()], 1).cpu().numpy()
        self.pairs[slots] = np.ldexp(pairs, [int(scale) for scale in scales or (0, 0)])


def record(
    model: Callable[..., object],
    *inputs: object,
    file: Path | None = None,
    pairs: int = 1_000_000,
    seed: int = 1,
) -> npt.NDArray[np.float32]:
    """Runs `model(*inputs)`, and samples the pairs (a, b) that its matrix products multiply.

    The model may be plain or converted. `file` gets the sample as .npy, for `--operands`.
    """
    _require_positive("pairs", pairs)
    recorder = _Recorder(pairs, seed)
    block = current_scope().of_block or Arithmetic(None)
    with torch.no_grad(), scope_with(observer=recorder, of_block=block):
        model(*inputs)
    if recorder.seen == 0:
        raise InputError("the model computed no matrix product that axfp can take over")
    if file is not None:
        with open(file, "wb") as stream:
            np.save(stream, recorder.pairs)
    return recorder.pairs


class Mismatch(NamedTuple):
    #: Such as "conv2d in layer1.0.conv1".
    product: str
    #: The element's row and column, and its first c, before any scaling and rounding.
    a: npt.NDArray[np.float32]
    b: npt.NDArray[np.float32]
    c: float
    in_model: float
    in_engine: float


@dataclasses.dataclass
class Check:
    """What `check` found. It is true only if it passed."""

    engine: str
    products: int = 0
    results: int = 0
    #: Those of the unit that the results took.
    operations: int = 0
    mismatches: list[Mismatch] = dataclasses.field(default_factory=list)
    #: Products that did not run on the unit, and so were not checked.
    missed: Counter[str] = dataclasses.field(default_factory=Counter)

    @property
    def passed(self) -> bool:
        return not self.mismatches

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        sample = f"{self.results:,} results of {self.products:,} matrix products"
        if self.passed:
            lines = [f"PASS: {sample} agree with {self.engine}, in {self.operations:,} operations"]
        else:
            first = self.mismatches[0]
            lines = [
                f"FAIL: {len(self.mismatches):,} of {sample} differ from {self.engine}",
                f"first: {first.product} gave {first.in_model!r}, and {self.engine} {first.in_engine!r}",
            ]
        if self.missed:
            lines.append(f"not on the unit, so not checked: {'; '.join(self.missed)}")
        return "\n".join(lines)


class _Checker:
    def __init__(self, report: Check, samples: int, seed: int, options: dict[str, Any]) -> None:
        self._report = report
        self._samples = samples
        self._random = np.random.default_rng(seed)
        self._options = options
        self._units: dict[Dot, Dot] = {}

    def __call__(self, name: str, product: Product, dot: Dot | None) -> None:
        (a, b, c, results, scales), batch_axes, row_axes = product
        if dot is None or results.numel() == 0:
            return
        if dot not in self._units:
            self._units[dot] = dot.replace(**self._options) if self._options else dot
        count = min(self._samples, results.numel())
        chosen = self._random.choice(results.numel(), count, replace=False)
        index = [torch.from_numpy(k).to(a.device) for k in np.unravel_index(chosen, results.shape)]
        depth_axes = range(batch_axes, batch_axes + len(product.depth_shape))
        b = b.movedim(tuple(depth_axes), tuple(range(-len(depth_axes), 0)))
        rows = a[*index[: batch_axes + row_axes]].flatten(1).cpu()
        columns = b[*index[:batch_axes], *index[batch_axes + row_axes :]].flatten(1).cpu()
        starts = rows.new_zeros(count) if c is None else c[*index].cpu()

        in_model = results[*index].cpu()
        in_engine = torch.empty_like(in_model)
        again = Operands(
            rows, columns, starts, in_engine, scales and (scales[0].cpu(), scales[1].cpu())
        )
        self._units[dot]._design.multiply(again.views(), 1, 0, self._report.engine)
        self._report.products += 1
        self._report.results += count
        self._report.operations += count * -(-rows.shape[1] // dot.terms)
        for (k,) in (in_model.view(torch.int32) != in_engine.view(torch.int32)).nonzero().tolist():
            operands = rows[k].float().numpy(), columns[k].float().numpy(), float(starts[k])
            self._report.mismatches.append(
                Mismatch(name, *operands, float(in_model[k]), float(in_engine[k]))
            )


def check(
    model: Callable[..., object],
    *inputs: object,
    samples: int = 64,
    seed: int = 1,
    engine: str = "rtl",
    **options: Any,
) -> Check:
    """Runs `model(*inputs)`, and computes `samples` random results of each of its matrix products
    again on the Verilated RTL, bit for bit.

    The model is converted, or the call stands inside `using`. `options` change the designs for the
    second computation alone: `rtl_dir=` and `dut=` check your own RTL.
    """
    _require_positive("samples", samples)
    report, counts = Check(engine), Products()
    checker = _Checker(report, samples, seed, options)
    with torch.no_grad(), scope_with(counting=counts, observer=checker):
        model(*inputs)
    if report.results == 0:
        raise InputError(
            "no matrix product ran on a unit, so there is nothing to check: convert the model, or "
            "call check inside `with axfp.torch.using(dot)`"
        )
    report.missed = counts.missed
    return report
