"""Work that is shared among processes comes to what one alone makes of it."""

import os
import shutil
import time
from itertools import islice

import pytest

from eventsrc import Damaged, cores
from eventsrc.integrity import verification
from eventsrc.integrity.verification import verify
from eventsrc.log.chain import Chain
from eventsrc.log.database import Database
from eventsrc.log.snapshots import Snapshots
from projections import fold
from tests.log.files import begin, forge, mark, sql
from tests.tour import FIXTURES


def where(part):
    return [(part, os.getpid())]


def share_of_twelve(part):
    yield part
    yield 12 // part


def interrupted_here(marker):
    if marker is None:
        raise KeyboardInterrupt
    time.sleep(60)


def test_stretches_cover_the_whole_and_none_is_short():
    assert cores.stretches(range(1, 11), 3, 2) == [range(1, 4), range(4, 7), range(7, 11)]
    assert cores.stretches(range(1, 11), 3, 5) == [range(1, 6), range(6, 11)]
    assert cores.stretches(range(1, 2), 3, 5) == [range(1, 2)]


def test_each_part_after_the_first_has_a_process_of_its_own():
    parts, places = zip(*cores.shared_out(where, "abc"), strict=True)
    assert parts == ("a", "b", "c")
    assert places[0] == os.getpid()
    assert len(set(places)) == 3


def test_an_error_in_another_process_is_raised_here_in_its_turn():
    results = cores.shared_out(share_of_twelve, [3, 0])
    assert list(islice(results, 3)) == [3, 4, 0]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_an_interruption_ends_the_other_processes(monkeypatch):
    started, start = [], cores._started
    monkeypatch.setattr(cores, "_started", lambda *it: started.append(start(*it)) or started[-1])
    with pytest.raises(KeyboardInterrupt):
        list(cores.shared_out(interrupted_here, [None, "there"]))
    assert [bool(child.returncode) for child in started] == [True]


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(verification, "_SHORTEST_STRETCH", 5)


@pytest.fixture
def marked_file(tmp_path, short_stretches):
    with begin(path := tmp_path / "marked.dbu") as fight:
        mark(fight, *range(1, 200))
        fight.rewind(3)
        mark(fight, 7, 8)
    return path


def test_old_fights_verify_alike_in_stretches(tmp_path, short_stretches, monkeypatch):
    logs = [shutil.copy(it, tmp_path) for it in sorted(FIXTURES.glob("corpus/*/*.dbu"))]
    path, whole = max(((it, verify(it, fold)) for it in logs), key=lambda it: len(it[1].corrected))
    here, replay = [], verification._replay
    monkeypatch.setattr(verification, "_replay", lambda *it: here.append(it[2]) or replay(*it))
    assert verify(path, fold, cores=3) == whole
    assert len(here) == 1
    assert max(it.entry for it in whole.corrected) > here[0][-1]


def test_a_branch_may_leave_from_an_earlier_stretch(marked_file):
    assert verify(marked_file, fold, cores=2) == verify(marked_file, fold)


def test_a_snapshot_that_a_later_stretch_trusts_is_proved_by_an_earlier_one(marked_file):
    [(entry,)] = sql(marked_file, "SELECT max(entry) FROM snapshots WHERE entry < 100")
    snapshots = Snapshots(Chain(database := Database.open(marked_file)))
    state = snapshots.load(entry)
    state.characters["Daikon"].life -= 1
    snapshots.save(entry, state)
    database.close()
    with pytest.raises(Damaged, match=f"snapshot at entry {entry} differs"):
        verify(marked_file, fold, cores=2)


@pytest.mark.parametrize(
    ("change", "told"), [({"revision": 1}, "claims older rules"), ({"redo": 5}, "has redo 5")]
)
def test_the_first_entry_of_a_stretch_is_held_to_the_one_before(marked_file, change, told):
    first = cores.stretches(range(1, 204), 2, 5)[1].start
    forge(marked_file, first, **change)
    with pytest.raises(Damaged, match=f"entry {first} {told}"):
        verify(marked_file, fold, cores=2)
