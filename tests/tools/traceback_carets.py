import traceback


def show(action):
    try:
        action()
    except BaseException as error:
        report = "".join(traceback.format_exception(error))
        print("\n".join(line for line in report.splitlines() if 'File "' not in line))


def divide(count=0):
    return 1 + (count + 1) // count


def chained():
    try:
        {"é": []}["é"][
            3
        ]  # fmt: skip
    except IndexError as error:
        raise ExceptionGroup("both", [ValueError(1), KeyError(2)]) from error


show(divide)
show(chained)
show(lambda: [].apend)
show(lambda: eval("divid()"))
show(lambda: eval("math.pi"))
show(lambda: compile("total = (1 +\n", "sum.py", "exec"))
show(lambda: compile("for x im y: pass", "loop.py", "exec"))
