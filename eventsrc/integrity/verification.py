"""Check a whole file: every hash, pointer, die, decision and snapshot, on every branch."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from attrs import Factory, define

from eventsrc import progress
from eventsrc.commands import Answer, Create
from eventsrc.corrections import REVISION
from eventsrc.engine.comparison import Disagreement
from eventsrc.engine.decision import Decider
from eventsrc.engine.untouched import is_untouched
from eventsrc.errors import DbuError
from eventsrc.integrity.amendment_checks import Replaced, check_place
from eventsrc.integrity.dice_checks import check_dice
from eventsrc.integrity.step_checks import check_decision, matches_exactly
from eventsrc.log import codec, pointers
from eventsrc.log.chain import Chain
from eventsrc.log.database import Database
from eventsrc.log.entries import Entry, Step
from eventsrc.log.receipts import check_receipt
from eventsrc.log.snapshots import SPACING, Snapshots
from eventsrc.log.timeline import Fold, Timeline
from eventsrc.model.battlefield import Battlefield

_DISAGREEMENTS_KEPT = 10


@define
class Report:
    """What was checked, in a file that is whole."""

    entries: int
    steps: int = 0
    events: int = 0
    dice: int = 0
    snapshots: int = 0
    spoiled: int = 0  # Snapshots that fail their checksum. They are a cache, so nothing is lost.
    differing: int = 0  # Steps that fail: a bad sum, or a mismatch under today's revision.
    disagreements: list[Disagreement] = Factory(list)  # The first few of those.
    last_older: int = 0  # Older revisions decided every step up to this one.
    kept: int = 0  # Steps of older revisions after that, which amendments kept as played.
    # Older steps that today's rules decide otherwise. Only a receipt can vouch for them.
    unconfirmed: list[Disagreement] = Factory(list)
    receipts: list[int] = Factory(list)  # The entries that the receipts vouch for.


def verify(path: str | os.PathLike[str], fold: Fold, receipts: Iterable[str] = ()) -> Report:
    """Raises Damaged for the first entry at fault, or for a receipt that does not match."""
    # SQLite keeps a database without a name in a temporary file, which bounds our memory.
    with closing(Database.open(Path(path))) as database, closing(sqlite3.connect("")) as scratch:
        chain = Chain(database)
        report = Report(
            chain.count(), receipts=[check_receipt(chain, receipt) for receipt in receipts]
        )
        snapshots = _CheckedSnapshots(chain, scratch)
        _replay(Timeline(chain, fold, snapshots), snapshots, report)
        chain.check_storage()
        report.spoiled = Snapshots(chain).count(report.entries) - report.snapshots
        return report


class _CheckedSnapshots(Snapshots):
    """States to resume from where the log branches: the file's snapshots, and temporary ones.

    Entries are checked in the order written, so a snapshot is checked before a branch uses it.
    """

    def __init__(self, chain: Chain, scratch: sqlite3.Connection) -> None:
        super().__init__(chain)
        self._next: float = 0  # The next entry that has a snapshot.
        self._scratch = scratch
        scratch.execute("CREATE TABLE states (entry INTEGER PRIMARY KEY, state BLOB)")

    def check(self, entry: int, state: Battlefield) -> bool:
        """Compare the entry's snapshot with a freshly folded state. False if none is usable."""
        if self._next < entry:
            self._next = self.first_from(entry)
        if self._next != entry or (stored := self.bytes_at(entry)) is None:
            return False
        # Compare bytes, because equality of dicts would ignore the order of the characters.
        if stored != (fresh := codec.encode(state)):
            if (found := super().load(entry)) is None:
                return False
            if codec.encode(found) != fresh:
                raise self._chain.damaged(f"the snapshot at entry {entry} differs from its events")
        return True

    def latest(self, upto: int) -> int:
        query = "SELECT max(entry) FROM states WHERE entry <= ?"
        return max(super().latest(upto), self._scratch.execute(query, (upto,)).fetchone()[0] or 0)

    def save(self, entry: int, state: Battlefield) -> None:
        self._scratch.execute("INSERT INTO states VALUES (?, ?)", (entry, codec.encode(state)))

    def load(self, entry: int) -> Battlefield | None:
        row = self._scratch.execute("SELECT state FROM states WHERE entry = ?", (entry,)).fetchone()
        return codec.decode(row[0], Battlefield) if row else super().load(entry)


def _replay(timeline: Timeline, snapshots: _CheckedSnapshots, report: Report) -> None:
    """Decide every step of every branch again, from the state that was recorded before it."""
    chain = timeline.chain
    decider = Decider(timeline.fold, chain.seed())
    state, at, folded = Battlefield(), 0, 0
    replaced: Replaced | None = None
    revision = 1  # The highest so far.
    matches = False
    for step, unit in _with_their_units(_checked_steps(chain, report.entries)):
        if step.parent != at:
            state, folded = timeline.load(step.parent)
        if step is unit[0]:
            replaced = _replaced_by(timeline, unit, replaced)
        # Otherwise a forged step could pose as an old one.
        if step.revision < revision and not (replaced and replaced.is_kept(unit)):
            raise chain.damaged(f"entry {step.number} claims older rules than a step before it")
        revision = max(revision, step.revision)
        whole = timeline.unit(step.number) if isinstance(unit[0].command, Answer) else unit
        report.dice += check_dice(chain, decider.seed, whole, step, state, replaced)
        if step is unit[0]:
            matches = matches_exactly(decider, unit, state, replaced)
        if matches:
            timeline.advance(state, step)
            disagreement = None
        else:
            state, disagreement = check_decision(timeline, decider, step, state, replaced)
        if (step.round, step.turn) != (state.round, state.acting):
            raise chain.damaged(f"entry {step.number} names another turn than its events do")
        older = step.revision < REVISION
        if revision < REVISION:
            report.last_older = step.number
        elif older and replaced:
            report.kept += 1
            # Today's rules decided to keep the older step, so check that decision too.
            older = not disagreement or _was_spared(timeline, decider, unit[0], replaced)
        if disagreement and older and not disagreement.bad_sum:
            report.unconfirmed.append(disagreement)
        elif disagreement:
            report.differing += 1
            if report.differing <= _DISAGREEMENTS_KEPT:
                report.disagreements.append(disagreement)
        report.steps += 1
        report.events += len(step.events)
        at, folded = step.number, folded + len(step.events) + 1
        if snapshots.check(at, state):
            report.snapshots += 1
            folded = 0
        elif folded >= SPACING:
            snapshots.save(at, state)
            folded = 0


def _replaced_by(timeline: Timeline, unit: list[Step], last: Replaced | None) -> Replaced | None:
    """Check a unit against what its amendment replaced, and return that."""
    if not (first := unit[0]).amendment:
        return None
    if not (last and last.remark.number == first.amendment):
        last = Replaced(timeline, first)
    last.check(unit)
    return last


def _was_spared(timeline: Timeline, decider: Decider, command: Step, replaced: Replaced) -> bool:
    originals = replaced.unit(command)
    original, amended = (timeline.load(it.parent)[0] for it in (originals[0], command))
    return is_untouched(decider, originals, original, amended)


def _with_their_units(steps: Iterable[Step]) -> Iterator[tuple[Step, list[Step]]]:
    """Pair each step with its unit: a command and the answers written straight after it.

    An answer that was given after an amendment, or under later rules, begins a unit of its own.
    """
    unit: list[Step] = []
    try:
        for step in steps:
            if unit and not _continues(unit[-1], step):
                yield from ((it, unit) for it in unit)
                unit = []
            unit.append(step)
    except DbuError:
        yield from ((it, unit) for it in unit)  # Report the earliest fault first.
        raise
    yield from ((it, unit) for it in unit)


def _continues(last: Step, step: Step) -> bool:
    follows = (step.parent, step.amendment) == (last.number, last.amendment)
    together = bool(step.amendment) or step.revision == last.revision
    return isinstance(step.command, Answer) and follows and together


def _checked_steps(chain: Chain, count: int) -> Iterator[Step]:
    """Yield each step, checking the hash and pointers of every entry on the way."""
    last: Entry | None = None
    for entry in progress.counted(chain.read_each(range(1, count + 1)), count, "Verifying"):
        pointers.check(chain, last, entry)
        check_place(chain, last, entry)
        last = entry
        if isinstance(entry, Step):
            command = entry.command
            if isinstance(command, Create) and command.seed_hash != sha256(chain.seed()).digest():
                raise chain.damaged("the seed of its dice is not the one that entry 1 names")
            yield entry
