"""Python forms of the builtins that consume an iterable.

A call site that passes a generator or a function runs its own copy of one of
these, so that the JIT can follow the loop into the Python code. Each must behave exactly as the
builtin does; `native` is that builtin.

The twins of map and the other adapters are generators. They stand in only for an
iterator that the program never sees, and end where it would on a StopIteration.

Those named unpack serve an assignment to so many targets, which then unpacks their result.
A generator expression over an instance calls its __iter__ at once, and never again.
"""

from collections.abc import Iterable
from typing import Any

# twins.go compiles one function at a time, and supplies these globals itself.
Items = Iterable[Any]
native: Any = ...
missing: Any = ...
sort_by_keys: Any = ...
detach: Any = ...
attach: Any = ...
resized: Any = ...
iterators: Any = ...


def twin_sum(items: Items, /, start: Any = 0) -> Any:
    items, total = iter(items), start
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
        real, imag, error, imag_error, other = total.real, total.imag, 0.0, 0.0, missing
        for item in items:
            if type(item) is complex:
                x = item.imag
                rounded = imag + x
                part = rounded - imag
                imag_error += (imag - (rounded - part)) + (x - part)
                imag, x = rounded, item.real
            elif isinstance(item, (int, float)):
                x = int.__float__(item) if isinstance(item, int) else float.__float__(item)
            else:
                other = item
                break
            rounded = real + x
            part = rounded - real
            error += (real - (rounded - part)) + (x - part)
            real = rounded
        total = complex(
            real + error if error and error - error == 0.0 else real,
            imag + imag_error if imag_error and imag_error - imag_error == 0.0 else imag,
        )
        if other is missing:
            return total
        total = total + other
    for item in items:
        total = total + item
    return total


def twin_min(items: Items, /, *, key: Any = None, default: Any = missing) -> Any:
    items = iter(items)
    for best in items:
        break
    else:
        return native(()) if default is missing else default
    if key is None:
        for item in items:
            if item < best:
                best = item
        return best
    least = key(best)
    for item in items:
        rank = key(item)
        if rank < least:
            best, least = item, rank
    return best


def twin_max(items: Items, /, *, key: Any = None, default: Any = missing) -> Any:
    items = iter(items)
    for best in items:
        break
    else:
        return native(()) if default is missing else default
    if key is None:
        for item in items:
            if item > best:
                best = item
        return best
    most = key(best)
    for item in items:
        rank = key(item)
        if rank > most:
            best, most = item, rank
    return best


def twin_any(items: Items, /) -> bool:
    for item in items:
        if item:
            return True
    return False


def twin_all(items: Items, /) -> bool:
    for item in items:
        if not item:
            return False
    return True


def twin_sorted(items: Items, /, *, key: Any = None, reverse: Any = False) -> Any:
    reverse = bool(reverse)
    result = items[:] if type(items) is list else [item for item in items]
    sort_by_keys(result, result if key is None else [key(item) for item in result], reverse)
    return result


def twin_sort(self: list[Any], /, *, key: Any, reverse: Any = False) -> None:
    reverse = bool(reverse)
    items = detach(self)
    try:
        sort_by_keys(items, [key(item) for item in items], reverse)
    except BaseException:
        attach(self, items, True)
        raise
    attach(self, items, False)


def twin_reduce(function: Any, items: Items, /, initial: Any = missing) -> Any:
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


def twin_list(items: Items, /) -> Any:
    return [item for item in items]


def twin_tuple(items: Items, /) -> Any:
    return tuple([item for item in items])


def twin_set(items: Items, /) -> Any:
    return {item for item in items}


def twin_join(separator: str, items: Items, /) -> str:
    return separator.join([item for item in items])


def twin_extend(self: list[Any], items: Items, /) -> None:
    for item in items:
        self.append(item)


def twin_update(self: set[Any], items: Items, /) -> None:
    for item in items:
        self.add(item)


def twin_prod(items: Items, /, *, start: Any = 1) -> Any:
    for item in items:
        start = start * item
    return start


def twin__count_elements(counts: Any, items: Items, /) -> None:
    for item in items:
        counts[item] = counts.get(item, 0) + 1


def twin_map1(function: Any, items: Items, /) -> Items:
    for item in items:
        try:
            result = function(item)
        except StopIteration:
            return
        yield result


def twin_map2(function: Any, firsts: Items, seconds: Items, /) -> Items:
    seconds = iter(seconds)
    for first in firsts:
        for second in seconds:
            break
        else:
            return
        try:
            result = function(first, second)
        except StopIteration:
            return
        yield result


def twin_map3(function: Any, firsts: Items, seconds: Items, thirds: Items, /) -> Items:
    seconds, thirds = iter(seconds), iter(thirds)
    for first in firsts:
        for second in seconds:
            break
        else:
            return
        for third in thirds:
            break
        else:
            return
        try:
            result = function(first, second, third)
        except StopIteration:
            return
        yield result


def twin_starmap(function: Any, items: Items, /) -> Items:
    for item in items:
        try:
            result = function(*(item if type(item) is tuple else tuple(item)))
        except StopIteration:
            return
        yield result


def twin_filter(predicate: Any, items: Items, /) -> Items:
    for item in items:
        try:
            if not (item if predicate is None else predicate(item)):
                continue
        except StopIteration:
            return
        yield item


def twin_filterfalse(predicate: Any, items: Items, /) -> Items:
    for item in items:
        try:
            if item if predicate is None else predicate(item):
                continue
        except StopIteration:
            return
        yield item


def twin_takewhile(predicate: Any, items: Items, /) -> Items:
    for item in items:
        try:
            if not predicate(item):
                return
        except StopIteration:
            return
        yield item


def twin_dropwhile(predicate: Any, items: Items, /) -> Items:
    dropping = True
    for item in items:
        try:
            if dropping and predicate(item):
                continue
        except StopIteration:
            return
        dropping = False
        yield item


def twin_accumulate(items: Items, function: Any = None, /) -> Items:
    items = iter(items)
    for total in items:
        break
    else:
        return
    while True:
        yield total
        for item in items:
            break
        else:
            return
        try:
            total = total + item if function is None else function(total, item)
        except StopIteration:
            return


def twin_zip(firsts: Items, seconds: Items, /) -> Items:
    seconds = iter(seconds)
    for first in firsts:
        for second in seconds:
            break
        else:
            return
        yield first, second


def twin_zip_longest(firsts: Items, seconds: Items, /, *, fillvalue: Any = None) -> Items:
    seconds = iter(seconds)
    for first in firsts:
        for second in seconds:
            break
        else:
            yield first, fillvalue
            seconds = iter(())
            continue
        yield first, second
    for second in seconds:
        yield fillvalue, second


def twin_enumerate(items: Items, /, start: int = 0) -> Items:
    for item in items:
        yield start, item
        start += 1


def twin_reversed(items: Any, /) -> Items:
    for i in range(len(items) - 1, -1, -1):
        yield items[i]


def twin_cycle(items: Items, /) -> Items:
    saved = []
    for item in items:
        saved.append(item)
        yield item
    while saved:
        for item in saved:
            yield item


def twin_islice(items: Items, left: int, /) -> Items:
    if not 0 < left < 2**63:
        native((), left)
        return
    for item in items:
        yield item
        left -= 1
        if left == 0:
            return


def twin_islice3(items: Items, start: int, stop: int | None, /) -> Items:
    if not 0 <= start < 2**63 or stop is not None and not start < stop < 2**63:
        yield from native(items, start, stop)
        return
    position = 0
    for item in items:
        if position >= start:
            yield item
        position += 1
        if position == stop:
            return


def twin_from_iterable(iterables: Items, /) -> Items:
    for items in iterables:
        for item in items:
            yield item


def twin_chain(firsts: Items, seconds: Items, /) -> Items:
    for item in firsts:
        yield item
    for item in seconds:
        yield item


def twin_pairwise(items: Items, /) -> Items:
    items = iter(items)
    for previous in items:
        break
    else:
        return
    for item in items:
        yield previous, item
        previous = item


def rise(heap: list[Any], i: int, /) -> None:
    size = len(heap)
    while i > 0:
        parent = (i - 1) >> 1
        above = True if heap[i] < heap[parent] else False
        if len(heap) != size:
            resized()
        if not above:
            break
        heap[i], heap[parent] = heap[parent], heap[i]
        i = parent


def twin_heappush(heap: list[Any], item: Any, /) -> None:
    heap.append(item)
    rise(heap, len(heap) - 1)


def twin_heappop(heap: list[Any], /) -> Any:
    size = len(heap) - 1
    if size < 2:
        return native(heap)
    top = heap[0]
    heap[0] = heap.pop()
    i, child = 0, 1
    while child < size:
        if child + 1 < size:
            child += 0 if heap[child] < heap[child + 1] else 1
            if len(heap) != size:
                resized()
        heap[i], heap[child] = heap[child], heap[i]
        i, child = child, 2 * child + 1
    rise(heap, i)
    return top


def twin_unpack2(items: Items, /) -> Items:
    items = items if isinstance(items, iterators) else (item for item in items)
    for a in items:
        for b in items:
            for extra in items:
                return iter((a, b, extra))
            return a, b
        return (a,)
    return ()


def twin_unpack3(items: Items, /) -> Items:
    items = items if isinstance(items, iterators) else (item for item in items)
    for a in items:
        for b in items:
            for c in items:
                for extra in items:
                    return iter((a, b, c, extra))
                return a, b, c
            return a, b
        return (a,)
    return ()


def twin_unpack4(items: Items, /) -> Items:
    items = items if isinstance(items, iterators) else (item for item in items)
    for a in items:
        for b in items:
            for c in items:
                for d in items:
                    for extra in items:
                        return iter((a, b, c, d, extra))
                    return a, b, c, d
                return a, b, c
            return a, b
        return (a,)
    return ()


def twin_array(code: str, items: Items, /) -> Any:
    made = native(code)
    for item in items:
        made.append(item)
    return made


def twin_deque(items: Items, /) -> Any:
    made = native()
    for item in items:
        made.append(item)
    return made


def twin_add(a: Any, b: Any, /) -> Any:
    return a + b


def twin_sub(a: Any, b: Any, /) -> Any:
    return a - b


def twin_mul(a: Any, b: Any, /) -> Any:
    return a * b


def twin_zip_instances(firsts: Items, seconds: Items, /) -> Items:
    return twin_zip((first for first in firsts), (second for second in seconds))


def select(native: Any, sign: int, n: Any, items: Items, key: Any, /) -> Any:
    """Pass on only the items that may be among the best n so far, while keys are plain numbers."""
    if type(n) is not int or n <= 0:
        return native(n, items, key)
    kept, ranks, limit, review = [], [], None, 2 * n
    for item in items:
        rank = key(item)
        if type(rank) is not int and (type(rank) is not float or rank != rank):
            limit, review = None, 0
        elif limit is not None and not sign * rank < limit:
            continue
        kept.append(item)
        ranks.append(rank)
        if len(ranks) == review:
            limit, review = sign * native(n, ranks)[-1], review + n + review // 4
    return [kept[i] for i in native(n, range(len(kept)), ranks.__getitem__)]


def twin_nsmallest(n: Any, items: Items, /, key: Any) -> Any:
    return select(native, 1, n, items, key)


def twin_nlargest(n: Any, items: Items, /, key: Any) -> Any:
    return select(native, -1, n, items, key)
