"""The members, text and splitting of built-in exceptions."""

import copy

for error in (
    KeyError("k"),
    ValueError(1, 2),
    StopIteration(5),
    SystemExit(1, 2),
    OSError(2, "gone", "a", None, "b"),
    OSError(11, "busy", 7),
    ImportError("no", name="n", path="p"),
    AttributeError("no", name="n"),
    SyntaxError("bad", ("dir/f.py", 3, 1, "text")),
    UnicodeEncodeError("ascii", "a\xe9", 1, 2, "why"),
    UnicodeDecodeError("utf-8", b"abc", 0, 2, "why"),
    UnicodeTranslateError("\U0001f600", 0, 1, "why"),
):
    members = {name: getattr(error, name, "unset") for name in dir(error) if name[0] != "_"}
    print(repr(error), error, {k: v for k, v in members.items() if v is not None and not callable(v)})
    print(str(copy.copy(error)) == str(error))

group = ExceptionGroup("outer", [ValueError(1), ExceptionGroup("inner", [TypeError(2), ValueError(3)])])
group.add_note("note")
match, rest = group.split(ValueError)
print(repr(match), repr(rest), rest, rest.__notes__, type(BaseExceptionGroup("", [KeyError()])))
try:
    try:
        raise group
    except* TypeError:
        raise
    except* ValueError:
        raise KeyError("new") from None
except BaseException as error:
    print(repr(error))


def fails_in_handler():
    try:
        raise KeyError
    except KeyError as error:
        raise ValueError from error


try:
    fails_in_handler()
except ValueError as error:
    frame = error.__traceback__.tb_next.tb_frame
    print(frame.f_lineno - frame.f_code.co_firstlineno)
