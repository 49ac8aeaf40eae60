import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from cli.table.service import Table
from cli.web import served_fight
from cli.web.guard import Guard
from projections.frames.live import LiveFrames
from tests.exports.conftest import state_of
from tests.web.serving import Seat, serving


def test_a_command_from_a_shell_reaches_both_pages(seats, play):
    arc, players = seats
    with arc.updates() as one, players.updates() as other:
        assert next(one)["seen"] == next(other)["seen"] == 4
        play("move Okra D3")
        for updates in (one, other):
            [frame] = next(updates)["frames"]
            assert frame["changes"]["c:Okra"] == {"at": [4, 3]}


def test_a_stale_write_is_refused_with_the_reason(seats, play):
    play("damage Okra 5")
    reply = seats[0].command("damage Okra 7", seen=4)
    assert reply.status_code == 409
    assert "another of your windows acted first" in reply.json()["error"]
    assert state_of("fight.dbu").characters["Okra"].life == 95


def test_a_retried_write_applies_once(seats):
    replies = [seats[0].command("damage Okra 7", seen=4, key="once") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200] * 3
    assert state_of("fight.dbu").characters["Okra"].life == 93


def test_a_preview_shows_the_path_and_writes_nothing(seats):
    reply = seats[0].post("preview", words=["push", "Okra", "east", "5"]).json()
    assert reply["cues"][:2] == [
        ["move", "Okra", [[3, 3], [4, 3], [5, 3]], "pushed"],
        ["impact", "Okra", "Wall"],
    ]
    assert seats[0].film()["seen"] == 4


@pytest.mark.parametrize(
    "line",
    [
        "export out.html",
        "import party.csv",
        "run script.txt",
        "new out.dbu",
        "amend 2 -- export out.html",
        "-f out.dbu state",
        "state --file out.dbu",
    ],
)
def test_the_web_reaches_no_other_file(seats, line):
    assert seats[0].command(line, seen=4).status_code == 400
    assert {path.name for path in Path().iterdir()} - {"fight.dbu.backups"} == {"fight.dbu"}


def test_a_player_can_dispute_and_do_nothing_else(seats):
    arc, players = seats
    assert players.command("damage Daikon 90", seen=4).status_code == 403
    assert players.post("preview", words=["next"]).status_code == 403
    assert players.post("dispute", entry=4, text="Wood!", name="ARC", seen=4, id="a").is_success
    [note] = arc.film()["notes"]
    assert (note["entry"], note["author"], note["text"]) == (4, "ARC (player)", "Wood!")


def test_strangers_are_turned_away(seats):
    arc, sound = seats[0], {"line": "damage Okra 7", "seen": 4, "id": "a"}
    posts = {
        403: [
            {"headers": {"Host": "evil.example"}},
            {"headers": {"Origin": "http://evil.example"}},
        ],
        415: [{"headers": {"Content-Type": "text/plain"}}],
        413: [{"json": sound | {"padding": "x" * 40_000}}],
        400: [{"json": sound | {"seen": "4"}}, {"json": []}, {"json": {"words": [1]}}],
    }
    for status, requests in posts.items():
        for request in requests:
            assert arc.http.post("command", **{"json": sound} | request).status_code == status
    assert Seat(arc.link[:-3] + "é/").post("command", **sound).status_code == 404
    assert arc.film()["seen"] == 4


def test_players_are_not_told_why_the_file_is_unusable(seats):
    arc, players = seats
    with arc.updates() as one, players.updates() as other:
        next(one), next(other)
        Path("fight.dbu").rename("elsewhere")
        assert "fight.dbu" in next(one)["error"]
        assert next(other) == {"error": "The table is paused."}
        Path("elsewhere").rename("fight.dbu")
        assert next(other)["seen"] == 4


def test_hiding_someone_takes_them_out_of_the_players_past(seats, play):
    with seats[1].updates() as updates:
        first = next(updates)
        play("set Daikon hidden true")
        again = next(updates)
    assert "Daikon" in json.dumps(first)
    assert again["cut"] != first["cut"]
    assert [frame["entry"] for frame in again["frames"]] == [1, 2, 3, 4, 5]
    assert "Daikon" not in json.dumps(again)


def test_serve_prints_two_links_on_loopback(play):
    command = [
        sys.executable,
        "-c",
        "from cli.shell.main import main; main()",
        "serve",
        "--port",
        "0",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = [server.stdout.readline().split()[1] for _ in range(2)]
            pages = [httpx.get(link, trust_env=False, timeout=30).text for link in links]
        finally:
            server.terminate()
    assert all(link.startswith("http://127.0.0.1:") for link in links)
    assert ['"arc":true' in page for page in pages] == [True, False]


@pytest.mark.parametrize("in_mid_read", [False, True])
def test_pages_start_afresh_when_a_backup_takes_the_files_place(
    seats, play, dbu, monkeypatch, in_mid_read
):
    backup, catch_up = Path("old.bak"), LiveFrames.catch_up

    def swapping(live, fight):
        if live.arc and live._whole and backup.exists():  # The story that this page follows.
            backup.replace("fight.dbu")
        return catch_up(live, fight)

    dbu("backup old.bak")
    play("damage Okra 1", "damage Okra 2")
    with seats[0].updates() as updates:
        first = next(it for it in updates if it["seen"] == 6)
        if in_mid_read:
            monkeypatch.setattr(LiveFrames, "catch_up", swapping)
        else:
            backup.replace("fight.dbu")
        again = next(updates)
    assert "error" not in again
    assert again["cut"] != first["cut"]
    assert [frame["entry"] for frame in again["frames"]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("host", "address", "ours"),
    [
        ("127.0.0.1", "localhost:8077", True),
        ("127.0.0.1", "[::1]:8077", True),
        ("127.0.0.1", "192.0.2.7:8077", False),
        ("0.0.0.0", "192.0.2.7:8077", True),
        ("0.0.0.0", "evil.example:8077", False),
    ],
)
def test_which_names_the_table_answers_to(host, address, ours):
    assert Guard(host)._is_ours(address) is ours


def test_a_refusal_comes_as_data_beside_the_shells_words(seats):
    reply = seats[0].command("move Okra J6", seen=4).json()
    assert reply["error"].endswith("To waive that, add --force.")
    assert "--force" not in reply["refusal"]["reason"]
    assert (reply["refusal"]["rule"], reply["refusal"]["waivable"]) == ("movement", True)


def test_options_are_the_arcs_and_not_a_spectators(seats, play):
    play("start --order Okra,Daikon")
    arc, players = (seat.http.get("options").json()["options"] for seat in seats)
    move = {"who": "Okra", "title": "Move", "words": ["move", "Okra"], "needs": "square"}
    assert arc[0].items() >= (move | {"cost": "1 Action"}).items() and players == []


def test_a_new_page_is_sent_the_present_and_not_the_last_poll(seats, play, monkeypatch):
    async def no_poll(_):
        pass

    monkeypatch.setattr(served_fight.ServedFight, "refresh", no_poll)
    play("set Daikon hidden true")
    with seats[1].socket("?recent") as feed:
        first = feed.recv(30)
    assert (json.loads(first)["seen"], "Daikon" in first) == (5, False)


def test_a_write_makes_frames_only_for_feeds_that_a_page_follows(seats, monkeypatch):
    arc, players = seats
    seen, viewers, view = arc.http.get("sheet").json()["seen"], set(), Table.view

    def noting(table, seat, **options):
        viewers.add(seat.role)
        return view(table, seat, **options)

    monkeypatch.setattr(Table, "view", noting)
    with arc.socket("?recent") as feed:
        feed.recv(30)
        arc.command("set Daikon hidden true", seen).raise_for_status()
        assert viewers == {"arc"}
    with players.socket("?recent") as feed:
        first = next(it for it in feed if "frames" in json.loads(it))
    assert (json.loads(first)["seen"], "Daikon" in first) == (seen + 1, False)


def test_a_fight_is_polled_only_while_a_page_is_open(play, monkeypatch):
    polls, poll = [], served_fight.ServedFight._poll
    monkeypatch.setattr(served_fight, "_POLL_SECONDS", 0)
    monkeypatch.setattr(served_fight.ServedFight, "_poll", lambda it: polls.append(1) or poll(it))
    with serving("fight.dbu") as (arc, _):
        for _ in range(3):
            assert arc.http.get("sheet").is_success
        assert not polls
        with arc.socket() as feed:
            feed.recv(30)
        assert polls


def test_a_link_that_was_revoked_while_no_page_was_open_is_sent_nothing(play, dbu):
    dbu("seat Sam Okra")
    with serving("fight.dbu") as (*_, sam):
        dbu("seat Sam --new-link")
        with sam.socket() as feed:
            assert [list(json.loads(message)) for message in feed] == [["error"]]
