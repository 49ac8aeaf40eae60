"""The `find` routes: a search's hits as JSON, each with the link that opens its step."""

from cli.page.wire import Json
from cli.table.search.hits import Found, Hit
from cli.table.search.one_fight import search_fight
from cli.table.search.whole_campaign import search_campaign
from cli.table.seats import ARC, Seat
from cli.table.service import Table
from cli.web.campaign_data import link_to, title_of
from cli.web.guard import field
from cli.web.served_campaign import ServedCampaign
from eventsrc.worded import plainly

MOST_HITS = 100
_THE_CAMPAIGN = "The campaign"


def in_fight(table: Table, seat: Seat, query: Json) -> Json:
    # The players' telling is made from the whole log too, so any seat may have it read.
    with table.log(ARC) as fight:
        found = search_fight(fight, seat, field(query, "text", str), MOST_HITS)
    return _reply(found, seat, {fight.path.name: ""}, {fight.path.name: ""})


def in_campaign(served: ServedCampaign, seat: Seat, query: Json) -> Json:
    with served.service() as campaign:
        found = search_campaign(campaign, seat, field(query, "text", str), MOST_HITS)
        fights = [it for it in campaign.fights() if seat.is_arc or it.status != "prepared"]
    files = {it.file for it in found.hits} | {it.file for it in found.unread}
    named = [(it, number) for number, it in enumerate(fights, 1) if it.file in files]
    titles = {it.file: title_of(served, seat, it, number) for it, number in named}
    return _reply(found, seat, titles, {it.file: link_to(it.id) for it, _ in named})


def _reply(found: Found, seat: Seat, titles: dict[str, str], links: dict[str, str]) -> Json:
    """A file's name and what is wrong with it are the ARC's business."""

    def hit(it: Hit) -> Json:
        link = f"{links[it.file]}#{it.step}" if it.file in links else ""
        told = {"step": it.step, "kind": it.kind, "text": it.text, "link": link}
        own = {"file": it.file} if seat.is_arc else {}
        return {"title": titles.get(it.file, _THE_CAMPAIGN), **told, **own}

    unread = [
        {
            "title": titles.get(it.file, _THE_CAMPAIGN),
            "reason": plainly(it.reason) if seat.is_arc else "",
        }
        for it in found.unread
    ]
    return {"hits": list(map(hit, found.hits)), "more": found.more, "unread": unread}
