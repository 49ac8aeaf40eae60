"""The routes of the table. Each lies under a token, which says who is asking."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from cli import grammar
from cli.web.desk import Desk, Stale
from cli.web.feed import Feed
from cli.web.guard import Guard, body_of, field
from cli.web.page import wire
from cli.web.page.document import page
from eventsrc.errors import DbuError, Malformed, Refused

Body = dict[str, Any]

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_STATUSES = {Stale: 409, Refused: 422, Malformed: 400, DbuError: 503}


def application(desk: Desk, feed: Feed, guard: Guard) -> Starlette:
    async def viewer(request: Request) -> Response:
        settings = wire.settings(arc=guard.is_arc(request), live=True)
        return HTMLResponse("".join(page(settings)), headers=_HEADERS)

    async def events(request: Request) -> Response:
        stream = feed.events(arc=guard.is_arc(request))
        return StreamingResponse(stream, media_type="text/event-stream", headers=_HEADERS)

    def command(body: Body, arc: bool) -> wire.Json:
        return desk.command(_words(body), *_stamp(body))

    def preview(body: Body, arc: bool) -> wire.Json:
        return desk.preview(_words(body))

    def dispute(body: Body, arc: bool) -> wire.Json:
        said = field(body, "entry", int), field(body, "text", str), field(body, "name", str, "")
        return desk.dispute(*said, *_stamp(body), arc=arc)

    def posted(handle: Callable[[Body, bool], wire.Json], *, players: bool = False) -> Route:
        async def respond(request: Request) -> Response:
            if not (arc := guard.is_arc(request)) and not players:
                raise HTTPException(403, "Only the ARC's link can do that.")
            try:
                reply = await asyncio.to_thread(handle, await body_of(request), arc)
            except DbuError as error:
                status = next(it for kind, it in _STATUSES.items() if isinstance(error, kind))
                told = arc or isinstance(error, Refused | Malformed)
                raise HTTPException(
                    status, str(error) if told else "The table is paused."
                ) from None
            if handle is not preview:
                await feed.refresh()
            return _json(reply)

        return Route(f"/{{token}}/{handle.__name__}", respond, methods=["POST"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await feed.refresh()
        watching = asyncio.create_task(feed.watch())
        yield
        watching.cancel()

    routes = [Route("/{token}/", viewer), Route("/{token}/events", events)]
    routes += [posted(command), posted(preview), posted(dispute, players=True)]
    handlers: dict[Any, Callable[[Request, Any], Awaitable[Response]]]
    handlers = {HTTPException: _refusal, ClientDisconnect: _gone}
    return Starlette(routes=routes, lifespan=lifespan, exception_handlers=handlers)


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
