"""A converted module is an instance of a subclass, whose methods all run in the module's scope.

The subclass holds nothing of any one module, whose assignment is in its `__dict__`. So a copy, or a
replica that DataParallel makes, runs on its own weights.
"""

from __future__ import annotations

import contextlib
import copy
import functools
import inspect
import types
import weakref
from collections.abc import Callable, Generator
from typing import Any, NoReturn

import torch
from torch import Tensor, nn

from axfp.torch._scope import ASSIGNMENT, Assignment, assignment_of
from axfp.torch._takeover import call_in

_OPERATORS = {"__getitem__", "__iter__", "__next__", "__matmul__", "__rmatmul__"}


def _call_inside(module: nn.Module, function: Any, /, *args: Any, **kwargs: Any) -> Any:
    if any(isinstance(argument, torch.fx.Proxy) for argument in args):
        raise TypeError("torch.fx would trace this module without its design: convert the trace")
    return call_in(lambda scope: scope.inside(module), function, *args, **kwargs)


@types.coroutine
def _steps_inside(module: nn.Module, steps: Any) -> Generator[Any, Any, Any]:
    """Runs a generator or a coroutine. The scope holds during its steps, and not between them."""
    with contextlib.closing(steps):
        resume, sent = steps.send, None
        while True:
            try:
                value = _call_inside(module, resume, sent)
            except StopIteration as end:
                return end.value
            try:
                resume, sent = steps.send, (yield value)
            except GeneratorExit:
                raise
            except BaseException as error:  # noqa: BLE001
                resume, sent = steps.throw, error


def _scoped(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(self: nn.Module, /, *args: Any, **kwargs: Any) -> Any:
        return _call_inside(self, method, self, *args, **kwargs)

    def iterate(self: nn.Module, /, *args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
        return (yield from _steps_inside(self, method(self, *args, **kwargs)))

    async def wait(self: nn.Module, /, *args: Any, **kwargs: Any) -> Any:
        return await _steps_inside(self, method(self, *args, **kwargs))

    # With `wraps`, `inspect.signature` still gives the method's, which model libraries rely on.
    if inspect.iscoroutinefunction(method):
        return functools.wraps(method)(wait)
    return functools.wraps(method)(iterate if inspect.isgeneratorfunction(method) else call)


def _bound_inside(module: nn.Module, function: Any) -> Callable[..., Any]:
    """For a function that needs no `self`, or has it already. Unlike a closure, it can be copied."""
    kept = (*functools.WRAPPER_ASSIGNMENTS, "cache_info", "cache_clear")
    scoped = functools.partial(_call_inside, module, function)
    return functools.update_wrapper(scoped, function, assigned=kept, updated=())


class _ScopedDescriptor:
    """A method that is no plain function, such as a static one or one behind `lru_cache`."""

    def __init__(self, member: Any) -> None:
        self._member = member

    def __get__(self, module: nn.Module | None, owner: type | None = None) -> Any:
        found = self._member.__get__(module, owner)
        is_function = inspect.isroutine(found) or isinstance(found, functools.partial)
        return _bound_inside(module, found) if module is not None and is_function else found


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


def _computes(name: str, member: object) -> bool:
    """Whether a method can compute products. Those that every module has, such as `to` and
    `state_dict`, can't, and nor can those by which PyTorch's containers give their items.
    """
    if name in _OPERATORS:
        return not str(getattr(member, "__module__", "")).startswith("torch.nn.")
    return name in ("forward", "__call__") or not (name[:2] == "__" or hasattr(nn.Module, name))


def _scoped_members(plain: type[nn.Module]) -> dict[str, Any]:
    members = {name: each for base in reversed(plain.__mro__) for name, each in vars(base).items()}
    if members["forward"] is nn.MultiheadAttention.forward:
        members["forward"] = _for_nested_sequences(members["forward"])
    scoped: dict[str, Any] = {}
    for name, member in members.items():
        if not _computes(name, member):
            continue
        if inspect.isfunction(member):
            scoped[name] = _scoped(member)
        elif isinstance(member, property) and member.fget:
            scoped[name] = member.getter(_scoped(member.fget))
        elif isinstance(member, functools.cached_property):
            scoped[name] = functools.cached_property(_scoped(member.func))
        elif inspect.ismethoddescriptor(member):
            scoped[name] = _ScopedDescriptor(member)
    return scoped


class _Twin:
    """The first base of a converted module's class. The second is the plain class."""

    def __init_subclass__(cls, **_: Any) -> None:
        """Does nothing, so that libraries which register each subclass of a model skip this one."""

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
    # Methods may lie on the instance too. Libraries such as Accelerate replace `forward` there.
    for name, own in vars(module).items():
        is_method = name == "forward" or (inspect.ismethod(own) and own.__self__ is module)
        if is_method and getattr(own, "func", None) is not _call_inside:
            vars(module)[name] = _bound_inside(module, own)
    return module
