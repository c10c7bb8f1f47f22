import random
from fractions import Fraction


class Loud(Fraction):
    def __add__(self, other):
        return 7


random.seed(1)
sizes = [3, 2**15, 2**30, 2**31, 2**63, 2**70]
check = 0
for i in range(3000):
    top, bottom = (random.choice(sizes) + random.randrange(-2, 3) for _ in range(2))
    x = Fraction(top * random.choice((1, -1)), bottom * random.choice((1, -1)))
    y = Fraction(random.randrange(-4, 5), random.choice(sizes)) if i % 5 else random.randrange(-2, 3)
    if i == 2500:
        x = Loud(x)
    if i == 2800:
        Fraction.__mul__ = lambda a, b: 1
    results = [x + y, y - x, x * y, y / x, x < y, y >= x, x == y, Fraction(top)]
    try:
        results += [x / y, Fraction(1, i % 3)]
    except ZeroDivisionError as e:
        results.append(len(str(e)))
    check = hash((check, *[(r.numerator, r.denominator) for r in results]))
print(check, Fraction(-(2**63), -1), Fraction(6, -(2**63)))
