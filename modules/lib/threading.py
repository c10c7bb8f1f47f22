"""Threads, and the objects with which they wait for each other."""

from __future__ import annotations

import _thread
import sys
from _thread import TIMEOUT_MAX, RLock, get_ident, get_native_id, stack_size
from _thread import LockType as Lock
from _thread import _local as local
from time import monotonic as _time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "TIMEOUT_MAX", "Barrier", "BoundedSemaphore", "BrokenBarrierError", "Condition", "Event", "ExceptHookArgs",
    "Lock", "RLock", "Semaphore", "Thread", "ThreadError", "Timer", "active_count", "current_thread", "enumerate",
    "excepthook", "get_ident", "get_native_id", "getprofile", "gettrace", "local", "main_thread", "setprofile",
    "setprofile_all_threads", "settrace", "settrace_all_threads", "stack_size",
]  # fmt: skip

ThreadError = RuntimeError
_PyRLock = _CRLock = RLock  # the names of CPython's two implementations, which some packages ask for

_active: dict[int, Thread] = {}
_dangling = _active.values()  # what test frameworks look at for threads that were left running
_exit_functions: list[Callable[[], object]] = []
_hooks: dict[str, Any] = {"trace": None, "profile": None}
_numbers = iter(range(1, sys.maxsize))
_SHUTTING_DOWN = False
_HAVE_THREAD_NATIVE_ID = False  # a goroutine has no thread of its own


def _held_lock() -> Lock:
    lock = Lock()
    lock.acquire()
    return lock


def _wait_on(lock: Lock, timeout: float | None) -> bool:
    return lock.acquire(timeout=-1 if timeout is None else max(timeout, 0))


def _describe(obj: object, state: str) -> str:
    return f"<{type(obj).__module__}.{type(obj).__qualname__} at {id(obj):#x}: {state}>"


def _deprecated(name: str, function: Callable[..., Any], advice: str) -> Any:
    def old_spelling(*args: Any) -> Any:
        import warnings

        warnings.warn(f"{name}() is deprecated, {advice}", DeprecationWarning, 2)
        return function(*args)

    return old_spelling


class Condition:
    """A place where threads wait, with a lock released, until another notifies them."""

    def __init__(self, lock: Any = None) -> None:
        self._lock: Any = RLock() if lock is None else lock
        self.acquire, self.release = self._lock.acquire, self._lock.release
        self._waiters: list[Lock] = []

    def __enter__(self) -> Any:
        return self._lock.__enter__()

    def __exit__(self, *exc_info: Any) -> Any:
        return self._lock.__exit__(*exc_info)

    def __repr__(self) -> str:
        return f"<Condition({self._lock}, {len(self._waiters)})>"

    def _at_fork_reinit(self) -> None:
        self._lock._at_fork_reinit()
        self._waiters.clear()

    def locked(self) -> bool:
        return bool(self._lock.locked())

    def _is_owned(self) -> bool:
        return bool(getattr(self._lock, "_is_owned", self.locked)())

    def wait(self, timeout: float | None = None) -> bool:
        """Wait to be notified. Return False if the time ran out first."""
        if not self._is_owned():
            raise RuntimeError("cannot wait on un-acquired lock")
        turn = _held_lock()
        self._waiters.append(turn)
        reentrant = hasattr(self._lock, "_release_save")
        state = self._lock._release_save() if reentrant else self.release()
        try:
            _wait_on(turn, timeout)
        finally:
            if reentrant:
                self._lock._acquire_restore(state)
            else:
                self.acquire()
            if missed := turn in self._waiters:
                self._waiters.remove(turn)
        return not missed

    def wait_for(self, predicate: Callable[[], Any], timeout: float | None = None) -> Any:
        """Wait until predicate() is true or the time runs out, and return its last result."""
        deadline = None if timeout is None else _time() + timeout
        while not (result := predicate()):
            if deadline is not None and deadline <= _time():
                break
            self.wait(None if deadline is None else deadline - _time())
        return result

    def notify(self, n: int = 1) -> None:
        """Wake the n threads that have waited longest."""
        if not self._is_owned():
            raise RuntimeError("cannot notify on un-acquired lock")
        for _ in range(min(n, len(self._waiters))):
            self._waiters.pop(0).release()

    def notify_all(self) -> None:
        """Wake every waiting thread."""
        self.notify(len(self._waiters))

    notifyAll = _deprecated("notifyAll", notify_all, "use notify_all() instead")


class Semaphore:
    """A counter that acquire lowers, waiting while it is zero, and release raises."""

    _limit: float = float("inf")

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._value = value
        self._cond = Condition(Lock())

    def __repr__(self) -> str:
        return _describe(self, f"value={self._value}")

    def acquire(self, blocking: bool = True, timeout: float | None = None) -> bool:
        if timeout is not None and not blocking:
            raise ValueError("can't specify timeout for non-blocking acquire")
        with self._cond:
            available = bool(self._cond.wait_for(lambda: self._value, timeout if blocking else 0))
            self._value -= available
            return available

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        if n < 1:
            raise ValueError("n must be one or more")
        with self._cond:
            if self._value + n > self._limit:
                raise ValueError("Semaphore released too many times")
            self._value += n
            self._cond.notify(n)

    def __exit__(self, *exc_info: object) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that cannot rise above its initial value."""

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._limit = value

    def __repr__(self) -> str:
        return _describe(self, f"value={self._value}/{self._limit}")


class Event:
    """A flag that threads can wait for."""

    def __init__(self) -> None:
        self._flag = False
        self._cond = Condition(Lock())

    def __repr__(self) -> str:
        return _describe(self, "set" if self._flag else "unset")

    def is_set(self) -> bool:
        return self._flag

    isSet = _deprecated("isSet", is_set, "use is_set() instead")

    def set(self) -> None:
        with self._cond:
            self._flag = True
            self._cond.notify_all()

    def clear(self) -> None:
        self._flag = False

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the flag to be set. Return False if the time ran out first."""
        with self._cond:
            return self._flag or self._cond.wait(timeout)


class BrokenBarrierError(RuntimeError):
    """A barrier was aborted, reset or timed out while in use."""


_GATHERING, _PASSING, _RESETTING, _BROKEN = range(4)


class Barrier:
    """A point at which threads wait until a fixed number of them has arrived."""

    def __init__(self, parties: int, action: Callable[[], object] | None = None, timeout: float | None = None) -> None:
        if parties < 1:
            raise ValueError("parties must be >= 1")
        self._parties, self._action, self._timeout = parties, action, timeout
        self._cond = Condition()
        # The Barrier of multiprocessing keeps these two numbers in shared memory.
        self._state, self._count = _GATHERING, 0

    def __repr__(self) -> str:
        return _describe(self, "broken" if self.broken else f"waiters={self.n_waiting}/{self.parties}")

    @property
    def parties(self) -> int:
        return self._parties

    @property
    def n_waiting(self) -> int:
        return self._count if self._state == _GATHERING else 0

    @property
    def broken(self) -> bool:
        return self._state == _BROKEN

    def wait(self, timeout: float | None = None) -> int:
        """Wait for the other parties, and return this thread's place in the order of arrival."""
        with self._cond:
            self._cond.wait_for(lambda: self._state in (_GATHERING, _BROKEN))  # the previous round leaves first
            place = self._count
            self._count += 1
            try:
                if self._count == self._parties and not self.broken:
                    if self._action:
                        self._action()
                    self._become(_PASSING)
                self._cond.wait_for(lambda: self._state != _GATHERING, self._timeout if timeout is None else timeout)
                if self._state != _PASSING:
                    raise BrokenBarrierError
                return place
            finally:
                self._count -= 1
                if self._state == _GATHERING:
                    self._become(_BROKEN)
                elif self._count == 0 and not self.broken:
                    self._become(_GATHERING)

    def _become(self, state: int) -> None:
        self._state = state
        self._cond.notify_all()

    def abort(self) -> None:
        """Make current and future waits fail."""
        with self._cond:
            self._become(_BROKEN)

    def reset(self) -> None:
        """Make current waits fail, and start afresh."""
        with self._cond:
            if self._state != _PASSING:
                self._become(_RESETTING if self._count else _GATHERING)


class Thread:
    """An activity that runs beside the others. Give it a target, or override run."""

    _alive: Lock | None = None  # held from start until run has ended
    _ident: int | None = None

    def __init__(
        self,
        group: None = None,
        target: Callable[..., object] | None = None,
        name: str | None = None,
        args: Iterable[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
        *,
        daemon: bool | None = None,
        context: Any = None,
    ) -> None:
        if group is not None:
            raise AssertionError("group argument must be None for now")
        if not name:
            name = f"Thread-{next(_numbers)}"
            if target is not None and hasattr(target, "__name__"):
                name += f" ({target.__name__})"
        self._name = str(name)
        self._target, self._args, self._kwargs, self._context = target, args, kwargs or {}, context
        self._daemonic = current_thread().daemon if daemon is None else daemon
        self._ended = False

    def __repr__(self) -> str:
        words = ["stopped" if self._ended else "started" if self._alive else "initial"]
        words += ["daemon"] * bool(self._daemonic) + [str(self._ident)] * (self._ident is not None)
        return f"<{type(self).__name__}({self._name}, {' '.join(words)})>"

    @property
    def name(self) -> str:
        return self._name

    @name.setter
    def name(self, name: str) -> None:
        self._name = str(name)

    @property
    def ident(self) -> int | None:
        return self._ident

    native_id = ident

    @property
    def daemon(self) -> bool:
        """Whether the program may end while the thread is running."""
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        if self._alive:
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    getName = _deprecated("getName", lambda self: self.name, "get the name attribute instead")
    setName = _deprecated("setName", lambda self, name: setattr(self, "name", name), "set the name attribute instead")
    isDaemon = _deprecated("isDaemon", lambda self: self.daemon, "get the daemon attribute instead")
    setDaemon = _deprecated("setDaemon", lambda self, on: setattr(self, "daemon", on), "set the daemon attribute instead")

    def is_alive(self) -> bool:
        return self._alive is not None and not self._ended

    def start(self) -> None:
        """Have run called in a new thread."""
        if not hasattr(self, "_ended"):
            raise RuntimeError("thread.__init__() not called")
        if self._alive:
            raise RuntimeError("threads can only be started once")
        self._alive, begun = _held_lock(), _held_lock()
        _thread.start_new_thread(self._bootstrap, (begun,))
        begun.acquire()

    def run(self) -> None:
        """Do the thread's work."""
        target, args, kwargs = self._target, self._args, self._kwargs
        self._target, self._args, self._kwargs = None, (), {}
        if target is not None:
            target(*args, **kwargs)

    def join(self, timeout: float | None = None) -> None:
        """Wait until the thread ends or the time runs out."""
        if self._alive is None:
            raise RuntimeError("cannot join thread before it is started")
        if self is current_thread():
            raise RuntimeError("cannot join current thread")
        if not self._ended and _wait_on(self._alive, timeout):
            self._alive.release()

    def _adopt(self, ident: int) -> None:
        self._ident, self._alive = ident, self._alive or _held_lock()
        _active[ident] = self

    def _end(self) -> None:
        if self._alive and not self._ended:
            self._ended = True
            self._alive.release()

    def _bootstrap(self, begun: Lock) -> None:
        self._adopt(get_ident())
        begun.release()
        try:
            if _hooks["trace"]:
                sys.settrace(_hooks["trace"])
            if _hooks["profile"]:
                sys.setprofile(_hooks["profile"])
            if self._context is None:
                self.run()
            else:
                self._context.run(self.run)
        except BaseException as error:
            try:
                excepthook(ExceptHookArgs((type(error), error, error.__traceback__, self)))
            except Exception as failure:
                print("Exception in threading.excepthook:", file=sys.stderr, flush=True)
                sys.excepthook(type(failure), failure, failure.__traceback__)
        finally:
            del _active[get_ident()]
            self._end()


class Timer(Thread):
    """A thread that calls a function after a delay, unless it is cancelled."""

    def __init__(self, interval: float, function: Callable[..., object], args: Any = None, kwargs: Any = None) -> None:
        super().__init__()
        self.interval, self.function, self.args, self.kwargs = interval, function, args or [], kwargs or {}
        self.finished = Event()

    def cancel(self) -> None:
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
            self.finished.set()


class _MainThread(Thread):
    def __init__(self) -> None:
        super().__init__(name="MainThread", daemon=False)
        self._adopt(_thread._get_main_thread_ident())  # type: ignore[attr-defined]


class _DummyThread(Thread):
    """Stands for a thread that _thread started."""

    def __init__(self) -> None:
        super().__init__(name=f"Dummy-{next(_numbers)}", daemon=True)
        self._adopt(get_ident())


class ExceptHookArgs(tuple):  # type: ignore[type-arg]
    """The argument of excepthook."""

    __slots__ = ()
    exc_type = property(lambda self: self[0])
    exc_value = property(lambda self: self[1])
    exc_traceback = property(lambda self: self[2])
    thread = property(lambda self: self[3])


def excepthook(args: ExceptHookArgs, /) -> None:
    """Report an exception that ended a thread."""
    if args.exc_type is not SystemExit and sys.stderr is not None:
        print(f"Exception in thread {args.thread.name if args.thread else get_ident()}:", file=sys.stderr)
        sys.__excepthook__(*args[:3])


__excepthook__ = excepthook
_main_thread = _MainThread()


def main_thread() -> Thread:
    """Return the thread in which the program started."""
    return _main_thread


def current_thread() -> Thread:
    """Return the running thread."""
    return _active.get(get_ident()) or _DummyThread()


def enumerate() -> list[Thread]:
    """Return the threads that are alive."""
    return list(_active.values())


def active_count() -> int:
    """Return the number of threads that are alive."""
    return len(_active)


currentThread = _deprecated("currentThread", current_thread, "use current_thread() instead")
activeCount = _deprecated("activeCount", active_count, "use active_count() instead")


def settrace(func: Any) -> None:
    """Have each new thread call sys.settrace(func)."""
    _hooks["trace"] = func


def setprofile(func: Any) -> None:
    """Have each new thread call sys.setprofile(func)."""
    _hooks["profile"] = func


def settrace_all_threads(func: Any) -> None:
    """Do as settrace, and set the function in the running threads too."""
    settrace(func)
    sys._settraceallthreads(func)  # type: ignore[attr-defined]


def setprofile_all_threads(func: Any) -> None:
    """Do as setprofile, and set the function in the running threads too."""
    setprofile(func)
    sys._setprofileallthreads(func)  # type: ignore[attr-defined]


def gettrace() -> Any:
    return _hooks["trace"]


def getprofile() -> Any:
    return _hooks["profile"]


def _register_atexit(func: Callable[..., object], *args: Any, **kwargs: Any) -> None:
    """Have func called at exit, before the threads are waited for."""
    if _SHUTTING_DOWN:
        raise RuntimeError("can't register atexit after shutdown")
    _exit_functions.append(lambda: func(*args, **kwargs))


def _shutdown() -> None:
    global _SHUTTING_DOWN
    _SHUTTING_DOWN = True
    while _exit_functions:
        _exit_functions.pop()()
    _main_thread._end()
    while waiting := [thread for thread in enumerate() if thread.is_alive() and not thread.daemon]:
        waiting[0].join()
