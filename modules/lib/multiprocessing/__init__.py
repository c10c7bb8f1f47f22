"""Parallel processes. The public submodules are borrowed from CPython.

Go cannot fork, so every child is a new interpreter. Module _popen says how that
stands in for the start methods "fork" and "forkserver".
"""

import sys
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

context: Any = import_module(".context", __name__)


def _start(process: Any, method: str) -> Any:
    return import_module("._popen", __name__).Popen(process, method)


context.ForkProcess._Popen = staticmethod(lambda process: _start(process, "fork"))
context.ForkServerProcess._Popen = staticmethod(lambda process: _start(process, "forkserver"))
context.ForkServerContext._check_available = lambda self: None

_default = context._default_context
_default._default_context = context._concrete_contexts["spawn" if sys.platform == "darwin" else "forkserver"]

__all__ = [name for name in dir(_default) if name[0] != "_"]  # noqa: PLE0605
globals().update({name: getattr(_default, name) for name in __all__})

SUBDEBUG, SUBWARNING = 5, 25

# What a child pickles refers to the main module by this name.
if "__main__" in sys.modules:
    sys.modules["__mp_main__"] = sys.modules["__main__"]
