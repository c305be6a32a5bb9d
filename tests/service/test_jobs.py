"""Lanes, single flight, deadlines and the cache, with jobs that the tests hold and release."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

from app.jobs import Job, Workshop
from app.jobs.cache import Cache
from app.jobs.job import Dropped
from app.settings import MB, Settings
from app.store import Store
from core.text import Refusal, Text
from tests.servers import wait_until

HUGE = 1e9


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def workshop_with(tmp_path):
    return lambda **settings: Workshop(Settings(cores=2, **settings), Store(tmp_path, 1))


def start(workshop, work, request_bytes=0):
    job = Job(workshop)
    return job, ThreadPoolExecutor(1).submit(workshop.run, job, work, request_bytes)


def work_until(event, job, cells=0):
    job.expect(cells)
    while not event.wait(0.005):
        job.report(Text("held", "暂停"), 0.5)
    return "done"


def doing(job):
    return job.progress[0].en


def test_a_hundred_identical_requests_are_computed_once(workshop_with, release):
    workshop, runs = workshop_with(), []

    def work(job):
        return job.cached("key", lambda: runs.append(1) or work_until(release, job))

    started = [start(workshop, work) for _ in range(100)]
    wait_until(lambda: all(doing(job) == "held" for job, _ in started))
    release.set()
    assert {future.result(10) for _, future in started} == {"done"}
    assert len(runs) == 1


@pytest.mark.parametrize("cells", [HUGE, 0], ids=["declared", "found slow"])
def test_small_jobs_pass_big_ones(workshop_with, release, cells):
    workshop = workshop_with()
    big = [start(workshop, lambda job: work_until(release, job, cells))[1] for _ in range(4)]
    assert start(workshop, lambda job: "quick")[1].result(10) == "quick"
    assert not any(future.done() for future in big)


def test_a_big_job_rests_while_small_ones_queue_but_is_not_starved(workshop_with, monkeypatch):
    workshop, rests = workshop_with(), []
    monkeypatch.setattr(time, "sleep", rests.append)

    def work(job, small_jobs):
        job.expect(HUGE)
        for _ in range(small_jobs):
            workshop.lanes[0].join()
        threading.Event().wait(0.01)
        job.checkpoint()
        return bool(rests)

    assert not start(workshop, lambda job: work(job, 1))[1].result(10)
    assert start(workshop, lambda job: work(job, 2))[1].result(10)


def test_a_big_job_leaves_a_core_to_a_class(workshop_with):
    workshop = workshop_with()

    def threads():
        return workshop.run(Job(workshop), lambda job: job.expect(HUGE) or job.threads)

    assert threads() == 2
    for _ in range(100):
        workshop.run(Job(workshop), lambda job: None)
    assert threads() == 1


def test_huge_jobs_run_one_at_a_time_and_their_line_is_short(workshop_with, release):
    workshop = workshop_with()
    started = [start(workshop, lambda job: work_until(release, job, HUGE)) for _ in range(20)]
    wait_until(lambda: sum(future.done() for _, future in started) == 3)
    assert {future.exception().status_code for _, future in started if future.done()} == {503}
    wait_until(lambda: sum(doing(job).startswith("Waiting") for job, _ in started) == 16)
    assert wait_until(lambda: sum(doing(job) == "held" for job, _ in started)) == 1


def test_a_job_that_waits_for_another_gives_up_its_place(workshop_with, release):
    workshop = workshop_with()

    def work(job, early):
        job.expect(early)
        release.wait()
        return job.cached("shared", lambda: job.expect(HUGE) or "value")

    # One holds the only large place and needs a value whose owner needs that place.
    futures = [start(workshop, lambda job, early=early: work(job, early))[1] for early in (HUGE, 0)]
    release.set()
    assert [future.result(10) for future in futures] == ["value", "value"]


def test_the_queue_is_bounded_in_bytes(workshop_with, release):
    workshop = workshop_with(queue_mb=1)
    job, first = start(workshop, lambda job: work_until(release, job), MB // 2)
    wait_until(lambda: doing(job) == "held")
    assert start(workshop, lambda job: 1, MB // 2)[1].exception(10).status_code == 503
    release.set()
    first.result(10)
    assert start(workshop, lambda job: 1, MB // 2)[1].result(10) == 1


def test_a_job_stops_at_its_deadline(workshop_with, release):
    _, future = start(workshop_with(deadline_seconds=0.05), lambda job: work_until(release, job))
    with pytest.raises(Refusal, match=r"0\.05 seconds"):
        future.result(10)


def test_work_goes_on_while_anyone_waits_and_no_longer(workshop_with, release):
    workshop = workshop_with()

    def work(job):
        return job.cached("key", lambda: work_until(release, job))

    owner, owned = start(workshop, work)
    wait_until(lambda: doing(owner) == "held")
    follower, followed = start(workshop, work)
    wait_until(lambda: doing(follower) == "held")
    owner.wanted = False
    with pytest.raises(TimeoutError):
        owned.result(0.1)
    follower.wanted = False
    assert isinstance(owned.exception(10), Dropped)
    assert isinstance(followed.exception(10), Dropped)
    assert not workshop.flights
    assert not workshop.jobs


def test_what_was_made_from_a_changed_source_is_computed_again(workshop_with):
    workshop, world, runs = workshop_with(), {"file": 1}, []

    def look(name):
        return world[name]

    def read(job):
        job.watch(look, "file")
        runs.append(1)
        return world["file"]

    def ask(factor):
        def work(job):
            return job.cached(factor, lambda: factor * job.cached("table", lambda: read(job)))

        return start(workshop, work)[1].result(10)

    assert [ask(10), ask(20), ask(20), len(runs)] == [10, 20, 20, 1]
    world["file"] = 2
    assert [ask(20), ask(10), len(runs)] == [40, 20, 2]


def test_the_cache_drops_the_least_recently_used():
    cache = Cache(int(3.5 * MB))
    for key in "abc":
        cache.put(key, bytes(MB), {})
    cache.get("a")
    cache.put("d", np.zeros(MB, np.uint8), {})
    cache.put("too large", bytes(4 * MB), {})
    assert [key for key in [*"abcd", "too large"] if cache.get(key)] == ["a", "c", "d"]


def test_a_shared_array_counts_once_and_until_its_last_holder_goes():
    @dataclass
    class Holder:
        parts: list

    cache, column = Cache(3 * MB), np.zeros(2 * MB, np.uint8)
    for key in range(10):
        cache.put(key, Holder([{"view": column[key:]}]), {})
    assert 2 * MB < cache.size < 2.1 * MB
    cache.put("other", bytes(2 * MB), {})
    assert not any(cache.get(key) for key in range(10))
    assert 2 * MB < cache.size < 2.1 * MB
