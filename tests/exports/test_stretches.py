"""An export that is made in stretches is the one that a single pass makes."""

import pickle
import shutil

import pytest

from cli.exports import FORMATS, Order, stretches
from eventsrc import Encounter, cores
from projections import fold

SHARED = (".html", ".csv", ".jsonl")


def made(fight, suffix, **options):
    order = Order(fight, fight.head, disputes=suffix != ".html", **options)
    return b"".join(FORMATS[suffix].export(order).content)


@pytest.fixture(autouse=True)
def short(monkeypatch):
    monkeypatch.setattr(stretches, "_SHORTEST", 2)


@pytest.fixture
def in_this_process(monkeypatch):
    """So that there can be many stretches of many fights."""

    def one_by_one(work, parts):
        assert len(parts) > 1
        return (pickle.loads(pickle.dumps(it)) for part in parts for it in work(part))

    def use():
        monkeypatch.setattr(cores, "shared_out", one_by_one)

    return use


@pytest.mark.parametrize("arc", [False, True])
def test_any_fight_joins_up(played, in_this_process, arc):
    whole = [made(played, suffix, arc=arc) for suffix in SHARED]
    in_this_process()
    assert [made(played, suffix, arc=arc, cores=7) for suffix in SHARED] == whole


def test_whoever_comes_and_goes_ends_in_the_same_place(table, in_this_process):
    table.given("add Okra --hidden", "add Daikon", "add Leek", "add Yam", "set Okra hidden false")
    table.given("damage Yam 1", "remove Daikon", "damage Yam 1", "add Daikon", "remove Leek")
    table.given("dispute 6 Why", "damage Yam 1")
    whole = [made(table.fight, suffix) for suffix in SHARED]
    in_this_process()
    for count in range(2, 6):
        assert [made(table.fight, suffix, cores=count) for suffix in SHARED] == whole


def reads(stretch):
    return [(stretch.order.fight.author, stretch.order.fight.receipt(stretch.entries[-1]))]


@pytest.fixture
def fight(recorded, tmp_path):
    path = shutil.copy(recorded(1), tmp_path / "fight.dbu")
    with Encounter.open(path, fold, author="here") as opened:
        yield opened


@pytest.mark.parametrize("suffix", SHARED)
def test_other_processes_make_the_same(fight, suffix):
    assert made(fight, suffix, cores=2) == made(fight, suffix)


def test_a_later_stretch_is_read_elsewhere(fight):
    found = stretches.in_stretches(Order(fight, fight.head, cores=2), reads)
    assert [author for author, _ in found] == ["here", "ARC"]


def test_entries_that_are_not_yet_committed_are_read_here(fight):
    with fight.transaction():
        fight.remark("note", 1, "Not yet on disk")
        *_, last = stretches.in_stretches(Order(fight, fight.head, cores=2), reads)
        assert last == ("here", fight.receipt())


def test_no_stretch_is_taken_from_another_fight_of_that_name(fight, recorded):
    sent = pickle.dumps(stretches.Stretch(Order(fight, fight.head), None, range(5, 9)))
    shutil.copy(recorded(2), fight.path)
    with pytest.raises(LookupError, match="Another fight"):
        pickle.loads(sent)
