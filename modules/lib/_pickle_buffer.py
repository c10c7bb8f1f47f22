"""The class pickle.PickleBuffer."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PickleBuffer:
    """Wraps a buffer that protocol 5 may pass outside the pickle."""

    __module__ = "pickle"
    __slots__ = ("_view", "__weakref__")

    def __init__(self, buffer: Any, /) -> None:
        self._view: memoryview | None = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        if self._view is None:
            raise ValueError("operation forbidden on released PickleBuffer object")
        return memoryview(self._view)

    def raw(self) -> memoryview:
        """Return a flat view of the bytes."""
        view = memoryview(self)
        if not view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return view.cast("B")

    def release(self) -> None:
        """Let go of the buffer."""
        if self._view is not None:
            self._view.release()
        self._view = None
