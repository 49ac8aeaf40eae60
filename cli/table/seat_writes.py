"""Carry out what a player or a spectator submits, within what their seat may do and know."""

from attrs import evolve

from cli.table import approvals, holding, permissions, previews, saving, takebacks
from cli.table.carrying_out import carry_out
from cli.table.known_state import KnownState
from cli.table.outcomes import Accepted, Asked, Stepped
from cli.table.requests import Play, React, Request, SaveCharacter, Takeback
from eventsrc.commands import Hide, Search, Sense
from eventsrc.commands.extras import Proposal
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, Refused
from eventsrc.log.own_acts import MOST_STEPS_BACK


def write(fight: Encounter, known: KnownState, request: Request) -> Accepted | Asked:
    permissions.check_kind(known.seat, request)
    if isinstance(request, SaveCharacter):  # It changes nothing yet, so a held seat may ask too.
        return saving.ask(fight, known, request)
    holding.check_allowed(fight, known, request)
    if isinstance(request, Takeback):
        return _take_back(fight, known.seat.name, request.why)
    if isinstance(request, React):
        return _react(fight, known, permissions.permitted_late(request, known))
    assert isinstance(request, Play)
    return _play(fight, known, permissions.permitted(request, known))


def _play(fight: Encounter, known: KnownState, play: Play) -> Accepted:
    try:
        # These find their own targets, so being allowed could tell of a hidden one.
        if isinstance(play.command, Hide | Search | Sense):
            fight.trials(known.supposed)(Proposal(play.command))
        done = carry_out(fight, evolve(play, command=known.in_truth(play.command)))
        assert isinstance(done, Stepped)
        permissions.check_outcome(known, done.step)
    except (Refused, Malformed) as error:
        raise previews.refusal_for(fight, known, play, error) from None
    return Accepted(fight.count)


def _react(fight: Encounter, known: KnownState, late: React) -> Accepted | Asked:
    try:
        if not fight.needs_leave(late.reaction, known.seat.characters):
            carry_out(fight, late)
            return Accepted(fight.count)
    except (Refused, Malformed) as error:
        raise previews.late_refusal(known, late, error) from None
    action, why = fight.latest_action()[0].number, late.reaction.extras.why
    return approvals.ask(fight, known.seat.name, action, why, late.reaction)


def _take_back(fight: Encounter, seat: str, why: str) -> Accepted | Asked:
    if not (act := fight.last_act(seat)):
        raise Refused(f"None of the last {MOST_STEPS_BACK} steps is yours to take back.")
    if takebacks.needs_leave(fight, act.step, seat):
        return approvals.ask(fight, seat, act.step.number, why)
    return Accepted(fight.undo_to(act.destination, why=why).number)
