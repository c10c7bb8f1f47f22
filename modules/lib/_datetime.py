"""The name of CPython's accelerator for datetime, which some scripts import directly."""

from datetime import *  # noqa: F403
