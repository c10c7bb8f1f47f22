"""The name of CPython's accelerator for bisect, which some scripts import directly."""

from bisect import *  # noqa: F403
