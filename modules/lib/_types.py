"""The name of the module in which CPython keeps the built-in types that types exports."""

from _builtin_types import *  # noqa: F403
