"""Battle Grounds: Battle Weather, and the core rules' tiered six."""

import pytest

from eventsrc.errors import Malformed, Refused
from eventsrc.events import Checked
from eventsrc.model.squares import Square
from tests.rules.skies import FLYER, given, purposes, sides, stat
from tests.rules.sparring import HIT, START, conditions, found, roll

STATS = "speed boosted_speed might haste awareness defense soak surgency strike dodge wound"
STATS += " corporeal impulsive morale steadfast regain"
STRONG = (
    "add Leek K7 --tier 2 --speed 12 --boosted-speed 12 --might 12 --haste 12 --awareness 12"
    " --defense 12 --soak 12 --surgency 12"
)
SAVES = ("corporeal", "impulsive", "morale")
TRANSFORM = "transform Okra Ascended might=+1 --free"
PASS = "--roll Okra.skill=9 --bonus Okra.skill=+5"


def weathers(table, square="C4"):
    return [zone.name for zone in table.state.weather_at(Square.parse(square))]


def both(amount, *stats):
    return dict.fromkeys(stats, amount)


@pytest.mark.parametrize(
    ("weather", "changes"),
    [
        ("sunny", {}),
        ("thick-fog", {}),
        ("gale", {"defense": -2, "dodge": -2, "boosted_speed": -1}),
        ("hurricane", {"defense": -4, "dodge": -4, "boosted_speed": -3}),
        ("downpour", {"strike": -2}),
        ("storm", {"strike": -4}),
        ("freezing", {"regain": -6, "corporeal": -2, "impulsive": -2}),
        ("snow", both(-2, "speed", "boosted_speed", "strike", "dodge")),
        ("volcanic", {"steadfast": -2}),
        ("hot:1", {"steadfast": -1}),
        ("hot:2", {"steadfast": -2, "soak": -6}),
        ("cold:1", both(-1, *SAVES)),
        ("cold:3", both(-3, *SAVES) | {"surgency": -6}),
        ("tornado:1", both(-2, "speed", "boosted_speed", "defense", "dodge")),
        (
            "tornado:2",
            both(-4, "speed", "boosted_speed", "defense", "dodge") | both(-6, "haste", "strike"),
        ),
        ("storm:1", {}),
        ("storm:2", both(-6, "awareness", "strike")),
        ("earthquake:1", {"might": -1}),
        ("earthquake:2", {"might": -2, "defense": -6, "dodge": -6}),
        ("vile:2", {}),
        ("vile:3", both(-2, "strike", "dodge", "wound")),
    ],
)
def test_each_weather_changes_its_numbers_and_no_others(table, weather, changes):
    table.given(STRONG)
    before = {name: stat(table, "Leek", name) for name in STATS.split()}
    table.given(f"weather {weather}")
    now = {name: stat(table, "Leek", name) - was for name, was in before.items()}
    assert {name: change for name, change in now.items() if change} == changes


@pytest.mark.parametrize(
    ("painted", "left"),
    [
        ("gale; downpour; light-fog", "gale downpour light-fog"),
        ("gale; hurricane; storm; downpour; thick-fog; light-fog", "hurricane downpour light-fog"),
        ("freezing; snow; ice; heat", "freezing snow ice heat"),
        ("gale; storm:2; sunny", "sunny"),
        ("sunny; gale", "gale"),
        ("gale; snow; gale --remove", "snow"),
        ("gale; vile:1; clear", ""),
        ("hot:3; hot:1; storm", "hot:1 storm"),
        ("gale; hurricane --in H1:T14; clear --in A1", "gale"),
        ("Forceful Gale; Snow Fall; torn:2; Storm 3", "gale snow tornado:2 storm:3"),
    ],
)
def test_weathers_combine_but_for_forms_that_replace_each_other(table, painted, left):
    table.given(*(f"weather {name}" for name in painted.split(";")))
    assert weathers(table) == left.split()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("kittens", "downpour"),
        ("kittens", "tornado, storm, earthquake and vile"),
        ("huricane", "Did you mean hurricane?"),
        ("tornadoe:2", "Did you mean tornado?"),
        ("earthq", "earthquake:1, earthquake:2 or earthquake:3"),
        ("storm:4", "storm:1, storm:2 or storm:3"),
        ("fog", "light-fog or thick-fog"),
        ("gale --at C4", "Only Volcanic"),
        ("tornado:3 --at C4,D4", "one epicentre"),
        ("volcanic --in A1:B2 --at C4", "C4 is outside"),
        ("gale --remove", "no gale weather"),
    ],
)
def test_a_weather_that_cannot_be_names_the_way_out(table, words, advice):
    assert advice in table.refused(f"weather {words}")


@pytest.mark.parametrize(
    ("lines", "speed"),
    [
        ("weather snow --in C4", 2),
        ("weather snow --in B4", 4),
        ("weather snow; set Okra verticality 15", 2),
        ("weather snow; set Okra verticality 16", 4),
        ("weather snow; environment space", 4),
        ("weather snow; set Okra immune cold", 4),
    ],
)
def test_weather_goes_by_the_square_and_never_reaches_space(table, lines, speed):
    given(table, lines)
    assert stat(table, "Okra", "speed") == speed


@pytest.mark.parametrize(
    ("weather", "line", "life"),
    [
        ("sunny", "recover Okra --roll Okra.recovery=5,5,3", 73),
        ("freezing", "recover Okra --roll Okra.recovery=5,5", 67),
        ("freezing", "surge Okra healing --roll Okra.surge=5,5", 67),
        ("freezing", "surge Okra healing --roll Okra.surge=1,1", 60),
    ],
)
def test_sun_and_frost_change_what_is_regained(table, weather, line, life):
    given(table, f"set Okra life 60; weather {weather}; {line}")
    assert table["Okra"].life == life


@pytest.mark.parametrize(
    ("fog", "insight", "face", "struck"),
    [
        ("light-fog", 8, 1, "Okra"),
        ("light-fog", 7, 4, "Endive"),
        ("light-fog", 7, 5, "Okra"),
        ("thick-fog", 8, 8, "Endive"),
        ("thick-fog", 8, 9, "Okra"),
    ],
)
def test_fog_may_turn_a_ranged_attack_on_a_neighbour(table, fog, insight, face, struck):
    given(table, f"set Okra at G4; add Endive G5; weather {fog}")
    table.when(
        f"attack Daikon Okra --energy --roll Daikon.insight={insight} --roll Daikon.fog={face}"
    )
    assert [made for made in purposes(table) if made.endswith("dodge")] == [f"{struck}.dodge"]


def test_fog_changes_nothing_in_melee_or_with_nobody_near(table):
    given(table, f"weather thick-fog; attack Daikon Okra {HIT}")
    assert "Daikon.insight" not in purposes(table)
    table.given("set Okra at G4")
    table.when(f"attack Daikon Okra --energy {HIT} --roll Daikon.insight=2 --roll Daikon.fog=1")
    assert table["Okra"].life == 74


@pytest.mark.parametrize(
    ("weather", "skill", "tn"),
    [
        ("light-fog", "Clairvoyance", 10),
        ("thick-fog", "Clairvoyance", 10),
        ("gale", "Athletics", 10),
        ("hurricane", "Athletics", 14),
        ("downpour", "Perception", 10),
        ("storm", "Perception", 14),
        ("freezing", "Survival", 10),
        ("snow", "Survival", 14),
        ("ice", "Survival", 10),
        ("heat", "Survival", 10),
        ("volcanic", "Survival", 14),
    ],
)
def test_each_weather_has_its_skill_check(table, weather, skill, tn):
    given(table, f"set Okra ranks clairvoyance=1; weather {weather}; resist Okra {weather}")
    [check] = found(table, Checked)
    assert (check.title, check.target.amount) == (skill, tn)


def test_a_passed_check_is_instant_and_ignores_one_family_until_the_next_turn(table):
    given(table, f"weather gale; weather downpour; {START}; next; resist winds {PASS}")
    assert "once" in table.refused("resist winds", Refused)
    assert table["Okra"].actions == 3
    table.given("next")
    assert (stat(table, "Okra", "defense"), stat(table, "Okra", "strike")) == (2, -1)
    table.given("next")
    assert stat(table, "Okra", "defense") == 1


def test_fog_cannot_be_ignored_without_clairvoyance(table):
    given(table, f"weather light-fog; resist Okra fog {PASS}")
    assert [check.passed for check in found(table, Checked)] == [False]


@pytest.mark.parametrize("word", ["storm", "storm:2"])
def test_no_check_ignores_a_tiered_weather(table, word):
    given(table, "weather storm:2")
    assert "brace Okra" in table.refused(f"resist Okra {word}", Refused)


@pytest.mark.parametrize(
    ("lines", "dice", "life"),
    [
        ("", "2 --roll Okra.save=9 --bonus Okra.save=+4", 91),
        ("", "2 --roll Okra.save=9 --bonus Okra.save=+5", 100),
        ("", "3 --roll Okra.save=2", 100),
        ("set Okra tier 3", "1 --roll Okra.save=2", 91),
        (f"resist Okra rain {PASS}", "1 --roll Okra.save=2", 91),
        (TRANSFORM, "1 --roll Okra.save=2", 91),
    ],
)
def test_lightning_strikes_in_the_storm_whatever_is_ignored(table, lines, dice, life):
    given(table, f"weather storm --in C4; {START}; next; {lines}")
    table.when(f"next --roll Okra.lightning-damage=4,5 --roll arc.lightning={dice}")
    assert (table["Okra"].life, table["Daikon"].life) == (life, 100)


@pytest.mark.parametrize(
    ("lines", "move", "at", "life", "prone"),
    [
        ("", "E6 --roll Okra.skill=2", "F7", 98, 1),
        ("ground stone", "E4 --roll Okra.skill=9", "F4", 96, 1),
        ("", "E4 --roll Okra.skill=9 --bonus Okra.skill=+1", "F4", 100, 0),
        ("", "E4 --boost", "E4", 100, 0),
        ("set Okra verticality 1", "E4", "E4", 100, 0),
        (f"resist Okra cold {PASS}", "E4", "E4", 100, 0),
        ("feature Wall F4 --hardness 2", f"E4 {PASS}", "E4", 96, 0),
    ],
)
def test_ice_slides_a_normal_move_one_square_on(table, lines, move, at, life, prone):
    given(table, f"weather ice; {lines}; move Okra {move}")
    okra = table["Okra"]
    assert (okra.at, okra.life, okra.stacks("prone")) == (at, life, prone)


def test_the_slider_chooses_the_square(table):
    given(table, "set Daikon at T1; weather ice; start --order Okra,Daikon; move E4", "ask")
    assert "next to E4" in table.refused("answer slide H9", Malformed)
    table.when("answer slide north")
    assert table["Okra"].at == "E3"


@pytest.mark.parametrize(
    ("weather", "faces", "failed"),
    [
        ("heat", "9,5", True),
        ("heat", "6,9", False),
        ("volcanic", "7", True),
        ("volcanic", "8", False),
    ],
)
def test_hot_weather_hinders_a_steadfast_check(table, weather, faces, failed):
    given(table, f"weather {weather}; damage Okra 50 --roll Okra.steadfast={faces}")
    assert table["Okra"].failed == ("bruised",) * failed


def test_volcanic_weather_fills_2d10_squares_of_its_area(table):
    table.when("weather volcanic --in A1:E5 --roll arc.magma=4,7")
    zone = table.state.zones[-1]
    assert len(set(zone.spots)) == 11
    assert all(map(zone.covers, zone.spots))


@pytest.mark.parametrize(
    ("lines", "life"),
    [
        ("", 80),
        (TRANSFORM, 80),
        (f"{FLYER}; soar Okra 1", 100),
        (f"resist Okra hot {PASS}", 100),
        ("weather volcanic --remove", 100),
    ],
)
def test_magma_burns_whoever_is_on_it_as_a_round_starts(table, lines, life):
    given(table, f"set Okra tier 2; {START}; next; weather volcanic --at C4; {lines}")
    table.when("next --roll Okra.magma=5,5,5,5")
    assert (table["Okra"].life, table["Daikon"].life) == (life, 100)


def test_the_respite_of_a_transformation_ends_with_the_next_turn(table):
    given(table, f"weather snow; {START}; next; {TRANSFORM}; next; next")
    assert stat(table, "Okra", "speed") == 4
    table.given("next")
    assert stat(table, "Okra", "speed") == 2


@pytest.mark.parametrize(
    ("lines", "face", "life", "ki", "has"),
    [
        ("weather hot:2", 1, 100, 50, {}),
        ("weather hot:3", 1, 80, 50, {}),
        (f"weather hot:3; {TRANSFORM}", 1, 80, 50, {}),
        ("weather hot:3; brace Okra", 1, 100, 50, {}),
        ("weather cold:3", 1, 100, 30, {}),
        (f"weather cold:3; {TRANSFORM}", 1, 100, 50, {}),
        ("weather storm:1", 1, 94, 50, {}),
        ("weather storm:1", 2, 100, 50, {}),
        ("weather storm:2", 2, 88, 50, {}),
        ("weather storm:3", 3, 82, 50, {"impediment": 1}),
        ("weather storm:3; set Okra ranks survival=4; brace Okra", 1, 94, 50, {}),
        ("weather earthquake:3", 1, 100, 50, {"prone": 1}),
        ("weather earthquake:3; set Okra verticality 1", 1, 100, 50, {}),
    ],
)
def test_tiered_weather_acts_as_a_round_starts(table, lines, face, life, ki, has):
    given(table, f"set Okra base_tier 2; {lines}; {START} --roll Okra.lightning={face}")
    assert (table["Okra"].life, table["Okra"].ki, conditions(table["Okra"])) == (life, ki, has)


def test_the_impediment_of_a_bolt_ends_with_the_round(table):
    given(table, f"weather storm:3; {START} --roll Okra.lightning=1; next")
    assert conditions(table["Okra"]) == {"impediment": 1}
    table.when("next --roll Okra.lightning=9")
    assert conditions(table["Okra"]) == {}


@pytest.mark.parametrize(
    ("lines", "centre", "at", "life"),
    [
        ("", "K4", "F4", 100),
        ("", "E6", "E6", 100),
        ("", "C4", "C4", 100),
        ("feature Wall E4 --hardness 2", "K4", "D4", 96),
    ],
)
def test_a_tornado_drags_three_squares_with_collisions(table, lines, centre, at, life):
    given(table, f"{lines}; weather tornado:3 --in C1:T14 --at {centre}; {START}")
    assert (table["Okra"].at, table["Okra"].life) == (at, life)


@pytest.mark.parametrize(("maker", "life"), [("--by Daikon", 1), ("", 2)])
def test_the_maker_of_a_weather_causes_its_collisions(table, maker, life):
    given(table, f"feature Wall E4 --hardness 2; weather tornado:3 --in C1:T14 --at K4 {maker}")
    table.when(START)
    assert table.features["Wall"].life == life


@pytest.mark.parametrize(("tier", "face", "luck"), [(1, 2, "botch"), (1, 3, ""), (3, 6, "botch")])
def test_vile_weather_widens_the_botch_range(table, tier, face, luck):
    given(table, f"weather vile:{tier}; attack Daikon Okra --roll Daikon.strike={face}")
    strike = roll(table, "Daikon", "strike")
    assert (sides(strike), strike.luck) == ([10], luck)


def test_a_second_eruption_adds_to_the_magma(table):
    given(table, "weather volcanic --at C4; weather volcanic --at K9")
    assert [str(spot) for zone in table.state.zones for spot in zone.spots] == ["C4", "K9"]


def test_a_tiered_weather_displaces_those_of_no_higher_tier_when_told_to(table):
    given(table, "weather gale; weather hot:2")
    assert "higher tier" in table.refused("weather storm:1 --displace", Refused)
    assert "with a tier" in table.refused("weather snow --displace", Malformed)
    table.given("weather storm:2 --displace")
    assert weathers(table) == ["gale", "storm:2"]
