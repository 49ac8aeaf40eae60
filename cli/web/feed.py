"""Sends open pages each change to the fight, whichever program wrote it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from math import inf
from time import monotonic
from typing import NamedTuple

from cli.page import wire
from cli.table import receipts
from cli.table.outcomes import PAUSED
from cli.table.seats import ARC, SPECTATOR
from cli.table.service import Table
from cli.table.views import View
from cli.table.withheld import RefusalNotice
from cli.web.progress_notice import ProgressNotice
from cli.web.work import Work
from eventsrc.errors import DbuError
from eventsrc.log.watch import FileReplaced
from eventsrc.worded import plainly

HEARTBEAT_SECONDS = 2
BEHIND_SECONDS = 1.0
_PROGRESS_SECONDS = 0.25
# Makes the message that follows an update. It can ask whether that message is still wanted.
Offers = Callable[[Callable[[], bool]], Coroutine[None, None, str]]


class _Reading(NamedTuple):
    view: View | None = None
    trouble: str = ""
    receipts: dict[str, str] | None = None

    @property
    def version(self) -> tuple[object, ...]:
        return self.trouble, self.receipts, self.story_version

    @property
    def story_version(self) -> tuple[int, int] | None:
        return (self.view.seen, self.view.story.cut) if self.view else None


class _Page:
    """What one page has been sent."""

    def __init__(self) -> None:
        self.sent: set[tuple[int, ...]] = set()
        self._cuts = 0
        self.offers: asyncio.Task[str] | None = None  # What is still to follow the last update.

    def follow_with(self, offers: Offers) -> asyncio.Task[str]:
        task: asyncio.Task[str] = asyncio.create_task(offers(lambda: self.offers is task))
        self.offers = task
        return task

    async def wait(self, changed: asyncio.Event) -> None:
        """Until the feed changes, the offers are ready, or a heartbeat is due."""
        change = asyncio.create_task(changed.wait())
        try:
            either = filter(None, (change, self.offers))
            await asyncio.wait(either, timeout=HEARTBEAT_SECONDS, return_when="FIRST_COMPLETED")
        finally:
            change.cancel()

    def update(self, view: View, receipts: dict[str, str] | None) -> str:
        story, sent = view.story, self.sent
        if (story.cut, story.frames[0].entry) not in sent:
            # A page that is too far behind for these frames to join on gets a new cut.
            self._cuts += any(cut == story.cut for cut, *_ in sent)
            sent.clear()
        frames = [frame for frame in story.frames if (story.cut, frame.entry) not in sent]
        opens = {"opens": story.opens} if story.opens is not None and not sent else {}
        sent.update((story.cut, frame.entry) for frame in frames)
        aliases = [alias for alias in story.aliases if (story.cut, *alias) not in sent]
        sent.update((story.cut, *alias) for alias in aliases)
        update = wire.update(view.head, story.notes, aliases, frames)
        update |= wire.standing(story.standing)
        if story.variations:
            update["variations"] = [it._asdict() for it in story.variations]
        if self.offers:
            update["offers_follow"] = True
        live = {"seen": view.seen, "cut": story.cut + self._cuts, "outlasting": story.outlasting}
        return wire.text(update | live | opens | (receipts or {}))


class Feed:
    """One stream of updates: the whole story or its latest part, for the ARC or for players."""

    def __init__(self, table: Table, *, arc: bool, whole: bool) -> None:
        self._table, self._arc, self._whole = table, arc, whole
        self._latest, self._work = _Reading(), Work()
        self._reading = asyncio.Lock()
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._offering: set[asyncio.Task[str]] = set()  # The event loop holds tasks only weakly.
        self._pages, self._notice = 0, ProgressNotice()
        self._behind_from = inf
        self._refused: RefusalNotice | None = None

    async def refresh(self, *, unfollowed: bool = False) -> None:
        """A feed that no page follows is left behind, since a new page refreshes it first."""
        async with self._reading:
            if not (self._pages or unfollowed):
                return
            self._behind_from = monotonic() + BEHIND_SECONDS if self._whole else inf
            before, self._latest = self._latest, await asyncio.to_thread(self._work.do, self._read)
            self._behind_from = inf
            if self._notice.behind:
                self.show(ProgressNotice())
            if self._latest.version != before.version:
                self.wake()

    def refresh_in_background(self) -> None:
        """Only if a page follows it. One refresh runs, and at most one more waits."""
        if self._pages and len(self._tasks) < 2:
            self._start_refresh()

    @contextmanager
    def followed(self) -> Iterator[None]:
        """Count one open page. When the last leaves, building a whole story is cancelled."""
        self._pages += 1
        try:
            yield
        finally:
            self._pages -= 1
            if self._whole and not self._pages:
                self._work.stop()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def close(self) -> None:
        self._work.close()
        self.wake()

    def show(self, notice: ProgressNotice) -> None:
        if monotonic() >= self._behind_from:
            words = notice.words or self._work.progress or "Reading the fight…"
            notice = notice._replace(words=words, behind=True)
        if self._notice != notice:
            self._notice = notice
            self.wake()

    def show_refusal(self, notice: RefusalNotice | None) -> None:
        """It names a secret, so it is for the ARC's feeds alone."""
        if self._refused != notice:
            self._refused = notice
            self.wake()

    async def progress_until_ready(self) -> AsyncIterator[str]:
        """Start a refresh for a new page, and give progress messages until it ends."""
        task = self._start_refresh()
        while not (await asyncio.wait([task], timeout=_PROGRESS_SECONDS))[0]:
            if progress := self._work.progress:
                yield wire.text({"busy": progress})

    async def messages(
        self, admitted: Callable[[], bool], offers: Offers | None = None
    ) -> AsyncIterator[str]:
        """The story as JSON, and then each change. An empty one is a heartbeat."""
        page, version, notice = _Page(), None, ProgressNotice()
        refused: wire.Json | None = None
        while admitted():
            changed, latest = self._changed, self._latest
            if version == (version := latest.version):
                ready = page.offers if page.offers and page.offers.done() else None
                page.offers = None if ready else page.offers
                yield ready.result() if ready else ""
            elif not latest.view:
                page.offers = None
                yield wire.text({"error": latest.trouble})
            elif (latest.view.story.cut, latest.view.story.frames[0].entry) in page.sent:
                if offers:
                    self._offering.add(task := page.follow_with(offers))
                    task.add_done_callback(self._offering.discard)
                yield page.update(latest.view, latest.receipts)
            else:  # Encoding a whole long story on the event loop would stall other pages.
                page.offers = None
                yield await asyncio.to_thread(page.update, latest.view, latest.receipts)
            if notice != (notice := self._notice):
                busy = {"busy": notice.words, "stoppable": notice.stoppable}
                yield wire.text(busy | ({"behind": True} if notice.behind else {}))
            if refused != (refused := self._standing_refusal(latest.view)):
                yield wire.text({"refused": refused})
            await page.wait(changed)

    def _standing_refusal(self, view: View | None) -> wire.Json | None:
        """A refusal is news only until the log's next entry."""
        notice = self._refused
        if notice and view and view.seen == notice.seen:
            return {"id": notice.id, "text": notice.text}
        return None

    def _start_refresh(self) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(self.refresh()))
        task.add_done_callback(self._tasks.discard)
        return task

    def _read(self) -> _Reading:
        try:
            with suppress(FileReplaced):  # In mid-read. The next read opens the new file.
                if not self._is_mixed(reading := self._view()):
                    return reading
            return self._view()
        except DbuError as error:
            return _Reading(None, plainly(error.reason) if self._arc else PAUSED)

    def _is_mixed(self, reading: _Reading) -> bool:
        """New receipts for the same story mean that the file was replaced between the two reads."""
        last = self._latest
        return reading.story_version == last.story_version and reading.receipts != last.receipts

    def _view(self) -> _Reading:
        view = self._table.view(ARC if self._arc else SPECTATOR, whole=self._whole)
        return _Reading(view, receipts=receipts.of_view(self._table, view.seen))
