"""Issue warnings, and choose which are shown, ignored or raised."""

import sys

import _py_warnings
from _py_warnings import *  # noqa: F403
from _py_warnings import (  # noqa: F401
    WarningMessage,
    __all__,
    _DEPRECATED_MSG,
    _deprecated,
    _filters_mutated,
    _formatwarnmsg,
    _get_filters,
    _getaction,
    _getcategory,
    _OptionError,
    _plain_showwarning,
    _set_module,
    _setoption,
    _showwarnmsg,
    _showwarnmsg_impl,
    _use_context,
    _warn_unawaited_coroutine,
    defaultaction,
    filters,
    onceregistry,
)

_set_module(sys.modules[__name__])
_py_warnings._apply_options(sys.warnoptions)
