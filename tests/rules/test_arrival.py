"""The reminders that come with ending up somewhere, by whatever means."""

import pytest

from tests.rules.sparring import each

OKRA = "add Okra C4 --abilities soar,frequent-flyer --tenacity 8"
ON_A_WALL = "feature Wall D4:E4 --hardness 1; set Okra verticality 1; set Okra at D4"


def warnings(table, lines):
    table.given("option reactions decline", OKRA, "add Daikon H4 --tenacity 8", *each(lines))
    return table.fight.step().warnings


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("environment underwater --in E4; push Okra east 2", "underwater"),
        ("environment bog --in G4; attack Okra Daikon --assault", "bog"),
        ("environment bog; set Okra verticality 3; drop Okra", "bog"),
        ("soar Okra 16", "space"),
        ("environment upper-atmosphere; start", "upper-atmosphere"),
    ],
)
def test_any_way_into_an_environment_mentions_apparel_once(table, lines, name):
    assert sum(f"immune {name}" in it for it in warnings(table, lines)) == 1


def test_reaching_space_says_where_it_begins(table):
    assert "Space begins at level 16" in " ".join(warnings(table, "soar Okra 16"))


def test_no_tenacity_is_pointed_out_when_space_takes_the_breath(table):
    said = " ".join(warnings(table, "set Daikon tenacity 0; environment space; start"))
    assert "Daikon has none" in said
    assert "Okra has none" not in said


@pytest.mark.parametrize("line", ["damage Wall 1", "remove Wall", "push Wall south 1"])
def test_one_who_loses_their_footing_stays_up_and_the_arc_is_told(table, line):
    said = warnings(table, f"{ON_A_WALL}; {line}")
    assert said == ("Okra stood on Wall, and stays at level 1 until their turn starts.",)
    assert table["Okra"].verticality == 1


def test_a_feature_whose_support_is_pushed_away_is_pointed_out(table):
    stack = "feature Wall D4 --hardness 1; feature Roof D4 --hardness 1 --verticality 1"
    assert "until you move it" in " ".join(warnings(table, f"{stack}; push Wall south 1"))


@pytest.mark.parametrize(
    "lines",
    [
        "push Wall west 1",
        "set Okra abilities soar,flight; damage Wall 1",
        "feature Post D5 --hardness 1; set Okra size 2; damage Wall 1",
    ],
)
def test_one_who_is_still_borne_or_flies_is_not(table, lines):
    assert warnings(table, f"{ON_A_WALL}; {lines}") == ()
