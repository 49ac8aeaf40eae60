"""What a seat other than the ARC's may submit. Anything not declared open is forbidden."""

from collections.abc import Iterable

from attrs import evolve, fields

from cli.table.known_state import KnownState
from cli.table.outcomes import THE_ARCS, Forbidden, not_played_by
from cli.table.requests import MakeRemark, Play, React, Request, SaveCharacter, Takeback
from cli.table.seats import Seat
from cli.table.withheld import out_of_turn
from eventsrc.commands import Always, Answer, Attack, Next, Roll
from eventsrc.commands.base import DECLARED
from eventsrc.commands.extras import Extras, as_given
from eventsrc.engine import resolve
from eventsrc.events import TurnEnded
from eventsrc.log.entries import Step
from eventsrc.log.seats import LONGEST_NAME
from eventsrc.names import folded
from eventsrc.rules.tables import techniques
from eventsrc.worded import Worded

_OWN_EXTRAS = ("why", "answers", "rolls", "traits")


def check_kind(seat: Seat, request: Request) -> None:
    """The checks that need no state: anybody may dispute, and a player may take some steps."""
    if isinstance(request, Play) and not request.dry_run:
        _check_step(seat, request)
    elif isinstance(request, React) and not request.dry_run:
        _check_extras(seat, request.reaction.extras)
    elif isinstance(request, Takeback | SaveCharacter):
        _check_extras(seat, Extras(why=request.why))
    elif not (isinstance(request, MakeRemark) and request.kind == "dispute"):
        raise Forbidden(THE_ARCS)
    elif not (request.entry or "").isdecimal():  # Bookmarks are the ARC's own.
        raise Forbidden("Name the entry by its number.")


def check_signature(seat: Seat, seated: Iterable[str]) -> None:
    """Anyone can type a name on the shared link, so it may not be the name of a seat."""
    signed = folded(" ".join(seat.name.split())[:LONGEST_NAME])
    if signed in map(folded, seated):
        raise Forbidden("That name has a seat. Dispute from its own link, or give another name.")


def permitted(play: Play, known: KnownState) -> Play:
    """Check a step, and complete its names among those that the seat can see."""
    _check_step(known.seat, play)
    if isinstance(play.command, Answer) and (question := known.state.question):
        _check_own(known.seat, [question.who])
        if question.kind == "roll":
            _check_dice(known, question.who)
    command = play.guess(play.command, known.state)
    if isinstance(command, Roll) and not command.who:  # Else it would be the ARC's own roll.
        command = evolve(command, who=known.state.turn or "")
    command = resolve.resolved(command, known.state)
    _check_own(
        known.seat,
        known.state.acting if isinstance(command, Next) else [getattr(command, "who", "")],
    )
    if isinstance(command, Always):  # The name of a character may be that of a team too.
        cast = known.truth.characters.values()
        if team := [it.name for it in cast if it.sheet.team.casefold() == command.who]:
            _check_own(known.seat, team)
    if others := getattr(command, "others", ()):
        _check_own(known.seat, others)
    if isinstance(command, Attack) and command.knockback:
        _check_knockback(known, command)
    extras = _own_extras(play.extras, known)
    ends_a_turn = isinstance(command, Next) and not play.dry_run
    if ends_a_turn and not all(map(known.seat.plays, known.truth.acting)):
        raise out_of_turn(command, list(known.truth.acting))  # A hidden character's turn.
    return evolve(play, command=command, extras=extras, guess=as_given)


def check_outcome(known: KnownState, step: Step) -> None:
    """With quick turns a maneuver can end the turn before, which must be the seat's to end."""
    if isinstance(step.command, Answer) or all(map(known.seat.plays, known.truth.acting)):
        return
    if (
        any(isinstance(event, TurnEnded) for event in step.events)
        or step.turn != known.truth.acting
    ):
        raise out_of_turn(step.command, list(known.truth.acting))


def permitted_late(react: React, known: KnownState) -> React:
    reaction = react.reaction
    _check_own(known.seat, [who := resolve.character(reaction.who, known.state)])
    return React(evolve(reaction, who=who, extras=_own_extras(reaction.extras, known)))


def _check_extras(seat: Seat, given: Extras) -> None:
    own = Extras(**{name: getattr(given, name) for name in _OWN_EXTRAS})
    if seat.role != "player" or given != own:
        raise Forbidden(THE_ARCS)


def _check_step(seat: Seat, play: Play) -> None:
    command = play.command
    _check_extras(seat, play.extras)
    if (open_fields := DECLARED[type(command)].players) is None:
        raise Forbidden(THE_ARCS)
    if isinstance(command, Attack) and command.use:  # `_check_knockback` knows the technique.
        command = evolve(command, knockback=False)
    for field in fields(type(command)):
        if field.name not in open_fields and getattr(command, field.name) != field.default:
            raise Forbidden(_not_theirs(field.name))


def _check_own(seat: Seat, doers: Iterable[str]) -> None:
    if not (doers := list(doers)) or not all(map(seat.plays, doers)):
        raise not_played_by(seat)


def _check_knockback(known: KnownState, attack: Attack) -> None:
    """Aiming a Knockback also sets `knockback`, so it is allowed if the technique has one."""
    if not techniques.find(known.state.characters[attack.who], attack.use).knockback:
        raise Forbidden(_not_theirs("knockback"))


def _check_dice(known: KnownState, who: str) -> None:
    if known.truth.characters[who].sheet.dice != "table":
        raise Forbidden(f"{who}'s dice are rolled for you, unless the ARC lets you roll your own.")


def _own_extras(given: Extras, known: KnownState) -> Extras:
    """What is declared ahead must be for the seat's own characters. Names are completed."""
    read = resolve.extras(given, known.state.characters)
    for reply in read.answers:
        if not reply.who:  # It would be taken for whoever is asked first.
            raise Forbidden(
                Worded(
                    f"Say whose answer that is: --answer WHO={reply.option}.",
                    plain="Say whose answer that is.",
                )
            )
        _check_own(known.seat, [reply.who])
    for roll in read.rolls:
        _check_own(known.seat, [roll.who])
        _check_dice(known, roll.who)
    for call in read.traits:
        _check_own(known.seat, [call.who])
    return read


def _not_theirs(field: str) -> Worded:
    return Worded(
        f"Only the ARC can state `{field.replace('_', '-')}`.",
        plain=f"Only the ARC can choose that ({field.replace('_', ' ')}).",
    )
