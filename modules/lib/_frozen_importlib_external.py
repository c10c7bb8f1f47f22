"""CPython's other name for importlib._bootstrap_external, under which packaging tools look for its loaders."""

import sys
from importlib import _bootstrap_external

sys.modules[__name__] = _bootstrap_external
