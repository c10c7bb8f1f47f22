"""Run other programs and talk to them through pipes."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import errno
import os
import posix
import select
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Self
del TYPE_CHECKING

__all__ = [
    "CalledProcessError", "CompletedProcess", "DEVNULL", "PIPE", "Popen", "STDOUT", "SubprocessError", "TimeoutExpired",
    "call", "check_call", "check_output", "getoutput", "getstatusoutput", "run",
]  # fmt: skip

PIPE, STDOUT, DEVNULL = -1, -2, -3
_SIGKILL, _SIGTERM = 9, 15
_USE_VFORK = True  # a borrowed multiprocessing reads this
_active: list[Popen] = []  # those that were dropped while their process ran


class SubprocessError(Exception):
    """The base of this module's exceptions."""


class _Failure(SubprocessError):
    def __init__(self, cmd: Any, output: Any, stderr: Any) -> None:
        self.cmd, self.output, self.stderr = cmd, output, stderr

    stdout = property(lambda self: self.output, lambda self, value: setattr(self, "output", value))


class CalledProcessError(_Failure):
    """A process ended with a status other than 0."""

    def __init__(self, returncode: int, cmd: Any, output: Any = None, stderr: Any = None) -> None:
        super().__init__(cmd, output, stderr)
        self.returncode = returncode

    def __str__(self) -> str:
        if not (isinstance(self.returncode, int) and self.returncode < 0):
            return f"Command '{self.cmd}' returned non-zero exit status {self.returncode}."
        from signal import Signals

        number = -self.returncode
        return f"Command '{self.cmd}' died with {repr(Signals(number)) if number in Signals else f'unknown signal {number}'}."


class TimeoutExpired(_Failure):
    """A process took too long."""

    def __init__(self, cmd: Any, timeout: float, output: Any = None, stderr: Any = None) -> None:
        super().__init__(cmd, output, stderr)
        self.timeout = timeout

    def __str__(self) -> str:
        return f"Command '{self.cmd}' timed out after {self.timeout} seconds"


class CompletedProcess:
    """What run returns."""

    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    def __init__(self, args: Any, returncode: int, stdout: Any = None, stderr: Any = None) -> None:
        self.args, self.returncode, self.stdout, self.stderr = args, returncode, stdout, stderr

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in vars(self).items() if value is not None]
        return f"{type(self).__name__}({', '.join(fields)})"

    def check_returncode(self) -> None:
        if self.returncode:
            raise CalledProcessError(self.returncode, self.args, self.stdout, self.stderr)


def _identity(who: Any, module: str, function: str) -> int:
    """Return the number of a user or a group, or -1 for None."""
    if isinstance(who, str):
        return getattr(__import__(module), function)(who)[2]
    if not isinstance(who, int | None):
        raise TypeError(f"{'User' if module == 'pwd' else 'Group'} must be a string or an integer, not {type(who)}")
    if who is not None and who < 0:
        raise ValueError(f"{'User' if module == 'pwd' else 'Group'} ID cannot be negative, got {who}")
    if who is not None and who >= 1 << 32:
        raise OverflowError(f"{'uid' if module == 'pwd' else 'gid'} is greater than maximum")
    return -1 if who is None else who


def _descriptor_table(standard: list[int], others: Iterable[int], close_rest: bool) -> list[int]:
    """Return what posix._spawn needs for the child to have the given descriptors."""
    kept = set(others)
    inherited = [int(name) for name in os.listdir("/dev/fd")] if close_rest and os.path.isdir("/dev/fd") else []
    table = standard + [fd if fd in kept else -1 for fd in range(3, max([2, *kept, *inherited]) + 1)]
    return table if close_rest or kept else standard


class Popen:
    """A child process."""

    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    def __init__(
        self, args: Any, bufsize: int | None = -1, executable: Any = None, stdin: Any = None, stdout: Any = None,
        stderr: Any = None, preexec_fn: Any = None, close_fds: bool = True, shell: bool = False, cwd: Any = None,
        env: Mapping[Any, Any] | None = None, universal_newlines: bool | None = None, startupinfo: Any = None,
        creationflags: int = 0, restore_signals: bool = True, start_new_session: bool = False,
        pass_fds: Iterable[int] = (), *, user: Any = None, group: Any = None, extra_groups: Iterable[Any] | None = None,
        encoding: str | None = None, errors: str | None = None, text: bool | None = None, umask: int = -1,
        pipesize: int = -1, process_group: int | None = None,
    ) -> None:  # fmt: skip
        if startupinfo is not None or creationflags:
            raise ValueError(
                f"{'creationflags' if creationflags else 'startupinfo'} is only supported on Windows platforms"
            )
        if preexec_fn is os.setsid:
            start_new_session = True
        elif preexec_fn is not None:
            raise NotImplementedError(
                "preexec_fn needs fork, which krait lacks; use start_new_session or process_group"
            )
        if not isinstance(bufsize, int | None):
            raise TypeError("bufsize must be an integer")
        if not isinstance(pipesize, int | None):
            raise TypeError("pipesize must be an integer")
        if None not in (text, universal_newlines) and bool(text) != bool(universal_newlines):
            raise SubprocessError("Cannot disambiguate when both text and universal_newlines are supplied but different. Pass one or the other.")
        if isinstance(extra_groups, str):
            raise ValueError("Groups must be a list, not a string")
        if pass_fds and not close_fds:
            import warnings

            warnings.warn("pass_fds overriding close_fds.", RuntimeWarning)
            close_fds = True
        _cleanup()
        self.pipesize = -1 if pipesize is None else pipesize
        self.args, self.encoding, self.errors = args, encoding, errors
        self.text_mode = bool(text or universal_newlines or encoding or errors)
        self.returncode: Any = None
        self._unsent: Any = None
        self._received: dict[Any, bytearray] = {}

        argv = [args] if isinstance(args, (str, bytes)) or hasattr(args, "__fspath__") else list(args)
        if shell and hasattr(args, "__fspath__"):
            raise TypeError("path-like args is not allowed when shell is true")
        if shell:
            argv = [executable or "/bin/sh", "-c", *argv]
        options = {
            "cwd": cwd, "new_session": start_new_session, "process_group": -1 if process_group is None else process_group,
            "uid": _identity(user, "pwd", "getpwnam"), "gid": _identity(group, "grp", "getgrnam"),
            "groups": extra_groups and [_identity(extra, "grp", "getgrnam") for extra in extra_groups],
        }  # fmt: skip
        self.stdin: Any = None
        self.stdout: Any = None
        self.stderr: Any = None
        lent: list[int] = []
        old_umask = os.umask(umask) if umask >= 0 else -1
        try:
            standard: list[int] = []
            for name, target in ("stdin", stdin), ("stdout", stdout), ("stderr", stderr):
                standard.append(self._connect(name, target, standard, lent, -1 if bufsize is None else bufsize))
            table, environment = _descriptor_table(standard, pass_fds, close_fds), os._environment(env)
            if cwd is not None:
                os.stat(os.path.join(cwd, os.fspath(cwd)[:0]) if os.path.exists(cwd) else cwd)
            start = lambda program: posix._spawn(program, argv, environment, table, **options)  # noqa: E731
            self.pid: int = os._on_path(start, executable or argv[0], env)
        except BaseException:
            self._close_pipes()
            raise
        finally:
            for fd in lent:
                os.close(fd)
            if old_umask >= 0:
                os.umask(old_umask)

    def _connect(self, name: str, target: Any, earlier: list[int], lent: list[int], bufsize: int) -> int:
        """Return the descriptor that the child gets as a standard stream. Those made for it are added to lent."""
        if target == PIPE:
            theirs, ours = os.pipe()[:: 1 if name == "stdin" else -1]
            lent.append(theirs)
            if self.pipesize > 0 and sys.platform == "linux":
                import fcntl

                fcntl.fcntl(ours, fcntl.F_SETPIPE_SZ, self.pipesize)
            mode = "w" if name == "stdin" else "r"
            if self.text_mode:
                pipe: Any = open(ours, mode, bufsize or -1, self.encoding, self.errors)
                pipe.reconfigure(write_through=True, line_buffering=bufsize in (0, 1))
            else:
                pipe = open(ours, mode + "b", -1 if bufsize == 1 else bufsize)
            setattr(self, name, pipe)
        elif target == DEVNULL:
            lent.append(os.open(os.devnull, os.O_RDWR))
        elif target == STDOUT:
            if name != "stderr":
                raise ValueError("STDOUT can only be used for stderr")
            return earlier[1]
        else:
            return len(earlier) if target is None else target if isinstance(target, int) else target.fileno()
        return lent[-1]

    universal_newlines = property(lambda self: self.text_mode, lambda self, on: setattr(self, "text_mode", bool(on)))

    def __del__(self) -> None:
        if "pid" in vars(self) and self.poll() is None:
            _active.append(self)

    def __repr__(self) -> str:
        text = f"<{type(self).__name__}: returncode: {self.returncode} args: {self.args!r}>"
        return text if len(text) <= 80 else text[:76] + "...>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exc_type: type[BaseException] | None, *rest: object) -> None:
        try:
            self._close_pipes()
        finally:
            if exc_type is not KeyboardInterrupt:
                self.wait()

    def _close_pipes(self) -> None:
        for pipe in filter(None, (self.stdout, self.stderr, self.stdin)):
            pipe.close()

    def _reap(self, options: int) -> Any:
        if self.returncode is None:
            try:
                pid, status = os.waitpid(self.pid, options)
            except ChildProcessError:  # another thread got there first
                pid, status = self.returncode is None, 0
            if pid:
                self.returncode = os.waitstatus_to_exitcode(status)
        return self.returncode

    def poll(self) -> int | None:
        """Return the status, or None if the process still runs."""
        return self._reap(os.WNOHANG)

    def wait(self, timeout: float | None = None) -> int:
        """Wait for the process to end and return its status."""
        return self._wait(timeout, time.monotonic())

    def _wait(self, timeout: float | None, start: float) -> int:
        while self._reap(0 if timeout is None else os.WNOHANG) is None and timeout is not None:
            spent = time.monotonic() - start
            if spent >= timeout:
                raise TimeoutExpired(self.args, timeout)
            time.sleep(min(spent / 8 + 0.0005, 0.02, timeout - spent))
        return self.returncode

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, Any]:
        """Send input, read both outputs to their end, and wait for the process."""
        start = time.monotonic()
        if self._unsent is None:
            if self.text_mode and input and self.stdin:
                input = input.encode(self.stdin.encoding, self.stdin.errors)
            self._unsent = memoryview(input or b"").cast("B")
            self._received = {pipe: bytearray() for pipe in (self.stdout, self.stderr) if pipe}
            for pipe, data in self._received.items():
                data += self._read_ahead(pipe)
        elif input:
            raise ValueError("Cannot send input after starting communication")
        while pipes := {p.fileno(): p for p in (self.stdin, *self._received) if p and not p.closed}:
            poller = select.poll()
            for fd, pipe in pipes.items():
                poller.register(fd, select.POLLOUT if pipe is self.stdin else select.POLLIN)
            left = None if timeout is None else 1000 * (start + timeout - time.monotonic())
            if timeout is not None and left is not None and left <= 0:
                partial = [bytes(self._received.get(pipe, b"")) or None for pipe in (self.stdout, self.stderr)]
                raise TimeoutExpired(self.args, timeout, *partial)
            for fd, _ in poller.poll(left):
                if pipes[fd] is self.stdin:
                    self._send_some()
                elif chunk := os.read(fd, 1 << 16):
                    self._received[pipes[fd]] += chunk
                else:
                    pipes[fd].close()
        self._wait(timeout, start)
        return self._output(self.stdout), self._output(self.stderr)

    def _read_ahead(self, pipe: Any) -> bytes:
        """Return what earlier reads have left in the buffer of a binary pipe."""
        if pipe.closed or not hasattr(pipe, "read1"):
            return b""
        os.set_blocking(pipe.fileno(), False)
        try:
            return pipe.read1()
        finally:
            os.set_blocking(pipe.fileno(), True)

    def _send_some(self) -> None:
        try:
            self.stdin.flush()
            if self._unsent:
                self._unsent = self._unsent[os.write(self.stdin.fileno(), self._unsent[: select.PIPE_BUF]) :]
        except BrokenPipeError:
            self._unsent = b""
        try:
            if not self._unsent:
                self.stdin.close()
        except OSError as error:
            if error.errno != errno.EPIPE:
                raise

    def _output(self, pipe: Any) -> Any:
        if pipe is None:
            return None
        if not self.text_mode:
            return bytes(self._received[pipe])
        return self._received[pipe].decode(pipe.encoding, pipe.errors).replace("\r\n", "\n").replace("\r", "\n")

    def send_signal(self, sig: int) -> None:
        if self.poll() is None:
            try:
                os.kill(self.pid, sig)
            except ProcessLookupError:
                return  # it has ended meanwhile

    def terminate(self) -> None:
        self.send_signal(_SIGTERM)

    def kill(self) -> None:
        self.send_signal(_SIGKILL)


def run(
    *popenargs: Any, input: Any = None, capture_output: bool = False, timeout: float | None = None, check: bool = False,
    **kwargs: Any,
) -> CompletedProcess:  # fmt: skip
    """Run a program to its end."""
    if input is not None and kwargs.get("stdin") is not None:
        raise ValueError("stdin and input arguments may not both be used.")
    if capture_output and (kwargs.get("stdout"), kwargs.get("stderr")) != (None, None):
        raise ValueError("stdout and stderr arguments may not be used with capture_output.")
    kwargs |= dict.fromkeys(["stdin"] * (input is not None) + ["stdout", "stderr"] * bool(capture_output), PIPE)
    with Popen(*popenargs, **kwargs) as process:
        try:
            outputs = process.communicate(input, timeout)
        except BaseException:
            process.kill()
            raise
    result = CompletedProcess(process.args, process.returncode, *outputs)
    if check:
        result.check_returncode()
    return result


def call(*popenargs: Any, timeout: float | None = None, **kwargs: Any) -> int:
    """Run a program and return its status."""
    with Popen(*popenargs, **kwargs) as process:
        try:
            return process.wait(timeout)
        except BaseException:
            process.kill()
            raise


def check_call(*popenargs: Any, **kwargs: Any) -> int:
    """Run a program, and raise if it fails."""
    if status := call(*popenargs, **kwargs):
        raise CalledProcessError(status, kwargs["args"] if "args" in kwargs else popenargs[0])
    return 0


def check_output(*popenargs: Any, **kwargs: Any) -> Any:
    """Run a program and return its output, or raise if it fails."""
    for name in kwargs.keys() & {"stdout", "check"}:
        raise ValueError(f"{name} argument not allowed, it will be overridden.")
    if kwargs.get("input", "") is None:
        kwargs["input"] = "" if any(map(kwargs.get, ("text", "universal_newlines", "encoding", "errors"))) else b""
    return run(*popenargs, stdout=PIPE, check=True, **kwargs).stdout


def getstatusoutput(cmd: str, *, encoding: str | None = None, errors: str | None = None) -> tuple[int, str]:
    """Run a command in the shell, and return its status and all its output."""
    result = run(cmd, stdout=PIPE, stderr=STDOUT, shell=True, text=True, encoding=encoding, errors=errors)
    return result.returncode, result.stdout.removesuffix("\n")


def getoutput(cmd: str, *, encoding: str | None = None, errors: str | None = None) -> str:
    return getstatusoutput(cmd, encoding=encoding, errors=errors)[1]


def list2cmdline(seq: Iterable[Any]) -> str:
    """Quote arguments as programs on Windows expect."""
    import re

    def quote(arg: str) -> str:
        arg = re.sub(r'(\\*)"', r'\1\1\\"', arg)
        return arg if re.fullmatch(r"[^ \t]+", arg) else '"' + re.sub(r"(\\+)\z", r"\1\1", arg) + '"'

    return " ".join(quote(os.fsdecode(arg)) for arg in seq)


def _optim_args_from_interpreter_flags() -> list[str]:
    return ["-" + "O" * sys.flags.optimize] if sys.flags.optimize else []


def _args_from_interpreter_flags() -> list[str]:
    """Return the options that start another interpreter with the settings of this one."""
    letters = {"B": "dont_write_bytecode", "E": "ignore_environment", "I": "isolated", "P": "safe_path", "S": "no_site"}
    options = [f"-{letter}" for letter, flag in letters.items() if getattr(sys.flags, flag)]
    options += [f"-W{option}" for option in sys.warnoptions]
    options += [f"-X{name}" if value is True else f"-X{name}={value}" for name, value in sys._xoptions.items()]
    return _optim_args_from_interpreter_flags() + options


def _cleanup() -> None:
    """Reap the children whose Popen was dropped while they ran."""
    _active[:] = [process for process in _active if process.poll() is None]
