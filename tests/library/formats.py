"""json, csv and pickle write what CPython writes, and read it back."""

import collections
import csv
import io
import json
import pickle

value = {"a": [1, 2.5, None, True, 10**30], "é\n\U0001f600": {}, 3: float("inf")}
print(json.dumps(value), json.dumps(value, indent=1, ensure_ascii=False), json.loads(json.dumps(value)))
for bad in ("[1,]", '{"é": 1 2}', '"\\x"', "1 2", "", '["a'):
    try:
        json.loads(bad)
    except json.JSONDecodeError as error:
        print(error)

out = io.StringIO()
csv.writer(out).writerows([["name", "note"], ["a,b", 'say "x"\n'], [1.5, None], [""]])
print(repr(out.getvalue()), list(csv.DictReader(io.StringIO(out.getvalue(), newline=""))))
print(csv.Sniffer().sniff("a;b\n1;2\n").delimiter, list(csv.reader(['1,"2"'], quoting=csv.QUOTE_NONNUMERIC)))


class Node:
    def __init__(self, rest):
        self.rest = rest


shared = [300, -1, 2**70, 0.5, "text", b"\xff"]
graph = [shared, shared, {"key": (1, 2)}, {5}, Node(None), collections.OrderedDict(a=1), range(3)]
graph.append(graph)
for protocol in range(6):
    data = pickle.dumps(graph, protocol)
    copy = pickle.loads(data)
    print(data, copy[0] is copy[1], copy[-1] is copy, copy[0] == shared)

chain = None
for _ in range(2000):
    chain = Node(chain)
print(len(pickle.dumps(chain)), len(pickle.dumps(list(range(50000)))))
