"""Numbered groups, and characters whose names read as Squares or numbers."""

import pytest

from eventsrc.commands import Move

FLYER = "--abilities soar,flight"


def test_a_second_group_is_numbered_on_from_the_first(table):
    table.given("add Drone K2 --count 2", "add drone K7 --count 2")
    assert list(table.state.characters) == ["Drone1", "Drone2", "drone3", "drone4"]


def test_the_numbers_of_those_removed_in_combat_are_not_used_again(table):
    table.given("add Okra", "add R2 --count 2", "start", "remove R21", "remove R22")
    table.given("add R2 --count 2")
    assert list(table.state.characters) == ["Okra", "R23", "R24"]


def test_nor_are_those_of_any_removed_out_of_combat_unless_that_is_undone(table):
    table.given("add Drone --count 2", "remove Drone1", "remove Drone2", "add Drone --count 2")
    assert list(table.state.characters) == ["Drone3", "Drone4"]
    for _ in range(4):
        table.fight.undo()
    table.given("add Drone --count 2")
    assert list(table.state.characters) == ["Drone1", "Drone2"]


def test_a_group_keeps_its_numbers_when_they_are_free_or_stated(table):
    table.given("add Android17", "add Android --count 2", "add Android --count 2 --first 8")
    assert [name[7:] for name in table.state.characters] == ["17", "1", "2", "8", "9"]
    assert "Android8 is taken" in table.refused("add Android --count 2 --first 8")


@pytest.mark.parametrize("name", ["A19", "C8", "21", "8m"])
@pytest.mark.parametrize("line", ["move {} --up 3", "move {0} E5 --up 3", "soar {} 3"])
def test_a_name_that_reads_as_a_square_or_a_number_is_who_rises(table, name, line):
    table.given(f"add {name} E4 {FLYER}", f"add Okra B2 {FLYER}", f"start --order Okra,{name}")
    table.given(line.format(name) + " --force")
    assert (table[name].verticality, table["Okra"].verticality, table["Okra"].at) == (3, 0, "B2")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("move C3 --up 1", Move("Okra", "C3", up=1)),
        ("move @3,4 --up 1", Move("Okra", "C4", up=1)),
        ("move 21", Move("Okra", "21")),
        ("move 18 --up 1", Move("Android 18", up=1)),
    ],
)
def test_a_lone_square_or_name_is_still_where_to_go(table, line, meant):
    table.given(f"add Okra B2 {FLYER}", "add C4 H8", "add 21 E2", f"add 'Android 18' {FLYER}")
    table.given("start --order Okra", line + " --force")
    assert table.fight.step().command == meant


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("move 2 --up 1", Move("Okra", squares=2, up=1)),
        ("move 21 --up 1", Move("21", up=1)),
        ("move 21 --squares 2", Move("Okra", "21", squares=2)),
        ("move A1 --squares 2", Move("Okra", "@A1", squares=2)),
    ],
)
def test_without_a_grid_a_number_is_a_distance_unless_it_can_only_be_a_name(table, line, meant):
    table.given("option grid false", f"add Okra {FLYER}", f"add 21 {FLYER}", "add A1")
    table.given("start --order Okra", line + " --force")
    assert table.fight.step().command == meant
