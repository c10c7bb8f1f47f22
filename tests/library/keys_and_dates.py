import csv
import datetime as dt
import enum
import io


class Step(enum.Enum):
    UP = 1
    DOWN = 2


class Access(enum.Flag):
    READ = 1
    WRITE = 2


class Level(enum.IntEnum):
    LOW = 7


print(hash(Step.UP) == hash("UP"), Step.UP.__hash__() == hash("UP"), hash(Level.LOW))
table = {Step.UP: Step.DOWN, Step.DOWN: Access(0), Access(0): Access(3), Access(3): Step.UP, "UP": None}
key, visits = Step.UP, dict.fromkeys(table, 0)
for _ in range(2000):
    key = table[key]
    visits[key] += 1
print(visits)

for text in "2024-02-29", "2024-02-29T23:59:01", "2024-02-29 24:00:00", "2023-02-29", "2024-0x-01", "2024-W09-4":
    try:
        print(repr(dt.datetime.fromisoformat(text)))
    except ValueError as error:
        print(error)
for wrong in lambda: dt.date(2020, 1), lambda: dt.date.min + 1, lambda: dt.date.min < dt.datetime.min:
    try:
        wrong()
    except TypeError as error:
        print(error)
print(dt.date(2024, 12, 31) < dt.date(2025, 1, 1), dt.timedelta(1, 2, 3, 4, 5, 6, 7), dt.date.__name__)
print(list(csv.reader(io.StringIO('a,,b,\r\n\n"c,\nd",e\n,\nf', newline=""))))
