import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from eventsrc.commands import Set
from eventsrc.encounter import Encounter
from eventsrc.errors import Damaged, DbuError, Malformed, Unusable
from eventsrc.log import database
from projections.battlefield import fold
from tests.log.files import begin, forge, mark, marked, rows, sql


@pytest.mark.parametrize("name", ["absent.dbu", "no/folder.dbu", "x" * 300, "."], ids=len)
def test_opening_never_creates_a_file(tmp_path, name):
    with pytest.raises(Unusable):
        Encounter.open(tmp_path / name, fold)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"title = 'a scenario'\n" * 50], ids=len)
def test_a_file_that_is_not_ours_is_left_as_it_is(tmp_path, content):
    path = tmp_path / "other.dbu"
    path.write_bytes(content)
    with pytest.raises(Unusable, match="not a dbu encounter"):
        Encounter.open(path, fold)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("PRAGMA application_id = 7", "header does not name dbu"),
        ("PRAGMA user_version = 99", "Upgrade"),
        ("DROP TABLE seed", "tables or triggers"),
        ("CREATE TRIGGER t AFTER INSERT ON entries BEGIN SELECT 1; END", "tables or triggers"),
    ],
)
def test_the_format_is_checked_on_opening(fight, statement, said):
    sql(fight.path, statement)
    with pytest.raises(Unusable, match=said):
        Encounter.open(fight.path, fold)


def test_any_file_name_will_do(tmp_path):
    mark = "" if sys.platform == "win32" else "?"  # Windows allows none in a name.
    with begin(tmp_path / f"50% #1 \u609f\u7a7a{mark}.dbu") as fight:
        assert list(tmp_path.iterdir()) == [fight.path]


def test_an_existing_file_is_never_replaced(fight):
    before = fight.path.read_bytes()
    with pytest.raises(Malformed, match="already exists"):
        begin(fight.path)
    assert fight.path.read_bytes() == before


def test_a_refused_scenario_leaves_no_file(tmp_path):
    with pytest.raises(DbuError):
        begin(tmp_path / "a.dbu", 'character = [{ name = "Okra", at = "Z99" }]')
    assert list(tmp_path.iterdir()) == []


def test_a_copy_of_an_open_file_is_whole(fight, tmp_path):
    mark(fight, 1, 2)
    with Encounter.open(shutil.copy(fight.path, tmp_path / "copy.dbu"), fold) as copy:
        assert marked(copy) == 2


def test_a_transaction_stores_all_or_nothing(fight):
    before = rows(fight.path)
    with pytest.raises(Malformed):
        mark(fight, 1, 2, "three")
    assert rows(fight.path) == before


def test_a_refusal_inside_a_transaction_spares_the_rest(fight):
    with fight.transaction():
        mark(fight, 1)
        with pytest.raises(Malformed):
            mark(fight, 2, "three")
    assert (fight.count, marked(fight)) == (2, 1)


def test_a_dry_run_changes_no_byte(fight):
    before = fight.path.read_bytes()
    assert fight.execute(Set("Okra", "ki", "1"), dry_run=True).events
    assert fight.path.read_bytes() == before


def test_a_full_disk_is_named_and_loses_nothing(fight):
    mark(fight, 1)
    fight._database.run("PRAGMA max_page_count = 1")
    with pytest.raises(Unusable, match="full disk"):
        mark(fight, *range(200))
    assert (fight.count, marked(fight)) == (2, 1)


def test_a_file_held_by_another_program_is_named(fight, monkeypatch):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 0)
    with Encounter.open(fight.path, fold) as other, fight.transaction():  # noqa: SIM117
        with pytest.raises(Unusable, match="held by another program"):
            mark(other, 1)


def test_writers_at_once_make_one_unbroken_timeline(fight):
    def write(first):
        with Encounter.open(fight.path, fold) as mine:
            for value in range(first, first + 5):
                mark(mine, value)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, (0, 10, 20)))
    assert [step.parent for step in fight.timeline()] == list(range(16))


def test_use_after_closing_is_not_called_damage(fight):
    with closing(Encounter.open(fight.path, fold)) as other:
        pass
    with pytest.raises(sqlite3.ProgrammingError):
        other.state_at()


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("DELETE FROM entries WHERE number = 4", "should end with entry 4"),
        ("DELETE FROM entries WHERE number = 2", "entry 2 is missing"),
        ("DELETE FROM tip", "no record of the last"),
        ("UPDATE entries SET body = x'00' WHERE number = 3", "entry 3 does not match its hash"),
        ("UPDATE entries SET body = NULL WHERE number = 3", "entry 3 does not match its hash"),
        ("UPDATE entries SET parent = 1 WHERE number = 3", "entry 3 is out of its place"),
        ("UPDATE entries SET parent = 4 WHERE number = 3", "entry 3 is missing, or is no step"),
    ],
)
def test_a_command_notices_damage_to_what_it_reads(fight, statement, said):
    mark(fight, 1, 2, 3)
    sql(fight.path, statement)
    with pytest.raises(Damaged, match=said):
        mark(fight, 4)


@pytest.mark.parametrize("head", [0, 3, 99, -1, 2**64 - 1])
def test_a_head_that_is_no_step_is_damage(fight, head):
    mark(fight, 1)
    fight.undo()
    forge(fight.path, 3, head=head)
    with Encounter.open(fight.path, fold) as forged:
        with pytest.raises(Damaged):
            forged.state_at()
        with pytest.raises(Damaged):
            mark(forged, 2)
