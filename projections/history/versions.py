"""A step keeps its number. An amendment copies it into a new entry, and that is a version of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Entry, Remark, Step


class InPlay:
    """The steps on one timeline, by their first numbers. It reads back only as far as it must."""

    def __init__(self, fight: Encounter, at: int | None = None) -> None:
        self._back = fight.steps_back(at)
        self._entries: dict[int, int] = {}
        self._answers: dict[int, int] = {}  # From a step to the answer that follows it.
        self._reached: int | None = None
        self._fight = fight

    def entry_of(self, step: Step) -> int | None:
        """The entry of this step's version on the timeline, if it has one."""
        wanted = step.first_number
        # No version is older than the first.
        while wanted not in self._entries and (self._reached is None or self._reached > wanted):
            if (earlier := next(self._back, None)) is None:
                break
            self._entries[earlier.first_number] = self._reached = earlier.number
            if isinstance(earlier.command, Answer):
                self._answers[earlier.parent] = earlier.number
        return self._entries.get(wanted)

    def reached(self, entry: Entry) -> int:
        """What its number means today: the version in play, or else the entry itself."""
        return (isinstance(entry, Step) and self.entry_of(entry)) or entry.number

    def nearest(self, entry: int) -> int:
        """The version in play or, if its step is gone, the last step before it that is not."""
        return next(filter(None, map(self.entry_of, self._fight.steps_back(entry))))

    def action(self, entry: int) -> list[Step]:
        """The command that an entry in play belongs to, with all of its answers."""
        while entry in self._answers:
            entry = self._answers[entry]
        return self._fight.action(entry)


class Version(NamedTuple):
    step: Step
    replaced_by: Remark  # The amendment that made the next version.


def earlier_versions(fight: Encounter, step: Step) -> list[Version]:
    """The first one first."""
    found = []
    while 0 < step.copy_of < step.number:
        amendment, step = fight.entry(step.amendment), fight.step(step.copy_of)
        if isinstance(amendment, Remark):
            found.append(Version(step, amendment))
    return found[::-1]


def taken_back(fight: Encounter, in_play: InPlay, amendment: Remark) -> bool:
    """The step that it was about is in play, and nothing that it wrote is."""
    if not in_play.entry_of(fight.step(amendment.about)):
        return False
    written = fight.entry(amendment.number + 1)
    if not (isinstance(written, Step) and (entry := in_play.entry_of(written))):
        return True
    return not descends(fight, entry, written.number)


def descends(fight: Encounter, entry: int, version: int) -> bool:
    """It is that version of a step, or amendments have made it from that one."""
    while entry > version:
        entry = fight.step(entry).copy_of
    return entry == version


def aliases(entries: Iterable[Entry]) -> Iterator[tuple[int, int]]:
    """For a link: from a copy to its step's first number, from an undo or a remark to the head."""
    for entry in entries:
        leads_to = entry.first_number if isinstance(entry, Step) else entry.head
        if leads_to != entry.number:
            yield entry.number, leads_to
