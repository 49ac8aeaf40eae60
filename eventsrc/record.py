"""Reading a fight: its entries, its timeline, and the state at any step."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from eventsrc import progress
from eventsrc.commands import Create
from eventsrc.engine import resolve
from eventsrc.errors import Damaged
from eventsrc.events import CharacterRenamed, Event
from eventsrc.log import head, receipts, remarks, seats, standing
from eventsrc.log.asides import latest_action
from eventsrc.log.chain import Chain
from eventsrc.log.database import Database
from eventsrc.log.entries import Entry, Remark, Step
from eventsrc.log.own_acts import Act, last_act
from eventsrc.log.timeline import Fold, Timeline
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.campaign import Home
from eventsrc.model.standing import Version
from eventsrc.model.tags import TAGS

_ID_DIGITS = 16


class Record:
    """All that an Encounter can be asked without writing."""

    def __init__(self, database: Database, fold: Fold) -> None:
        self._database = database
        self._chain = Chain(database)
        self._timeline = Timeline(self._chain, fold)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._database.path

    @property
    def id(self) -> str:
        """Part of the hash of entry 1. Every copy of this log has it, and no other log does."""
        return self._chain.hash_of(1).hex()[:_ID_DIGITS]

    @property
    def is_campaign(self) -> bool:
        first = self.step(1).command
        return isinstance(first, Create) and first.campaign

    @property
    def home(self) -> Home | None:
        """The campaign that this fight was begun in."""
        first = self.step(1).command
        return first.home if isinstance(first, Create) else None

    def entry_with_key(self, key: bytes, after: int = 0) -> Entry | None:
        """Return the entry that the request with this key wrote, if it was applied."""
        likely = self._chain.read_each(self._chain.containing([key], after))
        return next((entry for entry in likely if entry.key == key), None)

    def check_file(self) -> None:
        """Raises Unusable if the file has gone, or another has taken its place.

        Every write checks this. A read does whenever the file's size or time has changed.
        """
        self._database.check_unswapped()

    def standing(self, step: int | None = None) -> list[Version]:
        """Every version of every standing ruling, oldest first; or those made up to a step."""
        return standing.versions(self._timeline, step)

    def remarks(self) -> list[Remark]:
        return self._timeline.remarks()

    def bookmarks(self) -> dict[str, int]:
        return remarks.bookmarks(self._timeline)

    def seats(self) -> dict[str, tuple[str, ...]]:
        """Each player's name, with the characters that they were given, as now called."""
        taken = seats.taken(self._timeline)
        try:
            if not taken:
                return taken
            alone = not (self.home or self.is_campaign)
            if alone and next(self.steps_with(CharacterRenamed), None) is None:
                return taken  # Nobody was renamed, so ids are names and no state need be loaded.
            return seats.by_name(taken, self.state_at())
        except Damaged:  # The players' links must still work, to tell them that play is paused.
            return taken

    def receipt(self, entry: int | None = None) -> str:
        """Return a receipt for the log up to an entry, by default the last."""
        return receipts.issue(
            self._chain, self.entry(self.count if entry is None else entry).number
        )

    @property
    def head(self) -> int:
        """The number of the step that the fight is at."""
        return self._chain.last().head

    @property
    def count(self) -> int:
        """The number of the last entry."""
        return self._chain.count()

    def entry(self, number: int) -> Entry:
        return self._timeline.entry(number)

    def entries(self, after: int = 0) -> Iterator[Entry]:
        """Every entry in the order written: abandoned steps, head moves and remarks too."""
        numbers = range(max(0, after) + 1, self.count + 1)
        return progress.counted(self._chain.read_each(numbers), len(numbers), progress.READING)

    def steps_with(
        self, *kinds: type[Event], after: int = 0, back_from: int = 0, holding: str = ""
    ) -> Iterator[Step]:
        """Yield the steps that have an event of these kinds, without decoding the others.

        They come from every branch in the order written, or from step `back_from` back to entry 1.
        A step whose bytes lack the text `holding` is passed over.
        """
        likely = set(self._chain.containing([TAGS[kind].encode() for kind in kinds], after))
        if holding:
            likely &= set(self._chain.containing([holding.encode()], after))
        ordered = sorted(likely)
        if back_from and likely:
            ordered = [number for number in self.ancestry(back_from) if number in likely]
        entries = progress.counted(self._chain.read_each(ordered), len(ordered), progress.READING)
        for entry in entries:
            if isinstance(entry, Step) and any(isinstance(it, kinds) for it in entry.events):
                yield entry

    def ancestry(self, step: int = 0) -> Iterator[int]:
        """Yield entry numbers from a step, or the head, back to entry 1, without decoding."""
        return self._chain.ancestors(step or self.head)

    def step(self, entry: int | None = None) -> Step:
        """The step that the fight was at once this entry was written; by default, the head."""
        found = self._chain.last() if entry is None else self.entry(entry)
        return found if isinstance(found, Step) else self._timeline.step(found.head)

    def timeline(self, entry: int | None = None) -> Iterator[Step]:
        """The steps from the scenario to an entry."""
        return self._timeline.up_to(self.step(entry).number)

    def steps_back(self, entry: int | None = None) -> Iterator[Step]:
        """The steps from an entry back to the scenario."""
        return self._timeline.far_back_from(self.step(entry).number)

    def action(self, entry: int) -> list[Step]:
        """The command that an entry belongs to, with its answers up to that entry."""
        return self._timeline.unit(self.step(entry).number)

    def latest_action(self, entry: int | None = None) -> list[Step]:
        """The action that a late reaction would change, as of an entry. Edits may follow it."""
        return latest_action(self._timeline, self.step(entry).number)[0]

    def last_act(self, seat: str) -> Act | None:
        """The step or late reaction that a takeback by this seat would be about."""
        return last_act(self._timeline, seat)

    def state_at(self, entry: int | None = None) -> Battlefield:
        """The Battlefield at an entry. It is the caller's own copy."""
        return self._timeline.load(self.step(entry).number)[0]

    def states_at(self, steps: Iterable[int]) -> Iterator[Battlefield]:
        """Yield the state at each step. Along one timeline, no step is folded twice."""
        known = None
        for number in steps:
            known = number, self._timeline.load(number, known)[0]
            yield known[1].copy()

    def find_turn(self, round: int | None = None, who: str = "") -> int:
        """The entry that began a round, or a character's turn (in that round, or their latest)."""
        called: tuple[str, ...] = ()
        if who:
            state = self.state_at()
            sheet = state.character(resolve.character(who, state)).sheet
            called = (sheet.name, *sheet.former_names)
        return head.find_turn(self._timeline, self.head, round, called)
