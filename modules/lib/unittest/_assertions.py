"""The assertion methods of TestCase."""

import sys

from ._expect import ExpectLogs, ExpectRaise, ExpectWarning
from .util import contrast, safe_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, NoReturn

__unittest = True

_CHECKER_NAMES: dict[type, str] = {
    dict: "assertDictEqual", list: "assertListEqual", tuple: "assertTupleEqual",
    set: "assertSetEqual", frozenset: "assertSetEqual", str: "assertMultiLineEqual",
}  # fmt: skip


def _pretty_diff(first: object, second: object) -> str:
    import difflib
    import pprint

    return "\n" + "\n".join(difflib.ndiff(pprint.pformat(first).splitlines(), pprint.pformat(second).splitlines()))


def _first_difference(a: Any, b: Any, noun: str) -> str:
    """Say where two sequences part, or nothing if their items are all equal."""
    text = ""
    for i, (x, y) in enumerate(zip(a, b)):
        if x != y:
            text = f"\nFirst differing element {i}:\n" + contrast(x, y).replace(" != ", "\n", 1) + "\n"
            break
    if len(a) != len(b):
        which, longer, common = ("First", a, len(b)) if len(a) > len(b) else ("Second", b, len(a))
        text += f"\n{which} {noun} contains {len(longer) - common} additional elements.\n"
        text += f"First extra element {common}:\n{safe_repr(longer[common])}\n"
    return text


def _tally(first: list[Any], second: list[Any]) -> Iterable[list[Any]]:
    """Return [item, count in first, count in second] for each distinct item."""
    rows: list[list[Any]] = []
    hashed: dict[Any, list[Any]] = {}
    for column, items in (1, first), (2, second):
        for item in items:
            fresh = [item, 0, 0]
            try:
                row = hashed.setdefault(item, fresh)
            except TypeError:
                row = next((row for row in rows if row[0] == item), fresh)
            if row is fresh:
                rows.append(row)
            row[column] += 1
    return rows


def _closeness(first: Any, second: Any, places: int | None, delta: Any) -> tuple[bool, str]:
    if delta is not None and places is not None:
        raise TypeError("specify delta or places not both")
    if delta is not None:
        return first == second or abs(first - second) <= delta, f"{safe_repr(delta)} delta"
    places = 7 if places is None else places
    return first == second or round(abs(first - second), places) == 0, f"{places!r} places"


def _describe_owner(obj: Any) -> str:
    if isinstance(obj, type(sys)):
        return f"module {obj.__name__!r}"
    return f"type object {obj.__name__!r}" if isinstance(obj, type) else f"{type(obj).__name__!r} object"


def _class_phrase(cls: object) -> str:
    return f"any of {cls!r}" if isinstance(cls, tuple) else repr(cls)


def _affix_found(test: Callable[[Any], bool], affix: Any) -> tuple[bool, str]:
    """Try a prefix or suffix, or a tuple of them. Describe the one that fits, or else all."""
    for each in affix if isinstance(affix, tuple) else [affix]:
        if test(each):
            return True, safe_repr(each, short=True)
    return False, "any of " * isinstance(affix, tuple) + safe_repr(affix, short=True)


class Assertions:
    """Each assertion takes a last argument, msg, that is added to the failure's message."""

    failureException: type[BaseException] = AssertionError
    longMessage = True
    maxDiff: int | None = 640
    _diffThreshold = 65536  # longer strings are not worth the quadratic time of a diff
    _type_equality_funcs: dict[type, Callable[..., Any]] = {}

    def _formatMessage(self, msg: Any, standardMsg: str) -> str:
        if not self.longMessage:
            return msg or standardMsg
        return standardMsg if msg is None else f"{standardMsg} : {msg}"

    def _failure(self, msg: Any, text: str, diff: str = "") -> BaseException:
        if self.maxDiff is not None and len(diff) > self.maxDiff:
            diff = f"\nDiff is {len(diff)} characters long. Set self.maxDiff to None to see it."
        return self.failureException(self._formatMessage(msg, text + diff))

    def fail(self, msg: Any = None) -> NoReturn:
        """Fail the test now."""
        raise self.failureException(msg)

    def addTypeEqualityFunc(self, typeobj: type, function: Callable[..., Any]) -> None:
        """Make assertEqual call function when both values are exactly of a type."""
        self._type_equality_funcs = {**self._type_equality_funcs, typeobj: function}

    def assertEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        kind = type(first)
        if kind is type(second) and kind in self._type_equality_funcs:
            self._type_equality_funcs[kind](first, second, msg=msg)
        elif kind is type(second) and kind in _CHECKER_NAMES:
            getattr(self, _CHECKER_NAMES[kind])(first, second, msg=msg)
        elif not first == second:
            raise self._failure(msg, contrast(first, second))

    def assertNotEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        if not first != second:
            raise self._failure(msg, f"{safe_repr(first)} == {safe_repr(second)}")

    def assertTrue(self, expr: Any, msg: Any = None) -> None:
        if not expr:
            raise self._failure(msg, f"{safe_repr(expr)} is not true")

    def assertFalse(self, expr: Any, msg: Any = None) -> None:
        if expr:
            raise self._failure(msg, f"{safe_repr(expr)} is not false")

    def assertIs(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        if expr1 is not expr2:
            raise self._failure(msg, f"{safe_repr(expr1)} is not {safe_repr(expr2)}")

    def assertIsNot(self, expr1: Any, expr2: Any, msg: Any = None) -> None:
        if expr1 is expr2:
            raise self._failure(msg, f"unexpectedly identical: {safe_repr(expr1)}")

    def assertIsNone(self, obj: Any, msg: Any = None) -> None:
        if obj is not None:
            raise self._failure(msg, f"{safe_repr(obj)} is not None")

    def assertIsNotNone(self, obj: Any, msg: Any = None) -> None:
        if obj is None:
            raise self._failure(msg, "unexpectedly None")

    def assertIn(self, member: Any, container: Any, msg: Any = None) -> None:
        if member not in container:
            raise self._failure(msg, f"{safe_repr(member)} not found in {safe_repr(container)}")

    def assertNotIn(self, member: Any, container: Any, msg: Any = None) -> None:
        if member in container:
            raise self._failure(msg, f"{safe_repr(member)} unexpectedly found in {safe_repr(container)}")

    def assertLess(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a < b:
            raise self._failure(msg, f"{safe_repr(a)} not less than {safe_repr(b)}")

    def assertLessEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a <= b:
            raise self._failure(msg, f"{safe_repr(a)} not less than or equal to {safe_repr(b)}")

    def assertGreater(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a > b:
            raise self._failure(msg, f"{safe_repr(a)} not greater than {safe_repr(b)}")

    def assertGreaterEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        if not a >= b:
            raise self._failure(msg, f"{safe_repr(a)} not greater than or equal to {safe_repr(b)}")

    def assertIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        if not isinstance(obj, cls):
            raise self._failure(msg, f"{safe_repr(obj)} is not an instance of {_class_phrase(cls)}")

    def assertNotIsInstance(self, obj: Any, cls: Any, msg: Any = None) -> None:
        for each in cls if isinstance(cls, tuple) else [cls]:
            if isinstance(obj, each):
                raise self._failure(msg, f"{safe_repr(obj)} is an instance of {each!r}")

    def assertIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        if not issubclass(self._a_class(cls, msg), superclass):
            raise self._failure(msg, f"{cls!r} is not a subclass of {_class_phrase(superclass)}")

    def assertNotIsSubclass(self, cls: Any, superclass: Any, msg: Any = None) -> None:
        for each in superclass if isinstance(superclass, tuple) else [superclass]:
            if issubclass(self._a_class(cls, msg), each):
                raise self._failure(msg, f"{cls!r} is a subclass of {each!r}")

    def assertHasAttr(self, obj: Any, name: Any, msg: Any = None) -> None:
        if not hasattr(obj, name):
            raise self._failure(msg, f"{_describe_owner(obj)} has no attribute {name!r}")

    def assertNotHasAttr(self, obj: Any, name: Any, msg: Any = None) -> None:
        if hasattr(obj, name):
            raise self._failure(msg, f"{_describe_owner(obj)} has unexpected attribute {name!r}")

    def _a_class(self, cls: Any, msg: Any) -> Any:
        if not isinstance(cls, type) and not hasattr(
            cls, "__origin__"
        ):  # an alias such as typing.List may stand for one
            raise self._failure(msg, f"{cls!r} is not a class")
        return cls

    def assertAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        if first == second:
            return
        close, bound = _closeness(first, second, places, delta)
        if not close:
            gap = safe_repr(abs(first - second))
            raise self._failure(msg, f"{safe_repr(first)} != {safe_repr(second)} within {bound} ({gap} difference)")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: Any = None, msg: Any = None, delta: Any = None
    ) -> None:
        close, bound = _closeness(first, second, places, delta)
        if close:
            gap = "" if delta is None else f" ({safe_repr(abs(first - second))} difference)"
            raise self._failure(msg, f"{safe_repr(first)} == {safe_repr(second)} within {bound}{gap}")

    def assertSequenceEqual(self, seq1: Any, seq2: Any, msg: Any = None, seq_type: type | None = None) -> None:
        noun = seq_type.__name__ if seq_type else "sequence"
        for which, seq in ("First", seq1), ("Second", seq2):
            if seq_type and not isinstance(seq, seq_type):
                raise self.failureException(f"{which} sequence is not a {noun}: {safe_repr(seq)}")
            if not hasattr(seq, "__len__"):
                raise self._failure(msg, f"{which} {noun} has no length.    Non-sequence?", _pretty_diff(seq1, seq2))
        if seq1 == seq2:
            return
        difference = _first_difference(seq1, seq2, noun)
        if difference or seq_type or type(seq1) is type(seq2):
            text = f"{noun.capitalize()}s differ: {contrast(seq1, seq2)}\n{difference}"
            raise self._failure(msg, text, _pretty_diff(seq1, seq2))

    def assertListEqual(self, list1: Any, list2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(list1, list2, msg, list)

    def assertTupleEqual(self, tuple1: Any, tuple2: Any, msg: Any = None) -> None:
        self.assertSequenceEqual(tuple1, tuple2, msg, tuple)

    def assertSetEqual(self, set1: Any, set2: Any, msg: Any = None) -> None:
        lines = []
        for this, other, a, b in ("first", "second", set1, set2), ("second", "first", set2, set1):
            try:
                extra = a.difference(b)
            except TypeError as error:
                self.fail(f"invalid type when attempting set difference: {error}")
            except AttributeError as error:
                self.fail(f"{this} argument does not support set difference: {error}")
            if extra:
                lines += [f"Items in the {this} set but not the {other}:", *map(repr, extra)]
        if lines:
            raise self._failure(msg, "\n".join(lines))

    def assertDictEqual(self, d1: Any, d2: Any, msg: Any = None) -> None:
        for which, value in ("First", d1), ("Second", d2):
            self.assertIsInstance(value, dict, f"{which} argument is not a dictionary")
        if d1 != d2:
            raise self._failure(msg, contrast(d1, d2), _pretty_diff(d1, d2))

    def assertCountEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        """Check that two iterables have the same items, in any order."""
        uneven = [f"First has {a}, Second has {b}:  {item!r}" for item, a, b in _tally([*first], [*second]) if a != b]
        if uneven:
            raise self._failure(msg, "Element counts were not equal:\n", "\n".join(uneven))

    def assertMultiLineEqual(self, first: Any, second: Any, msg: Any = None) -> None:
        for which, value in ("First", first), ("Second", second):
            self.assertIsInstance(value, str, f"{which} argument is not a string")
        if first == second:
            return
        if max(len(first), len(second)) > self._diffThreshold:
            raise self._failure(msg, contrast(first, second))
        import difflib

        ending = "" if all(text.endswith("\n") for text in (first, second) if text) else "\n"
        lines = [(text and text + ending).splitlines(keepends=True) for text in (first, second)]
        raise self._failure(msg, contrast(first, second), "\n" + "".join(difflib.ndiff(*lines)))

    def assertRegex(self, text: Any, expected_regex: Any, msg: Any = None) -> None:
        import re

        assert expected_regex, "expected_regex must not be empty."
        regex = re.compile(expected_regex)
        if not regex.search(text):
            raise self._failure(msg, f"Regex didn't match: {regex.pattern!r} not found in {text!r}")

    def assertNotRegex(self, text: Any, unexpected_regex: Any, msg: Any = None) -> None:
        import re

        if found := re.search(unexpected_regex, text):
            raise self._failure(msg, f"Regex matched: {found[0]!r} matches {found.re.pattern!r} in {text!r}")

    def _check_affix(self, s: Any, affix: Any, verb: str, wanted: bool, msg: Any) -> None:
        try:
            found, shown = _affix_found(getattr(s, verb + "swith"), affix)
        except AttributeError, TypeError:
            example = affix[0] if isinstance(affix, tuple) and affix else affix
            kind = str if isinstance(example, str) else bytes
            if isinstance(s, kind) or not isinstance(example, str | bytes | bytearray):
                raise
            raise self._failure(msg, f"Expected {kind.__name__}, not {type(s).__name__}") from None
        if found != wanted:
            phrase = f"{verb}s" if found else f"doesn't {verb}"
            raise self._failure(msg, f"{safe_repr(s, short=True)} {phrase} with {shown}")

    def assertStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self._check_affix(s, prefix, "start", True, msg)

    def assertNotStartsWith(self, s: Any, prefix: Any, msg: Any = None) -> None:
        self._check_affix(s, prefix, "start", False, msg)

    def assertEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self._check_affix(s, suffix, "end", True, msg)

    def assertNotEndsWith(self, s: Any, suffix: Any, msg: Any = None) -> None:
        self._check_affix(s, suffix, "end", False, msg)

    def assertRaises(self, expected_exception: Any, *args: Any, **kwargs: Any) -> Any:
        """Check that a call, or the body of a with statement, raises."""
        return ExpectRaise(self, expected_exception).apply("assertRaises", args, kwargs)

    def assertRaisesRegex(self, expected_exception: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return ExpectRaise(self, expected_exception, expected_regex).apply("assertRaisesRegex", args, kwargs)

    def assertWarns(self, expected_warning: Any, *args: Any, **kwargs: Any) -> Any:
        """Check that a call, or the body of a with statement, warns."""
        return ExpectWarning(self, expected_warning).apply("assertWarns", args, kwargs)

    def assertWarnsRegex(self, expected_warning: Any, expected_regex: Any, *args: Any, **kwargs: Any) -> Any:
        return ExpectWarning(self, expected_warning, expected_regex).apply("assertWarnsRegex", args, kwargs)

    def assertLogs(self, logger: Any = None, level: Any = None) -> ExpectLogs:
        """Check that the body of a with statement logs at a level or above."""
        return ExpectLogs(self, logger, level, True)

    def assertNoLogs(self, logger: Any = None, level: Any = None) -> ExpectLogs:
        return ExpectLogs(self, logger, level, False)
