"""The late reactions that a seat is offered."""

from collections.abc import Iterable, Iterator
from threading import Lock

from attrs import evolve

from cli.table import approvals, costs
from cli.table.candidates.answers import title_of
from cli.table.candidates.powers import TRAIT
from cli.table.inputs import option_id
from cli.table.known_state import KnownState
from cli.table.options import Option, optional_texts
from cli.table.seats import Seat
from eventsrc.amend.open_reactions import Candidates
from eventsrc.commands.extras import Call, Reaction
from eventsrc.encounter import Encounter
from eventsrc.engine.resolve import character
from eventsrc.names import titled
from eventsrc.rules.movement.blockade import BLOCKADE


class CandidatesCache:
    """Every seat asks after each step, so the first finds the candidates for all. Thread-safe."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._latest: tuple[tuple[str, frozenset[str]], Candidates] | None = None

    def of(self, fight: Encounter, cast: frozenset[str]) -> Candidates:
        with self._lock:
            # The head's receipt vouches for all that came before it, even if the file is replaced.
            if self._latest and self._latest[0] == (fight.receipt(fight.head), cast):
                return self._latest[1]
            found = fight.reaction_candidates(cast)
            self._latest = (fight.receipt((found.asides or found.steps)[-1].number), cast), found
            return found


def reactions(
    fight: Encounter, known: KnownState, named: str, seats: Iterable[Seat], cache: CandidatesCache
) -> Iterator[Option]:
    """What the seat's characters could still do about the latest action."""
    seat, cast = known.seat, known.state.characters
    names = list(filter(seat.plays, [character(named, known.state)] if named else cast))
    if not names:
        return
    if seat.is_arc:
        own, among = None, fight.reaction_candidates(names)
    else:
        own, others = seat.characters, (it.with_minions(known.truth).characters for it in seats)
        among = cache.of(fight, own.union(*others))
    for name in filter(among.reactions.get, names):
        traits = optional_texts(known.supposed, cast[name])
        for reaction, was, now, asks in fight.late_reactions(name, own, among):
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
            option = evolve(option, reacts_to=among.steps[0].first_number)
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
