"""String operations that compiled code and the list fast paths treat specially."""
import io
from array import array


def classes(text):
    counts = [0] * 7
    for c in text:
        for i, has in enumerate((c.isalpha(), c.isalnum(), c.isdigit(), c.isspace(), c.islower(), c.isupper(), c in "a1é")):
            counts[i] += has
    return counts


ASCII = "".join(map(chr, range(128)))
print(classes(ASCII * 20), classes((ASCII + "éß²\xa0Σ") * 20))


def build(n):
    total = 0
    for i in range(n):
        s = f"{i}-{i:04d}|{i * 0.5:.1f}{'é'}{i!r}/{i:x}<{i}>{i % 3}"
        total += len(s) + len(s[::-1].split("|")[0]) + s.find("|") + len(s.strip()) + s.startswith("1")
    return total, s, s[::-1], sorted(s), sorted(s + "€", reverse=True)[:3]


print(build(3000))


def shadowed():
    stream, seen = io.StringIO(), []
    for i in range(3000):
        if i == 2500:
            stream.write = seen.append
        stream.write("x")
    return len(stream.getvalue()), len(seen)


print(shadowed())

# Strings that share an append buffer must not see each other's tails.
base = "é" * 50
for _ in range(100):
    base += "ab"
left, right = base + "L", base + "R"
longer = left + "€" * 20
print(left[-1], right[-1], base[-1], longer[250], longer[251], len(longer), right.index("R"))


def numerals():
    edges = [sign * (10**k + d) for k in range(19) for d in (-1, 0, 1) for sign in (1, -1)] + [-(2**63), 2**63 - 1]
    total = 0
    for n in edges * 30:
        total += len(str(n)) * 1000 + bin(n).count("1") + bin(n).count("0") + (int(str(n)) != n) + len(f"{n}")
    return total, bin(-5), hex(-(2**63)), oct(8), ",".join(map(str, [7, -12, 0.5, "é", None, True, 10**20]))


print(numerals())


def appends():
    buffers = bytearray(), array("b"), array("H"), array("q"), array("f"), array("d")
    failures = 0
    for buffer in buffers:
        for i in range(3000):
            try:
                buffer.append(i % 140 if i < 2900 else i - 2950)
            except (ValueError, OverflowError):
                failures += 1
    return failures, [(len(buffer), sum(buffer)) for buffer in buffers]


print(appends())


def staged():
    out = io.StringIO()
    for i in range(3000):
        print(i, (i, 0.5), "a", [i], sep="|", end=";", file=out)
        line = "{} {} {} {} {k}".format(i, i * 0.25, "x", (i,), k=i).encode().hex()
    return len(out.getvalue()), out.getvalue()[-30:], line


print(staged())


def conversions():
    total, errors = 0, 0
    for i in range(3000):
        total += sum(map(int, str(i))) + max(map(int, f"{i} -7 1_0".split())) + sum(map(float, range(3)))
        total += len(list(map(str, range(i % 5)))) + len(set(map(float, "1 1.0 2e0".split()))) + float(str(i))
        digits = map(int, "12x4" if i % 700 == 0 else "1234")
        try:
            total += sum(digits)
        except ValueError:
            errors += next(digits)
    return total, errors


print(conversions())


def fields():
    total, rests = 0, []
    lines = ["1 2", "3 -4\n", "10" * 12 + " 1"] * 400 + ["5 x", "y 6", "7", "8 9 10"]
    for line in lines * 2:
        numbers = map(int, line.split())
        try:
            a, b = numbers
            x, y = map(float, [line[:1], a])
            u, v = map(float, line.split())
            total += a + b + int(x + u / v) + (y == a) + len(list(numbers))
        except ValueError as error:
            rests.append((str(error)[:12], list(numbers)))
    return total, rests


print(fields())


def mirrors():
    numbers = [0, 1, -1, 10, 11, 21, 12, 110, 121, -121, 2**63 - 1, 7085774586302733229]
    words = ["", "a", "ab", "ba", "éa", "aé", "é", "abc"]
    found = 0
    for _ in range(20):
        found += sum(str(m) == str(n)[::-1] for m in numbers for n in numbers)
        found += 1000 * sum(a[::-1] != b for a in words for b in words)
    return found


print(mirrors())
