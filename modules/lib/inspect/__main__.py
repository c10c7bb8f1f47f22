"""Print the source of a module, or of something in it."""

import argparse
import inspect
import sys
from importlib import import_module

parser = argparse.ArgumentParser(description=__doc__, color=True)
parser.add_argument("object", help="MODULE, or MODULE:QUALIFIED.NAME")
parser.add_argument("-d", "--details", action="store_true", help="say where it comes from instead")
options = parser.parse_args()
module_name, _, path = options.object.partition(":")
try:
    target = module = import_module(module_name)
except Exception as error:
    print(f"Failed to import {module_name} ({type(error).__name__}: {error})", file=sys.stderr)
    sys.exit(2)
for name in filter(None, path.split(".")):
    target = getattr(target, name)
if module.__name__ in sys.builtin_module_names:
    sys.exit("Can't get info for builtin modules.")
if not options.details:
    print(inspect.getsource(target))
    sys.exit()
print(f"Target: {options.object}\nOrigin: {inspect.getsourcefile(module)}\nCached: {getattr(module, '__cached__', None)}")
if path:
    print(f"Line: {inspect.findsource(target)[1]}")
else:
    print(f"Loader: {module.__loader__!r}")
    if hasattr(module, "__path__"):
        print(f"Submodule search path: {module.__path__}")
print("\n")
