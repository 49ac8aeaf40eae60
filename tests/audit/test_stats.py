import json

import pytest


@pytest.fixture
def table(table):
    table.given(
        "add Okra C4 --life 100",
        "add Daikon B4 --wound 10 --haste 20",
        "feature Wall F4 --material wood",
        "attack Daikon Okra --roll Daikon.strike=5 --roll Okra.dodge=1 --roll Daikon.wound=8",
        "push Okra east 5 --by Daikon",
        "damage Okra 50",
        "undo",
    )
    return table


def test_stats_add_up_the_timeline_in_play(table):
    assert table.when("stats") == (
        "        Dealt  Taken  Collided  Slammed  Rolls  Criticals  Botches  Luck\n"
        "Okra        0     20         1        0      1          0        1   -4.5\n"
        "Daikon     20      0         0        1      2          0        0   +2.0\n"
        "Slammed: collisions caused. Luck: pips above or below fair dice.\n"
        "Damage counts in full, even past the last Life.\n"
        "Damage dealt, by means\n"
        "  Daikon: attack 18, Wall 2\n"
        "Damage taken, by means\n"
        "  Okra: attack 18, Wall 2\n"
        "Collisions: 1 with a Feature\n"
        "Features destroyed\n"
        "  Wall, by Daikon (entry 6)"
    )


def test_stats_look_at_any_entry_on_any_branch(table):
    found = json.loads(table.when("stats --at 7 --json"))
    assert found["characters"]["Okra"]["taken"] == {"attack": 18, "Wall": 2, "plain damage": 50}
    assert found["destroyed"] == [
        {"feature": "Wall", "by": "Daikon", "entry": 6, "first_number": 6}
    ]
    assert table.when("stats --at 1") == "There are no characters yet."
