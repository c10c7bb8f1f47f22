"""Parse command lines: declare the arguments, and get conversion, checks and help."""

import sys as _sys  # noqa: F401  (tests patch argparse._sys.exit)

from . import _actions
from ._actions import *  # noqa: F403
from ._format import (
    ArgumentDefaultsHelpFormatter,
    HelpFormatter,
    MetavarTypeHelpFormatter,
    RawDescriptionHelpFormatter,
    RawTextHelpFormatter,
)
from ._groups import _ActionsContainer, _ArgumentGroup, _identity, _MutuallyExclusiveGroup  # noqa: F401
from ._parser import ArgumentParser

__version__ = "1.1"
__all__ = ["ArgumentParser", "HelpFormatter", "ArgumentDefaultsHelpFormatter", "RawDescriptionHelpFormatter"]
__all__ += ["RawTextHelpFormatter", "MetavarTypeHelpFormatter"]
__all__ += [name for name in _actions.__all__ if not name.startswith("_")]
