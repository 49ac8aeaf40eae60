"""A step keeps its number. An amendment copies it into a new entry, and that is a version of it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
from operator import neg
from typing import NamedTuple

from eventsrc import progress
from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from projections.history.between import amendment_moved


class InPlay:
    """Looks up the steps of one timeline by first number, reading as few as possible."""

    def __init__(self, fight: Encounter, at: int | None = None) -> None:
        self._fight = fight
        self._back = _entries_back(fight, fight.step(at).number)
        self._line: list[int] = []  # Entries, from the latest back, as far as was needed.
        self._places: dict[int, int] = {}  # The index in `_line`, by first number.
        self._played: dict[int, int] = {}  # The cache of `_played_at`.
        self._read: set[int] = set()  # The indexes whose steps are in `_places`.

    def entry_of(self, step: Step) -> int | None:
        """The entry of this step's version on the timeline, if it has one."""
        wanted = step.first_number
        if wanted not in self._places:
            # Not amended. No version can be older than the first, so search no further back.
            if (reach := self._reach(wanted)) and self._line[reach - 1] == wanted:
                return wanted
            if self._was_played(step):
                self._bisect(wanted, reach)
            else:
                self._scan(wanted, reach)
        return self._line[self._places[wanted]] if wanted in self._places else None

    def reached(self, entry: Entry) -> int:
        """Return the entry of a step's version in play, or else the entry's own number."""
        return (isinstance(entry, Step) and self.entry_of(entry)) or entry.number

    def nearest(self, entry: int) -> int:
        """The version in play or, if its step is gone, the last step before it that is not."""
        return next(filter(None, map(self.entry_of, self._fight.steps_back(entry))))

    def action(self, entry: int) -> list[Step]:
        """The command that an entry in play belongs to, with all of its answers."""
        for place in reversed(range(self._reach(entry + 1))):
            if not isinstance(self._fight.step(self._line[place]).command, Answer):
                break
            entry = self._line[place]
        return self._fight.action(entry)

    def _reach(self, entry: int) -> int:
        """How many steps on the timeline are no older than an entry."""
        line = self._line
        while (not line or line[-1] > entry) and (earlier := next(self._back, 0)):
            line.append(earlier)
        return bisect_right(line, -entry, key=neg)

    def _bisect(self, wanted: int, reach: int) -> None:
        """Binary search, which works because amendments keep played commands in order."""
        low, high = 0, reach
        while low < high and wanted not in self._places:
            middle = (low + high) // 2
            found = next(filter(None, map(self._played_at, range(middle, high))), 0)
            low, high = (middle + 1, high) if found > wanted else (low, middle)

    def _scan(self, wanted: int, reach: int) -> None:
        """Search linearly for an inserted step, oldest first, as that is where it usually is."""
        for place in progress.counted(reversed(range(reach)), reach, progress.READING):
            if place not in self._read:
                self._step_at(place)
            if wanted in self._places:
                return

    def _step_at(self, place: int) -> Step:
        step = self._fight.step(self._line[place])
        self._places[step.first_number] = place
        self._read.add(place)
        return step

    def _played_at(self, place: int) -> int:
        """Return the first number of the command there, or 0 for an answer or an insertion."""
        if place not in self._played:
            step = self._step_at(place)
            played = not isinstance(step.command, Answer) and self._was_played(step)
            self._played[place] = step.first_number if played else 0
        return self._played[place]

    def _was_played(self, step: Step) -> bool:
        """Whether a step was first played at the head, and not inserted by an amendment."""
        return not (self._fight.step(step.known_as) if step.known_as else step).amendment


def _entries_back(fight: Encounter, head: int) -> Iterator[int]:
    """Yield the ancestry down to 0. It is unhashed, so verify each link that skips entries."""
    later = head + 1
    for entry in progress.counted(chain(fight.ancestry(head), [0]), head, progress.LOOKING_BACK):
        if entry != later - 1:
            fight.entry(later)  # Reading the step checks its parent.
        yield (later := entry)


class Version(NamedTuple):
    step: Step
    replaced_by: Remark  # The amendment that made the next version.


def earlier_versions(fight: Encounter, step: Step) -> list[Version]:
    """List a step's earlier versions, oldest first."""
    found = []
    while 0 < step.copy_of < step.number:
        amendment, step = fight.entry(step.amendment), fight.step(step.copy_of)
        if isinstance(amendment, Remark):
            found.append(Version(step, amendment))
    return found[::-1]


def taken_back(fight: Encounter, in_play: InPlay, amendment: Remark) -> bool:
    """Whether an amendment was undone or rewound past, and has not been brought back."""
    about, after = fight.step(amendment.about), fight.entry(amendment.number + 1)
    written = after if isinstance(after, Step) else None
    if written and (entry := in_play.entry_of(written)):
        return not descends(fight, entry, written.number)
    if in_play.entry_of(about):
        return True
    # Its step is gone. An amendment may have dropped it, so only the head moves can tell.
    floor, undone = amendment.number if written else about.parent, False
    for move in fight.entries(after=amendment.number):
        if isinstance(move, HeadMove) and move.kind != "amend":
            if amendment_moved(fight, move) == amendment:
                undone = move.kind == "undo"
            elif move.head < floor:
                undone = True
    return undone


def descends(fight: Encounter, entry: int, version: int) -> bool:
    """Whether an entry is that version of a step, or a copy that amendments made of it."""
    while entry > version:
        entry = fight.step(entry).copy_of
    return entry == version


def aliases(entries: Iterable[Entry]) -> Iterator[tuple[int, int]]:
    """Yield link redirects: a copy to its first number, and an undo or remark to its head."""
    for entry in entries:
        leads_to = entry.first_number if isinstance(entry, Step) else entry.head
        if leads_to != entry.number:
            yield entry.number, leads_to
