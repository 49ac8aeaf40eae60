"""Tells every open page what the file now holds, whoever wrote it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from cli.table.outcomes import PAUSED
from cli.table.seats import ARC, SPECTATOR, Seat
from cli.table.service import Table
from cli.table.views import View
from cli.web.page import wire
from eventsrc.errors import DbuError

_POLL_SECONDS = 0.1
_QUIET_SECONDS = 15  # Phones and routers drop a connection that says nothing.


class Feed:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._views: dict[Seat, View] = {}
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

    async def events(self, seat: Seat) -> AsyncIterator[str]:
        """Server-sent events: the whole story, and then each change."""
        sent, mark = set[tuple[int, ...]](), None
        yield "retry: 500\n\n"
        while not self._closed:
            async with self._reading:
                changed, message = self._changed, ":"
                if mark != (mark := self._mark()):
                    message = f"data: {wire.text(self._update(seat, sent))}"
            yield f"{message}\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _QUIET_SECONDS)

    def _update(self, seat: Seat, sent: set[tuple[int, ...]]) -> wire.Json:
        if self._trouble or not (view := self._views.get(seat)):
            return {"error": self._trouble if seat.is_arc else PAUSED}
        story = view.story
        frames = [frame for frame in story.frames if (story.cut, frame.entry) not in sent]
        sent.update((story.cut, frame.entry) for frame in frames)
        aliases = [alias for alias in story.aliases if (story.cut, *alias) not in sent]
        sent.update((story.cut, *alias) for alias in aliases)
        update = wire.update(view.head, story.notes, aliases, frames)
        return update | {"seen": view.seen, "cut": story.cut, "outlasting": story.outlasting}

    def _mark(self) -> tuple[object, ...]:
        return self._trouble, *((view.seen, view.story.cut) for view in self._views.values())

    def _read(self) -> None:
        try:
            self._views = {seat: self._table.view(seat) for seat in (ARC, SPECTATOR)}
            self._trouble = ""
        except DbuError as error:
            self._trouble = str(error)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
