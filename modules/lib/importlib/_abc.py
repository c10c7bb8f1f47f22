"""The base class of loaders, which importlib.abc exports."""

from abc import ABCMeta

from ._bootstrap import _load_module_shim

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Loader(metaclass=ABCMeta):
    """Makes a module from its spec. A subclass defines exec_module."""

    def create_module(self, spec: Any) -> Any:
        """Return a new module, or None for the default kind."""

    def load_module(self, fullname: str) -> Any:
        if not hasattr(self, "exec_module"):
            raise ImportError
        return _load_module_shim(self, fullname)
