"""Check a whole file: every hash, pointer, die, decision and snapshot, on every branch."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from pathlib import Path

from attrs import Factory, define

from eventsrc import progress
from eventsrc.commands import Answer, Create
from eventsrc.cores import shared_out, stretches
from eventsrc.corrections import REVISION
from eventsrc.engine.comparison import Disagreement
from eventsrc.engine.decision import Referee
from eventsrc.errors import DbuError
from eventsrc.integrity.step_checks import check_decision, check_dice, comes_out_the_same
from eventsrc.log import codec, pointers
from eventsrc.log.chain import Chain
from eventsrc.log.database import Database
from eventsrc.log.entries import Entry, Step
from eventsrc.log.receipts import honour
from eventsrc.log.snapshots import SPACING, Snapshots
from eventsrc.log.timeline import Fold, Timeline
from eventsrc.model.battlefield import Battlefield

_DISAGREEMENTS_KEPT = 10
_SHORTEST_STRETCH = 1_000


@define
class Report:
    """What was checked, in a file that is whole."""

    entries: int
    steps: int = 0
    events: int = 0
    dice: int = 0
    snapshots: int = 0
    spoiled: int = 0  # Snapshots that fail their checksum. They are a cache, so nothing is lost.
    differing: int = 0  # Steps that today's rules decide otherwise, with no correction to say why.
    disagreements: list[Disagreement] = Factory(list)  # The first few of those.
    older: int = 0  # Steps that an earlier revision of the rules decided. They come first in a log.
    last_older: int = 0  # The entry of the last of those.
    corrected: list[Disagreement] = Factory(list)  # Those that a correction since bears on.
    receipts: list[int] = Factory(list)  # The entries that the receipts vouch for.

    def add(self, later: "Report") -> None:
        for count in ("steps", "events", "dice", "snapshots", "differing", "older"):
            setattr(self, count, getattr(self, count) + getattr(later, count))
        self.disagreements = (self.disagreements + later.disagreements)[:_DISAGREEMENTS_KEPT]
        self.corrected += later.corrected
        self.last_older = later.last_older or self.last_older


def verify(
    path: str | os.PathLike[str], fold: Fold, receipts: Iterable[str] = (), *, cores: int = 1
) -> Report:
    """Raises Damaged for the first entry at fault, or for a receipt that does not match.

    With more `cores`, a long log is checked in stretches at once. Each trusts the snapshot that it
    begins from, which an earlier one proves.
    """
    with closing(Database.open(Path(path))) as database:
        chain = Chain(database)
        report = Report(chain.count(), receipts=[honour(chain, receipt) for receipt in receipts])
        parts = stretches(range(1, report.entries + 1), cores, _SHORTEST_STRETCH)
        for part in shared_out(partial(_stretch, Path(path), fold), parts):
            report.add(part)
        chain.check_storage()
        report.spoiled = Snapshots(chain).count(report.entries) - report.snapshots
        return report


def _stretch(path: Path, fold: Fold, entries: range) -> list[Report]:
    # A database without a name is a temporary file, so memory does not grow with the log.
    with closing(Database.open(path)) as database, closing(sqlite3.connect("")) as scratch:
        chain, report = Chain(database), Report(len(entries))
        waypoints = _Waypoints(chain, scratch)
        _replay(Timeline(chain, fold, waypoints), waypoints, entries, report)
        report.snapshots = waypoints.proved
        return [report]


class _Waypoints(Snapshots):
    """States to resume from where the log branches: proved snapshots, and ours where it has none.

    Entries are checked in the order written, so whatever a branch resumes from was proved first.
    """

    def __init__(self, chain: Chain, scratch: sqlite3.Connection) -> None:
        super().__init__(chain)
        self.proved = 0
        self._next: float = 0  # The next entry that has a snapshot.
        self._scratch = scratch
        scratch.execute("CREATE TABLE states (entry INTEGER PRIMARY KEY, state BLOB)")

    def prove(self, entry: int, state: Battlefield) -> bool:
        """Hold the entry's snapshot to a fresh state. False if it has no sound one."""
        if self._next < entry:
            self._next = self.first_from(entry)
        if self._next != entry or (stored := self.bytes_at(entry)) is None:
            return False
        # As bytes, since the order of the roster counts too.
        if stored != (fresh := codec.encode(state)):
            if (found := super().load(entry)) is None:
                return False
            if codec.encode(found) != fresh:
                raise self._chain.damaged(f"the snapshot at entry {entry} differs from its events")
        self.proved += 1
        return True

    def latest(self, upto: int) -> int:
        query = "SELECT max(entry) FROM states WHERE entry <= ?"
        return max(super().latest(upto), self._scratch.execute(query, (upto,)).fetchone()[0] or 0)

    def save(self, entry: int, state: Battlefield) -> None:
        self._scratch.execute("INSERT INTO states VALUES (?, ?)", (entry, codec.encode(state)))

    def load(self, entry: int) -> Battlefield | None:
        row = self._scratch.execute("SELECT state FROM states WHERE entry = ?", (entry,)).fetchone()
        return codec.decode(row[0], Battlefield) if row else super().load(entry)


def _replay(timeline: Timeline, waypoints: _Waypoints, entries: range, report: Report) -> None:
    """Decide every step of every branch again, from the state that was recorded before it."""
    chain = timeline.chain
    referee = Referee(timeline.fold, chain.seed())
    state, at, folded = Battlefield(), 0, 0
    alike = False
    for step, unit in _with_their_units(_sound_steps(chain, entries)):
        if step.parent != at:
            state, folded = timeline.load(step.parent)
        report.dice += check_dice(timeline, referee.seed, step, state)
        if step is unit[0]:
            alike = comes_out_the_same(referee, unit, state)
        if alike:
            timeline.advance(state, step)
            disagreement = None
        else:
            state, disagreement = check_decision(timeline, referee, step, state)
        if (step.round, step.turn) != (state.round, state.acting):
            raise chain.damaged(f"entry {step.number} names another turn than its events do")
        if step.revision < REVISION:
            report.older, report.last_older = report.older + 1, step.number
        if disagreement and disagreement.corrections:
            report.corrected.append(disagreement)
        elif disagreement:
            report.differing += 1
            if report.differing <= _DISAGREEMENTS_KEPT:
                report.disagreements.append(disagreement)
        report.steps += 1
        report.events += len(step.events)
        at, folded = step.number, folded + len(step.events) + 1
        if waypoints.prove(at, state):
            folded = 0
        elif folded >= SPACING:
            waypoints.save(at, state)
            folded = 0


def _with_their_units(steps: Iterable[Step]) -> Iterator[tuple[Step, list[Step]]]:
    """Each with the run of a command and its answers that it was written in."""
    unit: list[Step] = []
    try:
        for step in steps:
            if unit and not (isinstance(step.command, Answer) and step.parent == unit[-1].number):
                yield from ((it, unit) for it in unit)
                unit = []
            unit.append(step)
    except DbuError:
        yield from ((it, unit) for it in unit)  # A fault in one of these comes first.
        raise
    yield from ((it, unit) for it in unit)


def _sound_steps(chain: Chain, entries: range) -> Iterator[Step]:
    earlier = range(entries.start - 1, 0, -1)
    last: Entry | None = next(chain.read_each(earlier), None)
    revision = next((it.revision for it in chain.read_each(earlier) if isinstance(it, Step)), 1)
    for entry in progress.counted(chain.read_each(entries), len(entries), "Verifying"):
        pointers.check(chain, last, entry)
        last = entry
        if isinstance(entry, Step):
            if entry.revision < revision:  # Or a forger could claim the excuses of an old one.
                raise chain.damaged(
                    f"entry {entry.number} claims older rules than a step before it"
                )
            command, revision = entry.command, entry.revision
            if isinstance(command, Create) and command.seed_hash != sha256(chain.seed()).digest():
                raise chain.damaged("the seed of its dice is not the one that entry 1 names")
            yield entry
