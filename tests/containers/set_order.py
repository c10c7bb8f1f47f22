"""Every set operation leaves the elements in CPython's order."""
seed = 1


def rand(n):
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n


KINDS = [
    lambda: rand(60),
    lambda: rand(20) + 25,
    lambda: rand(126) - 32 or 7,
    lambda: rand(30) - 32,
    lambda: rand(96),
    lambda: rand(2000) - 1000,
    lambda: rand(300) << 20,
    lambda: rand(50) + 2**62,
    lambda: (rand(12), rand(12)),
    lambda: rand(200) / 4,
    lambda: frozenset([rand(5), rand(5), (rand(3),)]),
]


def operand(make):
    items = [make() for _ in range(rand([4, 30, 300][rand(3)]))]
    return [set, frozenset, list, dict.fromkeys, lambda x: dict.fromkeys(x).keys()][rand(5)](items)


def check(s):
    return hash(tuple(s)) % 1000003


for name in "union intersection difference symmetric_difference".split():
    for method in name, "update" if name == "union" else name + "_update":
        total = 0
        for make in KINDS * 30:
            s = set(operand(make))
            for _ in range(3):
                result = getattr(s, method)(operand(make))
                s = s if result is None else result
                total = (total * 31 + check(s) + check(s.copy())) % 1000000007
        print(method, total)

for make in KINDS:
    s, total = set(), 0
    for _ in range(3000):
        action = rand(7)
        if action < 4:
            s.add(make())
        elif action < 6:
            s.discard(make())
        elif s:
            total += hash(s.pop())
        total = (total * 31 + check(s)) % 1000000007
    keys, other = dict.fromkeys(s).keys(), set(operand(make))
    print(total, hash(frozenset(s)), check(keys & other), check(keys | other), check(keys - other), check(keys ^ other))
