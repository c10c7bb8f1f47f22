"""Mocks modelled on real objects."""

import inspect
import io
from types import FunctionType, MethodDescriptorType, MethodType

from ._calls import DEFAULT
from ._mocks import AsyncMock, MagicMock, NonCallableMagicMock, dataclass_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"  # the __module__ of what follows

_METHODS = FunctionType, MethodDescriptorType


def create_autospec(
    spec: Any, spec_set: bool = False, instance: bool = False, *, unsafe: bool = False, **kwargs: Any
) -> Any:
    """Return a mock with the attributes and signatures of spec, at every depth."""
    instance = instance and isinstance(spec, type)
    spec = spec.__func__ if isinstance(spec, staticmethod) else spec
    spec = MethodType(spec.__func__, object) if isinstance(spec, classmethod) else spec
    if inspect.isdatadescriptor(spec) or spec is None:
        return (NonCallableMagicMock if spec is None else MagicMock)(**kwargs)
    is_callable = any("__call__" in vars(base) for base in spec.__mro__) if instance else callable(spec)
    cls = AsyncMock if inspect.iscoroutinefunction(spec) else MagicMock if is_callable else NonCallableMagicMock
    model = type(spec) if type(spec) in (list, tuple) else spec
    name, wraps = kwargs.pop("name", None), kwargs.pop("wraps", None)
    mock: Any = cls(**{"spec_set" if spec_set else "spec": model}, name=name, wraps=wraps, unsafe=unsafe)

    def make_child(step: str) -> Any:
        if step == "()":
            return create_autospec(spec, spec_set, True) if isinstance(spec, type) and not instance else None
        if isinstance(kind := dataclass_fields(spec).get(step), type) and (instance or not isinstance(spec, type)):
            return create_autospec(kind, spec_set, True)
        if step.startswith("__") or not hasattr(spec, step):
            return None
        value = getattr(spec, step)
        is_method = isinstance(spec, type) and isinstance(inspect.getattr_static(spec, step, None), _METHODS)
        return create_autospec(
            MethodType(value, spec) if is_method else value, spec_set, wraps=getattr(wraps, step, None)
        )

    mock._mock.make_child, mock._mock.checks_calls = make_child, True
    if instance:
        call = inspect.getattr_static(spec, "__call__", None)
        mock._mock.signature = inspect.signature(MethodType(call, spec)) if isinstance(call, FunctionType) else None
    if inspect.isroutine(spec) and mock._mock.signature:
        vars(mock)["__signature__"] = mock._mock.signature
    if isinstance(spec, FunctionType):
        type(mock).__get__ = lambda self, obj, cls=None: self if obj is None else MethodType(self, obj)
        vars(mock).update(__name__=spec.__name__, __qualname__=spec.__qualname__, mock=mock)
    mock.configure_mock(**kwargs)
    return mock


def mock_open(mock: Any = None, read_data: Any = "") -> Any:
    """Return a mock of open, whose file yields read_data afresh after each call."""
    mock = MagicMock(name="open", spec=open) if mock is None else mock
    handle = mock.return_value = MagicMock(spec=sorted({*dir(io.TextIOWrapper), *dir(io.BytesIO)}))
    content: list[Any] = [None]

    def rewind(*args: object, **kwargs: object) -> Any:
        content[0] = io.BytesIO(read_data) if isinstance(read_data, bytes) else io.StringIO(read_data)
        return DEFAULT

    def forward(name: str) -> None:
        method = getattr(handle, name)
        method.return_value = None
        method.side_effect = lambda *a: getattr(content[0], name)(*a) if method.return_value is None else DEFAULT

    for name in "read", "readline", "readlines", "__iter__", "__next__":
        forward(name)
    handle.__enter__.return_value, handle.write.return_value = handle, None
    handle.__exit__.side_effect = lambda *exc_info: handle.close() and None
    mock.side_effect = rewind
    rewind()
    return mock
