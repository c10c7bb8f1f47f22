# Inside except*, the exception being handled is the part that matched.
import sys


def split(n):
    try:
        raise ExceptionGroup("both", [ValueError(n), KeyError(n)])
    except* ValueError as e:
        first = sys.exception() is e
    except* KeyError as e:
        second = sys.exception() is e
    return first, second, sys.exception()


print({split(n) for n in range(1500)})
