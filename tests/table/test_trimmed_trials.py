"""The shortcuts that make options quick must leave the same things on offer."""

from unittest.mock import Mock

import pytest

from cli.table.seats import ARC
from eventsrc.amend import open_reactions
from eventsrc.engine import trials
from eventsrc.rules.character import actions
from eventsrc.rules.core.scene import Scene

HIT = "attack Daikon Okra --bonus Daikon.strike=+50"


@pytest.fixture
def service(table):
    table.given(
        "add Okra C4 --team heroes --life 200",
        "add Leek C5 --team heroes --life 200",
        "add Daikon D4 --team villains --life 200",
        "start --quick --order Daikon,Okra,Leek",
        HIT,
    )
    return table.service


@pytest.mark.parametrize(
    "lines",
    [
        [],
        ["react Okra guard"],
        ["react Leek deflect"],
        ["set Okra always guard", HIT],
        ["set Okra counters 0", "set Okra actions 0", "set Okra reactions ask", HIT],
        [f"{HIT} --energy --charges 2 --force"],
        ["move Daikon F4"],
    ],
    ids=str,
)
def test_the_reactions_that_the_rules_look_for_are_all_that_they_accept(
    table, service, lines, monkeypatch
):
    table.given("undo", "set Okra resources.karma 2", HIT, *lines)
    offered = service.reactions(ARC)
    assert {"Okra", "Leek"} <= {it.who for it in offered}
    monkeypatch.setattr(open_reactions, "_survey", lambda *_: None)
    assert service.reactions(ARC) == offered


def test_no_reaction_to_a_plain_attack_is_tried_in_vain(table, service):
    candidates = table.fight.reaction_candidates(table.state.characters).reactions
    assert "guard" in {it.choice for it in candidates["Okra"]}
    for who, reactions in candidates.items():
        assert [it.reaction for it in table.fight.late_reactions(who)] == reactions


def test_the_seats_share_one_survey_until_the_head_moves(table, service, monkeypatch):
    for who in ("Okra", "Leek"):
        table.fight.give_seat(f"{who}-player", [who])
    surveys = Mock(wraps=open_reactions._survey)
    monkeypatch.setattr(open_reactions, "_survey", surveys)

    def offered(service):
        return [service.reactions(seat) for seat in service.seats()]

    seen = [offered(service)]
    assert surveys.call_count == 1
    for line in ("react Okra guard", "undo", "undo", "move Daikon F4"):
        table.given(line)
        seen.append(offered(service))
        assert seen[-1] == offered(table.service) != seen[-2]


def test_a_trial_that_stops_at_the_dice_offers_what_a_whole_one_does(service, monkeypatch):
    offered = service.offer(ARC)
    assert "Attack" in {it.title for it in offered.options}
    monkeypatch.setattr(trials, "_UntilTheDice", Scene)
    assert service.offer(ARC) == offered


@pytest.mark.parametrize(
    "moment", [[], ["set Okra adversary villain", "next", "next", "next"], ["next"]], ids=str
)
def test_one_with_no_action_is_spared_only_trials_that_would_fail(
    table, service, moment, monkeypatch
):
    table.given(*moment)
    offered = [service.options(ARC, who) for who in ("Okra", "Daikon")]
    assert all(offered)
    monkeypatch.setattr(actions, "might_have_an_action", lambda *_: True)
    assert [service.options(ARC, who) for who in ("Okra", "Daikon")] == offered


def test_a_move_that_a_trait_gives_is_offered_out_of_turn(table):
    def may_move():
        return "Move" in {it.title for it in table.service.options(ARC, "Okra")}

    dart = '{ name = "Dart", when = "use", move = 2 }'
    table.scenario(f'character = [{{ name = "Okra", at = "C4", traits = [{dart}] }}]')
    table.given("add Daikon H8", "start --order Daikon,Okra")
    assert not may_move()
    table.given("use Okra Dart")
    assert may_move()


def test_each_ally_has_their_own_limit_for_empower_and_any_can_be_stood_in_for(table):
    table.given(
        "add Okra C4 --team heroes --might 3",
        "add Leek C5 --team heroes",
        "add Endive D4 --team heroes",
        "add Sorrel H9 --team heroes",
        "add Cress B4 --team heroes",
    )
    offered = {it.title: it for it in table.service.options(ARC, "Okra")}
    allies = ("Leek", "Endive", "Sorrel", "Cress")
    assert [offered[f"Empower {it}"].range[1] for it in allies] == [12, 12, 6, 12]
    assert set(offered["Intervene ahead"].among) == set(allies)
