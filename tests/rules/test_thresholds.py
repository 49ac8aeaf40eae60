import pytest

from eventsrc.events import Checked
from tests.rules.sparring import HIT, START, cited, each, found, pair, roll


@pytest.mark.parametrize(
    ("loss", "face", "checks", "failed"),
    [
        (49, 5, 0, ()),
        (50, 6, 1, ()),
        (50, 5, 1, ("bruised",)),
        (75, 6, 1, ("bruised",)),
        (90, 5, 1, ("bruised", "injured", "critical")),
        (100, 6, 0, ("bruised", "injured", "critical")),
    ],
)
def test_only_the_lowest_threshold_crossed_is_rolled_for(table, loss, face, checks, failed):
    pair(table, f"damage Okra {loss} --roll Okra.steadfast={face}")
    assert (len(found(table, Checked)), table["Okra"].failed) == (checks, failed)
    assert ("thresholds" in cited(table)) is (50 <= loss < 100)


@pytest.mark.parametrize(
    ("then", "dodge"),
    [("", 5), ("condition Okra poisoned", 3), ("heal Okra 1", 6), ("heal Okra 26", 7)],
)
def test_each_failed_threshold_hinders_combat_rolls_until_healed(table, then, dodge):
    pair(table, "damage Okra 75 --roll Okra.steadfast=2", then, f"attack Daikon Okra {HIT}")
    assert roll(table, "Okra", "dodge").total == dodge


@pytest.mark.parametrize(("loss", "failed"), [(50, ()), (95, ("injured",))])
def test_a_minion_has_only_the_injured_threshold(table, loss, failed):
    pair(table, "set Okra minion_of Daikon", f"damage Okra {loss} --roll Okra.steadfast=2")
    assert table["Okra"].failed == failed


@pytest.mark.parametrize(
    ("given", "actions"),
    [
        ("", 2),
        ("set Okra life 63", 3),
        ("set Okra life 63; set Okra team a; set Daikon team a", 2),
        ("add Endive K9; set Okra minion_of Endive; set Okra life 5", 3),
    ],
)
def test_a_threshold_or_a_felled_minion_gives_bonus_momentum(table, given, actions):
    pair(table, *each(given), START, f"attack Okra {HIT}")
    assert table["Daikon"].actions == actions
    assert ("bonus-momentum" in cited(table)) is (actions == 3)


def test_bonus_momentum_comes_once_a_round(table):
    pair(table, "set Okra life 51", START, *[f"attack Okra {HIT}"] * 2)
    assert (table["Okra"].life, table["Daikon"].actions) == (25, 2)


def test_the_defeated_fail_every_threshold_without_a_roll_or_a_word(table):
    pair(table)
    assert "penalty" not in table.when("damage Okra 100")
    marked = table.events[-1]
    assert (marked.failed, marked.rule) == (("bruised", "injured", "critical"), "defeated")


def test_the_arc_is_told_of_one_who_gets_up_a_second_time(table):
    pair(table, START, "damage Okra 100")
    assert "once per encounter" not in table.when("heal Okra 5")
    table.given("damage Okra 5")
    assert "once per encounter" in table.when("heal Okra 5")


@pytest.mark.parametrize(("by", "left"), [("Okra", 2), ("Daikon", 3)])
def test_taking_oneself_through_thresholds_costs_one_action_of_the_next_round(table, by, left):
    table.given("add Okra C4 --life 100", "add Daikon K4", "start --order Okra,Daikon")
    table.given(f"damage Okra 50 --by {by}", f"damage Okra 25 --by {by}", "next", "next")
    assert table["Okra"].actions == left
    table.given("next", "next")
    assert table["Okra"].actions == 3
