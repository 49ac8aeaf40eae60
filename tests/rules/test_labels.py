"""The numbers in a term's label must not read as another sum."""


def test_stacks_are_counted_once_in_their_label(table):
    table.given("add Okra --tier 3", "add Imp", "start --order Imp,Okra")
    table.given("condition Okra dot --stacks 2")
    assert "[6 = Damage Over Time, 2 at 1 x base tier 3 each]" in table.when("next")


def test_the_height_of_a_fall_stands_apart_from_its_arithmetic(table):
    table.given("add Okra C3 --tier 2", "set Okra verticality 4")
    assert "4 (a fall of 4 levels, worth 2 x base tier 2)" in table.when("push Okra down 4")
