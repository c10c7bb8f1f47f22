"""Making classes: metaclasses, the MRO, hooks, layouts and aliases."""

import abc


def attempt(f):
    try:
        print(repr(f()))
    except Exception as error:
        print(type(error).__name__, error, *getattr(error, "__notes__", ()))


def derive(*bases, **namespace):
    return type("Derived", bases, namespace)


class A:
    def __init_subclass__(cls, **options):
        print("subclass", cls.__name__, options)

    def who(self):
        return ["A"]


class B(A, colour="red"):
    def who(self):
        return ["B", *super().who()]


class C(A):
    def who(self):
        return ["C", *super().who()]


class D(B, C):
    pass


print(D().who())
D.__bases__ = C, B
print(D().who(), B.__subclasses__())
attempt(lambda: setattr(B, "__bases__", (D,)))
attempt(lambda: derive(A, B))
attempt(lambda: derive(B, B))
attempt(lambda: derive(int, str))
attempt(lambda: derive(bool))
attempt(lambda: derive(OSError, AttributeError))
attempt(lambda: derive(KeyError, AttributeError).__base__)
attempt(lambda: derive(tuple, __slots__=["x"]))
attempt(lambda: derive(__slots__=["x"], x=1))
attempt(lambda: derive(field=derive(__set_name__=lambda *_: 1 / 0)()))
attempt(lambda: derive()(1))
attempt(lambda: derive(__init__=lambda self: 1)())
attempt(lambda: object.__new__(derive(list)))
attempt(lambda: super(B, C()))
attempt(lambda: type(iter([]))())


class Backwards(type):
    def mro(cls):
        return [cls, *reversed(super().mro()[1:-1]), object]


print([c.__name__ for c in Backwards("E", (B, C), {}).__mro__])


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...


attempt(Shape)
print(isinstance(D(), Shape), Shape.register(C), isinstance(D(), Shape), issubclass(B, Shape))
attempt(lambda: isinstance(1, (str, (float | None, 5))))


def generic[T, *Ts]():
    return dict[T, list[T] | None][int], tuple[T, *Ts][int, str, bytes], [*tuple[int, ...]]


print(generic(), int | str == str | int | int, list[int]([1]), derive(dict).__class_getitem__(int))
