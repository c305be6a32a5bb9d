"""Several threads on one tree. One that runs out of nodes is handed another's oldest."""

from collections.abc import Callable
from threading import Condition

import numpy as np

from .dataset import Integers
from .kernels.growth import can_spare
from .nursery import Nursery
from .threads import map_threads
from .workers import Task, Worker


class Crew:
    def __init__(
        self,
        workers: list[Worker],
        nursery: Nursery,
        batch: Callable[[Worker, Integers], float],
        check: Callable[[float], None],
        least_task: int,
    ) -> None:
        """`batch` grows some of a worker's nodes, and returns the rows that came to rest. `check`
        is told their total before each batch, by one thread at a time, and may raise to stop all.
        """
        self._workers, self._nursery, self._batch, self._check = workers, nursery, batch, check
        self._changed = Condition()
        self._tasks: list[Task] = []
        #: How many threads lack a task, and the fewest rows that are worth handing over.
        self._wanted = np.array([0, least_task], np.int64)
        self._running, self._settled, self._halted = 0, 0.0, False

    def run(self) -> None:
        while True:
            self._halted = False
            busy_first = sorted(self._workers, key=lambda worker: not len(worker.waiting))
            map_threads(self._work, busy_first, len(busy_first))
            if not self._halted:
                return
            self._nursery.enlarge()

    def _work(self, worker: Worker) -> None:
        with self._changed:
            self._running += 1
            try:
                while self._find_work(worker):
                    self._run_batch(worker)
            except BaseException:
                self._halted = True
                raise
            finally:
                self._running -= 1
                self._changed.notify_all()

    def _run_batch(self, worker: Worker) -> None:
        self._check(self._settled)
        self._changed.release()
        try:
            settled = self._batch(worker, self._wanted)
        finally:
            self._changed.acquire()
        self._settled += settled
        while can_spare(worker.waiting, self._wanted):
            self._tasks.append(worker.give_up_oldest())
            self._wanted[0] -= 1
            self._changed.notify()

    def _find_work(self, worker: Worker) -> bool:
        """Wait until it has a node and room to split it, or until there will be none."""
        if not len(worker.waiting):
            self._running -= 1
            self._wanted[0] += 1
            self._changed.wait_for(lambda: self._tasks or self._halted or not self._running)
            self._running += 1
            if not self._tasks:
                self._wanted[0] -= 1
                return False
            worker.start(self._tasks.pop())
        self._halted = self._halted or not self._nursery.reserve(worker.cursor)
        return not self._halted
