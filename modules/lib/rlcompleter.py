"""Completion of names and attributes at a prompt."""

from __future__ import annotations

import builtins
import keyword
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["Completer"]


def _complete(text: str, namespace: dict[str, Any]) -> list[str]:
    """Return the dotted names that text could become. Private ones need their underscore."""
    owner, dot, start = text.rpartition(".")
    try:
        names = dir(eval(owner, namespace)) if dot else [*keyword.kwlist, *namespace, *vars(builtins)]
    except Exception:
        return []
    return sorted({owner + dot + name for name in names if name.startswith(start) and (start or name[:1] != "_")})


class Completer:
    """Completes in a namespace, by default that of __main__."""

    def __init__(self, namespace: dict[str, Any] | None = None) -> None:
        self.namespace = vars(sys.modules["__main__"]) if namespace is None else namespace

    def global_matches(self, text: str) -> list[str]:
        return _complete(text, self.namespace)

    attr_matches = global_matches

    def complete(self, text: str, state: int) -> str | None:
        """Return the completion numbered state, or None after the last."""
        matches = self.global_matches(text)
        return matches[state] if state < len(matches) else None
