"""The name of CPython's accelerator for collections, which some scripts import directly."""

from _collections_core import OrderedDict, _count_elements, _deque_iterator, _tuplegetter, defaultdict, deque

__all__ = ["OrderedDict", "_count_elements", "_deque_iterator", "_tuplegetter", "defaultdict", "deque"]
