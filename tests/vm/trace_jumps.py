import sys
import warnings

warnings.simplefilter("ignore")


def sample(log):
    log.append(1)
    for i in 3, 4:
        log.append(i)
        log.append(-i)
    try:
        raise KeyError
    except KeyError:
        log.append(8)
    log.append(sys.exception())


def quiet(x):
    try:
        pass
    finally:
        x += 1
    match x:
        case 1:
            pass
        case _:
            pass
    return x


def branches(x):
    while True:
        if x:
            x = 0
            continue
        try:
            x += [][0]
        except IndexError as error:
            if x:
                del error
        ...
        return


def trace(function, arg, source=None, target=None):
    first, lines = function.__code__.co_firstlineno, []

    def tracer(frame, event, _):
        nonlocal source
        if event == "line":
            lines.append(frame.f_lineno - first)
            if lines[-1] == source:
                source = None
                try:
                    frame.f_lineno = first + target
                except ValueError as error:
                    lines.append(str(error))
        return tracer

    sys.settrace(tracer)
    function(arg)
    sys.settrace(None)
    return lines


for jump in (1, 9), (3, 4), (4, 3), (4, 9), (9, 1), (8, 9), (1, 3), (1, 8), (1, 20), (1, -1):
    log = []
    lines = trace(sample, log, *jump)
    print(jump, log, [line for line in lines if isinstance(line, str)])
print(trace(quiet, 0), trace(quiet, 1), trace(branches, 1))
try:
    sys._getframe().f_lineno = 1
except ValueError as error:
    print(error)
