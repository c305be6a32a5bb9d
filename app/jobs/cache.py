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
_ARRAY_BYTES = 128
#: A longer collection of plain values is judged by its first so many.
_SAMPLE = 64
_PLAIN = frozenset((str, bytes, bool, int, float, type(None)))
_BULK = (np.ndarray, bytes, str)
_CODE = (type, ModuleType, FunctionType)
_COLLECTIONS = (list, tuple, set, frozenset)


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
    for item in pending:
        identity = id(item)
        if type(item) in _PLAIN:
            size = sys.getsizeof(item)
        elif identity in seen or isinstance(item, _CODE):
            continue
        elif entry := measured.get(identity):
            seen.add(identity)
            blocks.update(entry.blocks)
            continue
        else:
            seen.add(identity)
            size = _open(item, pending)
        if size >= _ENTRY_BYTES and isinstance(item, _BULK):
            blocks[identity] = size
        else:
            rest += size
    blocks[object()] = rest + sys.getsizeof(blocks)
    return blocks


def _open(item: Any, pending: list[Any]) -> int:
    """An object's own bytes. The objects that it holds are added to `pending`."""
    if isinstance(item, np.ndarray):
        if isinstance(item.base, np.ndarray):
            pending.append(item.base)
            return _ARRAY_BYTES
        return _ARRAY_BYTES + item.nbytes
    size = sys.getsizeof(item)
    if isinstance(item, _COLLECTIONS):
        sample = list(islice(item, _SAMPLE))
        if _PLAIN.issuperset(map(type, sample)) and len(item) > _SAMPLE:
            return size + len(item) * sum(map(sys.getsizeof, sample)) // _SAMPLE
        pending.extend(item)
    elif isinstance(item, dict):
        pending += (*item, *item.values())
    elif hasattr(type(item), "estimated_size"):  # a Polars frame or series
        return int(item.estimated_size())
    elif attributes := getattr(item, "__dict__", None):
        pending += [value for value in attributes.values() if value is not None]
        return size + sys.getsizeof(attributes)
    else:
        pending.extend(getattr(item, name, None) for name in getattr(item, "__slots__", ()))
    return size
