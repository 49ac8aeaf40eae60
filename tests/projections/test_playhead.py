import pytest

from projections.history.playhead import Playhead
from tests.projections.quarry import PUSH, QUARRY, START


@pytest.fixture
def head(table):
    table.scenario(QUARRY)
    table.given("damage Okra 9", "undo", START, PUSH, "next", "next", "damage Okra 1")
    return Playhead(table.fight)


def test_every_place_shows_the_state_at_its_entry_from_either_direction(table, head):
    for place in (0, 1, 2, 3, 4, 5, 5, 4, 0, 3):
        head.seek(place)
        assert head.state == table.fight.state_at([1, 4, 5, 6, 7, 8][place])


def test_it_goes_by_rounds_and_stops_at_both_ends(head):
    seen = []
    for move in [head.next_round] * 4 + [head.previous_round] * 4:
        move()
        seen.append(head.step.number)
    assert seen == [4, 7, 8, 8, 7, 4, 1, 1]


def test_it_jumps_only_within_its_timeline(head):
    assert (head.to_round(2), head.step.number) == (True, 7)
    assert (head.to_entry(5), head.step.number) == (True, 5)
    assert not any([head.to_entry(2), head.to_entry(99), head.to_round(3)])
    assert head.step.number == 5
