"""Tests that are coroutines."""

import contextvars
import inspect

from .case import TestCase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

__unittest = True


class IsolatedAsyncioTestCase(TestCase):
    """A test case that gives each test an event loop of its own."""

    loop_factory: Any = None

    async def asyncSetUp(self) -> None:
        """Prepare for each test, after setUp."""

    async def asyncTearDown(self) -> None:
        """Clean up after each test, before tearDown."""

    def addAsyncCleanup(self, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        """Like addCleanup, for a coroutine function."""
        self.addCleanup(func, *args, **kwargs)

    async def enterAsyncContext(self, cm: Any) -> Any:
        """Like enterContext, for an asynchronous context manager."""
        from contextlib import AsyncExitStack

        stack = AsyncExitStack()
        value = await stack.enter_async_context(cm)
        self.addAsyncCleanup(stack.aclose)
        return value

    def _callCleanup(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if inspect.iscoroutinefunction(function):
            return self._runner.run(function(*args, **kwargs), context=self._context)
        return self._context.run(function, *args, **kwargs)

    def _callSetUp(self) -> None:
        self._runner.get_loop()  # setUp may ask for the current loop
        self._callCleanup(self.setUp)
        self._callCleanup(self.asyncSetUp)

    def _callTestMethod(self, method: Callable[[], object]) -> None:
        self._check_returned(method, self._callCleanup(method))

    def _callTearDown(self) -> None:
        self._callCleanup(self.asyncTearDown)
        self._callCleanup(self.tearDown)

    def _in_new_loop(self, run: Callable[[], Any]) -> Any:
        import asyncio

        options = {"loop_factory": self.loop_factory} if self.loop_factory else {}
        self._context, self._runner = contextvars.copy_context(), asyncio.Runner(debug=True, **options)
        try:
            return run()
        finally:
            self._runner.close()

    def run(self, result: Any = None) -> Any:
        return self._in_new_loop(lambda: TestCase.run(self, result))

    def debug(self) -> None:
        self._in_new_loop(super().debug)
