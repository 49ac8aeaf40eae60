"""Check what steps say about the amendments that wrote them."""

from collections.abc import Sequence
from itertools import takewhile

from eventsrc.commands import Answer
from eventsrc.engine.decision import Submission
from eventsrc.engine.untouched import same_request
from eventsrc.events import QuestionAsked, Rolled
from eventsrc.log.asides import is_aside
from eventsrc.log.chain import Chain
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from eventsrc.log.timeline import Timeline, events_of
from eventsrc.log.units import units


def check_place(chain: Chain, last: Entry | None, entry: Entry) -> None:
    """An amendment is its remark, and then an unbroken run of steps or else one head move."""
    opened = last.number if isinstance(last, Remark) and last.kind == "amendment" else 0
    if isinstance(entry, HeadMove) and entry.kind == "amend":
        sound = bool(opened)
    elif not isinstance(entry, Step):
        sound = True
    elif not entry.amendment:
        sound = not (entry.copy_of or entry.known_as or entry.undo_to)
    elif isinstance(last, Step) and not last.undo_to:
        sound = (entry.amendment, entry.parent) == (last.amendment, last.number)
    else:
        sound = entry.amendment == opened
    if not sound:
        raise chain.damaged(f"entry {entry.number} claims an amendment that did not write it")


def _ends_asking(step: Step) -> bool:
    return any(isinstance(event, QuestionAsked) for event in step.events[-1:])


class Replaced:
    """The steps that one amendment replaced, found from the log's shape and not from its copies."""

    def __init__(self, timeline: Timeline, first: Step) -> None:
        """`first` is the amendment's first step, which has passed `check_place`."""
        self._damaged = timeline.chain.damaged
        remark = timeline.entry(first.amendment)
        assert isinstance(remark, Remark)
        self.remark = remark
        steps = list(
            takewhile(lambda it: it.number > first.parent, timeline.back_from(remark.head))
        )
        steps.reverse()
        base = steps[0].parent if steps else remark.head
        if base != first.parent or any(isinstance(it.command, Answer) for it in steps[:1]):
            raise self._damaged(f"entry {first.number} branches from a step that was not in play")
        self.reserved = frozenset(it.key.by_id for it in events_of(steps) if isinstance(it, Rolled))
        self._steps = {step.number: step for step in steps}
        self._units = {unit[0].number: unit for unit in units(steps)}
        self._latest = 0  # The original of the last command that was checked.
        # An insertion names the command before the branch, and any other change names the first
        # command that it replaced.
        named = [
            *timeline.unit(first.parent),
            *(units(steps)[0] if steps and first.copy_of else ()),
        ]
        if remark.about not in (step.number for step in named):
            raise self._damaged(f"entry {first.number} is not where its amendment says")

    def original(self, step: Step) -> Step | None:
        return self._steps.get(step.copy_of)

    def unit(self, command: Step) -> Sequence[Step]:
        """Return the original command that this one is a copy of, with its answers."""
        return self._units.get(command.copy_of, ())

    def check(self, unit: Sequence[Step]) -> None:
        """Check one command of the amendment with its answers. Call it for each, in order."""
        first, originals = unit[0], {step.number for step in self.unit(unit[0])}
        if first.copy_of:
            sound = bool(originals) and first.copy_of > self._latest
        else:
            sound = first.number == self.remark.number + 1
        self._latest = first.copy_of
        copied = [step.copy_of for step in unit if step.copy_of]
        if not sound or len(originals.intersection(copied)) != len(copied):
            raise self._damaged(f"entry {first.number} is no copy of a step that was amended")
        for step in unit:
            if step.undo_to not in (0, self.remark.head) or (step.copy_of and not step.known_as):
                raise self._damaged(f"entry {step.number} misstates what its amendment replaced")
        late = {call for step in unit for call in step.extras.late}
        earlier = {call for step in self.unit(first) for call in step.extras.late}
        if self.remark.late and first.number == self.remark.number + 1:
            # A salvaged log may end before the answer that holds the reaction.
            cut_short = not unit[-1].undo_to and _ends_asking(unit[-1])
            sound = bool(late) or cut_short
        else:
            sound = not late - earlier and (is_aside(first) or not self.remark.late)
        if not sound:
            raise self._damaged(f"entry {first.number} misstates whether a reaction was late")

    def is_kept(self, unit: Sequence[Step]) -> bool:
        """Whether these steps repeat their originals exactly, under the same revisions.

        A salvaged log may end in the middle of an amendment, so answers may be missing.
        """
        originals = self.unit(unit[0])
        return len(unit) <= len(originals) and all(
            (step.copy_of, step.revision, step.events) == (was.number, was.revision, was.events)
            and same_request(Submission.of(step), was)
            for step, was in zip(unit, originals, strict=False)
        )
