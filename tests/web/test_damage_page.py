"""What the pages say while the file is damaged."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from tests.safety.test_safekeeping import spoil


def test_only_the_arc_reads_what_is_damaged_and_play_resumes_on_a_sound_copy(seats, visit):
    arc, players = (visit(seat.link).locator("body") for seat in seats)
    shutil.copy("fight.dbu", "sound")
    spoil()
    expect(arc).to_contain_text("Play is stopped.")
    expect(arc).to_contain_text('see "Keeping a fight safe" in the manual.')
    expect(players).to_contain_text("The table is paused.")
    expect(players).not_to_contain_text("fight.dbu")
    Path("sound").replace("fight.dbu")
    expect(arc).not_to_contain_text("Play is stopped.")
    expect(players).not_to_contain_text("The table is paused.")
