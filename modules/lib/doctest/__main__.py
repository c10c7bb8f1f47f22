"""Run the examples of the modules and text files that the command line names."""

import argparse
import os
import sys

from . import testfile, testmod
from ._check import OPTIONFLAGS_BY_NAME

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("-v", "--verbose", action="store_true", help="report every example")
parser.add_argument("-o", "--option", action="append", default=[], choices=OPTIONFLAGS_BY_NAME, help="set a flag")
parser.add_argument("-f", "--fail-fast", dest="option", action="append_const", const="FAIL_FAST", help="stop early")
parser.add_argument("file", nargs="+")
arguments = parser.parse_args()
flags = sum({OPTIONFLAGS_BY_NAME[name] for name in arguments.option})

for path in arguments.file:
    if path.endswith(".py"):
        sys.path.insert(0, os.path.dirname(path))
        results = testmod(__import__(os.path.basename(path)[:-3]), verbose=arguments.verbose, optionflags=flags)
    else:
        results = testfile(path, module_relative=False, verbose=arguments.verbose, optionflags=flags)
    if results.failed:
        sys.exit(1)
