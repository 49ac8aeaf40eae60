"""Tell a seat what it lost to a takeback that the ARC allowed, and whether it can do that again."""

from collections.abc import Iterator
from typing import NamedTuple

from cli.table import approvals, holding, takebacks
from cli.table.known_state import KnownState
from cli.table.requests import Play
from eventsrc.commands import Answer, EditCharacter
from eventsrc.commands.extras import Call
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed, Refused
from eventsrc.log.earlier_answers import gives_faces
from eventsrc.log.entries import HeadMove, Remark, Step
from eventsrc.log.own_acts import is_by
from eventsrc.names import listed
from projections.history import late_reactions
from projections.history.between import lost_reactions, lost_steps, steps_between

_MOST_NAMED = 3  # The notice has to fit on a phone.


class _Loss(NamedTuple):
    step: Step
    reaction: Call | None = None  # With one, `step` is the step that held it.

    @property
    def is_edit(self) -> bool:
        return not self.reaction and isinstance(self.step.command, EditCharacter)

    @property
    def is_changed_answer(self) -> bool:
        """An answer that was changed late is one act, and is named as the reaction."""
        said = self.step.command
        return isinstance(said, Answer) and self.reaction == Call(said.who, said.option)


def notice(fight: Encounter, known: KnownState, allowed: Remark) -> str:
    """Empty unless `allowed` granted a takeback that undid something which is still undone."""
    request, seat = fight.entry(allowed.about), known.seat.name
    if not isinstance(request, Remark) or request.edit or request.reaction:
        return ""
    move = fight.entry(allowed.number + 1)
    if not isinstance(move, HeadMove):
        return ""
    lost = list(_losses(fight, known, move.origin, move.head))
    if is_by(request, seat):  # They asked for the rest, but a takeback is never about an edit.
        lost = [it for it in lost if it.is_edit]
    if not lost or _has_played_since(fight, seat, move.number):
        return ""
    still = list(_losses(fight, known, move.origin, fight.head))
    if not (lost := [it for it in lost if it in still]):
        return ""
    # Typed faces are part of the act that asked for them.
    lost = [it for it in lost if it.reaction or not gives_faces(it.step)] or lost
    whose = "Your" if is_by(request, seat) else f"{request.seat}'s"
    return f"{whose} takeback also undid {_told(fight, known, lost)}"


def _told(fight: Encounter, known: KnownState, lost: list[_Loss]) -> str:
    titles = list(dict.fromkeys(_title(known, it) for it in lost))
    more = len(titles) - _MOST_NAMED
    text = listed([*titles[:_MOST_NAMED], f"{more} more"] if more > 0 else titles) + "."
    if not all(it.is_edit for it in lost):
        text += f" What {'they' if lost[1:] else 'it'} cost is given back."
    again = next((it for it in lost if _can_repeat(fight, known, it)), None)
    if again and lost[1:]:
        return f"{text} You can start again with {_title(known, again)}."
    if again:
        return f"{text} You can {'ask for' if again.is_edit else 'do'} it again."
    return text


def _losses(fight: Encounter, known: KnownState, origin: int, head: int) -> Iterator[_Loss]:
    """The seat's acts that are in play at `origin` but not at `head`, in the order played."""
    steps, kept = steps_between(fight, origin, head)
    gone = {it.number for it in lost_steps(steps, kept)}
    late = [_Loss(*it) for it in lost_reactions(steps, kept) if it[1].who in known.seat.characters]
    for step in steps:
        held = [it for it in late if it.step is step]
        changed = any(it.is_changed_answer for it in held)
        if step.number in gone and not changed and _is_own(fight, step, known.seat.name):
            yield _Loss(step)
        yield from held


def _is_own(fight: Encounter, step: Step, seat: str) -> bool:
    """An accepted edit is the ARC's step, written directly after the answer to the request."""
    if not isinstance(step.command, EditCharacter):
        return is_by(step, seat)
    answer = fight.entry(step.first_number - 1)
    if not (isinstance(answer, Remark) and answer.kind == "allow"):
        return False
    return is_by(fight.entry(answer.about), seat)


def _has_played_since(fight: Encounter, seat: str, entry: int) -> bool:
    for it in fight.entries(after=entry):
        if isinstance(it, Remark) and it.kind == "amendment" and is_by(it, seat):
            return True
        if not isinstance(it, Step) or it.amendment:
            continue
        if _is_own(fight, it, seat) and not fight.is_repeated(it):
            return True
    return False


def _title(known: KnownState, loss: _Loss) -> str:
    """Name only what the seat itself sent, since what came of that may be a secret."""
    if call := loss.reaction:
        title = late_reactions.named(call)
    elif isinstance(edit := loss.step.command, EditCharacter):
        title = f"your edit of {edit.who}"
    else:
        title = f'"{takebacks.sent(loss.step)}"'
    return known.secrets.masked(title)


def _can_repeat(fight: Encounter, known: KnownState, loss: _Loss) -> bool:
    """Consult only what the seat could find out itself: its late reactions, or a preview."""
    from cli.table import permissions, previews  # Imported late for a faster start.

    if loss.is_edit:
        return True
    if loss.reaction or isinstance(loss.step.command, Answer):
        action = fight.action(loss.step.number)[0]
        if action.first_number != fight.latest_action()[0].first_number:
            return False
    if loss.reaction and _is_offered(fight, known, loss.reaction):
        return True
    if loss.reaction and not loss.is_changed_answer:
        return False
    play = Play(loss.step.command, dry_run=True)
    try:
        holding.check_allowed(fight, known, play)
        previews.for_seat(fight, known, permissions.permitted(play, known))
    except (Refused, Malformed):
        return False
    return True


def _is_offered(fight: Encounter, known: KnownState, call: Call) -> bool:
    if holding.is_held(fight, known) or call.who not in known.state.characters:
        return False
    return any(
        it.reaction.choice == call.parts[0]
        and not (it.needs_leave and approvals.barred(fight, known.seat.name, it.reaction))
        for it in fight.late_reactions(call.who, known.seat.characters)
    )
