import collections
import difflib
import getopt
import pprint
import textwrap

TEXT = "A well-known, long-standing result--due to Euler--bounds the error of this method."
print(textwrap.fill(TEXT, 18, initial_indent="* "), textwrap.shorten(TEXT, 30), sep="\n")
pprint.pp({"rows": [list(range(12)), TEXT], "counts": collections.Counter("abracadabra")}, width=40, compact=True)
old, new = ["one\n", "two\n", "three\n"], ["ore\n", "tree\n", "emu\n"]
for differ in difflib.ndiff, difflib.unified_diff, difflib.context_diff:
    print(*differ(old, new), sep="", end="")
print(
    difflib.get_close_matches("appel", ["ape", "apple", "peach"]), difflib.SequenceMatcher(None, TEXT, TEXT[9:]).ratio()
)
print(getopt.gnu_getopt("-ab1 x --lo=2 -- -c".split(), "ab:", ["long="]))
