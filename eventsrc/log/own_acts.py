"""The last thing that a seat did, in the order in which people did things.

The timeline does not give that order. A late reaction joins a step that was played before it, and
an amendment copies every step that follows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from eventsrc.commands.extras import Call
from eventsrc.log.asides import latest_action
from eventsrc.log.earlier_answers import gives_faces, is_repeated
from eventsrc.log.entries import Entry, Remark, Step
from eventsrc.log.timeline import Timeline

MOST_STEPS_BACK = 20


class Act(NamedTuple):
    """A step or a late reaction of a seat's, and what taking it back means."""

    step: Step  # As it was played. For a late reaction, the first step that it wrote.
    destination: int  # The head once it is taken back.
    reaction: Call | None = None
    amendments: tuple[Remark, ...] = ()  # Later ones that would go with it, oldest first.


class _Done(NamedTuple):
    step: Step
    before: int  # The step that the fight was at until then.
    amendment: Remark | None = None  # With one, `step` is the last that is left of it.


def is_by(entry: Entry, seat: str) -> bool:
    return (entry.role, entry.seat) == ("player", seat)


def last_act(timeline: Timeline, seat: str) -> Act | None:
    """Find the seat's latest step or late reaction that is recent and has not been undone."""
    head = timeline.chain.last().head
    since: tuple[Remark, ...] = ()
    for done in _newest_first(timeline, head):
        made, found = done.amendment, None
        if made and made.late:
            found = _reaction(timeline, head, done, since) if is_by(made, seat) else None
        elif _played(timeline, done, seat):
            found = _step(timeline, head, done.step, since)
            # The dice that a late reaction asked for are part of it, as the engine's would be.
            if found and (asking := _asking_reaction(timeline, done.step, seat)):
                found = _reaction(timeline, head, asking, since) or found
        if found:
            return found
        since = (made, *since) if made else since
    return None


def _played(timeline: Timeline, done: _Done, seat: str) -> bool:
    """An answer is written as an amendment if today's rules decide its command otherwise."""
    if done.amendment:
        return is_by(done.amendment, seat) and bool(done.step.undo_to)
    return is_by(done.step, seat) and not is_repeated(timeline, done.step)


def _newest_first(timeline: Timeline, head: int) -> Iterator[_Done]:
    """Yield the steps as they were first played, with the amendments in between."""
    steps = 0
    while head and steps < MOST_STEPS_BACK:
        done = _done_at(timeline, timeline.step(head))
        if done.before >= head:
            raise timeline.chain.damaged(f"entry {head} points forward")
        yield done
        head, steps = done.before, steps + (done.amendment is None)


def _done_at(timeline: Timeline, step: Step) -> _Done:
    made = timeline.entry(step.amendment) if step.amendment else None
    if not isinstance(made, Remark):
        return _Done(step, step.parent)
    if step.undo_to:
        return _Done(step, step.undo_to, made)
    # The amendment's last steps were taken back, so their originals must stay gone too.
    line = timeline.back_from(step.number)
    kept = next(it for it in line if it.copy_of or it.amendment != made.number)
    return _Done(step, kept.copy_of if kept.amendment == made.number else kept.number, made)


def _reaction(timeline: Timeline, head: int, done: _Done, since: tuple[Remark, ...]) -> Act | None:
    """Whatever came later was built on a late reaction, so it all goes."""
    was, now = (latest_action(timeline, it)[0] for it in (done.before, done.step.number))
    first = now[0]
    added = Counter(_declared(now)) - Counter(_declared(was))
    if not added and done.step.undo_to:  # One that is made again adds nothing new.
        added = Counter(_declared(now)[-1:])
    if not (added and _version(timeline, head, first)):
        return None
    return Act(first, done.before, next(reversed(added)), since)


def _step(timeline: Timeline, head: int, step: Step, since: tuple[Remark, ...]) -> Act | None:
    if not since:
        return Act(step, step.parent)
    if version := _version(timeline, head, step):
        return Act(step, version.parent)
    dropped = any(it.how == "drop" and it.about_number == step.first_number for it in since)
    if dropped or not _version(timeline, head, timeline.unit(step.number)[0]):
        return None
    # An answer that was pushed out, or is to be repeated after a new question, has no version.
    return Act(step, step.parent, amendments=since)


def _asking_reaction(timeline: Timeline, step: Step, seat: str) -> _Done | None:
    """The seat's late reaction that nothing but dice has followed, up to this step."""
    while not step.amendment and (gives_faces(step) or is_repeated(timeline, step)):
        step = timeline.step(step.parent)
    done = _done_at(timeline, step)
    made = done.amendment
    return done if made and made.late and is_by(made, seat) else None


def _version(timeline: Timeline, head: int, step: Step) -> Step | None:
    recent = islice(timeline.back_from(head), MOST_STEPS_BACK)
    return next((it for it in recent if it.first_number == step.first_number), None)


def _declared(steps: Sequence[Step]) -> list[Call]:
    return [call for step in steps for call in step.extras.late]
