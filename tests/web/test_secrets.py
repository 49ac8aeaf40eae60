"""Nothing secret reaches the players, by the link or by any export."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve

from cli.web.page import wire
from eventsrc import Encounter, Malformed, Refused, scenario
from projections import fold
from projections.frames import camera
from projections.frames.live import LiveFrames
from projections.frames.secrets import lasting
from projections.frames.visibility import WITHHELD
from tests.machine.plays import PLACED, Player
from tests.web.serving import serving

FORMATS = ("html", "md", "csv", "jsonl", "png", "gif", "toml")
FIGHT = """
add Okra C3 --team heroes --life 400
add Boss D3 --life {life} --ki {ki} --capacity {capacity} --tenacity {tenacity} --secret
add {spy} C4 --hidden --life {ki} --might 8 --wound 5
add Imp H5 --minion-of {spy}
feature Wall F2:F4 --material stone
add Late{spy} A1
set Late{spy} hidden true
remove Late{spy}
add Rival A6 --life {life}
set Rival secret true
option reactions decline
technique {spy} {why} --energy
start --order {spy},Okra,Boss,Rival --why {why}
attack {spy} Okra --hit --use {why} --roll {spy}.wound=5
condition Okra "mark of {spy}" --rounds 2
weather gale --by {spy}
push Okra north 1 --by {spy}
next
next
do Okra "looks for {spy}"
attack Okra Boss --hit --force
note 3 {why}
bookmark {why}
dispute 15 "Was {spy} in range?"
ruling 15 "upheld: {spy} was"
add Undone{spy} J1
undo
next
attack Boss Okra --energy --wager 3 --force
surge Boss ki
set Boss haste {tenacity}
amend 6 --why {why} -- feature Wall F2:F4 --material wood
set Boss reactions ask
feature "{spy}'s lair" E1:E2 --material wood
feature "Altar of {spy}" J5 --material wood
condition Okra "{spy} curse"
set Okra at C1
push Okra east 3 --by Boss
attack Okra Boss --force
"""
MARKERS = {"life": 73517, "ki": 86423, "capacity": 59141, "tenacity": 31337}
MARKERS |= {"spy": "Zqspy", "why": "Zqreason"}
OTHERS = {"life": 73999, "ki": 86001, "capacity": 59002, "tenacity": 42424}
OTHERS |= {"spy": "Xvlurker", "why": "Xvmotive"}


def players_film(fight):
    return camera.timeline(fight, fight.head, lasting(fight, fight.head))


def outputs(dbu, values, arc=False):
    Path("fight.dbu").unlink(missing_ok=True)
    dbu("new fight.dbu --size 10x6 --seed Zqseed")
    ran = dbu("run -", stdin=FIGHT.format(**values))
    assert ran.status == 0, ran.err
    found = {}
    for suffix in FORMATS:
        for at in ("", "--at 7", "--at 10", "--at 20")[: 1 if suffix == "gif" else 4]:
            assert dbu(f"export out.{suffix} {at} --overwrite {'--arc' * arc}").status == 0
            found[suffix, at] = Path(f"out.{suffix}").read_bytes()
    with serving("fight.dbu") as seats:
        seat = seats[not arc]
        errors = [seat.post("dispute", entry=3, text="?", seen=1, id="a"), seat.command("log", 1)]
        found["link"] = json.dumps(
            [seat.film(), seat.http.get("").text, [it.text for it in errors]]
        ).encode()
    return found


def test_no_marker_reaches_a_player_though_each_reaches_the_arc(dbu):
    for place, content in outputs(dbu, MARKERS).items():
        assert [it for it in MARKERS.values() if str(it).encode() in content] == [], place
    with Encounter.open("fight.dbu", fold) as fight:
        seed_hash = fight.step(1).command.seed_hash.hex()
    assert seed_hash not in Path("out.jsonl").read_text()
    everything = b"".join(outputs(dbu, MARKERS, arc=True).values())
    assert [it for it in MARKERS.values() if str(it).encode() not in everything] == []


def test_secrets_that_alter_no_outcome_alter_no_byte(dbu):
    one, other = outputs(dbu, MARKERS), outputs(dbu, OTHERS)
    assert [place for place in one if one[place] != other[place]] == []
    report = one["md", ""].decode()
    assert "Okra loses 10 Life" in report  # What the hidden one did is seen, with no doer.
    assert "| Boss | Healthy |" in report


def test_one_who_is_revealed_appears_from_then_on(table):
    table.given("add Spy C3 --hidden", "move Spy D3", "set Spy hidden false", "move Spy E3")
    frames = players_film(table.fight)
    assert ["Spy" in str(frame) for frame in frames] == [False, False, False, True, True]


@pytest.mark.parametrize("seed", range(12))
def test_in_any_fight_the_hidden_are_never_named_and_the_secret_never_numbered(tmp_path, seed):
    chance, create = random.Random(seed), scenario.read(PLACED)
    spy, boss = chance.sample(["Endive", "Imp1", "Imp2"], 2)  # The player reuses other names.
    kept = {spy: {"hidden": True}, boss: {"secret": True}}
    recruits = [
        evolve(r, sheet=evolve(r.sheet, **kept.get(r.sheet.name, {}))) for r in create.recruits
    ]
    reel = LiveFrames(arc=False)
    with (
        Encounter.create(
            tmp_path / "f.dbu", fold, evolve(create, recruits=tuple(recruits)), seed="s"
        ) as fight,
        fight.transaction(),
    ):
        while fight.count < 120:
            with suppress(Refused, Malformed):
                if chance.random() < 0.1:
                    fight.undo()
                else:
                    fight.execute(Player(fight.state_at(), chance.choice).play(), force=True)
            reel.catch_up(fight)
        frames = list(players_film(fight))
    assert list(reel.frames.values()) == frames
    assert spy not in wire.text(list(map(wire.frame, frames)))
    own = [beat for frame in frames for beat in frame.beats if beat.who == boss]
    assert [beat for beat in own if beat.amount is not None] == []
    assert [
        beat for beat in own if beat.working not in ("", WITHHELD) and beat.kind != "Attacked"
    ] == []


def told(table):
    *_, frame = players_film(table.fight)
    return [beat.text for beat in frame.beats]


def test_the_hidden_are_felt_but_not_counted(table):
    table.given("add Okra C3", "add Daikon B3", "start --order Okra,Daikon")
    table.given("add Shade D3 --hidden --count 2 --team night --reactions decline")
    assert told(table) == []
    table.given("add Imp A1 --minion-of Shade1")
    assert told(table)[0].startswith("Imp enters at A1")
    table.given("push Okra east 2 --by Daikon")
    assert told(table)[0] == "Daikon slams Okra into something unseen."
    table.given("set Shade1 hidden false")
    assert told(table) == ["Shade1 appears."]
