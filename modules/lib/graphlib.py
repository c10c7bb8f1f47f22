"""Topological sorting."""

from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Iterator, Mapping
    from typing import Any
del TYPE_CHECKING

__all__ = ["TopologicalSorter", "CycleError"]


class CycleError(ValueError):
    """The graph has a cycle. args[1] lists its nodes, the first one again at the end."""


class TopologicalSorter:
    """Hands out the nodes of a graph, each after its predecessors are done."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, graph: Mapping[Any, Iterable[Any]] | None = None) -> None:
        self._successors: dict[Hashable, list[Hashable]] = {}
        self._waiting_for: dict[Hashable, int] = {}
        self._ready: list[Hashable] | None = None  # None until prepared
        self._is_done: dict[Hashable, bool] = {}  # for the nodes that have been handed out
        self._unfinished = 0
        for node, predecessors in (graph or {}).items():
            self.add(node, *predecessors)

    def add(self, node: Hashable, *predecessors: Hashable) -> None:
        """Add a node, and edges to it from its predecessors."""
        if self._ready is not None:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._successors.setdefault(node, [])
        for predecessor in predecessors:
            self._successors.setdefault(predecessor, []).append(node)
        self._waiting_for[node] = self._waiting_for.get(node, 0) + len(predecessors)

    def prepare(self) -> None:
        """Finish the graph. Even after a CycleError, the nodes that no cycle blocks can be had."""
        if self._is_done:
            raise ValueError("cannot prepare() after starting sort")
        self._ready = [node for node in self._successors if not self._waiting_for.get(node)]
        if cycle := self._find_cycle():
            raise CycleError("nodes are in a cycle", cycle)

    def _find_cycle(self) -> list[Hashable] | None:
        visited = set()
        path: dict[Hashable, None] = {}
        pending: list[Iterator[Hashable]] = [
            iter(self._successors)
        ]  # the roots, then the successors of each node on the path
        while pending:
            for node in pending[-1]:
                if node in path:
                    nodes = list(path)
                    return [*nodes[nodes.index(node) :], node]
                if node not in visited:
                    visited.add(node)
                    path[node] = None
                    pending.append(iter(self._successors[node]))
                    break
            else:
                pending.pop()
                if path:
                    path.popitem()
        return None

    def _prepared(self) -> list[Hashable]:
        if self._ready is None:
            raise ValueError("prepare() must be called first")
        return self._ready

    def get_ready(self) -> tuple[Any, ...]:
        """Return the nodes that have become ready since the last call."""
        nodes, self._ready = tuple(self._prepared()), []
        self._is_done.update(dict.fromkeys(nodes, False))
        self._unfinished += len(nodes)
        return nodes

    def is_active(self) -> bool:
        """Report whether a node is ready, or has been handed out and is not done."""
        return bool(self._prepared() or self._unfinished)

    def __bool__(self) -> bool:
        return self.is_active()

    def done(self, *nodes: Hashable) -> None:
        """Mark nodes from get_ready as done, which may make their successors ready."""
        ready = self._prepared()
        for node in nodes:
            if node not in self._successors:
                raise ValueError(f"node {node!r} was not added using add()")
            if node not in self._is_done:
                raise ValueError(f"node {node!r} was not passed out (still not ready)")
            if self._is_done[node]:
                raise ValueError(f"node {node!r} was already marked done")
            self._is_done[node] = True
            self._unfinished -= 1
            for successor in self._successors[node]:
                self._waiting_for[successor] -= 1
                if not self._waiting_for[successor]:
                    ready.append(successor)

    def static_order(self) -> Iterator[Any]:
        """Yield all the nodes in a topological order."""
        self.prepare()
        while batch := self.get_ready():
            yield from batch
            self.done(*batch)
