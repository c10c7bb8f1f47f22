"""copy.copy and copy.deepcopy, on the quick paths and by __reduce_ex__."""

import copy
import types


class Tree:
    def __init__(self, *children):
        self.children = list(children)
        self.root = self


class Slotted:
    __slots__ = "items", "unset"


class Stateful:
    def __getstate__(self):
        return [1]

    def __setstate__(self, state):
        self.restored = state


class Items(list):
    pass


leaf = Tree()
tree = Tree(leaf, leaf)
deep, shallow = copy.deepcopy(tree), copy.copy(tree)
print(deep.root is deep, deep.children[0] is deep.children[1], deep.children[0] is leaf, list(vars(deep)))
print(shallow.root is tree, shallow.children is tree.children, copy.deepcopy(deep).children is deep.children)

slotted = Slotted()
slotted.items = [1.5]
duplicate = copy.deepcopy(slotted)
print(duplicate.items, duplicate.items is slotted.items, hasattr(duplicate, "unset"), slotted.__getstate__())
print(vars(copy.deepcopy(Stateful())))

items = Items([[1], {2: (3, [4])}, {5}])
items.tag = items
duplicate = copy.deepcopy(items)
print(duplicate, duplicate.tag is duplicate, duplicate[1][2] is items[1][2])

frozen, cyclic = (1, ("a", 2.0)), ([],)
cyclic[0].append(cyclic)
duplicate = copy.deepcopy(cyclic)
print(copy.deepcopy(frozen) is frozen, duplicate[0][0] is duplicate, duplicate is cyclic)
memo = {id(leaf): "replaced"}
print(copy.deepcopy([leaf], memo), len(memo))
print(copy.replace(types.SimpleNamespace(a=1, b=2), b=3))
for uncopyable in (i for i in ()), types:
    try:
        copy.deepcopy(uncopyable)
    except TypeError as error:
        print(error)
