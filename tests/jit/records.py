"""Named tuples, frozen dataclasses, enumerations, descriptors and custom construction in hot loops."""

import abc
import collections
import dataclasses
import enum
import typing

N = 3000


class Vec(typing.NamedTuple):
    x: float
    y: float = 0.5

    def __add__(self, other):
        return Vec(self.x + other.x, y=self.y + other.y)


class Backwards(collections.namedtuple("Backwards", "a b")):
    __slots__ = ()

    def __getitem__(self, i):
        return tuple.__getitem__(self, 1 - i)

    def __len__(self):
        return 7


class Tagged(collections.namedtuple("Tagged", "a")):
    pass


def tuples():
    total, seen, keys, score = Vec(0), set(), {}, 0
    for i in range(N):
        total += Vec(i if i < N - 9 else i / 2)
        seen.add(Vec(i % 3, 1))
        keys[Vec(i % 2, i % 2)] = i
        x, _ = v = Vec(i, 2)
        tagged = Tagged(i)
        tagged.extra = 1
        score += x + v[1] + len(v) + (v == (i, 2)) + (2 in v) + Backwards(i, 1)[0] + len(Backwards(1, 2)) + tagged.extra
        kinds = type(v), type(v[:]), type(tuple(v)), type(v * 1), type((0,) + v), type(Vec(1, 2) if i % 2 else (1, 2))
    print(total, sorted(seen), keys, score, kinds)


@dataclasses.dataclass(frozen=True)
class Frozen:
    x: int
    y: int = 1


@dataclasses.dataclass(frozen=True, slots=True)
class Slotted:
    x: int


class Clamped:
    def __setattr__(self, name, value):
        super().__setattr__(name, min(value, N - 100))


def frozen():
    p, box, refused = Frozen(0), Clamped(), 0
    for i in range(N):
        p = Frozen(p.x + Slotted(i).x, p.y)
        box.level = i
        if i % 500 == 499:
            try:
                p.x = 0
            except dataclasses.FrozenInstanceError:
                refused += 1
    print(p, vars(p), vars(box), refused)


class Shape:
    def __new__(cls, size, *, label=None):
        if size == N - 2:
            return size
        self = object.__new__(Large if size > N - 50 else cls)
        self.size = size
        return self


class Large(Shape):
    def __init__(self, size, *, label=None):
        self.size = -size - label


def construction():
    print(sum(getattr(Shape(i, label=2), "size", 1) for i in range(N)))
    total = 0
    for i in range(N):
        made = Shape(i, label=1)
        total += made if isinstance(made, int) else made.size
    print(total)


class Doubled:
    def __get__(self, obj, owner):
        if obj.raw == N - 1:
            raise AttributeError(owner.__name__)
        return 2 * obj.raw


class Reading:
    value = Doubled()


class Color(enum.Enum):
    RED, GREEN, BLUE = range(3)


class Mode(enum.Flag):
    READ, WRITE = 1, 2


def attributes():
    total, reading, counts = 0, Reading(), dict.fromkeys(Color, 0)
    for i in range(N):
        reading.raw = i
        try:
            total += reading.value + Color(i % 3 if i != N - 5 else 9).value + ((Mode.READ | Mode(i % 4)) & Mode.WRITE).value
        except (AttributeError, ValueError) as error:
            print(error)
        counts[Color(i % 3)] += 1
        if i == N // 2:
            Doubled.__get__ = lambda self, obj, owner, old=Doubled.__get__: old(self, obj, owner) + 1
    print(total, counts)


class Abstract(abc.ABC):
    def __init__(self):
        super().__init__()

    @classmethod
    def unit(cls):
        return len(cls.__name__)


class Concrete(Abstract):
    def __new__(cls):
        return super().__new__(cls)

    @classmethod
    def unit(cls):
        return super().unit() + 1


class Row(list):
    pass


class Reversed(list):
    def __getitem__(self, i):
        return super().__getitem__(-1 - i)


def inheritance():
    total, rows = 0, [Row([1, 2]), Row([0.5, 1.5]), Reversed([3, 4])]
    for i in range(N):
        made, row = Concrete(), rows[i % 3]
        row[0] = row[1] + 1 if i != N - 3 else "text"
        first, _ = row
        total += Concrete.unit() + isinstance(made, Abstract) + isinstance(i, Abstract) + isinstance(made, Color) + callable(made)
        total += (hash((i - 5, 2**i if i == 70 else 1)) + hash(i - 5)) % 1000 + len(str(first))
        if i == N - 100:
            Abstract.register(int)
    print(total, rows)


inheritance()
tuples()
frozen()
construction()
attributes()
