"""A compiled yield saves the variables that only its exception handler reads."""


def walk(items):
    for index, item in enumerate(items, items[0]):
        try:
            yield item
        except ValueError:
            yield index


def run():
    started = []
    for i in range(3000):
        g = walk((i, i))
        next(g)
        started.append(g)
    return sum(g.throw(ValueError) + 1 for g in started)


print(run())
