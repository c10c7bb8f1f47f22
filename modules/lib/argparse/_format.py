"""Lay out usage and help.

Programs customise help by overriding methods here that start with an
underscore, so those keep the names and arguments that such programs expect.
"""

import os
import sys

from _colorize import decolor, get_theme

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

__name__ = "argparse"  # the __module__ of what follows

_SHAPES = {
    None: "%s", OPTIONAL: "[%s]", ZERO_OR_MORE: "[%s ...]", ONE_OR_MORE: "%s [%s ...]",
    PARSER: "%s ...", REMAINDER: "...", SUPPRESS: "",
}  # fmt: skip


def _terminal_width() -> int:
    setting = os.environ.get("COLUMNS", "")
    if setting.isdecimal() and int(setting):
        return int(setting)
    try:
        return os.get_terminal_size(sys.__stdout__.fileno()).columns or 80  # type: ignore[union-attr]
    except AttributeError, ValueError, OSError:
        return 80


def _width_of(text: str) -> int:
    return len(decolor(text))


def _single_spaced(text: str) -> str:
    """Collapse ASCII white space only, which keeps no-break spaces."""
    return b" ".join(text.encode(errors="surrogatepass").split()).decode(errors="surrogatepass").strip()


def _flow(parts: list[str], start: int, indent: int, width: int) -> list[str]:
    """Join parts into lines. The first begins at column start, and the others at indent."""
    lines: list[str] = []
    for part in parts:
        if lines and (indent if len(lines) > 1 else start) + _width_of(f"{lines[-1]} {part}") <= width:
            lines[-1] += " " + part
        else:
            lines.append(part)
    return lines


class HelpFormatter:
    """Collects the parts of a help text, then formats them to a common layout."""

    def __init__(
        self,
        prog: str,
        indent_increment: int = 2,
        max_help_position: int = 24,
        width: int | None = None,
        color: bool = True,
    ) -> None:
        self._prog, self._indent_increment = prog, indent_increment
        self._width = _terminal_width() - 2 if width is None else width
        self._max_help_position = min(max_help_position, max(self._width - 20, 2 * indent_increment))
        self._current_indent = self._action_max_length = 0
        self._sections: list[list[tuple[Callable[..., str], Any]]] = [[]]  # the open ones, outermost first
        self._set_color(color)

    def _set_color(self, color: bool) -> None:
        self._theme = get_theme(force_no_color=not color).argparse

    def _paint(self, role: str, text: str) -> str:
        return self._theme[role] + text + self._theme.reset

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _add_item(self, func: Callable[..., str], args: Any) -> None:
        self._sections[-1].append((func, args))

    def start_section(self, heading: str | None) -> None:
        items: list[Any] = []
        self._add_item(self._format_section, (heading, items))
        self._sections.append(items)
        self._indent()

    def end_section(self) -> None:
        self._sections.pop()
        self._dedent()

    def add_text(self, text: str | None) -> None:
        if text not in (None, SUPPRESS):
            self._add_item(self._format_text, (text,))

    def add_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None = None) -> None:
        if usage is not SUPPRESS:
            self._add_item(self._format_usage, (usage, actions, groups, prefix))

    def add_argument(self, action: Action) -> None:
        if action.help is SUPPRESS:
            return
        for entries in [action], self._iter_indented_subactions(action):
            for entry in entries:
                length = self._current_indent + _width_of(self._format_action_invocation(entry))
                self._action_max_length = max(self._action_max_length, length)
        self._add_item(self._format_action, (action,))

    def add_arguments(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.add_argument(action)

    def _iter_indented_subactions(self, action: Any) -> Iterator[Action]:
        self._indent()
        yield from getattr(action, "_get_subactions", list)()
        self._dedent()

    def format_help(self) -> str:
        text = "".join([func(*args) or "" for func, args in self._sections[0]])
        while "\n\n\n" in text:
            text = text.replace("\n\n\n", "\n\n")
        return text and text.strip("\n") + "\n"

    def _format_section(self, heading: str | None, items: list[Any]) -> str:
        self._indent()
        body = "".join([func(*args) or "" for func, args in items])
        self._dedent()
        title = (
            ""
            if heading in (None, SUPPRESS)
            else " " * self._current_indent + self._paint("heading", f"{heading}:") + "\n"
        )
        return body and f"\n{title}{body}\n"

    def _format_text(self, text: str) -> str:
        text = text % {"prog": self._prog} if "%(prog)" in text else text
        return self._fill_text(text, max(self._width - self._current_indent, 11), " " * self._current_indent) + "\n\n"

    def _format_usage(self, usage: str | None, actions: Any, groups: Any, prefix: str | None) -> str:
        prefix = "usage: " if prefix is None else prefix
        if usage is None:
            usage = self._paint("prog", self._prog) + self._usage_after_prog(len(prefix), actions, groups)
        else:
            prog = self._paint("prog", self._prog) + self._theme.prog_extra
            usage = self._paint("prog_extra", usage % {"prog": prog})
        return f"{self._paint('usage', prefix)}{usage}\n\n"

    def _usage_after_prog(self, margin: int, actions: Any, groups: Any) -> str:
        options, positionals = self._usage_parts(actions, groups)
        parts, width = options + positionals, self._width - self._current_indent
        start = margin + len(self._prog) + 1
        if not parts or len(_flow([self._prog, *parts], margin, margin, width)) == 1:
            return "".join([" " + part for part in parts]) if self._prog else " ".join(parts)
        lines = _flow(parts, margin, margin, width)
        if start - 1 <= 0.75 * width:  # there is room beside the program's name
            first = _flow(["", *(options or positionals)], start - 1, start, width)
            return ("\n" + " " * start).join(first + _flow(positionals if options else [], start, start, width))
        if len(lines) > 1:
            lines = _flow(options, margin, margin, width) + _flow(positionals, margin, margin, width)
        return ("\n" + " " * margin).join(["", *lines])

    def _usage_parts(self, actions: Any, groups: Any) -> tuple[list[str], list[str]]:
        """Return the unbreakable pieces of usage for options and for positional arguments.

        An exclusive group stands where its positional argument is, or else its first option.
        """
        shown = [action for action in actions if action.help is not SUPPRESS]
        group_of = {action: group for group in groups for action in group._group_actions}
        sides: tuple[list[str], list[str]] = [], []
        done: set[Action] = set()
        for positional in True, False:
            for action in shown:
                if action in done or positional == bool(action.option_strings):
                    continue
                group = group_of.get(action)
                rivals = (
                    [a for a in group._group_actions if a in shown and a.option_strings and a not in done]
                    if group
                    else []
                )
                members = [*rivals, action] if positional else rivals or [action]
                done.update(members)
                sides[positional].extend(self._alternatives(members, group))
        return sides

    def _alternatives(self, members: list[Action], group: Any) -> list[str]:
        parts = [self._usage_of(action, bare=group is not None) for action in members]
        if group is None:
            required = members[0].required or not members[0].option_strings
            return [part if required else f"[{part}]" for part in parts if part]
        opener, closer = "[]" if not group.required else "()" if len(parts) > 1 else ("", "")
        parts = [*(part + " |" for part in parts[:-1]), parts[-1] + closer]
        return [opener + parts[0], *parts[1:]]

    def _usage_of(self, action: Action, bare: bool) -> str:
        if not action.option_strings:
            text = self._format_args(action, self._get_default_metavar_for_positional(action))
            text = text[1:-1] if bare and text.startswith("[") and text.endswith("]") else text
            return text and self._paint("summary_action", text)
        option = action.option_strings[0]
        role = "summary_long_option" if len(option) > 2 else "summary_short_option"
        if action.nargs == 0:
            return self._paint(role, action.format_usage())
        values = self._format_args(action, self._get_default_metavar_for_optional(action))
        return self._theme[role] + option + " " + self._paint("summary_label", values)

    def _format_action(self, action: Action) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        head = " " * self._current_indent + self._format_action_invocation(action)
        text = self._expand_help(action) if action.help and action.help.strip() else ""
        lines = [" " * column + line for line in self._split_lines(text, max(self._width - column, 11))] if text else []
        if action.help and _width_of(head) + 2 <= column:
            head += (lines.pop(0) if lines else " " * column)[_width_of(head) :]
        nested = [self._format_action(entry) for entry in self._iter_indented_subactions(action)]
        return "".join([*(line + "\n" for line in (head, *lines)), *nested])

    def _format_action_invocation(self, action: Action) -> str:
        if not action.option_strings:
            names = self._metavar_formatter(action, self._get_default_metavar_for_positional(action))(1)
            return self._paint("action", " ".join(names))
        text = ", ".join(
            [self._paint("long_option" if len(o) > 2 else "short_option", o) for o in action.option_strings]
        )
        if action.nargs == 0:
            return text
        return (
            f"{text} {self._paint('label', self._format_args(action, self._get_default_metavar_for_optional(action)))}"
        )

    def _metavar_formatter(self, action: Action, default_metavar: str) -> Callable[[int], tuple[str, ...]]:
        name = action.metavar
        if name is None:
            name = default_metavar if action.choices is None else f"{{{','.join(map(str, action.choices))}}}"
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Action, default_metavar: str) -> str:
        names = self._metavar_formatter(action, default_metavar)
        if action.nargs == ZERO_OR_MORE and len(names(1)) == 2:
            return "[{} [{} ...]]".format(*names(1))
        if action.nargs in (REMAINDER, SUPPRESS):
            return _SHAPES[action.nargs]
        if not (isinstance(action.nargs, int) or action.nargs in _SHAPES):
            raise ValueError("invalid nargs value")
        shape = _SHAPES.get(action.nargs) or " ".join(["%s"] * action.nargs)
        return shape % names(shape.count("%"))

    def _expand_help(self, action: Action) -> str:
        fields = {
            name: getattr(value, "__name__", value) for name, value in vars(action).items() if value is not SUPPRESS
        }
        if action.choices is not None and "%" in (action.help or ""):
            fields["choices"] = ", ".join(map(str, action.choices))
        return self._get_help_string(action) % (fields | {"prog": self._prog})

    def _get_help_string(self, action: Action) -> Any:
        return action.help

    def _split_lines(self, text: str, width: int) -> list[str]:
        import textwrap

        return textwrap.wrap(_single_spaced(text), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        import textwrap

        return textwrap.fill(_single_spaced(text), width, initial_indent=indent, subsequent_indent=indent)

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Action) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    """Keeps the lines of descriptions and the epilog as they are."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(keepends=True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Keeps the lines of all texts as they are."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds each argument's default to its help."""

    def _get_help_string(self, action: Action) -> Any:
        text = action.help or ""
        can_default = not action.required and (action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE))
        wanted = can_default and action.default is not SUPPRESS and "%(default)" not in text
        return text + " (default: %(default)s)" if wanted else text


class MetavarTypeHelpFormatter(HelpFormatter):
    """Names each value by its type."""

    def _get_default_metavar_for_optional(self, action: Action) -> str:
        return action.type.__name__

    _get_default_metavar_for_positional = _get_default_metavar_for_optional
