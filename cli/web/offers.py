"""What a seat is offered, as JSON: options, late reactions, the ARC's tools, and sheets."""

from attrs import asdict, evolve
from attrs.filters import exclude

from cli.page import wire
from cli.page.wire import Json
from cli.table import receipts
from cli.table.choices import CLICK
from cli.table.inputs import option_id
from cli.table.options import Option
from cli.table.seats import Seat
from cli.table.service import Table
from cli.table.tools import tools as declared_tools
from cli.table.tools.campaign import campaign_tools
from cli.table.tools.form import Form
from cli.web import command_box
from eventsrc.worded import plainly
from projections.as_json import data

_AS_THEY_ARE = exclude("command", "cost", "fields")


def options(table: Table, seat: Seat, who: str = "") -> Json:
    offer = table.offer(seat, who)
    return {
        "options": list(map(_option, offer.options)),
        "unavailable": data(offer.unavailable),
        "situation": [it._asdict() for it in offer.situation],
    }


def reactions(table: Table, seat: Seat, who: str = "") -> Json:
    return {"options": list(map(_option, table.reactions(seat, who)))}


def tools(table: Table, seat: Seat, who: str = "") -> Json:
    with table.log(seat) as fight:
        found = declared_tools(state := fight.state_at(), who)
        found["map"] += campaign_tools(fight, grid=state.settings.grid)
    return {place: [_form(form, who) for form in forms] for place, forms in found.items()}


def sheet(table: Table, seat: Seat, who: str = "") -> Json:
    sheets = table.sheets(seat, who)
    found = {"seat": seat.name, **data(evolve(sheets, characters={}))}
    found |= {"characters": sheets.characters, "unveiled": wire.changes(sheets.unveiled)}
    return found | receipts.of_view(table, sheets.seen)


def requests(table: Table, seat: Seat, _: str = "") -> Json:
    inbox = table.inbox(seat)
    waiting = [data(it) | {"text": plainly(it.text)} for it in inbox.requests]
    return dict(data(inbox)) | {"requests": waiting}


def _option(option: Option) -> Json:
    """The words are for programs that send lines. The page uses the id and the fields' names."""
    shown = asdict(option, recurse=False, filter=_AS_THEY_ARE)
    found: Json = data(shown)
    fields = [data(it) | command_box.field_words(option, it) for it in option.fields]
    words = command_box.words_of(option)
    return found | {"cost": str(option.cost), "fields": fields, "words": words}


def _form(form: Form, selected: str) -> Json:
    def id_of(button: str) -> str:
        return option_id("tool", selected, form.key, button)

    plain = "key", "title", "hint", "selects", "drags", "once", "keeps"
    return {name: getattr(form, name) for name in plain} | {
        "fields": data(form.fields),
        "buttons": [{"id": id_of(it.key), "title": it.title} for it in form.buttons],
        "click": id_of(CLICK) if form.click else "",
    }
