"""Lists behave alike in every storage and across changes of storage."""
seed = 3


def rand(n):
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n


KINDS = [lambda: rand(9), lambda: rand(9) / 2, lambda: rand(2) == 1, lambda: (rand(3),)]


def some(make):
    return [make() for _ in range(rand([2, 6, 60][rand(3)]))]


def any_slice(n):
    bounds = [None if rand(4) == 0 else rand(2 * n + 5) - n - 2 for _ in range(2)]
    return slice(*bounds, [None, 1, 1, 2, -1, -3, 2**70][rand(7)])


for round_ in range(12):
    total = 0
    for _ in range(40):
        usual = KINDS[round_ % 4]
        items = some(usual)
        for _ in range(40):
            make = KINDS[rand(4)] if rand(25) == 0 else usual
            where, action = any_slice(len(items)), rand(13)
            if action == 0:
                items[where] = some(make) if where.step in (None, 1) else [make() for _ in items[where]]
            elif action == 1:
                del items[where]
            elif action == 2:
                items.insert(rand(40) - 20, make())
            elif action == 3 and items:
                items.append(items.pop(rand(2) * rand(len(items))))
            elif action == 4:
                items += [tuple, list, iter][rand(3)](some(make))
            elif action == 5:
                items = some(make) + items[where] * rand(4)
            elif action == 6:
                items *= rand(3)
            elif action == 7:
                items.reverse()
            elif action == 8 and items:
                items[rand(len(items))] = make()
            elif action == 9 and (wanted := KINDS[rand(4)]()) in items:
                total += items.index(wanted) + items.count(wanted)
                items.remove(wanted)
            elif action == 10:
                items[where.start : where.stop] = items
            elif action == 11:
                items.extend(range(rand(4)) if round_ % 4 == 0 else items)
            del items[200:]
            total = (total * 31 + sum(map(ord, repr(items))) + hash(tuple(items))) % 1000000007
    print(total)

print([1, 2] == [1.0, 2], [True] < [2], [1, 2] < [1, 2, 0], [[1], [2]] > [[1], [1.5]], [0.0] == [-0.0])
print([True] * 3, [0] * 2, [1.5] * 40 == [1.5 for _ in range(40)], ([1, 2, 3] * 1000)[2995:], (1, "a") * 2)
