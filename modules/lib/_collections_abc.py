"""The name under which CPython's own modules import collections.abc."""

import sys
from collections import abc

sys.modules[__name__] = abc
