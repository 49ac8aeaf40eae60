"""Tells every open page what the file now holds, whoever wrote it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from cli.table.outcomes import PAUSED
from cli.table.seats import ARC, SPECTATOR, Seat
from cli.table.service import Table
from cli.table.views import View
from cli.web.page import wire
from eventsrc.errors import DbuError

HEARTBEAT_SECONDS = 2


class _Reading(NamedTuple):
    views: dict[bool, View]  # The ARC's, and everybody else's.
    trouble: str = ""

    @property
    def mark(self) -> tuple[object, ...]:
        return self.trouble, *((view.seen, view.story.cut) for view in self.views.values())


class Feed:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._latest = _Reading({})
        self._reading = asyncio.Lock()
        self._changed = asyncio.Event()

    async def refresh(self) -> None:
        async with self._reading:
            before, self._latest = self._latest, await asyncio.to_thread(self._read)
            if self._latest.mark != before.mark:
                self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def messages(self, seat: Seat, welcome: Callable[[], bool]) -> AsyncIterator[str]:
        """The whole story as JSON, and then each change. An empty one is a heartbeat."""
        sent, mark = set[tuple[int, ...]](), None
        while welcome():
            changed, latest = self._changed, self._latest
            if mark == (mark := latest.mark):
                yield ""
            elif sent:
                yield self._update(latest, seat, sent)
            else:  # The whole of a long fight would hold up every other page.
                yield await asyncio.to_thread(self._update, latest, seat, sent)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)

    def _update(self, latest: _Reading, seat: Seat, sent: set[tuple[int, ...]]) -> str:
        if not (view := latest.views.get(seat.is_arc)):
            return wire.text({"error": latest.trouble if seat.is_arc else PAUSED})
        story = view.story
        frames = [frame for frame in story.frames if (story.cut, frame.entry) not in sent]
        sent.update((story.cut, frame.entry) for frame in frames)
        aliases = [alias for alias in story.aliases if (story.cut, *alias) not in sent]
        sent.update((story.cut, *alias) for alias in aliases)
        update = wire.update(view.head, story.notes, aliases, frames)
        live = {"seen": view.seen, "cut": story.cut, "outlasting": story.outlasting}
        return wire.text(update | live)

    def _read(self) -> _Reading:
        try:
            return _Reading({seat.is_arc: self._table.view(seat) for seat in (ARC, SPECTATOR)})
        except DbuError as error:
            return _Reading({}, str(error))
