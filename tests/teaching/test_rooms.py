"""Present and follow, at the API and inside the rooms."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest

from app import rooms as module
from app.refusals import Declined
from app.rooms import FORGET_SECONDS, Rooms, room_of
from tests.rooms import events_of, new_room, show
from tests.servers import wait_until


def connect(url):
    return httpx2.Client(base_url=url, timeout=20, trust_env=False)


@pytest.fixture
def web(server_url):
    with connect(server_url) as client:
        yield client


@contextmanager
def following(web, room):
    with web.stream("GET", f"/api/rooms/{room['room']}/events") as answer:
        assert answer.headers["content-type"].startswith("text/event-stream")
        yield (event for event in events_of(answer.iter_lines()) if event[0] != "ping")


def end(web, room):
    return web.delete(f"/api/rooms/{room['room']}", headers={"X-Presenter-Key": room["key"]})


def test_followers_get_the_present_state_each_change_and_the_end(web):
    room = new_room(web)
    show(web, room, "step=1")
    show(web, room, "step=2")
    with following(web, room) as events:
        assert next(events) == ("state", "step=2")
        assert show(web, room, "step=2").json() == {"followers": 1}
        show(web, room, "")
        assert next(events) == ("state", "")
        assert end(web, room).status_code == 204
        assert list(events) == [("ended", "")]
    with following(web, room) as late:
        assert list(late) == [("ended", "")]
    assert show(web, room, "step=3").status_code == 410


def test_only_the_key_steers(web):
    room, other = new_room(web), new_room(web)
    show(web, room, "step=1")
    for key in (room["room"], other["key"], room["key"][:-1]):
        assert show(web, room | {"key": key}, "step=9").status_code == 403
        assert end(web, room | {"key": key}).status_code == 403
    with following(web, room) as events:
        assert next(events) == ("state", "step=1")


def test_a_follower_who_hangs_up_is_no_longer_counted(web):
    room = new_room(web)
    show(web, room, "")
    with following(web, room) as events:
        next(events)
        assert show(web, room, "").json() == {"followers": 1}
    wait_until(lambda: show(web, room, "").json() == {"followers": 0}, seconds=4)


@pytest.mark.parametrize(
    ("state", "status"), [("a" * 65_536, 200), ("a" * 65_537, 413), ("a\n\nevent: ended", 422)]
)
def test_a_state_is_one_bounded_line(client, state, status):
    assert show(client, new_room(client), state).status_code == status


def test_the_limits_are_settings_and_an_ended_room_makes_way(make_client):
    client = make_client(max_rooms=2)
    first, second, third = (new_room(client) for _ in range(3))
    assert [show(client, room, "").status_code for room in (first, second, third)] == [
        200,
        200,
        429,
    ]
    assert "--max-rooms" in show(client, third, "").json()["detail"]
    end(client, first)
    assert show(client, third, "").status_code == 200


def test_stopping_ends_the_streams_and_another_server_knows_the_presenter(start_server, web):
    server = start_server(max_followers=1)
    with connect(server.url) as first:
        room = new_room(first)
        show(first, room, "step=1")
        with following(first, room) as events:
            next(events)
            with following(first, room) as one_too_many:
                assert list(one_too_many) == [("full", "")]
            server.process.send_signal(signal.SIGTERM)
            assert list(events) == [("absent", "")]
    assert server.process.wait(timeout=20) == 0

    with following(web, room) as events:
        assert list(events) == [("absent", "")]
    assert show(web, room | {"key": "a guess"}, "step=9").status_code == 403
    assert show(web, room, "step=2").status_code == 200


def in_a_loop(test):
    """Playwright may have a loop running on this thread, so the test gets another."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, test).result()


def test_a_slow_follower_skips_to_the_last_state():
    async def test():
        rooms, name = Rooms(1, 1), room_of("key")
        rooms.show(name, "key", "step=0")
        events = rooms.follow(name)
        await anext(events)
        for step in range(1, 1001):
            rooms.show(name, "key", f"step={step}")
        assert await anext(events) == b"event: state\ndata: step=1000\n\n"

    in_a_loop(test())


def test_a_quiet_room_pings_and_a_deserted_one_is_forgotten(monkeypatch):
    monkeypatch.setattr(module, "PING_SECONDS", 0.01)
    now = [0]

    async def test():
        rooms, name = Rooms(1, 1, clock=lambda: now[0]), room_of("key")
        rooms.show(name, "key", "")
        events = rooms.follow(name)
        await anext(events)
        now[0] = FORGET_SECONDS
        assert (await anext(events)).startswith(b"event: ping")
        with pytest.raises(Declined):
            rooms.show(room_of("other"), "other", "")
        now[0] += 1
        assert [event async for event in events] == [b"event: absent\ndata: \n\n"]
        assert rooms.show(room_of("other"), "other", "") == 0

    in_a_loop(test())
