"""What a campaign adds to the routes: new fights, and keeping each write to its own fight."""

from starlette.responses import RedirectResponse, Response

from cli.importing import new_fight as importing
from cli.page.wire import Json
from cli.table.campaign import reading
from cli.table.outcomes import Stale
from cli.table.seats import ARC, Seat
from cli.web import offers, replies, uploads
from cli.web.caller import Caller
from cli.web.campaign_data import link_to
from cli.web.guard import field, texts
from cli.web.served_campaign import ServedCampaign
from cli.web.served_fight import ServedFight
from projections.as_json import data

OFFERS = {"options": offers.options, "reactions": offers.reactions, "sheet": offers.sheet}
_NO_FIGHT = "No fight is in play."
_NO_TAKEBACK: Json = {"takeback": "", "takeback_of": ""}
_OWN_SHEETS = ("seat", "characters", "pages", "purses", "request")


def new_fight(served: ServedCampaign, body: Json) -> Json | Response:
    given = uploads.example(body), uploads.dropped(body), field(body, "size", str, "")
    title, without = field(body, "title", str, ""), texts({"without": []} | body, "without")
    with served.service() as campaign:
        try:
            fight, lines = importing.begin_in(
                campaign, *given, uploads.options(body), title=title, without=without
            )
        except importing.SizeNeeded as asked:
            return uploads.ask_size(asked)
    return {"link": link_to(fight), "lines": lines}


def open_fight(served: ServedCampaign, body: Json) -> Json:
    with served.service() as campaign:
        return {"link": link_to(campaign.open_to_players(field(body, "fight", str)).id)}


def drop_fight(served: ServedCampaign, body: Json) -> Json:
    with served.service() as campaign:
        file = campaign.drop(field(body, "fight", str)).file
    return {"lines": [f"{file} is struck from the list of fights. Undo brings it back."]}


def import_files(served: ServedCampaign, body: Json) -> Json | Response:
    return uploads.import_into(served.table, body)


def check_write(caller: Caller, place: str, route: str, body: Json) -> None:
    """Refuse a write that was meant for another log than the one that it has come to."""
    writes = (
        "command",
        "amend",
        "dispute",
        "import",
        "house-rules",
        "what-if/show",
        "what-if/take-down",
    )
    if not (campaign := caller.campaign) or route not in writes:
        return
    if meant := field(body, "fight", str, ""):
        with caller.served.table.log(ARC) as log:
            moved = meant != log.receipt(1)
    else:
        moved = not place and campaign.last_read.get(caller.token, caller.fight) != caller.fight
    over = caller.fight != campaign.playing and route == "command" and not caller.seat.is_arc
    if moved or (over and caller.fight):
        raise Stale("Nothing was done: that fight is not in play. Look at the table as it is now.")


def in_a_fight(caller: Caller, seat: Seat, route: str, who: str) -> Json:
    """One of `OFFERS` for a player, who has no free play once a campaign's fight has ended."""
    table = caller.served.table
    with table.log(ARC) as log:  # The campaign may not have caught up with the end yet.
        over = reading.ending(log) is not None
    if route != "sheet":
        return {"options": []} if over else OFFERS[route](table, seat, who)
    at_home = None if seat.characters else caller.owner.current_seat(caller.token)
    absent = at_home.characters if at_home else ()
    sheet = offers.sheet(table, seat, who) | {"over": over, "absent": sorted(absent)}
    if caller.campaign and not sheet["request"]:
        earlier = caller.campaign.request_of(seat, None)
        sheet["request"] = data(earlier) if earlier and earlier.status == "waiting" else None
    return sheet | _NO_TAKEBACK if over else sheet


def between_fights(campaign: ServedFight, seat: Seat, route: str) -> Json | Response:
    """Nothing here tells of the campaign's own log, which grows as the ARC prepares."""
    if not route:
        return RedirectResponse("./campaign/", headers=replies.HEADERS)
    if route in ("options", "reactions"):
        return {"options": []}
    if route != "sheet":
        raise Stale(_NO_FIGHT)
    own = offers.sheet(campaign.table, seat)
    idle: Json = {"seen": 0, "acting": [], "question": None, "unveiled": {}, "held": False}
    return {name: own[name] for name in _OWN_SHEETS} | idle | _NO_TAKEBACK
