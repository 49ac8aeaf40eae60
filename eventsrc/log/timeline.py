"""The tree of steps, and the state that any path through it folds to."""

import time
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypedDict

from eventsrc import progress
from eventsrc.commands import Answer
from eventsrc.errors import Malformed
from eventsrc.events.base import Event, Impossible, PastLimit
from eventsrc.log.chain import Chain
from eventsrc.log.entries import Entry, Remark, Role, Step, Writer
from eventsrc.log.snapshots import SPACING, Snapshots
from eventsrc.model.battlefield import Battlefield
from eventsrc.worded import Worded

Fold = Callable[[Battlefield, Iterable[Event]], Battlefield]

_MOST_BACK = 64


class Stamp(TypedDict):
    number: int
    author: str
    time: int
    role: Role
    seat: str
    key: bytes


class Timeline:
    def __init__(self, chain: Chain, fold: Fold, snapshots: Snapshots | None = None) -> None:
        self.chain = chain
        self.fold = fold
        self.snapshots = snapshots or Snapshots(chain)

    def entry(self, number: int) -> Entry:
        count = self.chain.count()
        if not 1 <= number <= count:
            raise Malformed(
                Worded(
                    f"There is no entry {number}. They run from 1 to {count}.",
                    plain="There is no such step.",
                )
            )
        return self.chain.read(number)

    def step(self, number: int) -> Step:
        """Read an entry that must be a step, because another entry points to it."""
        step = self.chain.read(number)
        if not isinstance(step, Step):
            raise self.chain.damaged(f"entry {number} should be a step")
        return step

    def back_from(self, number: int) -> Iterator[Step]:
        """Yield a step and then its ancestors, reading them in growing batches."""
        if not number:
            return
        yield (step := self.step(number))
        ancestors, size = self.chain.ancestors(step.parent), 1
        while step.parent:
            numbers = list(islice(ancestors, size))[::-1]
            for earlier in list(self.chain.read_each(numbers, often=size < _MOST_BACK))[::-1]:
                if not isinstance(earlier, Step):
                    raise self.chain.damaged(f"entry {earlier.number} should be a step")
                yield (step := earlier)
            size = min(2 * size, _MOST_BACK)

    def far_back_from(self, number: int) -> Iterator[Step]:
        """Like `back_from`, but reports progress, for a search that may be long."""
        most = self.step(number).first_number
        return progress.counted(self.back_from(number), most, progress.LOOKING_BACK)

    def up_to(self, number: int) -> Iterator[Step]:
        """The steps from the scenario to this one, a few in memory at a time."""
        path = array("q", self.chain.ancestors(number))
        return progress.counted(self._along(0, reversed(path)), len(path), progress.READING)

    def unit(self, number: int) -> list[Step]:
        """The command that a step belongs to, with its answers as far as that step."""
        steps = []
        for step in self.back_from(number):
            steps.append(step)
            if not isinstance(step.command, Answer):
                break
        return steps[::-1]

    def remarks(self) -> list[Remark]:
        found: list[Remark] = []
        number = self.chain.last().remark
        while number:
            remark = self.chain.read(number)
            if not isinstance(remark, Remark) or remark.earlier >= number:
                raise self.chain.damaged(f"entry {number} should be a remark")
            found.append(remark)
            number = remark.earlier
        return found[::-1]

    def load(
        self, number: int, known: tuple[int, Battlefield] | None = None
    ) -> tuple[Battlefield, int]:
        """Return a fresh state at a step, and the number of events folded since a snapshot.

        `known` is an earlier step and its state, which is mutated unless a snapshot is nearer.
        """
        path = array("q")
        state, start, folded, latest = Battlefield(), 0, 0, number + 1
        for at in self.chain.ancestors(number):
            if known and at == known[0]:
                start, state = known
                break
            if latest > at:
                latest = self.snapshots.latest(at)
            if latest == at and (found := self.snapshots.load(at)):
                state, start = found, at
                break
            path.append(at)
        for step in self._along(start, reversed(path), often=True):
            self.advance(state, step)
            folded += len(step.events) + 1
        return state, folded

    def advance(self, state: Battlefield, step: Step) -> None:
        try:
            self.fold(state, step.events)
        except PastLimit as error:
            raise self.chain.database.newer(f"in entry {step.number}, {error}") from None
        except Impossible as error:
            raise self.chain.damaged(
                f"entry {step.number} does not follow its parent ({error})"
            ) from None

    def append(
        self, step: Step, state: Battlefield | None, folded: int, stored: bytes = b""
    ) -> int:
        """Store a step, and its state if a snapshot is due. Returns the new count of `folded`."""
        self.chain.append(step, stored)
        folded += len(step.events) + 1
        if state is None or (folded < SPACING and step.parent):
            return folded
        self.snapshots.save(step.number, state)
        return 0

    def _along(self, parent: int, path: Iterable[int], *, often: bool = False) -> Iterator[Step]:
        """Read a path found through the unhashed parent column, checking it against each step."""
        for step in self.chain.read_each(path, often=often):
            if not isinstance(step, Step):
                raise self.chain.damaged(f"entry {step.number} should be a step")
            if step.parent != parent:
                raise self.chain.damaged(f"entry {step.number} does not follow entry {parent}")
            parent = step.number
            yield step


def stamp(last: Entry | None, writer: Writer) -> Stamp:
    """Return the common fields of the entry that follows `last`."""
    author, role, seat, key = writer
    number, now = last.number + 1 if last else 1, int(time.time())
    return Stamp(number=number, author=author, time=now, role=role, seat=seat, key=key)


def events_of(steps: Sequence[Step]) -> list[Event]:
    return [event for step in steps for event in step.events]
