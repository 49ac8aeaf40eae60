"""The routes of the table. Each lies under a token, which says who is asking."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from attrs import evolve
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from cli import grammar
from cli.table.outcomes import PAUSED, Refusal
from cli.table.seats import Seat
from cli.table.service import Table
from cli.web import calls
from cli.web.feed import Feed
from cli.web.guard import Guard, body_of, field
from cli.web.page import wire
from cli.web.page.document import page
from eventsrc.errors import DbuError, Unusable

Body = dict[str, Any]

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_STATUSES = {"forbidden": 403, "stale": 409, "refused": 422, "malformed": 400}


def application(table: Table, feed: Feed, guard: Guard) -> Starlette:
    async def viewer(request: Request) -> Response:
        settings = wire.settings(arc=guard.seat(request).is_arc, live=True)
        return HTMLResponse("".join(page(settings)), headers=_HEADERS)

    async def events(request: Request) -> Response:
        stream = feed.events(guard.seat(request))
        return StreamingResponse(stream, media_type="text/event-stream", headers=_HEADERS)

    async def options(request: Request) -> Response:
        seat = guard.seat(request)
        return await _answer(seat, lambda: calls.options(table, seat))

    def command(body: Body, _: Seat) -> wire.Json:
        return calls.command(table, _words(body), *_stamp(body))

    def preview(body: Body, _: Seat) -> wire.Json:
        return calls.preview(table, _words(body))

    def amend(body: Body, _: Seat) -> wire.Json:
        return calls.amend(table, _words(body), *_stamp(body))

    def dispute(body: Body, seat: Seat) -> wire.Json:
        said = field(body, "entry", int), field(body, "text", str)
        named = evolve(seat, name=field(body, "name", str, ""))
        return calls.dispute(table, named, *said, *_stamp(body))

    def posted(handle: Callable[[Body, Seat], wire.Json], *, players: bool = False) -> Route:
        async def respond(request: Request) -> Response:
            if not (seat := guard.seat(request)).is_arc and not players:
                raise HTTPException(403, "Only the ARC's link can do that.")
            body = await body_of(request)
            reply = await _answer(seat, lambda: handle(body, seat))
            if handle is not preview:
                await feed.refresh()
            return reply

        return Route(f"/{{token}}/{handle.__name__}", respond, methods=["POST"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await feed.refresh()
        watching = asyncio.create_task(feed.watch())
        yield
        watching.cancel()

    routes = [Route("/{token}/", viewer), Route("/{token}/events", events)]
    routes += [
        Route("/{token}/options", options),
        posted(command),
        posted(preview),
        posted(amend),
        posted(dispute, players=True),
    ]
    handlers: dict[Any, Callable[[Request, Any], Awaitable[Response]]]
    handlers = {HTTPException: _refusal, ClientDisconnect: _gone}
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)


async def _answer(seat: Seat, call: Callable[[], wire.Json]) -> Response:
    try:
        return _json(await asyncio.to_thread(call))
    except DbuError as error:
        refused = Refusal.of(error)
        if not seat.is_arc and refused.kind not in _STATUSES:
            refused = Refusal.of(Unusable(PAUSED))
        return _json(calls.refusal(refused), _STATUSES.get(refused.kind, 503))


def _words(body: Body) -> list[str]:
    if "line" in body:
        return grammar.split(field(body, "line", str))
    words = field(body, "words", list)
    if not all(isinstance(word, str) for word in words):
        raise HTTPException(400, "words must all be text.")
    return words


def _stamp(body: Body) -> tuple[int, str]:
    """The last entry that the page saw, and the id under which it may send this again."""
    return field(body, "seen", int), field(body, "id", str)


def _json(reply: wire.Json, status: int = 200) -> Response:
    content = wire.text(reply).encode(errors="replace")  # An error may quote half a character.
    return Response(content, status, _HEADERS, "application/json")


async def _refusal(_: Request, error: HTTPException) -> Response:
    return _json({"error": error.detail}, error.status_code)


async def _gone(_: Request, __: ClientDisconnect) -> Response:
    return Response(status_code=400)
