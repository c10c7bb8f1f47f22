"""Variables whose values belong to the current context: a thread, or a task within one."""

from _contextvars import Context, ContextVar, Token, copy_context
from collections.abc import Mapping as _Mapping

__all__ = ("Context", "ContextVar", "Token", "copy_context")

_Mapping.register(Context)  # type: ignore[attr-defined]
