"""Look inside live objects: their kinds, members, signatures, source and frames."""

from . import _frames, _kinds, _members, _signature, _source
from ._frames import *  # noqa: F403
from ._kinds import *  # noqa: F403
from ._members import *  # noqa: F403
from ._members import _sentinel  # noqa: F401
from ._signature import *  # noqa: F403
from ._signature import _empty, _ParameterKind  # noqa: F401
from ._source import *  # noqa: F403

__all__ = [*_frames.__all__, *_kinds.__all__, *_members.__all__, *_signature.__all__, *_source.__all__]
__all__.append("get_annotations")


def __getattr__(name: str) -> object:
    if name != "get_annotations":
        raise AttributeError(f"module 'inspect' has no attribute {name!r}")
    from annotationlib import get_annotations

    return get_annotations
