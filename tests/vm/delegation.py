import sys


def leaf():
    received = yield "a"
    frame, depth = sys._getframe(), 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    yield received, depth, [g.gi_running for g in chain]
    yield "c"
    yield "d"
    return "result"


def wrap(inner):
    result = yield from inner
    yield result
    return "wrapped " + result


def guard(inner):
    try:
        return (yield from inner)
    except KeyError:
        return "caught"


def build(*layers):
    chain[:] = [leaf()]
    for layer in layers:
        chain.append(layer(chain[-1]))
    return chain[-1]


chain = []
for layers in (wrap, wrap, wrap), (wrap, guard, wrap, wrap):
    root = build(*layers)
    print(next(root), root.send("b"), list(root))

    root = build(*layers)
    print(next(root), [(g.gi_running, g.gi_suspended, g.gi_frame.f_back) for g in chain])
    print(chain[1].send("middle"), next(root), next(chain[0]), list(root))

    root = build(*layers)
    other = wrap(chain[1])
    print(next(root), next(other), next(root), list(other))

    root = build(*layers)
    next(root)
    try:
        print(root.throw(KeyError))
    except KeyError as error:
        print(repr(error))

    root = build(*layers)
    next(root)
    chain[1].close()
    print([g.gi_frame is None for g in chain], next(root))
    root.close()


def walk(n):
    if n:
        yield from walk(n - 1)
        yield n
        yield from walk(n - 1)


print(sum(walk(12)))
