"""Match two sequences by Ratcliff and Obershelp's method.

The longest common run is taken first, then the parts on each side of it are
matched in the same way. Junk and very common items start no run, but may extend one.
"""

from collections import Counter, namedtuple
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

__name__ = "difflib"  # the __module__ of what follows

Match = namedtuple("Match", "a b size", module="difflib")


class SequenceMatcher:
    """Compares sequences of hashable items. What it learns about b is kept when a changes."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self,
        isjunk: Callable[[Any], bool] | None = None,
        a: Sequence[Any] = "",
        b: Sequence[Any] = "",
        autojunk: bool = True,
    ) -> None:
        self.isjunk, self.autojunk = isjunk, autojunk
        self.set_seqs(a, b)

    def set_seqs(self, a: Sequence[Any], b: Sequence[Any]) -> None:
        self.set_seq1(a)
        self.set_seq2(b)

    def set_seq1(self, a: Sequence[Any]) -> None:
        self.a = a
        self._blocks: list[Match] | None = None

    def set_seq2(self, b: Sequence[Any]) -> None:
        self.b, self._blocks = b, None
        places: dict[Any, list[int]] = {}
        for j, item in enumerate(b):
            places.setdefault(item, []).append(j)
        self._counts = {item: len(found) for item, found in places.items()}
        too_many = len(b) // 100 + 1 if self.autojunk and len(b) >= 200 else len(b)
        self.bjunk = set(filter(self.isjunk, places)) if self.isjunk else set()
        self.bpopular = {item for item, count in self._counts.items() if count > too_many} - self.bjunk
        self.b2j = {item: js for item, js in places.items() if item not in self.bjunk and item not in self.bpopular}

    def find_longest_match(self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None) -> Match:
        """Return the earliest of the longest runs that a[alo:ahi] and b[blo:bhi] share."""
        a, b = self.a, self.b
        ahi, bhi = len(a) if ahi is None else ahi, len(b) if bhi is None else bhi
        i, j, size = alo, blo, 0
        # The run that last ended at each place in b: where in a that was, and its length.
        ends, lengths = [-2] * (bhi - blo + 1), [0] * (bhi - blo + 1)
        for end in range(alo, ahi):
            places = self.b2j.get(a[end], ())
            longest = first = 0
            for n in range(len(places) - 1, -1, -1):  # backwards, so that each reads what the last item left
                if blo <= (k := places[n]) < bhi:
                    at = k - blo
                    length = lengths[at + 1] = lengths[at] + 1 if ends[at] == end - 1 else 1
                    ends[at + 1] = end
                    if length >= longest:
                        longest, first = length, k
            if longest > size:
                i, j, size = end + 1 - longest, first + 1 - longest, longest

        def extends(x: int, y: int, junk: bool) -> bool:
            return alo <= x < ahi and blo <= y < bhi and (b[y] in self.bjunk) == junk and a[x] == b[y]

        for junk in False, True:
            while extends(i - 1, j - 1, junk):
                i, j, size = i - 1, j - 1, size + 1
            while extends(i + size, j + size, junk):
                size += 1
        return Match(i, j, size)

    def get_matching_blocks(self) -> list[Match]:
        """Return the matched runs in order, ending with an empty one at the ends of a and b."""
        if self._blocks is not None:
            return self._blocks
        regions, found = [(0, len(self.a), 0, len(self.b))], []
        for alo, ahi, blo, bhi in regions:
            if alo < ahi and blo < bhi and (m := self.find_longest_match(alo, ahi, blo, bhi)).size:
                found.append(m)
                regions += (alo, m.a, blo, m.b), (m.a + m.size, ahi, m.b + m.size, bhi)
        blocks: list[Match] = []
        for m in sorted(found):
            if blocks and m.a - blocks[-1].a == m.b - blocks[-1].b == blocks[-1].size:
                blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + m.size)
            else:
                blocks.append(m)
        self._blocks = [*blocks, Match(len(self.a), len(self.b), 0)]
        return self._blocks

    def get_opcodes(self) -> list[Any]:
        """Return (tag, i1, i2, j1, j2) steps that turn a into b."""
        steps, i, j = [], 0, 0
        for m in self.get_matching_blocks():
            gap = "replace" if i < m.a and j < m.b else "delete" if i < m.a else "insert"
            steps += [(gap, i, m.a, j, m.b), ("equal", m.a, m.a + m.size, m.b, m.b + m.size)]
            i, j = m.a + m.size, m.b + m.size
        return [step for step in steps if step[1] < step[2] or step[3] < step[4]]

    def get_grouped_opcodes(self, n: int = 3) -> Iterator[list[Any]]:
        """Yield the opcodes of each cluster of changes, with up to n items of context."""
        steps = self.get_opcodes()
        group: list[Any] = []
        for index, (tag, i1, i2, j1, j2) in enumerate(steps):
            last = index == len(steps) - 1
            if tag != "equal" or (group and not last and i2 - i1 <= 2 * n):
                group.append((tag, i1, i2, j1, j2))
                continue
            context = min(n, i2 - i1)
            if group:
                yield [*group, (tag, i1, i1 + context, j1, j1 + context)]
            group = [] if last else [(tag, i2 - context, i2, j2 - context, j2)]
        if group:
            yield group

    def _share(self, matched: int) -> float:
        total = len(self.a) + len(self.b)
        return 2 * matched / total if total else 1.0

    def ratio(self) -> float:
        """Return the share of items that are matched, from 0 to 1."""
        return self._share(sum(block.size for block in self.get_matching_blocks()))

    def quick_ratio(self) -> float:
        """Return an upper bound of ratio that ignores order."""
        return self._share(sum(min(count, self._counts.get(item, 0)) for item, count in Counter(self.a).items()))

    def real_quick_ratio(self) -> float:
        """Return an upper bound of ratio from the lengths alone."""
        return self._share(min(len(self.a), len(self.b)))
