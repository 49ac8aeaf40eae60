"""A seat's requests, the ARC's answers, and pauses. All are remarks, so no undo touches them.

A request is about the fight as it stood, so it lapses when play moves on. A late reaction only
changes the latest action, so a request outlasts it if it can still be granted. An edit of a
character says only what is to change, so it waits until it is answered.
"""

from collections.abc import Callable, Sequence
from typing import Literal

from attrs import evolve

from eventsrc.commands import EditCharacter
from eventsrc.commands.extras import Reaction
from eventsrc.log import codec, remarks
from eventsrc.log.asides import is_aside
from eventsrc.log.entries import Remark, Step, Writer
from eventsrc.log.own_acts import Act, last_act
from eventsrc.log.timeline import Timeline

Kind = Literal["request", "allow", "deny", "pause", "resume"]
Wish = Reaction | EditCharacter | None  # None asks for a takeback.
Status = Literal["waiting", "allowed", "denied", "lapsed"]


def make(
    timeline: Timeline, kind: Kind, about: int, why: str, writer: Writer, wish: Wish
) -> Remark:
    remark = remarks.make(timeline, kind, about, why, writer)
    if isinstance(wish, EditCharacter):
        return codec.checked(evolve(remark, edit=wish), Remark)
    if kind == "request" and not wish and (amendment := timeline.step(about).amendment):
        made = timeline.entry(amendment)
        remark = evolve(remark, late=isinstance(made, Remark) and made.late)
    return codec.checked(evolve(remark, reaction=wish), Remark)


def since_last_play(written: Sequence[Remark], count: int) -> Sequence[Remark]:
    """Return the remarks that no step or head move has followed. `count` is the last entry."""
    start = len(written)
    while start and written[start - 1].number == count:
        start, count = start - 1, count - 1
    return written[start:]


def statuses(timeline: Timeline, applies: Callable[[Remark], bool]) -> dict[int, Status]:
    """Map the entry of each request to what has become of it.

    `applies` says whether one that a late reaction has followed can still be granted.
    """
    written = timeline.remarks()
    made = [it for it in written if it.kind == "request"]
    if not made:
        return {}
    answers = {it.about: it.kind for it in written if it.kind in ("allow", "deny")}
    fresh = {it.number for it in since_last_play(written, timeline.chain.count())}
    latest = {it.seat: it.number for it in made if not it.edit}

    def status(it: Remark) -> Status:
        if it.number in answers:
            return "allowed" if answers[it.number] == "allow" else "denied"
        if it.edit or it.number in fresh:
            return "waiting"
        kept = it.number == latest[it.seat] and not _has_moved_on(timeline, it) and applies(it)
        return "waiting" if kept else "lapsed"

    return {it.number: status(it) for it in made}


def act_to_take_back(timeline: Timeline, request: Remark) -> Act | None:
    """What a takeback is about, if that is still the last thing that its seat did."""
    act = last_act(timeline, request.seat)
    return act if act and act.step.number == request.about else None


def _has_moved_on(timeline: Timeline, request: Remark) -> bool:
    """Whether anything has followed a request but remarks and late reactions.

    One for a reaction outlasts asides too. A takeback does not, since it would undo them.
    """
    number = timeline.chain.count()
    while number > request.number:
        entry = timeline.entry(number)
        if isinstance(entry, Step) and entry.amendment:
            entry = timeline.entry(entry.amendment)
            if not (isinstance(entry, Remark) and entry.late):
                return True
        spared = request.reaction and isinstance(entry, Step) and is_aside(entry)
        if not (spared or isinstance(entry, Remark)):
            return True
        number = entry.number - 1
    return False


def is_paused(written: Sequence[Remark]) -> bool:
    kinds = (remark.kind for remark in reversed(written) if remark.kind in ("pause", "resume"))
    return next(kinds, "resume") == "pause"
