"""Every way out of a block runs its clean-up once."""

import sys


class Manager:
    def __init__(self, name, suppress=False):
        self.name, self.suppress = name, suppress

    def __enter__(self):
        return self.name

    def __exit__(self, kind, value, traceback):
        print("exit", self.name, kind, repr(sys.exception()))
        return self.suppress


def leave(how):
    for turn in range(2):
        with Manager("outer", suppress=True), Manager("inner"):
            try:
                raise KeyError(turn)
            except KeyError as error:
                if how == "break":
                    break
                if how == "continue":
                    continue
                if how == "return":
                    return error
                raise ValueError from error
            finally:
                print("finally", repr(sys.exception()), "error" in locals())
    return "end"


for how in ("break", "continue", "return", "raise"):
    print(how, repr(leave(how)), sys.exception())


def numbers(name):
    try:
        yield from range(3)
    finally:
        print("closed", name)


def abandon():
    for _ in numbers("break"):
        break
    try:
        for _ in numbers("outer"):
            for _ in numbers("inner"):
                raise KeyError
    except KeyError:
        print("caught")
    for n in numbers("survivor"):
        try:
            raise KeyError
        except KeyError:
            print(n)
    for n in numbers("return"):
        return n


def relay():
    for n in numbers("relayed"):
        yield n


print(abandon())
print(abandon())
for _ in relay():
    break

try:
    try:
        raise ExceptionGroup("all", [KeyError(1), ValueError(2), OSError(3)])
    except* KeyError as group:
        print(repr(group))
    except* ValueError:
        raise TypeError(4)
except ExceptionGroup as group:
    print(repr(group))
