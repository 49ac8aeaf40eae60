"""What people type on a first try either works or says what to type."""

import pytest

from eventsrc.model.dice import SKILLS


@pytest.fixture
def fight(dbu):
    for line in (
        "new fight.dbu",
        "add Okra C4 --team heroes --tier 2",
        "add Daikon B4 --team villains",
        "feature Wall H2:H6 --material stone",
    ):
        assert dbu(line).status == 0
    return dbu


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("dodge", 2, "Try: dbu answer dodge"),
        ("what-if 3", 2, "amend ENTRY --dry-run"),
        ("end turn", 2, "To end a turn: dbu next"),
        ("push Okra 2 east", 0, "from C4 to E4"),
        ("add Leek --team heros", 0, "The team 'heros' is new, and against 'heroes'"),
        ("condition Okra posioned", 0, "Did you mean poisoned?"),
        ("set Wall material wood", 0, "It has Hardness 1 and 1 Life."),
        ("feature Pane A1 --material glass", 2, "give its hardness"),
        ("amend 4 -- set Okra life 5", 0, "It was: feature Wall H2:H6"),
        ("amend 4 -- set Okra life 5", 0, "do this before it: amend 3 --after"),
        ("attack Okra Daikon --roll Okra.strike=5", 0, ", by the engine)"),
    ],
)
def test_a_first_try(fight, line, status, said):
    ran = fight(line)
    assert (ran.status, said in ran.out + ran.err) == (status, True), ran


def test_numbered_teams_are_no_slip(fight):
    fight("add Leek --team team1")
    assert "Did you mean" not in fight("add Yam --team team2").out


def test_a_question_says_why_guard_is_missing(fight):
    fight("set Okra ki 3")
    fight("start --order Daikon,Okra")
    assert "No Guard: " in fight("attack Okra").out


def test_a_critical_asks_only_for_faces(table):
    table.given("add Okra C4 --dice table", "add Daikon B4", "attack Okra Daikon", "answer 10")
    assert table.state.question.options == ("faces",)


def test_a_bookmark_keeps_its_number_through_an_amendment(fight):
    fight("bookmark walled")
    fight("amend 3 -- add Daikon A4")
    assert fight("bookmark").out.startswith("walled  entry 4  feature Wall")


def test_rules_named_for_a_word_come_before_those_that_mention_it(dbu):
    assert "Knockback" in dbu("rules knock").out.splitlines()[0]


def test_a_team_is_one_team_in_any_letter_case(table):
    table.given("add Okra --team Heroes", "add Leek --team HEROES", "always heroes dodge")
    assert table["Okra"].always == table["Leek"].always == ("dodge",)


def test_any_word_of_a_name_will_do(table):
    table.given("add 'Lord Chill'", "damage chill 5")
    assert table["Lord Chill"].life == 55


@pytest.mark.parametrize("skill", SKILLS)
def test_a_roll_may_be_named_by_its_skill(table, skill):
    table.given("add Okra", f"check Okra {skill} --force --roll Okra.{skill}=9")
    assert next(event.natural for event in table.events if hasattr(event, "natural")) == 9


def test_a_roster_given_to_new_points_to_import(dbu):
    assert "dbu import party.csv" in dbu("new fight.dbu party.csv").err


def test_inspect_takes_a_name_without_a_grid(table):
    table.scenario("grid = false\nweather = 'gale'\n[[character]]\nname = 'Okra'")
    assert "Gale" in table.when("inspect okra")
