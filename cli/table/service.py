"""The table: the one way in for the shell, the prompt and the web."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Self

from cli.table.carrying_out import carry_out
from cli.table.forgery import suspecting
from cli.table.outcomes import PAUSED, Accepted, Forbidden, Outcome, Refusal, Stale
from cli.table.requests import MakeRemark, Request, writes
from cli.table.seats import Role, Seat
from cli.table.showings import Showings
from cli.table.views import ArcView, Story, View
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError, Malformed, Refused, Unusable
from projections.battlefield import fold

if TYPE_CHECKING:
    from cli.table.options import Option
    from projections.frames.live import LiveFrames

_REMEMBERED = 1_000
_OTHERS_DISPUTES = 200


class Table:
    def __init__(self, path: Path, opened: Callable[[], AbstractContextManager[Encounter]]) -> None:
        """Use `at` or `of`."""
        self.path, self._opened = path, opened
        self._writing, self._viewing = Lock(), Lock()
        self._outcomes: defaultdict[Role, dict[tuple[Seat, str], Outcome]] = defaultdict(dict)
        self._frames: dict[bool, LiveFrames] = {}
        self._showings = Showings()
        self._disputes = 0

    @classmethod
    def at(cls, path: Path, author: str | None = None) -> Self:
        """Each call opens the file for itself, so calls may come on many threads."""
        return cls(path, lambda: Encounter.open(path, fold, author=author))

    @classmethod
    def of(cls, fight: Encounter) -> Self:
        """For one thread, whose caller may hold a transaction."""
        return cls(fight.path, lambda: nullcontext(fight))

    def submit(
        self, seat: Seat, request: Request, expected: int | None = None, key: str = ""
    ) -> Outcome:
        """`expected`: the last entry that the seat saw. Under a `key`, it is done only once."""
        try:
            if seat.is_arc and not writes(request):
                with self._fight() as fight:
                    return carry_out(fight, request)
            with self._writing:
                done = self._outcomes[seat.role]
                outcome = done.get((seat, key)) or self._write(seat, request, expected)
                if key:
                    done[seat, key] = outcome
                if len(done) > _REMEMBERED:
                    del done[next(iter(done))]
                return outcome
        except DbuError as error:
            return Refusal.of(error if seat.is_arc else self._for_others(error))

    def view(self, seat: Seat) -> View:
        from projections.frames.live import LiveFrames  # A shell command needs no frames.

        with self._viewing, self._fight() as fight:
            if seat.is_arc not in self._frames:
                self._frames[seat.is_arc] = LiveFrames(arc=seat.is_arc)
            live = self._frames[seat.is_arc]
            live.catch_up(fight)
            self._showings.note(fight, live.count)
            frames, aliases = tuple(live.frames.values()), tuple(live.aliases.items())
            story = Story(live.cut, frames, tuple(live.notes), aliases, live.outlasting)
            return View(live.count, live.head, story)

    def options(self, seat: Seat, who: str = "") -> "list[Option]":
        """For the ARC, those of whoever is asked or acting, unless `who` is named."""
        from cli.table.options import options

        with self._fight() as fight:
            return options(fight, seat, who)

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
        with suspecting(lambda: self.path), self._opened() as fight:
            yield fight

    def _write(self, seat: Seat, request: Request, expected: int | None) -> Outcome:
        with self._fight() as fight, fight.transaction():
            if expected is not None:
                if swapped := self._showings.objection(fight, seat, expected):
                    return Refusal.of(swapped)  # An outcome, so that a retry meets it again.
                _check_fresh(fight, seat, expected)
            if seat.is_arc:
                return carry_out(fight, request)
            self._write_for(seat, request, fight)
            return Accepted(fight.count)

    def _write_for(self, seat: Seat, request: Request, fight: Encounter) -> None:
        from cli.table.permissions import permitted
        from projections.frames.secrets import PLAYER

        request = permitted(seat, request, fight)
        if isinstance(request, MakeRemark) and self._disputes >= _OTHERS_DISPUTES:
            raise Refused("This table takes no more disputes. Speak to the ARC.")
        arc, fight.author = fight.author, (" ".join(seat.name.split())[:40] or "Someone") + PLAYER
        try:
            carry_out(fight, request)
        finally:
            fight.author = arc
        if isinstance(request, MakeRemark):
            self._disputes += 1

    def _for_others(self, error: DbuError) -> DbuError:
        """With no word of the file or of the hidden, and no waiver, which is the ARC's to give."""
        from projections.frames.secrets import lasting

        if isinstance(error, Malformed | Forbidden | Stale):
            return error  # It names none but those in sight, or repeats the seat's own words.
        if not isinstance(error, Refused):
            return Unusable(PAUSED)
        with self._fight() as fight:
            secrets = lasting(fight, fight.head)
        return Refused(secrets.throughout(error.reason), rule=error.rule)


def _check_fresh(fight: Encounter, seat: Seat, seen: int) -> None:
    """A note or a dispute in between changes nothing that the seat was deciding on."""
    now = fight.step()
    if 0 < seen <= fight.count and fight.entry(seen).head == now.number:
        return
    what = f" ({now.line})" if seat.is_arc and now.line and now.number == fight.count else ""
    raise Stale(
        f"Nothing was done: this page had seen entry {seen}, and the fight is at entry "
        f"{fight.count}{what}. Look at it as it is now, and try again."
    )
