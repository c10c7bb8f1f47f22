# What hot code has seen does not outlive the program's last reference to it.
import gc
import types
import weakref


def total(items):
    n = 0
    for item in items:
        n += item.size()
    return n


def apply(function, module):
    return sum(function(i) + module.offset for i in range(3000))


def use_class():
    class Local:
        def size(self):
            return 2

    print(total([Local() for _ in range(3000)]))
    return weakref.ref(Local)


def use_module():
    module = types.ModuleType("loose")
    exec("offset = 1\nclass Mark: pass\ndef double(n): return 2 * n", module.__dict__)
    print(apply(module.double, module))
    return weakref.ref(module), weakref.ref(module.Mark)


def use_script():
    space = {}
    exec("class Mark:\n def __init__(self): pass\n def __del__(self): print('ended')\nmark = Mark()\nn = 0\nfor i in range(3000): n += i", space)
    return weakref.ref(space["Mark"])


refs = [use_class(), *use_module(), use_script()]
gc.collect()
print([ref() for ref in refs])
use_class()
