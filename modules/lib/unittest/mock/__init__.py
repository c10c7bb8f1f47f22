"""Stand-in objects that record how they are used, and ways to put them in place."""

from ._autospec import create_autospec, mock_open
from ._calls import ANY, DEFAULT, _Call, call, sentinel  # noqa: F401
from ._calls import CallList as _CallList  # noqa: F401
from ._mocks import (
    AsyncMock, InvalidSpecError, MagicMock, Mock, NonCallableMagicMock, NonCallableMock, PropertyMock,
    ThreadingMock, seal,
)  # fmt: skip
from ._patch import patch

__all__ = [
    "Mock", "MagicMock", "patch", "sentinel", "DEFAULT", "ANY", "call", "create_autospec", "AsyncMock",
    "ThreadingMock", "FILTER_DIR", "NonCallableMock", "NonCallableMagicMock", "mock_open", "PropertyMock",
    "seal", "InvalidSpecError",
]  # fmt: skip

FILTER_DIR = True  # whether dir() of a mock leaves out its private names
