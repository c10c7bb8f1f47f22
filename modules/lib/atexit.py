"""Functions to call when the interpreter exits."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

_callbacks: list[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]] = []


def register(func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    """Have func(*args, **kwargs) called at exit, before those registered earlier."""
    if not callable(func):
        raise TypeError("the first argument must be callable")
    _callbacks.append((func, args, kwargs))
    return func


def unregister(func: Callable[..., Any], /) -> None:
    """Cancel every registration of func."""
    _callbacks[:] = [entry for entry in _callbacks if entry[0] != func]


def _run_exitfuncs() -> None:
    for entry in _callbacks[::-1]:
        if not any(entry is other for other in _callbacks):  # a later one has unregistered it
            continue
        func, args, kwargs = entry
        try:
            func(*args, **kwargs)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            sys._unraisable(error, f"Exception ignored in atexit callback {func!r}")  # type: ignore[attr-defined]
    _clear()


def _clear() -> None:
    _callbacks.clear()


def _ncallbacks() -> int:
    return len(_callbacks)
