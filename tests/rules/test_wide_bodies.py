"""A body is on every Square that it covers, in collisions, areas and charges."""

import pytest

from eventsrc import events as e


def test_a_large_body_hurts_all_that_it_meets_and_suffers_only_the_worst(table):
    table.given(
        "add Giant B4 --size 2 --life 100", "add Okra F4 --life 100", "add Daikon A1 --tier 2"
    )
    table.given("feature Girder F5 --hardness 4", "push Giant east 6 --by Daikon")
    assert (table["Giant"].at, table["Giant"].life, table["Giant"].conditions) == ("D4", 92, {})
    assert (table["Okra"].life, table["Okra"].stacks("prone")) == (96, 1)
    assert table.features["Girder"].life == 3


def test_two_panes_side_by_side_are_one_fragile_impact(table):
    table.given("add Giant B4 --size 2 --life 100")
    table.given(*(f"feature Pane{row} F{row} --hardness 2 --quality fragile" for row in (4, 5)))
    table.when("push Giant east 6")
    assert (table["Giant"].at, table["Giant"].life, table.features) == ("H4", 98, {})


def test_a_wide_feature_wears_once_however_many_it_hits(table):
    table.given("add Okra F8", "add Endive F9", "add Daikon A1", "feature Crate F10 --hardness 1")
    table.given("feature Truck C8:C10 --hardness 3", "push Truck east 5 --by Daikon")
    assert (table["Okra"].life, table["Endive"].life) == (54, 54)
    assert [(it.name, it.life, str(it.at)) for it in table.features.values()] == [
        ("Truck", 2, "E8")
    ]


def test_one_who_wins_the_clash_stops_a_large_body_for_everyone(table):
    table.given("add Giant B4 --size 2", "add Okra F4", "add Endive F5", "start")
    table.given("push Giant east 6", "answer none", "answer clash")
    assert {table[name].life for name in ("Giant", "Okra", "Endive")} == {60}


@pytest.mark.parametrize(("hardness", "life"), [(1, None), (2, 1), (3, 3)])
def test_a_feature_meets_the_ceiling_as_it_would_another_feature(table, hardness, life):
    table.given("option ceiling 3", "option ceiling_material stone", "add Okra A1")
    table.given(f"feature Crate F8 --hardness {hardness}")
    assert ("breaks it" in table.when("push Crate up 9 --by Okra")) is (hardness == 3)
    assert getattr(table.features.get("Crate"), "life", None) == life


@pytest.mark.parametrize("size", [1, 2, 3])
def test_nothing_that_gives_cover_against_a_line_lies_outside_it(table, size):
    table.given(f"add Daikon B4 --size {size}", "add Okra H1")
    table.given(*(f"feature Post{n} {at} --hardness 5" for n, at in enumerate(("G2", "G5", "G8"))))
    for row in (1, 3, 4, 6, 7, 9):
        with table.fight.transaction(keep=False):
            table.given(f"set Okra at H{row}", "attack Daikon --energy --area line --toward Okra")
            [attacked] = (it for it in table.events if isinstance(it, e.Attacked))
            assert "Okra" in attacked.targets
            assert not any(isinstance(it, e.CoverTaken) for it in table.events)


def test_a_hit_between_the_two_actions_spoils_the_first(table):
    table.given("option reactions decline", "add Daikon A4", "add Okra B4", "start --order Daikon")
    table.given("flee Daikon", "attack Okra Daikon --free --hit", "flee Daikon")
    assert not table["Daikon"].fleeing
    table.when("flee Daikon")
    assert table["Daikon"].fleeing


def test_without_a_grid_a_thrust_and_a_push_mind_the_height(table):
    table.scenario(
        'grid = false\ncharacter = [{name="Okra", verticality=4}, {name="Daikon", might=4}]'
    )
    assert "Melee Range" in table.refused("thrust Daikon Okra")
    assert "level 4" in table.refused("push Okra 6 --into Daikon")
    table.when("push Okra 6 --down 4 --into Daikon")
    assert table["Daikon"].stacks("prone")
