import pytest

from eventsrc.errors import Malformed
from eventsrc.rules.tables.stats import STATS
from projections.provenance.causes import explain
from projections.provenance.history import history
from tests.projections.quarry import ATTACK, DODGE, PUSH, QUARRY, START


@pytest.fixture(autouse=True)
def _quarry(table):
    table.scenario(QUARRY)


def values(table, subject, field, at=None):
    return [change.now for change in history(table.fight, subject, field, at).changes]


def kinds_of_mark(table, subject, field):
    return {mark.kind for mark in history(table.fight, subject, field).changes[-1].marks}


@pytest.mark.parametrize(
    ("subject", "field", "expected"),
    [
        ("Okra", "life", ["100", "92"]),
        ("ok", "HP", ["100", "92"]),
        ("Okra", "at", ["C3", "E3"]),
        ("Okra", "prone", ["none", "Prone"]),
        ("Okra", "conditions", ["none", "Prone", "Prone, Dazed"]),
        ("Okra", "dazed", ["none", "Dazed"]),
        ("Okra", "speed", ["4", "2"]),
        ("Okra", "team", ["heroes"]),
        ("Wall", "life", ["2", "0", "gone"]),
        ("Wall", "hardness", ["2", "gone"]),
        ("Daikon", "status", ["active", "gone"]),
        ("F3", "occupants", ["none", "Wall", "none"]),
        ("A1", "weather", ["none", "Storm"]),
        ("H5", "weather", ["none"]),
    ],
)
def test_any_value_lists_what_each_change_left(table, subject, field, expected):
    table.given(PUSH, "condition Okra prone", "condition Okra dazed")
    table.given("weather storm --in A1:B2", "remove Daikon")
    assert values(table, subject, field) == expected


def test_a_stat_is_the_sum_of_its_present_terms(table):
    table.given("condition Okra prone", "weather storm")
    for stat in STATS:
        found = history(table.fight, "Okra", "stress_bonus" if stat == "stress" else stat)
        assert str(sum(term.amount for term in found.terms)) == found.value == found.changes[-1].now


def test_an_undone_change_shows_only_on_its_own_branch(table):
    table.given(PUSH, "undo", "damage Okra 1")
    assert values(table, "Okra", "life") == ["100", "99"]
    assert values(table, "Okra", "life", at=2) == ["100", "92"]


def test_a_change_leads_back_through_its_causes_to_the_dice_and_the_command(table):
    table.given(START, ATTACK, DODGE)
    change = history(table.fight, "Okra", "life").changes[-1]
    assert [type(node.event).__name__ for node in change.causes] == ["Hit", "Attacked"]
    assert [node.event.title for node in change.rolls] == ["Strike", "Dodge", "Wound"]
    assert [(order.entry, order.author) for order in change.orders] == [(3, "ARC"), (4, "ARC")]


@pytest.mark.parametrize(
    ("lines", "subject", "field", "kinds"),
    [
        ([PUSH], "Okra", "life", set()),
        ([PUSH], "Wall", "life", {"our ruling"}),
        (["set Okra life 5"], "Okra", "life", {"override"}),
        (["move Okra H1 --force"], "Okra", "at", {"waived rule"}),
        ([START, ATTACK, DODGE], "Okra", "life", {"table die"}),
    ],
)
def test_what_does_not_rest_on_the_book_is_marked(table, lines, subject, field, kinds):
    table.given(*lines)
    assert kinds_of_mark(table, subject, field) == kinds


def test_collision_damage_rests_on_the_might_clash_and_not_on_the_wound_roll(table):
    rolls = "--roll Daikon.might=9 --roll Okra.might=2"
    table.given("set Daikon might 5", START, f"{ATTACK} --knockback {rolls}", DODGE)
    change = history(table.fight, "Okra", "life").changes[-1]
    assert [node.event.title for node in change.rolls if node.event.title == "Wound"] == []
    assert [node.event.title for node in change.rolls][-2:] == ["Might", "Might"]


def test_a_house_value_is_marked(table):
    table.given("check Okra stealth --tn hard")
    marks = [mark for node in explain(table.fight, 2).nodes().values() for mark in node.marks]
    assert [mark.kind for mark in marks] == ["house value"]


def test_a_command_and_its_answers_are_one_unit(table):
    table.given(START, ATTACK, DODGE, "next")
    assert explain(table.fight, 3) == explain(table.fight, 4)
    assert [order.entry for order in explain(table.fight, 3, at=3).orders] == [3]
    table.given("rewind 3", "answer direct-hit")
    assert [order.entry for order in explain(table.fight, 3).orders] == [3, 7]
    table.given("rewind 2")
    assert [order.entry for order in explain(table.fight, 3).orders] == [3, 4]


def test_a_name_that_looks_like_a_square_is_a_name(table):
    table.given("add C18 A1 --life 7")
    assert values(table, "C18", "life") == ["7"]


@pytest.mark.parametrize(
    ("subject", "field", "message"),
    [
        ("Okar", "life", "Did you mean Okra?"),
        ("Okra", "lfie", "Did you mean life?"),
        ("Wall", "ki", "no field of a Feature 'ki'"),
        ("Z99", "ground", "off the Battlefield, which covers A1:H5"),
    ],
)
def test_an_unknown_subject_or_field_names_the_way_out(table, subject, field, message):
    with pytest.raises(Malformed) as raised:
        history(table.fight, subject, field)
    assert message in str(raised.value)
