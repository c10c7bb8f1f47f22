"""Parallel processes. The submodules are borrowed from CPython.

Go cannot fork, so every start method starts a new interpreter, as "spawn" does.
"""

from __future__ import annotations

import sys

from . import context

_contexts = context._concrete_contexts  # type: ignore[attr-defined]
_contexts.update(dict.fromkeys(_contexts, _contexts["spawn"]))
_default = context._default_context  # type: ignore[attr-defined]
_default._default_context = _contexts["spawn"]

__all__ = [name for name in dir(_default) if name[0] != "_"]  # noqa: PLE0605
globals().update({name: getattr(_default, name) for name in __all__})

SUBDEBUG, SUBWARNING = 5, 25

# What a child pickles refers to the main module by this name.
if "__main__" in sys.modules:
    sys.modules["__mp_main__"] = sys.modules["__main__"]
