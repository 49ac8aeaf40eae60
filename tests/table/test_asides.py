"""An edit, a note or a seat change leaves the action before it open to late reactions."""

import pytest

from cli.table.outcomes import Accepted, Asked
from cli.table.requests import SaveCharacter
from cli.table.seats import ARC, Seat
from eventsrc.integrity.verification import verify
from projections import fold
from tests.rules.sparring import pair
from tests.table.test_permissions import typed

KIM = Seat("player", "Kim", frozenset({"Daikon"}))
ATTACK = "attack Okra Daikon --roll Okra.strike=8 --roll Daikon.dodge=2 --roll Okra.wound=8"


@pytest.fixture(autouse=True)
def fight(table):
    pair(table, "set Daikon resources karma=2", "start --order Okra,Daikon")
    yield
    assert verify(table.fight.path, fold).differing == 0


def offered(table):
    return {it.title for it in table.service.reactions(KIM)}


def accept_an_edit(table):
    was = {"name": "Daikon", "damage_reduction": 0}
    edit = SaveCharacter(who="Daikon", was=was, now=was | {"damage_reduction": 50})
    table.given(f"allow {table.service.submit(KIM, edit).entry}")


def test_a_remark_ends_no_reaction(table):
    table.given(ATTACK)
    every = offered(table)
    table.given("note hello")
    table.fight.give_seat("Kim", ["Daikon"])
    assert offered(table) == every >= {"Guard", "Parry"}


def test_a_reaction_after_an_edit_is_decided_on_the_old_sheet_and_keeps_the_edit(table):
    table.given(ATTACK, "react Daikon guard")
    guarded = table["Daikon"].life
    table.given("undo")
    assert table["Daikon"].life < guarded < 100
    accept_an_edit(table)
    table.given("always Okra dodge")
    before = table.fight.head
    assert "Guard" in offered(table)
    assert isinstance(table.service.submit(KIM, typed("react Daikon guard")), Accepted)
    assert (table["Daikon"].life, table["Daikon"].sheet.damage_reduction) == (guarded, 50)
    assert table["Okra"].sheet.always == ("dodge",)
    assert "Daikon declared Guard after the result" in table.when("audit")
    assert isinstance(table.service.submit(KIM, typed("takeback")), Asked)
    assert "Took back the late reaction" in table.when("allow")
    assert table.fight.head == before


def test_a_reaction_that_needs_a_new_die_waits_for_the_edit_to_be_undone(table):
    table.given(ATTACK, "set Okra might 9")
    assert "Parry" not in offered(table)
    assert "needs a new die" in table.refused("react Daikon parry")
    table.given("undo")
    assert "Parry" in offered(table)


@pytest.mark.parametrize("step", ["set Daikon life 60", "set Daikon karma 5", "damage Okra 1"])
def test_a_step_that_states_what_the_action_could_change_ends_the_chance(table, step):
    table.given(ATTACK, step)
    assert offered(table) == set()


def test_a_request_for_a_reaction_outlasts_an_edit(table):
    table.given(f"{ATTACK} --answer Daikon=dodge")
    asked = table.service.submit(KIM, typed("react Daikon guard"))
    accept_an_edit(table)
    assert [it.entry for it in table.service.inbox(ARC).requests] == [asked.entry]
    life = table["Daikon"].life
    table.given("allow")
    assert table["Daikon"].life > life
