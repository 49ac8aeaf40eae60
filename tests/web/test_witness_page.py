"""A player's page keeps receipts, and notices when the past changes."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.log.files import forge
from tests.web.serving import serving

PHONE = {"viewport": {"width": 360, "height": 740}}
EDITED = "The past was edited: the record is not as this browser saw it."


def marked(page, mark):
    expect(page.locator("#witness")).to_have_attribute("data-mark", mark)


def holds(page, dbu):
    receipt = dbu("receipt").out.strip()
    page.wait_for_function("it => localStorage['dbu-receipts']?.includes(it)", arg=receipt)
    return receipt


@pytest.fixture
def phone(play, visit, dbu):
    """Ana's page, which saw entries 5 to 8. The table is closed, and old.bak ends at entry 6."""
    dbu("seat Ana Okra")
    with serving("fight.dbu") as seats:
        page = visit(seats[2].link, **PHONE)
        for entry in (6, 7, 8):
            holds(page, dbu)
            play("damage Okra 1")
            if entry == 6:
                assert dbu("backup old.bak").status == 0
        holds(page, dbu)
        marked(page, "intact")
    return page


@contextmanager
def reopened(page, path="fight.dbu"):
    with serving(path, urlsplit(page.url).port) as seats:
        yield seats


def test_a_phone_catches_an_edit_under_a_new_chain_and_keeps_the_evidence(phone, play, dbu):
    receipt = dbu("receipt").out.strip()
    forge("fight.dbu", 7, author="Someone else")
    warning = phone.locator("#tampered")
    with reopened(phone):
        expect(warning).to_contain_text(EDITED)
        play("damage Okra 1")
        holds(phone, dbu)
        phone.reload()
        expect(warning.locator("p")).to_have_text([EDITED])
        phone.get_by_role("button", name="I have seen this").click()
        phone.reload()
        marked(phone, "changed")
        expect(warning).to_be_hidden()
        phone.locator("#witness").click()
        expect(phone.locator("#receipt")).to_contain_text(f"Receipt {receipt}")
        expect(phone.locator("#receipt")).to_contain_text("unchanged up to receipt 6-")


def test_a_phone_catches_a_backup_that_is_swapped_in_while_it_watches(phone):
    with reopened(phone):
        expect(phone.locator("#copy")).to_have_text("Live · Ana")
        shutil.move("old.bak", "fight.dbu")
        expect(phone.locator("#tampered")).to_contain_text(
            "An older copy was put back: the latest part of the record is gone."
        )
        phone.get_by_role("button", name="Evidence").click()
        expect(phone.locator("#receipt")).to_contain_text("unchanged up to receipt 6-")


def test_a_phone_catches_another_fight_under_its_link(phone, dbu):
    """It has the same seed, since a fight with another gets new links."""
    dbu("new other.dbu --size 10x6 --seed table")
    for line in ("add Okra C3", "seat Ana Okra"):
        assert dbu(f"-f other.dbu {line}").status == 0
    shutil.move("other.dbu", "fight.dbu")
    marked(phone, "checking")
    with reopened(phone):
        expect(phone.locator("#tampered")).to_contain_text("leads to a different fight")


def test_undo_amendment_a_new_link_and_another_fight_raise_no_alarm(phone, play, dbu):
    for line in ("undo", "amend 6 -- damage Okra 2", "seat Ana --new-link"):
        assert dbu(line).status == 0
    with reopened(phone) as seats:
        assert seats[2].link != phone.url
        other = phone.context.new_page()
        other.goto(seats[2].link)
        holds(other, dbu)
        marked(other, "intact")
    dbu("new other.dbu --size 10x6 --seed table")
    with reopened(phone, "other.dbu") as seats:
        other.goto(seats[1].link)
        marked(other, "intact")


def test_a_long_fight_is_kept_in_bounded_storage_and_searched_in_few_requests(seats, visit):
    found = visit(seats[1].link).evaluate("""async () => {
        const { keep, witnessed, findBreach } = await import("dbu/story/receipts");
        for (let n = 2; n <= 1000; n++) keep("1-a", `${n}-a`);
        const held = witnessed("1-a").receipts;
        let asked = 0;
        const ask = async (n) => (asked++, { receipt: `${n}-${n < 950 ? "a" : "b"}` });
        const { kind, sound, broken } = await findBreach(held, ask);
        return [held.length <= 200, held[0], kind, sound, broken[0], asked <= 9];
    }""")
    assert found == [True, "1-a", "edited", "949-a", "950-a", True]
