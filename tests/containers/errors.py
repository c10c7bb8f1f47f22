"""The containers' errors read as CPython's do."""
import bisect
import collections
import functools
import heapq
import itertools
import operator

MODULES = {**vars(bisect), **vars(heapq), **vars(itertools), "operator": operator, "functools": functools}
for name in "deque", "OrderedDict", "defaultdict", "namedtuple":
    MODULES[name] = getattr(collections, name)

for line in """
[][0]; [].__getitem__('a'); [][2**70]; ().index(1); [].index(1); [].remove(1); [].pop(); [1].pop(3); [1].index(1, None)
[] + (); () + []; [1] * 2**60; (1,) * 2**60; [1][::0]; [1][1.0:]; ()[0]; ().__getitem__(None); [].sort(1); [1, 'a'].sort()
[1].__setitem__(slice(0, 1), 1); [1].__setitem__(slice(0, 1, 2), 1); [1].__setitem__(slice(None, None, 2), ()); [].__delitem__(0)
{}[[]]; {[]}; {}[(1,)]; dict([1]); dict([(1,)]); dict(1); dict(1, 2); {}.popitem(); {}.pop(1); {}.get([]); {} | []
set().pop(); set().remove(1); set() | []; set(1, 2); frozenset(a=1); [] in set(); {}.keys() | 1; hash({}.keys())
range(); range(1, 2, 3, 4); range(1, 2, 0); range(1.0); range(3)[3]; range(3)['a']; range(3).index(5); len(range(2**70))
range(3).index(5.0); range(a=1); slice(); slice(1, 2, 3, 4); slice(1).indices(-1); slice('a').indices(1); hash(slice([]))
reversed({1}); reversed(); enumerate([], 'a'); map(len); filter(None); zip(1); zip(a=1)
list(zip('a', '', strict=True)); list(zip('', '', 'a', strict=True)); list(map(max, 'a', 'ab', strict=True))
count('a'); islice('a'); islice('a', -1); islice('a', -1, 1); islice('a', 0, 1, 0); islice('a', 1, 2, 3, 4); batched('a', 0)
list(batched('abc', 2, strict=True)); permutations('a', -1); permutations('a', 'a'); combinations('a', -1); tee('a', -1)
product('a', repeat=-1); repeat(1).__length_hint__(); chain(a=1); starmap(len); cycle()
heappop([]); heappush((), 1); heapreplace([], 1); heapify([1, 'a']); bisect_left([], 1, -1); bisect(5, 1); bisect({}, 1, 0, 1)
deque().pop(); deque()[0]; deque([1])[:]; deque(maxlen=-1); deque(maxlen='a'); deque().remove(1); deque().index(1)
deque([1], 1).insert(0, 1); deque() + []; OrderedDict().popitem(); OrderedDict([(1,)]); OrderedDict().move_to_end(1)
defaultdict(1); defaultdict()[1]; namedtuple('P', 'x x'); namedtuple('P', 'def'); namedtuple('P', 'x y')(1)
functools.reduce(max, []); functools.reduce(max, 1); functools.partial(1); functools.partial(); functools.cache(len)([])
operator.attrgetter(1); operator.itemgetter(1)(); operator.concat(1, 2)
""".strip().splitlines():
    for case in line.split("; "):
        try:
            print(case, "=", eval(case, MODULES))
        except Exception as error:
            print(case, "->", repr(error), *getattr(error, "__notes__", ()))

for change in dict.popitem, lambda d: d.update({0: 9}):
    table = dict.fromkeys(range(3), 1)
    try:
        print(max(table, key=lambda n: bool(change(table))))
    except RuntimeError as error:
        print(error)
