"""The mock classes.

Every mock is the only instance of a class made for it, so that special methods
can be set on it alone. Its own bookkeeping is in one attribute, _mock.
"""

import inspect
import sys

from ._calls import DEFAULT, CallList, _Call, describe, join, parts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "unittest.mock"  # the __module__ of what follows

__unittest = True

_DELETED = object()
_FORWARDREF: Any = 3  # of annotationlib.Format: a name that only a type checker has is no error
_ARITHMETIC = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_ASYNC_SPECIALS = {"__aenter__", "__aexit__", "__anext__"}
# What a MagicMock supports from the start, with the result of each that is no mock.
_MAGIC: dict[str, Any] = {
    f"__{name}__": result
    for names, result in [
        ([side + name for name in _ARITHMETIC for side in ("", "r", "i")], DEFAULT),
        ("getitem setitem delitem enter aenter anext next divmod rdivmod neg pos abs invert".split(), DEFAULT),
        ("round trunc floor ceil eq ne hash str sizeof fspath iter aiter".split(), DEFAULT),
        ("lt gt le ge".split(), NotImplemented),
        ("contains exit aexit".split(), False),
        (["int", "index"], 1), (["len"], 0), (["float"], 1.0), (["complex"], 1j), (["bool"], True),
    ]
    for name in names
}  # fmt: skip
_SETTABLE = _MAGIC.keys() | {
    f"__{name}__"
    for name in """get set delete reversed missing reduce reduce_ex getinitargs getnewargs getnewargs_ex getstate
    setstate getformat repr dir subclasses format""".split()
}
_FORBIDDEN = {f"__{name}__" for name in "getattr setattr init new prepare instancecheck subclasscheck del".split()}


class InvalidSpecError(Exception):
    """A mock was given as the specification of another."""


def is_mock(obj: object) -> bool:
    return issubclass(type(obj), NonCallableMock)


def dataclass_fields(spec: Any) -> dict[str, Any]:
    """Return the type of each field, if spec is a dataclass or an instance of one."""
    if not isinstance(inspect.getattr_static(spec, "__dataclass_fields__", None), dict):
        return {}
    from dataclasses import fields

    return {field.name: field.type for field in fields(spec)}


def _is_exception(obj: object) -> bool:
    return isinstance(obj, BaseException) or (isinstance(obj, type) and issubclass(obj, BaseException))


class _State:
    def __init__(self, name: str | None, wraps: Any, unsafe: bool) -> None:
        self.name, self.wraps, self.unsafe = name, wraps, unsafe
        self.parent: Any = None
        self.step = ""  # how the parent reaches this mock: a name, or "()"
        self.children: dict[str, Any] = {}
        self.result: Any = DEFAULT
        self.side_effect: Any = None
        self.spec: Any = None
        self.names: Any = None  # those that the spec allows
        self.strict = self.sealed = False
        self.signature: inspect.Signature | None = None
        self.checks_calls = False
        self.make_child: Any = None  # set by create_autospec


class _Log:
    """The assertions about one kind of use of a mock: being called, or being awaited."""

    def __init__(self, mock: Any, noun: str) -> None:
        self.mock, self.noun, self.name = mock, noun, mock._mock.step.strip("()") or mock._mock.name or "mock"
        self.uses = getattr(mock, noun + "_args_list")
        self.misfit: TypeError | None = None
        self.history = mock.mock_calls if noun == "call" else self.uses

    def expect(self, holds: bool, wanted: str) -> None:
        if not holds:
            calls = f"\nCalls: {self.history!r}." if self.history else ""
            tally = f"{self.noun.title()}ed {len(self.uses)} times.{calls}"
            raise AssertionError(f"Expected '{self.name}' to {wanted.format(self.noun + 'ed')}. {tally}")

    def _signature(self, path: str) -> inspect.Signature | None:
        """Return the signature of the descendant that a call names, if it has one."""
        state = self.mock._mock
        for step in path.replace("()", ".()").split(".") if path else ():
            child = state.result if step == "()" else state.children.get(step) if step else state
            if not (child is state or is_mock(child)):
                return None
            state = state if child is state else child._mock
        return state.signature

    def normal(self, use: Any) -> Any:
        """Spell a call in one way, if the signature is known. One that does not fit it is noted."""
        if not isinstance(use, tuple | list):
            return use
        name, args, kwargs = parts(use)
        if signature := self._signature(name or ""):
            try:
                bound = signature.bind(*args, **kwargs)
                args, kwargs = bound.args, bound.kwargs
            except TypeError as error:
                self.misfit = error  # it can only equal a call with the same mistake
        return _Call((name or "", args, kwargs))

    def last_was(self, args: Any, kwargs: Any) -> None:
        if self.noun == "await" and not self.uses:
            raise AssertionError(f"Expected await: {describe(self.name, args, kwargs)}\nNot awaited")
        if not self.uses or self.normal(self.uses[-1]) != self.normal((args, kwargs)):
            actual = describe(self.name, *self.uses[-1]) if self.uses else "not called."
            message = f"expected {self.noun} not found.\nExpected: {describe(self.name, args, kwargs)}\n  Actual: {actual}"
            raise AssertionError(message) from self.misfit

    def includes(self, args: Any, kwargs: Any) -> None:
        wanted = self.normal((args, kwargs))
        if not any(self.normal(use) == wanted for use in self.uses):
            raise AssertionError(f"{describe(self.name, args, kwargs)} {self.noun} not found") from self.misfit

    def includes_all(self, calls: Iterable[Any], any_order: bool) -> None:
        calls = CallList(calls)
        wanted, left = [*map(self.normal, calls)], CallList(map(self.normal, self.history))
        if not any_order:
            if wanted not in left:
                message = f"{self.noun.title()}s not found.\nExpected: {calls!r}\n  Actual: {self.history!r}"
                raise AssertionError(message) from self.misfit
            return
        missing = []
        for use in wanted:
            if (at := next((i for i, made in enumerate(left) if made == use), None)) is None:
                missing.append(use)
            else:
                del left[at]
        if missing:
            found = f"in its {self.noun} list, found {list(left)!r} instead"
            raise AssertionError(f"{self.name!r} does not contain all of {tuple(missing)!r} {found}") from self.misfit


class NonCallableMock:
    """An object whose attributes spring into being as further mocks."""

    _mock: _State

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        spec = kwargs.get("spec_set") or kwargs.get("spec", args[0] if args else None)
        awaited = inspect.iscoroutinefunction(spec) and not issubclass(cls, _Awaited)
        return object.__new__(type(cls.__name__, (_Awaited, cls) if awaited else (cls,), {"__doc__": cls.__doc__}))

    def __init__(
        self,
        /,
        spec: Any = None,
        wraps: Any = None,
        name: Any = None,
        spec_set: Any = None,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        vars(self)["_mock"] = _State(name, wraps, unsafe)
        self._forget_uses()
        self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        self.configure_mock(**kwargs)

    def _forget_uses(self) -> None:
        vars(self).update(called=False, call_count=0, call_args=None)
        vars(self).update(call_args_list=CallList(), mock_calls=CallList(), method_calls=CallList())

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        """Allow only the attributes of an object, or a list of names. spec_set also limits assignment."""
        if is_mock(spec):
            raise InvalidSpecError(f"Cannot spec a Mock object. [object={spec!r}]")
        state, listed = self._mock, spec is None or type(spec) in (list, tuple)
        state.strict, state.spec = spec_set, None if listed else spec
        state.names = spec if listed else [*dir(spec), *dataclass_fields(spec)]
        try:
            state.signature = inspect.signature(state.spec, annotation_format=_FORWARDREF)
        except TypeError, ValueError:
            state.signature = None

    def configure_mock(self, /, **kwargs: Any) -> None:
        """Set attributes, whose names may be dotted."""
        for path in sorted(kwargs, key=lambda path: path.count(".")):
            *steps, last = path.split(".")
            owner = self
            for step in steps:
                owner = getattr(owner, step)
            setattr(owner, last, kwargs[path])

    def attach_mock(self, mock: Any, attribute: str) -> None:
        """Make another mock a child, so that its calls are recorded here too."""
        mock._mock.parent = mock._mock.name = None
        setattr(self, attribute, mock)

    def reset_mock(self, visited: Any = None, *, return_value: bool = False, side_effect: bool = False) -> None:
        """Forget all uses of this mock and of its children."""
        visited, state = visited or set(), self._mock
        visited.add(id(self))
        self._forget_uses()
        state.result = DEFAULT if return_value else state.result
        state.side_effect = None if side_effect else state.side_effect
        for step, child in [*state.children.items(), ("()", state.result)]:
            if is_mock(child) and id(child) not in visited:
                deep = step != "()" and step not in _MAGIC
                child.reset_mock(visited, return_value=return_value and deep, side_effect=side_effect and deep)

    def _get_child_mock(self, /, **kwargs: Any) -> Any:
        cls = next(base for base in type(self).__mro__[1:] if base is not _Awaited)
        if not issubclass(cls, Mock):
            cls = MagicMock if issubclass(cls, _Magic) else Mock
        return cls(**kwargs)

    def _adopt(self, child: Any, step: str) -> Any:
        if is_mock(child) and child._mock.parent is None and not child._mock.name:
            if all(ancestor is not child for ancestor, _ in self._lineage()):
                child._mock.parent, child._mock.step = self, step
        return child

    def _lineage(self) -> list[tuple[Any, str]]:
        """Return this mock and its ancestors, each with the path from it to this one."""
        line = [(self, "")]
        while (state := line[-1][0]._mock).parent is not None:
            line.append((state.parent, join(state.step, line[-1][1])))
        return line

    def _full_name(self) -> str:
        root, path = self._lineage()[-1]
        return join(root._mock.name or "mock", path)

    def _spawn(self, step: str, wraps: Any = None) -> Any:
        state = self._mock
        if state.sealed:
            raise AttributeError(join(self._full_name(), "return_value" if step == "()" else step))
        if state.make_child and (child := state.make_child(step)) is not None:
            return self._adopt(child, step)
        model = inspect.getattr_static(state.spec, step, None)
        if step in _ASYNC_SPECIALS or inspect.iscoroutinefunction(getattr(model, "__func__", model)):
            return self._adopt(AsyncMock(wraps=wraps), step)
        synchronous = isinstance(self, _Awaited) and (step in _MAGIC or step in (state.names or ()))
        return self._adopt((MagicMock if synchronous else self._get_child_mock)(wraps=wraps), step)

    @property
    def return_value(self) -> Any:
        if self._mock.result is DEFAULT and self._mock.wraps is None:
            self._mock.result = self._spawn("()")
        return self._mock.result

    @return_value.setter
    def return_value(self, value: Any) -> None:
        self._mock.result = self._adopt(value, "()")

    @property
    def side_effect(self) -> Any:
        return self._mock.side_effect

    @side_effect.setter
    def side_effect(self, value: Any) -> None:
        is_series = hasattr(value, "__iter__") and not (callable(value) or _is_exception(value))
        self._mock.side_effect = iter(value) if is_series else value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        spec = self._mock.spec
        return type(self) if spec is None else spec if isinstance(spec, type) else type(spec)

    def __getattr__(self, name: str) -> Any:
        if name == "_mock":
            raise AttributeError(name)
        state = self._mock
        if state.names is not None and (name in _SETTABLE or name not in state.names and name not in state.children):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if name not in state.children:
            if name.startswith("__") and name.endswith("__"):
                raise AttributeError(name)
            typo = name.startswith(("assert", "assret", "asert", "aseert", "assrt")) or hasattr(Mock, "assert_" + name)
            if typo and not state.unsafe and state.names is None:
                raise AttributeError(
                    f"{name!r} is not a valid assertion. Use a spec for the mock if {name!r} is meant to be an attribute."
                )
            state.children[name] = self._spawn(name, None if state.wraps is None else getattr(state.wraps, name))
        if state.children[name] is _DELETED:
            raise AttributeError(name)
        return state.children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        state = self._mock
        if name in vars(self) or name in ("return_value", "side_effect"):
            return object.__setattr__(self, name, value)
        if name in _FORBIDDEN:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        if state.names is not None and name not in state.names and (state.strict or name in _SETTABLE):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if state.sealed and not hasattr(self, name):
            raise AttributeError(f"Cannot set {self._full_name()}.{name}")
        if name == "__class__":
            state.spec = value
        elif name in _SETTABLE:
            state.children[name] = self._adopt(value, name)
            setattr(type(self), name, value if is_mock(value) else lambda self, /, *a, **k: value(self, *a, **k))
        elif hasattr(type(self), name):
            object.__setattr__(self, name, value)
        else:
            state.children[name] = self._adopt(value, name)

    def __delattr__(self, name: str) -> None:
        if self._mock.children.get(name) is _DELETED:
            raise AttributeError(name)
        if name in _SETTABLE and name in vars(type(self)):
            delattr(type(self), name)
        vars(self).pop(name, None)
        self._mock.children[name] = _DELETED

    def __dir__(self) -> list[str]:
        own = [n for n in object.__dir__(self) if not (n.startswith("_") and sys.modules["unittest.mock"].FILTER_DIR)]
        children = [name for name, child in self._mock.children.items() if child is not _DELETED]
        return sorted({*own, *children, *(self._mock.names or ())})

    def __repr__(self) -> str:
        name, state = self._full_name(), self._mock
        named = "" if name == "mock" else f" name={name!r}"
        spec = "" if state.spec is None else f" spec{'_set' * state.strict}={self.__class__.__name__!r}"
        return f"<{type(self).__name__}{named}{spec} id='{id(self)}'>"

    def assert_called(self) -> None:
        _Log(self, "call").expect(self.call_count > 0, "have been {}")

    def assert_called_once(self) -> None:
        _Log(self, "call").expect(self.call_count == 1, "have been {} once")

    def assert_not_called(self) -> None:
        _Log(self, "call").expect(self.call_count == 0, "not have been {}")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        _Log(self, "call").last_was(args, kwargs)

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        _Log(self, "call").expect(self.call_count == 1, "be {} once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        _Log(self, "call").includes(args, kwargs)

    def assert_has_calls(self, calls: Iterable[Any], any_order: bool = False) -> None:
        _Log(self, "call").includes_all(calls, any_order)


class Mock(NonCallableMock):
    """A mock that can be called. side_effect, return_value and wraps decide the result, in that order."""

    def __init__(
        self, /, spec: Any = None, side_effect: Any = None, return_value: Any = DEFAULT, *args: Any, **kwargs: Any
    ) -> None:
        super().__init__(spec, *args, side_effect=side_effect, return_value=return_value, **kwargs)

    def _note(self, noun: str, args: Any, kwargs: Any) -> None:
        use = vars(self)[noun + "_args"] = _Call((args, kwargs), two=True)
        vars(self)[noun + "_args_list"].append(use)
        vars(self)[noun + "_count"] += 1

    def _record(self, args: Any, kwargs: Any) -> None:
        if self._mock.checks_calls and self._mock.signature:
            self._mock.signature.bind(*args, **kwargs)
        self.called = True
        self._note("call", args, kwargs)
        for mock, path in self._lineage():
            mock.mock_calls.append(_Call((path, args, kwargs)))
            if path and "(" not in path and not path.endswith("__"):
                mock.method_calls.append(mock.mock_calls[-1])

    def _effect(self, args: Any, kwargs: Any) -> Any:
        effect = self.side_effect
        if effect is None:
            return DEFAULT
        if callable(effect) and not _is_exception(effect):
            return effect(*args, **kwargs)
        result = effect if _is_exception(effect) else next(effect)
        if _is_exception(result):
            raise result
        return result

    def _usual_result(self, args: Any, kwargs: Any) -> Any:
        result = self.return_value
        return self._mock.wraps(*args, **kwargs) if result is DEFAULT else result

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._record(args, kwargs)
        result = self._effect(args, kwargs)
        return self._usual_result(args, kwargs) if result is DEFAULT else result


class _Awaited(Mock):
    """Makes a call return a coroutine, which produces the result."""

    def _forget_uses(self) -> None:
        super()._forget_uses()
        vars(self).update(await_count=0, await_args=None, await_args_list=CallList())
        vars(self).setdefault("__name__", "AsyncMock")
        inspect.markcoroutinefunction(type(self))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        self._record(args, kwargs)
        return self._awaited(args, kwargs)

    async def _awaited(self, args: Any, kwargs: Any) -> Any:
        self._note("await", args, kwargs)
        try:
            result, source = self._effect(args, kwargs), self.side_effect
        except StopIteration:
            raise StopAsyncIteration from None
        result = await result if inspect.iscoroutinefunction(source) else result
        if result is not DEFAULT:
            return result
        wrapped = self._mock.result is DEFAULT and inspect.iscoroutinefunction(self._mock.wraps)
        return await self._usual_result(args, kwargs) if wrapped else self._usual_result(args, kwargs)

    def assert_awaited(self) -> None:
        _Log(self, "await").expect(self.await_count > 0, "have been {}")

    def assert_awaited_once(self) -> None:
        _Log(self, "await").expect(self.await_count == 1, "have been {} once")

    def assert_not_awaited(self) -> None:
        _Log(self, "await").expect(self.await_count == 0, "not have been {}")

    def assert_awaited_with(self, /, *args: Any, **kwargs: Any) -> None:
        _Log(self, "await").last_was(args, kwargs)

    def assert_awaited_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: Any, **kwargs: Any) -> None:
        _Log(self, "await").includes(args, kwargs)

    def assert_has_awaits(self, calls: Iterable[Any], any_order: bool = False) -> None:
        _Log(self, "await").includes_all(calls, any_order)


async def _iterate(items: Iterable[Any]) -> Any:
    for item in items:
        yield item


class _LazySpecial:
    """Becomes the mock of a special method when first used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, owner: Any, cls: type | None = None) -> Any:
        if owner is None:
            return self
        name, sealed, owner._mock.sealed = self.name, owner._mock.sealed, False
        method = owner._spawn(name)
        owner._mock.sealed = sealed
        setattr(owner, name, method)
        if name in ("__hash__", "__str__", "__sizeof__"):
            method.return_value = getattr(object, name)(owner)
        elif name == "__fspath__":
            method.return_value = f"{type(owner).__name__}/{owner._full_name()}/{id(owner)}"
        elif name in ("__eq__", "__ne__"):
            same = name == "__eq__"
            method.side_effect = lambda other: (
                DEFAULT if method._mock.result is not DEFAULT else same if other is owner else NotImplemented
            )
        elif name in ("__iter__", "__aiter__"):
            wrap = iter if name == "__iter__" else _iterate
            method.side_effect = lambda: wrap(() if method._mock.result is DEFAULT else method._mock.result)
        else:
            method.return_value = _MAGIC[name]
        return method


class _Magic(NonCallableMock):
    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        super().mock_add_spec(spec, spec_set)
        cls, allowed = type(self), self._mock.names
        for name in _MAGIC:
            if allowed is None or name in allowed:
                setattr(cls, name, vars(cls).get(name) or _LazySpecial(name))
            elif name in vars(cls):
                delattr(cls, name)


class NonCallableMagicMock(_Magic):
    """A MagicMock that cannot be called."""


class MagicMock(_Magic, Mock):
    """A Mock that also supports operators, iteration, with statements and the like."""


class AsyncMock(_Magic, _Awaited):
    """A MagicMock that stands in for a coroutine function."""


class PropertyMock(Mock):
    """Set on a class, it is called with no argument on each read and with the value on each write."""

    def _get_child_mock(self, /, **kwargs: Any) -> Any:
        return MagicMock(**kwargs)

    def __get__(self, obj: object, obj_type: type | None = None) -> Any:
        return self()

    def __set__(self, obj: object, val: object) -> None:
        self(val)


class ThreadingMock(MagicMock):
    """A MagicMock that can wait for a call from another thread."""

    DEFAULT_TIMEOUT: float | None = None

    def __init__(self, /, *args: Any, timeout: Any = DEFAULT, **kwargs: Any) -> None:
        import threading

        vars(self).update(
            _changed=threading.Condition(), _timeout=self.DEFAULT_TIMEOUT if timeout is DEFAULT else timeout
        )
        super().__init__(*args, **kwargs)

    def _get_child_mock(self, /, **kwargs: Any) -> Any:
        return super()._get_child_mock(timeout=self._timeout, **kwargs)

    def _record(self, args: Any, kwargs: Any) -> None:
        with self._changed:
            super()._record(args, kwargs)
            self._changed.notify_all()

    def wait_until_called(self, *, timeout: Any = DEFAULT) -> None:
        timeout = self._timeout if timeout is DEFAULT else timeout
        with self._changed:
            if not self._changed.wait_for(lambda: self.called, timeout):
                raise AssertionError(f"{self._full_name()} was not called before timeout({timeout}).")

    def wait_until_any_call_with(self, /, *args: Any, **kwargs: Any) -> None:
        with self._changed:
            self._changed.wait_for(lambda: (args, kwargs) in self.call_args_list, self._timeout)
        self.assert_any_call(*args, **kwargs)


def seal(mock: Any) -> None:
    """Stop a mock and its children from making new attributes."""
    mock._mock.sealed = True
    for child in *mock._mock.children.values(), mock._mock.result:
        if is_mock(child) and child._mock.parent is mock and child._mock.spec is None:
            seal(child)
