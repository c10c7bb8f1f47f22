"""Which variable each name means."""

x = "global"


def closures():
    x = "enclosing"

    class C:
        x = "class"
        first = [x for _ in [0]]
        iterable = [y for y in [x]]
        __hidden = 1

        def method(self, *, __key=2):
            self.seen = x
            return x, self.__hidden, __key, __class__.__qualname__

        def annotated[T: x](self, a: T, b: x) -> list[T]: ...

    print(C.first, C.iterable, C().method(), C.__static_attributes__, C.method.__kwdefaults__)
    print(C.annotated.__annotations__, C.annotated.__type_params__[0].__bound__)
    print([f() for f in [lambda: x for x in range(3)]], x)


closures()
print([[f() for f in [lambda: y for y in row]] for row in ("ab", "cd")], "y" in globals())
print([sorted(k for k in locals() if k == "z") for z in [1]], "z" in locals())


class Conditional:
    always: int
    if x:
        taken: str
    else:
        skipped: bytes


type Pair[K, *Rest, **P] = dict[K, Later]
Later = float
print(Conditional.__annotations__, Pair.__value__, Pair.__type_params__)


def describe(subject):
    match subject:
        case [first, *_, last] if first == last:
            return "same ends"
        case [first, *middle] | {"first": first, **middle}:
            return first, middle
        case complex(real=0) | str() | -1 as value:
            return "special", value
    return "first" in locals()


print(*map(describe, ([1, 2, 1], [1, 2], {"first": 1, "b": 2}, 2j, "s", -1, 3)), sep="\n")

source = """
from __future__ import annotations
def f(a: (1 + 2) * -x ** 2, b: lambda p, /, *q, r=1: {**p}, c: t[1:, ..., *u], d: f"{x!r:>{w}}" if not y else b'1'): ...
print(f.__annotations__)
"""
exec(source)
template = t"{x!r:>{4}} and {x=}"
print(template.strings, template.interpolations)
