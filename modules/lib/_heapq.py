"""The name of CPython's accelerator for heapq, which some scripts import directly."""

from heapq import *  # noqa: F403
