"""A seat is told what it lost to a takeback that the ARC allowed."""

import pytest

from cli.table import service
from cli.table.outcomes import Accepted, Asked
from cli.table.requests import SaveCharacter
from eventsrc.encounter import Encounter
from projections import fold
from tests.rules.sparring import HIT, START, pair
from tests.table.test_permissions import typed
from tests.table.test_rival_reactions import ANN, BEN, DEE, WON

COST = "What it cost is given back."


@pytest.fixture
def send(table):
    cast = ("add Kale C5 --life 100", "add Tuff C6 --life 100")
    teams = (f"set {who} team a" for who in ("Okra", "Kale", "Tuff"))
    pair(table, *cast, *teams, f"{START},Kale,Tuff", reactions="ask")

    def submit(seat, line):
        done = table.service.submit(seat, typed(line) if isinstance(line, str) else line)
        assert isinstance(done, Accepted | Asked), done
        if isinstance(done, Asked):
            table.given("allow")

    return submit


@pytest.fixture
def deflect_lost(send, table):
    table.given(f"attack Daikon Okra --energy {HIT} {WON}")
    send(BEN, "answer dodge")
    send(BEN, "react Okra guard")
    send(DEE, "react Tuff distant-deflect")
    send(BEN, "takeback")


def told(table, seat):
    notice = table.service.sheets(seat).displaced
    return notice and notice.text


def test_a_second_late_reactor_is_told_until_they_react_again(send, table, deflect_lost):
    text = f"Ben's takeback also undid Tuff's late Distant Deflect. {COST}"
    assert told(table, DEE) == f"{text} You can do it again."
    assert told(table, ANN) is told(table, BEN) is None
    with Encounter.open(table.fight.path, fold) as reopened:
        assert service.Table.of(reopened).sheets(DEE).displaced.text == told(table, DEE)
    table.given("pause")
    assert told(table, DEE) == text
    table.given("resume")
    send(DEE, "react Tuff distant-deflect")
    assert told(table, DEE) is None


def test_the_notice_goes_with_a_redo_and_as_play_moves_on(table, deflect_lost):
    table.given("redo")
    assert told(table, DEE) is None
    table.given("undo", "next")
    assert told(table, DEE).endswith(COST)
    table.given(*["roll 1d6"] * 20)
    assert told(table, DEE) is None


def test_a_reaction_that_outlasts_the_takeback_is_no_loss(send, table):
    table.given(f"attack Daikon Okra --energy {HIT} {WON}")
    send(BEN, "answer dodge")
    send(DEE, "react Tuff distant-deflect")
    send(BEN, "takeback")
    assert told(table, DEE) is None


def test_an_answer_is_lost_with_its_attack_and_names_no_hidden_attacker(send, table):
    send(ANN, "roll Kale 1d10")
    table.given(f"attack Daikon Okra --energy {HIT} {WON}")
    send(BEN, "answer dodge")
    send(DEE, "react Tuff distant-deflect")
    send(ANN, "takeback")
    table.given("set Daikon hidden true")
    assert told(table, BEN) == f"""Ann's takeback also undid "Okra: Dodge". {COST}"""
    assert told(table, DEE) == f"Ann's takeback also undid Tuff's late Distant Deflect. {COST}"


@pytest.mark.parametrize("changed", [False, True])
def test_an_answer_can_be_given_again_once_its_question_is_back(send, table, changed):
    table.given(f"attack Daikon Okra --energy {HIT} {WON}")
    send(BEN, "answer dodge")
    send(DEE, "react Tuff distant-deflect")
    send(BEN, "takeback")
    send(BEN, "answer dodge")
    if changed:
        send(BEN, "react Okra guard")
    send(DEE, "takeback")
    what = "Okra's late Guard" if changed else '"Okra: Dodge"'
    assert table.state.question.who == "Okra"
    assert told(table, BEN) == f"Dee's takeback also undid {what}. {COST} You can do it again."


@pytest.mark.parametrize("own_turn", [True, False])
def test_an_action_can_be_done_again_only_if_it_is_still_their_turn(send, table, own_turn):
    table.given(*["next"] * own_turn)
    send(ANN, "roll Kale 1d10")
    table.given(*["next"] * (not own_turn))
    send(BEN, "move Okra B3")
    send(ANN, "takeback")
    again = " You can do it again." if own_turn else ""
    assert told(table, BEN) == f"""Ann's takeback also undid "Okra moves". {COST}{again}"""


def test_several_acts_are_told_together_until_the_seat_plays(send, table):
    table.given("next")
    send(ANN, "roll Kale 1d10")
    send(BEN, "move Okra B3")
    send(BEN, "next")
    send(ANN, "takeback")
    assert told(table, BEN) == (
        """Ann's takeback also undid "Okra moves" and "End turn". What they cost is given back. """
        'You can start again with "Okra moves".'
    )
    send(BEN, "move Okra C3")
    assert told(table, BEN) is None


def test_an_accepted_edit_is_told_even_to_whoever_asked_for_the_takeback(send, table):
    send(ANN, "roll Kale 1d10")
    for seat, who in ((ANN, "Kale"), (BEN, "Okra")):
        send(seat, SaveCharacter(who, {"name": who}, {"name": who, "power_level": 3}))
    send(ANN, "takeback")
    again = "You can ask for it again."
    assert told(table, BEN) == f"Ann's takeback also undid your edit of Okra. {again}"
    assert told(table, ANN) == f"Your takeback also undid your edit of Kale. {again}"
    assert told(table, DEE) is None
