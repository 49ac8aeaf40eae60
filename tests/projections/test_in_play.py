"""Finding a step's version on a timeline, without reading the timeline."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from eventsrc import Damaged, Malformed, Refused, Step
from eventsrc.commands import Answer
from eventsrc.log.chain import Chain
from projections.frames.remarks import Notes
from projections.history.versions import InPlay


def tangle(table, seed):
    dice = random.Random(seed)
    table.given("add Okra C3 --life 9000", "add Daikon B3 --life 9000", "start --order Daikon,Okra")
    for _ in range(70):
        entry = dice.randint(4, table.fight.count)
        lines = [
            *["damage Okra 1", "attack Daikon Okra --force", "note Hm"] * 2,
            *["undo", "redo", "react Okra guard", f"rewind {max(entry, table.fight.count - 9)}"],
            *[f"amend {entry} {how}" for how in ("--drop", "-- heal Okra 2")],
            *[f"amend {entry} --after -- {it}" for it in ("heal Okra 1", "damage Daikon 1")],
        ]
        with suppress(Refused, Malformed):
            table.when("answer dodge" if table.state.question else dice.choice(lines))
    return table.fight


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_what_reading_every_step_would(table, seed):
    fight = tangle(table, seed)
    steps = [it for it in fight.entries() if isinstance(it, Step)]
    assert any(it.amendment and not it.copy_of for it in steps)
    assert any(it.copy_of and isinstance(it.command, Answer) for it in steps)
    for at in (fight.count, fight.count // 2):
        line, shared = {it.first_number: it.number for it in fight.timeline(at)}, InPlay(fight, at)
        for step in steps:
            expected = line.get(step.first_number)
            assert InPlay(fight, at).entry_of(step) == shared.entry_of(step) == expected
        actions = {(unit := fight.action(it))[0].number: unit for it in line.values()}
        for unit in actions.values():
            assert all(shared.action(step.number) == unit for step in unit)


@pytest.fixture
def fight(table):
    with table.fight.transaction():
        table.given("add Okra C3 --life 9000", *["damage Okra 1"] * 200)
    return table.fight


@pytest.mark.parametrize("amendment", ["", "amend 3 -- heal Okra 1", "amend 9 --drop"])
def test_it_reads_few_entries(table, fight, amendment, monkeypatch):
    if amendment:
        table.when(amendment)
    read, decoded, step = set(), Chain.decoded, fight.step(9)
    monkeypatch.setattr(Chain, "decoded", lambda *given: read.add(given[1]) or decoded(*given))
    assert (InPlay(fight).entry_of(step) is None) == ("--drop" in amendment)
    assert 0 < len(read) < 25


def test_an_amendments_note_does_not_read_all_that_was_decided_again(table, fight, monkeypatch):
    table.when("amend 3 -- damage Okra 2")
    read, decoded, notes = set(), Chain.decoded, Notes(None)
    monkeypatch.setattr(Chain, "decoded", lambda *given: read.add(given[1]) or decoded(*given))
    [note] = notes.up_to(fight, fight.head)
    assert "1 to 2" in note.text and len(read) < 25


@pytest.mark.parametrize("parent", [0, 5, 48])
def test_a_parent_that_was_changed_is_damage(fight, parent):
    with closing(sqlite3.connect(fight.path, isolation_level=None)) as raw:
        raw.execute("UPDATE entries SET parent = ? WHERE number = 50", [parent])
    with pytest.raises(Damaged, match="entry 50"):
        InPlay(fight).entry_of(fight.step(9))
