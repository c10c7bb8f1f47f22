"""Let a first Ctrl-C end a run tidily, after the current test."""

from functools import wraps

from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__unittest = True

_results: dict[int, ref[Any]] = {}
_displaced: list[Any] = []  # the handler that ours replaces, while it is installed


def registerResult(result: Any) -> None:
    """Stop a result's run on Ctrl-C."""
    key = id(result)
    _results[key] = ref(result, lambda _: _results.pop(key, None))


def removeResult(result: Any) -> bool:
    """Undo registerResult."""
    return _results.pop(id(result), None) is not None


def installHandler() -> None:
    """Catch one Ctrl-C. A second one interrupts as usual."""
    import signal

    def stop_runs(*args: object) -> None:
        removeHandler()
        for reference in list(_results.values()):
            if (result := reference()) is not None:
                result.stop()

    if not _displaced:
        _displaced.append(signal.signal(signal.SIGINT, stop_runs))


def removeHandler(method: Any = None) -> Any:
    """Undo installHandler; as a decorator, only while the test runs."""
    import signal

    def unguarded(*args: Any, **kwargs: Any) -> Any:
        installed = bool(_displaced)
        removeHandler()
        try:
            return method(*args, **kwargs)
        finally:
            if installed:
                installHandler()

    if method is not None:
        return wraps(method)(unguarded)
    if _displaced:
        signal.signal(signal.SIGINT, _displaced.pop())
    return None
