"""A clause that cannot look at its exception spares it the traceback. These can."""

import sys


def lines(error):
    tb = error.__traceback__
    return tb and tb.tb_lineno


def quiet(d):
    try:
        x = d[0]
    except KeyError:
        x = None
    return x, sys.exception()


def named(d):
    try:
        d[0]
    except KeyError as error:
        kept = error
    return lines(kept)


def asking(d):
    try:
        d[0]
    except KeyError:
        kept = sys.exception()
    return lines(kept)


def held(error):
    try:
        raise error
    except KeyError:
        pass
    return lines(error)


print(quiet({}), named({}), asking({}), held(KeyError()))
try:
    quiet([])
except IndexError as error:
    print(error.__traceback__.tb_next.tb_lineno)
