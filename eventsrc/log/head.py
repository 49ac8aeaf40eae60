"""Undo, redo and rewind. They only move the head, and never write inverse events."""

from collections.abc import Iterator
from itertools import islice, repeat
from typing import Literal, get_args

from eventsrc import progress
from eventsrc.commands import Answer
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import TurnStarted
from eventsrc.log.earlier_answers import is_repeated
from eventsrc.log.entries import Entry, HeadMove, Step, Writer
from eventsrc.log.timeline import Timeline, stamp
from eventsrc.names import counted
from eventsrc.worded import Worded

Stride = Literal["step", "action", "turn"]


def undo_target(timeline: Timeline, head: int, times: int, stride: Stride) -> int:
    if times < 1:
        raise Malformed("Undo takes back 1 or more.")
    if stride not in get_args(Stride):
        raise Malformed('Undo goes by "step", "action" or "turn".')
    stops = (step.number for step in _stops(timeline, head, stride))
    found = list(islice(stops, min(times, timeline.chain.count())))
    if not found:
        raise Refused("There is nothing to undo: this is where the fight begins.")
    if len(found) < times:
        raise Refused(
            f"Only {counted(len(found), stride)} can be undone.",
            way_out=WayOut("Try", "rewind 1", "Go back to the start"),
        )
    return found[-1]


def _stops(timeline: Timeline, head: int, stride: Stride) -> Iterator[Step]:
    """Yield the step that each successive undo would arrive at."""
    step = timeline.step(head)
    # An amendment that only drops the last steps writes no step, so its head move has the old head.
    last = timeline.chain.last()
    moved = timeline.chain.read(last.redo) if last.redo else None
    if isinstance(moved, HeadMove) and moved.kind == "amend":
        step = timeline.step(moved.origin)
        yield step
    for _ in progress.counted(repeat(None), step.first_number, progress.LOOKING_BACK):
        if not (undone := step).parent:
            return
        if not 0 < (earlier := undone.undo_to or undone.parent) < undone.number:
            raise timeline.chain.damaged(f"entry {undone.number} points forward")
        step = timeline.step(earlier)
        whole_action = undone.undo_to or not isinstance(undone.command, Answer)
        announces = any(isinstance(e, TurnStarted) for e in step.events) and not _acts_at_once(step)
        opens_turn = not step.parent or announces or _acts_at_once(undone)
        whole_step = stride == "step" and not is_repeated(timeline, undone)
        if {"step": whole_step, "action": whole_action, "turn": opens_turn}[stride]:
            yield step


def _acts_at_once(step: Step) -> bool:
    """Whether the step both began a turn and played its first maneuver, as quick turns allow."""
    who = "" if isinstance(step.command, Answer) else getattr(step.command, "who", "")
    return any(isinstance(it, TurnStarted) and who in it.who for it in step.events)


def turn_start(first: Step) -> int:
    """Return the entry at the start of the turn that `first` began, before any maneuver."""
    return first.parent if _acts_at_once(first) else first.number


def find_turn(timeline: Timeline, head: int, number: int | None, who: tuple[str, ...]) -> int:
    """Find the latest start on this timeline of the round, or of the character's turn.

    `who` is their present name and then their former ones, or empty for a round.
    """
    found = 0
    for step in timeline.far_back_from(head):
        if number in (None, step.round) and step.round and (not who or set(who) & set(step.turn)):
            found, number = turn_start(step), step.round
        elif found:
            break
    if not found:
        wanted = ("" if number is None else f"round {number}", f"turn of {who[0]}" if who else "")
        lacking = f"This timeline has no {', '.join(filter(None, wanted))}."
        raise Refused(lacking, way_out=WayOut("See", "log"))
    return found


def move_head(
    last: Entry, kind: Literal["undo", "rewind", "amend"], to: int, writer: Writer, why: str
) -> HeadMove:
    if to == last.head:
        raise Refused(
            Worded(f"The fight is already at entry {to}.", plain="The fight is already there.")
        )
    return HeadMove(
        **stamp(last, writer),
        head=to,
        redo=last.number + 1,
        remark=last.remark,
        kind=kind,
        origin=last.head,
        below=last.redo,
        why=why,
    )


def move_back(timeline: Timeline, writer: Writer) -> HeadMove:
    last = timeline.chain.last()
    if not last.redo:
        raise Refused(
            "There is nothing to redo.",
            way_out=WayOut("To reach an abandoned step", "rewind ENTRY"),
        )
    undone = timeline.chain.read(last.redo)
    if not isinstance(undone, HeadMove):
        raise timeline.chain.damaged(f"entry {last.redo} should be an undo or a rewind")
    return HeadMove(
        **stamp(last, writer),
        head=undone.origin,
        redo=undone.below,
        remark=last.remark,
        kind="redo",
        origin=last.head,
        below=last.redo,
    )
