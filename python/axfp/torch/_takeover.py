"""Catches PyTorch's calls, hands matrix products to the unit, and reports those that get away."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import re
import types
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode, _get_current_function_mode_stack
from torch.utils._python_dispatch import TorchDispatchMode

from axfp._units import Dot
from axfp.torch._arithmetic import Arithmetic, Backward, Product
from axfp.torch._functions import STAND_INS


class MissedProductWarning(UserWarning):
    """Some matrix products ran on PyTorch's own arithmetic, though nobody asked for that."""


@dataclasses.dataclass
class Products:
    """Counts of calls, by names such as "linear in encoder.fc1"."""

    taken: Counter[str] = dataclasses.field(default_factory=Counter)
    missed: Counter[str] = dataclasses.field(default_factory=Counter)


class Observer(Protocol):
    def __call__(self, name: str, product: Product, dot: Dot | None, /) -> None: ...


@dataclasses.dataclass(frozen=True)
class Scope:
    """What holds for the code that runs now. A layer's arithmetic comes before a block's."""

    layer_name: str = ""
    of_layer: Arithmetic | None = None
    of_block: Arithmetic | None = None
    counts: tuple[Products, ...] = ()
    observer: Observer | None = None
    #: PyTorch's products are no misses now: they were asked for, or are exact gradients.
    is_excused: bool = False

    @property
    def arithmetic(self) -> Arithmetic | None:
        return self.of_layer or self.of_block

    def name_of(self, function: str) -> str:
        return f"{function} in {self.layer_name}" if self.layer_name else function


_BACKWARD_PASSES = {Tensor.backward, torch.autograd.backward, torch.autograd.grad}

# The words by which operators' names, other libraries' too, show a matrix product.
_PRODUCT_WORDS = re.compile(
    r"(b?add)?b?mm|(add)?mv|v?dot|matmul|gemm|(bi|tri)?linear|einsum|tensordot|inner|euclidean"
    r"|conv(\dd|olution)?|attention|attn|transformer|rnn|lstm|gru"
)


@functools.cache
def _is_product(operator: str) -> bool:
    words = operator.replace("matrix_power", "matmul").split("_")
    return "upsample" not in words and any(map(_PRODUCT_WORDS.fullmatch, words))


def _tensors(arguments: Iterable[object]) -> Iterator[Tensor]:
    for argument in arguments:
        if isinstance(argument, Tensor):
            yield argument
        elif isinstance(argument, list | tuple):
            yield from _tensors(argument)


def _suits_unit(arguments: Iterable[object]) -> bool:
    """Whether the tensors are plain arrays of real numbers. Boolean ones are masks."""
    tensors = list(_tensors(arguments))
    return any(tensor.is_floating_point() for tensor in tensors[:1]) and all(
        (tensor.is_floating_point() or tensor.dtype == torch.bool)
        and tensor.layout == torch.strided
        and (tensor.is_cpu or tensor.is_cuda)
        and not tensor.is_nested
        and type(tensor).__torch_dispatch__ is Tensor.__torch_dispatch__
        for tensor in tensors
    )


def _opened(function: Any) -> Callable[..., Any]:
    """A copy of one of PyTorch's Python functions that does not hand itself over whole, so that
    the calls inside it can be caught."""
    names = {**function.__globals__, "has_torch_function": lambda _: False}
    return types.FunctionType(function.__code__, names, argdefs=function.__defaults__)


_OPENED = {function: _opened(function) for function in [functional.multi_head_attention_forward]}


class _Takeover(TorchFunctionMode):
    """Works above autograd, where a layer is still one call with its operands in their order."""

    scope = Scope()

    @contextlib.contextmanager
    def changed(self, **changes: Any) -> Iterator[None]:
        outer, self.scope = self.scope, dataclasses.replace(self.scope, **changes)
        try:
            yield
        finally:
            self.scope = outer

    def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        scope = self.scope
        if func in _BACKWARD_PASSES:
            with self.changed(is_excused=True):
                return func(*args, **kwargs)
        if func in _OPENED and scope.arithmetic:
            with self:
                return _OPENED[func](*args, **kwargs)
        if func in STAND_INS and scope.arithmetic and (scope.arithmetic.dot or scope.observer):
            result = self._take(func, scope.arithmetic, args, dict(kwargs))
            if result is not None:
                return result
        return func(*args, **kwargs)

    def _take(self, func: Any, on: Arithmetic, args: Any, kwargs: Any) -> Tensor | None:
        out = kwargs.pop("out", None)
        if not _suits_unit([*args, *kwargs.values()]):
            return None
        name = self.scope.name_of(func.__name__.strip("_"))
        if self.scope.observer:
            on = dataclasses.replace(on, observer=functools.partial(self.scope.observer, name))
        with self.changed(is_excused=True):
            result = STAND_INS[func](on, *args, **kwargs)
        if result is None:
            return None
        for counts in self.scope.counts if on.dot else ():
            counts.taken[name] += 1
        return result if out is None else out.resize_(result.shape).copy_(result)


class _Watch(TorchDispatchMode):
    """Works below autograd, where it sees the operators of C++ and TorchScript code too."""

    def __init__(self, takeover: _Takeover) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._takeover = takeover

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Or else PyTorch would spend seconds on importing its compiler."""
        return False

    def __torch_dispatch__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = func(*args, **(kwargs or {}))
        operator = func.__name__.partition(".")[0]
        if _is_product(operator):
            scope = self._takeover.scope
            is_wanted = scope.is_excused or (scope.arithmetic and not scope.arithmetic.dot)
            for counts in () if is_wanted else scope.counts:
                counts.missed[scope.name_of(operator)] += 1
        return result


def _active_takeover() -> _Takeover | None:
    modes = _get_current_function_mode_stack()
    return next((mode for mode in modes if isinstance(mode, _Takeover)), None)


def current_scope() -> Scope:
    takeover = _active_takeover()
    return takeover.scope if takeover else Scope()


def _warn(missed: Counter[str]) -> None:
    most = 6
    names = "; ".join(list(missed)[:most])
    more = f"; and {len(missed) - most} more" if len(missed) > most else ""
    warnings.warn(
        f"axfp did not take over these matrix products, so PyTorch computed them: {names}{more}",
        MissedProductWarning,
        stacklevel=2,
    )


@contextlib.contextmanager
def scope_with(*, counting: Products | None = None, **changes: Any) -> Iterator[None]:
    """Changes the scope for a while. The outermost one warns of what was missed."""
    takeover = _active_takeover()
    if takeover:
        counts = (*takeover.scope.counts, counting) if counting else takeover.scope.counts
        with takeover.changed(counts=counts, **changes):
            yield
        return
    takeover, counting = _Takeover(), counting or Products()
    with takeover, _Watch(takeover), takeover.changed(counts=(counting,), **changes):
        yield
    if counting.missed:
        _warn(counting.missed)


@contextlib.contextmanager
def using(
    dot: Dot | None, *, backward: Backward = "exact", scale: bool = False
) -> Iterator[Products]:
    """Runs every matrix product of this thread on `dot`; with None, on PyTorch's own arithmetic.

    Layers that `convert` gave a design keep it. `backward` and `scale` are as for `convert`.
    """
    counts = Products()
    with scope_with(counting=counts, of_layer=None, of_block=Arithmetic.of(dot, backward, scale)):
        yield counts


@contextlib.contextmanager
def watching() -> Iterator[Products]:
    """Counts the matrix products that are taken over and missed, and changes none."""
    counts = Products()
    with scope_with(counting=counts):
        yield counts
