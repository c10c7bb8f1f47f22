"""The name under which CPython keeps a second implementation of io. krait has one."""

from io import *  # noqa: F403
