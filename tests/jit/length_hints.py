# list and its kin ask for a length before they iterate, hot or not.
class Counted:
    asked = 0

    def __iter__(self):
        yield "a"

    def __len__(self):
        Counted.asked += 1
        return 1


def collect(items):
    return list(items), sorted(items), [].extend(items), "".join(items), set(items)


collect(Counted())
each = Counted.asked
for _ in range(1999):
    collect(Counted())
print(each > 0, Counted.asked == 2000 * each)
