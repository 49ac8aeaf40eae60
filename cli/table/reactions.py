"""The late reactions that a seat is offered."""

from collections.abc import Iterator

from attrs import evolve

from cli.table import approvals, costs
from cli.table.candidates.answers import title_of
from cli.table.candidates.powers import TRAIT
from cli.table.inputs import option_id
from cli.table.known_state import KnownState
from cli.table.options import Option, optional_texts
from eventsrc.commands.extras import Call, Reaction
from eventsrc.encounter import Encounter
from eventsrc.engine.resolve import character
from eventsrc.names import titled
from eventsrc.rules.movement.blockade import BLOCKADE


def reactions(fight: Encounter, known: KnownState, named: str = "") -> Iterator[Option]:
    """What the seat's characters could still do about the latest action."""
    cast = known.state.characters
    own = None if known.seat.is_arc else known.seat.characters
    for name in [character(named, known.state)] if named else cast:
        if not known.seat.plays(name):
            continue
        traits = optional_texts(known.supposed, cast[name])
        for reaction, was, now, asks in fight.late_reactions(name, own):
            if asks and approvals.barred(fight, known.seat.name, reaction):
                continue
            choice, roll = reaction.choice, reaction.argument
            title = choice if choice in traits else title_of(choice)
            title += f": {roll if choice in traits else titled(roll)}" if roll else ""
            cost = costs.late(name, was, now)
            key = option_id("react", name, choice, roll)
            about, trait = (
                traits.get(choice, ""),
                TRAIT + Call(name, choice).on(roll).trait if choice in traits else "",
            )
            option = Option(
                key, name, title, reaction, "React", about, cost, trait=trait, needs_leave=asks
            )
            option = evolve(option, reacts_to=fight.action(fight.head)[0].first_number)
            yield option
            if choice == BLOCKADE and cast[name].at:
                yield _at_a_square(option)


def _at_a_square(nearest: Option) -> Option:
    return evolve(
        nearest,
        id=option_id(BLOCKADE, nearest.who),
        title=f"{nearest.title} at a Square",
        command=Reaction(nearest.who, BLOCKADE, "SQUARE"),
        about="Choose a Square beside the one where their move began.",
        needs="square",
    )
