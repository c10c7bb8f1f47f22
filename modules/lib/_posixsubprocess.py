"""The way in which a borrowed multiprocessing starts its workers."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import posix
from collections.abc import Sequence
from subprocess import _descriptor_table
from typing import Any


def fork_exec(
    argv: Sequence[Any],
    programs: Sequence[Any],
    close_fds: bool,
    pass_fds: Sequence[int],
    cwd: Any,
    env: Any,
    *rest: Any,
) -> int:
    """Start a program and return its process ID. A failure is raised here, not sent down the error pipe."""
    stdin, _, _, stdout, _, stderr, _, error_pipe, _, new_session = rest[:10]
    standard = [fd if given == -1 else given for fd, given in enumerate((stdin, stdout, stderr))]
    table = _descriptor_table(standard, set(pass_fds) - {error_pipe}, close_fds)
    return posix._spawn(programs[0], argv, env, table, cwd=cwd, new_session=new_session)
