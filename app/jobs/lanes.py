"""Lanes keep quick jobs from waiting behind slow ones."""

import math
import threading
import time
from collections import deque
from dataclasses import dataclass, field

from ..refusals import busy

#: One person's page does not start this many jobs in two seconds.
_A_CLASS = 50


@dataclass
class Lane:
    """Runs `places` jobs at once, first come first served.

    A job moves on to the next lane when it proves larger than `cells` or longer than `seconds`.
    """

    places: int
    threads: int
    cells: float
    seconds: float
    longest_line: float
    _tickets: deque[threading.Event] = field(default_factory=deque)
    _arrivals: deque[float] = field(default_factory=lambda: deque([-math.inf], _A_CLASS))
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def is_crowded(self) -> bool:
        return len(self._tickets) > self.places

    @property
    def serves_a_class(self) -> bool:
        return self._arrivals[0] > time.monotonic() - 2

    def join(self) -> threading.Event:
        """A ticket, which is set when its turn comes. It must be handed to `leave`."""
        ticket = threading.Event()
        with self._lock:
            if len(self._tickets) >= self.places + self.longest_line:
                raise busy()
            if len(self._tickets) < self.places:
                ticket.set()
            self._tickets.append(ticket)
            self._arrivals.append(time.monotonic())
        return ticket

    def leave(self, ticket: threading.Event) -> None:
        with self._lock:
            self._tickets.remove(ticket)
            if len(self._tickets) >= self.places:
                self._tickets[self.places - 1].set()


def lanes_for(cores: int) -> tuple[Lane, ...]:
    """Short lines in the slow lanes leave most of the queue to small jobs."""
    few = max(1, cores // 4)
    return (
        Lane(max(2, cores), threads=1, cells=250_000, seconds=0.5, longest_line=math.inf),
        Lane(few + 1, threads=cores, cells=5_000_000, seconds=5, longest_line=200),
        Lane(few, threads=cores, cells=math.inf, seconds=math.inf, longest_line=16),
    )
