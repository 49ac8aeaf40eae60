from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.web.line import Line
from tests.web.serving import serving


def life(page):
    return page.locator("#roster [data-name=Okra] .life")


def test_a_page_follows_again_after_a_restart_and_keeps_no_old_secret(play, visit):
    with serving("fight.dbu") as (_, players):
        page = visit(players.link)
    expect(page.locator("#copy")).to_have_text("Reconnecting…")
    expect(page.locator(".token")).to_have_count(2)
    play("damage Okra 30", "set Daikon hidden true")
    with serving("fight.dbu", urlsplit(players.link).port):
        expect(life(page)).to_have_text("70 / 100")
        expect(page.locator("#copy")).to_have_text("Live · Players")
        expect(page.locator("body")).not_to_contain_text("Daikon", use_inner_text=True)
        page.reload()
        expect(life(page)).to_have_text("70 / 100")


def test_a_page_that_is_cut_off_catches_up(seats, visit, play):
    with Line(seats[1].link) as line:
        page = visit(line.link)
        line.cut()
        expect(page.locator("#copy")).to_have_text("Reconnecting…")
        play("damage Okra 30", "damage Okra 5", "undo")
        line.mend()
        expect(life(page)).to_have_text("70 / 100")
        expect(page.locator("#copy")).to_have_text("Live · Players")


def test_a_silent_connection_is_owned_up_to_and_replaced(seats, visit, play):
    with Line(seats[1].link) as line:
        page = visit(line.link)
        line.silence()
        play("damage Okra 30")
        expect(page.locator("#copy")).to_have_text("Reconnecting…")
        line.mend()
        expect(life(page)).to_have_text("70 / 100")
        expect(page.locator("#copy")).to_have_text("Live · Players")


def test_commands_work_with_the_table_open_in_seven_tabs(seats, visit):
    first = visit(seats[0].link)
    tabs = [first.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(seats[0].link)
        expect(life(tab)).to_have_text("100 / 100")
    tabs[-1].locator("#console input").fill("damage Okra 30")
    tabs[-1].keyboard.press("Enter")
    for tab in (first, *tabs):
        expect(life(tab)).to_have_text("70 / 100")


def test_a_page_whose_link_is_revoked_says_so(play, dbu, visit):
    dbu("seat Sam Okra")
    with serving("fight.dbu") as (*_, sam):
        page = visit(sam.link)
        dbu("seat Sam --new-link")
        expect(page.locator("#copy")).to_contain_text("Ask the ARC for a new one.")
        page.reload()
        expect(page.locator("body")).to_have_text(
            "That link is not this table's. Ask the ARC for a new one."
        )
