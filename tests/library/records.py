"""enum, dataclasses and typing."""

import annotationlib
import dataclasses
import enum
import typing


class Color(enum.Enum):
    RED = enum.auto()
    GREEN = enum.auto()
    CRIMSON = 1


class Mode(enum.IntFlag):
    READ = 4
    WRITE = 2


print(list(Color), Color(2), Color["CRIMSON"], Color.RED.value, 2 in Color)
print(repr(Mode.READ | Mode.WRITE | 8), repr(~Mode.READ), list(Mode(6)), f"{Mode.READ:03}")


@dataclasses.dataclass(order=True, frozen=True, slots=True)
class Point:
    x: float
    y: float = 0.0
    tags: list[str] = dataclasses.field(default_factory=list, compare=False)
    dimensions: typing.ClassVar[int] = 2


p = Point(1, tags=["a"])
print(p, p < Point(1, 1), hash(p) == hash(Point(1)), dataclasses.asdict(p), dataclasses.replace(p, y=2), Point.__doc__)
try:
    p.x = 2
except dataclasses.FrozenInstanceError as error:
    print(error)


class Row(typing.NamedTuple):
    key: "int"
    rest: typing.Optional[typing.List["Row"]] = None


class Options(typing.TypedDict, total=False):
    name: typing.Required[str]
    size: int


@typing.runtime_checkable
class HasX(typing.Protocol):
    x: float


class Box[T, **P]:
    call: typing.Callable[P, T]


print(Row(1), typing.get_type_hints(Row), Options.__required_keys__, isinstance(p, HasX), isinstance(1, HasX))
print(Box[int, [str]], Box.__annotations__["call"][[int, str], bool], typing.get_args(typing.Dict[str, int | None]))


def partly(a: list[Undefined], b: int | Undefined.attr[1:]) -> int: ...  # noqa: F821


print(annotationlib.get_annotations(partly, format=annotationlib.Format.STRING))
print(annotationlib.get_annotations(partly, format=annotationlib.Format.FORWARDREF)["a"].__args__[0].__forward_arg__)
