"""One request's computation, on a thread of its own.

A job computes only while it has a place in a lane. It gives the place up whenever it waits for
anything else, so no two jobs can wait for each other.
"""

import threading
import time
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from core.text import Refusal, Text

from ..refusals import Declined, busy
from ..settings import MB, Settings
from ..store import Store, Upload
from .cache import Cache, Entry
from .lanes import lanes_for

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

# What a job counts for in the queue, beside its request: a thread's stack and buffers.
_JOB_BYTES = 128 * 1024
_POLL_SECONDS = 0.2
_REST_PER_WORK = 3
_WORKING = Text("Working…", "正在计算…")
_QUEUED = Text("Waiting for other jobs to finish…", "正在等待其他任务完成…")
COMPILING = Text(
    "Compiling the engine. This happens only on the first start.",
    "正在编译引擎。仅首次启动时需要。",
)


class Dropped(Exception):  # noqa: N818
    """Nobody waits for the result any more."""


@dataclass
class _Flight:
    """A value that one job is computing, and that others may wait for."""

    owner: "Job"
    landed: threading.Event = field(default_factory=threading.Event)
    outcome: Entry | Refusal | Declined | None = None


class Workshop:
    """What all jobs share."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.cache = Cache(int(settings.cache_mb * MB))
        self.lanes = lanes_for(settings.cores)
        self.engine_ready = threading.Event()
        self.flights: dict[Hashable, _Flight] = {}
        self.jobs: dict[Job, int] = {}
        self.lock = threading.Lock()

    def run(self, job: "Job", work: "Callable[[Job], T]", request_bytes: int = 0) -> T:
        """Blocks, so each job needs a thread to itself."""
        charge = _JOB_BYTES + request_bytes
        with self.lock:
            if self.jobs and sum(self.jobs.values()) + charge > self.settings.queue_mb * MB:
                raise busy()
            self.jobs[job] = charge
        try:
            job.take_place()
            return work(job)
        except Exception as error:
            # Its frames hold the job's arrays, which should not wait for the garbage collector.
            traceback.clear_frames(error.__traceback__)
            raise
        finally:
            job.leave_place()
            with self.lock:
                del self.jobs[job]

    def drop_all(self) -> None:
        with self.lock:
            for job in self.jobs:
                job.wanted = False


class Job:
    """Handed to the function that does the work.

    `checkpoint` and `report` may be called from any thread, the rest only from the job's own.
    """

    def __init__(self, workshop: Workshop) -> None:
        self.settings = workshop.settings
        self.wanted = True
        self._workshop = workshop
        self._lane = workshop.lanes[0]
        self._ticket: threading.Event | None = None
        self._worked = self._worked_at_checkpoint = 0.0
        self._working_since: float | None = None
        self._sources: dict[tuple[Callable[[Any], object], Hashable], object] = {}
        self._progress: tuple[Text, float | None] = (_WORKING, None)
        self._waiting_for: Text | _Flight | None = None
        self._followers: set[Job] = set()
        self._moving = threading.RLock()

    @property
    def threads(self) -> int:
        """How many threads the job may use now. It leaves a core to a class at work."""
        return max(1, self._lane.threads - self._workshop.lanes[0].serves_a_class)

    @property
    def progress(self) -> tuple[Text, float | None]:
        waiting_for = self._waiting_for
        if isinstance(waiting_for, _Flight):
            return waiting_for.owner.progress
        return (waiting_for, None) if waiting_for else self._progress

    def report(self, doing: Text, done: float | None = None) -> None:
        """Tells the page what is going on, and what share of it is done. Also a checkpoint."""
        self._progress = (doing, done)
        self.checkpoint()

    def checkpoint(self) -> None:
        """Call between batches of work. Raises if the job should stop."""
        self.expect(0)

    def expect(self, cells: float) -> None:
        """Call before heavy work, with about how many cells it reads. Waits for the right lane."""
        with self._moving:
            self._stop_if_unwanted()
            worked = self._seconds_worked()
            if worked > self.settings.deadline_seconds:
                raise _too_slow(self.settings.deadline_seconds)
            lane = next(
                lane
                for lane in self._workshop.lanes
                if lane.cells >= max(cells, self._lane.cells) and lane.seconds >= worked
            )
            if lane is not self._lane:
                self.leave_place()
                self._lane = lane
                self.take_place()
            elif lane is not self._workshop.lanes[0]:
                self._give_way(worked - self._worked_at_checkpoint)
            self._worked_at_checkpoint = worked

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value of `key`, computed once however many jobs ask. Callers must not change it."""
        workshop = self._workshop
        while True:
            with workshop.lock:
                entry = workshop.cache.get(key)
                if entry is None:
                    flight = workshop.flights.setdefault(key, _Flight(self))
            if entry is None:
                owned = flight.owner is self
                entry = self._lead(key, flight, compute) if owned else self._follow(flight)
            if entry is not None:
                self._sources.update(entry.sources)
                return cast(T, entry.value)

    def watch(self, look: Callable[[H], object], at: H) -> None:
        """What the job caches from now on holds only while `look(at)` stays the same."""
        self._sources[look, at] = look(at)

    def upload(self, upload_id: str) -> Upload:
        """A stored file. Deleting it, on any server, ends whatever was cached from it."""
        self.watch(self._workshop.store.exists, upload_id)
        return self._workshop.store.get(upload_id)

    def need_engine(self) -> None:
        if not self._workshop.engine_ready.is_set():
            self.leave_place()
            self._wait(self._workshop.engine_ready, COMPILING, patience=float("inf"))
            self.take_place()

    def take_place(self) -> None:
        self._ticket = self._lane.join()
        self._wait(self._ticket, _QUEUED, patience=self.settings.deadline_seconds)
        self._working_since = time.monotonic()

    def leave_place(self) -> None:
        self._worked, self._working_since = self._seconds_worked(), None
        if self._ticket:
            self._lane.leave(self._ticket)
            self._ticket = None

    def _give_way(self, last_batch: float) -> None:
        """Rests while small jobs queue up, but keeps a share of the time. The deadline waits."""
        start = time.monotonic()
        until = start + min(_REST_PER_WORK * last_batch, 1)
        while self._workshop.lanes[0].is_crowded and time.monotonic() < until:
            time.sleep(0.002)
        self._worked -= time.monotonic() - start

    def _lead(self, key: Hashable, flight: _Flight, compute: Callable[[], object]) -> Entry:
        try:
            value = compute()
            flight.outcome = self._workshop.cache.put(key, value, dict(self._sources))
            return flight.outcome
        except (Refusal, Declined) as refusal:
            flight.outcome = refusal
            raise
        finally:
            with self._workshop.lock:
                del self._workshop.flights[key]
            flight.landed.set()

    def _follow(self, flight: _Flight) -> Entry | None:
        """None where the owner gave up, so that the caller tries for itself."""
        self.leave_place()
        flight.owner._followers.add(self)
        try:
            self._wait(flight.landed, flight, patience=float("inf"))
        finally:
            flight.owner._followers.discard(self)
        if isinstance(flight.outcome, Exception):
            raise flight.outcome
        self.take_place()
        return flight.outcome

    def _wait(self, event: threading.Event, reason: Text | _Flight, patience: float) -> None:
        give_up = time.monotonic() + patience
        self._waiting_for = reason
        try:
            while not event.wait(_POLL_SECONDS):
                self._stop_if_unwanted()
                if time.monotonic() > give_up:
                    raise busy()
        finally:
            self._waiting_for = None
        self._stop_if_unwanted()

    def _stop_if_unwanted(self) -> None:
        if not self.wanted and not self._followers:
            raise Dropped

    def _seconds_worked(self) -> float:
        since = self._working_since
        return self._worked + (0 if since is None else time.monotonic() - since)


def _too_slow(seconds: float) -> Refusal:
    return Refusal(
        f"This took longer than the limit of {seconds:g} seconds. Set a maximum depth, or use "
        "fewer rows or features.",
        f"计算超过了 {seconds:g} 秒的时限。请设置最大深度，或减少行数或特征数。",
    )
