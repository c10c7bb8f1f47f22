"""A tour of itertools, functools, collections, heapq, bisect and operator."""
import bisect
import heapq
import itertools as it
import operator
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from functools import Placeholder, cache, cmp_to_key, lru_cache, partial, reduce, total_ordering


def show(*iterables):
    print(*map(list, iterables))


for r in range(6):
    for arrange in it.permutations, it.combinations, it.combinations_with_replacement:
        print(*map("".join, arrange("abcd", r)))
show(it.product("ab", [1], repeat=2), it.product(), it.product("a", ""), it.permutations(""))
show(it.accumulate([1, 2, 3]), it.accumulate([2, 3], operator.mul, initial=5), it.batched("abcde", 2), it.pairwise("abc"))
show(it.chain("a", "", [1]), it.compress("abc", [1, 0, 1]), it.islice(it.cycle("ab"), 1, 9, 3), it.zip_longest("ab", "c"))
show(it.dropwhile(bool, [1, 0, 2]), it.takewhile(bool, [1, 0, 2]), it.filterfalse(None, [0, 1]), it.starmap(pow, [(2, 3)]))
show(((key, "".join(group)) for key, group in it.groupby("aAbcC", str.lower)), *it.tee(it.islice(it.count(2**63 - 2), 3)))
print(it.count(1.5, 2), it.count(True), it.repeat("a", 2))


@lru_cache(maxsize=3)
def square(n):
    return n * n


@cache
def paths(x, y):
    return 1 if 0 in (x, y) else paths(x - 1, y) + paths(x, y - 1)


@total_ordering
class Level:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __ge__(self, other):
        return self.n >= other.n


print([square(n) for n in (1, 2, 3, 1, 4, 2, 1.0)], square(n=1), square.cache_info(), paths(9, 9), paths.cache_info())
print([(Level(n) < Level(1), Level(n) <= Level(1), Level(n) > Level(1)) for n in range(3)])
print(reduce(operator.mul, range(1, 6)), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))
print(partial(partial(pow, Placeholder, 2), mod=7), partial(pow, Placeholder, 2, mod=7)(5))

ring = deque(range(7), 7)
for n in 1, -3, 5, 100:
    ring.rotate(n)
    ring.appendleft(ring.pop() + 10)
    del ring[n % 7]
    ring.insert(n, n)
    ring.append(0)
    print(ring, ring * 2 == ring, list(reversed(ring)))

ordered = OrderedDict.fromkeys(range(9))
for n in range(60):
    ordered.move_to_end(n * n % 9, last=n % 3 == 0)
print(ordered.popitem(), ordered.popitem(last=False), ordered, ordered.keys(), ordered == OrderedDict(reversed(ordered.items())))
groups = defaultdict(list)
for word in "one two three".split():
    groups[len(word)].append(word)
letters = Counter("abracadabra")
print(groups, {1: 2} | groups, letters, letters.most_common(2), letters - Counter("aab"), letters & Counter("cabz"), letters["z"])
Point = namedtuple("Point", "x y", defaults=[0])
print(Point(1), Point(1, 2)._replace(y=3), Point._make([4, 5])._asdict(), Point.__doc__, Point.__module__, Point(1, 2).y)

for make in int, float, str, lambda n: (n % 5, n), lambda n: (n % 4 / 2, [n]):
    heap = [make(n * 7 % 23) for n in range(12)]
    heapq.heapify(heap)
    heapq.heappush(heap, make(3))
    print(heapq.heappop(heap), heapq.heappushpop(heap, make(9)), heapq.heapreplace(heap, make(1)), heap)
    heapq.heapify_max(heap)
    print(heapq.heappop_max(heap), heapq.nlargest(2, heap), heapq.nsmallest(2, heap, key=lambda v: len(repr(v))))
    heap.sort()
    print([(bisect.bisect_left(heap, make(n)), bisect.bisect(heap, make(n), 1)) for n in (0, 3, 9, 30)])
show(heapq.merge([1, 4], [1.0, 2], []), heapq.merge("cB", "ba", key=str.lower, reverse=True))
print(operator.itemgetter(1, 0)("ab"), operator.attrgetter("x.real")(Point(2)), operator.methodcaller("split", sep="-"))
