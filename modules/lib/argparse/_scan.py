"""One pass over a command line.

Each word is first classed as an option, a value or the "--" that ends options.
Then options take the values after them, and each run of values in between goes
to as many of the waiting positional arguments as can share it.
"""

import sys

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    # An action or None if unknown, its spelling, what follows it in the word, and whether = came between.
    type Reading = tuple[Action | None, str, str | None, bool]

OPTION, VALUE, SEPARATOR = "OA-"

_ANY = sys.maxsize
_COUNTS = {
    None: (1, 1), OPTIONAL: (0, 1), ZERO_OR_MORE: (0, _ANY), ONE_OR_MORE: (1, _ANY),
    REMAINDER: (0, _ANY), PARSER: (1, _ANY), SUPPRESS: (0, 0),
}  # fmt: skip
_EXPECTED = {
    None: "one argument",
    OPTIONAL: "at most one argument",
    ONE_OR_MORE: "at least one argument",
    1: "1 argument",
}


def _is_negative_number(word: str) -> bool:
    return word.startswith("-") and word[1:].removeprefix(".")[:1].isdecimal()


def _lengths(action: Action, kinds: str) -> Iterator[int]:
    """Yield each number of leading words that an action could take, greatest first."""
    least, most = _COUNTS.get(action.nargs) or (action.nargs, action.nargs)
    if action.option_strings:
        kinds = kinds.partition(SEPARATOR)[0]
    if action.nargs != REMAINDER and not (action.nargs == PARSER and kinds.lstrip(SEPARATOR).startswith(VALUE)):
        kinds = kinds.partition(OPTION)[0]
    separator = kinds.find(SEPARATOR)
    for length in range(min(len(kinds), most + 1), -1, -1):
        if least <= length - (0 <= separator < length) <= most:
            yield length


def _share(actions: list[Action], kinds: str) -> list[int] | None:
    """Return how many leading words each action takes, the earlier ones being greedy."""
    if not actions:
        return []
    for length in _lengths(actions[0], kinds):
        if (rest := _share(actions[1:], kinds[length:])) is not None:
            return [length, *rest]
    return None


class Scan:
    def __init__(self, parser: Any, words: list[str], namespace: Any) -> None:
        self.parser, self.words, self.namespace = parser, words, namespace
        self.known: dict[str, Action] = parser._option_string_actions
        end = words.index("--") if "--" in words else len(words)
        self.readings = [self._readings(word) for word in words[:end]]
        self.kinds = "".join([OPTION if readings else VALUE for readings in self.readings])
        self.kinds += (SEPARATOR + VALUE * len(words))[: len(words) - end]
        self.waiting = parser._get_positional_actions()
        self.seen: set[Action] = set()
        self.given: set[Action] = set()  # seen, and not just left to its default
        self.warned: set[str] = set()

    def _readings(self, word: str) -> list[Reading]:
        """Return the options that a word could be, which are none if it is a value."""
        prefixes = self.parser.prefix_chars
        if word in self.known:
            return [(self.known[word], word, None, False)]
        if len(word) < 2 or word[0] not in prefixes:
            return []
        name, equals, value = word.partition("=")
        attached = value if equals else None
        if name in self.known:
            return [(self.known[name], name, attached, True)]
        found: list[Reading] = []
        for option, action in self.known.items():
            if option == word[:2] and word[1] not in prefixes:
                found.append((action, option, word[2:], False))
            elif self.parser.allow_abbrev and option.startswith(name):
                found.append((action, option, attached, True))
        if found or " " in word or (_is_negative_number(word) and not any(map(_is_negative_number, self.known))):
            return found
        return [(None, word, None, False)]

    def run(self, intermixed: bool) -> list[str]:
        """Act on every word, and return those that nothing took."""
        spare: list[int] = []
        at = 0
        while (option := self.kinds.find(OPTION, at)) >= 0:
            if at < option and not intermixed and (taken := self._positionals(self.words[at:], self.kinds[at:])):
                at += taken
                continue
            spare += range(at, option + (self.readings[option][0][0] is None))
            at = self._option(option, spare)
        rest = [*range(at, len(self.words))]
        if intermixed:
            spare, rest = (
                [i for i in spare if self.kinds[i] == OPTION],
                [i for i in spare if self.kinds[i] != OPTION] + rest,
            )
        taken = self._positionals([self.words[i] for i in rest], "".join([self.kinds[i] for i in rest]))
        self._finish()
        return [self.words[i] for i in sorted(spare + rest[taken:])]

    def _positionals(self, words: list[str], kinds: str) -> int:
        shares = (_share(self.waiting[:count], kinds) for count in range(len(self.waiting), -1, -1))
        lengths = next(share for share in shares if share is not None)
        if kinds[sum(lengths) :].startswith(OPTION):
            while lengths and not lengths[-1]:
                lengths.pop()  # these may yet find values after the option
        at = 0
        for length in lengths:
            action, values = self.waiting.pop(0), words[at : at + length]
            separator = kinds[at : at + length].find(SEPARATOR)
            if separator >= 0 and action.nargs != REMAINDER and (action.nargs != PARSER or separator == 0):
                del values[separator]
            if values and action.deprecated:
                self._deprecated("argument", action.dest)
            self._act(action, values, None)
            at += length
        return at

    def _option(self, at: int, spare: list[int]) -> int:
        """Act on the option, or cluster of short options, in one word. Return the next word's index."""
        word, readings = self.words[at], self.readings[at]
        if len(readings) > 1:
            raise ArgumentError(None, f"ambiguous option: {word} could match {', '.join([r[1] for r in readings])}")
        action, option, attached, explicit = readings[0]
        steps: list[tuple[Action, list[str], str]] = []
        end, prefixes = at + 1, self.parser.prefix_chars
        while action is not None:
            count = self._count(action, self.kinds[end:] if attached is None else VALUE)
            if attached is None or count:
                steps.append((action, self.words[end : end + count] if attached is None else [attached], option))
                end += count if attached is None else 0
                break
            if explicit or option[1] in prefixes or attached[0] in prefixes:
                raise ArgumentError(action, f"ignored explicit argument {attached!r}")
            steps.append((action, [], option))
            if (action := self.known.get(option[0] + attached[0])) is None:
                self.words[at] = option[0] + attached
                spare.append(at)
            option, explicit = option[0] + attached[0], attached[1:2] == "="
            attached = attached[2:] if explicit else attached[1:] or None
        for action, values, option in steps:
            if action.deprecated:
                self._deprecated("option", option)
            self._act(action, values, option)
        return end

    def _count(self, action: Action, kinds: str) -> int:
        for length in _lengths(action, kinds):
            return length
        raise ArgumentError(action, f"expected {_EXPECTED.get(action.nargs) or f'{action.nargs} arguments'}")

    def _deprecated(self, what: str, name: str) -> None:
        if name not in self.warned:
            self.warned.add(name)
            self.parser._warning(f"{what} '{name}' is deprecated")

    def _act(self, action: Action, words: list[str], option: str | None) -> None:
        values = self.parser._get_values(action, words)
        self.seen.add(action)
        if words or option:
            self.given.add(action)
            for group in self.parser._mutually_exclusive_groups:
                for rival in group._group_actions if action in group._group_actions else ():
                    if rival is not action and rival in self.given:
                        raise ArgumentError(action, f"not allowed with argument {name_of(rival)}")
        if values is not SUPPRESS:
            action(self.parser, self.namespace, values, option)

    def _finish(self) -> None:
        """Convert the defaults that were needed, and complain of what is missing."""
        unseen = [action for action in self.parser._actions if action not in self.seen]
        for action in unseen:
            if not action.required and isinstance(action.default, str):
                if getattr(self.namespace, action.dest, None) is action.default:
                    setattr(self.namespace, action.dest, self.parser._get_value(action, action.default))
        if missing := [str(name_of(action)) for action in unseen if action.required]:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for group in self.parser._mutually_exclusive_groups:
            if group.required and self.given.isdisjoint(group._group_actions):
                names = [str(name_of(action)) for action in group._group_actions if action.help is not SUPPRESS]
                raise ArgumentError(None, f"one of the arguments {' '.join(names)} is required")
