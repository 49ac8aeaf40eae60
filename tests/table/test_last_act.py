"""A takeback is about the last thing that its seat did, whatever came on top of it."""

import pytest

from cli.table.outcomes import Accepted, Asked
from cli.table.seats import ARC
from cli.web import calls
from eventsrc.integrity.verification import verify
from projections import fold
from tests.rules.sparring import HIT, START, pair
from tests.table.test_permissions import typed
from tests.table.test_rival_reactions import ANN, BEN, card, interveners

ATTACK = f"attack Daikon Okra --energy {HIT} --roll Daikon.might=2"


@pytest.fixture
def send(table):
    cast = ("add Kale C5 --life 100", "add Baron H9 --hidden", "set Kale team a", "set Okra team a")
    pair(table, *cast, "damage Baron 1", f"{START},Kale,Baron", reactions="ask")

    def submit(seat, line):
        assert isinstance(done := table.service.submit(seat, typed(line)), Accepted | Asked), done

    yield submit
    assert verify(table.fight.path, fold).differing == 0


def blow(table, send, *setup):
    """Ann rolls a die, and then Okra is hit in spite of a dodge. Gives the attack's number."""
    send(ANN, "roll Kale 1d10")
    table.given(*setup, ATTACK)
    send(BEN, "answer dodge")
    return table.fight.latest_action()[0].number


def offer(table, seat):
    return table.service.sheets(seat).takeback_of


@pytest.mark.parametrize("dice", ["engine", "table"])
def test_a_late_reaction_is_still_the_last_act_under_anothers(table, send, dice):
    attack = blow(table, send, f"set Kale dice {dice}")
    before = table.fight.head
    send(ANN, "react Kale distant-deflect")
    if dice == "table":
        send(ANN, "answer 9")
    send(BEN, "react Okra guard")
    table.given("allow")
    head = table.fight.head
    assert offer(table, ANN) == f"Kale's late Distant Deflect at step {attack}"
    assert offer(table, BEN) == f"Okra's late Guard at step {attack}"
    send(ANN, "takeback")
    assert card(table).text.startswith(
        f"Ann asks to take back a late reaction to entry {attack}: Kale's Distant Deflect. "
        "It would also undo Okra's Guard"
    )
    assert card(table).steps[:2] == (
        f"{attack}. Kale reacts late: Distant Deflect",
        f"{attack}. Okra reacts late: Guard",
    )
    table.given("allow")
    assert table.fight.head == before
    assert offer(table, ANN) == f"step {attack - 2} (Kale: Roll)"
    table.given("redo")
    assert table.fight.head == head


def test_the_arcs_page_names_the_reactions_that_went_and_came_back(table, send):
    blow(table, send)
    send(ANN, "react Kale distant-deflect")
    send(BEN, "react Okra guard")
    table.given("allow")
    send(ANN, "takeback")
    both = "Kale's late Distant Deflect and Okra's late Guard."
    for line, done in ("allow", "Took"), ("redo", "Brought"):
        told = calls.reply(table.service.submit(ARC, typed(line)))
        assert told["lines"] == [f"{done} back {both}"]


def test_the_card_follows_a_reaction_that_is_made_while_it_waits(table, send):
    blow(table, send)
    send(ANN, "react Kale distant-deflect")
    send(ANN, "takeback")
    assert "also undo" not in card(table).text
    table.given("react Okra guard")
    assert card(table).text.endswith("It would also undo Okra's Guard")
    assert table.service.sheets(ANN).displaced is None


def test_an_amendment_goes_with_a_reaction_but_outlasts_a_steps_takeback(table, send):
    hurt = table.fight.step().parent
    attack = blow(table, send)
    send(ANN, "react Kale distant-deflect")
    life = table["Baron"].life
    table.given(f"amend {hurt} -- damage Baron 4", "set Okra might 9")
    edit = table.fight.head
    send(ANN, "takeback")
    reaction, aside, amendment = card(table).steps
    assert reaction == f"{attack}. Kale reacts late: Distant Deflect"
    assert aside.startswith(f"{edit}. ")
    assert amendment == f"The ARC's amendment of step {hurt}"
    table.given("deny")
    send(BEN, "takeback")
    table.given("allow")
    assert (table.state.question.who, table["Baron"].life) == ("Okra", life - 3)


def test_a_takeback_does_not_bring_back_what_another_took_back(table, send):
    attack = blow(table, send)
    send(ANN, "react Kale distant-deflect")
    send(BEN, "takeback")
    table.given("allow")
    assert offer(table, BEN) == ""
    assert offer(table, ANN) == f"Kale's late Distant Deflect at step {attack}"
    send(ANN, "takeback")
    table.given("allow")
    assert table.state.question.who == "Okra"
    send(BEN, "answer dodge")
    assert interveners(table) == []


def test_an_answer_that_the_arc_replaced_is_still_the_seats_last_act(table, send):
    attack = blow(table, send)
    table.given("react Okra guard")
    assert offer(table, BEN) == f"step {attack + 1} (Okra: Dodge)"


def test_a_step_that_the_arc_dropped_is_passed_over(table, send):
    send(ANN, "roll Kale 1d10")
    send(ANN, "roll Kale 1d6")
    second = table.fight.head
    table.given("damage Okra 1", f"amend {second} --drop")
    assert offer(table, ANN) == f"step {second - 1} (Kale: Roll)"


def test_the_offer_does_not_name_someone_who_was_hidden_since(table, send):
    table.given("next")
    send(BEN, "attack Okra Daikon")
    attack = table.fight.head
    table.given("answer dodge", "set Daikon hidden true")
    assert offer(table, BEN) == f"step {attack} (Okra attacks)"
