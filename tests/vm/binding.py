def show(call, *args, **kwargs):
    try:
        print(call(*args, **kwargs))
    except TypeError as error:
        print("TypeError:", error)


def every(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


def three(a, b, c):
    return a, b, c


def named(first, /, *, second, third):
    return first, second, third


show(every, 1, d=4)
show(every, 1, 2, 3, 4, 5, e=6, d=7, a=8)
show(every, 1, 2, 3, c=3)
show(every, 1)
show(every)
show(three)
show(three, 1)
show(three, 1, 2, 3, 4)
show(three, c=1, b=2, a=3)
show(named, 1, 2, second=3)
show(named, first=1)
show(named, 1, secnod=2)
show(named, 1)
show(lambda x=1: x, 1, 2)
show(lambda: three(*1))
show(lambda: three(**1))
show(lambda: three(**{1: 2}))
show(lambda: three(a=1, **{"a": 2}))

for defaults in (7,), (7, 8), None:
    three.__defaults__ = defaults
    show(three, 1, 2)
named.__kwdefaults__ = {"second": 0, "third": 0}
show(named, 1)
del named.__kwdefaults__["third"]
show(named, 1)


class Point:
    def __init__(self, x, y=0):
        self.x, self.y = x, y
        return None if x else x


show(lambda: vars(Point(1, y=2)))
show(Point)
show(lambda: Point(0))
