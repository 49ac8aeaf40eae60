"""A film that keeps up with a fight in play."""

from itertools import takewhile

from attrs import evolve

from eventsrc.encounter import Encounter
from eventsrc.log.entries import Entry, Step
from projections.frames.camera import Camera, Frame
from projections.frames.remarks import Note, Notes
from projections.frames.secrets import Keeper, Secrets
from projections.history.strays import Flag, unlifted
from projections.history.versions import aliases


class LiveFrames:
    """The ARC's holds every branch. The players' holds the timeline in play, and no other."""

    def __init__(self, *, arc: bool) -> None:
        self.arc = arc
        self.count = 0  # The last entry that it has seen.
        self.head = 0
        self.cut = 0  # Goes up when the frames so far are replaced.
        self.frames: dict[int, Frame] = {}
        self.notes: list[Note] = []
        self._reached = (0, "")  # The last entry that it has begun to read, and its receipt.
        self.aliases: dict[int, int] = {}
        self.outlasting: tuple[tuple[str, Flag], ...] = ()  # For the ARC's roster.
        self._secrets = None if arc else Secrets()
        self._keeper = Keeper()
        self._camera, self._notes = Camera(self._secrets), Notes(self._secrets)

    def catch_up(self, fight: Encounter) -> None:
        count, (reached, receipt) = fight.count, self._reached
        if reached and (count < reached or fight.receipt(reached) != receipt):
            # A log only grows, so another file has been put in its place.
            self.count, self.frames, self._keeper, self.cut = 0, {}, Keeper(), self.cut + 1
            self._camera, self._notes = Camera(self._secrets), Notes(self._secrets)
            self.aliases = {}
        if count == self.count:
            return
        self._reached = count, fight.receipt(count)
        head = fight.step(count).number
        entries = list(takewhile(lambda it: it.number <= count, fight.entries(after=self.count)))
        self.aliases.update(aliases(entries))
        noting = self._notes
        if self.arc:
            fresh = [entry for entry in entries if isinstance(entry, Step)]
            self.outlasting = unlifted(self._keeper.secrets(fight, head).strays)
        else:
            fresh = self._follow(fight, head)
        self.frames |= {step.number: self._camera.shoot(fight, step) for step in fresh}
        if self._notes is not noting or not self._leaves_notes(fight, entries):
            self.notes = self._notes.up_to(fight, head)
        self.count, self.head = count, head

    def _leaves_notes(self, fight: Encounter, entries: list[Entry]) -> bool:
        """Finding them reads back to the oldest, and plain play changes none but the latest."""
        played = all(isinstance(entry, Step) and not entry.amendment for entry in entries)
        if not (self.count and played):
            return False
        latest = fight.action(self.head)[0].number
        return all(note.entry < latest for note in self.notes)

    def _follow(self, fight: Encounter, head: int) -> list[Step]:
        """Drop what was taken back, and give the steps that are still to be shot."""
        back = takewhile(lambda step: step.number not in self.frames, fight.steps_back(head))
        fresh = list(back)[::-1]
        fork = fresh[0].parent if fresh else head
        while self.frames and next(reversed(self.frames)) > fork:
            self.frames.popitem()
        was, now = self._secrets or Secrets(), self._keeper.secrets(fight, head)
        self._secrets = now
        if now != was or not self.frames:
            self._camera, self._notes = Camera(now), Notes(now)
        if self.frames and evolve(now, typed=was.typed) != was:
            past = {step.number: self._camera.shoot(fight, step) for step in fight.timeline(fork)}
            if past != self.frames:  # A needless cut would tell the players of a hidden newcomer.
                self.frames, self.cut = past, self.cut + 1
        return fresh
