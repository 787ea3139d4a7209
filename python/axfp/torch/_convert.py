"""Gives a model's layers their designs."""

from __future__ import annotations

import copy
import fnmatch
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

from axfp._core import InputError
from axfp._units import Dot
from axfp.torch._arithmetic import Arithmetic, Backward
from axfp.torch._takeover import scope_with

Model = TypeVar("Model", bound=nn.Module)

_LAYERS = (nn.Linear, nn.Conv1d, nn.Conv2d)


class _Forward:
    """Takes the place of one module's `forward`, and runs that in the module's scope.

    Hooks would do, but that Ctrl-C skips those that would leave the scope.
    """

    def __init__(self, module: nn.Module, name: str, arithmetic: Arithmetic | None) -> None:
        own = vars(module).get("forward")
        self._own: Callable[..., Any] | None = own._own if isinstance(own, _Forward) else own
        self._module = module
        self._name = name
        self._arithmetic = arithmetic

    @property
    def __wrapped__(self) -> Callable[..., Any]:
        """Under this name `inspect.signature` finds it, on which libraries of models rely."""
        return self._own or type(self._module).forward.__get__(self._module)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with scope_with(layer_name=self._name, of_layer=self._arithmetic):
            return self.__wrapped__(*args, **kwargs)


def _twin(model: Model) -> Model:
    """A copy of the modules that has the same parameters and buffers, wherever those move."""
    shared: list[object] = []
    for module in model.modules():
        shared += [module._parameters, module._buffers, *module._parameters.values()]
        shared += [value for value in vars(module).values() if isinstance(value, Tensor)]
    return copy.deepcopy(model, {id(value): value for value in shared})


def _names_module(pattern: str, name: str) -> bool:
    """A pattern covers the modules that it names, and those inside them."""
    return any(fnmatch.fnmatchcase(name, form) for form in (pattern, f"{pattern}.*"))


def convert(
    model: Model,
    dot: Dot | Mapping[str, Dot | None],
    *,
    backward: Backward = "exact",
    scale: bool = False,
    everything: bool = False,
) -> Model:
    """A twin of `model` whose Linear, Conv1d and Conv2d layers run on the unit.

    The two share their parameters and buffers; `model` goes on computing as it did.

    Args:
        dot: One design, or designs by modules' names, with `*` as a wildcard. The longest name that
            fits a layer counts. None leaves a layer to PyTorch.
        backward: "exact" for PyTorch's gradients, "approximate" to compute their matrix products
            on the layer's design too, or another design for them.
        scale: Brings each tensor into the format's range by a power of two, and the result back.
        everything: Takes every matrix product of those modules, as `using` does.
    """
    if not isinstance(model, nn.Module) or isinstance(model, torch.jit.ScriptModule):
        raise TypeError(f"convert takes a torch.nn.Module in Python, not {type(model).__name__}")
    designs = dot if isinstance(dot, Mapping) else {"*": dot}
    choices = {name: Arithmetic.of(design, backward, scale) for name, design in designs.items()}
    longest_last = sorted(choices, key=lambda pattern: len(pattern.replace("*", "")))
    unused = set(choices) - {"*"}

    twin = _twin(model)
    for name, module in twin.named_modules():
        if isinstance(module, torch.jit.ScriptModule):
            continue
        fitting = [
            pattern
            for pattern in longest_last
            if _names_module(pattern, name)
            and (everything or isinstance(module, _LAYERS) or choices[pattern].dot is None)
        ]
        unused.difference_update(fitting)
        arithmetic = choices[fitting[-1]] if fitting else None
        vars(module)["forward"] = _Forward(module, name, arithmetic)
    if unused:
        kind = "module" if everything else "Linear, Conv1d or Conv2d layer"
        raise InputError(
            f"no {kind} has the name {' or '.join(map(repr, sorted(unused)))}: "
            "model.named_modules() lists the names"
        )
    return twin
