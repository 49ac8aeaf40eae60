"""What the ARC and a seat are shown of requests and takebacks."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from attrs import frozen

from cli.table import approvals, edit_views, takebacks, undone_acts
from cli.table.known_state import KnownState
from cli.table.rewinding import dice_of
from cli.table.step_titles import step_title
from eventsrc.commands import Answer
from eventsrc.commands.extras import Call
from eventsrc.encounter import Encounter
from eventsrc.events import Rolled
from eventsrc.log import requests
from eventsrc.log.earlier_answers import gives_faces
from eventsrc.log.entries import Remark, Step
from eventsrc.log.own_acts import Act, is_by
from eventsrc.log.timeline import events_of
from eventsrc.names import listed, titled
from eventsrc.worded import Worded, plainly
from projections.frames.secrets import Secrets
from projections.history import late_reactions
from projections.history.between import lost_reactions, lost_steps, steps_between
from projections.history.versions import InPlay, taken_back
from projections.wording import request_text

_ANSWER_SHOWN_FOR = 10  # Entries after the request.
_LOSS_SHOWN_FOR = 20  # Entries after the late reaction or takeback, whose own entries count too.

Kind = Literal["takeback", "reaction", "edit"]


@frozen
class Waiting:
    """A request as the ARC sees it, with every secret."""

    entry: int
    seat: str
    kind: Kind
    text: str
    why: str
    steps: tuple[str, ...]  # Those that would be undone or, for a reaction, decided again.
    dice: tuple[str, ...]  # The rolls of those steps.
    edit: edit_views.EditView | None = None


@frozen
class Inbox:
    paused: bool
    requests: tuple[Waiting, ...]


@frozen
class OwnRequest:
    entry: int
    kind: Kind
    status: requests.Status
    reason: str  # The ARC's, if they gave one.


@frozen
class Displaced:
    """Tells a seat that a late reaction or an allowed takeback undid something that it did."""

    entry: int
    text: str


def inbox(fight: Encounter) -> Inbox:
    waiting = tuple(_waiting(fight, it) for it in fight.waiting_requests())
    return Inbox(requests.is_paused(fight.remarks()), waiting)


def displaced(fight: Encounter, known: KnownState) -> Displaced | None:
    """Return the seat's latest such loss, while it is recent and has not been undone."""
    for remark in reversed(fight.remarks()):
        if fight.count - remark.number > _LOSS_SHOWN_FOR:
            break
        if remark.kind == "allow" and (text := undone_acts.notice(fight, known, remark)):
            return Displaced(remark.number, text)
        if remark.kind != "amendment" or not remark.late or is_by(remark, known.seat.name):
            continue
        steps = list(late_reactions.written_by(fight, remark))
        lost = late_reactions.displaced(fight.latest_action(remark.head), events_of(steps))
        own = [it for it in lost if it.who in known.seat.characters]
        if own and not taken_back(fight, InPlay(fight), remark):
            by = remark.seat if remark.role == "player" else "the ARC"
            text = f"A late reaction by {by} undid {_named(own)}. What it cost is given back."
            return Displaced(remark.number, known.secrets.throughout(text))
    return None


def _named(calls: list[Call]) -> str:
    return listed([f"{it.who}'s {late_reactions.title(it)}" for it in calls])


def takeback_offer(fight: Encounter, known: KnownState) -> tuple[Literal["", "now", "ask"], str]:
    """Say whether a takeback would be done at once or asked for, and what it would be about."""
    seat = known.seat.name
    if not (act := fight.last_act(seat)):
        return "", ""
    what = known.secrets.masked(takebacks.title(act))
    if not takebacks.needs_leave(fight, act.step, seat):
        return "now", what
    return ("", "") if approvals.barred(fight, seat) else ("ask", what)


def own_request(fight: Encounter, seat: str, secrets: Secrets) -> OwnRequest | None:
    """Return the seat's last request while it waits, and then until the seat plays on."""
    written = fight.remarks()
    own = [it for it in written if it.kind == "request" and is_by(it, seat)]
    if not own:
        return None
    answers = {it.about: it for it in written if it.kind in ("allow", "deny")}
    # An edit may be answered long after it was asked for, and after later requests.
    request = max(own, key=lambda it: (answers.get(it.number) or it).number)
    answer = answers.get(request.number)
    status = fight.request_statuses()[request.number]
    if status != "waiting" and _is_old(fight, request, answer):
        return None
    reason = secrets.masked(answer.text) if answer else ""
    # The length of a campaign's own log would tell a player what the ARC is preparing.
    number = own.index(request) + 1 if fight.is_campaign else request.number
    return OwnRequest(number, _kind(request), status, reason)


def _is_old(fight: Encounter, request: Remark, answer: Remark | None) -> bool:
    if fight.is_campaign:
        return False
    since = answer.number if request.edit and answer else request.number
    return fight.count - since > _ANSWER_SHOWN_FOR or any(
        isinstance(it, Step) and not it.amendment and is_by(it, request.seat)
        for it in fight.entries(after=since)
    )


def _kind(request: Remark) -> Kind:
    return "edit" if request.edit else "reaction" if request.reaction else "takeback"


def _waiting(fight: Encounter, request: Remark) -> Waiting:
    text = request_text(request)
    if request.edit:
        view = edit_views.of(fight, request)
        return Waiting(request.number, request.seat, "edit", text, request.text, (), (), view)
    kept: list[Step] = []
    amendments: list[str] = []
    if request.reaction:
        steps = fight.latest_action()
        lost = late_reactions.displaced(steps, list(fight.try_reaction(request.reaction).now))
        if others := [it for it in lost if it.who != request.reaction.who]:
            text = _extended(text, f". It would undo {_named(others)}")
    else:
        act = fight.act_to_take_back(request)
        steps, kept = steps_between(fight, fight.head, act.destination)
        text = _takeback_text(fight, request, act, steps, kept)
        amendments = [
            f"The ARC's amendment of step {it.about_number}" for it in act.amendments if it.how
        ]
    rolled, stay = ([roll for step in it for roll in dice_of(step)] for it in (steps, kept))
    return Waiting(
        request.number,
        request.seat,
        _kind(request),
        text,
        request.text,
        (*_at_stake(fight, steps, kept), *amendments),
        tuple(_without(rolled, stay)),
    )


def _takeback_text(
    fight: Encounter, request: Remark, act: Act, steps: list[Step], kept: list[Step]
) -> str:
    text = request_text(request)
    if act.reaction:
        text = _extended(text, f": {_named([act.reaction])}")
    elif calls := _answered_reaction(fight, act.step, request.seat):
        text = f"{request.seat} asks to take back the answer to a late reaction: {_named(calls)}"
    lost = Counter(call for _, call in lost_reactions(steps, kept))
    if others := [call for call in lost if lost[call] > (call == act.reaction)]:
        text = _extended(text, f". It would also undo {_named(others)}")
    if again := list(dict.fromkeys(_typed_again(fight, steps, kept))):
        text = _extended(text, f". The faces of {listed(again)} would be typed again")
    return text


def _extended(text: str, more: str) -> str:
    return Worded(text + more, plain=plainly(text) + more)


def _typed_again(fight: Encounter, steps: list[Step], kept: list[Step]) -> Iterator[str]:
    """Name the table's rolls that a takeback forgets. Unlike the engine's, they may then differ."""
    stay = {it.key for it in events_of(kept) if isinstance(it, Rolled)}
    # Faces that came with the action's earlier version will be used again.
    action = fight.latest_action(kept[-1].number) if kept else []
    given = {it[:2] for step in action for it in step.extras.rolls}
    numbers = {it.first_number for it in kept}
    # While its action stays in play, an answer that was repeated will be repeated again.
    staying = takewhile(lambda it: isinstance(it.command, Answer), steps)
    repeated = {it.number for it in staying if fight.is_repeated(it)}
    for step in (it for it in steps if it.number not in repeated):
        rolls = [it for it in step.events if isinstance(it, Rolled)]
        for roll in rolls:
            forgotten = roll.key not in stay and roll.key[1:3] not in given
            if forgotten and any(die.origin == "table" for die in roll.dice):
                yield f"{roll.key.roller}'s {roll.title}"
        unfinished = step is steps[-1] and gives_faces(step) and not rolls
        if unfinished and step.first_number not in numbers and (asked := fight.state_at().question):
            yield f"{asked.who}'s {titled(asked.about)}"


def _answered_reaction(fight: Encounter, step: Step, seat: str) -> list[Call]:
    """The seat's late reaction that stopped at the question which this step answers, if any."""
    if not isinstance(step.command, Answer):
        return []
    asking = fight.step(step.parent)
    made = fight.entry(asking.amendment) if asking.undo_to else None
    if not (isinstance(made, Remark) and made.late and is_by(made, seat)):
        return []
    return list(filter(None, [late_reactions.added_by(fight, made)]))


def _at_stake(fight: Encounter, steps: list[Step], kept: list[Step]) -> Iterator[str]:
    """Tell the steps and their late reactions, but for those that `kept` has a version of."""
    late = list(lost_reactions(steps, kept))
    lost = {it.number for it in lost_steps(steps, kept)}
    for step in steps:
        if step.number in lost:
            yield f"{step.first_number}. {step_title(step)}"
        for call in (call for it, call in late if it is step):
            # The story tells a late reaction under its action, whichever answer holds it.
            yield f"{fight.action(step.number)[0].first_number}. {late_reactions.told(call)}"


def _without(rolls: list[str], others: list[str]) -> Iterator[str]:
    left = Counter(others)
    for roll in rolls:
        left[roll] -= 1
        if left[roll] < 0:
            yield roll
