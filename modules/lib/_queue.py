"""The name of CPython's accelerator for queue."""

from queue import Empty, SimpleQueue

__all__ = ["Empty", "SimpleQueue"]
