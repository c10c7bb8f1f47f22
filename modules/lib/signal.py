"""Handlers for the signals that the process receives."""

from __future__ import annotations

import _signal
from _signal import *  # noqa: F403
from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any
del TYPE_CHECKING

_names = {name: number for name, number in vars(_signal).items() if name.startswith("SIG") and name[3] != "_"}
Signals = IntEnum("Signals", _names, module=__name__)  # type: ignore[misc]


class Handlers(IntEnum):
    SIG_DFL = 0
    SIG_IGN = 1


class Sigmasks(IntEnum):
    SIG_BLOCK = 0
    SIG_UNBLOCK = 1
    SIG_SETMASK = 2


globals().update(Signals.__members__, **Handlers.__members__, **Sigmasks.__members__)


def _named(handler: Any) -> Any:
    return Handlers(handler) if type(handler) is int else handler


def signal(signalnum: int, handler: Any) -> Any:
    """Set the handler of a signal, and return the old one."""
    return _named(_signal.signal(signalnum, int(handler) if isinstance(handler, int) else handler))


def getsignal(signalnum: int) -> Any:
    """Return the handler of a signal."""
    return _named(_signal.getsignal(signalnum))


def _signal_of(number: int) -> int:
    return Signals(number) if number in Signals else number


def valid_signals() -> set[int]:
    """Return the numbers of all signals."""
    return {*Signals, *range(_names.get("SIGRTMIN", _signal.NSIG), _signal.NSIG)}


def pthread_sigmask(how: int, mask: Iterable[int]) -> set[int]:
    """Change the signals that this thread blocks, and return those that it blocked before."""
    return set(map(_signal_of, _signal.pthread_sigmask(how, mask)))


def sigpending() -> set[int]:
    """Return the blocked signals that have arrived."""
    return set(map(_signal_of, _signal.sigpending()))


def sigwait(sigset: Iterable[int]) -> int:
    """Wait for one of some blocked signals, and return it without handling it."""
    return _signal_of(_signal.sigwait(sigset))


def pthread_kill(thread_id: int, signalnum: int, /) -> None:
    """Send a signal to this process. Handlers run in the main thread, whichever is named."""
    if not isinstance(thread_id, int):
        raise TypeError(f"pthread_kill() argument 1 must be int, not {type(thread_id).__name__}")
    if signalnum:
        _signal.raise_signal(signalnum)
