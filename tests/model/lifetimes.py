"""Finalizers and weak references, with cycles, and the heap walk."""

import gc
import sys
import weakref

log = []


class Node:
    def __init__(self, name, link=None):
        self.name, self.link = name, link

    def __del__(self):
        log.append(self.name)


class NodeList(list, Node):
    pass


def collected():
    gc.collect()
    names = sorted(log)
    log.clear()
    return names


def ring(name):
    first = Node(name)
    first.link = {"next": [(lambda: first,)]}
    return first


def drop_cycles():
    ring("ring")
    listed = NodeList()
    listed.name = "list"
    listed.append(listed)
    chain = None
    for _ in range(300):
        chain = Node("chain", chain)


drop_cycles()
names = collected()
print(sorted(set(names)), len(names))


# While map collects its arguments, only native code holds the first ring.
def held_natively(node, names):
    return node.name, node.link["next"][0][0]() is node, watcher() is node, names


def watched_ring():
    global watcher
    node = ring("held")
    watcher = weakref.ref(node)
    yield node


print(next(map(held_natively, watched_ring(), iter(collected, None))))
print(collected(), watcher())


class Phoenix:
    def __del__(self):
        global risen
        risen = self
        log.append("phoenix")


Phoenix()
print(collected(), gc.is_finalized(risen))
del risen
print(collected())


class Plain:
    def method(self):
        return "called"


target = Plain()
by_value, by_key, members = weakref.WeakValueDictionary(k=target), weakref.WeakKeyDictionary(), weakref.WeakSet([target])
by_key[target] = 1
reference, proxy, method = weakref.ref(target, lambda _: log.append("callback")), weakref.proxy(target), weakref.WeakMethod(target.method)
weakref.finalize(target, log.append, "finalize")
print(collected(), len(by_value), len(by_key), len(members), proxy.method(), method()())
print(weakref.ref(target) is weakref.ref(target), reference == weakref.ref(target))
before = sys.getrefcount(target)
holders = [target, (target,), {"k": target}]
print(sys.getrefcount(target) - before, holders in gc.get_referrers(target))
del target, holders
print(collected(), len(by_value), len(by_key), len(members), reference(), method())
try:
    proxy.method()
except ReferenceError as error:
    print(error)


def handling():
    try:
        raise KeyError
    except KeyError:
        try:
            yield
        finally:
            log.append("closed")


def abandon():
    next(handling())  # its exception's traceback leads back to its frame
    doomed = Plain()
    for i in range(3):
        weakref.finalize(doomed, order.append, i)


order = []
abandon()
print(collected(), order)

print([sys.getsizeof(v) for v in (0, 2**70, 1.5, "abc", "\u20ac", b"abc", (1, 2), None, object(), Plain())])


class Last:
    def __del__(self):
        print("at exit")


last = Last()
