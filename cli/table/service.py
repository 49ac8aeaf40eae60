"""The table service: the single entry point for the shell, the prompt and the web."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from itertools import product
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self

from attrs import evolve

from cli.table import holding, passing_on, write_queue, writing
from cli.table.carrying_out import carry_out
from cli.table.forgery import verifying_on_crash
from cli.table.outcomes import (
    Accepted,
    AlreadyDone,
    Busy,
    Forbidden,
    Outcome,
    Refusal,
    Stepped,
)
from cli.table.requests import MakeRemark, Play, Request, writes
from cli.table.seats import Role, Seat
from cli.table.seen_entries import SeenEntries
from cli.table.views import ArcView, Story, View
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError, Refused
from eventsrc.events import QuestionAsked
from eventsrc.log.database import Locked
from eventsrc.model.house import House
from eventsrc.model.question import Question

if TYPE_CHECKING:
    from cli.table.choices import Choice
    from cli.table.editor.opening import Opened
    from cli.table.known_state import KnownState
    from cli.table.options import Offer, Option
    from cli.table.previews import Preview
    from cli.table.reactions import CandidatesCache
    from cli.table.request_views import Inbox
    from cli.table.sheets import Sheets
    from cli.table.withheld import RefusalNotice
    from projections.frames.live import LiveFrames
    from projections.frames.secrets import SecretsCache

_OTHERS_DISPUTES = 200


class Table:
    def __init__(
        self,
        path: Path,
        opened: Callable[[], AbstractContextManager[Encounter]],
        close: Callable[[], None],
    ) -> None:
        """Use `at` or `of`."""
        self.path, self._opened, self.close = path, opened, close
        self._queue = write_queue.WriteQueue()
        self._viewing = {kind: Lock() for kind in product((True, False), repeat=2)}
        self._frames: dict[tuple[bool, bool], LiveFrames] = {}
        self._seen_entries = SeenEntries()
        self._disputes = Counter[Role]()
        self._seated: tuple[str, list[Seat]] = "", []  # As of this receipt.
        self.refused: RefusalNotice | None = None  # The latest that sent a seat to the ARC.

    @classmethod
    def at(cls, path: Path, author: str | None = None) -> Self:
        """For calls on many threads. If the file is replaced, it opens the new one."""
        from cli.table.connection_pool import ConnectionPool  # A shell command opens its file once.

        pool = ConnectionPool(path, author)
        return cls(path, pool.lent, pool.close)

    @classmethod
    def of(cls, fight: Encounter) -> Self:
        """For one thread, whose caller may hold a transaction."""
        return cls(fight.path, lambda: nullcontext(fight), close=lambda: None)

    def submit(
        self, seat: Seat, request: "Request | Choice", expected: int | None = None, key: str = ""
    ) -> Outcome:
        """`expected`: the last entry that the seat saw. Under a `key`, it is done only once."""
        try:
            if seat.is_arc and isinstance(request, Request) and not writes(request):
                with self._fight() as fight:
                    return passing_on.tried(fight, request)
            return self._queue.once(seat, key, lambda: self._write(seat, request, expected, key))
        except DbuError as error:
            # A retry that could not get its turn to write must not be told that nothing was done.
            if isinstance(error, Busy | Locked) and (
                done := self.already_done(seat, expected, key)
            ):
                return done
            return Refusal.of(error if seat.is_arc else writing.for_others(error))

    def already_done(self, seat: Seat, seen: int | None, key: str) -> AlreadyDone | None:
        """Whether the log holds the seat's write with this key. None too if it cannot be read."""
        with suppress(DbuError), self._fight() as fight:
            return writing.already_done(fight, writing.writer_for(fight, seat, key), seen)
        return None

    def chosen(self, seat: Seat, choice: "Choice") -> Request:
        """The request that an option and its values make, as the fight stands."""
        with self._fight() as fight:
            return self._chosen(seat, choice, fight)

    @property
    def writer(self) -> int:
        """The thread that is writing through this table, or 0."""
        return self._queue.thread

    def held_at(self) -> int:
        """While a write is under way, here or in another program: the last entry. Else 0."""
        with suppress(DbuError), self._fight() as fight:
            try:
                with fight.transaction_within(0, keep=False):
                    pass
            except Locked:
                return fight.count
        return 0

    def view(self, seat: Seat, *, whole: bool = True) -> View:
        """Unless `whole`, a long fight's story is only its latest part, which is quick to make."""
        from projections.frames.live import LiveFrames  # A shell command needs no frames.

        kind = seat.is_arc, whole
        with self._viewing[kind], self._fight() as fight:
            if kind not in self._frames:
                self._frames[kind] = LiveFrames(
                    arc=seat.is_arc, whole=whole, cache=self._secrets_cache
                )
            live = self._frames[kind]
            live.catch_up(fight)
            self._seen_entries.note(fight, live.count)
            frames, aliases = tuple(live.frames.values()), tuple(live.aliases.items())
            opens = live.opens if live.partial else None
            notes, standing = tuple(live.notes), tuple(live.standing)
            story = Story(
                live.cut, frames, notes, aliases, live.outlasting, opens, standing, live.variations
            )
            return View(live.count, live.head, story)

    def options(self, seat: Seat, who: str = "") -> "list[Option]":
        """For the ARC, those of whoever is asked or acting, unless `who` is named."""
        return self.offer(seat, who).options

    def offer(self, seat: Seat, who: str = "") -> "Offer":
        """The options, with those that are out of reach and the facts of an open question."""
        from cli.table.options import Offer, offer

        with self._fight() as fight:
            known = self._known_state(seat, fight)
            return Offer([], [], []) if holding.is_idle(fight, known) else offer(fight, known, who)

    def reactions(self, seat: Seat, who: str = "") -> "list[Option]":
        """List late reactions. Separate from `options`, as each decides the last action again."""
        from cli.table.reactions import reactions

        seats = self.seats()
        with self._fight() as fight:
            known = self._known_state(seat, fight)
            if holding.is_held(fight, known):
                return []
            return list(reactions(fight, known, who, seats, self._candidates_cache))

    def preview(self, seat: Seat, play: Play) -> "Preview":
        """What a step would do before any die is rolled. A refusal is raised."""
        from cli.table import permissions, previews

        play = evolve(play, dry_run=True)
        with self._fight() as fight:
            known = self._known_state(seat, fight)
            if not seat.is_arc:
                holding.check_allowed(fight, known, play)
                return previews.for_seat(fight, known, permissions.permitted(play, known))
            tried = carry_out(fight, play)
            assert isinstance(tried, Stepped)
            return previews.of_step(known, tried.step, tried.earlier)

    def sheets(self, seat: Seat, who: str = "") -> "Sheets":
        from cli.table.sheets import sheets, with_status

        with self._fight() as fight:
            seen = fight.count  # First, so that a write made on a later state counts as stale.
            self._seen_entries.note(fight, seen)
            known = self._known_state(seat, fight)
            return with_status(sheets(known, seen, who), fight, known)

    def opened(self, seat: Seat, who: str) -> "Opened":
        """One of the seat's characters, as the editor holds them."""
        from cli.table.editor.opening import opened

        with self._fight() as fight:
            seen = fight.count
            self._seen_entries.note(fight, seen)
            return opened(fight, self._known_state(seat, fight), who, seen)

    def known(self, seat: Seat) -> "KnownState":
        """The fight as the seat knows it, for work that needs no log."""
        with self._fight() as fight:
            return self._known_state(seat, fight)

    def house(self, seat: Seat) -> House:
        """The house rules in force, with no hidden character named."""
        with self._fight() as fight:
            known = self._known_state(seat, fight)
            return known.secrets.throughout(known.truth.house)

    def inbox(self, seat: Seat) -> "Inbox":
        """The requests that wait for the ARC, and whether the table is paused."""
        from cli.table.request_views import inbox

        with self.log(seat) as fight:
            return inbox(fight)

    def question(self, seat: Seat) -> Question | None:
        """The open question, if it is put to one of the seat's characters."""
        with self._fight() as fight:
            # Called for every typed line. A question is its step's last event, so load no state.
            events = fight.step().events
            if not (events and isinstance(asked := events[-1], QuestionAsked)):
                return None
            if seat.is_arc:
                return asked.question
            from cli.table.sheets import question_for

            return question_for(self._known_state(seat, fight))

    def seats(self) -> list[Seat]:
        """The players, in the order that they were seated."""
        with self._fight() as fight:
            if (receipt := fight.receipt()) != self._seated[0]:
                given = fight.seats().items()
                self._seated = receipt, [Seat("player", name, frozenset(it)) for name, it in given]
            return self._seated[1]

    def now(self, seat: Seat) -> ArcView:
        with self.log(seat) as fight:
            step = fight.step(seen := fight.count)
            return ArcView(seen, step, fight.state_at(step.number))

    def log(self, seat: Seat) -> AbstractContextManager[Encounter]:
        """The whole record, for `why`, the audit and the ARC's other looks."""
        if not seat.is_arc:
            raise Forbidden("Only the ARC can see that.")
        return self._fight()

    @contextmanager
    def _fight(self) -> Iterator[Encounter]:
        with verifying_on_crash(lambda: self.path), self._opened() as fight:
            yield fight

    def _chosen(self, seat: Seat, choice: "Choice", fight: Encounter) -> Request:
        from cli.table.choices import request_for

        known = self._known_state(seat, fight)
        holding.check_not_idle(fight, known)  # First, as what is on offer depends on the turn.
        return request_for(choice, known, fight)

    def _write(self, seat: Seat, asked: "Request | Choice", seen: int | None, key: str) -> Outcome:
        outcome = self._store(seat, asked, seen, key)
        if passing_on.bears_on_a_campaign(outcome):
            # The write is stored, so it must not be reported as refused.
            with suppress(DbuError), self._fight() as fight:
                return passing_on.passed_on(fight, outcome)
        return outcome

    def _store(self, seat: Seat, asked: "Request | Choice", seen: int | None, key: str) -> Outcome:
        with self._fight() as fight, writing.transaction(seat, fight):
            writer = writing.writer_for(fight, seat, key)
            if done := writing.already_done(fight, writer, seen):
                return done
            if not seat.is_arc and isinstance(asked, Request):
                from cli.table.permissions import check_kind

                check_kind(seat, asked)  # First, since catching up would not make it allowed.
            if seen is not None:
                if swapped := self._seen_entries.stale_after_swap(fight, seat, seen):
                    return Refusal.of(swapped)  # Returned, so that a retry gets it too.
                writing.check_fresh(fight, seat, seen)
            request = asked if isinstance(asked, Request) else self._chosen(seat, asked, fight)
            with fight.crediting(writer):
                if seat.is_arc:
                    return passing_on.carried_out(fight, request)
                if isinstance(request, MakeRemark):
                    return self._dispute(seat, request, fight)
                return self._seat_write(seat, request, fight)

    def _seat_write(self, seat: Seat, request: Request, fight: Encounter) -> Outcome:
        from cli.table import seat_writes
        from cli.table.withheld import Withheld

        seen = fight.count
        try:
            return seat_writes.write(fight, self._known_state(seat, fight), request)
        except Withheld as refusal:
            self.refused = refusal.notice(seat.name, seen)
            raise

    def _dispute(self, seat: Seat, dispute: MakeRemark, fight: Encounter) -> Accepted:
        from cli.table import permissions

        permissions.check_kind(seat, dispute)
        if self._disputes[seat.role] >= _OTHERS_DISPUTES:
            raise Refused("This table takes no more disputes. Speak to the ARC.")
        if seat.role == "spectator":
            permissions.check_signature(seat, fight.seats())
        carry_out(fight, dispute)
        self._disputes[seat.role] += 1
        return Accepted(fight.count)

    def _known_state(self, seat: Seat, fight: Encounter) -> "KnownState":
        from cli.table.known_state import KnownState
        from projections.frames.secrets import Secrets

        head = fight.head
        secrets = Secrets() if seat.is_arc else self._secrets_cache.secrets(fight, head)
        return KnownState(seat, fight.state_at(head), secrets)

    @cached_property
    def _candidates_cache(self) -> "CandidatesCache":
        from cli.table.reactions import CandidatesCache

        return CandidatesCache()

    @cached_property
    def _secrets_cache(self) -> "SecretsCache":
        """Shared by all views and seats, since it may have to read the whole log."""
        from projections.frames.secrets import SecretsCache  # A shell command keeps no secrets.

        return SecretsCache()
