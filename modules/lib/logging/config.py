"""Configure logging from a dict or from an INI file."""

import logging
import re
from collections.abc import Callable, Mapping
from importlib import import_module

from ._record import as_level

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

DEFAULT_LOGGING_CONFIG_PORT = 9030
_PARTS = ("formatters", "filters", "handlers")


class BaseConfigurator:
    """Interprets the names and references in a configuration."""

    importer: Any = staticmethod(import_module)
    value_converters = {"ext": "ext_convert", "cfg": "cfg_convert"}

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = config

    def resolve(self, s: str) -> Any:
        """Return what a dotted name stands for, importing as need be."""
        path, *names = s.split(".")
        try:
            obj = self.importer(path)
            for name in names:
                path += "." + name
                if not hasattr(obj, name):
                    self.importer(path)
                obj = getattr(obj, name)
        except ImportError as error:
            raise ValueError(f"Cannot resolve {s!r}: {error}") from error
        return obj

    def _resolved(self, value: Any) -> Any:
        return self.resolve(value) if isinstance(value, str) else value

    def ext_convert(self, value: str) -> Any:
        return self.resolve(value)

    def cfg_convert(self, value: str) -> Any:
        """Follow a path of .name and [key] steps through the configuration."""
        if not re.fullmatch(r"\s*\w+\s*(\.\s*\w+\s*|\[[^][]*\]\s*)*", value):
            raise ValueError(f"Unable to convert {value!r}")
        target: Any = self.config
        for name, key in re.findall(r"(\w+)|\[([^][]*)\]", value):
            target = self._follow(target[name or (int(key) if key.isdecimal() and _takes(target, int(key)) else key)])
        return self.convert(target)

    def _follow(self, value: Any) -> Any:
        return self.convert(value) if isinstance(value, str) else value

    def convert(self, value: Any) -> Any:
        """Replace each ext:// and cfg:// reference in a value with what it names."""
        if isinstance(value, dict):
            return {key: self.convert(item) for key, item in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self.convert, value))
        scheme, found, path = value.partition("://") if isinstance(value, str) else ("", "", "")
        return getattr(self, self.value_converters[scheme])(path) if found and scheme in self.value_converters else value

    def configure_custom(self, config: dict[str, Any]) -> Any:
        """Call the factory under "()" with the other items, and give its result the attributes under "."."""
        return _decorated(self._resolved(config.pop("()")), config)


def _takes(target: Any, index: int) -> bool:
    return not isinstance(target, Mapping) or index in target


def _decorated(make: Any, spec: dict[str, Any], *args: Any) -> Any:
    attributes = spec.pop(".", None) or {}
    made = make(*args, **{key: value for key, value in spec.items() if str.isidentifier(key)})
    for name, value in attributes.items():
        setattr(made, name, value)
    return made


class DictConfigurator(BaseConfigurator):
    """Builds each formatter, filter and handler when something first refers to it."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        super().__init__(config)
        self._built: dict[tuple[str, str], Any] = {}

    def cfg_convert(self, value: str) -> Any:
        part, _, name = value.partition(".")
        if part in _PARTS and name in self._section(part):
            return self._get(part[:-1], name)
        return super().cfg_convert(value)

    def _section(self, name: str) -> Any:
        return self._follow(self.config.get(name) or {})

    def _get(self, kind: str, name: Any) -> Any:
        if not isinstance(name, str):
            return name
        if (kind, name) not in self._built:
            try:
                spec = dict(self.convert(self._section(kind + "s")[name]))
                made = self._built[kind, name] = getattr(self, "configure_" + kind)(spec)
                if kind == "handler":
                    made.name = name
            except Exception as error:
                raise ValueError(f"Unable to configure {kind} {name!r}") from error
        return self._built[kind, name]

    def configure_formatter(self, config: dict[str, Any]) -> Any:
        if "()" not in config:
            make = self._resolved(config.get("class") or logging.Formatter)
            options = {key: config[key] for key in ("validate", "defaults", ".") if config.get(key) is not None}
            return _decorated(make, options, config.get("format"), config.get("datefmt"), config.get("style", "%"))
        try:
            return self.configure_custom(dict(config))
        except TypeError as error:
            if "'format'" not in str(error):
                raise
        config["fmt"] = config.pop("format")  # the name that Formatter itself takes
        return self.configure_custom(config)

    def configure_filter(self, config: dict[str, Any]) -> Any:
        return self.configure_custom(config) if "()" in config else logging.Filter(config.get("name", ""))

    def _made(self, role: str, spec: Any, valid: Callable[[Any], bool]) -> Any:
        """Return the queue or the class of listener that a QueueHandler is to have."""
        if isinstance(spec, dict) and "()" in spec:
            return self.configure_custom(spec)
        if isinstance(spec, str) and callable(make := self.resolve(spec)):
            return make() if role == "queue" else make
        if not valid(spec):
            raise TypeError(f"Invalid {role} specifier {spec!r}")
        return spec

    def _listener(self, config: dict[str, Any]) -> Any:
        from .handlers import QueueListener

        def is_queue(spec: Any) -> bool:
            return all(callable(getattr(spec, name, None)) for name in ("put_nowait", "get"))

        def is_listener(spec: Any) -> bool:
            return isinstance(spec, type) and issubclass(spec, QueueListener)

        config["queue"] = self._made("queue", config.get("queue", "queue.Queue"), is_queue)
        return self._made("listener", config.pop("listener", QueueListener), is_listener)(
            config["queue"],
            *(self._get("handler", name) for name in config.pop("handlers", ())),
            respect_handler_level=config.pop("respect_handler_level", False),
        )

    def configure_handler(self, config: dict[str, Any]) -> Any:
        from . import handlers

        common = {key: config.pop(key, None) for key in ("formatter", "level", "filters")}
        make = self._resolved(config.pop("()", None) or config.pop("class"))
        bases = getattr(make, "__mro__", ())
        listener = self._listener(config) if handlers.QueueHandler in bases else None
        if handlers.MemoryHandler in bases:
            if "flushLevel" in config:
                config["flushLevel"] = as_level(config["flushLevel"])
            if "target" in config:
                config["target"] = self._get("handler", config["target"])
        for kind, key in (handlers.SMTPHandler, "mailhost"), (handlers.SysLogHandler, "address"):
            if kind in bases and isinstance(config.get(key), list):
                config[key] = tuple(config[key])
        handler = _decorated(make, config, *((config.pop("queue"),) if listener else config.pop("*", ())))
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
            chosen = self._get("filter", name)
            if not callable(getattr(chosen, "filter", chosen)):
                raise ValueError(f"Unable to add filter {name!r}")
            target.addFilter(chosen)
        if whole and isinstance(target, logging.Logger):
            target.handlers, target.disabled = [self._get("handler", n) for n in spec.get("handlers") or ()], False

    def configure(self) -> None:
        config, whole = self.config, not self.config.get("incremental")
        if config.get("version") != 1:
            unsupported = f"Unsupported version: {config.get('version')}"
            raise ValueError(unsupported if "version" in config else "dictionary doesn't specify a version")
        named = self._section("loggers")
        if whole:
            logging.shutdown()
            logging._handlerList.clear()  # type: ignore[attr-defined]
            for part in _PARTS:
                for name in self._section(part):
                    self._get(part[:-1], name)
            self._reset_loggers(tuple(name + "." for name in named))
        for name, spec in () if whole else self._section("handlers").items():
            if not (handler := logging.getHandlerByName(name)):
                raise ValueError(f"No handler found with name {name!r}")
            self._configure(f"handler {name!r}", handler, {"level": spec.get("level")}, whole)
        for name, spec in named.items():
            self._configure(f"logger {name!r}", logging.getLogger(name), spec, whole)
        if config.get("root"):
            self._configure("root logger", logging.root, config["root"], whole)

    def _configure(self, what: str, target: Any, spec: Any, whole: bool) -> None:
        try:
            self._apply(target, self.convert(spec), whole)
        except Exception as error:
            raise ValueError(f"Unable to configure {what}") from error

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
        try:
            if hasattr(fname, "readline"):
                ini.read_file(fname)
            elif not ini.read(fname, encoding):
                raise FileNotFoundError(f"{fname} doesn't exist")
            elif not ini.sections():
                raise RuntimeError(f"{fname} is an empty file")
        except configparser.ParsingError as error:
            raise RuntimeError(f"{fname} is invalid: {error}") from error
    namespace = vars(logging) | {"handlers": handlers}

    def names(text: str) -> list[str]:
        return text.replace(",", " ").split()

    def sections(kind: str) -> list[tuple[str, Any]]:
        return [(name, ini[f"{kind}_{name}"]) for name in names(ini[kind + "s"]["keys"])]

    config: dict[str, Any] = {"version": 1, "formatters": {}, "handlers": {}, "loggers": {}}
    for name, section in sections("formatter"):
        options = {key: section.get(key, raw=True) or None for key in ("format", "datefmt", "class")}
        options["defaults"] = eval(section.get("defaults", "None", raw=True), namespace)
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


_listening: list[Any] = []  # the server of listen, while it runs


def _configure_from(data: bytes) -> None:
    import io
    import json

    try:
        config = json.loads(data)
    except ValueError:
        fileConfig(io.StringIO(data.decode()))
    else:
        dictConfig(config)


def listen(port: int = DEFAULT_LOGGING_CONFIG_PORT, verify: Callable[[bytes], bytes | None] | None = None) -> Any:
    """Return a thread that takes configurations, in JSON or INI after a 4-byte length, from a port of localhost."""
    import socketserver
    import threading

    class Receiver(socketserver.StreamRequestHandler):
        def handle(self) -> None:
            data = self.rfile.read(int.from_bytes(self.rfile.read(4)))
            try:
                if accepted := data if verify is None else verify(data):
                    _configure_from(accepted)
            finally:
                thread.ready.set()

    class Server(socketserver.ThreadingTCPServer):
        allow_reuse_address = True

    def serve() -> None:
        with Server(("localhost", port), Receiver) as server:
            thread.port = server.server_address[1]
            _listening.append(server)
            thread.ready.set()
            server.serve_forever()

    thread: Any = threading.Thread(target=serve)
    thread.port, thread.ready = port, threading.Event()
    return thread


def stopListening() -> None:
    """Stop the server of listen."""
    while _listening:
        _listening.pop().shutdown()
