"""Change a past step, and store all that follows from it as a new branch."""

from collections.abc import Mapping
from typing import Literal

from attrs import evolve, frozen

from eventsrc.amend.later_steps import Action, LaterSteps, Proposal, Remedy
from eventsrc.commands import Answer
from eventsrc.engine.decision import Referee, Said, hear
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Rolled
from eventsrc.log import codec, head, remarks
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Timeline, events_of, stamp
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.tags import TAGS


@frozen
class Amendment:
    entry: int
    how: Literal["replace", "insert", "drop"]
    proposal: Proposal | None = None
    why: str = ""


@frozen
class Amended:
    remark: int  # The entry that records the amendment.
    target: int  # The amended step: the entry named, or by now its copy.
    old_head: int
    before: Battlefield
    after: Battlefield
    steps: tuple[Step, ...]
    unasked: tuple[Said, ...]  # Answers to questions that no longer come up.
    left_out: tuple[Said, ...]  # Commands that were skipped, or came after a stop.


def amend(
    timeline: Timeline,
    referee: Referee,
    author: str,
    amendment: Amendment,
    remedies: Mapping[int, Remedy],
) -> Amended:
    """The caller holds the transaction."""
    old_head = timeline.chain.last().head
    later, target = _from_its_command_on(timeline, old_head, amendment.entry)
    base, actions = _changed(timeline, later, target, amendment)
    reserved = frozenset(event.key for event in events_of(later) if isinstance(event, Rolled))
    again = LaterSteps(referee, timeline.load(base)[0], reserved)
    again.play(actions, remedies)
    if not again.decisions and base == old_head:
        raise Refused("That amendment would leave everything as it is.")
    remark = remarks.append(timeline, "amendment", target.number, _summary(amendment), author)
    steps = _store(timeline, again, base, old_head, author)
    if not steps:
        timeline.chain.append(head.move_head(timeline, "amend", base, author, amendment.why))
    return Amended(
        remark.number,
        target.number,
        old_head,
        timeline.load(old_head)[0],
        again.state,
        tuple(steps),
        tuple(said for decision in again.decisions for said in decision.unasked),
        tuple(again.left_out),
    )


def _from_its_command_on(timeline: Timeline, last: int, entry: int) -> tuple[list[Step], Step]:
    """The steps to decide again, and the one of them that is the entry, or by now its copy."""
    if not isinstance(timeline.entry(entry), Step):
        raise Refused(f"Entry {entry} is no step, and only a step can be amended. See: dbu log")
    later: list[Step] = []
    target = None
    for step in timeline.back_from(last):
        later.append(step)
        if not target and entry in timeline.lineage(step):
            target = step
        if target and not isinstance(step.command, Answer):
            return later[::-1], target
    raise Refused(f"Entry {entry} is on an abandoned branch. Go there first: dbu rewind {entry}")


def _changed(
    timeline: Timeline, later: list[Step], target: Step, amendment: Amendment
) -> tuple[int, list[Action]]:
    """The step that the new branch grows from, and what is played from there."""
    first, *rest = Action.each_of(later)
    index, proposal = later.index(target), amendment.proposal
    if (proposal is None) != (amendment.how == "drop"):
        raise Malformed("An amendment gives a command, or else drops the entry.")
    if proposal and amendment.how == "insert":
        base = first.said[-1].original
        if isinstance(proposal.command, Answer):
            raise Malformed("An answer cannot be inserted. Amend the answer that was given.")
        new = hear(*proposal, timeline.load(base)[0])
        return base, [Action((new,), is_new=True), *rest]
    if not target.parent:
        raise Refused(
            "Entry 1 is the scenario. Correct it by inserting a step after it, like: "
            "dbu amend 1 --after -- set Wall hardness 1"
        )
    if proposal:
        replaced = first.replaced(index, proposal, timeline.load(target.parent)[0])
        return later[0].parent, [replaced, *rest]
    if index:
        without = first.said[:index] + first.said[index + 1 :]
        return later[0].parent, [evolve(first, said=without, is_new=True), *rest]
    return later[0].parent, rest


def _store(
    timeline: Timeline, again: LaterSteps, base: int, old_head: int, author: str
) -> list[Step]:
    state, folded = timeline.load(base)
    last = timeline.chain.last()
    parts = [
        (said, events, decision.warnings * (said is decision.parts[-1][0]))
        for decision in again.decisions
        for said, events in decision.parts
    ]
    steps: list[Step] = []
    for said, events, warnings in parts:
        timeline.fold(state, events)
        original = timeline.step(said.original) if said.original else None
        copied = original and Said.of(original) == said
        heading = stamp(
            steps[-1] if steps else last, original.author if original and copied else author
        )
        step = Step(
            **heading,
            head=heading["number"],
            redo=0,
            remark=last.remark,
            parent=steps[-1].number if steps else base,
            line=said.line,
            command=said.command,
            extras=said.extras,
            events=events,
            round=state.round,
            turn=state.acting,
            warnings=warnings,
            copy_of=said.original,
            amendment=last.remark,
            undo_to=old_head * (len(steps) + 1 == len(parts)),
        )
        steps.append(codec.checked(step, Step))
        folded = timeline.append(steps[-1], state, folded)
    return steps


def _summary(amendment: Amendment) -> str:
    done = {"replace": "replaced by", "insert": "followed by", "drop": "dropped"}[amendment.how]
    new = amendment.proposal
    line = f" `{(new.line or TAGS[type(new.command)])[:300]}`" if new else ""
    return f"{done}{line}{f': {amendment.why[:1500]}' * bool(amendment.why)}"
