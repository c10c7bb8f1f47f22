"""Print the syntax tree of a file."""

import argparse
import sys

from . import dump, parse

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("infile", nargs="?", default="-", help="by default, standard input")
parser.add_argument("-m", "--mode", default="exec", choices=("exec", "single", "eval"))
parser.add_argument("-a", "--include-attributes", action="store_true", help="show positions")
parser.add_argument("-i", "--indent", type=int, default=3)
parser.add_argument("--show-empty", action="store_true", help="show empty lists")
options = parser.parse_args()

with sys.stdin.buffer if options.infile == "-" else open(options.infile, "rb") as file:
    tree = parse(file.read(), file.name, options.mode)
print(dump(tree, include_attributes=options.include_attributes, indent=options.indent, show_empty=options.show_empty))
