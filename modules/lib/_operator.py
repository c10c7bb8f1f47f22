"""The name of CPython's accelerator for operator, which some scripts import directly."""

from operator import *  # noqa: F403

from _hashlib import compare_digest

_compare_digest = compare_digest
