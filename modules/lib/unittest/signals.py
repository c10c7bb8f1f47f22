"""Let a first Ctrl-C end a run tidily, after the current test."""

from functools import wraps
from weakref import WeakKeyDictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__unittest = True

_results: WeakKeyDictionary[Any, None] = WeakKeyDictionary()


class _InterruptHandler:
    """Stops the runs at the first Ctrl-C. A second goes to the handler that this replaced."""

    def __init__(self, original_handler: Any) -> None:
        self.original_handler, self.called = original_handler, False

    def __call__(self, signum: int, frame: Any) -> None:
        import signal

        if self.called or signal.getsignal(signal.SIGINT) is not self:  # or another handler has passed it on
            if self.original_handler != signal.SIG_IGN:
                (self.original_handler or signal.default_int_handler)(signum, frame)
        self.called = True
        for result in list(_results):
            result.stop()


_interrupt_handler: _InterruptHandler | None = None


def registerResult(result: Any) -> None:
    """Stop a result's run on Ctrl-C."""
    _results[result] = None


def removeResult(result: Any) -> bool:
    """Undo registerResult."""
    return _results.pop(result, False) is None


def installHandler() -> None:
    """Catch one Ctrl-C. A second one interrupts as usual."""
    import signal

    global _interrupt_handler
    if _interrupt_handler is None:
        _interrupt_handler = _InterruptHandler(signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, _interrupt_handler)


def removeHandler(method: Any = None) -> Any:
    """Undo installHandler; as a decorator, only while the test runs."""
    import signal

    def unguarded(*args: Any, **kwargs: Any) -> Any:
        installed = signal.getsignal(signal.SIGINT)
        removeHandler()
        try:
            return method(*args, **kwargs)
        finally:
            signal.signal(signal.SIGINT, installed)

    if method is not None:
        return wraps(method)(unguarded)
    if _interrupt_handler is not None:
        signal.signal(signal.SIGINT, _interrupt_handler.original_handler)
    return None
