"""contextvars and graphlib."""

import contextvars
import graphlib
import threading

level = contextvars.ContextVar("level", default=0)
with level.set(1) as token:
    context = contextvars.copy_context()
    context.run(level.set, 2)
    thread = threading.Thread(target=lambda: print("thread", level.get()))
    thread.start()
    thread.join()
    print(level.get(), context[level], token.old_value)
print(level.get(), level.get("fallback"), len(contextvars.copy_context()))

print(list(graphlib.TopologicalSorter({"d": "bc", "c": "a", "b": "a"}).static_order()))
try:
    graphlib.TopologicalSorter({0: [1], 1: [2], 2: [3], 3: [1]}).prepare()
except graphlib.CycleError as error:
    print(error.args)
