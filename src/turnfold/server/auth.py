"""Who a caller is, by a seat's token or the app's own login, and what they may do."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from starlette.requests import HTTPConnection

from turnfold.api.problems import Forbidden, Unauthorized
from turnfold.core.errors import SetupError, brief
from turnfold.core.seats import Seat
from turnfold.server.origins import Origins
from turnfold.stores import Room, Summary
from turnfold.stores.occupants import MAX_USER

T = TypeVar("T")

_Maybe: TypeAlias = T | Awaitable[T]
Authenticate: TypeAlias = Callable[[Any], _Maybe[str | None]]
"""It is given Starlette's `Request`, or its `WebSocket`."""
MayCreate: TypeAlias = Callable[[str | None], _Maybe[bool]]
MayWatch: TypeAlias = Callable[[str | None, Summary], _Maybe[bool]]


class Caller(NamedTuple):
    address: str
    token: str | None = None
    user: str | None = None
    is_seated: bool = False
    """Whether they are known to hold a seat, and so need not queue behind spectators."""

    @property
    def name(self) -> str:
        """By which they take turns with others."""
        return self.address if self.user is None else f"user {self.user}"

    def seat_in(self, room: Room, *, forfeited: bool = False) -> Seat | None:
        """None for a spectator."""
        seat = room.seat_of(self.token, user=self.user, forfeited=forfeited)
        if seat is None and self.token is not None:
            raise Unauthorized("this token is for no seat of this match")
        return seat

    def needed_seat_in(self, room: Room, *, forfeited: bool = False) -> Seat:
        if (seat := self.seat_in(room, forfeited=forfeited)) is not None:
            return seat
        if self.user is not None:
            raise Forbidden("you hold no seat of this match")
        raise Unauthorized("this needs a seat's token, sent as Authorization: Bearer TOKEN")

    def refusal(self, doing: str) -> Exception:
        if self.user is None:
            return Unauthorized(f"log in to {doing}")
        return Forbidden(f"you may not {doing}")


class Login:
    """The app's own functions. One that is not async runs in a thread, so it may block."""

    def __init__(
        self,
        origins: Origins,
        authenticate: Authenticate | None,
        may_create: MayCreate | None,
        may_watch: MayWatch | None,
    ) -> None:
        given = {"authenticate": authenticate, "may_create": may_create, "may_watch": may_watch}
        for name, function in given.items():
            if function is not None and not callable(function):
                raise SetupError(f"{name} is a function, not {brief(function)}")
        self.exists = authenticate is not None
        self._origins = origins
        self._authenticate, self._may_create, self._may_watch = authenticate, may_create, may_watch

    async def user_of(self, connection: HTTPConnection) -> str | None:
        """A browser sends its cookies whichever page asks, so only a trusted page has a user."""
        user = self._authenticate and await _call(self._authenticate, connection)
        if user is None:
            return None
        if not isinstance(user, str) or not 0 < len(user) <= MAX_USER:
            raise TypeError(
                f"authenticate must give None, or text of 1 to {MAX_USER} characters, "
                f"not {brief(user)}"
            )
        if not self._origins.is_trusted(connection):
            raise Forbidden("a page of another site may not act as the user who is logged in")
        return user

    async def check_may_create(self, caller: Caller, doing: str = "create a match") -> None:
        if self._may_create and not await _call(self._may_create, caller.user):
            raise caller.refusal(doing)

    async def check_may_watch(self, caller: Caller, room: Room) -> None:
        if self._may_watch and not await _call(self._may_watch, caller.user, room.summary):
            raise caller.refusal("watch this match")


async def _call(function: Callable[..., Any], *arguments: object) -> Any:
    if inspect.iscoroutinefunction(function):
        return await function(*arguments)
    outcome = await asyncio.to_thread(function, *arguments)
    return await outcome if inspect.isawaitable(outcome) else outcome
