import logging.config
import os
import tempfile

with tempfile.TemporaryDirectory() as folder:
    forgotten = logging.getLogger("forgotten")
    rotating = {"class": "logging.handlers.RotatingFileHandler", "filename": f"{folder}/run.log", "maxBytes": 15}
    logging.config.dictConfig(
        {
            "version": 1,
            "formatters": {"short": {"format": "{levelname}: {message}", "style": "{"}},
            "handlers": {
                "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short"},
                "held": {"class": "logging.handlers.MemoryHandler", "capacity": 3, "target": "out"},
                "file": rotating | {"backupCount": 2},
            },
            "loggers": {"sim": {"level": "INFO", "handlers": ["held", "file"]}},
        }
    )
    for step in range(8):
        print("before", step)
        logging.getLogger("sim").info("step %d", step)
    logging.shutdown()
    for name in sorted(os.listdir(folder)):
        with open(f"{folder}/{name}") as file:
            print(name, file.read().split())
    print(forgotten.disabled)
