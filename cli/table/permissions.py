"""What a seat other than the ARC's may submit. Whatever is not declared open is closed."""

from attrs import evolve, fields

from cli.table.outcomes import Forbidden
from cli.table.requests import MakeRemark, Play, Request
from cli.table.seats import Seat
from eventsrc.commands import Answer, Command, Next
from eventsrc.commands.base import DECLARED
from eventsrc.commands.extras import Typed
from eventsrc.encounter import Encounter
from eventsrc.engine import resolve
from eventsrc.model.battlefield import Battlefield
from eventsrc.names import listed
from projections.frames.secrets import lasting

_THE_ARCS = "Only the ARC can do that."


def permitted(seat: Seat, request: Request, fight: Encounter) -> Request:
    """With its names completed among those in sight, so that no guess finds the hidden."""
    if isinstance(request, MakeRemark) and request.kind == "dispute":
        if not (request.entry or "").isdecimal():  # Bookmarks are the ARC's own.
            raise Forbidden("Name the entry by its number.")
        return request
    if not isinstance(request, Play) or seat.role != "player":
        raise Forbidden(_THE_ARCS)
    if request.dry_run or request.extras != Typed(why=request.extras.why):
        raise Forbidden(_THE_ARCS)
    _check_fields(request.command)
    command = resolve.resolved(request.command, in_sight(seat, fight))
    if not (doers := _doers(command, fight.state_at())) or not all(map(seat.plays, doers)):
        raise Forbidden(f"This seat acts for {listed(sorted(seat.characters))} alone.")
    return evolve(request, command=command)


def in_sight(seat: Seat, fight: Encounter) -> Battlefield:
    state = fight.state_at()
    if seat.is_arc:
        return state
    # A spectator can do nothing to anyone, which is found without reading the log.
    hidden = lasting(fight, fight.head).hidden if seat.characters else state.characters
    seen = {n: who for n, who in state.characters.items() if seat.plays(n) or n not in hidden}
    return evolve(state, characters=seen)


def _check_fields(command: Command) -> None:
    if (open_fields := DECLARED[type(command)].players) is None:
        raise Forbidden(_THE_ARCS)
    for field in fields(type(command)):
        if field.name not in open_fields and getattr(command, field.name) != field.default:
            raise Forbidden(f"Only the ARC can state `{field.name.replace('_', '-')}`.")


def _doers(command: Command, state: Battlefield) -> tuple[str, ...]:
    if isinstance(command, Next):
        return state.acting
    if isinstance(command, Answer):
        return (command.who,)
    return (getattr(command, "who", ""),)
