"""Declaring arguments, on a parser or on one of its groups."""

from ._actions import BY_NAME, OPTIONAL, REMAINDER, SUPPRESS, ZERO_OR_MORE, Action, ArgumentError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "argparse"  # the __module__ of what follows


def _identity(text: str) -> str:
    return text


class _ActionsContainer:
    def __init__(
        self, description: str | None, prefix_chars: str, argument_default: Any, conflict_handler: str
    ) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.description, self.prefix_chars = description, prefix_chars
        self.argument_default, self.conflict_handler = argument_default, conflict_handler
        self._action_groups: list[_ArgumentGroup] = []
        # A group shares the following with its parser.
        self._registries: dict[str, dict[Any, Any]] = {"action": dict(BY_NAME), "type": {None: _identity}}
        self._actions: list[Action] = []
        self._option_string_actions: dict[str, Action] = {}
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []
        self._defaults: dict[str, Any] = {}

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        """Give a name to an 'action' or a 'type'."""
        self._registries.setdefault(registry_name, {})[value] = object

    def _registry_get(self, registry_name: str, value: Any, default: Any = None) -> Any:
        return self._registries[registry_name].get(value, default)

    def set_defaults(self, **kwargs: Any) -> None:
        """Set attributes of the result, whether or not an argument stores to them."""
        self._defaults.update(kwargs)
        for action in self._actions:
            action.default = kwargs.get(action.dest, action.default)

    def get_default(self, dest: str) -> Any:
        declared = (action.default for action in self._actions if action.dest == dest and action.default is not None)
        return next(declared, self._defaults.get(dest))

    def add_argument(self, *args: str, **kwargs: Any) -> Any:
        """Declare a positional argument by its name, or an option by its spellings."""
        positional = len(args) < 2 and not any(name[:1] and name[0] in self.prefix_chars for name in args)
        kwargs |= self._positional(args, kwargs) if positional else self._optional(args, kwargs)
        if "default" not in kwargs and (kwargs["dest"] in self._defaults or self.argument_default is not None):
            kwargs["default"] = self._defaults.get(kwargs["dest"], self.argument_default)
        kind = kwargs.pop("action", None)
        if not callable(make := self._registry_get("action", kind, kind)):
            raise ValueError(f"unknown action {make!r}")
        action = make(**kwargs)
        if positional and action.nargs == 0:
            raise ValueError(f"action {kind!r} is not valid for positional arguments")
        if not callable(convert := self._registry_get("type", action.type, action.type)):
            raise TypeError(f"{convert!r} is not callable")
        if getattr(convert, "__name__", "") == "FileType" and isinstance(convert, type):
            raise TypeError(f"{convert!r} is a FileType class object, instance of it must be passed")
        self._check_action(action)
        return self._add_action(action)

    def _check_action(self, action: Action) -> None:
        """Reject an action that help could not show. Only a parser can tell."""

    def _positional(self, names: tuple[str, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        if names and "dest" in kwargs:
            raise TypeError("dest supplied twice for positional argument, did you mean metavar?")
        if not names and "dest" not in kwargs:
            raise TypeError("add_argument() missing 1 required positional argument: 'dest'")
        if "required" in kwargs:
            raise TypeError("'required' is an invalid argument for positionals")
        if kwargs.get("nargs") == 0:
            raise ValueError("nargs for positionals must be != 0")
        required = {} if kwargs.get("nargs") in (OPTIONAL, ZERO_OR_MORE, REMAINDER, SUPPRESS) else {"required": True}
        return {"dest": names[0] if names else kwargs["dest"], "option_strings": [], **required}

    def _optional(self, names: tuple[str, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        prefixes = tuple(self.prefix_chars)
        for name in names:
            if not name.startswith(prefixes):
                raise ValueError(f"invalid option string {name!r}: must start with a character {self.prefix_chars!r}")
        if (dest := kwargs.get("dest")) is None:
            name = next((name for name in names if name[1:].startswith(prefixes)), names[0])
            if not (dest := name.lstrip(self.prefix_chars).replace("-", "_")):
                raise TypeError(f"dest= is required for options like {name!r}")
        return {"dest": dest, "option_strings": [*names]}

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        """Add a section of the help, with a title and a description."""
        self._action_groups.append(group := _ArgumentGroup(self, *args, **kwargs))
        return group

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        """Add a group of which at most one argument, or with required exactly one, may be given."""
        self._mutually_exclusive_groups.append(group := _MutuallyExclusiveGroup(self, **kwargs))
        return group

    def _add_action(self, action: Action) -> Action:
        taken = [option for option in action.option_strings if option in self._option_string_actions]
        if taken and self.conflict_handler == "error":
            raise ArgumentError(action, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        for option in taken:
            loser = self._option_string_actions[option]
            loser.option_strings.remove(option)
            if not loser.option_strings:
                loser.container._remove_action(loser)
        action.container = self
        self._actions.append(action)
        self._option_string_actions.update(dict.fromkeys(action.option_strings, action))
        return action

    def _remove_action(self, action: Action) -> None:
        self._actions.remove(action)

    def _add_container_actions(self, container: _ActionsContainer) -> None:
        """Adopt the arguments of a parent parser, in groups like its own."""
        titled = {group.title: group for group in self._action_groups}
        if len(titled) < len(self._action_groups):
            raise ValueError("cannot merge actions - two groups have the same title")
        twins: dict[Any, Any] = {container: self}
        for group in container._action_groups:
            if group.title not in titled:
                titled[group.title] = self.add_argument_group(
                    group.title, group.description, conflict_handler=group.conflict_handler
                )
            twins[group] = titled[group.title]
        for exclusive in container._mutually_exclusive_groups:
            twins[exclusive] = twins[exclusive._container].add_mutually_exclusive_group(required=exclusive.required)
        homes = {action: twin for group, twin in twins.items() for action in getattr(group, "_group_actions", ())}
        for action in container._actions:
            homes.get(action, self)._add_action(action)


class _ArgumentGroup(_ActionsContainer):
    def __init__(self, container: Any, title: str | None = None, description: str | None = None, **kwargs: Any) -> None:
        if "prefix_chars" in kwargs:
            import warnings

            text = "The use of the undocumented 'prefix_chars' parameter in ArgumentParser.add_argument_group() is deprecated."
            warnings.warn(text, DeprecationWarning, stacklevel=3)
        inherited = {
            name: getattr(container, name) for name in ("prefix_chars", "argument_default", "conflict_handler")
        }
        super().__init__(description, **inherited | kwargs)
        for name in "_registries", "_actions", "_option_string_actions", "_mutually_exclusive_groups", "_defaults":
            setattr(self, name, getattr(container, name))
        self.title, self._container = title, container
        self._group_actions: list[Action] = []

    def _check_action(self, action: Action) -> None:
        self._container._check_action(action)

    def _add_action(self, action: Action) -> Action:
        self._group_actions.append(super()._add_action(action))
        return action

    def _remove_action(self, action: Action) -> None:
        super()._remove_action(action)
        self._group_actions.remove(action)

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        raise ValueError("argument groups cannot be nested")


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: Any, required: bool = False) -> None:
        super().__init__(container)
        self.required = required

    def _add_action(self, action: Action) -> Action:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action

    def add_mutually_exclusive_group(self, **kwargs: Any) -> _MutuallyExclusiveGroup:
        raise ValueError("mutually exclusive groups cannot be nested")
