import pytest

from eventsrc.commands import Next, Start
from eventsrc.encounter import Encounter
from eventsrc.errors import Damaged, Malformed, Refused
from eventsrc.log.chain import Chain
from eventsrc.log.snapshots import SPACING
from projections.battlefield import fold
from tests.log.files import forge, mark, marked, rows, sql


def test_undo_of_several_steps_is_one_entry_and_one_redo(fight):
    mark(fight, 1, 2, 3)
    assert (fight.undo(2).number, marked(fight)) == (5, 1)
    assert (fight.redo().head, marked(fight)) == (4, 3)


def test_redo_returns_from_undos_and_rewinds_in_reverse(fight):
    mark(fight, 1, 2, 3)
    fight.undo()
    fight.rewind(1)
    assert [fight.redo().head, fight.redo().head] == [3, 4]
    with pytest.raises(Refused, match="nothing to redo"):
        fight.redo()


def test_a_new_step_clears_redo_and_leaves_the_old_branch_readable(fight):
    mark(fight, 1, 2)
    before = rows(fight.path)
    fight.undo()
    mark(fight, 7)
    with pytest.raises(Refused):
        fight.redo()
    assert [step.number for step in fight.timeline()] == [1, 2, 5]
    assert (marked(fight, 3), marked(fight, 4), rows(fight.path)[:3]) == (2, 1, before)


@pytest.mark.parametrize(
    ("move", "error"),
    [
        (lambda fight: fight.undo(0), Malformed),
        (lambda fight: fight.undo(2), Refused),
        (lambda fight: fight.undo(10**30), Refused),
        (lambda fight: fight.rewind(2), Refused),
        (lambda fight: fight.rewind(0), Malformed),
        (lambda fight: fight.rewind(10**30), Malformed),
    ],
)
def test_a_head_move_to_nowhere_writes_nothing(fight, move, error):
    mark(fight, 1)
    with pytest.raises(error):
        move(fight)
    assert fight.count == 2


def test_a_round_or_a_turn_is_found_by_the_step_that_began_it(fight):
    fight.execute(Start(("Okra", "Daikon")))
    for value in range(3):
        mark(fight, value)
        fight.execute(Next())
    assert [fight.find_turn(1), fight.find_turn(1, "dai"), fight.find_turn(2)] == [2, 4, 6]
    assert fight.find_turn(who="Okra") == 6
    with pytest.raises(Refused, match="no round 3"):
        fight.find_turn(3)
    assert fight.undo(by="turn").head == 6


def test_a_state_is_folded_from_the_nearest_snapshot(fight):
    mark(fight, *range(SPACING + 20))
    folded = []

    def counting(state, events):
        folded.extend(events)
        return fold(state, events)

    with Encounter.open(fight.path, counting) as counted:
        assert marked(counted) == SPACING + 19
    assert len(folded) == 20


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM snapshots",
        "UPDATE snapshots SET state = x'00'",
        "UPDATE snapshots SET model = 0",
        "UPDATE snapshots SET entry = entry + 1",
    ],
)
def test_losing_snapshots_loses_nothing(fight, statement):
    mark(fight, *range(SPACING))
    before = fight.state_at()
    sql(fight.path, statement)
    assert fight.state_at() == before


def test_each_step_on_a_path_must_name_the_one_before_as_its_parent(fight, monkeypatch):
    mark(fight, 1, 2, 3)
    monkeypatch.setattr(Chain, "ancestors", lambda *_: [4, 2, 1])
    with pytest.raises(Damaged, match="entry 4 does not follow entry 2"):
        fight.state_at()


def test_a_step_that_is_its_own_parent_is_damage_and_no_endless_walk(fight):
    mark(fight, 1)
    forge(fight.path, 2, parent=2)
    with Encounter.open(fight.path, fold) as it:
        for read in (it.state_at, it.undo, it.timeline, lambda: list(it.steps_back())):
            with pytest.raises(Damaged):
                read()
