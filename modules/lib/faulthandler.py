"""Tracebacks on demand. krait prints one when it crashes, whether or not this module is enabled."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

_state: dict[str, Any] = {"enabled": False, "cancel": None}


def _descriptor(file: Any) -> int:
    file = sys.stderr if file is None else file
    if isinstance(file, int):
        return file
    file.flush()
    return file.fileno()


def enable(file: Any = None, all_threads: bool = True, c_stack: bool = True) -> None:
    _descriptor(file)
    _state["enabled"] = True


def disable() -> bool:
    was, _state["enabled"] = _state["enabled"], False
    return was


def is_enabled() -> bool:
    return _state["enabled"]


def _stack(title: str, frame: Any) -> str:
    text = f"{title} (most recent call first):\n"
    while frame is not None:
        if frame.f_globals is not globals():
            text += f'  File "{frame.f_code.co_filename}", line {frame.f_lineno} in {frame.f_code.co_name}\n'
        frame = frame.f_back
    return text


def dump_traceback(file: Any = None, all_threads: bool = True) -> None:
    """Write the stack of every thread, or of this one."""
    stacks = {f"Thread {ident:#018x}": frame for ident, frame in sys._current_frames().items()}
    chosen = stacks if all_threads else {"Stack": sys._getframe()}
    os.write(_descriptor(file), "\n".join(_stack(*item) for item in chosen.items()).encode(errors="backslashreplace"))


def dump_traceback_later(timeout: float, repeat: bool = False, file: Any = None, exit: bool = False) -> None:
    """Write the stacks after a number of seconds, unless that is cancelled first."""
    import datetime
    import threading

    if timeout <= 0:
        raise ValueError("timeout must be greater than 0")
    cancel_dump_traceback_later()
    fd, cancelled = _descriptor(file), threading.Event()
    _state["cancel"] = cancelled.set

    def watch() -> None:
        while not cancelled.wait(timeout):
            os.write(fd, f"Timeout ({datetime.timedelta(seconds=timeout)})!\n".encode())
            dump_traceback(fd)
            if exit:
                os._exit(1)
            if not repeat:
                return

    threading.Thread(target=watch, daemon=True).start()


def cancel_dump_traceback_later() -> None:
    if _state["cancel"] is not None:
        _state["cancel"]()
