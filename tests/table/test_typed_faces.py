"""Faces from the table stand through late reactions and amendments, whatever is asked first."""

import pytest

from cli.table.outcomes import Accepted, Asked
from cli.table.past_steps import PastAction
from cli.table.seats import ARC, Seat
from cli.web.calls import reply
from eventsrc.amend.amendment import Amendment
from eventsrc.commands import Answer, ChangeHouse
from eventsrc.encounter import Encounter
from eventsrc.events import Rolled
from eventsrc.fields.house import house
from eventsrc.integrity.verification import verify
from eventsrc.log.timeline import events_of
from projections import fold
from projections.frames.remarks import Notes
from projections.frames.secrets import Secrets
from projections.narration.lines import narrate
from projections.provenance.causes import Order
from tests.rules.sparring import pair
from tests.table.test_permissions import typed

SAM = Seat("player", "Sam", frozenset({"Okra"}))
TRAITS = """'[
    { name = "Mend", when = "hurt", optional = true, gain = { life = "1d6" } },
    { name = "Thorns", when = "hurt", gain = { ki = "1d6" } },
]'"""
MISS = "attack Okra Daikon --roll Daikon.dodge=9"
HIT = "attack Okra Daikon --roll Daikon.dodge=3"
BOOST = "react Okra karmic-boost strike"


@pytest.fixture
def send(table):
    own = ("dice table", "tier 2", "resources karma=4", f"traits {TRAITS}")
    pair(table, *(f"set Okra {it}" for it in own), "start --order Okra,Daikon")

    def submit(*lines):
        for line in lines:
            assert isinstance(done := table.service.submit(SAM, typed(line)), Accepted), done

    yield submit
    assert verify(table.fight.path, fold).differing == 0


def faces(table):
    events = events_of(table.fight.action(table.fight.head))
    rolls = (it for it in events if isinstance(it, Rolled) and it.key.roller == "Okra")
    return [(it.key.purpose, *(die.face for die in it.dice)) for it in rolls]


@pytest.mark.parametrize(
    ("strike", "stands"),
    [(["2 1"], (2, 1)), (["total 4 natural 3"], (3, 1))],
)
def test_a_late_boost_is_no_reroll(table, send, strike, stands):
    table.given(MISS)
    send(*(f"answer {it}" for it in strike), BOOST, "answer 2")
    assert faces(table) == [("karma", 2), ("strike", *stands)]
    assert not table.state.question


def test_they_stand_through_a_restart(table, send):
    table.given(MISS, "answer 2 1", BOOST)
    with Encounter.open(table.fight.path, fold) as reopened:
        reopened.execute(Answer("faces", "2"))
    assert faces(table) == [("karma", 2), ("strike", 2, 1)]


def test_a_critical_and_the_wound_after_it_stand_and_the_shell_tells_it_all(table, send):
    table.given(HIT, "answer 10 1", "answer 3", "answer 4 2", BOOST)
    told = table.when("answer 2")
    assert faces(table) == [("karma", 2), ("strike", 10, 1, 3), ("wound", 4, 2)]
    assert all(it in told for it in ("Karmic Boost", "Strike", "Wound"))


def test_the_wound_stands_through_a_chance_on_the_strike(table, send):
    table.given(HIT)
    send("answer 7 1", "answer 3 2", "react Okra karmic-chance strike", "answer 8")
    assert faces(table) == [("strike", 7, 1), ("strike", 8, 1), ("wound", 3, 2)]


def test_a_wound_that_one_reaction_lost_is_back_with_the_next(table, send):
    table.given(HIT, "answer 7 1", "answer 3 2", "react Okra karmic-chance strike", "answer 3")
    table.given("react Daikon parry --roll Daikon.parry=9")
    assert [it[0] for it in faces(table)] == ["strike", "strike"]
    table.given("react Daikon direct-hit")
    assert faces(table)[-1] == ("wound", 3, 2)


def test_a_second_boost_takes_no_die_from_the_first(table, send):
    table.given(HIT)
    send("answer 7 1", "answer 3 2", "react Okra karmic-boost wound", "answer 1")
    table.given(BOOST, "answer 6")
    assert faces(table) == [("karma", 6), ("strike", 7, 1), ("karma", 1), ("wound", 3, 2)]


def test_a_late_trait_takes_no_die_from_another(table, send):
    table.given("next", "attack Daikon Okra --bonus Daikon.strike=+20")
    send("answer 3 1", "answer 6", "react Okra Mend", "answer 2")
    assert [it[1:] for it in faces(table)] == [(3, 1), (2,), (6,)]


@pytest.mark.parametrize("dice", ["engine", "given", "asked"])
def test_a_late_trait_takes_no_die_from_a_rule(table, send, dice):
    fed = {"rows": [{"when": "attacked", "gain": {"ki": "1d10"}}]}
    table.fight.execute(ChangeHouse(house({"conditions": {"fed": fed}})))
    row = 'name = "Calm", when = "attack", optional = true, gain = { ki = "1d10" }'
    table.given("condition Okra fed", f"set Okra traits '[{{ {row} }}]'")
    attack = f"{MISS} --roll Okra.strike=2,1"
    lines = {
        "engine": ["set Okra dice engine", attack],
        "given": [f"{attack} --roll Okra.amount=9"],
        "asked": [attack, "answer 9"],
    }
    table.given(*lines[dice])
    seen = faces(table)
    send("react Okra Calm", *["answer 1"] * (dice != "engine"))
    events = events_of(table.fight.action(table.fight.head))
    assert next(it for it in events if isinstance(it, Rolled)).key.source == "trait:Calm"
    assert faces(table)[1:] == seen


@pytest.mark.parametrize("second", [BOOST, "react Okra karmic-boost wound"])
def test_a_half_typed_critical_of_a_chance_stands_through_another_reaction(table, send, second):
    table.given(HIT, "answer 7 1", "answer 3 2", "react Okra karmic-chance wound", "answer 10")
    table.given(second, "answer 2")
    assert table.state.question.prompt.endswith("more for the critical")
    send("answer 5")
    assert faces(table)[-2:] == [("wound", 3, 2), ("wound", 10, 2, 5)]


def test_they_stand_through_an_amendment_of_a_command_that_gave_them(table, send):
    table.given(f"{MISS} --roll Okra.strike=2,1")
    table.given(f"amend {table.fight.head} -- attack Okra Daikon --energy")
    send(BOOST, "answer 2")
    assert faces(table) == [("karma", 2), ("strike", 2, 1)]


def test_they_stand_through_an_amendment_that_asks_first(table, send):
    table.given(MISS)
    attack = table.fight.head
    table.given("answer 2 1", f"amend {attack} -- {MISS} --answer Okra=karmic-boost", "answer 2")
    assert faces(table) == [("karma", 2), ("strike", 2, 1)]


@pytest.mark.parametrize("back", ["undo", "rewind"])
def test_going_back_to_the_boosts_die_leaves_the_strike(table, send, back):
    table.given(MISS)
    send("answer 2 1", BOOST)
    asking = table.fight.head
    send("answer 2")
    table.given({"undo": "undo", "rewind": f"rewind {asking}"}[back])
    assert table.fight.head == asking
    send("answer 1")
    assert faces(table) == [("karma", 1), ("strike", 2, 1)]


def test_an_allowed_reaction_that_needs_a_die_says_only_that_the_table_waits(table, send):
    table.given(HIT)
    send("answer 7 1", "answer 3 2", "react Okra karmic-chance wound", "answer 9")
    assert isinstance(table.service.submit(SAM, typed(BOOST)), Asked)
    allowed = table.service.submit(ARC, typed("allow"))
    assert reply(allowed)["lines"] == ["The table waits for Okra."]
    send("answer 2")
    assert faces(table)[-1] == ("wound", 9, 2)


def asked_back(table):
    assert isinstance(table.service.submit(SAM, typed("takeback")), Asked)
    [asked] = table.service.inbox(ARC).requests
    return asked.text


@pytest.mark.parametrize("dice", ["table", "engine"])
def test_a_late_reaction_is_taken_back_whole_and_by_name(table, send, dice):
    table.given(*["set Okra dice engine"] * (dice == "engine"), f"{MISS} --bonus Daikon.dodge=+30")
    send(*["answer 2 1"] * (dice == "table"))
    before = table.fight.head
    send(BOOST, *["answer 2"] * (dice == "table"))
    again = ". The faces of Okra's Karmic Boost would be typed again" * (dice == "table")
    attack = table.fight.action(before)[0].number
    reaction = f"a late reaction to entry {attack}: Okra's Karmic Boost"
    assert asked_back(table) == f"Sam asks to take back {reaction}{again}"
    assert "Took back the late reaction" in table.when("allow")
    assert table.fight.head == before
    for secrets in (None, Secrets()):
        *_, note = Notes(secrets).up_to(table.fight, before)
        assert note.since == "Since then, the late reaction was taken back."
    assert table.when("redo").startswith("Brought back the late reaction")


@pytest.mark.parametrize(
    "faces", ["answer 2 1", "answer 10 1", "answer total 4 natural 3", "--roll Okra.strike=1,1"]
)
def test_taking_back_faces_needs_leave_and_the_arc_is_told_what_that_allows(table, send, faces):
    table.given("modify Daikon Blur dodge=+30")
    attack = "attack Okra Daikon"
    send(*([attack, faces] if faces.startswith("answer") else [f"{attack} {faces}"]))
    assert asked_back(table).endswith(". The faces of Okra's Strike would be typed again")


def test_a_die_that_the_arc_corrects_reads_so_and_the_attack_stays_the_players(table, send):
    table.given("modify Okra Aim strike=+30")
    send("attack Okra Daikon")
    attack = table.fight.step()
    send("answer 7 1", "answer 2 1")
    action = PastAction(table.fight, attack.number)
    [wound] = (it.field.name for it in action.form() if it.field.label == "Okra's Wound")
    entry, proposal = action.amended({wound: "9 1"}, lambda *_: "the ARC's line")
    table.fight.amend(Amendment(entry, "replace", proposal))
    first, *_, last = table.fight.action(table.fight.head)
    assert (first.author, first.seat, first.line) == (attack.author, "Sam", attack.line)
    assert "Okra rolls Wound, as corrected by the ARC: " in narrate(last)
    assert Order.of(first).overrides == ("Okra's wound corrected by the ARC to 9, 1",)
    assert "(by ARC; a version of" in table.when("audit --kind reroll")


def test_a_late_reaction_says_which_action_it_is_for(table, send):
    table.given(MISS)
    attack = table.fight.head
    send("answer 2 1", BOOST, "answer 1")
    assert {it.reacts_to for it in table.service.reactions(SAM)} == {attack}


def test_other_faces_cannot_ride_on_the_reaction_or_its_answer(table, send):
    table.given(MISS)
    send("answer 2 1")
    assert table.fight.needs_leave(typed(f"{BOOST} --roll Okra.strike=9,4").reaction, {"Okra"})
    send(BOOST)
    assert "faces stand" in table.service.submit(SAM, typed("answer 2 --roll Okra.strike=9")).reason


def test_faces_that_the_arc_corrected_are_the_ones_that_stand(table, send):
    table.given(MISS, "answer 2 1")
    table.given(f"amend {table.fight.head} -- answer 3 1", BOOST, "answer 2")
    assert faces(table) == [("karma", 2), ("strike", 3, 1)]


def test_a_reaction_that_was_denied_is_not_offered_again(table, send):
    table.given("next", "attack Daikon Okra --bonus Daikon.strike=+20 --answer dodge", "answer 3 1")
    assert "Guard" in [it.title for it in table.service.reactions(SAM)]
    assert isinstance(table.service.submit(SAM, typed("react Okra guard")), Asked)
    table.given("deny")
    assert {"Guard", "Parry"} & {it.title for it in table.service.reactions(SAM)} == {"Parry"}


def test_a_chance_asks_for_the_base_die_alone_and_says_so_throughout(table, send):
    table.given(HIT)
    send("answer 7 1", "answer 8 2", "react Okra karmic-chance wound")
    assert table.state.question.prompt == "Okra, Wound again: d10 only, keeping the d4"
    assert table.service.submit(SAM, typed("answer 9 4")).reason.endswith("1. It rolls d10.")
    assert table.service.submit(SAM, typed("answer 11")).reason.endswith("order: d10.")
    send("answer 9")
    assert faces(table)[-1] == ("wound", 9, 2)


def test_the_strike_and_the_wound_stand_through_an_intervention(table, send):
    table.given("add Kale B5 --life 100", "set Kale dice table")
    table.given("set Kale team b", "set Daikon team b", f"{HIT} --energy")
    send("answer 7 1", "answer 3 2")
    table.given("react Kale distant-deflect", "answer 1", "answer 9")
    assert faces(table) == [("strike", 7, 1), ("might", 9), ("wound", 3, 2)]


@pytest.mark.parametrize(("bonus", "total"), [("+2", 6), ("+2(T)", 8), ("+1d6", 9), ("-1d4", 3)])
def test_a_total_keeps_the_bonus_that_came_with_it(table, send, bonus, total):
    table.given("attack Okra Daikon --bonus Daikon.dodge=+30")
    table.given(f"answer total {total} natural 3 --bonus 'Okra.strike={bonus}'")
    send(BOOST, "answer 2")
    assert not table.state.question
    events = events_of(table.fight.action(table.fight.head))
    boost, strike, _ = (it for it in events if isinstance(it, Rolled))
    assert strike.total == total + boost.total
    assert table.fight.is_repeated(table.fight.step())


def test_faces_that_are_typed_again_after_a_rewind_are_undone_alone(table, send):
    table.given("attack Okra Daikon --bonus Daikon.dodge=+30")
    send("answer 2 1", BOOST, "answer 2")
    asking = table.fight.rewind(table.fight.step().parent).head
    table.given("answer 2 1")
    assert table.fight.undo().head == asking


COMBINATION = f"{HIT} --use combination --bonus Okra.strike=+20"
CHANCE = "react Okra karmic-chance strike"
FOUR = [("strike", face, 1) for face in (4, 5, 6, 7)]


@pytest.mark.parametrize("with_the_command", [False, True])
def test_a_late_chance_takes_no_faces_from_the_next_strike(table, send, with_the_command):
    if with_the_command:
        table.given(COMBINATION + "".join(f" --roll Okra.strike={it[1]},1" for it in FOUR))
    else:
        table.given(COMBINATION, *(f"answer {it[1]} 1" for it in FOUR))
    send("answer 3 2", CHANCE)
    assert faces(table) == FOUR[:1]
    send("answer 9")
    assert faces(table) == [FOUR[0], ("strike", 9, 1), *FOUR[1:], ("wound", 3, 2)]


def test_a_late_chance_takes_no_critical_that_is_half_told(table, send):
    table.given(COMBINATION)
    send("answer 4 1", "answer 10 1", CHANCE, "answer 10", "answer 2", "answer 3")
    assert faces(table) == [("strike", 4, 1), ("strike", 10, 1, 2), ("strike", 10, 1, 3)]


@pytest.mark.parametrize(
    "row", ["", "reroll = true", 'switch = ["best-of-two"]'], ids=["chance", "trait", "two"]
)
def test_a_late_reroll_takes_no_engine_dice_from_the_next_strike(table, send, row):
    if row:
        luck = f'name = "Luck", when = "rolled", optional = true, limit = "1/round", {row}'
        table.given(f"set Okra traits '[{{ {luck} }}]'")
    table.given("set Okra dice engine", COMBINATION)
    seen = faces(table)
    send("react Okra Luck" if row else CHANCE)
    first, again, *later = faces(table)
    assert (again[0], [first, *later]) == ("strike", seen)


def test_faces_that_come_with_a_late_chance_are_the_ones_that_it_takes(table, send):
    given = "".join(f" --roll Okra.strike={it[1]},1" for it in FOUR)
    table.given(COMBINATION + given, "answer 3 2", f"{CHANCE} --roll Okra.strike=9")
    assert faces(table) == [FOUR[0], ("strike", 9, 1), *FOUR[1:], ("wound", 3, 2)]


def test_a_chance_that_misses_leaves_the_later_faces_unused(table, send):
    given = "".join(f" --roll Okra.strike={it[1]},1" for it in FOUR)
    table.given(f"{HIT} --use combination{given}", "answer 3 2", f"{CHANCE} --roll Okra.strike=1")
    assert faces(table) == [FOUR[0], ("strike", 1, 1)]


def test_a_chance_declared_ahead_can_be_a_critical(table, send):
    table.given(f"{COMBINATION} --answer Okra=karmic-chance", "answer 4 1", "answer 10", "answer 2")
    assert faces(table) == [FOUR[0], ("strike", 10, 1, 2)]


def test_undoing_an_action_takes_back_a_late_reaction_with_its_faces(table, send):
    table.given(f"{MISS} --bonus Daikon.dodge=+30")
    send("answer 2 1")
    before = table.fight.head
    send(BOOST, "answer 2")
    table.when("undo --action")
    assert table.fight.head == before
