"""Play today's fights with a later release: a copy of the source, with some rules changed."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve

from eventsrc import Encounter, events, read_scenario
from eventsrc.corrections import REVISION
from eventsrc.engine.outcomes import OUTCOMES, continuing
from eventsrc.model.terms import Term
from projections import fold
from projections.battlefield.folding import APPLY
from tests.corpus.record import PAIR
from tests.log.files import forge

ROOT = Path(__file__).parents[2]
CHANGES = [
    ("rules/tables/stat_names.py", '"Defense Value"', '"Evasion"'),
    ("rules/combat/declaration.py", '"Ki Wager"', '"Wagered Ki"'),
    ("rules/core/questions.py", "\nfrom collections", "\nimport attrs\nfrom collections"),
    (
        "rules/core/questions.py",
        "QuestionAsked(question, source)",
        'QuestionAsked(attrs.evolve(question, prompt="?"), source)',
    ),
    ("model/house_numbers.py", "2 * n or 1", "3 * n or 1"),
    ("rules/movement/itinerary.py", "ki.cost(3,", "ki.cost(60,"),
    ("corrections.py", "\nREVISION =", "\nREVISION = 1 +"),
]
BEGUN = ["attack Daikon Okra --wager 2", "start --order Daikon,Okra,Endive"]


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    tree = tmp_path_factory.mktemp("later")
    for package in ("eventsrc", "projections", "cli"):
        shutil.copytree(ROOT / package, tree / package)
    for name, old, new in CHANGES:
        source = (path := tree / "eventsrc" / name).read_text(encoding="utf-8")
        assert old in source, name
        path.write_text(source.replace(old, new), encoding="utf-8")

    def run(line):
        code = "import sys, cli.shell.main; sys.exit(cli.shell.main.main())"
        ran = subprocess.run(
            [sys.executable, "-c", code, *line.split()],
            env=os.environ | {"PYTHONPATH": str(tree), "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        return ran.returncode, ran.stdout + ran.stderr

    return run


@pytest.fixture
def played(dbu):
    def play(*lines):
        Encounter.create("fight.dbu", fold, read_scenario(PAIR), seed="later").close()
        for line in lines:
            assert dbu(line).status == 0, line

    return play


def test_after_a_rewording_all_is_well_and_the_open_question_is_answered_in_one_step(played, later):
    played(*BEGUN, "attack Okra --wager 3")
    status, said = later("answer dodge")
    assert (status, said.splitlines()[0], "Warning" in said) == (0, "Entry 5", False)
    status, said = later("verify")
    assert (status, said.splitlines()[0]) == (0, "All is well.")
    assert "Older rules decided every step up to entry 4." in said


def test_after_a_correction_verify_and_amend_show_the_difference(played, later):
    played("damage Daikon 5", "push Okra south 4")
    status, said = later("verify")
    assert (status, "All is well" in said) == (0, False)
    assert "Entry 3: push Okra south 4\n  recorded: LifeLost: Okra loses 4 Life" in said
    assert "today:    LifeLost: Okra loses 6 Life" in said
    status, said = later("amend 2 -- damage Daikon 7")
    assert (status, "Okra" in said, "Daikon: Life 93, was 95" in said) == (0, False, True)
    status, said = later("amend 2 -- damage Okra 7")
    named, _, rest = said.partition("By today's rules alone:\n")
    assert (status, "decide entry 3 otherwise" in named) == (0, True)
    assert rest.splitlines()[:4] == [
        "  Okra: Life 94, was 96",
        "By the amendment, on top of those:",
        "  Okra: Life 87, was 94",
        "  Daikon: Life 100, was 93",
    ]
    assert later("verify")[0] == 0


def test_a_question_behind_a_corrected_number_is_answered_and_says_so(played, later):
    played("set Daikon ki 200", "set Daikon capacity 200", *BEGUN, "move A9 --boost")
    status, said = later("answer none")
    assert (status, "Warning: Today's rules decide entry 6 otherwise" in said) == (0, True)
    daikon = json.loads(later("state --json")[1])["characters"]["Daikon"]
    assert (daikon["at"], daikon["ki"]) == ("A9", 200 - 2 - 120)
    assert later("verify")[0] == 0


def test_an_open_command_that_is_now_past_a_limit_stays_allowed(played, later):
    played(*BEGUN, "move A9 --boost")
    assert "Entry 4: move A9 --boost\n  today it is refused" in later("verify")[1]
    assert later("answer none")[0] == later("verify")[0] == 0


def test_a_later_step_that_todays_rules_forbid_is_kept_unless_it_is_touched(played, later):
    played("damage Okra 1", "move Daikon A9 --boost")
    assert later("amend 2 --drop")[0] == 0
    status, said = later("amend 1 --after -- set Daikon at B5")
    assert (status, "Today's rules decide entry 3 otherwise" in said) == (1, True)
    assert "as played, put the change after entry 3." in said


def forge_loss(change):
    """Replace the loss of Life in entry 2 by the events that `change` makes of it."""
    with Encounter.open("fight.dbu", fold) as fight:
        step, receipt = fight.step(), fight.receipt()
    parts = (change(it) if isinstance(it, events.LifeLost) else [it] for it in step.events)
    forge("fight.dbu", 2, events=tuple(event for part in parts for event in part))
    return receipt


@pytest.mark.parametrize("line", ["damage Okra 9", "push Okra south 4"])
def test_an_old_step_whose_sums_are_wrong_fails(played, later, line):
    played(line)
    forge_loss(lambda lost: [evolve(lost, left=99)])
    status, said = later("verify")
    assert (status, "this does not add up: LifeLost: Okra loses" in said) == (1, True)


def test_an_old_step_forged_with_sound_sums_is_shown_and_fails_its_receipt(played, later):
    played("damage Okra 9")
    stray = events.LifeLost("Daikon", 59, 41, (Term(59, "blast"),), "", rule="damage")
    receipt = forge_loss(lambda lost: [lost, stray])
    status, said = later("verify")
    assert (status, "All is well" in said) == (0, False)
    assert "recorded: LifeLost: Daikon loses 59" in said
    assert "No receipt was given that covers entry 2." in said
    assert later(f"verify --receipt {receipt}")[0] == 3


def test_an_open_command_that_was_forged_is_amended_with_a_warning_and_still_fails(played, dbu):
    played(*BEGUN, "attack Okra --wager 3")
    with Encounter.open("fight.dbu", fold) as fight:
        free = tuple(
            evolve(it, left=50) if isinstance(it, events.KiSpent) else it
            for it in fight.step().events
        )
    forge("fight.dbu", 4, events=free)
    assert "decide entry 4 otherwise" in dbu("answer dodge").out
    assert dbu("verify").status == 1


def test_a_step_cannot_claim_older_rules_than_the_one_before(played, dbu):
    played("damage Okra 1")
    forge("fight.dbu", 2, revision=REVISION - 1)
    ran = dbu("verify")
    assert (ran.status, "entry 2 claims older rules" in ran.err) == (3, True)


def test_whatever_changes_the_battlefield_is_an_outcome():
    assert set(APPLY) <= set(OUTCOMES)


def test_an_answer_keeps_its_causes_when_todays_rules_tell_more_before_it(monkeypatch):
    monkeypatch.delitem(OUTCOMES, events.Fled)
    recorded = [events.Defeated("A"), events.GotUp("A", cause=0)]
    decided = [events.Defeated("A"), events.Fled("A", cause=0), events.GotUp("A", cause=1)]
    rest = [events.Rejoined("A", cause=cause) for cause in (None, 1, 2, 3)]
    assert [it.cause for it in continuing(recorded, decided, rest)] == [None, 0, 1, 2]
