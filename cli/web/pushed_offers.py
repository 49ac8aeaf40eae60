"""A seat's sheet and options, sent down its feed after an update to save it a round trip."""

import asyncio
import logging
from collections.abc import Callable

from starlette.exceptions import HTTPException

from cli.page import wire
from cli.web import campaign_calls
from cli.web.caller import Caller
from eventsrc.errors import DbuError


async def pushed_offers(caller: Caller, wanted: Callable[[], bool]) -> str:
    """The message. If it holds no offers the page asks for them, and is then told what is wrong."""
    found = None
    try:
        found = await _in_order(caller, wanted)
    except (DbuError, HTTPException):
        pass
    except Exception:  # The story must go on, as it does when a request fails.
        logging.getLogger(__name__).exception("A seat's options could not be worked out.")
    return wire.text({"offers": found})


async def _in_order(caller: Caller, wanted: Callable[[], bool]) -> wire.Json | None:
    async def read() -> wire.Json | None:
        if not wanted():
            return None
        async with caller.limited():
            return await asyncio.to_thread(_offers, caller) if wanted() else None

    with caller.served.priority.urgent():
        if caller.seat.name in await asyncio.to_thread(caller.served.awaited.names):
            return await read()
    await caller.served.priority.give_way()
    return await read()


def _offers(caller: Caller) -> wire.Json:
    seat = caller.current_seat()
    return {
        route: campaign_calls.in_a_fight(caller, seat, route, "")
        if caller.fight
        else campaign_calls.OFFERS[route](caller.served.table, seat, "")
        for route in ("sheet", "options")
    }
