"""A live film works its notes out again only when it must."""

import pytest

from eventsrc import Encounter
from projections import fold
from projections.frames.live import LiveFrames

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
