import sys


def callee(argument):
    local = argument + 1
    sys._getframe(1).f_locals["changed"] = local
    return sys._getframe()


def caller():
    changed = None
    frame = callee(1)
    return frame, changed


frame, changed = caller()
for _ in range(3):
    caller()
print(changed, frame.f_locals, frame.f_lineno, frame.f_back.f_code.co_name, frame.f_back.f_back.f_code.co_name)


def fails(depth):
    if depth:
        fails(depth - 1)
    raise ValueError


try:
    try:
        fails(2)
    except ValueError:
        raise
except ValueError as error:
    tb = error.__traceback__
    while tb:
        print(tb.tb_frame.f_code.co_name, tb.tb_lineno, tb.tb_frame.f_locals.get("depth"))
        tb = tb.tb_next


def trace(frame, event, arg):
    print(event, frame.f_code.co_name, frame.f_lineno, arg if event == "return" else "")
    return trace


def traced(n):
    total = 0
    for i in range(n):
        total += i
    return total


sys.settrace(trace)
traced(2)
sys.settrace(None)


def forever():
    forever()


try:
    forever()
except RecursionError as error:
    print(error)


def through_builtins(n):
    return n and sum(max(map(abs, (through_builtins(n - 1) for _ in "x")), key=abs) + 1 for _ in "x")


print(through_builtins(325))
try:
    through_builtins(340)
except RecursionError as error:
    print(error)
