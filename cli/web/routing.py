"""What surrounds every route: who may call it, its limits, its refusals and the refresh."""

import asyncio
from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.page import wire
from cli.table.seats import Role, Seat
from cli.web import calls, campaign_calls, characters, command_box, editing, replies, uploads
from cli.web.caller import Caller
from cli.web.guard import REQUEST_BYTES, body_of, field
from cli.web.open_fights import OpenFights, Place
from cli.web.served_fight import ServedFight
from cli.web.work import Work
from eventsrc.errors import DbuError


class Call(NamedTuple):
    fights: OpenFights
    caller: Caller
    place: Place
    seat: Seat
    body: dict[str, Any]

    @property
    def served(self) -> ServedFight:
        return self.caller.served


Handler = Callable[[Call], wire.Json | Response]


def route(
    fights: OpenFights,
    place: Place,
    method: str,
    name: str,
    roles: tuple[Role, ...],
    handle: Handler,
    *,
    for_the_campaign: bool = False,
) -> Route:
    def answer(caller: Caller, body: wire.Json) -> wire.Json | Response:
        seat = caller.current_seat()
        if not (for_the_campaign or name in editing.ROUTES):
            if method == "POST":
                campaign_calls.check_write(caller, place, name, body)
            elif caller.campaign and not place and name == "sheet":
                caller.campaign.last_read[caller.token] = caller.fight
            # The length of a campaign's own log would tell players what the ARC is preparing.
            if not (caller.in_a_fight or (seat.is_arc and name) or name == "character"):
                return campaign_calls.between_fights(caller.served, seat, name)
            if caller.fight and not seat.is_arc and name in campaign_calls.OFFERS:
                return campaign_calls.in_a_fight(caller, seat, name, field(body, "who", str, ""))
        return handle(Call(fights, caller, place, seat, body))

    async def respond(request: Request) -> Response:
        caller = await fights.caller(request, place)
        if caller.seat.role not in roles:
            raise HTTPException(403, "Only the ARC's link can do that.")
        with caller.queued():
            most = uploads.MOST_BYTES if name in ("new", "import") else REQUEST_BYTES
            most = characters.MOST_BYTES if name == "character" else most
            body = await body_of(request, most) if method == "POST" else dict(request.query_params)
            if name in (*campaign_calls.OFFERS, "tools"):
                await caller.served.priority.give_way()
            try:
                async with caller.limited():
                    # A read that its page gave up on must not use the time that the retry needs.
                    if method == "GET" and await request.is_disconnected():
                        return Response(status_code=408)
                    # Only the ARC's pages are told of long work, and only they can stop it.
                    work = caller.served.work if caller.seat.is_arc else Work()
                    reply = await asyncio.to_thread(work.do, lambda: answer(caller, body))
                    if name in ("command", "character"):
                        caller.charge_for_command()
            except calls.Waivable as refused:
                why, typed = refused.refusal.error, command_box.is_typed(body)
                reply = replies.refusal(caller.seat, why, refused.waives, typed=typed)
            except DbuError as error:
                reply = replies.refusal(caller.seat, error, typed=command_box.is_typed(body))
            if method == "POST" and name not in (*editing.ROUTES, "preview", "verify"):
                await caller.served.refresh_after_write(caller.seat)
                if caller.campaign:
                    await caller.campaign.follow_files()
        return reply if isinstance(reply, Response) else replies.json(reply)

    return Route(f"/{{token}}/{place}{name}", respond, methods=[method])
