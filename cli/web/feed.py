"""Tells every open page what the file now holds, whoever wrote it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from cli.web.desk import Desk
from cli.web.page import wire
from eventsrc.errors import DbuError
from projections.frames.live import LiveFrames

_POLL_SECONDS = 0.1
_QUIET_SECONDS = 15  # Phones and routers drop a connection that says nothing.


class Feed:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._frames = {arc: LiveFrames(arc=arc) for arc in (True, False)}
        self._trouble = ""
        self._closed = False
        self._reading = asyncio.Lock()
        self._changed = asyncio.Event()

    async def watch(self) -> None:
        while True:
            await self.refresh()
            await asyncio.sleep(_POLL_SECONDS)

    async def refresh(self) -> None:
        async with self._reading:
            before = self._mark()
            await asyncio.to_thread(self._read)
            if self._mark() != before:
                self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    async def events(self, *, arc: bool) -> AsyncIterator[str]:
        """Server-sent events: the whole film, and then each change."""
        live, sent, cut, mark = self._frames[arc], set[int](), 0, None
        yield "retry: 500\n\n"
        while not self._closed:
            async with self._reading:
                changed, message = self._changed, ":"
                if mark != (mark := self._mark()):
                    if cut != (cut := live.cut):
                        sent.clear()
                    message = f"data: {wire.text(self._update(live, sent))}"
            yield f"{message}\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _QUIET_SECONDS)

    def _update(self, live: LiveFrames, sent: set[int]) -> wire.Json:
        if self._trouble or not live.count:
            return {"error": self._trouble if live.arc else "The table is paused."}
        frames = [frame for entry, frame in live.frames.items() if entry not in sent]
        sent.update(frame.entry for frame in frames)
        return wire.update(live.head, live.notes, frames) | {"seen": live.count, "cut": live.cut}

    def _mark(self) -> tuple[object, ...]:
        return self._trouble, *((live.count, live.cut) for live in self._frames.values())

    def _read(self) -> None:
        try:
            with self._desk.open() as fight:
                for live in self._frames.values():
                    live.catch_up(fight)
            self._trouble = ""
        except DbuError as error:
            self._trouble = str(error)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
