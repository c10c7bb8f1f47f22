"""Handlers for the signals that the process receives."""

from __future__ import annotations

import _signal
from _signal import *  # noqa: F403
from enum import IntEnum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_names = {name: number for name, number in vars(_signal).items() if name.startswith("SIG") and name[3] != "_"}
Signals = IntEnum("Signals", _names, module=__name__)  # type: ignore[misc]


class Handlers(IntEnum):
    SIG_DFL = 0
    SIG_IGN = 1


globals().update(Signals.__members__, **Handlers.__members__)


def _named(handler: Any) -> Any:
    return Handlers(handler) if type(handler) is int else handler


def signal(signalnum: int, handler: Any, /) -> Any:
    """Set the handler of a signal, and return the old one."""
    return _named(_signal.signal(signalnum, int(handler) if isinstance(handler, int) else handler))


def getsignal(signalnum: int, /) -> Any:
    """Return the handler of a signal."""
    return _named(_signal.getsignal(signalnum))


def valid_signals() -> set[int]:
    """Return the numbers of all signals."""
    return {*Signals, *range(1, _signal.NSIG)}
