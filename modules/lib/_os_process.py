"""The seldom used parts of module os that start and schedule processes. It loads them on first use."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import os
import posix
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__name__ = "os"  # the __module__ of what follows

sysconf_names, pathconf_names, confstr_names = posix._configuration_names()

POSIX_SPAWN_OPEN, POSIX_SPAWN_CLOSE, POSIX_SPAWN_DUP2 = range(3)
_ACTIONS = {POSIX_SPAWN_OPEN: ("An open", 5), POSIX_SPAWN_CLOSE: ("A close", 2), POSIX_SPAWN_DUP2: ("A dup2", 3)}


class sched_param(tuple[int]):
    """The parameters of a scheduling policy."""

    __slots__ = ()
    __match_args__ = ("sched_priority",)

    def __new__(cls, sched_priority: int) -> sched_param:
        return super().__new__(cls, (sched_priority,))

    def __getnewargs__(self) -> tuple[int]:
        return (self[0],)

    def __repr__(self) -> str:
        return f"posix.sched_param(sched_priority={self[0]!r})"

    @property
    def sched_priority(self) -> int:
        return self[0]


def sched_getparam(pid: int, /) -> sched_param:
    return sched_param(posix._sched_getpriority(pid))


def sched_setscheduler(pid: int, policy: int, param: sched_param, /) -> None:
    if not isinstance(param, sched_param):
        raise TypeError("must have a sched_param object")
    posix._sched_setscheduler(pid, policy, param.sched_priority)


def sched_setparam(pid: int, param: sched_param, /) -> None:
    sched_setscheduler(pid, posix.sched_getscheduler(pid), param)


def _inherited(fd: int) -> int:
    try:
        return fd if posix.get_inheritable(fd) else -1
    except OSError:
        return -1


def _child_descriptors(actions: Iterable[Any], opened: list[int]) -> list[int]:
    """Act out the file actions. Return the descriptor of this process, or -1, that each of the child's is to be."""
    changed: dict[int, int] = {}
    for action in actions:
        if not isinstance(action, tuple) or not action:
            raise TypeError("Each file_actions element must be a non-empty tuple")
        if action[0] not in _ACTIONS:
            raise TypeError("Unknown file_actions identifier")
        title, size = _ACTIONS[action[0]]
        if len(action) != size:
            raise TypeError(f"{title} file_action tuple must have {size} elements")
        fd = index(action[1])
        if action[0] == POSIX_SPAWN_OPEN:
            opened.append(posix.open(*action[2:]))
            changed[fd] = opened[-1]
        elif action[0] == POSIX_SPAWN_CLOSE:
            changed[fd] = -1
        else:
            changed[action[2]] = changed.get(fd, fd)
    return [changed[fd] if fd in changed else _inherited(fd) for fd in range(max(changed, default=2) + 1)]


def posix_spawn(
    path: Any, argv: Any, env: Any, /, *, file_actions: Any = (), setpgroup: int | None = None, resetids: bool = False,
    setsid: bool = False, setsigmask: Any = (), setsigdef: Any = (), scheduler: Any = None,
) -> int:  # fmt: skip
    """Start a program, and return its process ID."""
    os._check_argv("posix_spawn", argv)
    for option, value in ("setsigmask", setsigmask), ("setsigdef", setsigdef), ("scheduler", scheduler):
        if value:
            raise NotImplementedError(f"posix_spawn: {option} unavailable on this platform")
    ids = {"uid": posix.getuid(), "gid": posix.getgid()} if resetids else {}
    opened: list[int] = []
    try:
        fds = _child_descriptors(file_actions or (), opened)
        group = -1 if setpgroup is None else setpgroup
        return posix._spawn(path, argv, os._environment(env), fds, new_session=setsid, process_group=group, **ids)
    finally:
        for fd in opened:
            posix.close(fd)


def posix_spawnp(path: Any, argv: Any, env: Any, /, **options: Any) -> int:
    """Do posix_spawn with a program that is looked for on the PATH."""
    return os._on_path(lambda program: posix_spawn(program, argv, env, **options), path, None)
