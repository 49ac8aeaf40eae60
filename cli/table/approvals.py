"""Requests that need the ARC's leave: making one, and finding the one that the ARC answers."""

from attrs import evolve

from cli.table.outcomes import Asked
from eventsrc import names
from eventsrc.commands.extras import Reaction
from eventsrc.encounter import Encounter
from eventsrc.errors import Refused
from eventsrc.log import requests
from eventsrc.log.entries import Remark
from eventsrc.log.own_acts import is_by
from eventsrc.worded import Worded

MOST_IN_A_ROW = 3  # How many requests one seat may make with no play in between.
_CLOSED = {
    "allowed": "was already allowed",
    "denied": "was already denied",
    "lapsed": "has lapsed, because play moved on",
}


def ask(
    fight: Encounter, seat: str, about: int, why: str, reaction: Reaction | None = None
) -> Asked:
    """Store a request. Asking again for what is already waiting writes nothing."""
    for earlier in fight.waiting_requests():
        if is_by(earlier, seat) and not earlier.edit:
            if _gist(earlier.reaction) == _gist(reaction):
                return Asked(earlier.number)
            raise Refused("Your last request is still waiting for the ARC.")
    if reason := barred(fight, seat, reaction):
        raise Refused(reason)
    return Asked(fight.record("request", about, why, reaction).number)


def barred(fight: Encounter, seat: str, reaction: Reaction | None = None) -> str:
    """Why the seat may not ask for this again until play moves on, or an empty string."""
    recent = requests.since_last_play(fight.remarks(), fight.count)
    denied = {it.about for it in recent if it.kind == "deny"}
    own = [it for it in recent if it.kind == "request" and is_by(it, seat) and not it.edit]
    closed = [it for it in own if it.number in denied]
    if any(_gist(it.reaction) == _gist(reaction) for it in closed):
        return "The ARC has denied that. If you disagree, dispute the step."
    if len(closed) >= MOST_IN_A_ROW:
        return f"A seat can ask {MOST_IN_A_ROW} times between two steps. Speak to the ARC."
    return ""


def find(fight: Encounter, which: str) -> Remark:
    """Find a waiting request by its entry or its seat, or else the only one."""
    written = fight.remarks()
    status = fight.request_statuses()
    made = [it for it in written if it.kind == "request"]
    if which:
        numbered = [it for it in made if str(it.number) == which]
        made = numbered or [it for it in made if names.folded(it.seat) == names.folded(which)]
    waiting = [it for it in made if status[it.number] == "waiting"]
    if len(waiting) == 1:
        return waiting[0]
    if waiting:
        choices = names.listed([f"{it.number} ({it.seat})" for it in waiting], "or")
        raise Refused(f"More than one request is waiting. Name its entry or its seat: {choices}.")
    if made:
        last = made[-1]
        raise Refused(
            Worded(
                f"{last.seat}'s request, entry {last.number}, {_CLOSED[status[last.number]]}.",
                plain=f"{last.seat}'s request {_CLOSED[status[last.number]]}.",
            )
        )
    raise Refused(f"No request matches '{which[:80]}'." if which else "No request is waiting.")


def _gist(reaction: Reaction | None) -> Reaction | None:
    """Drop the wording, which does not make a request a different one."""
    return reaction and evolve(reaction, line="", extras=evolve(reaction.extras, why=""))
