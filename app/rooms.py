"""Presentations: the page state of each presenter, and the streams that carry it to followers.

A room's name is a hash of its presenter's key. So a name does not give the key away, and a server
that has lost its memory still knows the presenter, who sends the state again every few seconds.
"""

import asyncio
import hashlib
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi.sse import format_sse_event

from .refusals import Declined

#: Followers take a longer silence than a few of these for a dead connection.
PING_SECONDS = 5
#: A room whose presenter has been silent this long is forgotten, until the presenter is back.
FORGET_SECONDS = 600

# Students type these from a slide, so there is no i, l, o or u.
_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
ROOM_PATTERN = "^" + "-".join([f"[{_LETTERS}]{{4}}"] * 3) + "$"


def room_of(key: str) -> str:
    """60 bits, as in `7kq2-m9xd-04vb`."""
    letters = "".join(_LETTERS[byte % 32] for byte in hashlib.sha256(key.encode()).digest()[:12])
    return f"{letters[:4]}-{letters[4:8]}-{letters[8:]}"


def _event(name: str, data: str = "") -> bytes:
    return format_sse_event(event=name, data_str=data)


_PING, _ENDED, _ABSENT, _FULL = map(_event, ("ping", "ended", "absent", "full"))


@dataclass
class _Room:
    heard: float
    #: Only the last event is kept, so a slow follower skips states and nothing queues up.
    latest: bytes = b""
    followers: set[asyncio.Event] = field(default_factory=set)

    def send(self, event: bytes) -> None:
        if event != self.latest:
            self.latest = event
            for news in self.followers:
                news.set()


class Rooms:
    """For use on the event loop only."""

    def __init__(
        self, max_rooms: int, max_followers: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._max_rooms = max_rooms
        self._max_followers = max_followers
        self._clock = clock
        self._rooms: dict[str, _Room] = {}
        self._followers = 0

    def show(self, name: str, key: str, state: str) -> int:
        """Sends a page state to the room's followers, and returns their number."""
        _check_key(name, key)
        room = self._find(name) or self._open(name)
        if room.latest == _ENDED:
            raise Declined(410, "This presentation has ended.", "此演示已结束。")
        room.heard = self._clock()
        room.send(_event("state", state))
        return len(room.followers)

    def end(self, name: str, key: str) -> None:
        """The room stays for a while, to tell followers who were away."""
        _check_key(name, key)
        if room := self._find(name):
            room.send(_ENDED)

    def forget_all(self) -> None:
        """Ends every stream."""
        for name in list(self._rooms):
            self._forget(name)

    async def follow(self, name: str) -> AsyncGenerator[bytes]:
        """The present state and each later one. After any other event but a ping, it ends."""
        room = self._find(name)
        if room is None or self._followers >= self._max_followers:
            yield _FULL if room else _ABSENT
            return
        news, sent = asyncio.Event(), b""
        room.followers.add(news)
        self._followers += 1
        try:
            while True:
                news.clear()
                event, sent = _PING if room.latest == sent else room.latest, room.latest
                yield event
                if event in (_ENDED, _ABSENT):
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await news.wait()
                self._find(name)
        finally:
            room.followers.discard(news)
            self._followers -= 1

    def _find(self, name: str) -> _Room | None:
        room = self._rooms.get(name)
        if room and self._clock() - room.heard > FORGET_SECONDS:
            self._forget(name)
        return self._rooms.get(name)

    def _forget(self, name: str) -> None:
        room = self._rooms.pop(name)
        if room.latest != _ENDED:
            room.send(_ABSENT)

    def _open(self, name: str) -> _Room:
        if len(self._rooms) >= self._max_rooms:
            for other in list(self._rooms):
                if (room := self._find(other)) and room.latest == _ENDED:
                    self._forget(other)
        if len(self._rooms) >= self._max_rooms:
            raise Declined(
                429,
                f"This server is at its limit of {self._max_rooms} presentations. Wait for one to "
                "end, or raise --max-rooms.",
                f"此服务器上的演示已达到 {self._max_rooms} 场的上限。"
                "请等待其他演示结束，或调高 --max-rooms。",
            )
        room = self._rooms[name] = _Room(self._clock())
        return room


def _check_key(name: str, key: str) -> None:
    if room_of(key) != name:
        raise Declined(
            403, "Only the presenter can steer this presentation.", "只有演示者可以控制此演示。"
        )
