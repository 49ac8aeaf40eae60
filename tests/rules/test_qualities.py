"""Core Rules: the Soft, Lava and Magma environments, Environmental Qualities and torches."""

import pytest

from eventsrc.errors import Malformed, Refused
from eventsrc.events import Moved
from projections.frames.terrain import patches
from tests.rules.skies import given, purposes, stat
from tests.rules.sparring import conditions, found

START = "start --order Okra,Daikon"


@pytest.mark.parametrize(
    ("lines", "life", "ki", "held"),
    [
        ("environment lava", 96, 50, {"broken": 1}),
        ("environment lava; environment aflame", 96, 50, {"broken": 1}),
        ("environment lava; set Okra immune aflame", 100, 50, {"broken": 1}),
        ("environment lava; set Okra immune lava", 100, 50, {}),
        ("environment magma; set Okra abilities unnatural", 96, 50, {"broken": 2}),
        ("environment aflame; condition Okra broken; set Okra base_tier 2", 88, 50, {"broken": 1}),
        ("environment electrified", 96, 50, {"impediment": 1}),
        ("environment frozen", 100, 42, {}),
        ("set Okra environment frozen", 100, 42, {}),
        ("environment poisonous", 90, 50, {"poisoned": 1}),
        (
            "environment aflame; environment frozen; environment aflame --remove --in C4",
            100,
            42,
            {},
        ),
        ("environment aflame; environment glass --by Daikon", 100, 50, {}),
        ("environment aflame; environment glass", 96, 50, {}),
        ("environment lava; set Okra abilities soar,flight; soar Okra 1", 100, 50, {}),
    ],
)
def test_a_square_acts_at_both_ends_of_a_turn(table, lines, life, ki, held):
    given(table, f"{lines}; {START}; next")
    assert (table["Okra"].life, table["Okra"].ki, conditions(table["Okra"])) == (life, ki, held)


def test_the_broken_of_lava_is_gone_before_the_next_turns_flames(table):
    given(table, f"environment lava --in C4; {START}; next; next")
    assert (table["Okra"].life, conditions(table["Okra"])) == (94, {})


def test_magma_is_unbreathable(table):
    given(table, f"environment magma --in C4; {START} --roll Okra.skill=2")
    assert conditions(table["Okra"]) == {"suffocating": 1}
    table.when("move Okra E4")
    assert conditions(table["Okra"]) == {}


def test_obscured_alone_reaches_aloft(table):
    given(table, "environment obscured; set Okra verticality 3")
    assert [stat(table, "Okra", it) for it in ("strike", "dodge", "impulsive")] == [-2, 0, -2]


@pytest.mark.parametrize(
    ("painted", "flags", "loss"),
    [
        ("underwater", "", 2),
        ("soft", "", 2),
        ("lava", "", 7),
        ("magma", "", 9),
        ("bouncy", "", 2),
        ("dangerous", "", 10),
        ("dangerous", "--sudden-stop", 2),
        ("glass", "", 7),
        ("metallic", "", 7),
    ],
)
def test_hitting_the_floor_goes_by_the_environment_and_its_qualities(table, painted, flags, loss):
    given(table, f"ground stone; environment {painted}; set Okra verticality 2")
    said = table.when(f"push Okra down 2 --by Daikon {flags}")
    assert 100 - table["Okra"].life == loss
    assert bool(table["Okra"].stacks("prone")) is (painted == "soft")
    assert ("may bounce up to 2 Squares" in said) is (painted == "bouncy")


def test_past_half_speed_a_frozen_square_takes_acrobatics_and_a_fall_costs_nothing(table):
    given(table, f"environment frozen --in D1:T14; {START}; move Okra E4")
    assert purposes(table) == []
    table.when("move Okra I4 --boost --roll Okra.skill=9")
    okra = table["Okra"]
    assert (okra.at, okra.actions, okra.ki, conditions(okra)) == ("E4", 2, 50, {"prone": 1})
    table.given("undo", "move Okra I4 --boost --roll Okra.skill=10,4")
    assert (table["Okra"].at, table["Okra"].actions) == ("I4", 1)


@pytest.mark.parametrize("name", ["lava", "magma", "aflame", "electrified", "frozen", "poisonous"])
def test_a_path_goes_round_what_harms(table, name):
    given(table, f"environment {name} --in D4; move Okra E4")
    assert "D4" not in map(str, found(table, Moved)[0].path)


@pytest.mark.parametrize(
    ("lines", "defense"),
    [
        ("light dark; light torch --in F4", 2),
        ("light dark; light torch --in G4", 0),
        ("light dark; light torch --by Daikon", 2),
        ("light dark; light torch --by Daikon; set Daikon at G4", 0),
        ("light dark; light torch --by Daikon; set Daikon verticality 2", 0),
        ("light dark; light torch --by Daikon; light torch --in C5", 2),
        ("light dark; light torch --by Daikon; light torch --remove", 0),
        ("light dark; light torch --in F4:G4; light torch --in G4 --remove", 2),
        ("light dark; light torch --in F4:G4; light torch --in F4 --remove", 0),
    ],
)
def test_a_torch_is_a_level_of_light_within_three_squares(table, lines, defense):
    given(table, lines)
    assert stat(table, "Okra", "defense") == defense


@pytest.mark.parametrize(
    "line", ["light torch", "light torch --remove", "environment glass --remove"]
)
def test_what_is_not_there_or_has_no_place_is_refused(table, line):
    assert table.refused(line, (Malformed, Refused))


def test_poison_still_means_the_bog(table):
    table.given("environment poison")
    assert [zone.name for zone in table.state.zones] == ["bog"]


MAP = '''
map = """
f.T
..O
"""
character = [{ name = "Okra" }]
zone = [{ at = "all", light = "torch", by = "Okra" }]

[legend]
f = { environment = ["soft", "aflame"] }
T = { light = "torch" }
O = "Okra"
'''


def test_they_are_read_from_a_map_drawn_and_explained(table):
    table.scenario(MAP)
    assert {"soft", "aflame", "torch"} <= {patch["name"] for patch in patches(table.state)}
    assert all(it in table.when("show") for it in ("Soft, Aflame", "torch", "Torches: Okra"))
    assert "now Aflame" in table.when("why A1 qualities")
    assert "Aflame" in table.when("inspect A1")


def test_they_are_carried_by_an_export(dbu, tmp_path):
    (tmp_path / "map.toml").write_text(MAP)
    lines = ("environment frozen", "environment frozen --in B1 --remove")
    lines += ("environment glass --in A1 --by Okra", "weather hot:1", "weather cold:1 --displace")
    for line in ("new a.dbu map.toml", *lines, "export out.toml --arc"):
        assert dbu(line).status == 0, line
    drawn = dbu("show").out
    (tmp_path / "a.dbu").unlink()
    assert dbu("new a.dbu out.toml").status == 0
    assert dbu("show").out.splitlines()[1:] == drawn.splitlines()[1:]


BOUNCY = f"ground stone; environment bouncy; {START}; set Okra verticality 2"


@pytest.mark.parametrize(("answer", "at"), [("bounce E6", "E6"), ("none", "C4")])
def test_bouncy_ground_offers_a_free_move_that_provokes_nobody(table, answer, at):
    given(table, f"{BOUNCY}; push Okra down 2 --by Daikon", reactions="ask")
    table.when(f"answer {answer}")
    okra = table["Okra"]
    assert (okra.at, okra.life, okra.actions, table.state.question) == (at, 98, 3, None)


@pytest.mark.parametrize(
    ("words", "reason"), [("F4", "bounce of 2"), ("D4", "Wall"), ("", "where"), ("Z99", "off the")]
)
def test_a_bounce_is_held_to_the_hardness_rank_and_to_free_squares(table, words, reason):
    given(table, f"{BOUNCY}; feature Wall D4 --hardness 1; push Okra down 2", reactions="ask")
    assert reason in table.refused(f"answer bounce {words}")
