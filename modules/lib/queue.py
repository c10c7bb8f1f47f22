"""Queues that several threads may feed and drain."""

import threading
from collections import deque
from heapq import heappop, heappush
from time import monotonic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]

_generic: Any = classmethod(type(list[int]))


class Empty(Exception):
    """There was no item to get in time."""

    __module__ = "_queue"


class Full(Exception):
    """There was no room for an item in time."""


class ShutDown(Exception):
    """The queue has been shut down."""


def _check_timeout(block: bool, timeout: float | None) -> None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")


class Queue:
    """A first-in, first-out queue of at most maxsize items, or of any number if that is not positive.

    A subclass may change the order by overriding _init, _qsize, _put and _get, which run under mutex.
    """

    __class_getitem__ = _generic

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown = maxsize, 0, False
        self._init(maxsize)
        self.mutex = threading.Lock()
        self.not_empty, self.not_full, self.all_tasks_done = (threading.Condition(self.mutex) for _ in range(3))

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def _has_room(self) -> bool:
        return self.maxsize <= 0 or self._qsize() < self.maxsize

    def _await(self, change: threading.Condition, ready: Callable[[], Any], block: bool, timeout: float | None) -> bool:
        """Wait until ready() is true and say whether it is, unless the queue is shut down first."""
        if block:
            change.wait_for(lambda: self.is_shutdown or ready(), timeout)
        return bool(ready())

    def qsize(self) -> int:
        """Return the number of items."""
        with self.mutex:
            return self._qsize()

    def empty(self) -> bool:
        """Tell whether get would have to wait."""
        with self.mutex:
            return self._qsize() == 0

    def full(self) -> bool:
        """Tell whether put would have to wait."""
        with self.mutex:
            return not self._has_room()

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        """Add an item, waiting for room unless block is false, for at most timeout seconds."""
        with self.mutex:
            fits = True
            if self.maxsize > 0 and not self.is_shutdown:
                _check_timeout(block, timeout)
                fits = self._await(self.not_full, self._has_room, block, timeout)
            if self.is_shutdown or not fits:
                raise ShutDown if self.is_shutdown else Full
            self._put(item)
            self.unfinished_tasks += 1
            self.not_empty.notify()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """Remove and return an item, waiting for one unless block is false, for at most timeout seconds."""
        with self.mutex:
            _check_timeout(block, timeout)
            if not self._qsize() and not self._await(self.not_empty, self._qsize, block, timeout):
                raise ShutDown if self.is_shutdown else Empty
            item = self._get()
            self.not_full.notify()
            return item

    def put_nowait(self, item: Any) -> None:
        """Add an item or raise Full."""
        self.put(item, block=False)

    def get_nowait(self) -> Any:
        """Remove and return an item or raise Empty."""
        return self.get(block=False)

    def task_done(self) -> None:
        """Say that the work on one item is over."""
        with self.mutex:
            if self.unfinished_tasks <= 0:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self) -> None:
        """Wait until task_done has been called for every item that was put."""
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    def shutdown(self, immediate: bool = False) -> None:
        """Make put raise ShutDown, and get too once the queue is empty. With immediate, empty it now."""
        with self.mutex:
            self.is_shutdown = True
            while immediate and self._qsize():
                self._get()
                self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)
            for change in (self.all_tasks_done, self.not_empty, self.not_full):
                change.notify_all()


class LifoQueue(Queue):
    """A queue that gives the newest item first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    """A queue that gives the smallest item first."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)


class SimpleQueue:
    """An unbounded first-in, first-out queue whose put is safe in finalizers and signal handlers."""

    __module__ = "_queue"
    __class_getitem__ = _generic

    def __init__(self) -> None:
        self._items: deque[Any] = deque()
        # put only ever releases this lock, so it cannot block. A getter waits by acquiring it.
        self._doorbell = threading.Lock()

    def _ring(self) -> None:
        if self._doorbell.locked():
            try:
                self._doorbell.release()
            except RuntimeError:
                pass  # another thread rang first

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        """Add an item. The other arguments are accepted as Queue's are, and ignored."""
        self._items.append(item)
        self._ring()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """Remove and return an item, waiting for one unless block is false, for at most timeout seconds."""
        _check_timeout(block, timeout)
        deadline = None if timeout is None else monotonic() + timeout
        while True:
            try:
                item = self._items.popleft()
            except IndexError:
                patience = -1 if deadline is None else max(deadline - monotonic(), 0)
                if not (block and self._doorbell.acquire(timeout=patience)):
                    raise Empty from None
            else:
                if self._items:
                    self._ring()
                return item

    def put_nowait(self, item: Any) -> None:
        """Add an item."""
        self.put(item)

    def get_nowait(self) -> Any:
        """Remove and return an item or raise Empty."""
        return self.get(block=False)

    def qsize(self) -> int:
        """Return the number of items."""
        return len(self._items)

    def empty(self) -> bool:
        """Tell whether get would have to wait."""
        return not self._items


_PySimpleQueue = SimpleQueue
