"""A least-recently-used cache, bounded in bytes.

Trees share their table's columns, so a size for each entry would count those many times over.
Here each large block counts once, for as long as any entry holds it.
"""

import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Mapping
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np

# What a value was made from: (a look at the outside world, its argument) -> what it saw.
Sources = Mapping[tuple[Callable[[Any], object], Hashable], object]

_ENTRY_BYTES = 1024
_SAMPLE = 64
_PLAIN = (str, bytes, int, float, np.generic, type(None))


class Entry(NamedTuple):
    value: Any
    sources: Sources
    blocks: Mapping[object, int]

    def is_current(self) -> bool:
        try:
            return all(look(at) == seen for (look, at), seen in self.sources.items())
        except OSError:
            return False


class Cache:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[Hashable, Entry] = OrderedDict()
        self._holders: Counter[object] = Counter()
        self._by_identity: dict[int, Entry] = {}
        self._lock = threading.RLock()

    def get(self, key: Hashable) -> Entry | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
        if entry.is_current():
            return entry
        self._drop(key)
        return None

    def put(self, key: Hashable, value: object, sources: Sources) -> Entry:
        blocks = _blocks((key, value), self._by_identity)
        entry = Entry(value, sources, blocks)
        if sum(blocks.values()) > self.capacity:
            return entry
        with self._lock:
            self._drop(key)
            self._entries[key] = self._by_identity[id(value)] = entry
            self.size += sum(size for block, size in blocks.items() if block not in self._holders)
            self._holders.update(blocks.keys())
            while self.size > self.capacity and self._entries:
                self._drop(next(iter(self._entries)))
        return entry

    def _drop(self, key: Hashable) -> None:
        with self._lock:
            entry = self._entries.pop(key, None)
            if entry is None:
                return
            self._by_identity.pop(id(entry.value), None)
            for block, size in entry.blocks.items():
                self._holders[block] -= 1
                if not self._holders[block]:
                    del self._holders[block]
                    self.size -= size


def _blocks(root: object, measured: Mapping[int, Entry]) -> dict[object, int]:
    """Bytes by identity for each large array or text under `root`, and one figure for the rest.

    What is the value of another entry has been measured, and shares that entry's blocks.
    """
    blocks: dict[object, int] = {}
    rest = _ENTRY_BYTES
    seen: set[int] = set()
    pending = [root]
    while pending:
        item = pending.pop()
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            continue
        seen.add(id(item))
        if not isinstance(item, _PLAIN) and (entry := measured.get(id(item))):
            blocks.update(entry.blocks)
            continue
        size, parts = _open(item)
        pending.extend(parts)
        if size >= _ENTRY_BYTES and isinstance(item, np.ndarray | bytes | str):
            blocks[id(item)] = size
        else:
            rest += size
    blocks[object()] = rest + sys.getsizeof(blocks)
    return blocks


def _open(item: Any) -> tuple[int, list[Any]]:
    """An object's own bytes, and the objects that it holds."""
    if isinstance(item, _PLAIN):
        return sys.getsizeof(item), []
    if isinstance(item, np.ndarray):
        if isinstance(item.base, np.ndarray):
            return 128, [item.base]
        return 128 + item.nbytes, []
    if hasattr(item, "estimated_size"):  # a Polars frame or series
        return int(item.estimated_size()), []
    size = sys.getsizeof(item)
    if isinstance(item, dict):
        return size, [*item, *item.values()]
    if isinstance(item, list | tuple | set | frozenset):
        sample = list(islice(item, _SAMPLE))
        if len(item) > _SAMPLE and all(isinstance(each, _PLAIN) for each in sample):
            return size + len(item) * sum(map(sys.getsizeof, sample)) // _SAMPLE, []
        return size, list(item)
    slots = [getattr(item, name, None) for name in getattr(item, "__slots__", ())]
    return size, [*slots, getattr(item, "__dict__", None)]
