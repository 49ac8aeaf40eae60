"""Takebacks and pauses between a phone, the ARC's page and a shell."""

import pytest
from playwright.sync_api import expect

from tests.web.screens import DESKTOP, Screen, Tab
from tests.web.serving import serving

NARROW = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def links(dbu, play):
    dbu("seat Sam Okra")
    play("start --order Okra,Daikon", "always Daikon dodge")
    with serving("fight.dbu") as found:
        yield found


def test_a_request_gets_asked_and_survives_a_restart(dbu, play):
    dbu("seat Sam Okra")
    play("start --order Okra,Daikon")
    with serving("fight.dbu") as (_, _, sam):
        assert sam.command("roll 1d10", 6).is_success
        reply = sam.post("command", request={"type": "takeback"}, seen=7, id="a")
        assert (reply.status_code, reply.json()["asked"]) == (200, True)
        assert sam.http.get("requests").status_code == 403
    with serving("fight.dbu") as (arc, _, sam):
        assert sam.post("command", request={"type": "takeback"}, seen=7, id="a").json()["asked"]
        assert [it["entry"] for it in arc.http.get("requests").json()["requests"]] == [8]
        assert "Took back 1 step" in dbu("allow").out
        assert sam.http.get("sheet").json()["request"]["status"] == "allowed"


def test_a_phone_takes_back_a_move_at_once_and_an_attack_by_leave(links, visit, play):
    phone = visit(links[2].link, reduced_motion="reduce", **NARROW)
    desk = visit(links[0].link, reduced_motion="reduce", viewport=DESKTOP)
    sam, arc = Screen(Tab(phone, touch=True)), Screen(Tab(desk, touch=False))
    sam.sees("#controls h2", "Your turn")
    sam.square("B4")
    sam.press("Do it")
    sam.sees("#takeback", "Take back")
    assert links[2].http.get("sheet").json()["characters"]["Okra"]["at"] == "B4"
    sam.press("Take back")
    sam.sees("#taking-back", "(Okra moves)?")
    sam.press("Yes", "#taking-back")
    expect(phone.locator("#takeback")).to_have_count(0)
    assert links[2].http.get("sheet").json()["characters"]["Okra"]["at"] == "C3"

    sam.square("B3")
    sam.press("Do it")
    sam.sees("#story", "Strike")
    sam.press("Ask to take back")
    sam.sees("#taking-back", "(Okra attacks)?")
    sam.press("Yes", "#taking-back")
    sam.sees("#request", "Waiting for the ARC")
    arc.sees("#requests", "Okra attacks Daikon")
    arc.sees("#requests", "Okra Strike")
    arc.press("Allow")
    sam.sees("#request", "The ARC allowed your takeback.")
    expect(phone.locator("#story")).not_to_contain_text("Strike")
    expect(desk.locator("#requests")).to_be_hidden()

    sam.square("B4")
    sam.sees("#controls", "Do it")
    arc.press("Pause")
    sam.sees("#controls h2", "The ARC is acting")
    sam.sees("#late", "tell the ARC")
    expect(phone.locator("#controls :is(.offers, .order), #roster .acting")).to_have_count(0)
    play("resume")
    sam.sees("#controls h2", "Your turn")


def test_a_phone_asks_to_change_a_chosen_defence_and_is_denied(links, visit, play):
    phone = visit(links[2].link, reduced_motion="reduce", **NARROW)
    sam = Screen(Tab(phone, touch=True))
    play("next", "attack Daikon Okra")
    sam.press("Dodge", "#controls")
    sam.press("Ask the ARC", "#late")
    sam.sees("#late", "Guard")
    sam.press("Guard", "#late")
    sam.press("Ask the ARC", ".order")
    sam.sees("#request", "You asked for a late reaction.")
    play('deny --why "you chose"')
    sam.sees("#request", "The ARC denied your late reaction: you chose")
