"""The parser: its settings, converting values, and printing help and errors."""

import os
import sys

from ._actions import (
    LEFTOVERS, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError, ArgumentTypeError,
    Namespace, _AttributeHolder,
)  # fmt: skip
from ._format import HelpFormatter
from ._groups import _ActionsContainer
from ._scan import Scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

__name__ = "argparse"  # the __module__ of what follows


def _program_name() -> str:
    """Return how the running program was started."""
    script = sys.argv[0] if sys.argv else ""
    spec = vars(sys.modules.get("__main__", sys)).get("__spec__")
    if spec is None:
        return os.path.basename(script)
    target = script if spec.name == "__main__" else "-m " + spec.name.removesuffix(".__main__")
    return f"{os.path.basename(sys.executable)} {target}"


class ArgumentParser(_AttributeHolder, _ActionsContainer):
    """A set of declared arguments that can parse a command line and describe itself."""

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Iterable[ArgumentParser] = (),
        formatter_class: Any = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
        *,
        suggest_on_error: bool = False,
        color: bool = True,
    ) -> None:
        super().__init__(description, prefix_chars, argument_default, conflict_handler)
        self.prog, self.usage, self.epilog = _program_name() if prog is None else prog, usage, epilog
        self.formatter_class, self.color, self.add_help = formatter_class, color, add_help
        self.fromfile_prefix_chars, self.allow_abbrev = fromfile_prefix_chars, allow_abbrev
        self.exit_on_error, self.suggest_on_error = exit_on_error, suggest_on_error
        self._positionals, self._optionals = map(self.add_argument_group, ("positional arguments", "options"))
        self._subparsers: Any = None
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            text = "show this help message and exit"
            self.add_argument(dash + "h", dash * 2 + "help", action="help", default=SUPPRESS, help=text)
        for parent in parents:
            if not isinstance(parent, ArgumentParser):
                raise TypeError("parents must be a list of ArgumentParser")
            self._add_container_actions(parent)
            self._defaults |= parent._defaults

    def _get_kwargs(self) -> list[tuple[str, Any]]:
        return [
            (n, getattr(self, n)) for n in "prog usage description formatter_class conflict_handler add_help".split()
        ]

    def _add_action(self, action: Action) -> Action:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def _get_optional_actions(self) -> list[Action]:
        return [action for action in self._actions if action.option_strings]

    def _get_positional_actions(self) -> list[Action]:
        return [action for action in self._actions if not action.option_strings]

    def _check_action(self, action: Action) -> None:
        try:
            self._plain_formatter()._format_args(action, "")
        except TypeError:
            raise ValueError("length of metavar tuple does not match nargs") from None
        self._check_help(action)

    def _check_help(self, action: Action) -> None:
        try:
            if action.help:
                self._plain_formatter()._expand_help(action)
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError("badly formed help string") from error

    def add_subparsers(self, **kwargs: Any) -> Any:
        """Declare a choice of subcommands. Add each with the result's add_parser."""
        if self._subparsers is not None:
            raise ValueError("cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if kwargs.keys() & {"title", "description"}:
            self._subparsers = self.add_argument_group(
                kwargs.pop("title", "subcommands"), kwargs.pop("description", None)
            )
        if kwargs.get("prog") is None:
            formatter = self._plain_formatter()
            formatter.add_usage(None, self._get_positional_actions(), self._mutually_exclusive_groups, "")
            kwargs["prog"] = formatter.format_help().strip()
        kind = kwargs.pop("action", "parsers")
        action = self._registry_get("action", kind, kind)(option_strings=[], **{"parser_class": type(self)} | kwargs)
        action._color = self.color
        self._check_help(action)
        return self._subparsers._add_action(action)

    def parse_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        """Parse words, by default those of sys.argv, into a namespace."""
        return self._complete(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Like parse_args, but also return the words that no argument takes."""
        return self._parse(args, namespace, False)

    def parse_intermixed_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        """Like parse_args, but options may come among the values of one positional argument."""
        return self._complete(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        for action in self._get_positional_actions():
            if action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        return self._parse(args, namespace, True)

    def _complete(self, namespace: Any, leftovers: list[str]) -> Any:
        if leftovers:
            self._reject(ArgumentError(None, f"unrecognized arguments: {' '.join(leftovers)}"))
        return namespace

    def _reject(self, error: ArgumentError) -> None:
        if not self.exit_on_error:
            raise error
        self.error(str(error))

    def _parse(self, args: Iterable[str] | None, namespace: Any, intermixed: bool) -> tuple[Any, list[str]]:
        namespace = Namespace() if namespace is None else namespace
        declared = [(a.dest, a.default) for a in self._actions if a.dest is not SUPPRESS and a.default is not SUPPRESS]
        for dest, default in *declared, *self._defaults.items():
            if not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        leftovers = []
        try:
            leftovers = Scan(self, [*self._expand_files(sys.argv[1:] if args is None else args)], namespace).run(
                intermixed
            )
        except ArgumentError as error:
            self._reject(error)
        if hasattr(namespace, LEFTOVERS):
            leftovers += getattr(namespace, LEFTOVERS)
            delattr(namespace, LEFTOVERS)
        return namespace, leftovers

    def _expand_files(self, words: Iterable[str]) -> Iterator[str]:
        for word in words:
            if not (self.fromfile_prefix_chars and word and word[0] in self.fromfile_prefix_chars):
                yield word
                continue
            try:
                with open(word[1:], "rb") as file:
                    lines = os.fsdecode(file.read()).splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from error
            for line in lines:
                yield from self._expand_files(self.convert_arg_line_to_args(line))

    def convert_arg_line_to_args(self, arg_line: str) -> Iterable[str]:
        """Return the words on one line of an argument file."""
        return [arg_line]

    def _get_values(self, action: Action, arg_strings: list[str]) -> Any:
        """Convert and check the words that an action has taken."""
        nargs = action.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
        if nargs == OPTIONAL and not arg_strings:
            value = action.const if action.option_strings else action.default
            return self._get_value(action, value) if isinstance(value, str) and value is not SUPPRESS else value
        if nargs == ZERO_OR_MORE and not (arg_strings or action.option_strings):
            return [] if action.default is None else action.default
        values = [self._get_value(action, word) for word in arg_strings]
        for value in values[: 0 if nargs == REMAINDER else 1 if nargs == PARSER else None]:
            self._check_value(action, value)
        return values[0] if nargs in (None, OPTIONAL) else values

    def _get_value(self, action: Action, arg_string: str) -> Any:
        if not callable(convert := self._registry_get("type", action.type, action.type)):
            raise TypeError(f"{convert!r} is not callable")
        try:
            return convert(arg_string)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error)) from error
        except (TypeError, ValueError) as error:
            name = getattr(action.type, "__name__", None) or repr(action.type)
            raise ArgumentError(action, f"invalid {name} value: {arg_string!r}") from error

    def _check_value(self, action: Action, value: Any) -> None:
        choices = [*action.choices] if isinstance(action.choices, str) else action.choices
        if choices is None or value in choices:
            return
        hint = ""
        if self.suggest_on_error and all(isinstance(each, str) for each in (value, *choices)):
            from difflib import get_close_matches

            hint = "".join([f", maybe you meant {guess!r}?" for guess in get_close_matches(value, choices, 1)])
        listed = ", ".join([repr(str(choice)) for choice in choices])
        raise ArgumentError(action, f"invalid choice: {str(value)!r}{hint} (choose from {listed})")

    def _plain_formatter(self) -> Any:
        formatter = self.formatter_class(prog=self.prog)
        formatter._set_color(False)
        return formatter

    def _get_formatter(self) -> Any:
        formatter = self.formatter_class(prog=self.prog)
        formatter._set_color(self.color)
        return formatter

    def _with_usage(self) -> Any:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter

    def format_usage(self) -> str:
        return self._with_usage().format_help()

    def format_help(self) -> str:
        formatter = self._with_usage()
        formatter.add_text(self.description)
        for section in self._action_groups:
            formatter.start_section(section.title)
            formatter.add_text(section.description)
            formatter.add_arguments(section._group_actions)
            formatter.end_section()
        formatter.add_text(self.epilog)
        return formatter.format_help()

    def print_usage(self, file: Any = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help(self, file: Any = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def _print_message(self, message: str | None, file: Any = None) -> None:
        try:
            if message:
                (file or sys.stderr).write(message)
        except AttributeError, OSError:
            pass  # a program without standard streams must still be able to exit

    def _warning(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        """Print the usage and a message, and exit with status 2. An override must not return."""
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
