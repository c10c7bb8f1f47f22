"""What an argument does when it is found, and the values and errors that result."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._parser import ArgumentParser

__name__ = "argparse"  # the __module__ of what follows

# Programs name and subclass the private classes too.
__all__ = [
    "ArgumentError", "ArgumentTypeError", "BooleanOptionalAction", "FileType", "Namespace", "Action",
    "ONE_OR_MORE", "OPTIONAL", "PARSER", "REMAINDER", "SUPPRESS", "ZERO_OR_MORE", "_AppendAction",
    "_AppendConstAction", "_AttributeHolder", "_CountAction", "_ExtendAction", "_HelpAction", "_StoreAction",
    "_StoreConstAction", "_StoreFalseAction", "_StoreTrueAction", "_SubParsersAction", "_VersionAction",
]  # fmt: skip

SUPPRESS = "==SUPPRESS=="
OPTIONAL, ZERO_OR_MORE, ONE_OR_MORE, PARSER, REMAINDER = "?", "*", "+", "A...", "..."

LEFTOVERS = "_unrecognized_args"  # where a subcommand leaves what it could not parse


class _AttributeHolder:
    def _get_args(self) -> list[Any]:
        return []

    def _get_kwargs(self) -> list[tuple[str, Any]]:
        return [*vars(self).items()]

    def __repr__(self) -> str:
        fields = self._get_kwargs()
        parts = [*map(repr, self._get_args()), *(f"{name}={value!r}" for name, value in fields if name.isidentifier())]
        if odd := {name: value for name, value in fields if not name.isidentifier()}:
            parts.append(f"**{odd!r}")
        return f"{type(self).__name__}({', '.join(parts)})"


class Namespace(_AttributeHolder):
    """The result of parsing: one attribute for each argument."""

    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: object) -> bool:
        return key in vars(self)


def name_of(action: Any) -> str | None:
    """Return what error messages call an argument."""
    if action is None or action.option_strings:
        return action and "/".join(action.option_strings)
    metavar = action.metavar
    if isinstance(metavar, tuple):
        repeats = len(metavar) == 2 and action.nargs in (ZERO_OR_MORE, ONE_OR_MORE)
        return "{}[, {}]".format(*metavar) if repeats else ", ".join(metavar)
    for name in metavar, action.dest:
        if name not in (None, SUPPRESS):
            return name
    return f"{{{','.join(map(str, action.choices))}}}" if action.choices else None


class ArgumentError(Exception):
    """A fault in declaring or in using an argument."""

    def __init__(self, argument: Action | None, message: str) -> None:
        self.argument_name, self.message = name_of(argument), message

    def __str__(self) -> str:
        return str(self.message) if self.argument_name is None else f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    """Raised by a type function to reject a value with a message of its own."""


class Action(_AttributeHolder):
    """One declared argument. The parser calls it with the values that it finds."""

    container: Any

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings, self.dest, self.nargs, self.const = option_strings, dest, nargs, const
        self.default, self.type, self.choices, self.required = default, type, choices, required
        self.help, self.metavar, self.deprecated = help, metavar, deprecated

    def _get_kwargs(self) -> list[tuple[str, Any]]:
        names = "option_strings dest nargs const default type choices required help metavar deprecated"
        return [(name, getattr(self, name)) for name in names.split()]

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        raise NotImplementedError(".__call__() not defined")


def _check_takes_values(action: Action, verb: str, advice: str) -> None:
    if action.nargs == 0:
        raise ValueError(f"nargs for {verb} actions must be != 0; {advice}")
    if action.const is not None and action.nargs != OPTIONAL:
        raise ValueError(f"nargs must be {OPTIONAL!r} to supply const")


def _fresh_list(namespace: Any, dest: str) -> Any:
    """Replace the list at dest, which may be a shared default, with a copy, and return that."""
    import copy

    current = getattr(namespace, dest, None)
    setattr(namespace, dest, items := [] if current is None else copy.copy(current))
    return items


class _StoreAction(Action):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        advice = "if you have nothing to store, actions such as store true or store const may be more appropriate"
        _check_takes_values(self, "store", advice)

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, values)


class _AppendAction(Action):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        advice = "if arg strings are not supplying the value to append, the append const action may be more appropriate"
        _check_takes_values(self, "append", advice)

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _fresh_list(namespace, self.dest).append(values)


class _ExtendAction(_AppendAction):
    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _fresh_list(namespace, self.dest).extend(values)


class _ConstAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        const: Any = None,
        default: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, const, default, None, None, required, help, metavar, deprecated)


class _StoreConstAction(_ConstAction):
    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, self.const)


class _AppendConstAction(_ConstAction):
    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        _fresh_list(namespace, self.dest).append(self.const)


class _Flag(Action):
    """An option that takes no value. Class attributes give its constant and its default."""

    _const: Any = None
    _default: Any = None

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        default: Any = ...,
        required: bool = False,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        default = self._default if default is ... else default
        Action.__init__(
            self, option_strings, dest, 0, self._const, default, None, None, required, help, None, deprecated
        )


class _StoreTrueAction(_Flag, _StoreConstAction):
    _const, _default = True, False


class _StoreFalseAction(_Flag, _StoreConstAction):
    _const, _default = False, True


class _CountAction(_Flag):
    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class BooleanOptionalAction(_Flag):
    """Gives each --option a --no-option that stores False."""

    def __init__(self, option_strings: list[str], *args: Any, **kwargs: Any) -> None:
        spellings = []
        for option in option_strings:
            if option.startswith("--no-"):
                raise ValueError(f"invalid option name {option!r} for BooleanOptionalAction")
            spellings += [option, "--no" + option[1:]] if option.startswith("--") else [option]
        super().__init__(spellings, *args, **kwargs)

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: Any = None) -> None:
        if option_string in self.option_strings:
            setattr(namespace, self.dest, not option_string.startswith("--no-"))


class _HelpAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: Any = None,
        deprecated: bool = False,
    ) -> None:
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        version: str | None = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        help = "show program's version number and exit" if help is None else help
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: str | None = None) -> None:
        formatter = parser._get_formatter()
        formatter.add_text(parser.version if self.version is None else self.version)
        parser._print_message(formatter.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    """A choice of subcommands, each with a parser for the rest of the command line."""

    _color = True

    def __init__(
        self,
        option_strings: list[str],
        prog: str,
        parser_class: Any,
        dest: str = SUPPRESS,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
    ) -> None:
        self._prog_prefix, self._parser_class = prog, parser_class
        self._name_parser_map: dict[str, ArgumentParser] = {}
        self._choices_actions: list[Action] = []  # stand for the subcommands in help
        self._deprecated: set[str] = set()
        super().__init__(option_strings, dest, PARSER, None, None, None, self._name_parser_map, required, help, metavar)

    def add_parser(self, name: str, *, deprecated: bool = False, **kwargs: Any) -> ArgumentParser:
        """Add a subcommand. The keywords are aliases, help and those of ArgumentParser."""
        aliases = [*kwargs.pop("aliases", ())]
        for spelling in name, *aliases:
            if spelling in self._name_parser_map:
                raise ValueError(f"conflicting subparser{' alias' * (spelling is not name)}: {spelling}")
        label = f"{name} ({', '.join(aliases)})" if aliases else name
        entries = [Action([], name, help=kwargs.pop("help"), metavar=label)] if "help" in kwargs else []
        for keyword, inherited in ("prog", f"{self._prog_prefix} {name}"), ("color", self._color):
            if kwargs.get(keyword) is None:
                kwargs[keyword] = inherited
        parser = self._parser_class(**kwargs)
        for entry in entries:
            parser._check_help(entry)
        self._choices_actions += entries
        self._name_parser_map.update(dict.fromkeys([name, *aliases], parser))
        self._deprecated.update([name, *aliases] if deprecated else ())
        return parser

    def _get_subactions(self) -> list[Action]:
        return self._choices_actions

    def __call__(self, parser: ArgumentParser, namespace: Any, values: Any, option_string: str | None = None) -> None:
        name, *rest = values
        if self.dest is not SUPPRESS:
            setattr(namespace, self.dest, name)
        if name not in self._name_parser_map:
            raise ArgumentError(self, f"unknown parser {name!r} (choices: {', '.join(self._name_parser_map)})")
        if name in self._deprecated:
            parser._warning(f"command '{name}' is deprecated")
        # A namespace of its own lets the subcommand's defaults override ours.
        found, leftovers = self._name_parser_map[name].parse_known_args(rest, None)
        for attribute, value in vars(found).items():
            setattr(namespace, attribute, value)
        if leftovers:
            setattr(namespace, LEFTOVERS, [*getattr(namespace, LEFTOVERS, ()), *leftovers])


class FileType:
    """A type function that opens the named file, or a standard stream for '-'."""

    def __init__(
        self, mode: str = "r", bufsize: int = -1, encoding: str | None = None, errors: str | None = None
    ) -> None:
        import warnings

        text = "FileType is deprecated. Simply open files after parsing arguments."
        warnings.warn(text, PendingDeprecationWarning, stacklevel=2)
        self._mode, self._bufsize, self._encoding, self._errors = mode, bufsize, encoding, errors

    def __call__(self, string: str) -> Any:
        if string != "-":
            try:
                return open(string, self._mode, self._bufsize, self._encoding, self._errors)
            except OSError as error:
                raise ArgumentTypeError(f"can't open '{string}': {error}") from error
        if not set(self._mode) & set("rwax"):
            raise ValueError(f'argument "-" with mode {self._mode!r}')
        stream = sys.stdin if "r" in self._mode else sys.stdout
        return stream.buffer if "b" in self._mode else stream

    def __repr__(self) -> str:
        parts = [repr(self._mode), *[repr(self._bufsize)] * (self._bufsize != -1)]
        parts += [f"{k}={v!r}" for k, v in (("encoding", self._encoding), ("errors", self._errors)) if v is not None]
        return f"{type(self).__name__}({', '.join(parts)})"


BY_NAME = {
    None: _StoreAction, "store": _StoreAction, "store_const": _StoreConstAction, "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction, "append": _AppendAction, "append_const": _AppendConstAction,
    "count": _CountAction, "help": _HelpAction, "version": _VersionAction, "parsers": _SubParsersAction,
    "extend": _ExtendAction,
}  # fmt: skip
