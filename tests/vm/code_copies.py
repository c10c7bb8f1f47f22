import marshal
import types

FIELDS = """argcount posonlyargcount kwonlyargcount nlocals stacksize flags code consts names varnames filename name qualname
firstlineno linetable exceptiontable freevars cellvars""".split()


def rebuild(code):
    parts = {field: getattr(code, "co_" + field) for field in FIELDS}
    parts["consts"] = tuple(rebuild(c) if isinstance(c, types.CodeType) else c for c in code.co_consts)
    return types.CodeType(*parts.values())


def sample(a, b=2, *, c):
    try:
        return min([(lambda: a + x)() for x in (b, c, 1000)]), 2.5, "text"
    except TypeError as error:
        return error.__traceback__.tb_lineno


def run(code, *args, **kwargs):
    return types.FunctionType(code, globals(), argdefs=(2,))(*args, **kwargs)


code = sample.__code__
print(rebuild(code) == code, run(rebuild(code), 1, c=3), run(rebuild(code), "", c=3))
print(run(code.replace(co_firstlineno=114), "", c=3))
print(run(code.replace(co_names=tuple("max" if name == "min" else name for name in code.co_names)), 1, c=3))

holding = code.replace(co_consts=tuple(len if c == 2.5 else "other" if c == "text" else c for c in code.co_consts))
print(run(holding, 1, c=3))
print(run(code.replace(co_varnames=tuple("d" if name == "c" else name for name in code.co_varnames)), 1, d=0))
for bad in lambda: marshal.dumps(holding), lambda: code.replace(co_nlocals=99), lambda: code.replace(co_name=1):
    try:
        bad()
    except (TypeError, ValueError) as error:
        print(repr(error))
