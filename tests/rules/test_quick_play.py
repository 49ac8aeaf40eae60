"""Fewer inputs: turns that hand themselves over, groups, closing in and repeating."""

from cli.table.outcomes import Accepted
from cli.table.seats import Seat
from eventsrc import events as e
from tests.rules.sparring import found, pair
from tests.table.test_permissions import typed

QUICK = "start --quick --order Daikon,Okra,Endive"


def trio(table, *lines):
    pair(table, "add Endive C6 --team heroes", "set Okra team heroes", *lines, reactions="ask")


def attacks(table):
    return [(it.who, *it.targets) for it in found(table, e.Attacked)]


def test_a_maneuver_of_whoever_is_next_begins_their_turn_and_one_undo_takes_back_both(table):
    trio(table, QUICK, "attack Okra Daikon")
    assert (table.state.turn, table["Okra"].actions, table.state.question) == ("Okra", 2, None)
    table.when("undo")
    assert table.state.turn == "Daikon"


def test_the_round_turns_over_in_the_same_way(table):
    trio(table, QUICK, "move Okra C3", "move Endive C7", "power-up Daikon")
    assert (table.state.round, table.state.turn) == (2, "Daikon")


def test_nobody_is_skipped_and_an_instant_ends_no_turn(table):
    trio(table, QUICK)
    assert "It is Daikon's turn" in table.refused("move Endive C7")
    assert "Melee Range" in table.refused("attack Okra Endive")
    table.when("surge Okra ki")
    assert table.state.turn == "Daikon"


def test_without_the_setting_a_turn_ends_only_by_next(table):
    trio(table, "start --order Daikon,Okra,Endive")
    assert "It is Daikon's turn" in table.refused("attack Okra Daikon")


def test_a_player_cannot_end_the_turn_of_somebody_else(table):
    trio(table, QUICK)
    okra, both = ({"Okra"}, {"Okra", "Daikon"})
    move = typed("move Okra C3")
    refusal = table.service.submit(Seat("player", "Sam", frozenset(okra)), move)
    assert ("It is Daikon's turn" in refusal.reason, table.state.turn) == (True, "Daikon")
    assert isinstance(table.service.submit(Seat("player", "Sam", frozenset(both)), move), Accepted)


def test_a_group_closes_in_and_shares_out_its_attacks(table):
    trio(table, "add Grunt F5 --count 2 --minion-of Daikon", QUICK, "attack Grunts heroes --miss")
    assert sorted(target for _, target in attacks(table)) == ["Endive", "Okra"]
    assert [table[name].actions for name in ("Grunt1", "Grunt2")] == [0, 0]


def test_one_of_a_group_who_is_too_far_off_only_advances(table):
    trio(table, "add Grunt1 E4 --minion-of Daikon", "add Grunt2 T4 --minion-of Daikon", QUICK)
    said = table.when("attack Grunts Okra --miss")
    assert attacks(table) == [("Grunt1", "Okra")]
    assert table["Grunt2"].at[0] == "L" and "Grunt2 does not attack." in said


def test_a_seat_cannot_bring_another_s_character_into_its_attack(table):
    trio(table, "start --order Okra,Daikon,Endive")
    seat = Seat("player", "Sam", frozenset({"Okra"}))
    assert table.service.submit(seat, typed("attack Daikon --with Endive")).kind == "forbidden"


def test_an_attack_is_repeated_while_actions_last_and_the_one_too_many_leaves_no_trace(table):
    trio(table, QUICK)
    said = table.when("attack Okra --times 5 --miss --cost 2")
    assert (len(attacks(table)), table["Daikon"].ki, table["Daikon"].actions) == (3, 44, 0)
    assert "Daikon does not attack again." in said


def test_each_of_several_attacks_can_ask_its_question(table):
    trio(table, "start --order Daikon,Okra,Endive", "attack Okra --times 2", "answer dodge")
    assert table.state.question.who == "Okra"
    table.when("answer guard")
    assert (table.state.question, table["Daikon"].actions, table["Okra"].ki) == (None, 1, 42)


def test_a_lone_attacker_who_cannot_close_in_is_refused_whole(table):
    trio(table, "set Okra at T4", QUICK)
    assert "Melee Range" in table.refused("attack Okra --close")


def test_again_repeats_the_last_attack_without_its_ruling(table):
    trio(table, QUICK, "attack Okra --energy --cost 3 --hit")
    table.when("again Daikon Endive --roll Daikon.strike=2 --roll Endive.dodge=9")
    assert (attacks(table), table["Daikon"].ki) == ([("Daikon", "Endive")], 44)
    assert found(table, e.Missed)
    assert "no attack by Okra" in table.refused("again Okra")


def test_an_attack_on_a_team_mate_warns(table):
    trio(table)
    assert "Endive is on Okra's own side." in table.when("attack Okra Endive --energy")


def test_wound_dice_that_were_thrown_with_a_miss_go_to_no_other_attack(table):
    trio(table, QUICK)
    miss, hit = (f"--roll Daikon.strike={s} --roll Daikon.wound={w}" for s, w in ((2, 2), (9, 7)))
    table.when(f"attack Okra --times 2 {miss} {hit} --roll Okra.dodge=9 --roll Okra.dodge=2")
    assert table["Okra"].life == 100 - (7 + 10 - 3)


def test_a_last_action_is_not_spent_on_a_chase(table):
    trio(table, "set Okra at D4", "set Daikon might 4", QUICK)
    dice = "--roll Daikon.might=9 --roll Okra.might=2"
    table.when(f"attack Okra --close --times 2 --knockback --hit {dice}")
    assert (table["Daikon"].at, table["Daikon"].actions) == ("C4", 1)


def test_a_duel_still_asks_for_its_wagers(table):
    trio(table, QUICK, "attack Okra --energy --charges 2")
    assert "wager KI" in table.when("react Okra duel")


def test_an_exploit_is_pointed_out_and_one_that_stops_the_approach_stands(table):
    trio(table, "set Endive at B8", QUICK)
    assert "react Okra exploit" in table.when("attack Endive --close --miss")
    dice = "--roll Okra.strike=9 --roll Daikon.dodge=2 --roll Okra.wound=9"
    assert "Daikon does not attack." in table.when(f"react Okra exploit {dice}")
    assert (table["Daikon"].life, table["Daikon"].actions) == (91, 2)


def test_dice_that_come_too_late_say_how_to_change_the_roll(table):
    trio(table, QUICK, "attack Okra")
    amended = table.when(f"amend {table.fight.head} --with -- --roll Okra.dodge=9")
    assert "add --reroll Okra.dodge" in amended


def test_an_element_marks_no_square_under_somebody_hidden(table):
    trio(table, "set Okra hidden true", "attack Daikon Okra --use Fire --hit")
    assert not found(table, e.ZonePainted)
    table.given("attack Daikon Endive --use Fire --hit")
    assert found(table, e.ZonePainted)
