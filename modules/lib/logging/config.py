"""Configure logging from a dict or from an INI file."""

import logging
from collections.abc import Mapping
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _resolve(dotted: Any) -> Any:
    if not isinstance(dotted, str):
        return dotted
    path, *names = dotted.split(".")
    obj = import_module(path)
    for name in names:
        path += "." + name
        obj = getattr(obj, name) if hasattr(obj, name) else import_module(path)
    return obj


class DictConfigurator:
    """Builds each formatter, filter and handler when something first refers to it."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = config
        self._built: dict[tuple[str, str], Any] = {}

    def convert(self, value: Any) -> Any:
        """Replace each ext:// and cfg:// reference in a value with what it names."""
        if isinstance(value, Mapping):
            return {key: self.convert(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.convert, value))
        scheme, found, path = value.partition("://") if isinstance(value, str) else ("", "", "")
        if found and scheme == "ext":
            return _resolve(path)
        if not found or scheme != "cfg":
            return value
        steps = path.replace("[", ".").replace("]", "").split(".")
        if len(steps) == 2 and steps[0] in ("formatters", "filters", "handlers"):
            return self._get(steps[0][:-1], steps[1])
        target: Any = self.config
        for step in steps:
            target = target[step if isinstance(target, Mapping) and step in target else int(step)]
        return self.convert(target)

    def _get(self, kind: str, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if (kind, name) not in self._built:
            try:
                spec = self.convert(self.config[kind + "s"][name])
                attributes = spec.pop(".", {})
                made = self._built[kind, name] = getattr(self, "_make_" + kind)(spec)
                vars(made).update(attributes, **({"name": name} if kind == "handler" else {}))
            except Exception as error:
                raise ValueError(f"Unable to configure {kind} {name!r}") from error
        return self._built[kind, name]

    def _make_formatter(self, spec: dict[str, Any]) -> Any:
        make = _resolve(spec.pop("()", None) or spec.pop("class", None) or logging.Formatter)
        if "format" in spec and isinstance(make, type) and issubclass(make, logging.Formatter):
            return make(spec.pop("format"), **spec)
        return make(**spec)

    def _make_filter(self, spec: dict[str, Any]) -> Any:
        return _resolve(spec.pop("()", logging.Filter))(**spec)

    def _make_handler(self, spec: dict[str, Any]) -> Any:
        from . import handlers

        common = {key: spec.pop(key, None) for key in ("formatter", "level", "filters")}
        make, listener = _resolve(spec.pop("()", None) or spec.pop("class")), None
        if isinstance(make, type) and issubclass(make, handlers.QueueHandler):
            queue = _resolve(spec.get("queue", "queue.Queue"))
            spec["queue"] = (
                self._make_filter(queue) if isinstance(queue, dict) else queue() if callable(queue) else queue
            )
            listener = _resolve(spec.pop("listener", handlers.QueueListener))(
                spec["queue"],
                *(self._get("handler", name) for name in spec.pop("handlers", ())),
                respect_handler_level=spec.pop("respect_handler_level", False),
            )
        if "target" in spec:
            spec["target"] = self._get("handler", spec["target"])
        handler = make(*spec.pop("*", ()), **spec)
        if listener:
            handler.listener = listener
        if common["formatter"]:
            handler.setFormatter(self._get("formatter", common["formatter"]))
        self._apply(handler, common, True)
        return handler

    def _apply(self, target: Any, spec: Mapping[str, Any], whole: bool) -> None:
        if spec.get("level") is not None:
            target.setLevel(spec["level"])
        if spec.get("propagate") is not None:
            target.propagate = spec["propagate"]
        for name in (whole and spec.get("filters")) or ():
            target.addFilter(self._get("filter", name))
        if whole and isinstance(target, logging.Logger):
            target.handlers, target.disabled = [self._get("handler", n) for n in spec.get("handlers") or ()], False

    def configure(self) -> None:
        config, whole = self.config, not self.config.get("incremental")
        if config.get("version") != 1:
            unsupported = f"Unsupported version: {config.get('version')}"
            raise ValueError(unsupported if "version" in config else "dictionary doesn't specify a version")
        named = config.get("loggers", {})
        if whole:
            logging.shutdown()
            self._reset_loggers(tuple(name + "." for name in named))
        for name, spec in config.get("handlers", {}).items():
            if not (handler := self._get("handler", name) if whole else logging.getHandlerByName(name)):
                raise ValueError(f"No handler found with name {name!r}")
            self._apply(handler, self.convert({"level": spec.get("level")}), False)
        for name, spec in [*named.items(), *([("", config["root"])] if config.get("root") else [])]:
            self._apply(logging.getLogger(name), self.convert(spec), whole)

    def _reset_loggers(self, configured: tuple[str, ...]) -> None:
        for name, logger in logging.root.manager.loggerDict.items():
            if name.startswith(configured) and isinstance(logger, logging.Logger):
                logger.level, logger.handlers, logger.propagate = logging.NOTSET, [], True
            elif isinstance(logger, logging.Logger):
                logger.disabled = self.config.get("disable_existing_loggers", True)


dictConfigClass = DictConfigurator


def dictConfig(config: Mapping[str, Any]) -> None:
    """Configure logging from a dict of formatters, filters, handlers and loggers."""
    dictConfigClass(config).configure()


def fileConfig(fname: Any, defaults: Any = None, disable_existing_loggers: bool = True, encoding: Any = None) -> None:
    """Configure logging from an INI file, given by name, as a file or as a parser that has read it."""
    import configparser

    from . import handlers

    ini = fname
    if not isinstance(fname, configparser.RawConfigParser):
        ini = configparser.ConfigParser(defaults)
        if hasattr(fname, "readline"):
            ini.read_file(fname)
        elif not ini.read(fname, encoding):
            raise FileNotFoundError(f"{fname} doesn't exist")
    namespace = vars(logging) | {"handlers": handlers}

    def names(text: str) -> list[str]:
        return text.replace(",", " ").split()

    def sections(kind: str) -> list[tuple[str, Any]]:
        return [(name, ini[f"{kind}_{name}"]) for name in names(ini[kind + "s"]["keys"])]

    config: dict[str, Any] = {"version": 1, "formatters": {}, "handlers": {}, "loggers": {}}
    for name, section in sections("formatter"):
        options = {key: section.get(key, raw=True) or None for key in ("format", "datefmt", "class")}
        config["formatters"][name] = options | {"style": section.get("style", "%", raw=True)}
    for name, section in sections("handler"):
        cls = section["class"]
        spec = config["handlers"][name] = {
            key: section[key] for key in ("level", "formatter", "target") if section.get(key)
        }
        spec["class"] = eval(cls, namespace) if cls.partition(".")[0] in namespace else cls
        spec.update(eval(section.get("kwargs", "{}"), namespace), **{"*": eval(section.get("args", "()"), namespace)})
    for name, section in sections("logger"):
        spec = {"level": section.get("level"), "handlers": names(section["handlers"])}
        config["loggers"][section.get("qualname", "") if name != "root" else ""] = spec
        spec["propagate"] = section.getint("propagate", 1)
    dictConfig(config | {"disable_existing_loggers": disable_existing_loggers})
