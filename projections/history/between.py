"""What lies between two places in the tree of steps."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from eventsrc.commands import Answer
from eventsrc.commands.extras import Call
from eventsrc.encounter import Encounter
from eventsrc.log.earlier_answers import gives_faces
from eventsrc.log.entries import HeadMove, Remark, Step


class Divergence(NamedTuple):
    """The steps between each end and where their timelines meet, in the order played."""

    left: list[Step]
    reached: list[Step]


def steps_between(fight: Encounter, origin: int, target: int) -> Divergence:
    left: list[Step] = []
    reached: list[Step] = []
    from_origin, from_target = fight.steps_back(origin), fight.steps_back(target)
    while origin != target:
        if origin > target:
            left.append(next(from_origin))
            origin = left[-1].parent
        else:
            reached.append(next(from_target))
            target = reached[-1].parent
    return Divergence(left[::-1], reached[::-1])


def lost_steps(steps: list[Step], kept: list[Step]) -> Iterator[Step]:
    """The steps that `kept` has no version of."""
    now, then = ({it.first_number for it in side} for side in (steps, kept))
    # An answer that was repeated after a new question has a new number, but it would stay.
    back = [it.command for it in kept if it.first_number not in now]
    for step in (it for it in steps if it.first_number not in then):
        if isinstance(step.command, Answer) and step.command in back:
            back.remove(step.command)
        else:
            yield step


def lost_reactions(steps: list[Step], kept: list[Step]) -> Iterator[tuple[Step, Call]]:
    """The late reactions that `kept` does not hold, each with its step."""
    stay = Counter((it.first_number, call) for it in kept for call in it.extras.late)
    for step in steps:
        for call in step.extras.late:
            stay[step.first_number, call] -= 1
            if stay[step.first_number, call] < 0:
                yield step, call


def before_its_dice(fight: Encounter, step: Step) -> Step:
    """Go back past typed faces and repeated answers, as far as an amendment's last step."""
    while not step.amendment and (gives_faces(step) or fight.is_repeated(step)):
        step = fight.step(step.parent)
    return step


def amendment_noun(amendment: Remark) -> str:
    return "late reaction" if amendment.late else "amendment"


def amendment_moved(fight: Encounter, move: HeadMove) -> Remark | None:
    """The amendment that an undo took back or a redo brought back, if it did just that."""
    below = fight.entry(move.below) if move.below else None
    if move.kind == "redo" and isinstance(below, HeadMove) and below.kind == "undo":
        return amendment_moved(fight, below)
    if move.kind != "undo":
        return None
    if isinstance(below, HeadMove) and below.kind == "amend":
        number = below.remark if below.origin == move.head else 0
    else:
        last = before_its_dice(fight, fight.step(move.origin))
        number = last.amendment if last.undo_to == move.head else 0
    found = fight.entry(number) if number else None
    return found if isinstance(found, Remark) else None
