import pytest

from eventsrc import Malformed, Refused


@pytest.fixture
def table(table):
    table.given("add Okra C4 --life 100", "feature Wall F4 --material stone", "push Okra east 5")
    return table


def test_a_dispute_is_open_until_its_ruling_and_outlives_a_rewind(table):
    table.given('dispute 4 "that wall was wood"', "rewind 1")
    assert table.when("disputes --open").startswith("Dispute 5, open")
    table.given('ruling 5 "Upheld: the map says stone"')
    assert table.when("disputes --open") == "There is no open dispute."
    assert table.when("disputes --settled") == (
        "Dispute 5, the call stands\n"
        "  about entry 4: push Okra east 5\n"
        "  ARC: that wall was wood\n"
        "  ARC: The call stands. the map says stone\n"
        "  Since then, this was taken out of the fight.\n"
        "    was Okra is pushed 2 Squares east, from C4 to E4.\n"
        "    was Okra crashes into Wall.\n"
        "    was Okra loses 4 Life to Wall: 96 left."
    )


def test_a_remark_leaves_undo_and_redo_alone(table):
    table.given("undo", "note thinking", "redo", "note again", "undo")
    assert (table.fight.head, len(table.fight.remarks())) == (3, 2)


def test_a_dispute_follows_an_amended_entry_to_its_copy(table):
    table.given("dispute 4 wood", "amend 3 --after -- set Wall material wood")
    table.given("amend 2 --after -- set Okra life 90")
    assert "now Okra loses 2 Life to Wall: 88 left." in table.when("disputes")
    assert "Dispute" in table.when("why")
    table.given("rewind 4")
    assert "about entry 4:" in table.when("disputes")


def test_a_ruling_needs_one_dispute(table):
    assert "Nothing is disputed" in table.refused("ruling 4 no", Refused)
    table.given("dispute 4 wood", "dispute 4 too far")
    assert "entry 5 or 6" in table.refused("ruling 4 no", Refused)


@pytest.mark.parametrize(
    "line", ["rewind {}", "show --at {}", "why {}", "diff {}", "log --at {}", "receipt {}"]
)
def test_a_bookmark_does_wherever_an_entry_does(table, line):
    table.given("bookmark Ambush 3")
    by_name = table.when(line.format("amb"))
    table.given(*["redo"] * line.startswith("rewind"))
    assert by_name == table.when(line.format(3))


def test_a_bookmark_is_no_number_and_a_slip_names_the_nearest(table):
    assert "no number" in table.refused("bookmark 12", Malformed)
    table.given("bookmark ambush")
    assert "Did you mean ambush?" in table.refused("rewind ambsuh", Malformed)


def test_diff_works_across_branches(table):
    table.given("undo", "remove Wall", "weather gale", "condition Okra prone")
    assert table.when("diff 4") == (
        "Entry 8, against entry 4:\n"
        "  The fight: now weather Gale\n"
        "  Okra: Life 100, was 96; at C4, was E4; now Prone\n"
        "  Wall: gone"
    )
    assert table.when("diff 4 4").endswith("Nothing differs.")
