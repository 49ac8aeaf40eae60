import pytest

from tests.rules.sparring import pair

START = "start --order Endive,Okra,Daikon"


def allies(table, at, *lines):
    pair(table, "set Okra team heroes", "set Okra ki 5", f"add Endive {at} --team heroes --might 3")
    table.given(*lines, START)


@pytest.mark.parametrize(("at", "actions", "most"), [("H4", 1, 6), ("H4", 3, 18), ("D4", 2, 24)])
def test_twice_the_might_for_each_action_doubled_in_melee_range(table, at, actions, most):
    allies(table, at)
    assert f"{most} Ki at most" in table.refused(f"empower Okra {most + 1} --actions {actions}")
    table.given(f"empower Okra {most} --actions {actions}")
    endive = table["Endive"]
    assert (table["Okra"].ki, endive.ki) == (5 + most, 50 - most)
    assert (endive.actions, endive.capacity_used) == (3 - actions, 0)


def test_it_is_their_own_ki_for_an_ally_once_a_round(table):
    allies(table, "H4", "set Endive ki 4")
    assert "Endive has 4" in table.refused("empower Okra 5")
    assert "no Ally" in table.refused("empower Daikon 1")
    table.given("empower Okra 1")
    assert "once this round" in table.refused("empower Okra 1")


def test_it_provokes_those_adjacent(table):
    allies(table, "B5", "option reactions ask")
    table.given("empower Okra 2")
    assert (table.state.question.who, table.state.question.kind) == ("Daikon", "exploit")
