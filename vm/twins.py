"""Python forms of the builtins that consume an iterable.

A call site that passes a generator or a function runs its own copy of one of
these, so that the JIT can follow the loop into the Python code. Each must behave exactly as the
builtin does; `native` is that builtin.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Items = Iterable[Any]
    native: Callable[..., Any]
    sort_by_keys: Callable[[list[Any], list[Any], bool], None]
    detach: Callable[[list[Any]], list[Any]]
    attach: Callable[[list[Any], list[Any], bool], None]

missing = object()


def builtins_sum(items: Items, /, start: Any = 0) -> Any:
    total = start
    if type(total) is int and -(2**63) <= total < 2**63:
        for item in items:
            total = total + item
            if type(item) is not int and type(item) is not bool:
                break
            if not -(2**63) <= total < 2**63:
                break
        else:
            return total
    elif isinstance(total, (str, bytes, bytearray)):
        return native(items, total)
    if type(total) is float:
        error = 0.0
        for item in items:
            if type(item) is float:
                x = item
            elif isinstance(item, int):
                x = int.__float__(item)
            else:
                if error and error - error == 0.0:
                    total += error
                total = total + item
                break
            rounded = total + x
            # Knuth's two-sum gives the exact rounding error without a branch.
            part = rounded - total
            error += (total - (rounded - part)) + (x - part)
            total = rounded
        else:
            return total + error if error and error - error == 0.0 else total
    if type(total) is complex:
        return native(items, total)
    for item in items:
        total = total + item
    return total


def builtins_min(items: Items, /, *, key: Any = None, default: Any = missing) -> Any:
    items = iter(items)
    for best in items:
        break
    else:
        return native(()) if default is missing else default
    least = best if key is None else key(best)
    for item in items:
        rank = item if key is None else key(item)
        if rank < least:
            best, least = item, rank
    return best


def builtins_max(items: Items, /, *, key: Any = None, default: Any = missing) -> Any:
    items = iter(items)
    for best in items:
        break
    else:
        return native(()) if default is missing else default
    most = best if key is None else key(best)
    for item in items:
        rank = item if key is None else key(item)
        if rank > most:
            best, most = item, rank
    return best


def builtins_any(items: Items, /) -> bool:
    for item in items:
        if item:
            return True
    return False


def builtins_all(items: Items, /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def builtins_sorted(items: Items, /, *, key: Any = None, reverse: Any = False) -> Any:
    reverse = bool(reverse)
    result = items[:] if type(items) is list else [item for item in items]
    sort_by_keys(result, result if key is None else [key(item) for item in result], reverse)
    return result


def list_sort(self: list[Any], /, *, key: Any, reverse: Any = False) -> None:
    reverse = bool(reverse)
    items = detach(self)
    try:
        sort_by_keys(items, [key(item) for item in items], reverse)
    except BaseException:
        attach(self, items, True)
        raise
    attach(self, items, False)


def functools_reduce(function: Any, items: Items, /, initial: Any = missing) -> Any:
    try:
        items = iter(items)
    except TypeError:
        return native(function, None)
    total = initial
    if total is missing:
        for total in items:
            break
        else:
            return native(function, ())
    for item in items:
        total = function(total, item)
    return total


def new_list(items: Items, /) -> Any:
    return [item for item in items]


def new_tuple(items: Items, /) -> Any:
    return tuple([item for item in items])


def new_set(items: Items, /) -> Any:
    return {item for item in items}


def str_join(separator: str, items: Items, /) -> str:
    return separator.join([item for item in items])


def list_extend(self: list[Any], items: Items, /) -> None:
    for item in items:
        self.append(item)


def set_update(self: set[Any], items: Items, /) -> None:
    for item in items:
        self.add(item)


def math_prod(items: Items, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start
