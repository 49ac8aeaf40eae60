"""Several seats react late to one blow."""

import pytest

from cli.table.outcomes import Accepted, Asked
from cli.table.seats import ARC, Seat
from eventsrc.events import Intervened
from eventsrc.integrity.verification import verify
from projections import fold
from projections.frames.live import LiveFrames
from tests.rules.sparring import HIT, START, pair
from tests.table.test_permissions import typed

ANN, BEN, DEE = (
    Seat("player", name, frozenset({who}))
    for name, who in (("Ann", "Kale"), ("Ben", "Okra"), ("Dee", "Tuff"))
)
WON = "--roll Tuff.might=9 --roll Daikon.might=2"


@pytest.fixture
def send(table):
    """Daikon has hit Okra, who chose to dodge. Kale comes before Tuff when both step in."""
    cast = ("add Kale C5 --life 100", "add Tuff C6 --life 100")
    teams = (f"set {who} team a" for who in ("Okra", "Kale", "Tuff"))
    karma = "set Okra resources karma=3"
    pair(table, *cast, *teams, karma, f"{START},Kale,Tuff", reactions="ask")
    table.given(f"attack Daikon Okra --energy {HIT} {WON}")

    def submit(seat, line, **more):
        return table.service.submit(seat, typed(line), **more)

    assert isinstance(submit(BEN, "answer dodge"), Accepted)
    return submit


def interveners(table):
    events = (it for step in table.fight.action(table.fight.head) for it in step.events)
    return [it.who for it in events if isinstance(it, Intervened)]


def card(table):
    [waiting] = table.service.inbox(ARC).requests
    return waiting


def test_displacing_anothers_intervene_needs_leave_and_they_are_told(send, table):
    assert isinstance(send(DEE, "react Tuff distant-deflect"), Accepted)
    assert isinstance(send(ANN, "react Kale distant-deflect"), Asked)
    assert interveners(table) == ["Tuff"]
    assert table.service.sheets(DEE).displaced is None
    assert card(table).text.endswith("It would undo Tuff's Distant Deflect")
    table.given("allow")
    assert interveners(table) == ["Kale"]
    assert "by Ann undid Tuff's Distant Deflect" in table.service.sheets(DEE).displaced.text
    assert table.service.sheets(ANN).displaced is table.service.sheets(BEN).displaced is None
    table.given("undo")
    assert table.service.sheets(DEE).displaced is None


def test_so_does_a_new_die_that_might_do_away_with_it(send, table):
    assert not table.fight.needs_leave(typed("react Okra karmic-boost dodge").reaction, {"Okra"})
    send(DEE, "react Tuff distant-deflect")
    assert isinstance(send(BEN, "react Okra karmic-boost dodge"), Asked)


def test_a_seat_is_told_when_the_arc_replaces_its_choice(send, table):
    table.given("react Okra guard")
    assert "by the ARC undid Okra's Dodge" in table.service.sheets(BEN).displaced.text


def test_a_request_outlasts_anothers_reaction_to_the_same_blow(send, table):
    asked = send(BEN, "react Okra guard")
    assert isinstance(send(DEE, "react Tuff distant-deflect"), Accepted)
    assert table.service.sheets(BEN).request.status == "waiting"
    assert send(BEN, "react Okra guard") == asked
    table.given("allow")
    assert (table.fight.step().command.option, interveners(table)) == ("guard", ["Tuff"])
    assert verify(table.fight.path, fold).differing == 0


def test_so_does_a_takeback(send, table):
    send(BEN, "takeback")
    send(DEE, "react Tuff distant-deflect")
    table.given("allow")
    assert table.state.question.who == "Okra"


def test_a_takeback_lapses_once_its_seat_has_done_something_else(send, table):
    send(DEE, "react Tuff distant-deflect")
    assert isinstance(send(DEE, "takeback"), Asked)
    assert isinstance(send(DEE, "react Tuff reflect"), Accepted)
    assert table.service.sheets(DEE).request.status == "lapsed"
    assert not table.service.inbox(ARC).requests


def test_whoever_loses_the_race_is_told_who_reacted(send, table):
    seen = table.fight.count
    send(DEE, "react Tuff distant-deflect", expected=seen)
    lost = send(ANN, "react Kale distant-deflect", expected=seen)
    assert lost.reason == "Nothing was done: Dee acted first."


@pytest.mark.parametrize("arc", [False, True])
def test_the_story_says_who_reacted_and_how(send, table, arc):
    send(DEE, "react Tuff distant-deflect --why brave")
    (live := LiveFrames(arc=arc)).catch_up(table.fight)
    [note] = live.notes
    assert note.heading == "Late reaction"
    assert note.text.startswith("Tuff reacts late: Distant Deflect. ")
    assert ("brave" in note.text) == arc


def test_the_card_for_taking_back_a_reaction_names_only_what_would_go(send, table):
    attack = table.fight.action(table.fight.head)[0].number
    send(DEE, "react Tuff distant-deflect")
    send(DEE, "takeback")
    assert card(table).steps == (f"{attack}. Tuff reacts late: Distant Deflect",)
    assert sorted(it.split()[:2] for it in card(table).dice) == [
        ["Daikon", "Might"],
        ["Tuff", "Might"],
    ]


def test_a_card_tells_dice_from_the_table(send, table):
    table.given("set Okra dice table", "next", "attack Okra Daikon --answer dodge")
    send(BEN, "answer 2")
    send(BEN, "takeback")
    assert card(table).steps[0].endswith(". Okra rolls Strike at the table: 2")
