import pytest

from projections.history.branches import stretches


@pytest.fixture
def table(table):
    table.given("add Okra C4", "move Okra C5")
    return table


def test_a_fight_without_a_fork_is_one_line(table):
    assert table.when("branches") == (
        "● Entries 1 to 3  A new encounter: a Battlefield of 20 by 14 Squares … move Okra C5"
        "  (3 steps)  ← now\n"
        "The fight has gone only one way."
    )


def test_each_side_branch_says_how_it_was_left(table):
    table.given("move Okra C6", "undo", "move Okra D5", "bookmark east", "rewind 2")
    table.given("move Okra B4", "amend 9 -- move Okra B5", "move Okra B6", "undo")
    assert table.when("branches").splitlines()[1:] == [
        "├─○ Entry 3  move Okra C5",
        "│ ├─○ Entry 4  move Okra C6  (undone at entry 5)",
        "│ ○ Entry 6  move Okra D5  (bookmark east; left by a rewind at entry 8)",
        "├─○ Entry 9  move Okra B4  (amended at entry 10)",
        "● Entry 11  move Okra B5  ← now",
        "├─○ Entry 12  move Okra B6  (undone at entry 13)",
        "● in play  ○ set aside. Any entry can be returned to: dbu rewind 12",
    ]


def test_many_undos_on_an_abandoned_branch_do_not_nest(table):
    with table.fight.transaction():
        for life in range(1, 41):
            table.given("set Okra ki 1", "undo", f"set Okra life {life}")
        table.given("rewind 2")
    found = list(stretches(table.fight))
    assert max(stretch.depth for stretch in found) == 2
    assert sum(stretch.steps for stretch in found) == 3 + 2 * 40
