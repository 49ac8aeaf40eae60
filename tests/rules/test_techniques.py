import pytest

from tests.rules.sparring import HIT, START, cited, pair, roll

LEARN = "technique Daikon Ray --energy --category direct --cost 7 --strike 1 --wound 4"


@pytest.mark.parametrize(
    ("flags", "ki", "damage"),
    [
        ("--use Ray", 43, 19),
        ("--use ray --category lethal --wound 1 --cost 2", 48, 21),
        ("--use Simple", 50, 13),
        ("--use Crushing --strike 1", 44, 16),
        ("--use Soaring", 45, 15),
        ("--use Sweeping", 46, 13),
        ("--use Blast", 45, 15),
        ("--use Clearing", 44, 13),
        ("--use Concentrated", 40, 16),
        ("--use Fire", 42, 15),
        ("--use Wind", 46, 17),
    ],
)
def test_a_technique_or_profile_brings_its_cost_and_traits(table, flags, ki, damage):
    pair(table, LEARN, f"attack Daikon Okra {flags} {HIT}")
    assert (table["Daikon"].ki, table["Okra"].life) == (ki, 100 - damage)
    assert ("techniques" in cited(table)) is (ki < 50)


@pytest.mark.parametrize(
    ("flags", "sides"),
    [("--use Beam", [6, 6]), ("--charges 2", [6] * 4), ("--signature --charges 1", [8, 8])],
)
def test_each_charge_adds_a_die_for_each_tier(table, flags, sides):
    pair(table, "set Daikon tier 2", f"attack Daikon Okra {flags} --hit --roll Daikon.wound=5")
    assert [die.sides for die in roll(table, "Daikon", "wound").dice] == [10, 4, *sides]


@pytest.mark.parametrize("flags", ["--use Crushing", "--signature"])
def test_a_profile_or_a_signature_technique_is_used_once_a_round(table, flags):
    pair(table, START, f"attack Okra {flags} --miss")
    assert "once" in table.refused(f"attack Okra {flags}")


def test_a_named_charge_is_spent_on_that_technique(table):
    pair(table, LEARN, "charge Daikon --use Ray")
    assert "is charging Ray" in table.refused("attack Daikon Okra --use Blast")
    table.when(f"attack Daikon Okra {HIT},3")
    assert (table["Daikon"].ki, table["Okra"].life) == (41, 78)


def test_a_technique_can_be_forgotten(table):
    pair(table, LEARN, "technique Daikon Ray --remove")
    assert "Ray" in table.refused("attack Daikon Okra --use Ray")
