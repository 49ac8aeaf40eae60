"""Damage stops play, backups are kept, and a link opens only its own fight."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cli.table import safekeeping
from cli.table.outcomes import PAUSED
from cli.table.seats import ARC, SPECTATOR
from cli.web.links import Links
from cli.web.server import Server
from eventsrc.errors import Damaged
from eventsrc.integrity.recent_backups import KEPT, RecentBackups
from tests.waiting import until
from tests.web.serving import serving

FIGHT = Path("fight.dbu")
MANUAL = Path(__file__).parents[2] / "docs/safety.md"
FLIPPED = "UPDATE entries SET body = CAST(body || 'x' AS BLOB) WHERE number = 3"


@pytest.fixture(autouse=True)
def _fight(dbu, monkeypatch):
    monkeypatch.setattr(safekeeping, "POLL_SECONDS", 0.01)
    dbu("new fight.dbu --size 10x6 --seed table")
    assert dbu("run -", stdin="add Okra C3 --life 100\ndamage Okra 1").status == 0
    assert dbu("seat Sam Okra").status == 0


def spoil(path=FIGHT, statement=FLIPPED):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def backups():
    return sorted(int(it.name.split("-")[1]) for it in Path("fight.dbu.backups").glob("*.bak"))


def opens(seat):
    return seat.http.get("").status_code == 200


@pytest.mark.parametrize("damage", [FLIPPED, "UPDATE entries SET parent = 0 WHERE number = 2"])
def test_a_damaged_table_pauses_until_the_backup_named_in_the_shell_is_restored(dbu, damage):
    RecentBackups(FIGHT).add()
    spoil(statement=damage)
    with serving(FIGHT) as (arc, _, sam), arc.updates() as updates:
        shown = next(it["error"] for it in updates if "stopped" in it.get("error", ""))
        title = MANUAL.read_text("utf-8").splitlines()[0].removeprefix("# ")
        assert shown.endswith(f'see "{title}" in the manual.')
        assert not re.search("entry|salvage|`", shown)
        assert sam.film() == {"error": PAUSED}
        assert opens(arc)
        assert opens(sam)
        before = FIGHT.read_bytes()
        told = arc.command("damage Okra 1", seen=4).json()["error"]
        assert FIGHT.read_bytes() == before
        FIGHT.rename("damaged")
        assert dbu(re.findall("`dbu (.*?)`", told)[-1]).status == 0
        assert next(it for it in updates if "seen" in it)["seen"] == 4
        assert sam.film()["seen"] == 4
        assert arc.command("damage Okra 1", seen=4, key="again").is_success


def test_nothing_is_written_to_a_damaged_copy_that_takes_the_files_place():
    spoil(shutil.copy(FIGHT, "copy"))
    with serving(FIGHT) as (arc, *_):
        Path("copy").replace(FIGHT)
        assert "Play is stopped" in arc.command("damage Okra 1", seen=4).json()["error"]


def test_play_stops_at_damage(dbu):
    spoil()
    before = FIGHT.read_bytes()
    ran = dbu("play", stdin="damage Okra 1")
    assert (ran.status, FIGHT.read_bytes(), backups()) == (3, before, [])
    assert "entry 3 does not match its hash" in ran.err
    assert "salvage" in ran.err


def test_backups_follow_play(monkeypatch):
    monkeypatch.setattr(safekeeping, "BACKUP_SECONDS", 0)
    with serving(FIGHT) as (arc, *_):
        until(lambda: backups() == [4])
        arc.command("damage Okra 1", seen=4)
        until(lambda: backups() == [4, 5])


def test_only_a_few_sound_backups_are_kept(dbu):
    kept = RecentBackups(FIGHT)
    for _ in range(KEPT + 1):
        assert dbu("damage Okra 1").status == 0
        assert (kept.add(), kept.add()) == (True, False)
    dbu("damage Okra 1")
    spoil()
    with pytest.raises(Damaged):
        kept.add()
    assert backups() == [6, 7, 8, 9, 10]
    spoil(kept.newest_sound())
    assert "-9-" in kept.newest_sound().name


def test_play_goes_on_where_no_backup_can_be_made():
    Path("fight.dbu.backups").touch()
    keeping = safekeeping.Safekeeping(FIGHT, (news := []).append)
    keeping.start()
    until(lambda: news)
    keeping.stop()
    keeping.raise_if_damaged()
    assert "no backup was made" in news[0]


@pytest.mark.parametrize(
    "lines",
    [["new fight.dbu --seed table"], ["demo fight.dbu"], ["new b.dbu", "backup fight.dbu"]],
)
def test_another_fight_of_the_same_name_has_new_links(dbu, lines):
    with serving(FIGHT) as seats:
        FIGHT.unlink()
        assert [dbu(line).status for line in lines] == [0] * len(lines)
        assert not any(map(opens, seats))


def test_links_from_before_fights_were_told_apart_still_work():
    token = Links(FIGHT).token(ARC)
    with serving(FIGHT) as (arc, *_):
        assert token in arc.link


def test_new_links_for_the_first_page_revoke_the_arcs(dbu, monkeypatch):
    monkeypatch.setattr(Server, "run_here", lambda server: server._socket.close())
    arc, players = map(Links(FIGHT).token, (ARC, SPECTATOR))
    assert dbu("table --new-links --port 0").status == 0
    assert Links(FIGHT).token(ARC) != arc
    assert Links(FIGHT).token(SPECTATOR) == players
