"""One fight as it is served: its table, its links, and the pages that follow it."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from hmac import compare_digest
from itertools import product
from pathlib import Path
from threading import Lock

from starlette.exceptions import HTTPException

from cli.discord.background import BackgroundSender
from cli.table.connection_pool import ConnectionPool
from cli.table.safekeeping import Safekeeping, with_ways_out
from cli.table.seats import ARC, SPECTATOR, Seat
from cli.table.service import Table
from cli.web.checked_table import CheckedTable
from cli.web.feed import Feed
from cli.web.links import Links, fingerprint
from cli.web.priority import AwaitedSeats, Priority
from cli.web.progress_notice import ProgressNotices
from cli.web.rate_limiter import RateLimiter
from cli.web.work import Work
from eventsrc.commands import Create
from eventsrc.encounter import Encounter
from eventsrc.errors import Damaged, DbuError
from projections.battlefield import fold

SEAT_PAGES, OTHER_PAGES = 16, 64
_POLL_SECONDS, _NOTICE_SECONDS, _ANNOUNCE_SECONDS = 0.1, 0.25, 1.0


class ServedFight:
    def __init__(
        self,
        path: Path,
        author: str | None,
        tell: Callable[[str], None] = lambda news: None,
        *,
        linked: bool = True,
    ) -> None:
        """`tell` prints news of the file's safety for the ARC.

        A fight of a campaign is not `linked`: it is reached by the campaign's links.
        """
        try:
            Encounter.open(path, fold).close()  # A wrong file is refused before any link is given.
        except Damaged as damage:
            raise with_ways_out(path, damage) from None
        self._pool, self._safekeeping = ConnectionPool(path, author), Safekeeping(path, tell)
        # Links are read from a damaged file too, so that players can be told of the pause.
        self._unchecked = Table(path, self._lent, self._pool.close)
        self.table, self.links = CheckedTable(self._unchecked, self._safekeeping), Links(path)
        self._linked, self.warning = linked, self.links.prepare() if linked else ""
        self._watching: asyncio.Task[None] | None = None
        self._feeds = {
            (arc, whole): Feed(self.table, arc=arc, whole=whole)
            for arc, whole in product((True, False), repeat=2)
        }
        self.work = Work()  # The ARC's requests that are under way.
        self.limiters = defaultdict[str, RateLimiter](RateLimiter)  # By the name of the seat.
        self.priority = Priority()  # For a write's frames, and the next seat's options.
        self.awaited = AwaitedSeats(self.table)
        self.on_link: Callable[[Seat, str], None] | None = None
        self._notices = ProgressNotices(self.table, self.work)
        self._followed = asyncio.Event()  # Set while any page is open.
        self._players: list[Seat] = []
        self._tokens: dict[Seat, str] = {}
        self._seats: dict[bytes, Seat] = {}
        self._pages = Counter[str]()
        self._present = Counter[str]()  # The open pages of each seat, by its name.
        self._discord = BackgroundSender(path, tell, self.present)
        self._closed = False
        self._reading = Lock()
        self._identifying, self._first_receipt, self._fight = Lock(), "", b""
        self.read_links()

    @contextmanager
    def _lent(self) -> Iterator[Encounter]:
        """Every use of the file first notices if another fight has taken its place."""
        with self._pool.lent() as fight:
            with self._identifying, suppress(DbuError):
                self._identify(fight)
            yield fight

    def _identify(self, fight: Encounter) -> None:
        """A fight is known by its seed. So a backup or an edited file keeps its links."""
        if not self._linked or (receipt := fight.receipt(1)) == self._first_receipt:
            return
        first = fight.step(1).command
        if isinstance(first, Create) and first.seed_hash != self._fight:
            self._fight, self._seats = first.seed_hash, {}
            self.links.follow(self._fight)
        self._first_receipt = receipt

    def read_links(self) -> dict[Seat, str]:
        """Each seat with its token. A shell may have changed them since the last reading."""
        if not self._linked:
            return {}
        # If the key or the file cannot be read, the old links stay, so that pages can be told.
        with self._reading, suppress(DbuError):
            seats = ARC, SPECTATOR, *self.players()
            with self._identifying:  # Or the links of a fight just replaced could be put back.
                tokens = {seat: self.links.token(seat) for seat in seats}
                for seat, token in tokens.items():
                    if self.on_link and not self.seat(token):
                        self.on_link(seat, token)
                self._tokens = tokens
                self._seats = {fingerprint(token): seat for seat, token in tokens.items()}
        return self._tokens

    def players(self) -> list[Seat]:
        with suppress(DbuError):
            self._players = self._unchecked.seats()
        return self._players

    def current_seat(self, token: str) -> Seat | None:
        """Like `seat`, but checked against the file. Usually it computes only this one token."""
        with suppress(DbuError):
            players, seat = self._unchecked.seats(), self.seat(token)
            seated = seat and (seat.role != "player" or seat in players)
            if seat and seated and compare_digest(self.links.token(seat), token):
                return seat
        self.read_links()
        return self.seat(token)

    def seat(self, token: str) -> Seat | None:
        return self._seats.get(fingerprint(token))

    async def start(self) -> None:
        for arc in (False, True):  # So that the first page does not wait for its frames.
            await self._feeds[arc, False].refresh(unfollowed=True)
        self._watching = asyncio.create_task(self._watch())
        if self._linked:  # A campaign posts for its fights.
            self._discord.start()

    async def _watch(self) -> None:
        """Poll for what other programs write. With no page open, a request reads for itself."""
        self._safekeeping.start()
        await asyncio.gather(
            self._while_followed(_POLL_SECONDS, self._poll),
            # Separate from the poll, which can be held up by a long read.
            self._while_followed(_NOTICE_SECONDS, self._show_progress),
            self._announce_links(),
        )

    async def _while_followed(self, seconds: float, do: Callable[[], Awaitable[None]]) -> None:
        while await self._followed.wait() and not self._closed:
            await do()
            await asyncio.sleep(seconds)
            await self.priority.give_way()

    async def _poll(self) -> None:
        before = self._tokens
        if await asyncio.to_thread(self.read_links) != before:
            for feed in self._feeds.values():
                feed.wake()  # So that a page whose link is revoked is closed.
        await self.refresh()

    async def _show_progress(self) -> None:
        for_arc, for_others = await asyncio.to_thread(self._notices.read)
        for (arc, _), feed in self._feeds.items():
            feed.show(for_arc if arc else for_others)
            if arc:
                feed.show_refusal(self.table.refused)

    async def _announce_links(self) -> None:
        """`dbu serve` prints the link of a seat that a shell gives, also with no page open."""
        while self.on_link and not self._closed:
            await asyncio.to_thread(self.read_links)
            await asyncio.sleep(_ANNOUNCE_SECONDS)

    async def refresh(self) -> None:
        """Bring the feeds up to date. Whole stories are slow, so those are not waited for."""
        for arc in (True, False):  # After a long amendment, the ARC's reply waits for the first.
            await self._feeds[arc, False].refresh()
        for arc in (False, True):
            self._feeds[arc, True].refresh_in_background()

    async def refresh_after_write(self, writer: Seat) -> None:
        """The reply waits only for the writer's own page to have what they did."""
        with self.priority.urgent():
            await (own := self._feeds[writer.is_arc, False]).refresh()
        for feed in self._feeds.values():
            if feed is not own:
                feed.refresh_in_background()

    def close(self) -> None:
        """Cancel long work too, since the program cannot exit while it runs."""
        self._closed = True
        self._followed.set()  # So that `_watch` ends.
        self.work.close()
        self._discord.stop()
        self._safekeeping.stop()
        for feed in self._feeds.values():
            feed.close()
        self.table.close()

    def admits(self, token: str) -> bool:
        return not self._closed and bool(self.seat(token))

    @property
    def pages(self) -> int:
        return self._pages.total()

    def present(self, fight: str) -> list[str]:
        """The seats that have the page of the fight with this id open. Any thread may ask."""
        return [seat for seat, pages in self._present.copy().items() if pages]

    @contextmanager
    def counted(self, seat: Seat, token: str) -> Iterator[None]:
        """Count one open page against its link's limit."""
        most = SEAT_PAGES if seat.role == "player" else OTHER_PAGES
        if self._pages[token] >= most:
            raise HTTPException(429, f"This link is open on {most} pages. Close one of them.")
        player = [seat.name] if seat.role == "player" else []
        self._pages[token] += 1
        self._present.update(player)
        try:
            yield
        finally:
            self._pages[token] -= 1
            self._present.subtract(player)
            if not (self.pages or self._closed):
                self._followed.clear()

    @contextmanager
    def page(self, seat: Seat, token: str, *, whole: bool) -> Iterator[Feed]:
        with self.counted(seat, token), (feed := self._feeds[seat.is_arc, whole]).followed():
            self._followed.set()
            yield feed
