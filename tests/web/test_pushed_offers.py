"""A seat's sheet and options come down its feed, so that a turn begins in one round trip."""

import asyncio
import json
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import pytest

from cli.table.service import Table
from cli.web import offers, priority
from eventsrc.errors import Unusable
from tests.web.serving import serving


@pytest.fixture
def links(play, dbu):
    dbu("seat Sam Okra")
    dbu("seat Kim Daikon")
    with serving("fight.dbu") as found:
        yield found


@contextmanager
def following(seat, query="?recent&offers"):
    with seat.socket(query, max_queue=None) as feed:
        every = (json.loads(feed.recv(60)) for _ in count())
        messages = (it for it in every if it and "busy" not in it)
        assert "offers_follow" not in next(messages)
        yield messages


def step(arc, line):
    arc.command(line, arc.http.get("sheet").json()["seen"]).raise_for_status()


def test_each_seat_is_sent_just_what_its_own_routes_give(links):
    arc, _, sam, kim = links
    with following(sam) as sams, following(kim) as kims:
        for line in ("start --order Okra,Daikon", "attack Okra Daikon", "pause"):
            step(arc, line)
            for seat, feed in ((sam, sams), (kim, kims)):
                assert next(feed)["offers_follow"]
                asked = {it: seat.http.get(it).json() for it in ("sheet", "options")}
                assert next(feed) == {"offers": asked}


@pytest.mark.parametrize(("link", "query"), [(0, "?offers"), (1, "?offers"), (2, "?recent")])
def test_only_a_seat_that_asks_is_sent_offers(links, link, query):
    with following(links[link], query) as feed:
        for line in ("start --order Okra,Daikon", "next"):
            step(links[0], line)
            assert next(feed).keys() & {"frames", "offers_follow"} == {"frames"}


def test_the_story_goes_on_when_offers_cannot_be_read(links, monkeypatch):
    def broken(option):
        raise Unusable("The disk is gone.")

    monkeypatch.setattr(offers, "_option", broken)
    with following(links[2]) as feed:
        step(links[0], "start --order Okra,Daikon")
        assert next(feed)["offers_follow"]
        assert next(feed) == {"offers": None}
        step(links[0], "next")
        assert next(feed)["frames"]


def test_others_wait_for_all_urgent_work_but_not_for_ever(monkeypatch):
    async def run():
        first = priority.Priority()
        monkeypatch.setattr(priority, "_LONGEST_WAIT_SECONDS", 60)
        with first.urgent():
            with first.urgent():
                other = asyncio.create_task(first.give_way())
            assert not (await asyncio.wait([other], timeout=0.01))[0]
        await asyncio.wait_for(other, 30)
        monkeypatch.setattr(priority, "_LONGEST_WAIT_SECONDS", 0)
        with first.urgent():
            await asyncio.wait_for(first.give_way(), 30)

    asyncio.run(run())


def test_the_awaited_seat_is_the_one_that_must_act_or_answer(play, dbu):
    dbu("seat Sam Okra")
    dbu("seat Kim Daikon")
    with closing(Table.at(Path("fight.dbu"))) as table:
        awaited = priority.AwaitedSeats(table)
        assert not awaited.names()
        play("start --order Okra,Daikon")
        assert awaited.names() == {"Sam"}
        play("attack Okra Daikon")
        assert awaited.names() == {"Kim"}
