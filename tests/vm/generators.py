import sys


def attempt(call, *args):
    try:
        print(call(*args))
    except BaseException as error:
        print(repr(error), repr(error.__cause__), repr(error.__context__))


def inner():
    try:
        received = yield "first"
        yield received
    except KeyError:
        return "caught"
    finally:
        print("inner ends")
    return "done"


def outer():
    result = yield from inner()
    yield result


g = outer()
attempt(g.send, 1)
attempt(next, g)
attempt(g.send, "echo")
attempt(g.throw, KeyError)
attempt(next, g)
print(next(g, "default"))
g = outer()
next(g)
attempt(g.close)


def leaks():
    yield next(iter(()))


attempt(list, leaks())
print(list(inner()), tuple(inner()), dict.fromkeys(inner()), list(zip(inner(), "abc")))


def handles():
    try:
        raise ValueError("own")
    except ValueError:
        yield sys.exception()
        yield sys.exception()
    yield sys.exception()


g = handles()
print(repr(next(g)), sys.exception())
try:
    raise KeyError("caller's")
except KeyError:
    print(repr(next(g)), repr(next(g)), repr(sys.exception()))


def reenters():
    yield next(g)


g = reenters()
attempt(next, g)


def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


g = stubborn()
next(g)
attempt(g.close)
g.close()

for _ in inner():
    break
print("after the loop")

print(sum(0.1 for _ in range(10)), sum(x for x in (1, 2.5, 1e100, 1.0, -1e100)), sum((x for x in (1, 2j)), 0.5))
print(sum([2**63, 0.1, 0.2, -(2**63)]), sum(x for x in [2**63, 0.1, 0.2, -(2**63)]))
print(min((w for w in ("bb", "a", "c")), key=len), max((n for n in ()), default=None))
attempt(lambda: max(n for n in ()))
attempt(lambda: sum((s for s in "ab"), ""))
attempt(lambda: any((n for n in ()), 1))
print(any(n > 1 for n in range(3)), all(n for n in range(3)), sorted((n for n in (1, 3, 2)), reverse=True))
print(list(n for n in range(3)), tuple(n for n in range(2)), set(n % 2 for n in range(4)), "-".join(c for c in "ab"))
