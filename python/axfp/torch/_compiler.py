"""Keeps torch.compile out of a scope, since a compiled matrix product would be PyTorch's."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch._compile import _disable_dynamo

_lock = threading.Lock()
_scopes = 0
_stance = contextlib.ExitStack()


def _has_compiler() -> bool:
    """Whether the program has loaded PyTorch's compiler. Importing it takes seconds, so axfp never
    does. flex_attention imports it at its first call.
    """
    return "torch._dynamo" in sys.modules or "torch.nn.attention.flex_attention" in sys.modules


def untraced(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a function so that it is not traced, even when a compiled function calls it."""
    disabled = _disable_dynamo(function)
    return lambda *args: (disabled if _has_compiler() else function)(*args)


@untraced
def _count_scopes(change: int) -> None:
    """The compiler's stance holds for all threads, so the last scope to end restores it."""
    global _scopes
    with _lock:
        if _scopes == 0:
            _stance.enter_context(torch.compiler.set_stance("force_eager"))
        _scopes += change
        if _scopes == 0:
            _stance.close()


@contextlib.contextmanager
def eagerly() -> Iterator[None]:
    """Compiled functions that the block calls run as they are written.

    Left to itself, the compiler would give up on each of them for good, outside the block too.
    """
    if not (_has_compiler() and hasattr(torch.compiler, "set_stance")):
        yield
        return
    _count_scopes(1)
    try:
        yield
    finally:
        _count_scopes(-1)
