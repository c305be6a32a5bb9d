"""The arrays that a tree grows in, before it is put in order."""

import numpy as np

from .kernels import records
from .kernels.records import Record, Records, Store

#: A run of nodes holds about this many class counts at most.
RUN_COUNTS = 1_000_000
MAX_FIRST_RUNS = 32

# glibc keeps freed memory only up to twice the largest block freed so far (mallopt(3)). Without
# this one, each small tree would have the system map its pages anew: a sixth of a forest's time.
np.empty(8 << 20, np.uint8)


def lengthened(array: Records, length: int) -> Records:
    longer = np.empty((length, *array.shape[1:]), array.dtype)
    longer[: len(array)] = array
    return longer


class Nursery:
    """The growing tree. Workers fill runs reserved for them, and so need no lock."""

    def __init__(
        self, n_classes: int, n_rows: int, per_split: tuple[int, int, int], threads: int
    ) -> None:
        """`per_split`: the most nodes, rules and members that one split can need."""
        splits = min(n_rows // 4 + 8, 32_768, RUN_COUNTS // max(n_classes, 1))
        self._per_split = per_split
        self._run = [splits * min(need, 4) + need for need in per_split]
        self._ends = [1, 0, 0]
        # Room for a leaf a row, since memory costs nothing until it is written to.
        runs = min(n_rows // splits, MAX_FIRST_RUNS) + 1 + threads
        nodes, rules, members = (runs * run for run in self._run)
        self.store = Store(
            np.empty(nodes, records.NODE),
            np.empty((nodes, n_classes)),
            np.empty(rules, records.RULE),
            np.empty(members, records.MEMBER),
        )

    def reserve(self, cursor: Record) -> bool:
        """Give the cursor room for one split at least. Returns False if the store is too short."""
        for i, name in enumerate(("node", "rule", "member")):
            if cursor[name] > cursor[f"{name}_limit"]:
                end = self._ends[i] + self._run[i]
                if end > len(getattr(self.store, f"{name}s")):
                    return False
                cursor[name], cursor[f"{name}_limit"] = self._ends[i], end - self._per_split[i]
                self._ends[i] = end
        return True

    def enlarge(self) -> None:
        """No worker may be running."""
        nodes, rules, members = (end + run for end, run in zip(self._ends, self._run, strict=True))
        self.store = Store(
            *(
                array if len(array) >= need else lengthened(array, 4 * need)
                for array, need in zip(self.store, (nodes, nodes, rules, members), strict=True)
            )
        )

    @property
    def filled(self) -> Store:
        nodes, counts, rules, members = self.store
        n_nodes, n_rules, n_members = self._ends
        return Store(nodes[:n_nodes], counts[:n_nodes], rules[:n_rules], members[:n_members])
