"""The name of CPython's accelerator for operator, which some scripts import directly."""

from operator import *  # noqa: F403
from operator import _compare_digest as _compare_digest  # type: ignore[attr-defined]
