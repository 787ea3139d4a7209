"""A converted module is an instance of a subclass, whose methods all run in the module's scope.

The subclass holds nothing of any one module, whose assignment is in its `__dict__`. So a copy, or a
replica that DataParallel makes, runs on its own weights.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import weakref
from collections.abc import Callable, Generator
from typing import Any, NoReturn

import torch
from torch import Tensor, nn

from axfp.torch._scope import ASSIGNMENT, Assignment, assignment_of
from axfp.torch._takeover import call_in


def _call_inside(module: nn.Module, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if any(isinstance(argument, torch.fx.Proxy) for argument in args):
        raise TypeError("torch.fx would trace this module without its design: convert the trace")
    return call_in(lambda scope: scope.inside(module), function, *args, **kwargs)


def _scoped(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: nn.Module, /, *args: Any, **kwargs: Any) -> Any:
        return _call_inside(self, method, self, *args, **kwargs)

    def iterate(self: nn.Module, /, *args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        """The scope must hold while the generator runs, and not between its steps."""
        with contextlib.closing(method(self, *args, **kwargs)) as steps:
            resume, sent = steps.send, None
            while True:
                try:
                    value = _call_inside(self, resume, sent)
                except StopIteration as end:
                    return end.value
                try:
                    resume, sent = steps.send, (yield value)
                except Exception as error:  # noqa: BLE001
                    resume, sent = steps.throw, error

    # `wraps` lets `inspect.signature` find the method's own, on which libraries of models rely.
    return functools.wraps(method)(iterate if inspect.isgeneratorfunction(method) else call)


def _for_nested_sequences(forward: Callable[..., Any]) -> Callable[..., Any]:
    """MultiheadAttention takes nested tensors only on its fused path. A plain TransformerEncoder
    makes them of padded sequences, and passes them to the layers that have been converted."""

    @functools.wraps(forward)
    def attend(
        self: Any, query: Tensor, key: Tensor, value: Tensor, *args: Any, **named: Any
    ) -> Any:
        if not query.is_nested:
            return forward(self, query, key, value, *args, **named)
        sequences = zip(query.unbind(), key.unbind(), value.unbind(), strict=True)
        outputs, weights = zip(
            *(forward(self, *sequence, *args, **named) for sequence in sequences), strict=True
        )
        nested = torch.nested.as_nested_tensor
        padded = None if weights[0] is None else nested(list(weights)).to_padded_tensor(0)
        return nested(list(outputs)), padded

    return attend


def _computes(name: str) -> bool:
    """The methods that every module has, such as `to` and `state_dict`, only look after it."""
    return name in ("forward", "__call__") or not (name[:2] == "__" or hasattr(nn.Module, name))


def _scoped_members(plain: type[nn.Module]) -> dict[str, Any]:
    members = {
        name: member
        for base in reversed(plain.__mro__)
        for name, member in vars(base).items()
        if _computes(name)
    }
    if members["forward"] is nn.MultiheadAttention.forward:
        members["forward"] = _for_nested_sequences(members["forward"])
    scoped: dict[str, Any] = {}
    for name, member in members.items():
        if inspect.isfunction(member):
            scoped[name] = _scoped(member)
        elif isinstance(member, property) and member.fget:
            scoped[name] = member.getter(_scoped(member.fget))
    return scoped


class _Twin:
    """The first base of a converted module's class. The second is the plain class."""

    def __init_subclass__(cls, **_: Any) -> None:
        """Some libraries register each subclass of their models. This is no new model."""

    def __prepare_scriptable__(self) -> NoReturn:
        raise TypeError("TorchScript would compile this converted module without its design")

    def __reduce_ex__(self: Any, _: Any) -> tuple[Any, ...]:
        """For pickle and copy, which can't find the subclass by its name."""
        plain = _plain_class(self)
        if (plain.__reduce__, plain.__reduce_ex__) != (object.__reduce__, object.__reduce_ex__):
            return assigned, (plain_alias(self), assignment_of(self))
        return _new_twin, (plain, assignment_of(self)), self.__getstate__()


def _deep_copy(twin: nn.Module, memo: dict[int, Any]) -> nn.Module:
    """For a plain class with a `__deepcopy__` of its own, which knows nothing of the subclass."""
    return assigned(copy.deepcopy(plain_alias(twin), memo), assignment_of(twin))


_twin_classes: weakref.WeakValueDictionary[type, type] = weakref.WeakValueDictionary()


def _twin_class(plain: Any) -> type:
    if known := _twin_classes.get(plain):
        return known
    members = _scoped_members(plain)
    members |= {name: getattr(plain, name) for name in ("__module__", "__qualname__", "__doc__")}
    if hasattr(plain, "__deepcopy__"):
        members["__deepcopy__"] = _deep_copy
    # A lazy module changes its class at its first call.
    if later := getattr(plain, "cls_to_become", None):
        members["cls_to_become"] = _twin_class(later)
    made: type = type(plain)(plain.__name__, (_Twin, plain), members)
    return _twin_classes.setdefault(plain, made)


def _plain_class(module: nn.Module) -> Any:
    bases = type(module).__bases__
    return bases[1] if bases[0] is _Twin else type(module)


def _new_twin(plain: type, assignment: Assignment | None) -> nn.Module:
    return assigned(object.__new__(plain), assignment)


def plain_alias(module: nn.Module) -> nn.Module:
    """Another module with the same attributes, which is not converted."""
    alias: nn.Module = object.__new__(_plain_class(module))
    vars(alias).update(vars(module))
    vars(alias).pop(ASSIGNMENT, None)
    return alias


def assigned(module: nn.Module, assignment: Assignment | None) -> nn.Module:
    """Converts this one module, in place."""
    if not isinstance(module, _Twin):
        object.__setattr__(module, "__class__", _twin_class(type(module)))
    vars(module)[ASSIGNMENT] = assignment
    # Libraries such as Accelerate replace `forward` on the instance.
    own = vars(module).get("forward")
    if own is not None and getattr(own, "func", None) is not _call_inside:
        scoped = functools.partial(_call_inside, module, own)
        vars(module)["forward"] = functools.update_wrapper(scoped, own, updated=())
    return module
