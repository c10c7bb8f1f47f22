"""A nested key finds its equal, and only its equal, however often it is looked up."""


def key(last):
    return (tuple(range(5)), tuple(range(6)), (0, last))


# hash(-1) == hash(-2), so all of these keys collide.
low, high = {key(-1): "one"}, {key(-2): "two"}
both = {key(-2): "two", key(-1.0): "one"}
probes = [key(-1), key(-2)]
print({(i % 2, low.get(probes[i % 2]), high.get(probes[i % 2]), both[probes[i % 2]]) for i in range(3000)} == {
    (0, "one", None, "one"),
    (1, None, "two", "two"),
})

del both[probes[0]]
print(probes[0] in both, probes[1] in both, len(both))
both[key(-1)] = "again"
print(both[probes[0]], both[probes[1]])
