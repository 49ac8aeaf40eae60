"""Battle Grounds: Battle Environment."""

import pytest

from eventsrc.errors import Malformed, Refused
from tests.rules.skies import FLYER, environment, given, purposes, sides, stat
from tests.rules.sparring import HIT, START, conditions, roll

OKRA_FIRST = "start --order Okra,Daikon"
UNNATURAL = "set Okra abilities unnatural"


def lives(table, rounds, dice=""):
    """Okra's Life as each further round starts."""
    seen = []
    for _ in range(rounds):
        table.given(f"next {dice}", f"next {dice}")
        seen.append(table["Okra"].life)
    return seen


def squares_of(table, name):
    state = table.state
    return [str(s) for s in state.bounds.squares() if state.zone_at("environment", s).name == name]


@pytest.mark.parametrize(
    ("lines", "speeds"), [("", [3, 4]), (UNNATURAL, [3, 4]), ("set Okra immune underwater", [4, 6])]
)
def test_water_slows_breathers_and_others_alike(table, lines, speeds):
    given(table, f"environment underwater; {lines}")
    assert [stat(table, "Okra", name) for name in ("speed", "boosted_speed")] == speeds


@pytest.mark.parametrize(
    ("lines", "face", "expected"),
    [
        ("", 6, [95, 90, 85]),
        ("", 7, [100, 95, 90]),
        ("set Okra tenacity 4", 7, [100, 100, 95]),
        (UNNATURAL, 2, [100, 100, 100]),
    ],
)
def test_each_difficulty_exceeded_is_a_safe_turn_underwater(table, lines, face, expected):
    given(table, f"environment underwater --in C4; {lines}; {START} --roll Okra.save={face}")
    assert lives(table, 3, "--roll Okra.drowning=5") == expected


def test_drowning_scales_with_the_tier(table):
    given(
        table, f"environment underwater --in C4; set Okra tier 3; {OKRA_FIRST} --roll Okra.save=2"
    )
    table.when("next")
    assert sides(roll(table, "Okra", "drowning")) == [10, 10, 10]


def test_going_under_again_takes_a_new_save(table):
    given(table, f"environment underwater --in D4:F4; {OKRA_FIRST}; move D4 --roll Okra.save=7")
    assert table["Okra"].breath == {"underwater": 1}
    table.given("move E4")
    assert purposes(table) == []
    table.given("push Okra north 1")
    assert table["Okra"].breath == {}
    table.given("push Okra south 1 --roll Okra.save=2")
    assert table["Okra"].breath == {"underwater": 0}


@pytest.mark.parametrize(
    ("lines", "line", "cost"),
    [
        ("", "move Okra G4", 0),
        ("", "move Okra G4 --boost", 4),
        ("", "move Okra I4 --boost", 6),
        ("set Okra base_tier 2; set Okra tier 2", "move Okra I4 --boost", 10),
        (UNNATURAL, "move Okra I4 --boost", 5),
        ("set Okra immune upper-atmosphere", "move Okra I4 --boost", 3),
        ("", "attack Okra Daikon --cost 5", 6),
        ("", "attack Okra Daikon", 0),
    ],
)
def test_thin_air_raises_ki_costs(table, lines, line, cost):
    given(table, f"environment upper-atmosphere; {lines}; {line}")
    assert table["Okra"].ki == 50 - cost


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("set Okra tenacity 4", [50, 0]),
        ("set Okra tenacity 5", [100, 50]),
        ("set Okra tenacity 4; transform Okra Giant tenacity=+8", [50, 0]),
        (UNNATURAL, [100, 100]),
        ("set Okra immune space", [100, 100]),
    ],
)
def test_space_is_survived_for_a_quarter_of_base_tenacity(table, lines, expected):
    given(table, f"environment space --in C4; {lines}; {START}")
    assert lives(table, 2) == expected


def test_movement_in_space_needs_soar_and_boosts_for_free(table):
    given(table, "environment space")
    assert "Soar" in table.refused("move Okra D4", Refused)
    table.given(FLYER, "move Okra I4 --boost")
    assert (table["Okra"].at, table["Okra"].ki) == ("I4", 50)


@pytest.mark.parametrize(("face", "at"), [(7, "F4"), (8, "C4")])
def test_every_attack_in_space_has_knockback(table, face, at):
    given(table, "environment space; set Daikon might 3")
    table.when(f"attack Daikon Okra {HIT} --roll Daikon.might=5 --roll Okra.might={face}")
    assert table["Okra"].at == at


@pytest.mark.parametrize(
    ("lines", "penalty"),
    [
        ("", -1),
        ("set Okra life 26", -1),
        ("set Okra life 24", -2),
        ("set Okra base_tier 3", -3),
        (UNNATURAL, 0),
        ("set Okra verticality 1", 0),
    ],
)
def test_a_bog_lowers_the_combat_rolls_of_breathers(table, lines, penalty):
    given(table, f"environment bog; {lines}")
    rolls = [stat(table, "Okra", name) for name in ("strike", "dodge", "wound")]
    assert rolls == [penalty, 2 + penalty, penalty]


@pytest.mark.parametrize(
    ("lines", "life"),
    [("move D4", 90), (f"{UNNATURAL}; move D4", 90), ("move D4; move E4", 100)],
)
def test_ending_a_turn_in_a_bog_poisons_at_once(table, lines, life):
    given(table, f"environment bog --in D4; {OKRA_FIRST}; {lines}; next")
    assert table["Okra"].life == life
    assert conditions(table["Okra"]) == ({"poisoned": 1} if life < 100 else {})


def test_a_bog_is_paid_for_and_measured_by_its_severity(table):
    given(table, "set Okra base_tier 2; bog Okra 2 --roll Okra.bog=1,1,1,1,1,1,2,2")
    assert sides(roll(table, "Okra", "bog")) == [10] * 8
    assert (table["Okra"].ki, len(squares_of(table, "bog"))) == (46, 10)
    assert "within 1 Square" in table.refused("bog Okra 1 --in E4", Refused)
    table.refused("bog Okra 5", Malformed)


def test_taking_one_environment_away_leaves_the_others(table):
    table.given("environment underwater --in A1:C1", "environment bog --in C1:D1")
    table.given("environment underwater --remove")
    assert (squares_of(table, "underwater"), squares_of(table, "bog")) == ([], ["C1", "D1"])
    assert "no Underwater" in table.refused("environment underwater --remove", Refused)
    table.given("environment bog --remove --in A1:C1")
    assert squares_of(table, "bog") == ["D1"]


def test_an_environment_taken_from_the_whole_field_stays_gone_as_it_grows(table):
    table.given("environment space", "environment space --remove", "grow east 2", "add Okra V1")
    assert environment(table, "Okra") == "standard"


def test_ground_is_laid_over_and_never_taken_away(table):
    assert "Lay another" in table.refused("ground stone --remove", Malformed)


SHORES = "environment underwater --in A1:C14; environment underwater --in F1:T14"


@pytest.mark.parametrize(
    ("line", "saves"), [("move Okra F4", True), ("push Okra east 3", True), ("move Okra C5", False)]
)
def test_reaching_air_in_the_middle_of_a_move_restores_breath(table, line, saves):
    given(table, f"{SHORES}; start --order Okra,Daikon; {line}")
    assert purposes(table) == (["Okra.save"] if saves else [])


def test_a_move_that_enters_the_water_is_held_to_its_speeds(table):
    given(table, "environment underwater --in G1:T14")
    assert "Normal Speed is 3" in table.refused("move Okra G4")
    assert "Boosted Speed is 4" in table.refused("move Okra H4 --boost")
    table.given("set Okra immune underwater", "move Okra G4")


def test_with_flight_off_space_needs_no_soar_and_thin_air_reaches_low_sky(table):
    given(table, "option flight false; environment space; move Okra C6")
    table.given("environment upper-atmosphere", "set Okra verticality 1", "do Okra blasts --cost 5")
    assert (table["Okra"].at, table["Okra"].ki) == ("C6", 44)
