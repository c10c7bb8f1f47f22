"""CPython's other name for importlib._bootstrap, under which packaging tools look for its loaders."""

import sys
from importlib import _bootstrap

sys.modules[__name__] = _bootstrap
