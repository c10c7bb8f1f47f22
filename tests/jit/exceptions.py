import sys
import traceback

seen = set()


def note(error=None):
    error = error or sys.exception()
    lines = [(entry.name, entry.lineno) for entry in traceback.extract_tb(error.__traceback__)]
    seen.add((type(error).__name__, len(error.args), repr(error.__context__)[:8], *lines))


def counts(n):
    table, misses = {}, 0
    for i in range(n):
        try:
            table[i % 700, i % 3] += 1
        except KeyError:
            table[i % 700, i % 3] = 1
            misses += 1
            if i % 500 == 499:
                note()
    return misses, sum(table.values()), sys.exception()


def edges(n):
    total = 0
    for sequence in [1, 2, 3], (1, 2), "abc":
        for i in range(n):
            try:
                total += len(str(sequence[i % 9 - 4]))
            except (KeyError, IndexError) as error:
                total += len(error.args[0])
            try:
                total += bool(sequence[i % 5])
            except IndexError:
                continue
            else:
                total += 100
            finally:
                total += 1
    return total


class Odd(Exception):
    pass


class Custom(Exception):
    def __init__(self, value):
        self.value = value


def check(i):
    if i % 2:
        raise Odd(i, "odd")
    if i % 6 == 0:
        raise Custom(i)
    return 10 // (i % 10)


def relay(i):
    try:
        return check(i)
    except KeyError:
        return 0
    finally:
        relay.calls += 1


def nested(n):
    relay.calls = total = 0
    for i in range(n):
        try:
            try:
                total += relay(i)
            except Odd:
                total += 1 if i < 2500 else 0.5
                if i % 7 == 0:
                    raise ValueError
                try:
                    total += {}[i]
                except KeyError:
                    if i % 499 == 0:
                        note()
                if i % 599 == 0:
                    note()
            except Custom as error:
                total += error.value
        except (ValueError, ZeroDivisionError) as error:
            if i % 50 in (0, 7):
                note(error)
    return total, relay.calls, sys.exception()


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Swallow:
    entered = 0

    def __enter__(self):
        self.entered += 1
        return self.entered

    def __exit__(self, kind, error, tb):
        return kind is Odd


def managed(n):
    manager, total = Swallow(), 0
    for i in range(n):
        with manager as count:
            for k in Countdown(i % 4):
                total += k
            if i % 3 == 0:
                raise Odd
            total += count
    return total


memo = {1: 1}


def collatz(n):
    try:
        return memo[n]
    except KeyError:
        if n == 9232:
            note()
        memo[n] = steps = 1 + collatz(n // 2 if n % 2 == 0 else 3 * n + 1)
        return steps


print(counts(5000), edges(2000), nested(4000), managed(3000), max(collatz(n) for n in range(1, 3000)))
try:
    raise TypeError("outer")
except TypeError:
    print(counts(3000), nested(1000))
print(*sorted(map(str, seen)), sep="\n")
