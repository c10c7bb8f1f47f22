"""Objects that compiled code allocates directly keep what they refer to through collections."""

import gc


class Pair:
    def __init__(self, left, right):
        self.left, self.right = left, right


def make(n):
    kept = []
    for i in range(n):
        numbers = (i, i * 0.5, i > 3, None, (i * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF)
        kept.append((numbers, (i, str(i) * 3), (i, 2**70 + i), Pair([i], complex(i, 1)), tuple([i, i]) + (0.5,)))
        if i % 1000 == 0:
            gc.collect()
    return kept


kept = make(4000)
gc.collect()
churn = [(str(i), [i]) for i in range(20000)]
print(sum(n[0] + int(s[1]) + b[1] + p.left[0] + int(p.right.real) + t[1] + n[4] for n, s, b, p, t in kept))
print(kept[-1][:3], kept[-1][4], vars(kept[-1][3]))
