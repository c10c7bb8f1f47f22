"""Format specifications, str.format and the % operator."""
# ruff: noqa: F501, F507, F509, F521, F524, F525
for value, specs in [
    (1234567, [",", "012,", "_x", "#012_b", "+e", "*^12", ".1%"]),
    (-1234.5, ["E", "#.0f", "012,.2f", ".4", ".3G", "=12", "z.0e", ".7_f"]),
    (float("inf"), ["F", "08", "+G"]),
    (-0.001, ["z.1f", ".1f"]),
    (1 + 2j, ["", ".2f", ">12", "#"]),
    ("é€x", ["^7", ".2", "€<5", "05"]),
    (True, ["", "d", ">5"]),
]:
    print([format(value, spec) for spec in specs])

print("{0.real}|{k[a][0]:>{w}}|{{}}|{1!a}".format(2, "é", k={"a": [5]}, w=3))
print("%5.2F|%-4d|%+.3x|%#o|%c|%.2r|%%|%05s|%*d" % (0.5, 7, 255, 8, 233, "abc", "a", 3, 1), "%(a)s" % {"a": 1})
print(b"%b %a %c %5.1f" % (b"x", "é", 65, 2.25), bytearray(b"%d") % 3)

for call in (
    lambda: format(1, ",x"), lambda: format("a", "+"), lambda: format(1.0, "d"), lambda: "{} {0}".format(1),
    lambda: "{".format(), lambda: "%d" % "a", lambda: "%s %s" % (1,), lambda: "%y" % 1,
):
    try:
        call()
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)
