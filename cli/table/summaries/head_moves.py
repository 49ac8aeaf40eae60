"""What an undo, a redo or a rewind did, and how to return."""

from collections.abc import Iterator, Sequence

from cli.table.outcomes import HeadMoved
from cli.table.summaries import Finding
from eventsrc.log.entries import Step
from eventsrc.names import counted, listed
from projections.history.between import amendment_noun
from projections.narration.lines import brief, lines
from projections.wording import command_text

_SHOWN = 8


def account(outcome: HeadMoved) -> Iterator[Finding]:
    move, step = outcome.move, outcome.now
    way_back = "dbu redo" if move.kind != "redo" else f"dbu rewind {move.origin}"
    if remark := outcome.amendment:
        done, way_back = ("Took", way_back) if move.kind == "undo" else ("Brought", "dbu undo")
        amendment = f"entry {remark.about_number} {remark.text}"
        yield Finding(f"{done} back the {amendment_noun(remark)}: {amendment}", "heading")
    else:
        yield from _steps("Took back", outcome.left[::-1])
        yield from _steps("Brought back", outcome.reached)
    if outcome.instead_of:
        other = f"That is entry {step.first_number} in another version."
        advice = f"For the version that was in play: dbu rewind {outcome.instead_of}"
        yield Finding(f"{other} {advice}", "warning")
    when = f": round {step.round}" if step.round else ""
    turn = f", the turn of {listed(step.turn)}" if step.turn else ""
    yield Finding(f"Now at entry {step.first_number}{when}{turn}. To return: {way_back}")


def headline(step: Step) -> str:
    """A step's command or, if it was stored without a line, its first sentence."""
    story = [] if step.line else brief(lines(step))
    return story[0].text.removesuffix(".") if story else command_text(step)


def first_sentence(step: Step) -> str:
    """What a step did, for those who did not type it."""
    told = lines(step)
    story = brief(told) or told
    return story[0].text.removesuffix(".") if story else "Nothing changed"


def _steps(done: str, steps: Sequence[Step]) -> Iterator[Finding]:
    if steps:
        yield Finding(f"{done} {counted(len(steps), 'step')}:", "heading")
    for step in steps[:_SHOWN]:
        yield Finding(f"{step.first_number}. {headline(step)}", "detail")
    if len(steps) > _SHOWN:
        yield Finding(f"and {len(steps) - _SHOWN} more", "detail")
