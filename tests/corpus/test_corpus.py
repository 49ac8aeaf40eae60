"""Every fight that a release recorded opens, verifies, amends and plays on."""

import json
import shutil

import pytest

from eventsrc import Encounter, Step, events
from projections import fold
from tests.log.test_frozen import holds
from tests.tour import FIXTURES

FIGHTS = sorted(FIXTURES.glob("corpus/*/*.dbu"))
ANSWERS = {"defence": "guard", "collision": "clash", "exploit": "exploit", "ice": "ahead"}


@pytest.fixture(params=FIGHTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def end(request, tmp_path):
    """Copies the fight here, and gives what its release said of its last entry."""
    shutil.copy(request.param, tmp_path)
    ends = json.loads(request.param.with_name("ends.json").read_text(encoding="utf-8"))
    return ends[request.param.stem]


def state(dbu):
    return json.loads(dbu("state --json").out)


def test_it_opens_as_it_was_left_and_is_not_changed_by_looking(end, dbu, tmp_path):
    [path] = tmp_path.glob("*.dbu")
    before = path.read_bytes()
    assert holds(state(dbu), end["state"])
    for line in ("log --all", "audit", "why", "export all.html --arc", "export all.md"):
        assert dbu(line).status == 0, line
    assert path.read_bytes() == before


def test_it_plays_on_is_amended_and_still_verifies(end, dbu):
    while question := state(dbu)["question"]:
        ran = dbu(f"answer {ANSWERS.get(question['kind'], '3')}")
        assert ran.status == 0, ran.err
    assert dbu("option tn_hard 15").status == 0
    amended = "amend 1 --after {} -- option title Amended"
    skipped = ""
    while (ran := dbu(amended.format(skipped))).status:
        # Only a corrected rule may stand in the way, and what follows from leaving its step out.
        assert ran.status == 1 and (skipped or "corrected" in ran.err), ran.err
        skipped += " --stop " + ran.err.split("--stop ")[1].split()[0]
    assert state(dbu)["settings"]["title"] == "Amended"
    ran = dbu("verify", "--receipt", end["receipt"])
    assert ran.status == 0, ran.err


def test_the_first_release_left_every_event_and_every_kind_of_question():
    seen, asked = set(), set()
    for path in FIXTURES.glob("corpus/release-1/*.dbu"):
        with Encounter.open(path, fold) as fight:
            steps = (entry for entry in fight.entries() if isinstance(entry, Step))
            seen |= {type(event) for step in steps for event in step.events}
            if question := fight.state_at().question:
                asked.add(question.kind)
    assert len(seen) == 60 and events.VerticalityLost in seen
    assert asked == {*ANSWERS, "roll"}
