"""Battlefields: Character Collision. A move aside is a Movement like any other."""

import pytest

from tests.rules.skies import given

PUSHED = (
    "add Endive F4 --abilities soar,flight; start --order Daikon,Okra,Endive; "
    "push Okra east 5 --by Daikon"
)


@pytest.mark.parametrize(
    ("words", "at", "level", "ki"),
    [
        ("F10 boost", "F10", 0, 47),
        ("up 2", "F4", 2, 50),
        ("F6 up 1 rapid", "F6", 1, 48),
        ("F10 --boost", "F10", 0, 47),
        ("F6 --up 2m --rapid", "F6", 1, 48),
    ],
)
def test_it_may_boost_or_fly(table, words, at, level, ki):
    given(table, PUSHED, reactions="ask")
    table.given(f"answer move {words}")
    while table.state.question:
        table.given("answer none")
    endive = table["Endive"]
    assert (endive.at, endive.verticality, endive.ki, table["Okra"].at) == (at, level, ki, "H4")


@pytest.mark.parametrize(
    ("words", "reason"),
    [("F10", "Speed is 4"), ("up 2 boost", "Dragon Flight"), ("boost", "where"), ("up", "Square")],
)
def test_it_is_held_to_the_limits_of_movement(table, words, reason):
    given(table, PUSHED, reactions="ask")
    assert reason in table.refused(f"answer move {words}")
