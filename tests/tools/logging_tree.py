import logging
import logging.config
import logging.handlers
import pickle
import sys


class Chatty(logging.Logger):
    def log(self, level, msg):
        self.info("through log: %s", msg)


logging.setLoggerClass(Chatty)
leaf = logging.getLogger("a.b.c")
print(type(leaf.manager.loggerDict["a.b"]).__name__, leaf.parent.name)
print(logging.getLogger("a").name, leaf.parent.name, logging.getLogger("a.b") is leaf.parent)

logging.config.dictConfig(
    {
        "version": 1,
        "shared": {"layouts": ["{levelname}:{name}:{message}:{who}"]},
        "formatters": {"plain": {"format": "cfg://shared.layouts[0]", "style": "{", "defaults": {"who": "me"}}},
        "handlers": {
            "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "plain"},
            "held": {"class": "logging.handlers.MemoryHandler", "capacity": 9, "target": "out", "flushLevel": "ERROR"},
        },
        "loggers": {"a": {"level": "INFO", "handlers": ["held"]}},
    }
)
print(sorted(logging.getHandlerNames()), logging.getHandlerByName("out").stream is sys.stdout)
leaf.log(0, "held back")
print("before the error")
leaf.error("released")

for layout, style in ("%(x", "%"), ("{a!z}", "{"), ("$", "$"):
    try:
        logging.Formatter(layout, style=style)
    except ValueError as error:
        print(error)


class Collector(logging.handlers.SocketHandler):
    def send(self, data):
        fields = pickle.loads(data[4:])
        print(int.from_bytes(data[:4]) == len(data) - 4, fields["msg"], fields["args"])


Collector("unused", None).handle(logging.makeLogRecord({"msg": "%d sent", "args": (1,)}))
print(logging.handlers.SysLogHandler.LOG_LOCAL7, logging.handlers.SysLogHandler.LOG_SOLCRON)
