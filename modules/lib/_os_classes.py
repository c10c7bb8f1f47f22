"""The classes of module os, which it loads on first use."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import os
import posix
from _collections_abc import MutableMapping
from abc import ABC, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "os"  # the __module__ of what follows


class PathLike(ABC):
    """The protocol of objects that stand for a file name."""

    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    @abstractmethod
    def __fspath__(self) -> str | bytes:
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return cls is PathLike and getattr(other, "__fspath__", None) is not None or NotImplemented


class _Environ(MutableMapping):  # type: ignore[type-arg]
    """The environment, with names and values of one type: str or bytes."""

    def __init__(self, data: dict[bytes, bytes], kind: type) -> None:
        self._data = data
        self._kind = kind

    def _raw(self, text: Any) -> bytes:
        if not isinstance(text, self._kind):
            raise TypeError(f"{self._kind.__name__} expected, not {type(text).__name__}")
        return os.fsencode(text)  # type: ignore[arg-type]

    def _shown(self, raw: bytes) -> Any:
        return raw if self._kind is bytes else os.fsdecode(raw)

    def __contains__(self, key: object) -> bool:
        return self._raw(key) in self._data

    def __getitem__(self, key: Any) -> Any:
        if key not in self:
            raise KeyError(key)
        return self._shown(self._data[self._raw(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        posix.putenv(self._raw(key), self._raw(value))
        self._data[self._raw(key)] = self._raw(value)

    def __delitem__(self, key: Any) -> None:
        posix.unsetenv(self._raw(key))
        if self._data.pop(self._raw(key), None) is None:
            raise KeyError(key)

    def __iter__(self) -> Iterator[Any]:
        return map(self._shown, list(self._data))

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        return f"environ({self.copy()!r})"

    def copy(self) -> dict[Any, Any]:
        return dict(self.items())

    def __or__(self, other: Any) -> Any:
        return {**self, **other} if hasattr(other, "keys") else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **self} if hasattr(other, "keys") else NotImplemented

    def __ior__(self, other: Any) -> _Environ:
        self.update(other)
        return self


environ = _Environ(posix._environ(), str)
environb = _Environ(environ._data, bytes)
