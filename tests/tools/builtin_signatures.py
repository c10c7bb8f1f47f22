import functools
import inspect
import operator

for kind in map, functools.partial, list, tuple, set, frozenset, complex, dict, object:
    try:
        print(kind.__name__, inspect.signature(kind))
    except ValueError as error:
        print(error)
print(callable(operator.__loader__))
