"""Steps that were decided again, stored as a new branch under the remark that records why."""

from collections.abc import Iterable

from attrs import evolve

from eventsrc import progress
from eventsrc.amend.later_steps import LaterSteps
from eventsrc.engine.decision import Submission, step_after
from eventsrc.log import codec, head
from eventsrc.log.entries import Entry, Remark, Step, Writer
from eventsrc.log.timeline import Timeline


def store_branch(
    timeline: Timeline,
    again: LaterSteps,
    base: int,
    remark: Remark,
    why: str = "",
    loaded: Iterable[Step] = (),
) -> list[Step]:
    """Store the steps as a branch and return them. A dry run writes nothing.

    `loaded` holds original steps that are already in memory, to save reading them again.
    """
    originals = {step.number: step for step in loaded}
    writes = not again.decider.dry_run
    state, folded = timeline.load(base)
    parts = [
        (submission, events, decision.warnings if submission is decision.parts[-1][0] else ())
        for decision in again.decisions
        for submission, events in decision.parts
    ]
    if writes:
        timeline.chain.append(remark)
    steps: list[Step] = []
    last: Entry = remark
    label = "Storing the new steps" if writes else "Trying the new steps"
    for submission, events, warnings in progress.counted(parts, len(parts), label):
        timeline.fold(state, events)
        original = None
        if submission.original:
            original = originals.get(submission.original) or timeline.step(submission.original)
        writer = Writer.of(original if original and _keeps_author(original, submission) else remark)
        if original and original.role == "player" and _corrects_dice(original, submission):
            submission = submission._replace(line=original.line)  # The remark has the ARC's line.
        step = evolve(
            step_after(last, writer, submission, events, state, warnings),
            parent=last.number if steps else base,
            copy_of=submission.original,
            known_as=submission.known_as,
            amendment=remark.number,
            undo_to=remark.head if len(steps) + 1 == len(parts) else 0,
        )
        if original and original.number in again.kept:
            step = evolve(step, revision=original.revision, warnings=original.warnings)
        last, body = codec.checked_with_bytes(step, Step)
        steps.append(last)
        if writes:
            folded = timeline.append(steps[-1], state, folded, body)
    if writes and not steps:
        timeline.chain.append(head.move_head(remark, "amend", base, Writer.of(remark), why))
    return steps


def _keeps_author(original: Step, submission: Submission) -> bool:
    """Whether the command is unchanged, apart from a late reaction or a correction of its dice."""
    was = Submission.of(original)
    reacted_to = not set(submission.extras.late) <= set(was.extras.late)
    same = was == (submission._replace(extras=was.extras) if reacted_to else submission)
    return same or _corrects_dice(original, submission)


def _corrects_dice(original: Step, submission: Submission) -> bool:
    """Whether all that differs is a reroll, with its faces and its reason."""
    was, now = original.extras, submission.extras
    otherwise = evolve(now, why=was.why, rolls=was.rolls, rerolls=was.rerolls)
    return bool(now.rerolls) and now != was == otherwise and submission.command == original.command
