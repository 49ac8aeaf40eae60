"""A past step's form as JSON, and the amendment that comes back from it."""

from collections.abc import Callable, Mapping

from attrs import evolve

from cli.page.wire import Json
from cli.table.entry_names import entry_in_play
from cli.table.forgotten_steps import Gap
from cli.table.inputs import Field
from cli.table.past_steps import PastAction
from cli.table.requests import Amend
from cli.table.seats import Seat
from cli.table.service import Table
from cli.table.step_titles import step_title
from cli.web import command_box
from cli.web.guard import field
from eventsrc.commands import Command
from eventsrc.commands.extras import Extras
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed
from projections.as_json import data


def form(table: Table, seat: Seat, body: Json) -> Json:
    with table.log(seat) as fight:
        action = PastAction(fight, _entry(body))
        fields = [data(it.field) | {"value": it.value, "group": it.group} for it in action.form()]
        return {"title": action.title, "fields": fields}


def options(table: Table, seat: Seat, body: Json) -> Json:
    """The forms of what could be inserted after a step."""
    with table.log(seat) as fight:
        gap = Gap(fight, _entry(body))
        who = field(body, "who", str, "") or next(iter(gap.cast), "")
        found = [
            it._asdict() | {"fields": list(map(_blank, it.fields))}
            for it in (gap.forms(who) if who else ())
        ]
        return {"cast": gap.cast, "who": who, "options": found}


def _blank(it: Field) -> Json:
    return {**data(it), "value": it.default, "group": "step"}


def _entry(body: Json) -> int:
    if not (entry := field(body, "entry", str)).isdecimal() or len(entry) > 12:
        raise Malformed("Give an entry's number, as in amend?entry=7.")
    return int(entry)


def with_values(fight: Encounter, request: Amend, values: Mapping[str, object]) -> Amend:
    if request.amendment.how == "drop":
        raise Malformed("A step that is taken out needs no values.")
    if request.amendment.how == "insert":
        option = field(dict(values), "option", str)
        own = {name: it for name, it in values.items() if name != "option"}
        new = Gap(fight, int(request.entry)).filled(option, own, _line)
        return evolve(request, amendment=evolve(request.amendment, proposal=new))
    entry, proposal = PastAction(fight, int(request.entry)).amended(values, _line)
    return evolve(request, entry=str(entry), amendment=evolve(request.amendment, proposal=proposal))


def in_the_storys_words(fight: Encounter) -> Callable[[int, str], str]:
    """Name a step by what happened in it. Its version in play is the one that people know."""

    def name(entry: int, _: str) -> str:
        if not entry:
            return "The new step"
        return f"“{step_title(fight.step(entry_in_play(fight, str(entry))))}”"

    return name


def _line(command: Command, extras: Extras) -> str:
    """A step that no one line says is stored without one."""
    try:
        line = command_box.line_of(command, extras)
    except Malformed:
        return ""
    return "" if "\n" in line else line
