"""A live film works its notes out again only when it must."""

import pytest

from eventsrc import Encounter
from projections import fold
from projections.frames.live import LiveFrames
from tests.log.files import forge

PLAY = """add Okra C3
add Daikon B3
start --order Daikon,Okra
attack Daikon Okra --roll Daikon.strike=9 --roll Okra.dodge=2
answer dodge
dispute 6 "Daikon hit too hard"
note 6 mine
undo
answer guard
next
set Daikon hidden true
amend 5 -- attack Daikon Okra --miss
damage Okra 1
undo 2"""


@pytest.mark.parametrize("arc", [False, True])
def test_a_film_that_kept_up_has_the_notes_of_one_made_afresh(dbu, arc):
    dbu("new fight.dbu --size 10x6 --seed notes")
    live, fates = LiveFrames(arc=arc), set()
    for line in PLAY.splitlines():
        assert (ran := dbu(line)).status == 0, ran.err
        with Encounter.open("fight.dbu", fold) as fight:
            live.catch_up(fight)
            (afresh := LiveFrames(arc=arc)).catch_up(fight)
        assert live.notes == afresh.notes, line
        fates |= {note.since for note in live.notes if note.kind == "dispute"}
    assert len(fates) == 4


def test_players_hear_of_a_late_reaction_but_not_whose_or_why(dbu):
    def notes(*lines):
        assert (ran := dbu("run -", stdin="\n".join(lines))).status == 0, ran.err
        with Encounter.open("fight.dbu", fold) as fight:
            (live := LiveFrames(arc=False)).catch_up(fight)
        return live.notes

    dbu("new fight.dbu --size 10x6 --seed notes")
    [note] = notes(*PLAY.splitlines()[:5], "react Okra guard --why ambush")
    assert (note.kind, note.heading, note.since) == ("reaction", "Late reaction", "")
    assert note.text.startswith("Somebody reacted late.")
    assert not any(word in repr(note) for word in ("Okra", "guard", "ambush"))
    late, amended = notes("undo", "amend 5 -- attack Daikon Okra --miss")
    assert late.since == "Since then, the late reaction was taken back."
    assert amended.kind == "amendment"


def test_a_late_reaction_that_was_stored_unmarked_is_still_known_as_one(dbu):
    dbu("new fight.dbu --size 10x6 --seed notes")
    dbu("run -", stdin="\n".join([*PLAY.splitlines()[:5], "react Okra guard"]))
    with Encounter.open("fight.dbu", fold) as fight:
        [remark] = fight.remarks()
    assert remark.late
    forge("fight.dbu", remark.number, late=False, role="")  # Before format 3, no role.
    with Encounter.open("fight.dbu", fold) as fight:
        assert fight.remarks() == [remark]
