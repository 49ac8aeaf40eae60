"""A log of format 1 opens for ever. Neither it nor what is expected of it may be regenerated."""

import json
import shutil

import pytest

from eventsrc import Encounter, Step
from eventsrc.integrity.verification import verify
from eventsrc.model.tags import TAGS
from projections import fold
from tests.log.files import sql
from tests.tour import FIXTURES

FROZEN = FIXTURES / "format-1"


@pytest.fixture
def frozen(tmp_path):
    return shutil.copy(FROZEN / "tour.dbu", tmp_path)


def holds(now, expected):
    """Later versions may add keys."""
    if isinstance(expected, dict):
        return all(key in now and holds(now[key], it) for key, it in expected.items())
    if isinstance(expected, list):
        return len(now) == len(expected) and all(map(holds, now, expected))
    return now == expected


@pytest.mark.parametrize("snapshots", ["kept", "dropped"])
def test_it_folds_to_the_states_that_it_always_did(frozen, dbu, snapshots):
    if snapshots == "dropped":
        sql(frozen, "DELETE FROM snapshots")
    for expected in map(json.loads, (FROZEN / "states.jsonl").read_text().splitlines()):
        state = json.loads(dbu(f"state --json --at {expected['entry']}").out)
        assert holds(state, expected), expected["entry"]
        assert [list(state[it]) for it in ("characters", "features")] == [
            list(expected[it]) for it in ("characters", "features")
        ]


def test_it_is_whole_and_plays_on(frozen, dbu):
    receipt = (FROZEN / "receipt.txt").read_text().strip()
    assert verify(frozen, fold, [receipt]).spoiled == 0
    for line in ("log --all", "export all.html --arc", "undo", "add Newcomer"):
        assert dbu(line).status == 0, line


def test_it_holds_every_type_of_format_1(frozen):
    with Encounter.open(frozen, fold) as fight:
        entries = list(fight.entries())
    steps = [entry for entry in entries if isinstance(entry, Step)]
    values = [*entries, *(it for step in steps for it in (step.command, *step.events))]
    assert len({TAGS[type(value)] for value in values}) == 108
    assert len({entry.kind for entry in entries if not isinstance(entry, Step)}) == 9
