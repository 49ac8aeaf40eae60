import pytest

from eventsrc.events import Clashed
from tests.rules.sparring import START, conditions, found, pair, roll

WON = "--roll Daikon.strike=9 --roll Okra.dodge=2 --roll Okra.strike=2"
LOST = "--roll Daikon.strike=2 --roll Okra.dodge=9 --roll Okra.strike=9"
STRONGER = "--roll Daikon.might=9 --roll Okra.might=2"
WEAKER = "--roll Daikon.might=2 --roll Okra.might=9"
GRAPPLE = f"grapple Daikon Okra {WON}"
GUARD_DOWN = {"guard-down": 1}


def held(table, *before):
    pair(table, "set Daikon might 4", *before, GRAPPLE)


def is_over(table):
    return not any(who.partner or who.conditions for who in table.state.characters.values())


def places(table):
    return table["Daikon"].at, table["Okra"].at


def test_a_won_check_holds_them_and_both_have_guard_down(table):
    held(table, START)
    assert (table["Okra"].grappled_by, table["Daikon"].actions) == ("Daikon", 2)
    assert conditions(table["Okra"]) == conditions(table["Daikon"]) == GUARD_DOWN
    assert "held by Daikon" in table.when("show")


def test_the_defender_rolls_the_better_of_strike_and_dodge(table):
    held(table, "set Okra haste 3")
    assert roll(table, "Okra", "strike").total == 2 + 3


def test_a_lost_check_provokes_and_uses_up_the_round_s_grapple(table):
    pair(table, START, f"grapple Daikon Okra {LOST}", reactions="ask")
    assert (table.state.question.who, table.state.question.kind) == ("Okra", "exploit")
    table.given("answer none")
    assert is_over(table)
    assert "once this round" in table.refused(GRAPPLE)


def test_it_takes_melee_range_and_two_who_are_in_no_grapple(table):
    held(table, "add Endive D4", "add Fennel H4")
    assert "Okra is in a Grapple already" in table.refused("grapple Okra Endive")
    assert "Okra is in a Grapple already" in table.refused("grapple Endive Okra")
    assert "Melee Range" in table.refused("grapple Endive Fennel")


def test_the_holder_lets_go_for_nothing_on_their_own_turn(table):
    held(table, START)
    table.given("next")
    assert "own turn" in table.refused("release Daikon")
    table.given("next", "release")
    assert is_over(table) and table["Daikon"].actions == 3


def test_each_further_try_to_escape_adds_the_tier(table):
    held(table, START)
    tie = "escape --roll Okra.strike=4 --roll Daikon.strike=2"
    table.given("next", tie, tie)  # 4, then 5, against 2 + 3.
    assert table["Okra"].grappled_by
    table.given(tie)
    assert is_over(table)


@pytest.mark.parametrize(("check", "at"), [(WON, "G4"), (LOST, "C4")])
def test_a_launch_ends_the_grapple_and_if_won_sends_them_the_holder_s_might(table, check, at):
    held(table, START)
    table.given(f"launch east {check}")
    assert table["Okra"].at == at and is_over(table)


def test_a_launch_collides_at_the_plain_value(table):
    held(table, "feature Wall E4 --hardness 2")
    assert "Might moves 4 at most" in table.refused("launch Daikon east 5")
    table.given(f"launch Daikon east 4 {WON}")
    assert (table["Okra"].at, table["Okra"].life) == ("D4", 96)


def test_a_pin_lasts_while_they_are_held_and_leaves_an_action_to_escape(table):
    held(table, START)
    table.given(f"pin {WON} {STRONGER}")
    assert roll(table, "Daikon", "strike").total == 9 + 3 - 1
    assert (table["Daikon"].actions, table["Okra"].actions) == (0, 1)
    table.given("next")
    assert "Pinned" in table.refused("attack Daikon")
    table.given("escape --roll Okra.strike=9 --roll Daikon.strike=2")
    assert is_over(table)


def test_a_might_clash_sheds_the_pin_alone(table):
    held(table)
    table.given(f"pin Daikon {WON} {STRONGER}", f"escape Okra --pin {WEAKER}")
    assert conditions(table["Okra"]) == GUARD_DOWN and table["Okra"].grappled_by


@pytest.mark.parametrize("dice", [LOST, f"{WON} {WEAKER}"])
def test_a_pin_that_loses_either_roll_sets_them_free(table, dice):
    held(table)
    table.given(f"pin Daikon {dice}")
    assert is_over(table)


@pytest.mark.parametrize(
    ("line", "after"),
    [
        (f"move Daikon B7 {STRONGER}", ("B7", "C7")),
        (f"move Daikon C4 {STRONGER}", ("C4", "D4")),
        (f"move Okra C6 {WEAKER}", ("B6", "C6")),
    ],
)
def test_whoever_wins_a_might_clash_takes_the_other_along(table, line, after):
    held(table)
    table.given(line)
    assert places(table) == after and table["Okra"].grappled_by


def test_the_other_takes_the_nearest_room_if_their_side_is_blocked(table):
    held(table, "feature Wall C6:C8 --hardness 2")
    table.given(f"move Daikon B7 {STRONGER}")
    assert places(table) == ("B7", "B6")


def test_a_large_body_is_dragged_whole(table):
    held(table, "set Okra size 3")
    table.given(f"move Daikon D4 {STRONGER}")
    assert places(table) == ("D4", "E4")


def test_a_lost_move_is_still_paid_for(table):
    held(table, START)
    table.given(f"move B9 --boost {WEAKER}")
    assert places(table) == ("B4", "C4")
    assert (table["Daikon"].actions, table["Daikon"].ki) == (1, 47)


def test_a_lost_charging_assault_makes_no_attack(table):
    held(table, "add Endive B9", START)
    table.given(f"attack Endive --assault {WEAKER}")
    assert places(table) == ("B4", "C4")
    assert (table["Daikon"].actions, table["Endive"].diminished) == (1, 0)


def test_a_lost_move_aside_still_collides(table):
    held(table, "add Endive B2", START, "option reactions ask")
    table.given(f'push Endive south 3 --answer "Daikon=move A4" {WEAKER}')
    assert (table["Daikon"].life, table["Endive"].at) == (96, "B3")


def test_the_one_held_rises_stays_up_and_falls_with_the_holder(table):
    held(table, "set Daikon abilities soar", START)
    table.given(f"soar 3 {STRONGER}", "next")
    assert (table["Daikon"].verticality, table["Okra"].verticality) == (3, 3)
    table.given("next")
    assert (table["Daikon"].verticality, table["Okra"].verticality) == (0, 0)
    assert table["Okra"].grappled_by


@pytest.mark.parametrize("whom", ["Okra", "Daikon"])
def test_an_outsider_must_beat_the_holder_to_move_either(table, whom):
    held(table, "add Endive H8")
    push = f"push {whom} south 2 --by Endive --roll Daikon.might=2"
    table.given(f"{push} --roll Endive.might=6")
    assert places(table) == ("B4", "C4") and table["Okra"].grappled_by
    table.given(f"{push} --roll Endive.might=7")
    assert table[whom].at.endswith("6") and is_over(table)


@pytest.mark.parametrize("by", ["", "--by Daikon"])
def test_the_holder_s_own_effect_or_nobody_s_needs_no_clash(table, by):
    held(table)
    table.given(f"push Okra east 2 {by}")
    assert table["Okra"].at == "E4" and is_over(table) and not found(table, Clashed)


@pytest.mark.parametrize("whom", ["Okra", "Daikon"])
@pytest.mark.parametrize("line", ["damage {} 100", "remove {}", "leave {}", "set {} at C5", "end"])
def test_what_else_ends_it(table, line, whom):
    held(table, START)
    table.given(line.format(whom))
    assert is_over(table)


def test_guard_down_from_elsewhere_and_from_a_grapple_outlast_each_other(table):
    held(table)
    table.given("charge Okra", "charge Okra --cancel")
    assert conditions(table["Okra"]) == GUARD_DOWN
    table.given("condition Okra guard-down --rounds 1", "release Daikon")
    assert (conditions(table["Okra"]), conditions(table["Daikon"])) == (GUARD_DOWN, {})


def test_it_works_without_a_grid(table):
    table.scenario('grid = false\ncharacter = [{name = "Okra"}, {name = "Daikon", might = 4}]')
    table.given("feature Wall --hardness 2", GRAPPLE)
    assert "drags Okra 3 Squares" in table.when(f"move Daikon 3 {STRONGER}")
    table.given(f"launch Daikon 4 --into Wall {WON}")
    assert table["Okra"].life == 56 and is_over(table)


@pytest.mark.parametrize(
    ("maneuver", "before", "line"),
    [
        ("grapple", "", GRAPPLE),
        (
            "escape",
            "grapple Okra Daikon --roll Okra.strike=9 --roll Daikon.strike=2",
            "escape Daikon",
        ),
        ("launch", GRAPPLE, "launch Daikon east"),
        ("pin", GRAPPLE, "pin Daikon"),
        ("lift", "", "lift Daikon B5"),
        ("throw", "lift Daikon B5", "throw Daikon Okra"),
        ("empower", "add Endive A4 --team raiders", "empower Daikon Endive 1"),
    ],
)
def test_a_trait_can_grant_a_maneuver_and_answer_it(table, maneuver, before, line):
    traits = f"""[
        {{ name = "Reflex", when = "use", grant = "{maneuver}" }},
        {{ name = "Zeal", when = "maneuver", if.maneuver = "{maneuver}", gain.zeal = 1 }},
    ]"""
    table.scenario(f"""
        reactions = "decline"
        [[character]]
        name = "Okra"
        at = "C4"
        [[character]]
        name = "Daikon"
        at = "B4"
        team = "raiders"
        might = 7
        awareness = 1
        traits = {traits}
    """)
    table.given(*filter(None, [before]), "start --order Okra,Daikon", "use Daikon Reflex", line)
    assert (table["Daikon"].actions, table["Daikon"].resources) == (3, {"zeal": 1})
