"""Recorded calls, and the special values that tests compare them with."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__name__ = "unittest.mock"  # the __module__ of what follows


class _Sentinel:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"

    def __reduce__(self) -> str:
        return repr(self)


class _Sentinels:
    """Has a unique object for each attribute name."""

    def __getattr__(self, name: str) -> Any:
        if name == "__bases__":
            raise AttributeError(name)
        return vars(self).setdefault(name, _Sentinel(name))

    def __reduce__(self) -> str:
        return "sentinel"


class _Anything:
    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


sentinel = _Sentinels()
DEFAULT = sentinel.DEFAULT
ANY: Any = _Anything()


def join(path: str, step: str) -> str:
    """Extend a path of attributes and calls, such as 'a().b'."""
    return f"{path}.{step}" if path and step and not step.startswith("(") else path + step


def describe(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    return f"{name}({', '.join([*map(repr, args), *(f'{key}={value!r}' for key, value in kwargs.items())])})"


def parts(value: Any) -> tuple[Any, Any, Any]:
    """Read a call in which any of the name, args and kwargs may be left out."""
    name = next((part for part in value if isinstance(part, str)), None)
    args = next((part for part in value if isinstance(part, tuple)), ())
    return name, args, next((part for part in value if isinstance(part, dict)), {})


class _Call(tuple[object, ...]):
    """(args, kwargs) or (name, args, kwargs). Attributes and calls chain further ones."""

    _previous: Any = None

    def __new__(cls, value: Any = (), two: bool = False) -> Self:
        name, args, kwargs = parts(value)
        return super().__new__(cls, (args, kwargs) if two else (name or "", args, kwargs))

    args: Any = property(lambda self: self[-2])
    kwargs: Any = property(lambda self: self[-1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | list):
            return NotImplemented
        (my_name, *mine), (their_name, *theirs) = parts(self), parts(other)
        # The other side goes first, so that an ANY there gets to decide.
        return (not my_name or my_name == (their_name or "")) and theirs == mine

    def __ne__(self, other: object) -> bool:
        return not self == other

    def _result(self) -> _CallBuilder:
        return _CallBuilder((parts(self)[0] or "") + "()", self)

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return self._result()(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._result(), name)

    def count(self, /, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        return self._result().count(*args, **kwargs)

    def index(self, /, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        return self._result().index(*args, **kwargs)

    def call_list(self) -> list[_Call]:
        """Return the calls that a chain such as call().a() is made of."""
        return [*(self._previous.call_list() if self._previous else ()), self]

    def __repr__(self) -> str:
        name, args, kwargs = parts(self)
        return describe(join("call", name or ""), args, kwargs)


class _CallBuilder:
    def __init__(self, path: str, previous: _Call | None) -> None:
        self._path, self._previous = path, previous

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        made = _Call((self._path, args, kwargs))
        made._previous = self._previous
        return made

    def __getattr__(self, name: str) -> _CallBuilder:
        if name in ("_fields", "_path", "__wrapped__", "__setstate__", "__deepcopy__"):
            raise AttributeError(name)
        return _CallBuilder(join(self._path, name), self._previous)

    def __repr__(self) -> str:
        return join("call", self._path)


call: Any = _CallBuilder("", None)


class CallList(list[_Call]):
    def __contains__(self, value: object) -> bool:
        """Find a call, or a list of consecutive ones."""
        if not isinstance(value, list):
            return super().__contains__(value)
        # Each recorded call is on the left, so that an ANY among the expected gets to decide.
        return any(self[i : i + len(value)] == value for i in range(len(self) - len(value) + 1))

    def __repr__(self) -> str:
        import pprint

        return pprint.pformat([*self])
