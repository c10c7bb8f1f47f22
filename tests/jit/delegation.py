# "yield from" over sequences, iterators and other generators, inlined into the consumer.


def rows(table, n):
    for i in range(n):
        result = yield from table.get(i % 5, ())
        assert result is None


def leaf(n):
    yield n
    if n % 97 == 0:
        yield 1 // (n - 970)
    return n * 2


def middle(n):
    got = yield from leaf(n)
    yield from (got, got + 0.5 if n > 1200 else got)
    yield from map(abs, [-n])


def top(n):
    yield from middle(n)
    yield from (k for k in range(n % 3))


def run():
    table, total = {0: [1, 2], 1: (3,), 2: "ab", 3: range(2)}, 0
    for i in range(1500):
        total += len([x for x in rows(table, i % 7)])
        if i == 900:
            table[0].append(7)
            table[4] = {1: 2}
        try:
            for x in top(i):
                total += x
                if i % 100 == 99:
                    break
        except ZeroDivisionError as e:
            names, tb = [], e.__traceback__
            while tb:
                names.append(tb.tb_frame.f_code.co_name)
                tb = tb.tb_next
            print(i, names)
    return total


def poke(i):
    g = top(i)
    first = next(g) + next(g) + next(g)
    if i % 400 == 399:
        print(g.gi_yieldfrom.__name__, type(g.gi_yieldfrom.gi_yieldfrom).__name__)
        try:
            g.send(1) if i > 400 else g.throw(KeyError(i))
        except (AttributeError, KeyError) as e:
            print(repr(e))
    return first + sum(g)


print(run(), sum(poke(i) for i in range(1, 900)))
