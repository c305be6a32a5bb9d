"""Present and follow."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Header, Path, Response
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from ..refusals import Declined
from ..rooms import ROOM_PATTERN, Rooms, room_of
from ..trees.spec import Strict
from ..web.call import Call, Caller, Services

MOST_STATE_BYTES = 65_536
_STREAM: dict[str, Any] = {"content": {EventSourceResponse.media_type: {}}}

RoomName = Annotated[str, Path(pattern=ROOM_PATTERN)]
Key = Annotated[str, Header(alias="X-Presenter-Key", max_length=100)]


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.services
    rooms = app.state.rooms = Rooms(services.settings.max_rooms, services.settings.max_followers)
    watch = asyncio.create_task(services.stopping.wait())
    watch.add_done_callback(lambda _: rooms.forget_all())
    yield
    watch.cancel()


router = APIRouter(lifespan=_lifespan)


class NewRoom(BaseModel):
    """The room is for the class. The key is for the presenter alone."""

    room: str
    key: str


class Picture(Strict):
    state: str = Field(pattern="^[!-~]*$", description="What follows # in the page's address")


class Audience(BaseModel):
    followers: int


def _rooms(call: Caller) -> Rooms:
    rooms: Rooms = call.request.app.state.rooms
    return rooms


@router.post("/api/rooms", status_code=201)
async def name_room() -> NewRoom:
    """A name and its key. The room itself opens with its first state."""
    key = secrets.token_urlsafe(24)
    return NewRoom(room=room_of(key), key=key)


@router.put("/api/rooms/{room}")
async def show_state(room: RoomName, key: Key, picture: Picture, call: Call) -> Audience:
    """Shows a page state to the room. Sending the same one again keeps the room open."""
    if len(picture.state) > MOST_STATE_BYTES:
        raise Declined(
            413,
            "This picture has too many choices of your own to send to the class. Undo some.",
            "当前画面包含的自定义设置太多，无法发送给全班。请撤销一部分。",
        )
    return Audience(followers=_rooms(call).show(room, key, picture.state))


@router.delete("/api/rooms/{room}", status_code=204)
async def end_room(room: RoomName, key: Key, call: Call) -> None:
    """Tells the followers that the presentation is over."""
    _rooms(call).end(room, key)


@router.get("/api/rooms/{room}/events", response_class=Response, responses={200: _STREAM})
async def follow_room(room: RoomName, call: Call) -> Response:
    """Events named `state` and `ping`, until one named `ended`, `absent` or `full`."""
    events = _rooms(call).follow(room)

    async def leave() -> None:
        await events.aclose()

    return EventSourceResponse(
        events, headers={"X-Accel-Buffering": "no"}, background=BackgroundTask(leave)
    )
